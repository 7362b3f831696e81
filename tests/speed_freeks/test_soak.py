"""Whole seeded games with everything picked at random. SPEEDBOSS_SOAK sets how many of each sort."""

import os
from itertools import combinations
from random import Random

import pytest

from rules.core import runner
from rules.core.decisions import ANSWER_LENGTH, Choose, Place, Split, Steer
from rules.core.dice import SeededDice
from rules.core.geometry.shapes import TOLERANCE, overlap
from rules.core.match import Match
from rules.core.setup import Entrant, Ride, Setup
from rules.speed_freeks.position import ground, shape_of
from tests.speed_freeks.builder import GAME, STOCK

GAMES = int(os.environ.get("SPEEDBOSS_SOAK", "2"))
TABLES = [("brawl", 2), ("brawl", 3), ("brawl", 4), ("smash", 2), ("horizon", 2), ("horizon", 4), ("big-race", 2),
          ("big-race", 8), ("random", 3)]  # fmt: skip
CARRY_OVERS = ["attacker", "free-job", "short-pool", "battered"]


def any_setup(mode, players, rng):
    def picks(settings):
        return {setting.key: rng.choice(setting.options).key for setting in settings}

    entrants = [Entrant() for _ in range(players)]
    setup = Setup(mode=mode, entrants=entrants, settings=picks(GAME.table_settings(mode, STOCK)))
    for seat, entrant in enumerate(entrants):
        if rng.random() < 0.3:
            sheets = rng.choices(list(STOCK.sheets), k=rng.randint(1, 9))
            entrant.roster = [
                Ride(sheet=s, jobs=rng.sample(list(STOCK.jobs), rng.randint(0, 3))) for s in sheets
            ]
            entrant.carry_overs = rng.sample(CARRY_OVERS, 2)
        entrant.picks = picks(GAME.seat_settings(setup, seat, STOCK))
    return setup


def check_position(table):
    state = table.state
    shapes = [shape_of(table, thing) for thing in (*state.standing(), *state.terrain)]
    assert not any(overlap(*pair) for pair in combinations(shapes, 2))
    # In the middle of a scroll, a vehicle can be ahead of the boards that it has yet to bring on.
    if not any(step.kind == "scroll_boards" for step in state.stack):
        assert all(ground(table).room(shape) >= -TOLERANCE for shape in shapes)
    kept = sum(bool(kept.card) for vehicle in state.vehicles.values() for kept in vehicle.kept)
    assert sum(state.deck.values()) + sum(state.discards.values()) + kept == 48


def check_decision(view, decision, rng):
    assert decision.seat not in view.state.conceded
    if isinstance(decision, Choose | Split):
        assert decision.read(decision.default) == decision.default
        parts = decision.options if isinstance(decision, Choose) else decision.bins
        assert len(parts) <= (25 if isinstance(decision, Choose) else 7)
        assert all(len(part.label) <= 30 and len(part.detail) <= 100 for part in parts)
    if isinstance(decision, Split):
        assert all(decision.read(Split.write(preset.counts)) for preset in decision.presets)
    if decision.order:
        assert GAME.obey(view, decision, {}) is not None
    if rng.random() < 0.04:
        assert len(GAME.scene(view, []).alt) <= 1000
        assert GAME.describe(view, "ABCDEFGH")
        assert len(GAME.round_orders(view)) <= 18
        assert len(GAME.datasheets(view)) == sum(not vehicle.lost for vehicle in view.state.vehicles.values())
        if isinstance(decision, Steer | Place):
            planner = GAME.planner(view, decision)
            assert planner.notation
            assert all(planner.preview(suggestion.answer).complete for suggestion in planner.suggest())


def play(mode, players, seed, pilots):
    rng = Random(f"{mode} {players} {seed}")
    table = runner.begin(GAME, any_setup(mode, players, rng), STOCK, SeededDice(rng.randbytes(32)))
    quitting = rng.choice([0, 0.02])
    while table.state.owed():
        check_position(table)
        loaded = GAME.load(GAME.save(table.state))
        assert loaded == table.state
        table.state = loaded
        if rng.random() < quitting and len(table.state.conceded) < players - 1:
            runner.concede(
                GAME, table, rng.choice([s for s in range(players) if s not in table.state.conceded])
            )
            continue
        decision = rng.choice(table.state.owed())
        view = table.view(decision.seat)
        check_decision(view, decision, rng)
        answer = GAME.autopilot(rng.choice(pilots), view, decision, rng)
        assert len(answer) <= ANSWER_LENGTH
        runner.answer(GAME, table, decision.id, answer)
    return table


@pytest.mark.parametrize(("mode", "players"), TABLES)
@pytest.mark.parametrize("pilots", [("random",), ("random", "steady", "steady")], ids=["haphazard", "mixed"])
def test_games_end_cleanly(mode, players, pilots):
    for seed in range(GAMES if len(pilots) == 1 else GAMES // 2):
        table = play(mode, players, seed, pilots)
        assert table.state.outcome, seed
        draws = [draw.n for event in table.events for roll in event.rolls for draw in roll.draws]
        assert draws == list(range(table.state.drawn))
        for event in table.events:
            assert GAME.event_reader.validate_json(event.model_dump_json()) == event
            assert event.rules or event.kind in ("locked_in", "rolled")
            assert len(event.words("ABCDEFGH") or "") < 500
            assert all(GAME.show_roll(roll) for roll in event.rolls)
        assert GAME.scene(table.view(None), table.events).caption.startswith("Over")
        assert all(luck.expected > 0 for luck in GAME.luck(table.events))


@pytest.mark.parametrize("mode", ["brawl", "smash", "horizon", "big-race"])
def test_steady_beats_random(mode):
    setup = Setup(mode=mode, entrants=[Entrant(carry_overs=["attacker"]), Entrant()])
    assert Match(GAME, setup, STOCK, ["steady", "random"], 3).play().table.state.outcome.winners == [0]
