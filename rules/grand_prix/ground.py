"""What lies in a vehicle's way. A move and its preview both ask here."""

from collections.abc import Callable, Collection, Iterator
from itertools import count
from math import atan2, cos, degrees, dist, hypot, radians, sin
from typing import Literal, NamedTuple

from rules.core.board.ground import holds
from rules.core.board.paths import Leg, Path, first_breach
from rules.core.board.scene import Point, Stance
from rules.core.board.shapes import TOLERANCE, Shape, gap, inset, rectangle, touch_point
from rules.core.board.sight import in_sight
from rules.core.model import Seat
from rules.grand_prix.content.model import Course
from rules.grand_prix.position import Position, base_of, track_of
from rules.grand_prix.state import Racer

ROUGH, JUMPED = "rough", "jump"
"""Among what a racer has `crossed`: the ground beyond the track, and its one roll to take off."""
FAN_RADIUS = 0.5

What = Literal["wall", "boulder", "vehicle", "fence", "ground"]


class Met(NamedTuple):
    share: float
    """How much of the leg is driven first."""
    what: What | None = None
    solid: bool = False
    key: str = ""
    """Which piece of difficult terrain."""
    other: Seat | None = None
    away: float = 0.0
    """The heading straight away from it."""


class _Thing(NamedTuple):
    met: Met
    room: Callable[[Shape], float]
    shape: Shape | None = None


def fan_base(at: Point) -> Shape:
    return Shape(*at, 0, FAN_RADIUS, FAN_RADIUS, True)


def _lump(shape: Shape, met: Met) -> _Thing:
    return _Thing(met, lambda base: gap(base, shape, 0.3), shape)


def _to_rough(track: Course, base: Shape) -> float:
    assert track.outer is not None
    across = radians(track.outward(base[:2]) - base.heading)
    return track.outer - track.offset(base[:2]) - hypot(base.a * cos(across), base.b * sin(across))


def difficult(at: Position) -> dict[str, Shape]:
    """All but the rough."""
    rubble = {f"rubble {index}": rectangle(box) for index, box in enumerate(track_of(at).rubble)}
    return rubble | {f"wreck {r.letter}": base_of(at, r) for r in at.state.racers if r.lost == "destroyed"}


def is_parked(racer: Racer) -> bool:
    """Stopped, and with no move to come this round."""
    return racer.stopped and not racer.left


def _things(
    at: Position, racer: Racer, crossed: Collection[str] | None, *, airborne: bool, traffic: bool
) -> Iterator[_Thing]:
    track = track_of(at)
    yield _Thing(Met(0, "fence"), lambda base: inset(base, track.board))
    if airborne:
        return
    yield _Thing(Met(0, "wall", solid=True), track.room)
    yield from (_lump(rectangle(box), Met(0, "boulder", solid=True)) for box in track.boulders)
    for rival in at.state.rivals(racer.seat):
        if not rival.airborne and (traffic or is_parked(rival)):
            yield _lump(base_of(at, rival), Met(0, "vehicle", solid=rival.stopped, other=rival.seat))
    if crossed is None:
        return
    if track.outer is not None and ROUGH not in crossed:
        yield _Thing(Met(0, "ground", key=ROUGH), lambda base: _to_rough(track, base))
    yield from (
        _lump(one, Met(0, "ground", key=key)) for key, one in difficult(at).items() if key not in crossed
    )


def _facing(at: Position, thing: _Thing, base: Shape, share: float) -> Met:
    away = track_of(at).outward(base[:2])
    if thing.shape and thing.met.what != "ground":
        # On an oval, the normal at a point is the point's own direction once each axis is divided by its square.
        x, y = touch_point(base, thing.shape)
        turn, reach = atan2(base.y - y, base.x - x) - radians(base.heading), dist(base[:2], (x, y))
        away = base.heading + degrees(atan2(reach * sin(turn) / base.b**2, reach * cos(turn) / base.a**2))
    return thing.met._replace(share=share, away=away)


def first_met(
    at: Position,
    racer: Racer,
    pose: Stance,
    leg: Leg,
    crossed: Collection[str] | None,
    *,
    airborne: bool = False,
    traffic: bool = True,
) -> Met:
    """With `crossed` None it ignores difficult terrain, and without `traffic` the vehicles that may yet move."""
    base, path = base_of(at, racer).at(pose), Path(pose, [leg])
    first, share = None, 1.0
    for thing in _things(at, racer, crossed, airborne=airborne, traffic=traffic):
        if (time := first_breach(path, base, thing.room, 0, share)) is not None and (
            not first or time < share
        ):
            first, share = thing, time
    return _facing(at, first, base.at(leg.pose(pose, share)), share) if first else Met(1.0)


def underneath(
    at: Position, racer: Racer, pose: Stance, crossed: Collection[str], *, traffic: bool = True
) -> Met:
    """What it would come down on."""
    base = base_of(at, racer).at(pose)
    for thing in _things(at, racer, crossed, airborne=False, traffic=traffic):
        if thing.room(base) < -TOLERANCE and thing.met.what != "fence":
            return _facing(at, thing, base.at(clear_spot(at, racer, pose)), 1.0)
    return Met(1.0)


def clear_spot(at: Position, racer: Racer, pose: Stance) -> Stance:
    """The nearest pose with this heading in which it overlaps nothing (GP-H4)."""
    base, things = base_of(at, racer), list(_things(at, racer, None, airborne=False, traffic=True))
    x, y, heading = pose
    spots = (
        (x + ring**1.5 / 8 * cos(radians(angle)), y + ring**1.5 / 8 * sin(radians(angle)), heading % 360)
        for ring in count()
        for angle in range(0, 360 if ring else 1, 30)
    )
    return next(spot for spot in spots if all(thing.room(base.at(spot)) >= -TOLERANCE for thing in things))


def can_jump(at: Position, racer: Racer, pose: Stance) -> bool:
    """GP-22 and GP-24."""
    anywhere = racer.team.chassis(at.content).skims
    return JUMPED not in racer.crossed and (
        anywhere or any(holds(box, pose[:2]) for box in track_of(at).ramps)
    )


def sees(at: Position, one: Shape, other: Shape) -> bool:
    track = track_of(at)
    stopped = [base_of(at, racer) for racer in at.state.racers if racer.running and racer.stopped]
    solids = [*map(rectangle, track.boulders), *(base for base in stopped if base not in (one, other))]
    return not track.hides(one[:2], other[:2]) and (one[:2] == other[:2] or in_sight(one, other, solids))
