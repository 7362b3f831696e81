"""Where a move ends and what it meets. A preview and the move that it promises both come from here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import atan2, cos, degrees, dist, inf, pi, radians, sin
from typing import Literal

from rules.core.board.paths import Leg, Path, first_breach, first_contact
from rules.core.board.scene import Point, Stance
from rules.core.board.shapes import TOLERANCE, Shape, gap, inset, overlap, rectangle, within
from rules.core.board.sight import bearing, to_segment, wrapped
from rules.pit_race.events.fighting import Contact
from rules.pit_race.handling import may_attack
from rules.pit_race.position import Position, Target, apart, shape_of
from rules.pit_race.state import Body, Car

Scenery = Literal["infield", "fence", "pit"]
SWIPE_REACH, DRAFT_REACH = 1, 2
_NUDGE = 0.25


@dataclass(frozen=True)
class Trip:
    track: list[Point]
    pose: Stance
    distance: float
    met: Scenery | Car | None = None
    alongside: bool = False
    """It has paused beside the vehicle that it means to swipe."""
    left: tuple[tuple[float, float], ...] = ()


def cars_round(at: Position, car: Car | None) -> list[Car]:
    """Everything with wheels that is solid: wrecks too."""
    return [
        other for other in at.state.cars if other is not car and other.out != "conceded" and not other.stay
    ]


def nearest_free(at: Position, shape: Shape, solids: Sequence[Shape]) -> Stance:
    """Its own pose if it fits on the track there, or else the nearest that does."""
    track = at.content.track

    def fits(moved: Shape) -> bool:
        on_track = min(inset(moved, track.board), track.room(moved)) >= -TOLERANCE
        return on_track and not any(overlap(moved, solid) for solid in solids)

    ring = 0
    while True:
        for step in range(12 if ring else 1):
            angle, reach = (step + ring / 2) * pi / 6, ring * _NUDGE
            pose = shape.x + reach * cos(angle), shape.y + reach * sin(angle), shape.heading % 360
            if fits(shape.at(pose)):
                return pose
        ring += 1


def parked(at: Position, car: Car, pose: Stance) -> Stance:
    solids = [rectangle(at.content.track.pit), *(shape_of(at, other) for other in cars_round(at, car))]
    return nearest_free(at, shape_of(at, car).at(pose), solids)


def ahead(pose: Stance, distance: float) -> Stance:
    x, y, heading = pose
    return x + distance * cos(radians(heading)), y + distance * sin(radians(heading)), heading


def near_track(track: Sequence[Point], point: Point) -> float:
    """How close a course comes to a point."""
    ends = [complex(*end) for end in track]
    return min((to_segment(complex(*point), a, b) for a, b in pairwise(ends) if a != b), default=inf)


def _straight(at: Position, car: Car, pose: Stance, length: float) -> tuple[float, Scenery | Car | None]:
    track, mover, path = at.content.track, shape_of(at, car), Path(pose, [Leg(length)])
    others, pit = cars_round(at, car), rectangle(track.pit)
    share, struck = first_contact(path, mover, [shape_of(at, other) for other in others], 0, 1)
    met: Scenery | Car | None = others[struck[0]] if struck else None
    rooms: dict[Scenery, Callable[[Shape], float]] = {
        "infield": track.room,
        "fence": lambda shape: inset(shape, track.board),
    }
    start, end = complex(*pose[:2]), complex(*ahead(pose, length)[:2])
    if to_segment(complex(pit.x, pit.y), start, end) <= mover.radius + pit.radius:
        rooms["pit"] = lambda shape: gap(shape, pit, 0.3)
    for scenery, room in rooms.items():
        if (breach := first_breach(path, mover, room, 0, share)) is not None:
            share, met = breach, scenery
    return share * length, met


def angle_between(one: Stance, other: Stance) -> float:
    return round(abs(wrapped(one[2] - other[2])), 6)


def contact_of(one: Stance, other: Stance, *, passing: bool) -> Contact:
    angle = angle_between(one, other)
    if passing:
        return "sideswipe" if angle <= 45 else "rake"
    return "shunt" if angle <= 45 else "t-bone" if angle < 135 else "head-on"


def _passes(at: Position, car: Car, pose: Stance, length: float, target: Car) -> float | None:
    """How far along a straight it draws level with the target, if it does so near enough to swipe."""
    if 45 < angle_between(pose, target.pose) < 135 or car.attacked or not may_attack(at, car, target):
        return None
    mover, other = shape_of(at, car), shape_of(at, target)
    level = dist(pose[:2], other[:2]) * cos(radians(bearing(mover.at(pose), other[:2])))
    nearest = min(max(level, 0), length)
    beside = abs(level - nearest) <= other.a and within(mover.at(ahead(pose, nearest)), other, SWIPE_REACH)
    return nearest if beside else None


def plot(
    at: Position, car: Car, pose: Stance, stretches: Sequence[tuple[float, float]], swipe: Car | None = None
) -> Trip:
    track, driven = [pose[:2]], 0.0
    for index, (steer, length) in enumerate(stretches):
        if steer:
            pose = parked(at, car, (pose[0], pose[1], pose[2] + steer))
            track.append(pose[:2])
        if not length:
            continue
        clear, met = _straight(at, car, pose, length)
        level = _passes(at, car, pose, clear, swipe) if swipe and met is not swipe else None
        gone = clear if level is None else level
        pose, driven = ahead(pose, gone), driven + gone
        track.append(pose[:2])
        if level is not None:
            return Trip(
                track, pose, driven, alongside=True, left=((0, length - gone), *stretches[index + 1 :])
            )
        if met is not None:
            return Trip(track, pose, driven, met)
    return Trip(track, pose, driven)


def drafted(at: Position, car: Car, pose: Stance) -> Car | None:
    """The vehicle that it would be drafting from here (PIT-R7)."""
    nose = ahead(pose, shape_of(at, car).a)[:2]
    for other in at.state.rivals(car.seat):
        shape = shape_of(at, other)
        close = dist(nose, ahead(other.pose, -shape.a)[:2]) <= DRAFT_REACH + TOLERANCE
        if close and abs(bearing(shape, nose)) >= 135 and angle_between(pose, other.pose) <= 45:
            return other
    return None


def footing(at: Position, shape: Shape, body: str) -> Point:
    """Room for someone on foot, as near to here as can be."""
    others = [other for other in at.state.on_foot() if other.id != body]
    solids = [shape_of(at, car) for car in cars_round(at, None)] + [shape_of(at, one) for one in others]
    return nearest_free(at, shape, solids)[:2]


def walk(at: Position, body: Body, goal: Target | Point, distance: float, *, over: bool = False) -> Point:
    """Where he gets to, following the infield round unless he can go `over` it."""
    track, shape = at.content.track, shape_of(at, body)
    if not isinstance(goal, tuple):
        distance, goal = min(distance, apart(at, body, goal)), shape_of(at, goal)[:2]
    x, y = body.at
    while distance > 0:
        stride, heading = min(1.0, distance), degrees(atan2(goal[1] - y, goal[0] - x))
        if not over and track.offset(ahead((x, y, heading), stride)) < track.infield + shape.a:
            round_to = track.station(goal, track.infield) - track.station((x, y), track.infield)
            heading = track.direction((x, y)) + 180 * (round_to / track.length(track.infield) % 1 > 0.5)
        (x, y, _), distance = ahead((x, y, heading), stride), distance - stride
    return footing(at, shape.at((x, y, 0)), body.id)
