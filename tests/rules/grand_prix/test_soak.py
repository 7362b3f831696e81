"""Whole seeded games: what must hold in this one."""

from itertools import combinations
from random import Random

import pytest

from rules.core.board.shapes import gap, inset, rectangle
from rules.core.engine.decisions import Choose
from rules.core.engine.setup import Entrant, Setup
from rules.core.model import RefusedError
from rules.grand_prix.position import base_of, track_of
from tests.bench.prix import figures
from tests.rules.grand_prix.builder import GAME, STOCK
from tests.rules.soak import Soak, each_mix_of_pilots, how_many, picks

RACES = how_many(1)
GARAGE = GAME.garage(STOCK)
GRAZE = -0.02


def any_team(rng):
    team = GARAGE.do(None, f"vehicle:{rng.choice(list(STOCK.vehicles))}")
    for _ in range(8):
        buying = next(shelf for shelf in GARAGE.shelves(team) if shelf.label == "Buy")
        try:
            team = GARAGE.do(team, rng.choice(buying.options).key)
        except RefusedError:
            break
    return team


class PrixSoak(Soak):
    game = GAME
    citing_no_rule = ("locked_in", "route_given", "gave_up")

    def check_position(self, table):
        track = track_of(table)
        bases = [base_of(table, racer) for racer in table.state.running() if not racer.airborne]
        assert all(gap(*pair) > GRAZE for pair in combinations(bases, 2))
        for base in bases:
            assert min(track.room(base), inset(base, track.board)) > GRAZE
            assert all(gap(base, rectangle(box)) > GRAZE for box in track.boulders)
        for racer in table.state.racers:
            assert min(racer.team.pools.values()) >= 0
            assert 1 <= racer.gear <= racer.team.top_gear(STOCK)

    def check_decision(self, view, decision, rng):
        super().check_decision(view, decision, rng)
        assert view.state.racers[decision.seat].running
        if decision.order:
            assert GAME.obey(view, decision, {})
            ordered = GAME.obey(view, decision, picks([*GAME.orders, *GAME.round_orders(view)], rng))
            assert ordered is None or not isinstance(decision, Choose) or decision.read(ordered)

    def check_looks(self, view, decision):
        super().check_looks(view, decision)
        assert len(GAME.datasheets(view)) == sum(not racer.lost for racer in view.state.racers)
        assert isinstance(decision, Choose) or len(GAME.planner(view, decision).preview("").pieces) <= 20


@pytest.mark.parametrize("racers", [2, 6])
@each_mix_of_pilots
def test_races_end_cleanly(racers, pilots):
    for seed in range(RACES if len(pilots) == 1 else RACES // 2 + 1):
        rng = Random(f"{racers} {seed} {pilots}")
        settings = picks(GAME.table_settings("grand-prix", STOCK), rng) | ({} if seed else {"laps": "1"})
        entrants = [Entrant(team=any_team(rng), for_keeps=True) for _ in range(racers)]
        PrixSoak().play(Setup(mode="grand-prix", entrants=entrants, settings=settings), pilots, rng)


def test_steady_sprints_are_won_at_the_line_in_two_waits_a_round():
    found = figures("dust-bowl", 2, 8)
    assert found["won_at_the_line"] >= 0.85
    assert found["waits_a_round"] <= 2
    assert found["rounds"] < 12
