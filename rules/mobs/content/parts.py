"""The entries that a campaign's content is made of."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from rules.core.content.fields import ContentPart, Entry, Name, Prose, Slug
from rules.mobs.content.tables import TableRow, in_order

Stat = Literal["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"]
STATS: tuple[Stat, ...] = get_args(Stat)

Injury = Literal[
    "chest", "left-leg", "right-leg", "left-arm", "right-arm", "head", "eye", "old-wound", "gobsmacked"
]  # fmt: skip
Damage = Literal[
    "armour-weakened", "bent-chassis", "fixer-upper", "steering-jams", "boneshaker", "annoying-squeak",
    "unreliable", "ard-looking",
]  # fmt: skip
WeaponJob = Literal["kustom-strength", "kustom-sustained", "kustom-range"]
VehicleJob = Literal["kustom-thrust", "kustom-turning", "kustom-armour"]
Area = Literal["arm", "leg", "head", "eye", "body"]
GearKind = Literal["hand", "pistol", "gun", "grenade", "armour", "shield", "big-gun", "gubbinz"]

Teef = Annotated[int, Field(ge=0, le=999)]
Line = Annotated[
    tuple[Annotated[int, Field(ge=0, le=10)], ...],
    Field(min_length=9, max_length=9, description="M, WS, BS, S, T, W, I, A and Ld."),
]
Text = Annotated[Prose, Field(max_length=700, description="Its rule, as a roster shows it.")]
RunsAndShoots = Annotated[
    bool, Field(description="It lets a warrior run and shoot, so he rerolls a skill that does the same.")
]
Slugs = Annotated[tuple[Slug, ...], Field(max_length=12)]


def stats_of(line: tuple[int, ...]) -> dict[Stat, int]:
    return dict(zip(STATS, line, strict=True))


class Note(Entry):
    name: Name
    text: Text


class Growth(ContentPart):
    at: int = Field(ge=1, le=999, description="The XP at which he changes type.")
    into: Slug
    toughness: int = Field(default=0, ge=0, le=10, description="His T rises to this.")


class WarriorType(Entry):
    name: Name
    role: Literal["leader", "specialist", "troop", "novice", "runt"] = Field(
        description="A runt never leads, drives or guns, and runts cannot outnumber the rest."
    )
    cost: Teef
    stats: Line
    caps: Line
    xp: int = Field(ge=0, le=400, description="Starting XP. All but novices add a D6.")
    mines: int = Field(default=0, ge=0, le=12, description="The sides of the die that he mines with.")
    mechanic: bool = Field(default=False, description="Each keeps one big vehicle or three small running.")
    needs: Slug | None = Field(default=None, description="A type that the mob must have, to hire him.")
    grows: Growth | None = None
    runs_and_shoots: RunsAndShoots = False


class Advance(TableRow):
    """With no stats, it is a skill."""

    stats: tuple[Stat, ...] = Field(default=(), max_length=2, description="With two, a D6 picks one.")
    any_table: bool = Field(default=False, description="The skill may come from any table open to the mob.")


AdvanceTable = Annotated[tuple[Advance, ...], Field(min_length=1, max_length=11), AfterValidator(in_order)]
BOOK_ADVANCES = (
    Advance(least=2, any_table=True),
    Advance(least=3),
    Advance(least=5, stats=("S", "A")),
    Advance(least=6, stats=("WS", "BS")),
    Advance(least=7, stats=("I", "Ld")),
    Advance(least=8, stats=("BS", "WS")),
    Advance(least=9, stats=("W", "T")),
    Advance(least=10),
    Advance(least=12, any_table=True),
)


class Faction(Entry):
    name: Name
    types: dict[Slug, Slugs] = Field(
        min_length=2, max_length=10, description="Whom it hires, and the skill tables of each."
    )
    deposed: Slug = Field(description="What a beaten leader becomes.")
    talks: bool = Field(default=True, description="Whether it swaps and ransoms captives.")
    specials: Slugs = Field(default=(), description="The special characters that it may hire.")
    advances: AdvanceTable = Field(default=BOOK_ADVANCES, description="Its advance roll, by 2D6.")
    profit_step: bool = Field(
        default=True, description="If false, all income goes to the hoard, and a Loota adds 1 toof."
    )


class Gear(Note):
    kind: GearKind
    cost: Teef
    only: Slugs = Field(default=(), description="The only types that may carry it.")
    first_free: bool = False
    sold: bool = Field(default=True, description="False for what a special character brings.")
    linked: bool = Field(default=False, description="A big gun that fits a small vehicle.")
    share_of_gun: int = Field(default=0, ge=0, le=10, description="It costs the gun's price divided by this.")
    most: int = Field(
        default=1, ge=1, le=8, description="How many of these gubbinz fit. Half on a small one."
    )
    bulky: bool = Field(default=False, description="Gubbinz that no small vehicle takes.")
    runs_and_shoots: RunsAndShoots = False


class Chassis(Note):
    cost: Teef
    seats: int = Field(ge=1, le=20)
    small: bool = Field(default=False, description="Its driver fires its gun, which must be a linked one.")
    sold: bool = True


class Skill(Note):
    between_games: bool = False
    stacks: int = Field(default=1, ge=1, le=3, description="How many times one warrior can have it.")
    runs_and_shoots: RunsAndShoots = False


class SkillTable(Entry):
    name: Name
    blurb: Annotated[Prose, Field(max_length=100, description="What its skills are good for.")]
    skills: tuple[Slug, ...] = Field(min_length=6, max_length=6, description="One for each face of the D6.")
    optional: bool = Field(default=False, description="For leaders alone, and only if the charter says so.")


class Special(Note):
    label: Name = Field(description="What he goes by on a roster.")
    title: Name
    rating: Teef
    stats: Line
    gear: Slugs
    skills: Slugs
    traits: Slugs = Field(default=(), description="What else he brings to a battle in the bot.")
    injuries: tuple[Injury, ...] = Field(default=(), max_length=5)
    pilfers: bool = Field(default=False, description="He pockets each scrap counter on a 1.")
    knows_fings: bool = Field(default=False, description="His Ld test settles who rolls the scenario.")
    vehicle: Slug | None = None
    vehicle_gun: Slug | None = None
    service: Literal["surgery", "workshop"] | None = Field(
        default=None, description="What he does free after a battle, at -1 on the roll."
    )


class Beast(Note):
    rating: Teef = Field(description="Of one creature.")
    rating_die: int = Field(default=0, ge=0, le=6, description="The sides of a die that each adds to that.")
    eats: bool = Field(default=False, description="It swallows gear, which is lost unless it is slain.")


class Bioniks(ContentPart):
    names: tuple[Name, ...] = Field(min_length=6, max_length=6, description="By D6.")


class StockWarrior(ContentPart):
    type: Slug
    gear: Slugs = ()


class ReadyMade(Entry):
    name: Name
    blurb: Annotated[Prose, Field(max_length=100)]
    warriors: tuple[StockWarrior, ...] = Field(min_length=3, max_length=24)
    vehicles: tuple[StockWarrior, ...] = Field(min_length=1, max_length=10)
