"""Whole seeded races with everything picked at random. SPEEDBOSS_SOAK sets how many of each sort."""

import os
from itertools import combinations
from random import Random

import pytest

from rules.core import runner
from rules.core.decisions import ANSWER_LENGTH, Choose
from rules.core.dice import SeededDice
from rules.core.geometry.shapes import gap, inset, rectangle
from rules.core.model import RefusedError
from rules.core.setup import Entrant, Setup
from rules.grand_prix.position import base_of, track_of
from tests.bench.prix import figures
from tests.grand_prix.builder import GAME, STOCK

RACES = int(os.environ.get("SPEEDBOSS_SOAK", "1"))
GARAGE = GAME.garage(STOCK)
GRAZE = -0.02


def picks(settings, rng):
    return {setting.key: rng.choice(setting.options).key for setting in settings}


def any_team(rng):
    team = GARAGE.do(None, f"vehicle:{rng.choice(list(STOCK.vehicles))}")
    for _ in range(8):
        buying = next(shelf for shelf in GARAGE.shelves(team) if shelf.label == "Buy")
        try:
            team = GARAGE.do(team, rng.choice(buying.options).key)
        except RefusedError:
            break
    return team


def check_position(table):
    track = track_of(table)
    bases = [base_of(table, racer) for racer in table.state.running() if not racer.airborne]
    assert all(gap(*pair) > GRAZE for pair in combinations(bases, 2))
    for base in bases:
        assert min(track.room(base), inset(base, track.board)) > GRAZE
        assert all(gap(base, rectangle(box)) > GRAZE for box in track.boulders)
    for racer in table.state.racers:
        assert min(racer.team.pools.values()) >= 0
        assert 1 <= racer.gear <= racer.team.top_gear(STOCK)


def check_decision(view, decision, rng):
    assert view.state.racers[decision.seat].running
    if isinstance(decision, Choose):
        assert decision.read(decision.default) == decision.default
    if decision.order:
        assert GAME.obey(view, decision, {})
        ordered = GAME.obey(view, decision, picks([*GAME.orders, *GAME.round_orders(view)], rng))
        assert ordered is None or not isinstance(decision, Choose) or decision.read(ordered)
    if rng.random() < 0.05:
        assert len(GAME.scene(view, []).alt) <= 1000
        assert GAME.describe(view, "ABCDEF")
        assert len(GAME.datasheets(view)) == sum(not racer.lost for racer in view.state.racers)
        if not isinstance(decision, Choose):
            planner = GAME.planner(view, decision)
            assert planner.notation
            assert len(planner.preview("").pieces) <= 20
            assert all(planner.preview(one.answer).complete for one in planner.suggest())


def play(racers, seed, pilots):
    rng = Random(f"{racers} {seed} {pilots}")
    settings = picks(GAME.table_settings("grand-prix", STOCK), rng) | ({} if seed else {"laps": "1"})
    entrants = [Entrant(team=any_team(rng), for_keeps=True) for _ in range(racers)]
    setup = Setup(mode="grand-prix", entrants=entrants, settings=settings)
    table, quitting = runner.begin(GAME, setup, STOCK, SeededDice(rng.randbytes(32))), rng.choice([0, 0.01])
    while table.state.owed():
        check_position(table)
        loaded = GAME.load(GAME.save(table.state))
        assert loaded == table.state
        table.state = loaded
        if rng.random() < quitting:
            runner.concede(GAME, table, rng.choice([s for s in range(racers) if s not in loaded.conceded]))
            continue
        decision = rng.choice(table.state.owed())
        view = table.view(decision.seat)
        check_decision(view, decision, rng)
        answer = GAME.autopilot(rng.choice(pilots), view, decision, rng)
        assert len(answer) <= ANSWER_LENGTH
        runner.answer(GAME, table, decision.id, answer)
    return table


@pytest.mark.parametrize("racers", [2, 6])
@pytest.mark.parametrize("pilots", [("random",), ("random", "steady", "steady")], ids=["haphazard", "mixed"])
def test_races_end_cleanly(racers, pilots):
    for seed in range(RACES if len(pilots) == 1 else RACES // 2 + 1):
        table = play(racers, seed, pilots)
        assert table.state.outcome, seed
        draws = [draw.n for event in table.events for roll in event.rolls for draw in roll.draws]
        assert draws == list(range(table.state.drawn))
        for event in table.events:
            assert GAME.event_reader.validate_json(event.model_dump_json()) == event
            assert all(GAME.rulebook.rule(rule) for rule in event.rules)
            assert len(event.words("ABCDEF") or "") < 500
            assert event.kind != "rolled"
        assert GAME.scene(table.view(None), table.events).caption.startswith("Over")
        assert all(luck.expected > 0 for luck in GAME.luck(table.events))


def test_steady_sprints_are_won_at_the_line_in_two_waits_a_round():
    found = figures("dust-bowl", 2, 8)
    assert found["won_at_the_line"] >= 0.85
    assert found["waits_a_round"] <= 2
    assert found["rounds"] < 12
