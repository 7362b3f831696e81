"""Facts about the table that steps and plans both need."""

from math import cos, dist, radians, sin
from typing import Literal

from rules.core.board.scene import Point, Stance
from rules.core.board.shapes import Shape
from rules.core.board.sight import bearing
from rules.core.engine.table import Table, View
from rules.core.model import Seat
from rules.rolling_road.content.model import Content
from rules.rolling_road.content.sheets import Gun, Squad, Upgrade, VehicleSheet
from rules.rolling_road.state import Leg, RoadState, Terrain, Thing, Unit

Race = Table[RoadState, Content]
RaceView = View[RoadState, Content]
Position = Race | RaceView

FRONT, SIDE, REAR = range(3)
_LARGEST_DISC = 4.0
_SPEED_DICE = {"jetbike": 2, "eldar-jetbike": 3}


def vehicle_of(at: Position, thing: Thing) -> VehicleSheet | None:
    return at.content.vehicles.get(thing.sheet) if isinstance(thing, Unit) else None


def squad_of(at: Position, thing: Thing) -> Squad | None:
    return at.content.squads.get(thing.sheet) if isinstance(thing, Unit) else None


def upgrades_of(at: Position, unit: Unit) -> list[Upgrade]:
    return [at.content.upgrades[key] for key in unit.upgrades]


def name_of(at: Position, thing: Thing) -> str:
    if isinstance(thing, Terrain):
        return f"{thing.id} {thing.name}"
    return f"{thing.id} {at.content.sheet(thing.sheet).name}" + (
        f" in {thing.aboard}" if thing.aboard else ""
    )


def pose_of(at: Position, thing: Thing) -> Stance:
    """Passengers are where their transport is."""
    pose = thing.pose if isinstance(thing, Terrain) else at.state.carrier(thing).pose
    if pose is None:
        raise ValueError(f"{thing.id} is not on the table.")
    return pose


def footprint(at: Position, unit: Unit, pose: Stance) -> Shape:
    if vehicle := vehicle_of(at, unit):
        return Shape(*pose, vehicle.length / 2, vehicle.width / 2, False)
    radius = min(_LARGEST_DISC, 1 + unit.size / 4)
    return Shape(*pose, radius, radius, True)


def shape_of(at: Position, thing: Thing) -> Shape:
    if isinstance(thing, Terrain):
        return Shape(*thing.pose, thing.length / 2, thing.width / 2, False)
    return footprint(at, at.state.carrier(thing), pose_of(at, thing))


def party(at: Position, carrier: Unit) -> list[Unit]:
    """A unit, then its passengers."""
    return list(filter(None, (carrier, at.state.passengers(carrier))))


def is_infantry(at: Position, unit: Unit) -> bool:
    squad = squad_of(at, unit)
    return squad is not None and squad.gait == "foot"


def flies(at: Position, unit: Unit) -> bool:
    sheet = at.content.sheet(unit.sheet)
    return (
        sheet.skimmer
        if isinstance(sheet, VehicleSheet)
        else sheet.gait in ("jump", "jetbike", "eldar-jetbike")
    )


def scrolls(at: Position, thing: Thing) -> bool:
    """ROAD-11, and ROAD-B8 for a squad that is falling back."""
    if isinstance(thing, Terrain):
        return True
    return thing.immobilised or thing.falling_back or at.state.stunned(thing) or is_infantry(at, thing)


def movers(at: Position, seat: Seat) -> list[Unit]:
    """In the order that they move: the leaders first, so that they clear the road."""
    able = [unit for unit in at.state.on_table(seat) if not scrolls(at, unit)]
    return sorted(able, key=lambda unit: -pose_of(at, unit)[0])


def speed_dice(at: Position, unit: Unit) -> int:
    """How many D6 it takes the best of."""
    sheet = at.content.sheet(unit.sheet)
    return 1 + sheet.fast if isinstance(sheet, VehicleSheet) else _SPEED_DICE.get(sheet.gait, 1)


def speed_bonus(at: Position, unit: Unit) -> int:
    return sum(upgrade.move for upgrade in upgrades_of(at, unit))


def hops(at: Position, unit: Unit) -> bool:
    squad = squad_of(at, unit)
    return squad is not None and squad.gait == "eldar-jetbike"


def guns_of(at: Position, unit: Unit) -> dict[int, Gun]:
    """Those that still work, by their place on the datasheet."""
    keys = list(at.content.sheet(unit.sheet).guns)
    for upgrade in upgrades_of(at, unit):
        if upgrade.gun:
            keys[:1] = [upgrade.gun]
    return {index: at.content.guns[key] for index, key in enumerate(keys) if index not in unit.guns_lost}


def facing(hull: Shape, point: Point) -> int:
    """The quarter that `point` lies in. A border counts as the one nearer the front."""
    angle = abs(bearing(hull, point))
    return FRONT if angle <= 45 else SIDE if angle <= 135 else REAR


def touching_side(hull: Shape, other: Shape) -> int:
    """The facing of `hull` that `other` rests against. Corner to corner counts as the front or rear."""
    turn = radians(other.heading - hull.heading)
    c, s = abs(cos(turn)), abs(sin(turn))
    reach = (other.a, other.a) if other.oval else (other.a * c + other.b * s, other.a * s + other.b * c)
    angle, distance = radians(bearing(hull, other[:2])), dist(hull[:2], other[:2])
    along, across = distance * cos(angle), distance * sin(angle)
    if abs(across) - hull.b - reach[1] > abs(along) - hull.a - reach[0]:
        return SIDE
    return FRONT if along > 0 else REAR


def armour_of(at: Position, thing: Thing, side: int, *, collision: bool = False) -> int:
    if isinstance(thing, Terrain):
        return thing.armour
    ram = sum(upgrade.ram for upgrade in upgrades_of(at, thing)) if collision and side == FRONT else 0
    return at.content.vehicles[thing.sheet].armour[side] + ram


def ram_strength(at: Position, thing: Thing, side: int) -> int:
    """ROAD-16 and ROAD-B7. A squad deals the plain 6."""
    vehicle = vehicle_of(at, thing)
    if vehicle is None:
        return 6
    return min(10, 6 + max(0, armour_of(at, thing, side, collision=True) - 10) + vehicle.tank)


def meeting(
    at: Position, unit: Unit, other: Thing, leg: Leg
) -> Literal["hits", "rams", "shocks", "stops at"]:
    """What `unit` does on moving into `other`. Rams and tank shocks belong to the movement phase."""
    if isinstance(other, Terrain):
        return "hits"
    vehicle = vehicle_of(at, unit)
    if vehicle is None or other.seat == unit.seat or leg != "move":
        return "stops at"
    if vehicle_of(at, other):
        return "rams"
    return "shocks" if vehicle.tank or any(upgrade.ram for upgrade in upgrades_of(at, unit)) else "stops at"


def health(at: Position, thing: Thing) -> tuple[int, int]:
    """What is left and what there was: hull points, or a squad's wounds."""
    if isinstance(thing, Unit) and (squad := squad_of(at, thing)):
        return thing.models * squad.wounds - thing.damage, thing.size * squad.wounds
    hull = thing.hull if isinstance(thing, Terrain) else at.content.vehicles[thing.sheet].hull
    return max(0, hull - thing.damage), hull
