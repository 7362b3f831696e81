"""What can be looked up about a race, by the rules and by anyone who has a view of it."""

from collections import Counter
from collections.abc import Iterable

from rules.core.board.ground import holds
from rules.core.board.shapes import Shape, gap
from rules.core.carry.crews import Blame
from rules.core.engine.table import Table, View
from rules.core.model import SEAT_LETTERS
from rules.pit_race.content.components import LOCATIONS, Chassis, Location, Weapon
from rules.pit_race.content.model import Content
from rules.pit_race.content.traits import Moment
from rules.pit_race.events.notes import NOTES, Noted
from rules.pit_race.events.who import Who
from rules.pit_race.state import Body, Car, RaceState

Race = Table[RaceState, Content]
RaceView = View[RaceState, Content]
Position = Race | RaceView
Target = Car | Body

_PLATED: tuple[Location, ...] = ("wheels", "driver", "crew", "gun", "engine", "gubbinz")


def chassis_of(at: Position, car: Car) -> Chassis:
    return at.content.vehicles[car.motor.type]


def shape_of(at: Position, thing: Target) -> Shape:
    """A rider measures from his vehicle."""
    if isinstance(thing, Car):
        chassis = chassis_of(at, thing)
        return Shape(*thing.pose, chassis.length / 2, chassis.width / 2, True)
    if thing.host is not None:
        return shape_of(at, at.state.cars[thing.host])
    radius = at.content.beasts[thing.fighter.type].size / 2 if thing.seat is None else 0.5
    return Shape(*thing.at, 0, radius, radius, True)


def apart(at: Position, one: Target, other: Target) -> float:
    return max(0.0, gap(shape_of(at, one), shape_of(at, other)))


def in_pit(at: Position, body: Body) -> bool:
    return holds(at.content.track.pit, shape_of(at, body)[:2])


def exposed(at: Position, body: Body) -> bool:
    """On foot, outside the pit, and fair game."""
    return not in_pit(at, body) and body.where == "foot" and (body.up or not knack(at, body, "play-dead"))


def foes_of(at: Position, body: Body) -> list[Target]:
    afoot = [other for other in at.state.on_foot() if other.seat != body.seat and exposed(at, other)]
    return [*at.state.rivals(body.seat), *afoot]


def key_of(thing: Target) -> str:
    return SEAT_LETTERS[thing.seat] if isinstance(thing, Car) else thing.id


def target_of(at: Position, key: str) -> Target:
    return at.state.bodies.get(key) or at.state.cars[SEAT_LETTERS.index(key)]


def who(thing: Target) -> Who:
    return Who(seat=thing.seat, name=thing.motor.name if isinstance(thing, Car) else thing.fighter.name)


def blame(body: Body, weapon: str) -> Blame:
    if body.seat is None:
        return Blame(beast=body.fighter.type, weapon=weapon)
    return Blame(seat=body.seat, fighter=None if body.borrowed else body.fighter.id, weapon=weapon)


def note(table: Race, what: str, thing: Target, other: Target | None = None, amount: int = 0) -> None:
    second = who(other) if other else None
    table.emit(Noted(what=what, who=who(thing), other=second, amount=amount, rules=list(NOTES[what][1])))


# Traits


def added(at: Position, traits: Iterable[str], moment: Moment) -> int:
    known = at.content.traits
    return sum(known[key].adds.get(moment, 0) for key in traits if key in known)


def knack(at: Position, body: Body, moment: Moment) -> int:
    return added(at, body.fighter.traits, moment)


def working(car: Car) -> list[str]:
    """Its traits, less the gubbinz that have broken."""
    return (
        list((Counter(car.motor.traits) - Counter(car.broken)).elements()) if car.broken else car.motor.traits
    )


def fitted(at: Position, car: Car, moment: Moment) -> int:
    return added(at, working(car), moment)


def handled(at: Position, car: Car, moment: Moment) -> int:
    """What the vehicle and its driver add together."""
    driver = at.state.manned(car, car.driver)
    return fitted(at, car, moment) + (knack(at, driver, moment) if driver else 0)


def armour_of(at: Position, car: Car, location: Location) -> int:
    printed = dict(zip(LOCATIONS, chassis_of(at, car).armour, strict=True))
    if not printed[location]:
        return 0
    plated = location in [part for part in _PLATED if printed[part]][: max(0, fitted(at, car, "plates"))]
    return max(0, printed[location] + fitted(at, car, "armour") + plated - (location in car.bitten))


def weapons_of(at: Position, body: Body) -> dict[int, Weapon]:
    """What he holds, by its place on his roster line."""
    known = at.content.weapons
    held = enumerate(body.fighter.weapons)
    return {place: known[arm.key] for place, arm in held if arm.key in known and place not in body.eaten}
