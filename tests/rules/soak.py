"""Whole seeded games with everything picked at random. SPEEDBOSS_SOAK sets how many of each sort."""

import os

import pytest

from rules.core.engine import runner
from rules.core.engine.decisions import ANSWER_LENGTH, Choose, Place, Plan, Split, Steer
from rules.core.engine.dice import SeededDice
from rules.core.model import SEAT_LETTERS

each_mix_of_pilots = pytest.mark.parametrize(
    "pilots", [("random",), ("random", "steady", "steady")], ids=["haphazard", "mixed"]
)


def how_many(usual):
    return int(os.environ.get("SPEEDBOSS_SOAK", usual))


def picks(settings, rng):
    return {setting.key: rng.choice(setting.options).key for setting in settings}


class Soak:
    """What must hold in every game. A subclass adds what must hold in its own."""

    game = None
    quitting = 0.01
    """The chance of a concession at each decision, in half of the games."""
    reloading = 1.0
    """The share of positions that are checked, saved and loaded."""
    looking = 0.05
    """The share of decisions at which everything that a player can look at is drawn up."""
    longest_line = 500
    citing_no_rule = ("locked_in",)

    def check_position(self, table):
        raise NotImplementedError

    def check_decision(self, view, decision, rng):
        assert decision.seat not in view.state.conceded
        if isinstance(decision, Choose | Split):
            assert decision.read(decision.default) == decision.default
        if isinstance(decision, Choose):
            assert len({one.key for one in decision.options}) == len(decision.options) <= 25

    def check_looks(self, view, decision):
        game = self.game
        assert len(game.board.scene(view, []).alt) <= 1000
        assert game.describe(view, SEAT_LETTERS)
        assert len(game.round_orders(view)) <= 18
        assert all(len(sheet.detail) <= 2000 for sheet in game.datasheets(view))
        if isinstance(decision, Steer | Place):
            planner = game.planner(view, decision)
            assert planner.notation
            assert all(planner.preview(one.answer).complete for one in planner.suggest())

    def play(self, setup, pilots, rng):
        """Returns the table at the end."""
        game, seats = self.game, range(len(setup.entrants))
        table = runner.begin(game, setup, game.stock(), SeededDice(rng.randbytes(32)))
        quitting = rng.choice([0, self.quitting])
        while table.state.owed():
            if rng.random() < self.reloading:
                self.check_position(table)
                loaded = game.load(game.save(table.state))
                assert loaded == table.state
                table.state = loaded
            staying = [seat for seat in seats if seat not in table.state.conceded]
            if rng.random() < quitting and len(staying) > 1:
                runner.concede(game, table, rng.choice(staying))
                continue
            decision = rng.choice(table.state.owed())
            view = table.view(decision.seat)
            self.check_decision(view, decision, rng)
            if rng.random() < self.looking:
                self.check_looks(view, decision)
            answer = game.autopilot(rng.choice(pilots), view, decision, rng)
            assert isinstance(decision, Plan) or len(answer) <= ANSWER_LENGTH
            runner.answer(game, table, decision.id, answer)
        self.check_record(table)
        return table

    def check_record(self, table):
        game = self.game
        assert table.state.outcome
        draws = [draw.n for event in table.events for roll in event.rolls for draw in roll.draws]
        assert draws == list(range(table.state.drawn))
        for event in table.events:
            assert game.event_reader.validate_json(event.model_dump_json()) == event
            assert event.rules or event.kind in self.citing_no_rule
            assert all(map(game.rulebook.rule, event.rules))
            assert len(event.words(SEAT_LETTERS) or "") < self.longest_line
            assert all(map(game.show_roll, event.rolls))
        assert game.board.scene(table.view(None), table.events).caption.startswith("Over")
        assert all(luck.expected > 0 for luck in game.luck(table.events))
