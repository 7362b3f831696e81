"""A whole game between autopilots."""

import hashlib
from collections.abc import Iterator, Sequence

from rules.core.engine import runner
from rules.core.engine.dice import SeededDice, whim
from rules.core.engine.game import AnyGame
from rules.core.engine.setup import Setup
from rules.core.model import Model, Seat


class Match:
    def __init__(self, game: AnyGame, setup: Setup, content: Model, pilots: Sequence[str], seed: int) -> None:
        self.game = game
        self.pilots = pilots
        self.seed = hashlib.sha256(f"speedboss sim {seed}".encode()).digest()
        self.table = runner.begin(game, setup, content, SeededDice(self.seed))
        self.moves = 0
        self.waits = 0
        """The times that play would stop for anyone but whoever answered last, with default orders."""
        self._last: Seat | None = None

    def play(self) -> "Match":
        for _ in self.stops():
            pass
        return self

    def stops(self) -> Iterator[None]:
        """Plays to the end, pausing whenever there is something to decide."""
        table = self.table
        while table.state.owed():
            yield
            owed = table.state.owed()
            asked = [d for d in owed if not d.order or self.game.obey(table.view(d.seat), d, {}) is None]
            if asked:
                self.waits += any(decision.seat != self._last for decision in asked)
                self._last = asked[-1].seat
            for decision in owed:
                view, rng = table.view(decision.seat), whim(self.seed, decision.id)
                text = self.game.autopilot(self.pilots[decision.seat], view, decision, rng)
                runner.answer(self.game, table, decision.id, text)
                self.moves += decision.is_move
