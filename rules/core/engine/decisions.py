"""The few kinds of question that a game can ask. Every answer is a text, and all but a plan fit in a button."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.core.model import IllegalAnswerError, Model, Seat

ANSWER_LENGTH = 60
"""The longest answer or draft, but for a plan. None holds a `|`."""

Picks = Mapping[str, str]
"""A plan's answers, by the key of each choice."""


class Question(Model):
    seat: Seat
    task: str
    """A few words that follow the player's name: "split your dice"."""
    hint: str = ""
    """What its player needs to know every time, in as few words as will do."""
    lesson: str = ""
    """A line for someone who has not read the rules. It stands in for a hint in their first game."""
    secret: bool = False
    order: str | None = None
    """The key of the standing order that covers this, if one does."""

    # The runner fills these in.
    id: int = 0
    answered: bool = False
    answer: str | None = None

    def only_answer(self) -> str | None:
        return None

    @property
    def is_move(self) -> bool:
        """Whether its answer moves something, and so makes a frame of the replay."""
        return False


class Option(Model):
    key: str
    label: str
    detail: str = ""


class Choose(Question):
    """One of at most 25 options."""

    kind: Literal["choose"] = "choose"
    options: list[Option]
    default: str

    def only_answer(self) -> str | None:
        return self.options[0].key if len(self.options) == 1 else None

    def read(self, text: str) -> str:
        for option in self.options:
            if text.strip().casefold() in (option.key.casefold(), option.label.casefold()):
                return option.key
        raise IllegalAnswerError(f"Pick one of: {', '.join(option.label for option in self.options)}.")

    def any_answer(self, rng: Random) -> str:
        return rng.choice(self.options).key


class Bin(Model):
    key: str
    label: str
    detail: str = ""
    least: int = 0
    most: int
    why_least: str = ""
    """Ends the refusal "Vroom needs at least 4 dice, ..."."""


class Preset(Model):
    label: str
    counts: list[int]


class Split(Question):
    """All of `total` dice shared among at most 7 bins. The answer is the counts: "2,4,4"."""

    kind: Literal["split"] = "split"
    total: int
    bins: list[Bin]
    default: str
    presets: list[Preset] = Field(default_factory=list)

    @staticmethod
    def write(counts: Sequence[int]) -> str:
        return ",".join(map(str, counts))

    def counts(self, text: str) -> list[int]:
        """The numbers in a draft, which need not be legal yet."""
        numbers = re.split(r"[\s,;/]+", text.strip())
        if len(numbers) != len(self.bins) or not all(re.fullmatch("[0-9]{1,2}", n) for n in numbers):
            raise IllegalAnswerError(f"Give a number each for {', '.join(b.label for b in self.bins)}.")
        return [int(number) for number in numbers]

    def read(self, text: str) -> str:
        counts = self.counts(text)
        for pool, count in zip(self.bins, counts, strict=True):
            if count < pool.least:
                why = f", {pool.why_least}" if pool.why_least else ""
                raise IllegalAnswerError(f"{pool.label} needs at least {dice_count(pool.least)}{why}.")
            if count > pool.most:
                raise IllegalAnswerError(f"{pool.label} takes at most {dice_count(pool.most)}.")
        if sum(counts) != self.total:
            raise IllegalAnswerError(
                f"Place exactly {dice_count(self.total)}: you have placed {sum(counts)}."
            )
        return self.write(counts)

    def only_answer(self) -> str | None:
        least, most = [pool.least for pool in self.bins], [pool.most for pool in self.bins]
        flexible = sum(low < high for low, high in zip(least, most, strict=True))
        return self.default if flexible < 2 or self.total in (sum(least), sum(most)) else None

    def any_answer(self, rng: Random) -> str:
        counts = [pool.least for pool in self.bins]
        while sum(counts) < self.total:
            counts[rng.choice([i for i, pool in enumerate(self.bins) if counts[i] < pool.most])] += 1
        return self.write(counts)


class Steer(Question):
    """A route for `subject`. The game's planner suggests, builds, reads and previews it."""

    kind: Literal["steer"] = "steer"
    subject: str

    @property
    def is_move(self) -> bool:
        return True


class Place(Question):
    """A spot for `subject`. The game's planner suggests, reads and previews it."""

    kind: Literal["place"] = "place"
    subject: str


class Choice(Model):
    """One menu of a plan, with at most 24 options. No key holds a `;`, `=`, `|` or `+`."""

    key: str
    """With no space, and different from every other in the plan."""
    label: str
    options: list[Option]
    default: str
    several: bool = False
    """Any number of options may be picked, joined by `+`."""
    notation: str = ""
    """How to type an answer that is not listed, if the game's drafter reads one."""


class Part(Model):
    """What a player changes at one time, such as a unit's orders: one to three choices."""

    key: str
    label: str
    choices: list[Choice]


class Plan(Question):
    """Choices in at most 25 parts, each with its default, changed at will and confirmed once.

    The game's drafter (`plans.py`) reads and reviews it. The answer names every pick: "A1=stay;A2=brake".
    """

    AS_IT_STANDS: ClassVar[str] = "ok"

    kind: Literal["plan"] = "plan"
    subject: str = ""
    """Which of the game's plans it is."""
    parts: list[Part]
    confirm: str = "Confirm"
    """The button that takes every default."""
    moves: bool = False

    @staticmethod
    def write(picks: Picks) -> str:
        return ";".join(f"{key}={pick}" for key, pick in picks.items())

    @staticmethod
    def picks(answer: str) -> dict[str, str]:
        return dict(entry.split("=") for entry in answer.split(";") if entry)

    @property
    def choices(self) -> list[Choice]:
        return [choice for part in self.parts for choice in part.choices]

    @property
    def default(self) -> str:
        return self.write({choice.key: choice.default for choice in self.choices})

    @property
    def is_move(self) -> bool:
        return self.moves

    def only_answer(self) -> str | None:
        free = any(len(c.options) > 1 or c.several or c.notation for c in self.choices)
        return None if free else self.default

    def any_answer(self, rng: Random) -> str:
        """Each pick is legal alone. The drafter may still refuse them together."""
        return self.write({choice.key: rng.choice(choice.options).key for choice in self.choices})


Decision = Annotated[Choose | Split | Steer | Place | Plan, Field(discriminator="kind")]


def dice_count(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"
