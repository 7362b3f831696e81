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

Sprite = Literal["bike", "nob-bike", "buggy", "dragster", "hot-rod", "jet", "truck", "trike"]


@dataclass(frozen=True)
class Piece:
    """A vehicle on an oval base."""

    label: str
    seat: Seat
    sprite: Sprite
    at: Stance
    length: float
    width: float
    damage: int
    hits: int
    fires: int = 0
    wrecked: bool = False
    active: bool = False
    """It is the one being moved or fired."""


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


@dataclass(frozen=True)
class Area:
    """A rounded or square tint on the ground. `doomed` ground is about to fall away."""

    look: Literal["zone", "hazard", "doomed"]
    box: Box
    label: str = ""
    seat: Seat | None = None
    rounding: float = 0.0


@dataclass(frozen=True)
class Trace:
    """`tracks` were driven, a `plan` may be, a `fatal` plan ends badly, and a `course` is the racing line."""

    look: Literal["tracks", "plan", "fatal", "shot", "course"]
    points: tuple[Point, ...]
    seat: Seat | None = None


@dataclass(frozen=True)
class Mark:
    """A `ghost` is a base's outline where it would end, a `step` a race marker with `length` its reach."""

    look: Literal["ghost", "crash", "sights", "step"]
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
    """All of its vehicles, the lost ones too."""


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

    def under(self, top: Overlay) -> "Scene":
        low = self.overlay
        return replace(
            self,
            overlay=Overlay(
                low.traces + top.traces, low.marks + top.marks, low.areas + top.areas, low.grid or top.grid
            ),
        )
