"""The chances of losing a vehicle, to a crash or to the guns. What one damage roll leads on to is left out."""

from collections.abc import Collection, Iterator
from math import dist, prod
from typing import NamedTuple

from rules.core.board.scene import Fan, Overlay, Stance
from rules.core.board.sight import bearing
from rules.core.engine.combat import at_most, chance
from rules.core.engine.table import View
from rules.core.model import SEAT_LETTERS, Seat
from rules.pit_race.content.components import LOCATIONS, Location
from rules.pit_race.events.fighting import Contact
from rules.pit_race.gunnery import SUSTAINED, Volley, can_act, guns_of, volleys
from rules.pit_race.handling import MOST_THRUSTS, STEER, can_drive, may_attack, most_gas, most_thrust
from rules.pit_race.phases.crashes import D3, DAMAGE_ROLLS, TOUCHING
from rules.pit_race.phases.injuries import KNOCK, wound_needed
from rules.pit_race.position import Position, apart, armour_of, chassis_of, key_of, shape_of
from rules.pit_race.state import Body, Car
from rules.pit_race.travel import ahead, contact_of, plot


class Knock(NamedTuple):
    """The chances of taking a damage roll, and of being put out of the race by one."""

    damage: float = 0.0
    fatal: float = 0.0

    def plus(self, share: float, other: "Knock") -> "Knock":
        return Knock(self.damage + share * other.damage, self.fatal + share * other.fatal)


def _fatal_at(at: Position, car: Car, location: Location, strength: int) -> float:
    """Of one damage roll. A vehicle with one rider is also out if he is."""
    riders = at.state.riders(car)
    felled = float(chance(wound_needed(at, riders[0], strength))) / 6 if len(riders) == 1 else 0.0
    exposed = {"driver", *["gunner"] * (car.gunner == car.driver)}
    rows = at.content.damage[location]
    return sum(1 if "crippled" in row else felled * bool(exposed.intersection(row)) for row in rows) / 6


def crash(at: Position, car: Car) -> Knock:
    return Knock(1, sum(_fatal_at(at, car, location, KNOCK) for location in LOCATIONS) / len(LOCATIONS))


def attack(at: Position, car: Car, contact: Contact) -> Knock:
    """What the attacker takes from contact that is not dodged."""
    need, once = DAMAGE_ROLLS[contact][1], crash(at, car)
    if need == D3:
        return Knock(1, sum(1 - (1 - once.fatal) ** rolls for rolls in (1, 2, 3)) / 3)
    return Knock().plus(float(chance(need)), once)


def _lurch(at: Position, car: Car, pose: Stance, swerve: int = 0) -> Knock:
    trip = plot(at, car, pose, [(swerve, 12)])
    met, reaches = trip.met, 1 - float(at_most(int(trip.distance)))
    if trip.distance < TOUCHING or not (met == "infield" or isinstance(met, Car)):
        return Knock()
    if not isinstance(met, Car) or met.out:
        return Knock().plus(reaches, crash(at, car))
    contact = contact_of(trip.pose, met.pose, passing=False)
    return Knock().plus(reaches * may_attack(at, car, met), attack(at, car, contact))


def failed_thrust(at: Position, car: Car, pose: Stance, *, steers: bool) -> Knock:
    """PIT-B4: a failed steer always runs on, and a thruster buster does on a 4 or a 6, or swerves on a 5."""
    if steers:
        return _lurch(at, car, pose)
    knock = Knock().plus(2 / 6, _lurch(at, car, pose))
    for side in (STEER, -STEER):
        knock = knock.plus(1 / 12, _lurch(at, car, pose, side))
    return knock


def _survives(volley: Volley, car: Car) -> float:
    shot, at = volley.shot, volley.at
    strengths = [volley.strength + die for die in (range(1, 7) if shot.strength_die else [0])]
    locations = [volley.location] if volley.location else LOCATIONS
    fatal = 0.0
    for strength in strengths:
        for location in locations:
            need, spared = armour_of(at, car, location) - strength, 1 - _fatal_at(at, car, location, strength)
            rolls = range(1, shot.damage_die + 1)
            fatal += (need <= 6) * float(chance(need)) * (1 - sum(spared**n for n in rolls) / len(rolls))
    missed = 1 - float(chance(volley.need)) * fatal / len(strengths) / len(locations)
    return (sum(missed**shots for shots in SUSTAINED) / 6) ** volley.sustained if volley.sustained else missed


