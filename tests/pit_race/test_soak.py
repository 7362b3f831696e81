"""Whole seeded races with everything picked at random. SPEEDBOSS_SOAK sets how many of each sort."""

import os
from itertools import combinations
from random import Random

import pytest

from rules.core import runner
from rules.core.crews import Arm
from rules.core.decisions import ANSWER_LENGTH, Choose
from rules.core.dice import SeededDice
from rules.core.geometry.shapes import TOLERANCE, inset, overlap
from rules.core.match import Match
from rules.core.setup import Entrant, Setup
from rules.pit_race.muster import stock_crew
from rules.pit_race.position import shape_of
from rules.pit_race.travel import cars_round
from tests.pit_race.builder import GAME, STOCK

GAMES = int(os.environ.get("SPEEDBOSS_SOAK", "2"))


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
    def picks(settings):
        return {setting.key: rng.choice(setting.options).key for setting in settings}

    entrants = [Entrant(crew=any_crew(rng) if rng.random() < 0.5 else None) for _ in range(players)]
    setup = Setup(mode="pit-race", entrants=entrants, settings=picks(GAME.table_settings("pit-race", STOCK)))
    for seat, entrant in enumerate(entrants):
        entrant.picks = picks(GAME.seat_settings(setup, seat, STOCK))
    return setup


def check_position(table):
    track = STOCK.track
    shapes = [shape_of(table, car) for car in cars_round(table, None)]
    assert not any(overlap(*pair) for pair in combinations(shapes, 2))
    shapes += [shape_of(table, body) for body in table.state.on_foot()]
    assert all(min(inset(shape, track.board), track.room(shape)) >= -2 * TOLERANCE for shape in shapes)
    for car in table.state.cars:
        assert len(table.state.riders(car)) <= STOCK.vehicles[car.motor.type].seats
        assert not (car.out and table.state.aboard(car))


def check_decision(view, decision, rng):
    assert decision.seat not in view.state.conceded
    if isinstance(decision, Choose):
        assert decision.read(decision.default) == decision.default
        assert len({one.key for one in decision.options}) == len(decision.options) <= 25
    if rng.random() < 0.03:
        assert len(GAME.scene(view, []).alt) <= 1000
        assert GAME.describe(view, "ABCDEF")
        assert all(len(sheet.detail) <= 2000 for sheet in GAME.datasheets(view))


def play(players, seed, pilots):
    rng = Random(f"{players} {seed} {pilots}")
    table = runner.begin(GAME, any_setup(players, rng), STOCK, SeededDice(rng.randbytes(32)))
    quitting = rng.choice([0, 0.01])
    while owed := table.state.owed():
        if rng.random() < 0.2:
            check_position(table)
            loaded = GAME.load(GAME.save(table.state))
            assert loaded == table.state
            table.state = loaded
        if rng.random() < quitting:
            runner.concede(
                GAME, table, rng.choice([s for s in range(players) if s not in table.state.conceded])
            )
            continue
        view = table.view(owed[0].seat)
        check_decision(view, owed[0], rng)
        answer = GAME.autopilot(rng.choice(pilots), view, owed[0], rng)
        assert len(answer) <= ANSWER_LENGTH
        runner.answer(GAME, table, owed[0].id, answer)
    return table


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("pilots", [("random",), ("random", "steady", "steady")], ids=["haphazard", "mixed"])
def test_races_end_cleanly(players, pilots):
    for seed in range(GAMES if players == 2 or GAMES > 2 else 1):
        table = play(players, seed, pilots)
        assert len(table.state.outcome.aftermath.crews) == players, seed
        draws = [draw.n for event in table.events for roll in event.rolls for draw in roll.draws]
        assert draws == list(range(table.state.drawn))
        for event in table.events:
            assert GAME.event_reader.validate_json(event.model_dump_json()) == event
            assert event.rules or event.kind == "rolled"
            assert all(GAME.rulebook.rule(rule) for rule in event.rules)
            assert len(event.words("ABCDEF") or "") < 300
        assert GAME.scene(table.view(None), table.events).caption.startswith("Over")
        assert all(luck.expected > 0 for luck in GAME.luck(table.events))


def test_steady_beats_random_to_the_line():
    setup = Setup(mode="pit-race", entrants=[Entrant(), Entrant()])
    outcome = Match(GAME, setup, STOCK, ["steady", "random"], 1).play().table.state.outcome
    assert (outcome.winners, outcome.ending) == ([0], "line")
