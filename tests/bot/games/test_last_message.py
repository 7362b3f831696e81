from types import SimpleNamespace

import pytest

from bot.games.screens.last_message import winners


@pytest.mark.parametrize(
    ("players", "seats", "words"),
    [
        (2, [1], "Bob wins"),
        (2, [0, 1], "It's a draw"),
        (3, [0, 2], "Ann and Cat tie for first"),
        (2, [], "Nobody wins"),
    ],
)
def test_a_draw_is_no_win(players, seats, words):
    names = ["Ann", "Bob", "Cat"][:players]
    state = SimpleNamespace(outcome=SimpleNamespace(winners=seats))
    assert winners(SimpleNamespace(names=names, seats=names, state=state)) == words