def under_fire(at: Position, car: Car) -> tuple[float, tuple[str, ...]]:
    """The chance of being lost if every rival stands still and all its guns fire, and whose those are."""
    calm = [
        one
        if one is car or not (one.thrusted or one.moved)
        else one.model_copy(update={"thrusted": False, "moved": False})
        for one in at.state.cars
    ]
    view, spared = View(at.state.model_copy(update={"cars": calm}), at.content, None), dict[str, float]()
    for body in at.state.bodies.values():
        if body.seat not in (None, car.seat):
            for volley in volleys(view, body, car)[:1]:
                letter = SEAT_LETTERS[body.seat or 0]
                spared[letter] = spared.get(letter, 1.0) * _survives(volley, car)
    return 1 - prod(spared.values()), tuple(spared)


def _sure_reach(at: Position, car: Car) -> int:
    """With no test or, on a dry tank, with one."""
    fresh = car.model_copy(update={"gas_bonus": 0, "thrust_bonus": 0})
    return most_gas(fresh) or most_thrust(at, fresh, 0)


def reachers(at: Position, car: Car, attackers: Collection[str]) -> tuple[str, ...]:
    """The rivals that could ram it with their next gas move, or bring to bear a gun that does not yet."""
    track, order, shape = at.content.track, at.state.order, shape_of(at, car)

    def reaches(rival: Car) -> bool:
        inches, away, (x, y, heading) = _sure_reach(at, rival), apart(at, rival, car), rival.pose
        # Nobody rams in round 1.
        may_ram = at.state.round > 1 or order.index(rival.seat) < order.index(car.seat)
        if may_ram and away <= inches and abs(bearing(shape_of(at, rival), shape[:2])) <= 2 * STEER:
            return True
        longest = max((_range(at, body) for body in at.state.riders(rival)), default=0)
        if key_of(rival) in attackers or not longest or away > inches + longest:
            return False
        ends = [ahead((x, y, heading + steer), inches)[:2] for steer in (0, STEER, -STEER)]
        return any(
            dist(end, shape[:2]) <= longest + shape.a and not track.hides(end, shape[:2]) for end in ends
        )

    return tuple(key_of(one) for one in at.state.rivals(car.seat) if can_drive(at, one) and reaches(one))


def _range(at: Position, body: Body) -> float:
    """Of his longest gun, if he can fire."""
    weapons = (at.content.weapons.get(arm.key) for arm in guns_of(at, body).values())
    return can_act(at, body) * max((one.shot.long for one in weapons if one and one.shot), default=0)


def _guns(at: Position, seat: Seat, *, moving: bool) -> Iterator[Fan]:
    for body in at.state.mob_of(seat):
        if reach := _range(at, body):
            shape = shape_of(at, body)
            biker = body.host is not None and chassis_of(at, at.state.cars[body.host]).seats == 1
            yield Fan("unmoved" if moving else "guns", shape[:3], 90 if biker else 360, reach + shape.a, seat)


def threats(at: Position, seat: Seat) -> Overlay:
    rivals = [car for car in at.state.cars if car.seat != seat]
    fans = (fan for car in rivals for fan in _guns(at, car.seat, moving=can_drive(at, car)))
    return Overlay(fans=tuple(dict.fromkeys(fans)))


def reach(at: Position, vehicle: str) -> Overlay:
    """Its guns, and how far it goes on gas and with every thrust."""
    car = next((car for car in at.state.cars if key_of(car) == vehicle), None)
    if car is None:
        return Overlay()
    gas = most_gas(car)
    distances = (gas, gas + sum(most_thrust(at, car, made) for made in range(MOST_THRUSTS)))
    rings = [
        Fan("reach", car.pose, 4 * STEER, far, car.seat) for far in distances if far and can_drive(at, car)
    ]
    return Overlay(fans=(*dict.fromkeys(_guns(at, car.seat, moving=False)), *rings))
