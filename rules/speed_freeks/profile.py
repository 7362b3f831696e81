"""A vehicle as it plays: its datasheet, with its abilities, clan and kustom jobs attached.

Each group of fields is a moment of the game. Abilities write to them and phases read them, so neither
knows the other.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal

from rules.core.board.sight import Arc

Kind = Literal["bike", "wagon"]
Moment = Literal["assignment", "vroom", "route", "shooting", "fight", "wreck"]


@dataclass(frozen=True)
class Once:
    """Something that works once a battle. A vehicle notes its `key` when it is spent."""

    key: str
    name: str


@dataclass(frozen=True)
class Boost(Once):
    points: int


@dataclass(frozen=True)
class Trap(Once):
    reach: float
    arcs: tuple[Arc, ...]
    dice: int
    cards: int


@dataclass(frozen=True)
class Spikes:
    dice: int
    arcs: tuple[Arc, ...]
    as_mover: bool


@dataclass
class Weapon:
    key: str
    name: str
    arcs: tuple[Arc, ...]
    range: float
    shots: int
    damage: int
    rerolls: int = 0
    # When it picks a target
    needs_sight: bool = True
    # After its attack
    ignites: bool = False
    backfires_on: int | None = None
    """The number of stars that hurts the shooter."""


@dataclass
class VehicleProfile:
    name: str
    kind: Kind
    a: float
    b: float
    armour: int
    hits: int
    melee: int
    driving: int
    blast: float
    guns: list[Weapon]
    cites: defaultdict[Moment, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The ids of the printed rules that attach at each moment."""

    # At the start of a round
    repairs: list[str] = field(default_factory=list)
    # Once all Vroom dice are assigned
    reassigns: int = 0
    # After its Vroom roll
    rerolls_first_star: bool = False
    vroom_rerolls: int = 0
    boosts: list[Boost] = field(default_factory=list)
    # While it lays a route
    spare_trails: int = 0
    brakes: int = 0
    tunnels: list[Once] = field(default_factory=list)
    # In a piloting test
    piloting: int = 0
    # In a collision
    spikes: list[Spikes] = field(default_factory=list)
    padding: int = 0
    # After an enemy's move
    traps: list[Trap] = field(default_factory=list)
    # When it attacks
    rerolls_stars: bool = False
    melee_rerolls: int = 0
    # When it is attacked
    cover: list[tuple[float, int]] = field(default_factory=list)
    """More Armour against shots from beyond a distance."""
    defence_rerolls: int = 0
    # Before it draws a card
    dodges: bool = False
    # When a vehicle is destroyed
    loots_within: float | None = None
