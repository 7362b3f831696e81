"""Whole seeded games: what must hold in this one."""

from itertools import combinations
from random import Random

import pytest

from rules.core.board.shapes import TOLERANCE, overlap
from rules.core.engine.decisions import Choose, Split
from rules.core.engine.match import Match
from rules.core.engine.setup import Entrant, Ride, Setup
from rules.speed_freeks.position import ground, shape_of
from tests.rules.soak import Soak, each_mix_of_pilots, how_many, picks
from tests.rules.speed_freeks.builder import GAME, STOCK

GAMES = how_many(2)
TABLES = [("brawl", 2), ("brawl", 3), ("brawl", 4), ("smash", 2), ("horizon", 2), ("horizon", 4), ("big-race", 2),
          ("big-race", 8), ("random", 3)]  # fmt: skip
CARRY_OVERS = ["attacker", "free-job", "short-pool", "battered"]


def any_setup(mode, players, rng):
    entrants = [Entrant() for _ in range(players)]
    setup = Setup(mode=mode, entrants=entrants, settings=picks(GAME.table_settings(mode, STOCK), rng))
    for seat, entrant in enumerate(entrants):
        if rng.random() < 0.3:
            sheets = rng.choices(list(STOCK.sheets), k=rng.randint(1, 9))
            entrant.roster = [
                Ride(sheet=s, jobs=rng.sample(list(STOCK.jobs), rng.randint(0, 3))) for s in sheets
            ]
            entrant.carry_overs = rng.sample(CARRY_OVERS, 2)
        entrant.picks = picks(GAME.seat_settings(setup, seat, STOCK), rng)
    return setup


class BattleSoak(Soak):
    game = GAME
    quitting, looking, citing_no_rule = 0.02, 0.04, ("locked_in", "rolled")

    def check_position(self, table):
        state = table.state
        shapes = [shape_of(table, thing) for thing in (*state.standing(), *state.terrain)]
        assert not any(overlap(*pair) for pair in combinations(shapes, 2))
        # In the middle of a scroll, a vehicle can be ahead of the boards that it has yet to bring on.
        if not any(step.kind == "scroll_boards" for step in state.stack):
            assert all(ground(table).room(shape) >= -TOLERANCE for shape in shapes)
        kept = sum(bool(kept.card) for vehicle in state.vehicles.values() for kept in vehicle.kept)
        assert sum(state.deck.values()) + sum(state.discards.values()) + kept == 48

    def check_decision(self, view, decision, rng):
        super().check_decision(view, decision, rng)
        if isinstance(decision, Choose | Split):
            parts = decision.options if isinstance(decision, Choose) else decision.bins
            assert all(len(part.label) <= 30 and len(part.detail) <= 100 for part in parts)
        if isinstance(decision, Split):
            assert len(decision.bins) <= 7
            assert all(decision.read(Split.write(preset.counts)) for preset in decision.presets)
        if decision.order:
            assert GAME.obey(view, decision, {"pick": "on"}) is not None

    def check_looks(self, view, decision):
        super().check_looks(view, decision)
        assert len(GAME.datasheets(view)) == sum(not vehicle.lost for vehicle in view.state.vehicles.values())


def play(mode, players, seed, pilots):
    rng = Random(f"{mode} {players} {seed}")
    return BattleSoak().play(any_setup(mode, players, rng), pilots, rng)


@pytest.mark.parametrize(("mode", "players"), TABLES)
@each_mix_of_pilots
def test_games_end_cleanly(mode, players, pilots):
    for seed in range(GAMES if len(pilots) == 1 else GAMES // 2):
        play(mode, players, seed, pilots)


@pytest.mark.parametrize("mode", ["brawl", "smash", "horizon", "big-race"])
def test_steady_beats_random(mode):
    setup = Setup(mode=mode, entrants=[Entrant(carry_overs=["attacker"]), Entrant()])
    assert Match(GAME, setup, STOCK, ["steady", "random"], 3).play().table.state.outcome.winners == [0]
