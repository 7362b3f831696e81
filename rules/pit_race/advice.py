"""What a sensible player would do about the pit, and what a newcomer needs to be told."""

from rules.core.track import GATES
from rules.pit_race.course import WEST_GATE, last_lap, must_pit, pit_open
from rules.pit_race.handling import most_gas
from rules.pit_race.position import Position, weapons_of
from rules.pit_race.state import Body, Car, Service


def next_pit(car: Car) -> int:
    """The count of gates that it will have passed on coming to the pit in this lap."""
    return car.passed - car.passed % GATES + WEST_GATE


def pit_ahead(car: Car) -> bool:
    return car.passed % GATES > 0 and pit_open(car, next_pit(car))


def should_pit(at: Position, car: Car) -> bool:
    """A lap without gas costs more than a stop, and on the last lap no stop pays."""
    return pit_ahead(car) and not last_lap(at, next_pit(car))


def best_service(at: Position, car: Car) -> Service:
    """A Full Repair costs a turn, which slow wheels or a lame driver lose over a lap."""
    driver = at.state.bodies[car.driver]
    lame = not driver.up or car.cog_links or car.misfires > 1
    return "full-repair" if car.owes_repair or (lame and not last_lap(at, car.passed)) else "gas-and-go"


def might(at: Position, body: Body) -> float:
    """A rough measure of him in melee."""
    stats = body.fighter.stats
    blows = [weapon.blow.strength for weapon in weapons_of(at, body).values() if weapon.blow]
    return stats.ws - body.flesh_wounds + (stats.a + min(2, max(blows, default=0))) / 2


def line_hint(at: Position, car: Car) -> str:
    if car.gassed:
        return "Pick the rest of this turn's thrusts, or stop."
    gas = (
        "Your tank is dry, so you have only thrusts."
        if car.dry
        else f'Gas is up to {most_gas(car)}" with no test.'
    )
    if pit_ahead(car) and must_pit(at, car, next_pit(car)):
        return f"{gas} You are limping, so you must stop in the pit."
    if should_pit(at, car) and car.passed % GATES > 1:
        return f"{gas} Stop in the pit, or you will have no gas next lap."
    return (
        f"{gas} You are asked before each further thrust."
        if car.dry
        else f"{gas} Then you choose on each thrust."
    )
