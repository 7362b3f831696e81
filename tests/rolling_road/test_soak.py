"""Whole seeded games with everything picked at random. SPEEDBOSS_SOAK sets how many of each sort."""

import os
from itertools import combinations
from random import Random

import pytest

from rules.core import runner
from rules.core.decisions import Plan
from rules.core.dice import SeededDice
from rules.core.geometry.shapes import overlap
from rules.core.match import Match
from rules.rolling_road.layout import Layout
from rules.rolling_road.state import LENGTH, WIDTH
from tests.rolling_road.builder import GAME, STOCK, setup

GAMES = int(os.environ.get("SPEEDBOSS_SOAK", "4"))


def check_position(table):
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


def check_plan(view, plan, rng):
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
    if rng.random() < 0.1:
        assert len((drafter.scene(picks, "") or GAME.scene(view, [])).alt) <= 1000
        assert GAME.describe(view, "AB")
        assert len(GAME.datasheets(view)) == sum(not unit.fate for unit in view.state.units.values())


def play(seed, pilots):
    rng = Random(f"{seed} {pilots}")
    chosen = setup(**{s.key: rng.choice(s.options).key for s in GAME.table_settings(GAME.key, STOCK)})
    for seat, entrant in enumerate(chosen.entrants):
        entrant.picks = {s.key: rng.choice(s.options).key for s in GAME.seat_settings(chosen, seat, STOCK)}
    table = runner.begin(GAME, chosen, STOCK, SeededDice(rng.randbytes(32)))
    while table.state.owed():
        check_position(table)
        loaded = GAME.load(GAME.save(table.state))
        assert loaded == table.state
        table.state = loaded
        decision = rng.choice(table.state.owed())
        view = table.view(decision.seat)
        if isinstance(decision, Plan):
            check_plan(view, decision, rng)
        assert not decision.order or GAME.obey(view, decision, {}) is not None
        runner.answer(GAME, table, decision.id, GAME.autopilot(rng.choice(pilots), view, decision, rng))
    return table


@pytest.mark.parametrize("pilots", [("random",), ("random", "steady", "steady")], ids=["haphazard", "mixed"])
def test_games_end_cleanly(pilots):
    for seed in range(GAMES if len(pilots) == 1 else GAMES // 2):
        table = play(seed, pilots)
        assert table.state.outcome, seed
        draws = [draw.n for event in table.events for roll in event.rolls for draw in roll.draws]
        assert draws == list(range(table.state.drawn))
        for event in table.events:
            assert GAME.event_reader.validate_json(event.model_dump_json()) == event
            assert event.rules or event.kind == "locked_in"
            assert all(map(GAME.rulebook.rule, event.rules))
            assert len(event.words("AB") or "") < 500
        assert GAME.scene(table.view(None), table.events).caption.startswith("Over")


@pytest.mark.parametrize("steady", [0, 1])
def test_steady_beats_random_with_at_most_two_waits_a_round(steady):
    match = Match(GAME, setup(), STOCK, ["steady", "random"][:: 1 - 2 * steady], 1).play()
    assert match.table.state.outcome.winners == [steady]
    assert 0 < match.waits <= 2 * match.table.state.round
