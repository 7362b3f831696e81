"""Whole seeded games: what must hold in this one."""

from itertools import combinations
from random import Random

import pytest

from rules.core.board.shapes import overlap
from rules.core.engine.decisions import Plan
from rules.core.engine.match import Match
from rules.rolling_road.layout import Layout
from rules.rolling_road.state import LENGTH, WIDTH
from tests.rules.rolling_road.builder import GAME, STOCK, setup
from tests.rules.soak import Soak, each_mix_of_pilots, how_many, picks

GAMES = how_many(4)


def check_plan(view, plan):
    drafter = GAME.drafter(view, plan)
    picks = drafter.picks("")
    review = drafter.review(picks)
    assert not review.fault
    assert len("".join(review.lines)) < 1400
    assert 0 < len(plan.parts) <= 25
    assert all(0 < len(part.choices) <= 3 for part in plan.parts)
    for choice in plan.choices:
        keys = [option.key for option in choice.options]
        assert len(set(keys)) == len(keys) <= 24
        assert choice.several or choice.default in keys


class RoadSoak(Soak):
    game = GAME
    quitting, looking = 0, 0.1

    def check_position(self, table):
        state, shapes = table.state, Layout(table).shapes
        for one, other in combinations(shapes, 2):
            assert not overlap(shapes[one], shapes[other]) or {one, other} <= set(state.terrain), (one, other)
        for unit in state.units.values():
            assert bool(unit.pose) + bool(unit.aboard) + bool(unit.fate) == 1 or unit.wave or not state.turn
            assert unit.fate or unit.models > 0
            assert not unit.aboard or not state.units[unit.aboard].fate
            if unit.pose:
                _, south, _, north = shapes[unit.id].bounds()
                assert 0 <= unit.pose[0] <= LENGTH
                assert -0.001 <= south < north <= WIDTH + 0.001

    def check_decision(self, view, decision, rng):
        super().check_decision(view, decision, rng)
        if isinstance(decision, Plan):
            check_plan(view, decision)
        assert not decision.order or GAME.obey(view, decision, {}) is not None

    def check_looks(self, view, decision):
        super().check_looks(view, decision)
        assert len(GAME.datasheets(view)) == sum(not unit.fate for unit in view.state.units.values())
        if isinstance(decision, Plan):
            drafter = GAME.drafter(view, decision)
            scene = drafter.scene(drafter.picks(""), "")
            assert not scene or len(scene.alt) <= 1000


@each_mix_of_pilots
def test_games_end_cleanly(pilots):
    for seed in range(GAMES if len(pilots) == 1 else GAMES // 2):
        rng = Random(f"{seed} {pilots}")
        chosen = setup(**picks(GAME.table_settings(GAME.key, STOCK), rng))
        for seat, entrant in enumerate(chosen.entrants):
            entrant.picks = picks(GAME.seat_settings(chosen, seat, STOCK), rng)
        RoadSoak().play(chosen, pilots, rng)


@pytest.mark.parametrize("steady", [0, 1])
def test_steady_beats_random_with_at_most_two_waits_a_round(steady):
    match = Match(GAME, setup(), STOCK, ["steady", "random"][:: 1 - 2 * steady], 1).play()
    assert match.table.state.outcome.winners == [steady]
    assert 0 < match.waits <= 2 * match.table.state.round
