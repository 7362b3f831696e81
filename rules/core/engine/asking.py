"""The step that puts one question to one player."""

from collections.abc import Mapping
from typing import Any

from rules.core.engine.decisions import Decision
from rules.core.engine.table import Step
from rules.core.model import Seat


class Asks(Step):
    """The question is worked out afresh after a concession, so it may find that it has lapsed."""

    def question(self, table: Any) -> Decision | None:
        raise NotImplementedError

    def answered(self, table: Any, seat: Seat, answer: str) -> None:
        raise NotImplementedError

    def lapsed(self, table: Any) -> None:
        """What happens when there is nothing to ask."""

    def run(self, table: Any) -> None:
        if decision := self.question(table):
            table.ask(decision)
        else:
            self.lapsed(table)

    def resume(self, table: Any, answers: Mapping[Seat, str]) -> None:
        [(seat, answer)] = answers.items()
        self.answered(table, seat, answer)
