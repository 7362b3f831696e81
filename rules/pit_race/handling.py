"""How far a vehicle can go this turn, and how likely its thrusts are."""

from fractions import Fraction

from rules.pit_race.nerve import ld_chance, stat_chance
from rules.pit_race.position import Position, fitted, handled
from rules.pit_race.state import Car

FULL_SPEED, LEAST_SPEED, CRAWL, COG_LINK = 12, 3, 3, 3
MOST_THRUSTS, MOST_STEERS, STEER, STEERS_APART = 3, 2, 45, 3


def can_drive(at: Position, car: Car) -> bool:
    return car.racing and not car.halted and bool(at.state.manned(car, car.driver))


def _speed(car: Car, full: int) -> int:
    speed = full - COG_LINK * car.cog_links
    return max(LEAST_SPEED, -(-speed // 2) if car.limping else speed)


def most_gas(car: Car) -> int:
    return 0 if car.dry else _speed(car, FULL_SPEED) + car.gas_bonus


def most_thrust(at: Position, car: Car, made: int) -> int:
    """For the thrust that follows `made` others."""
    return _speed(car, FULL_SPEED + handled(at, car, "thrust-length")) + (0 if made else car.thrust_bonus)


def first_steer(at: Position, car: Car) -> int:
    return min(180, STEER + max(0, handled(at, car, "first-steer")))


def driving_modifier(at: Position, car: Car) -> int:
    return handled(at, car, "driving") - at.state.bodies[car.driver].dazed


def dodge_modifier(at: Position, attacker: Car, target: Car) -> int:
    return driving_modifier(at, target) - fitted(at, attacker, "grab")


def dodge_chance(at: Position, attacker: Car, target: Car) -> Fraction:
    driver = at.state.manned(target, target.driver)
    return ld_chance(at, driver, dodge_modifier(at, attacker, target)) if driver else Fraction(0)


def thrust_modifier(at: Position, car: Car, made: int, steers: bool) -> int:
    steering = handled(at, car, "steer-test") if steers else 0
    return driving_modifier(at, car) + handled(at, car, "thrust-test") + steering - made - car.misfires


def thrust_chance(at: Position, car: Car, made: int, steers: bool) -> Fraction:
    driver = at.state.bodies[car.driver]
    modifier = thrust_modifier(at, car, made, steers)
    if handled(at, car, "sure-thrust"):
        chance = stat_chance(6 + modifier)
    else:
        chance = ld_chance(at, driver, modifier, reroll=car.chasing)
    stiff = steers and handled(at, car, "stiff-steering")
    return chance * stat_chance(driver.fighter.stats.s) if stiff else chance


def may_attack(at: Position, car: Car, target: Car) -> bool:
    """Whether contact between them counts at all (PIT-10)."""
    flying = handled(at, car, "aloft") or handled(at, target, "aloft")
    return at.state.round > 1 and target.racing and not flying
