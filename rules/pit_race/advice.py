"""What a sensible player would do about the pit, and what a newcomer needs to be told."""

from rules.core.board.track import GATES
from rules.pit_race.course import WEST_GATE, last_lap, must_pit, pit_open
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


def damage_taken(at: Position, car: Car) -> list[str]:
    found = ['3" slower'] * car.cog_links + ["-1 to thrust tests"] * car.misfires
    found += ["gun out of action"] * car.jammed + ["-1 to hit"] * car.shaken + ["on fire"] * bool(car.burning)
    return found + [f"{at.content.traits[key].name} broken" for key in car.broken]


def might(at: Position, body: Body) -> float:
    """A rough measure of him in melee."""
    stats = body.fighter.stats
    blows = [weapon.blow.strength for weapon in weapons_of(at, body).values() if weapon.blow]
    return stats.ws - body.flesh_wounds + (stats.a + min(2, max(blows, default=0))) / 2


def fitness(at: Position, car: Car, post: str, body: Body) -> tuple[float, ...]:
    """How well he would do in the place of the rider `post`: at the wheel, at the gun or in a fight."""
    stats = body.fighter.stats
    if post == car.driver:
        return stats.ld, might(at, body)
    if post == car.gunner:
        return stats.bs - body.flesh_wounds, might(at, body)
    return might(at, body), stats.ld


def route_hint(at: Position, car: Car) -> str:
    if car.gassed:
        return ""
    tank = "Your tank is dry: thrusts only." if car.dry else ""
    if pit_ahead(car) and must_pit(at, car, next_pit(car)):
        return f"{tank} You are limping, so you must stop in the pit.".strip()
    if should_pit(at, car) and car.passed % GATES > 1:
        return f"{tank} Pit, or have no gas next lap.".strip()
    return tank
