"""What a roster hands to a battle (`Crew`), and what comes back (`Aftermath`).

Types, weapons and traits travel as keys: the rulebook's name in lower case, with dashes and without
apostrophes, such as `ard-as-nails`. A game says what each does there, and ignores one that it does not know.
"""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core.model import Model, Seat


class Stats(Model):
    m: int
    ws: int
    bs: int
    s: int
    t: int
    w: int
    i: int
    a: int
    ld: int


class Arm(Model):
    """A weapon. Its traits are its kustom jobs and gubbinz."""

    key: str
    traits: list[str] = Field(default_factory=list)


class Fighter(Model):
    id: str
    """The roster's own, so that what comes back can be matched."""
    name: str
    type: str
    stats: Stats
    """With advances and lasting injuries counted."""
    weapons: list[Arm] = Field(default_factory=list)
    traits: list[str] = Field(default_factory=list)
    """Armour, skills, special rules, and injuries that are more than a stat. One that stacks is repeated."""
    hates: list[str] = Field(default_factory=list)
    """Each is a crew's `mob` or `faction`."""


class Motor(Model):
    id: str
    name: str
    type: str
    gun: Arm | None = None
    traits: list[str] = Field(default_factory=list)
    """Gubbinz, kustom jobs and lasting damage. One that stacks is repeated."""


class Crew(Model):
    """A mob as it takes the field, after its pre-game rolls."""

    mob: str = ""
    name: str = ""
    faction: str = ""
    vehicle: Motor
    riders: list[Fighter] = Field(min_length=1)
    """The driver is first, then the gunner of a fixed gun."""
    pit: list[Fighter] = Field(default_factory=list)

    @model_validator(mode="after")
    def _nobody_twice(self) -> Self:
        ids = [fighter.id for fighter in (*self.riders, *self.pit)]
        if len(set(ids)) < len(ids):
            raise ValueError("A warrior can be in a crew only once")
        return self


class Blame(Model):
    """Who did it, and with what. A beast has no seat, and nor has an accident."""

    seat: Seat | None = None
    fighter: str | None = None
    beast: str | None = None
    weapon: str = ""
    """A weapon's key, or `melee`, `ram`, `crash`, `fall`, `fire` or `pit`."""


class Harm(Model):
    """One unsaved wound or penetrating hit that earns experience (MOB-31)."""

    by: Blame
    seat: Seat | None
    """The victim's. A beast has none, and its `victim` is its key."""
    victim: str
    vehicle: bool = False
    overkill: bool = False
    """An earlier hit of the same attack had already finished the victim."""
    already_down: bool = False
    finished: bool = False
    """It left the victim out of action or wrecked, at once or at a later recovery roll."""


class Casualty(Model):
    fighter: str
    state: Literal["down", "out"]
    by: Blame


class Return(Model):
    """How one crew came home."""

    fielded: list[str]
    casualties: list[Casualty] = Field(default_factory=list)
    vehicle: str
    vehicle_state: Literal["fine", "immobilised", "wrecked"] = "fine"
    wrecked_by: Blame | None = None
    friend_aboard: bool = True
    bottled: bool = False
    eaten: dict[str, list[str]] = Field(default_factory=dict)
    """By fighter, the keys of his weapons that are still inside a beast."""


class Aftermath(Model):
    crews: list[Return]
    """Seat by seat."""
    harms: list[Harm] = Field(default_factory=list)
    """In the order that they were dealt."""
    beasts: dict[str, int] = Field(default_factory=dict)
    """How many of each were loosed."""
