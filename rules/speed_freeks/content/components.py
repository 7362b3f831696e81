"""Datasheets, bases, trails, damage cards and scenery."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core.board.scene import Sprite
from rules.core.content.fields import Entry, Name, Reach, Slug
from rules.speed_freeks.profile import Kind

TrailKind = Literal["basic", "spe", "klass", "reverse"]
CardEffect = Literal["fire", "engine", "steering", "jam"]
ROUTE_WORDS = ("skid", "tunnel", "extra", "left", "right", "then", "and")
"""Words of the route notation, which no trail can be called."""


class Base(Entry):
    length: float = Field(ge=1, le=8, description="Of the oval, in inches.")
    width: float = Field(ge=0.75, le=8, description="In inches, and no more than the length.")

    @model_validator(mode="after")
    def _points_forwards(self) -> Self:
        if self.width > self.length:
            raise ValueError("a base cannot be wider than it is long")
        return self


class VehicleSheet(Entry):
    name: Name
    kind: Kind = Field(description="A bike or a wagon.")
    sprite: Sprite = Field(description="How it is drawn.")
    armour: int = Field(ge=0, le=8, description="Defence dice.")
    hits: int = Field(ge=1, le=30, description="The damage that destroys it.")
    melee: int = Field(ge=0, le=10, description="Attack dice in a fight.")
    driving: int = Field(ge=1, le=12, description="The highest piloting total that keeps control.")
    blast: Reach = Field(description="Inches that its explosion reaches. At 0 it never explodes.")
    guns: tuple[Slug, ...] = Field(max_length=4, description="Ids from guns.")
    abilities: tuple[Slug, ...] = Field(default=(), max_length=4, description="Ids from abilities.")


class Trail(Entry):
    kind: TrailKind = Field(description="Its class: basic, spe, klass or reverse.")
    count: int = Field(ge=0, le=6, description="Pieces in each player's set.")
    length: float = Field(default=0, ge=0, le=18, description="In inches, for a straight.")
    radius: float = Field(default=0, ge=0, le=18, description="In inches, for a curve.")
    turns: tuple[Annotated[float, Field(ge=-180, le=180)], ...] = Field(
        default=(), max_length=3, description="For a curve laid left, the degrees that each arc turns left."
    )

    @model_validator(mode="after")
    def _is_straight_or_curved(self) -> Self:
        straight = self.length >= 0.5 and not self.radius and not self.turns
        curved = not self.length and self.radius >= 1 and self.turns and min(map(abs, self.turns)) >= 5
        if not (straight or curved):
            raise ValueError("give a length of 0.5 or more, or else a radius from 1 and turns from 5 degrees")
        if curved and self.kind == "reverse":
            raise ValueError("a reverse trail must be straight")
        return self


class Card(Entry):
    name: Name
    count: int = Field(ge=0, le=60, description="Copies in the deck.")
    damage: int = Field(ge=0, le=6, description="Damage dealt when drawn.")
    effect: CardEffect | None = Field(
        default=None,
        description="Kept cards: fire burns each round; engine, steering and jam spoil the next Vroom roll, "
        "piloting test or gun.",
    )
    penalty: int = Field(default=1, ge=1, le=4, description="By how much that roll is spoilt.")

    @property
    def text(self) -> str:
        return {
            None: "",
            "fire": "each round it goes out on a bolt or shield, or else costs a card",
            "engine": f"next Vroom roll -{self.penalty}",
            "steering": f"next piloting test +{self.penalty}",
            "jam": f"next gun fired has -{self.penalty} Shots",
        }[self.effect]


class Scenery(Entry):
    name: Name
    look: Literal["barricade", "pile", "ruin", "rocks"] = Field(description="How it is drawn.")
    length: float = Field(ge=0.5, le=12, description="West to east when unturned, in inches.")
    width: float = Field(ge=0.5, le=12, description="South to north when unturned, in inches.")
    tall: bool = Field(default=False, description="Whether it blocks sight as a terrain feature.")
