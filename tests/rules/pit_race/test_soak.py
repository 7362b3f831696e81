"""Whole seeded games: what must hold in this one."""

from itertools import combinations
from random import Random

import pytest

from rules.core.board.shapes import TOLERANCE, inset, overlap
from rules.core.carry.crews import Arm
from rules.core.engine.match import Match
from rules.core.engine.setup import Entrant, Setup
from rules.pit_race.muster import stock_crew
from rules.pit_race.position import shape_of
from rules.pit_race.travel import cars_round
from tests.rules.pit_race.builder import GAME, STOCK
from tests.rules.soak import Soak, each_mix_of_pilots, how_many, picks

GAMES = how_many(2)


def any_crew(rng):
    def arm():
        return Arm(key=rng.choice(list(STOCK.weapons)), traits=rng.sample(list(STOCK.traits), 2))

    crew = stock_crew(rng.choice(list(STOCK.mobs)), STOCK)
    crew.vehicle.type, crew.vehicle.gun = rng.choice(list(STOCK.vehicles)), rng.choice([arm(), None])
    crew.vehicle.traits, crew.pit = rng.sample(list(STOCK.traits), 6), crew.pit[: rng.randint(0, 3)]
    for fighter in (*crew.riders, *crew.pit):
        fighter.traits, fighter.weapons = rng.sample(list(STOCK.traits), 8), [arm(), arm()]
        fighter.type = rng.choice([fighter.type] * 5 + list(STOCK.powers))
        setattr(fighter.stats, rng.choice(list(type(fighter.stats).model_fields)), rng.randint(0, 6))
    return crew


def any_setup(players, rng):
    entrants = [Entrant(crew=any_crew(rng) if rng.random() < 0.5 else None) for _ in range(players)]
    setup = Setup(
        mode="pit-race", entrants=entrants, settings=picks(GAME.table_settings("pit-race", STOCK), rng)
    )
    for seat, entrant in enumerate(entrants):
        entrant.picks = picks(GAME.seat_settings(setup, seat, STOCK), rng)
    return setup


class PitSoak(Soak):
    game = GAME
    reloading, looking, longest_line, citing_no_rule = 0.2, 0.03, 300, ("rolled",)

    def check_position(self, table):
        track = STOCK.track
        shapes = [shape_of(table, car) for car in cars_round(table, None)]
        assert not any(overlap(*pair) for pair in combinations(shapes, 2))
        shapes += [shape_of(table, body) for body in table.state.on_foot()]
        assert all(min(inset(shape, track.board), track.room(shape)) >= -2 * TOLERANCE for shape in shapes)
        for car in table.state.cars:
            assert len(table.state.riders(car)) <= STOCK.vehicles[car.motor.type].seats
            assert not (car.out and table.state.aboard(car))


@pytest.mark.parametrize("players", [2, 6])
@each_mix_of_pilots
def test_races_end_cleanly(players, pilots):
    for seed in range(GAMES if players == 2 or GAMES > 2 else 1):
        rng = Random(f"{players} {seed} {pilots}")
        table = PitSoak().play(any_setup(players, rng), pilots, rng)
        assert len(table.state.outcome.aftermath.crews) == players, seed


def test_steady_beats_random_to_the_line():
    setup = Setup(mode="pit-race", entrants=[Entrant(), Entrant()])
    outcome = Match(GAME, setup, STOCK, ["steady", "random"], 1).play().table.state.outcome
    assert (outcome.winners, outcome.ending) == ([0], "line")
