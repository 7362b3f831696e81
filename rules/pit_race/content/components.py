"""Warriors, weapons, vehicles, beasts and stock mobs."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core.board.scene import Sprite
from rules.core.carry.crews import Stats
from rules.core.content.fields import ContentPart, Entry, Name, Slug

Location = Literal["crew", "gubbinz", "gun", "wheels", "driver", "engine"]
LOCATIONS: tuple[Location, ...] = get_args(Location)
Result = Literal[
    "rider", "riders", "fitting", "gunner", "jam", "swerve", "lurch", "cog-links", "nob-pins", "driver",
    "misfire", "gammy-shaft", "crippled",
]  # fmt: skip
Row = Annotated[
    tuple[Annotated[tuple[Result, ...], Field(max_length=3)], ...], Field(min_length=6, max_length=6)
]
Stat = Annotated[int, Field(ge=0, le=10)]
Keys = Annotated[tuple[Slug, ...], Field(max_length=8)]
Modifier = Annotated[int, Field(ge=-3, le=3)]


class FighterProfile(Entry):
    name: Name
    teef: int = Field(default=0, ge=0, le=200)
    stats: tuple[Stat, Stat, Stat, Stat, Stat, Stat, Stat, Stat, Stat] = Field(
        description="M, WS, BS, S, T, W, I, A and Ld."
    )
    traits: Keys = Field(default=(), description="What every one of its kind has.")

    @property
    def line(self) -> Stats:
        return Stats(**dict(zip(Stats.model_fields, self.stats, strict=True)))


class ShotProfile(ContentPart):
    short: float = Field(ge=0, le=60)
    long: float = Field(gt=0, le=60)
    to_hit: tuple[Modifier, Modifier] = Field(default=(0, 0), description="At short and at long range.")
    strength: Stat
    strength_die: bool = Field(default=False, description="Add a D6 to its strength.")
    damage_die: Literal[1, 3, 6] = Field(default=1, description="The sides of its damage die.")
    save: int = Field(default=0, ge=-6, le=0)
    ammo: int = Field(default=4, ge=2, le=6)
    sustained: int = Field(default=0, ge=0, le=3, description="Sustained fire dice.")
    flame: bool = Field(default=False, description="It always hits, may set fires and always rolls for ammo.")
    thrown: bool = Field(
        default=False, description="It adds the thrower's S to its range and rolls for ammo."
    )
    reloads: bool = Field(default=False, description="It cannot fire two turns running.")
    blast: bool = Field(default=False, description="Armour that is better against templates counts.")
    entangles: bool = Field(default=False, description="A hit ties up a warrior, and wounds nobody.")
    once: bool = Field(default=False, description="It is gone after one throw.")


class Blow(ContentPart):
    strength: int = Field(default=0, ge=-3, le=10, description="Added to the wielder's.")
    own_strength: bool = Field(default=False, description="Its strength stands in for the wielder's.")
    save: int = Field(default=0, ge=-6, le=0)


class Weapon(Entry):
    name: Name
    teef: int = Field(default=0, ge=0, le=200)
    shot: ShotProfile | None = None
    blow: Blow | None = None
    one_hand: bool = Field(default=False, description="Two of these give an extra die in melee.")


class Chassis(Entry):
    name: Name
    teef: int = Field(default=0, ge=0, le=200)
    sprite: Sprite
    seats: int = Field(
        ge=1, le=8, description="The driver's included. A lone driver fires the gun, forwards."
    )
    length: float = Field(ge=1, le=4.5)
    width: float = Field(ge=1, le=3)
    armour: tuple[Stat, Stat, Stat, Stat, Stat, Stat] = Field(
        description="Crew, gubbinz, gun, wheels, driver and engine."
    )
    traits: Keys = ()


class Beast(FighterProfile):
    label: Name | None = Field(default=None, description="What one of a pack is called.")
    habit: Literal["hunts", "burrows", "wanders", "grazes", "swarms"]
    blurb: Annotated[str, Field(max_length=100, pattern=r"^[\p{L}\p{N} ',.\"-]*$")]
    count: int = Field(ge=1, le=9)
    size: float = Field(ge=1, le=4, description="Inches across.")
    weapons: Keys = ()


class Member(ContentPart):
    type: Slug
    weapons: Keys = ()
    traits: Keys = ()


class StockMob(Entry):
    name: Name
    vehicle: Slug
    gun: Slug
    riders: tuple[Member, ...] = Field(min_length=1, max_length=8, description="The driver, then the gunner.")
    pit: tuple[Member, ...] = Field(min_length=3, max_length=8)
