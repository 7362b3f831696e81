from dataclasses import replace

import pytest

from bot.render.cards.bracket import BracketLine, BracketRound, BracketTie, draw_bracket
from tests.bot.render.pixels import changed, opened
from tests.bot.render.scenes import NAMES


def knockout(size, played=0):
    """The upper player wins each tie."""
    lines, rounds = [BracketLine(NAMES[at % len(NAMES)], at + 1) for at in range(size)], []
    while len(lines) > 1:
        done = len(rounds) < played
        pairs = zip(lines[::2], lines[1::2], strict=True)
        ties = [BracketTie([replace(a, through=done), b], [at // 2]) for at, (a, b) in enumerate(pairs)]
        rounds.append(BracketRound(f"Round {len(rounds) + 1}", ties))
        lines = lines[::2] if done else [BracketLine("")] * len(ties)
    return rounds


@pytest.mark.parametrize(("size", "tallest"), [(2, 400), (16, 1200), (1024, 2200)])
def test_a_bracket_of_any_size_is_one_readable_picture(size, tallest):
    width, height = opened(draw_bracket("Cup", knockout(size))).size
    assert width == 1200
    assert height <= tallest


def test_a_result_shows_in_its_own_round_and_the_next():
    left, _, right, _ = changed(draw_bracket("Cup", knockout(8, 1)), draw_bracket("Cup", knockout(8, 2)))
    assert 400 < left < 800 < right


def test_a_long_knockout_leaves_its_finished_rounds_behind():
    rounds = knockout(64, played=3)
    assert draw_bracket("Cup", rounds) == draw_bracket("Cup", rounds[2:])
    assert draw_bracket("Cup", rounds) != draw_bracket("Cup", rounds[3:])


def test_a_heat_has_a_line_for_each_racer():
    heats = [
        [BracketRound("Final", [BracketTie([BracketLine(name) for name in NAMES[:count]])])]
        for count in (1, 2, 6)
    ]
    bye, pair, six = (opened(draw_bracket("Cup", heat)).height for heat in heats)
    assert bye == pair < six - 160
