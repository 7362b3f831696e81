"""What a sensible player would do about the pit, and what a newcomer needs to be told."""

from rules.core.board.track import GATES
from rules.core.engine.combat import at_most
from rules.core.wording import listed, percent, plain
from rules.pit_race.course import WEST_GATE, last_lap, must_pit, pit_open
from rules.pit_race.handling import may_attack, most_gas
from rules.pit_race.notation import Stretch, spoken
from rules.pit_race.position import Position, apart, weapons_of, who
from rules.pit_race.state import Body, Car, Service
from rules.pit_race.travel import plot

_CLOSE = 20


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
        return "Pick the rest of this turn's thrusts, or stop."
    if car.dry:
        hints = ["Your tank is dry, so you have only **thrusts**, which each need a dice test."]
    else:
        hints = [
            f'**Gas** takes you up to {most_gas(car)}" for sure. Each **thrust** after it needs a dice test.'
        ]
    if pit_ahead(car) and must_pit(at, car, next_pit(car)):
        hints.append("You are limping, so you must stop in the pit.")
    elif should_pit(at, car) and car.passed % GATES > 1:
        hints.append("Stop in the pit, or you will have no gas next lap.")
    elif any(apart(at, car, rival) < _CLOSE for rival in at.state.rivals(car.seat)):
        hints.append("End right behind a rival to **draft** it, and go further next turn.")
    return " ".join(hints)


def thrust_hint(at: Position, car: Car, thrust: Stretch, outcomes: list[str]) -> str:
    """What it is for, what a failure would do, and what lies straight ahead if it does."""
    trip = plot(at, car, car.pose, [(0, 12)])
    if thrust.steer:
        risk = 'you go 2D6" straight on instead'
    else:
        risk = 'you stall half the time, and otherwise go 2D6" and may swerve or spin'
    if trip.met == "infield" or (
        isinstance(trip.met, Car) and (trip.met.out or may_attack(at, car, trip.met))
    ):
        thing = plain(str(who(trip.met))) if isinstance(trip.met, Car) else "the infield"
        risk += f". Going straight on hits {thing} {percent(1 - at_most(int(trip.distance)))} of the time"
    else:
        risk += ", with nothing harmful straight ahead"
    gain = f", and {listed(outcomes)}" if outcomes else ""
    return (
        f"Thrust {car.thrusts + 1} is **{spoken(thrust)}**{gain}. If it fails, {risk}.\n"
        "-# Thrusting spoils the aim of your crew, and of anyone who shoots at you."
    )
