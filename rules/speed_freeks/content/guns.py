"""Guns, and the abilities that only a gun can have."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.content.fields import Arcs, Entry, Name, Slug
from rules.speed_freeks.profile import Weapon

MOST_DAMAGE = 6


class Gun(Entry):
    name: Name
    arcs: Arcs = Field(description="Where it can fire: front, left, right, rear.")
    range: float = Field(gt=0, le=72, description="In inches, base to base.")
    shots: int = Field(ge=1, le=12, description="Attack dice.")
    damage: int = Field(ge=1, le=MOST_DAMAGE, description="Damage cards for each unsaved hit.")
    abilities: tuple[Slug, ...] = Field(default=(), max_length=3, description="Ids from gun_abilities.")


class Burny(Entry):
    name: Name
    effect: Literal["burny"]

    @property
    def text(self) -> str:
        return "A vehicle that it damages also catches fire."

    def attach(self, gun: Weapon) -> None:
        gun.ignites = True


class Unstable(Entry):
    name: Name
    effect: Literal["unstable"]
    stars: int = Field(ge=1, le=6, description="Stars in the attack that hurt the shooter.")

    @property
    def text(self) -> str:
        return f"On {self.stars} or more stars, the shooter draws a damage card."

    def attach(self, gun: Weapon) -> None:
        gun.backfires_on = self.stars


class Lobbed(Entry):
    name: Name
    effect: Literal["lobbed"]

    @property
    def text(self) -> str:
        return "Needs no line of sight."

    def attach(self, gun: Weapon) -> None:
        gun.needs_sight = False


GunAbility = Annotated[Burny | Unstable | Lobbed, Field(discriminator="effect")]
