"""Moving a vehicle, and all that follows with no choice in it: damage, swerves, forced moves and collisions."""

from rules.core.board.shapes import overlap, touch_point
from rules.core.board.sight import bearing, wrapped
from rules.core.carry.crews import Blame
from rules.core.engine.combat import successes
from rules.pit_race.content.components import Location
from rules.pit_race.events.driving import How, Moved
from rules.pit_race.events.fighting import Collided, Contact, Damaged
from rules.pit_race.handling import STEER, driving_modifier, may_attack
from rules.pit_race.nerve import initiative, ld_test, stat_test
from rules.pit_race.phases.damage import any_location, damage_roll
from rules.pit_race.phases.injuries import Hit, credit, damage_of, hit_body, ignite, set_down
from rules.pit_race.phases.laps import cross_gates
from rules.pit_race.position import (
    Position,
    Race,
    Target,
    armour_of,
    blame,
    exposed,
    fitted,
    handled,
    knack,
    note,
    shape_of,
    who,
)
from rules.pit_race.state import Body, Car
from rules.pit_race.travel import Trip, ahead, contact_of, footing, near_track, parked, plot

ACCIDENT = Blame(weapon="crash")
D3 = 0
DAMAGE_ROLLS: dict[Contact, tuple[int, int]] = {
    "head-on": (D3, D3), "t-bone": (D3, 4), "shunt": (1, 5), "sideswipe": (4, 6), "rake": (4, 4),
}  # fmt: skip
"""To the target and to the attacker: D3 of them, or the D6 that is needed for one."""
TOUCHING = 0.05
_MOST_LURCHES = 20
"""So that a pile-up ends, whatever a pack puts in the damage table."""
_SCENERY = {"infield": "the infield", "fence": "the fence", "pit": "the pit's edge"}


def move(table: Race, car: Car, trip: Trip, how: How, *, pitting: bool = False) -> None:
    wreck = "a wreck" if isinstance(trip.met, Car) and trip.met.out else ""
    stopped_by = _SCENERY[trip.met] if isinstance(trip.met, str) and not pitting else wreck
    track = [(round(x, 2), round(y, 2)) for x, y in trip.track]
    car.pose, car.moved = trip.pose, car.moved or trip.distance > 0
    table.emit(
        Moved(who=who(car), how=how, distance=round(trip.distance, 2), track=track, stopped_by=stopped_by)
    )
    cross_gates(table, car, trip.track)
    if not handled(table, car, "aloft"):
        for body in table.state.on_foot():
            if body.where == "foot" and in_path(table, car, trip, body):
                _run_down(table, car, body, deliberate=how != "forced")


def in_path(at: Position, car: Car, trip: Trip, body: Body) -> bool:
    mover, target = shape_of(at, car).at(trip.pose), shape_of(at, body)
    swept = near_track(trip.track, body.at) < mover.b + target.a - TOUCHING
    return trip.distance > 0 and exposed(at, body) and (swept or overlap(mover, target))


def _run_down(table: Race, car: Car, body: Body, *, deliberate: bool) -> None:
    if body.up and stat_test(table, body, "step aside", initiative(body)):
        note(table, "stepped-aside", body, car)
        if (
            knack(table, body, "board-on-dodge")
            and body.seat != car.seat
            and table.state.round > 1
            and car.racing
        ):
            body.where, body.host, body.charged = "aboard", car.seat, True
            note(table, "boarded", body, car)
            return
    else:
        hits = 1 if knack(table, body, "eat") else table.roll("hits", 3, 1, car.seat)[0]
        note(table, "run-over", body, car)
        for _ in range(hits):
            hit_body(table, body, Hit(_driven_by(table, car, deliberate)))
    body.at = footing(table, shape_of(table, body), body.id)


def _driven_by(table: Race, car: Car, deliberate: bool) -> Blame:
    driver = table.state.manned(car, car.driver)
    return blame(driver, "ram") if deliberate and driver else Blame(seat=car.seat, weapon="ram")


# Damage


def damage(table: Race, car: Car, rolls: int, hit: Hit, location: Location | None = None) -> None:
    for _ in range(rolls):
        if car.out or table.state.first_home is not None:
            return
        for result in damage_roll(table, car, location or any_location(table, hit.by), hit):
            (swerve if result == "swerve" else lurch)(table, car)


def hit_car(table: Race, car: Car, hit: Hit, location: Location | None = None) -> None:
    """A hit that has the armour to beat."""
    location = location or any_location(table, hit.by)
    need = armour_of(table, car, location) - hit.strength
    if need <= 6 and successes(table, "penetration", need, 1, hit.by.seat):
        credit(table, hit.by, car, overkill=bool(car.out))
        if not car.out:
            damage(table, car, damage_of(table, hit), hit, location)
    elif not car.out:
        table.emit(Damaged(who=who(car), location=location, results=None))
    if hit.flame and not car.out:
        ignite(table, car, hit.by)


