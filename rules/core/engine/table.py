"""A game's state, the steps that change it, and the table that they work on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import Field, SerializeAsAny

from rules.core.content.tables import GameContent
from rules.core.engine.decisions import Decision
from rules.core.engine.dice import Dice, Draw, Roll
from rules.core.engine.events import Event, Rolled
from rules.core.engine.kinds import Tagged
from rules.core.engine.setup import Outcome
from rules.core.model import Model, Seat


class Step(Tagged):
    """One thing that the rulebook says to do.

    A `run` that asks does nothing else, because it is run again if someone concedes meanwhile.
    """

    def run(self, table: Any) -> None:
        raise NotImplementedError

    def resume(self, table: Any, answers: Mapping[Seat, str]) -> None:
        """Carry on, now that everything that `run` asked has a legal answer."""
        raise NotImplementedError


class State(Model):
    mode: str
    content_hash: str = ""
    round: int = 0
    stack: list[SerializeAsAny[Step]] = Field(default_factory=list)
    """The last is next. While decisions are open it is the step that asked them."""
    decisions: list[Decision] = Field(default_factory=list)
    conceded: list[Seat] = Field(default_factory=list)
    outcome: Outcome | None = None
    # These two never go back, even in a rewind.
    drawn: int = 0
    asked: int = 0

    @property
    def decided(self) -> bool:
        """Whether the winner is known. Spoils may still have to be picked."""
        return self.outcome is not None

    def owed(self) -> list[Decision]:
        return [decision for decision in self.decisions if not decision.answered]


T = TypeVar("T")
S = TypeVar("S", bound=State)
C = TypeVar("C", bound=GameContent)


@dataclass(frozen=True)
class View(Generic[S, C]):
    """What one seat, or an onlooker, may know. It shares parts with the real state: do not change it."""

    state: S
    content: C
    seat: Seat | None


class Table(Generic[S, C]):
    def __init__(self, state: S, content: C, dice: Dice) -> None:
        self.state = state
        self.content = content
        self.events: list[Event] = []
        self._dice = dice
        self._rolls: list[Roll] = []
        self._next: list[Step] = []

    def roll(self, label: str, sides: int, count: int = 1, seat: Seat | None = None) -> list[int]:
        """Throw dice. They are recorded on the next event."""
        first = self.state.drawn
        self.state.drawn += count
        draws = [Draw(n=n, sides=sides, value=self._dice.draw(n, sides)) for n in range(first, first + count)]
        if draws:
            self._rolls.append(Roll(label=label, seat=seat, draws=draws))
        return [draw.value for draw in draws]

    def pick(self, label: str, things: Sequence[T], seat: Seat | None = None) -> T:
        """One of them at random. A lone one needs no die."""
        return things[self.roll(label, len(things), seat=seat)[0] - 1 if len(things) > 1 else 0]

    def emit(self, event: Event) -> None:
        event.round = self.state.round
        event.rules = [*event.RULES, *event.rules]
        event.rolls, self._rolls = self._rolls, []
        self.events.append(event)

    def then(self, *steps: Step) -> None:
        """Do these, in the order given, before whatever was waiting."""
        self._next.extend(steps)

    def ask(self, *decisions: Decision) -> None:
        """Put questions to different seats at once."""
        self.state.decisions.extend(decisions)

    def finish(self, outcome: Outcome) -> None:
        self.state.outcome = outcome

    def view(self, seat: Seat | None) -> View[S, C]:
        return view_of(self.state, self.content, seat)

    def end_step(self) -> None:
        if self._rolls:
            self.emit(Rolled())
        self.state.stack.extend(reversed(self._next))
        self._next.clear()
        if self.state.outcome:
            self.state.stack.clear()


def view_of(state: S, content: C, seat: Seat | None) -> View[S, C]:
    """The one door that secrets could leave by."""
    decisions = [d if d.seat == seat else d.model_copy(update={"answer": None}) for d in state.decisions]
    return View(state.model_copy(update={"decisions": decisions}), content, seat)
