"""Who can shoot, charge or board what, on a table as it is or as a plan would leave it."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

from rules.core.board.shapes import TOLERANCE, Shape, gap, within
from rules.core.board.sight import in_sight
from rules.core.engine.combat import to_hit
from rules.rolling_road.attacks import Hit
from rules.rolling_road.content.sheets import NO_SAVE, Gun
from rules.rolling_road.layout import Layout, towards
from rules.rolling_road.moves import Move
from rules.rolling_road.position import (
    Position,
    armour_of,
    facing,
    guns_of,
    scrolls,
    squad_of,
    upgrades_of,
    vehicle_of,
)
from rules.rolling_road.state import Terrain, Thing, Unit
from rules.rolling_road.sweeps import run_up

SNAP, COVER, FLAT_OUT_COVER = 6, 5, 4
BOARDING_REACH, CHARGE_REACH = 2, 6
_FIRE_POINTS = 2
# A turn's plan, its shooting and each transport's passengers all measure between the same few shapes.
_gap, _in_sight = lru_cache(maxsize=2048)(gap), lru_cache(maxsize=2048)(in_sight)


class Volley(NamedTuple):
    gun: Gun
    shots: int
    hit: Hit


class Aim(NamedTuple):
    volleys: list[Volley]
    hits_on: int


def can_fire(at: Position, unit: Unit, *, overwatch: bool = False) -> bool:
    state, carrier = at.state, at.state.carrier(unit)
    silenced = (
        (carrier.flat_out and not overwatch)
        or (unit.aboard and state.stunned(carrier))
        or state.fighting(unit)
    )
    return bool(carrier.pose and guns_of(at, unit) and not silenced)


def volleys(
    at: Position, unit: Unit, distance: float, models: int, cover: int, armour: int = 0
) -> list[Volley]:
    return [
        Volley(
            gun,
            models * gun.shots * (1 + (near and gun.rapid_fire)),
            Hit(gun.strength, gun.ap, cover, armour, 1 + (near and gun.melta)),
        )
        for gun in guns_of(at, unit).values()
        if distance <= gun.range
        for near in [distance <= gun.range / 2]
    ]


def aim(layout: Layout, unit: Unit, target: Thing) -> Aim | None:
    """None if no gun can reach it or see it."""
    at, carrier = layout.at, layout.at.state.carrier(unit)
    ours, theirs = layout.shapes[carrier.id], layout.shapes[target.id]
    ride = vehicle_of(at, carrier) if unit.aboard else None
    models = min(unit.models, _FIRE_POINTS) if ride and not ride.open_topped else unit.models
    reach = max((gun.range for gun in guns_of(at, unit).values()), default=0)
    if (distance := _gap(ours, theirs, reach + 1) - TOLERANCE) > reach:
        return None
    pieces = [piece for piece in at.state.terrain.values() if piece is not target]
    if not _in_sight(ours, theirs, tuple(layout.shapes[piece.id] for piece in pieces if piece.blocks_sight)):
        return None
    way, eye, span = (
        towards(ours, theirs)[0],
        Shape(ours.x, ours.y, 0, 0.01, 0.01, True),
        dist(ours[:2], theirs[:2]),
    )
    low = any(run_up(eye, way, layout.shapes[p.id]) < span for p in pieces if not p.blocks_sight)
    cover = NO_SAVE if isinstance(target, Terrain) else min(COVER if low else NO_SAVE, jink(at, target))
    snap = carrier.rammed or carrier.falling_back or at.state.shaken(carrier)
    armour = 0 if squad_of(at, target) else armour_of(at, target, facing(theirs, ours[:2]))
    return Aim(
        volleys(at, unit, distance, models, cover, armour),
        SNAP if snap else to_hit(at.content.sheet(unit.sheet).bs),
    )


def jink(at: Position, unit: Unit) -> int:
    squad, vehicle = squad_of(at, unit), vehicle_of(at, unit)
    nimble = (vehicle and vehicle.skimmer) or (squad and squad.gait.endswith("bike"))
    if not nimble or scrolls(at, unit):
        return NO_SAVE
    return FLAT_OUT_COVER if unit.flat_out else COVER


def quarry(layout: Layout, unit: Unit) -> list[Thing]:
    return [*layout.at.state.on_table(1 - unit.seat), *layout.at.state.terrain.values()]


def ball_of(at: Position, unit: Unit) -> int:
    return max((upgrade.ball for upgrade in upgrades_of(at, unit)), default=0)


def can_assault(at: Position, unit: Unit) -> bool:
    carrier = at.state.carrier(unit)
    if not carrier.pose or carrier.flat_out or at.state.fighting(unit):
        return False
    return bool(unit.aboard or ball_of(at, unit) or (squad_of(at, unit) and not scrolls(at, unit)))


def charge_length(layout: Layout, unit: Unit, target: Thing) -> float | None:
    """Straight at it. None if it is too far, or something is in the way."""
    ours, theirs = layout.shapes[unit.id], layout.shapes[target.id]
    if not within(ours, theirs, CHARGE_REACH):
        return None
    way, bearing = towards(ours, theirs)
    length = run_up(ours, way, theirs)
    course = layout.course(unit, Move(max(0.0, length - 0.2), bearing), [target.id])
    return length if length <= CHARGE_REACH and course.length >= length - 0.21 and not course.leaves else None


def assault_targets(layout: Layout, unit: Unit) -> list[Thing]:
    """Passengers board vehicles, a squad charges, and a vehicle swings its wreckin' ball."""
    at, ours = layout.at, layout.shapes[layout.at.state.carrier(unit).id]
    if squad_of(at, unit) and not unit.aboard:
        return [thing for thing in quarry(layout, unit) if charge_length(layout, unit, thing) is not None]
    near = [thing for thing in quarry(layout, unit) if within(ours, layout.shapes[thing.id], BOARDING_REACH)]
    return [thing for thing in near if not unit.aboard or vehicle_of(at, thing)]
