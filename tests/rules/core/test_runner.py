"""The runner, driving a real game."""

from collections import Counter

import pytest

from rules.core.engine import runner
from rules.core.engine.dice import SeededDice
from rules.core.engine.setup import Entrant, Setup
from rules.core.model import IllegalAnswerError, RefusedError
from rules.speed_freeks.game import SpeedFreeks

GAME = SpeedFreeks()


def begun(players=2):
    setup = Setup(mode="brawl", entrants=[Entrant() for _ in range(players)])
    return runner.begin(GAME, setup, GAME.stock(), SeededDice(bytes(32)))


def test_a_secret_answer_shows_nothing_and_can_be_changed_until_the_last_arrives():
    table = begun()
    first, second = table.state.decisions
    drawn, told = table.state.drawn, len(table.events)
    runner.answer(GAME, table, first.id, "1,5,4")
    runner.answer(GAME, table, first.id, "2 4 4")
    assert (table.state.drawn, [event.kind for event in table.events[told:]]) == (drawn, ["locked_in"])
    assert [table.view(seat).state.decisions[0].answer for seat in (0, 1, None)] == ["2,4,4", None, None]
    runner.answer(GAME, table, second.id, "0,5,5")
    assert table.state.mobs[0].cunning == 2
    with pytest.raises(runner.StaleAnswerError):
        runner.answer(GAME, table, first.id, "1,5,4")


def test_an_illegal_answer_changes_nothing():
    table = begun()
    before = GAME.save(table.state)
    with pytest.raises(IllegalAnswerError, match="Vroom needs at least 4 dice, one for each vehicle"):
        runner.answer(GAME, table, table.state.decisions[0].id, "4,3,3")
    assert GAME.save(table.state) == before


def test_a_concession_keeps_the_others_answers_and_buttons():
    table = begun(3)
    first, second, _ = table.state.decisions
    runner.answer(GAME, table, first.id, "1,5,4")
    runner.concede(GAME, table, 2)
    assert [(d.id, d.answer) for d in table.state.decisions] == [(first.id, "1,5,4"), (second.id, None)]
    with pytest.raises(RefusedError, match="already out"):
        runner.concede(GAME, table, 2)


def test_a_rewind_takes_back_no_counter():
    table = begun()
    earlier = GAME.load(GAME.save(table.state))
    for decision in table.state.owed():
        runner.answer(GAME, table, decision.id, decision.default)
    state = runner.rewound(earlier, table.state)
    assert state.drawn == table.state.drawn
    assert min(decision.id for decision in state.owed()) > table.state.asked


def test_a_save_from_a_newer_version_is_refused():
    with pytest.raises(RefusedError, match="newer"):
        GAME.load(f'{{"format":{GAME.format + 1},"state":{{}}}}')


@pytest.mark.rule("SF-GEN-3")
@pytest.mark.parametrize("sides", [6, 8])
def test_seeded_dice_are_even(sides):
    counts = Counter(SeededDice(bytes(32)).draw(n, sides) for n in range(1000 * sides))
    assert sorted(counts) == list(range(1, sides + 1))
    assert all(900 < count < 1100 for count in counts.values())
