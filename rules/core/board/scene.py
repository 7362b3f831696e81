"""What to draw, in inches: x east, y north, headings in degrees anticlockwise from east.

Scenes are not stored. Their parts are hashable so that pictures can cache them.
"""

from dataclasses import dataclass, replace
from typing import Literal

from rules.core.model import Seat

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""West, south, east, north."""
Stance = tuple[float, float, float]
"""x, y and heading."""

Sprite = Literal[
    "bike", "nob-bike", "buggy", "dragster", "hot-rod", "jet", "truck", "trike",
    "trukk", "trak", "tank", "skimmer", "jetbike", "biker", "flyer", "beast", "ork", "trooper", "bug",
]  # fmt: skip
"""A `truck` carries squigs and a `trukk` boyz; a `jet` has wheels and a `flyer` is a winged monster.

A `biker` rides the bike of anyone but an ork. An `ork`, a `trooper` and an alien `bug` go on foot.
"""


@dataclass(frozen=True)
class Gauge:
    """A number beside its sign: "3", or "3/4" where it has a `most` and there is room."""

    look: Literal["lap", "gear", "fuel", "crew"]
    value: int
    most: int | None = None


@dataclass(frozen=True)
class Piece:
    """A vehicle, a model or a squad, on an oval base. A small one is drawn larger than life."""

    label: str
    """Such as "A1", or just "A". Without one it gets no tag, which suits a pit crew or fans."""
    seat: Seat | None
    """None for what is nobody's, such as a wild beast."""
    sprite: Sprite
    at: Stance
    length: float
    width: float
    damage: int
    hits: int | None
    """The damage that destroys it. With None the damage is counted and there is no health bar."""
    fires: int = 0
    wrecked: bool = False
    active: bool = False
    """It is the one being moved or fired."""
    gauges: tuple[Gauge, ...] = ()
    """On its tag, which has room for two."""
    note: str = ""
    """A word on its tag and its card, for what is unusual: "stunned", "limping", "home"."""
    models: int = 0
    """Above 0 it is a squad of this many, each drawn as `sprite`, on a disc `length` across."""
    airborne: bool = False
    down: bool = False
    """A model that lies on the ground."""
    drift: Point | None = None
    """How far east and north it is about to be carried. Its outline is drawn there."""

    def off_board(self) -> "Piece":
        """Without its place, so that what does not depend on that can be kept."""
        return replace(self, at=(0, 0, 0), drift=None)


@dataclass(frozen=True)
class Prop:
    """Something solid and rectangular. `label` is drawn when players may need to name it."""

    look: Literal["barricade", "pile", "ruin", "rocks"]
    at: Stance
    length: float
    width: float
    label: str = ""
    damaged: bool = False
    wrecked: bool = False
    objective: bool = False
    armour: int | None = None
    hull: int | None = None
    """The hull points that it has left."""
    drift: Point | None = None
    """How far east and north it is about to be carried. Its outline is drawn there."""


@dataclass(frozen=True)
class Area:
    """A rounded or square patch of ground.

    `doomed` ground is about to fall away. A `bay` is one seat's part of a `pit`. An `exit` is a strip
    along the edge by which pieces leave. A `goal` is ground that a player needs to reach: a picture that
    leaves it out points to it from the edge.
    """

    look: Literal["zone", "hazard", "doomed", "ramp", "rubble", "pit", "bay", "exit", "goal"]
    box: Box
    label: str = ""
    seat: Seat | None = None
    rounding: float = 0.0
    heading: float = 0.0
    """The way over a ramp or out of an exit, to the nearest quarter turn."""


@dataclass(frozen=True)
class Circuit:
    """A track round a segment, measured by the distance from it."""

    spine: tuple[Point, Point]
    infield: float
    """Nearer than this is solid."""
    line: tuple[Point, Point]
    """The ends of the chequered line."""
    outer: float | None = None
    """Further than this is rough. With None the track reaches the fence."""
    clockwise: bool = False


@dataclass(frozen=True)
class Trace:
    """`tracks` were driven, a `plan` may be, a `fatal` plan ends badly, and a `course` is the racing line.

    A `lead` is where one more piece would take a route, and is drawn thin.
    """

    look: Literal["tracks", "plan", "fatal", "shot", "course", "lead"]
    points: tuple[Point, ...]
    seat: Seat | None = None
    label: str = ""
    """A plan's number among several, or a few letters at the end of a lead."""


@dataclass(frozen=True)
class Fan:
    """A sector round a point, clipped to the boards.

    `guns` bear there now, and `unmoved` guns belong to a vehicle that will move before it fires.
    `reach` is how far a vehicle could drive.
    """

    look: Literal["guns", "unmoved", "reach"]
    at: Stance
    """The centre, and the heading of the sector's middle."""
    spread: float
    """Degrees in all. 360 is a disc."""
    radius: float
    seat: Seat | None = None


@dataclass(frozen=True)
class Mark:
    """A `ghost` is a base's outline where it would end, a `step` a race marker with `length` its reach.

    An `objective` is loot to pick up. A `warning` lies on a piece that is about to be hit, at its size.
    """

    look: Literal["ghost", "crash", "sights", "step", "objective", "warning"]
    at: Stance
    label: str = ""
    seat: Seat | None = None
    length: float = 0.0
    width: float = 0.0
    wanted_by: tuple[Seat, ...] = ()
    """The racers who must pass this step next."""


@dataclass(frozen=True)
class Overlay:
    traces: tuple[Trace, ...] = ()
    marks: tuple[Mark, ...] = ()
    areas: tuple[Area, ...] = ()
    grid: bool = False
    """Rule the ground with coordinates, for typing a position."""
    fans: tuple[Fan, ...] = ()


@dataclass(frozen=True)
class Standing:
    """One seat's part of the status strip."""

    seat: Seat
    score: str
    """Short: "3 pts", "2nd"."""
    note: str = ""
    """Short: "attacker", "lap 1, next 4"."""
    initiative: bool = False
    winner: bool = False
    out: bool = False
    vehicles: tuple[Piece, ...] = ()
    """All of its vehicles, the lost ones too. A dozen fit."""
    gauges: tuple[Gauge, ...] = ()
    """Up to four, for a seat with one vehicle or none."""


@dataclass(frozen=True)
class Scene:
    title: str
    caption: str
    """Short: "Round 2 of 5 · Vroom"."""
    alt: str
    boards: tuple[Box, ...]
    pieces: tuple[Piece, ...] = ()
    props: tuple[Prop, ...] = ()
    overlay: Overlay = Overlay()
    standings: tuple[Standing, ...] = ()
    circuit: Circuit | None = None
    road: bool = False
    """The boards are a stretch of road that runs east, and are always shown whole."""
    compact: bool = False
    """The field alone, short enough to leave room for a panel's choices, and close up if it has routes."""

    def under(self, top: Overlay) -> "Scene":
        low = self.overlay
        return replace(
            self,
            overlay=Overlay(
                low.traces + top.traces,
                low.marks + top.marks,
                low.areas + top.areas,
                low.grid or top.grid,
                low.fans + top.fans,
            ),
        )
