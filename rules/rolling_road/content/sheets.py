"""Datasheets, and what can be bought for them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core.board.scene import Sprite
from rules.core.content.fields import ContentPart, Entry, Name, Slug

Slot = Literal["hq", "elites", "troops", "fast-attack", "heavy-support", "transport"]
Gait = Literal["foot", "bike", "jump", "beast", "cavalry", "jetbike", "eldar-jetbike"]
Stat = Annotated[int, Field(ge=1, le=10)]
Armour = Annotated[int, Field(ge=9, le=14)]
Points = Annotated[int, Field(ge=0, le=400)]

NO_AP = NO_SAVE = 7
_MOST_SIZES = 24


class Gun(Entry):
    name: Name
    range: float = Field(gt=0, le=72, description="In inches, edge to edge.")
    strength: Stat
    ap: int = Field(default=NO_AP, ge=1, le=NO_AP, description="7 is none.")
    shots: int = Field(default=1, ge=1, le=8)
    twin_linked: bool = Field(default=False, description="Re-rolls misses.")
    rapid_fire: bool = Field(default=False, description="Twice the shots at half range.")
    melta: bool = Field(default=False, description="2D6 against armour at half range.")


class Datasheet(Entry):
    name: Name
    army: Slug = Field(description="An id from armies.")
    slot: Slot
    points: Points = Field(description="For each model.")
    sprite: Sprite
    bs: int = Field(ge=1, le=5)
    guns: tuple[Slug, ...] = Field(default=(), max_length=3, description="Ids from guns.")
    special_character: bool = Field(default=False, description="These are banned.")
    arrives: Literal["deployed", "deep-strike", "reserves"] = Field(
        default="deployed", description="All but deployed are banned."
    )


class Squad(Datasheet):
    fewest: int = Field(ge=1, le=30, description="Models.")
    most: int = Field(ge=1, le=30, description="Models.")
    gait: Gait
    ws: Stat
    strength: Stat
    toughness: Stat
    wounds: Stat
    initiative: Stat
    attacks: Stat
    leadership: Stat
    save: int = Field(ge=2, le=NO_SAVE, description="7 is none. 2 is banned.")
    character: bool = False
    krak: int = Field(default=0, ge=0, le=10, description="The Strength of its one attack on a hull, or 0.")
    harpy: bool = Field(
        default=False, description="It needs the Harpy option, which waives the cap on Wounds."
    )

    @model_validator(mode="after")
    def _has_a_size(self) -> Self:
        if not 0 <= self.most - self.fewest < _MOST_SIZES:
            raise ValueError(f"most must be from fewest to {_MOST_SIZES - 1} more, to fit in a menu")
        return self


class VehicleSheet(Datasheet):
    armour: tuple[Armour, Armour, Armour] = Field(
        description="Front, side and rear. Over 33 in all is banned."
    )
    hull: int = Field(ge=1, le=6, description="Hull points.")
    normal_move: int = Field(default=12, ge=0, le=24, description="Under 12 is banned.")
    fast: bool = False
    skimmer: bool = False
    tank: bool = False
    open_topped: bool = False
    seats: int = Field(default=0, ge=0, le=30)
    length: float = Field(default=4.5, ge=2, le=6, description="In inches.")
    width: float = Field(default=3, ge=2, le=5, description="In inches.")


class Upgrade(Entry):
    name: Name
    points: Points
    fits: tuple[Slug, ...] = Field(
        default=(), max_length=12, description="Ids from vehicles. With none, it is an Ork vehicle upgrade."
    )
    gun: Slug | None = Field(default=None, description="Takes the place of the vehicle's first gun.")
    move: int = Field(default=0, ge=0, le=3, description="Inches added to each roll for speed.")
    repairs_on: int = Field(default=0, ge=0, le=6, description="The roll that clears immobilised, or 0.")
    stops_stuns: bool = Field(default=False, description="Stunned becomes shaken.")
    ram: int = Field(
        default=0, ge=0, le=4, description="Front armour added in collisions. Allows tank shocks."
    )
    plank: bool = Field(default=False, description="Boarders never fall.")
    ball: int = Field(
        default=0, ge=0, le=10, description="The Strength of a swing in the assault phase, or 0."
    )


class Army(Entry):
    name: Name
    ork_upgrades: bool = Field(default=False, description="It may always buy Ork vehicle upgrades.")
    waves: bool = Field(default=False, description="It may buy foot infantry under the Wave Attack option.")


class Hire(ContentPart):
    """One entry of a force: a unit, and its transport if it has one."""

    sheet: Slug = Field(description="An id from squads or vehicles.")
    models: int = Field(default=1, ge=1, le=30)
    transport: Slug | None = Field(default=None, description="An id from vehicles.")
    upgrades: tuple[Slug, ...] = Field(default=(), max_length=8, description="For the vehicle or transport.")


class Force(Entry):
    name: Name
    army: Slug = Field(description="An id from armies.")
    stock: bool = Field(
        default=True, description="Offered in the lobby. An army's first force starts its builder."
    )
    units: tuple[Hire, ...] = Field(min_length=1, max_length=10)


class Scenery(Entry):
    name: Name
    look: Literal["barricade", "pile", "ruin", "rocks"]
    length: float = Field(ge=0.5, le=12, description="In inches, along the road.")
    width: float = Field(ge=0.5, le=16, description="In inches, across it.")
    armour: tuple[Annotated[int, Field(ge=6, le=12)], ...] = Field(
        min_length=1, max_length=4, description="One value, or one for each section across the road."
    )
    hull: int = Field(ge=1, le=6, description="Hull points, for each section.")
    blocks_sight: bool = Field(default=False, description="Otherwise it is low, and gives cover.")