def strike(table: Race, target: Target, hit: Hit, location: Location | None = None) -> None:
    if isinstance(target, Car):
        hit_car(table, target, hit, location)
    else:
        hit_body(table, target, hit)


def crash(table: Race, car: Car) -> None:
    note(table, "crashed", car)
    damage(table, car, 1, Hit(ACCIDENT))


# Moves that nobody chose


def turn(table: Race, car: Car, angle: float) -> None:
    x, y, heading = car.pose
    car.pose = parked(table, car, (x, y, heading + angle))
    cross_gates(table, car, [(x, y), car.pose[:2]])


def _off_course(table: Race, car: Car, angle: float) -> float:
    return abs(wrapped(car.pose[2] + angle - table.content.track.direction(car.pose)))


def swerve(table: Race, car: Car) -> None:
    if not car.racing:
        return
    if handled(table, car, "stunt"):
        angle = min((STEER, -STEER), key=lambda side: _off_course(table, car, side))
    else:
        angle = table.pick("swerve", (STEER, -STEER), car.seat)
    note(table, "swerved", car, amount=angle)
    turn(table, car, angle)


def spin(table: Race, car: Car) -> None:
    if not car.racing:
        return
    [angle] = table.roll("spin", 360, 1, car.seat)
    if handled(table, car, "stunt") and _off_course(table, car, angle) > 90:
        [angle] = table.roll("spin re-roll", 360, 1, car.seat)
    note(table, "spun", car)
    turn(table, car, angle)


def lurch(table: Race, car: Car) -> None:
    """Every forced move is 2D6 straight ahead (PIT-6)."""
    if not car.racing or table.state.first_home is not None or table.state.lurches >= _MOST_LURCHES:
        return
    table.state.lurches += 1
    trip = plot(table, car, car.pose, [(0, sum(table.roll("forced move", 6, 2, car.seat)))])
    move(table, car, trip, "forced")
    met = trip.met
    if (
        met is None
        or met in ("fence", "pit")
        or trip.distance < TOUCHING
        or table.state.first_home is not None
    ):
        return
    if isinstance(met, Car) and not met.out and not may_attack(table, car, met):
        note(table, "held-back", car, met)
    elif _emergency_stop(table, car):
        return
    elif isinstance(met, Car) and not met.out:
        collide(table, car, met, contact_of(car.pose, met.pose, passing=False), deliberate=False)
    else:
        crash(table, car)


def _emergency_stop(table: Race, car: Car) -> bool:
    if not handled(table, car, "emergency-stop"):
        return False
    if not ld_test(table, table.state.bodies[car.driver], "emergency stop", driving_modifier(table, car)):
        return False
    note(table, "braked", car)
    for body in table.state.aboard(car):
        if body.id != car.driver and not stat_test(table, body, "hold on", body.fighter.stats.s):
            flight = shape_of(table, car).a + table.roll("thrown", 6, 1, body.seat)[0]
            set_down(table, body, ahead(car.pose, flight)[:2])
            note(table, "thrown-off", body)
            if successes(table, "landing", 4, 1, body.seat):
                hit_body(table, body, Hit(Blame(weapon="fall")))
    return True


# Contact


def rolls_for(table: Race, need: int, seat: int | None) -> int:
    return (
        table.roll("damage rolls", 3, 1, seat)[0]
        if need == D3
        else successes(table, "contact", need, 1, seat)
    )


def collide(table: Race, car: Car, target: Car, contact: Contact, *, deliberate: bool) -> None:
    dealt, taken = (rolls_for(table, need, car.seat) for need in DAMAGE_ROLLS[contact])
    if deliberate:
        dealt += fitted(table, car, "swipe-damage" if contact in ("sideswipe", "rake") else "ram-damage")
    point = touch_point(shape_of(table, car), shape_of(table, target))
    table.emit(Collided(who=who(car), target=who(target), contact=contact, point=point))
    away = STEER if bearing(shape_of(table, target), car.pose[:2]) < 0 else -STEER
    blows = _driven_by(table, car, deliberate), _driven_by(table, target, deliberate)
    if dealt or taken:
        credit(table, blows[0], target)
        credit(table, blows[1], car)
    damage(table, target, dealt, Hit(blows[0]))
    knock(table, target, contact, away)
    damage(table, car, taken, Hit(blows[1]))


def knock(table: Race, target: Car, contact: Contact, away: int = 0) -> None:
    if contact == "t-bone":
        spin(table, target)
    elif contact == "shunt":
        lurch(table, target)
    elif contact == "sideswipe" and target.racing:
        note(table, "swerved", target, amount=away)
        turn(table, target, away)
