"""Damage to a vehicle, as far as it can be settled without moving anything."""

from dataclasses import replace

from rules.core.carry.crews import Blame
from rules.core.engine.table import T
from rules.pit_race.content.components import LOCATIONS, Location, Result
from rules.pit_race.events.fighting import Broke, Damaged
from rules.pit_race.phases.injuries import Hit, credit_finish, hit_body, set_down
from rules.pit_race.position import Race, note, who, working
from rules.pit_race.state import Body, Car


def any_location(table: Race, by: Blame) -> Location:
    return table.pick("location", LOCATIONS, by.seat)


def any_of(table: Race, things: list[T], label: str = "who") -> list[T]:
    """One of them at random, or none if there are none."""
    return [table.pick(label, things)] if things else []


def _victims(table: Race, car: Car, result: Result) -> list[Body]:
    riders = table.state.riders(car)
    if result in ("driver", "gunner"):
        return [body for body in riders if body.id == (car.driver if result == "driver" else car.gunner)]
    return [body for body in riders if body.id != car.driver]


def _applies(table: Race, car: Car, result: Result) -> bool:
    """An absent part is not harmed, and nothing moves in the pit."""
    if result in ("rider", "riders", "driver", "gunner"):
        return bool(_victims(table, car, result))
    if result == "fitting":
        return bool(fittings(table, car)) or not (car.shaken or car.broken)
    if result == "jam":
        return bool(car.motor.gun) and not car.jammed
    return not (car.stay and result in ("swerve", "lurch"))


def fittings(table: Race, car: Car) -> list[str]:
    return [key for key in working(car) if (trait := table.content.traits.get(key)) and trait.fitting]


def damage_roll(table: Race, car: Car, location: Location, hit: Hit) -> list[Result]:
    """Returns the swerves and lurches that are still to be made."""
    row = table.pick("damage table", table.content.damage[location], hit.by.seat)
    results = [result for result in row if _applies(table, car, result)]
    table.emit(Damaged(who=who(car), location=location, results=results))
    for result in results:
        _suffer(table, car, result, replace(hit, damage_die=1, flame=False))
    return [result for result in results if result in ("swerve", "lurch")]


def _suffer(table: Race, car: Car, result: Result, hit: Hit) -> None:
    match result:
        case "rider" | "riders" | "driver" | "gunner":
            victims = _victims(table, car, result)
            for body in any_of(table, victims) if result == "rider" else victims:
                hit_body(table, body, hit)
        case "fitting":
            if broken := any_of(table, fittings(table, car), "fitting"):
                car.broken += broken
                table.emit(Broke(who=who(car), fitting=table.content.traits[broken[0]].name))
            else:
                car.shaken = True
                table.emit(Broke(who=who(car), fitting=None))
        case "jam":
            car.jammed = True
        case "cog-links":
            car.cog_links += 1
        case "misfire":
            car.misfires += 1
        case "nob-pins" | "gammy-shaft":
            car.halted = car.owes_repair = True
            car.gammy_shaft = hit.by if result == "gammy-shaft" else car.gammy_shaft
        case "crippled":
            cripple(table, car, hit.by)


def cripple(table: Race, car: Car, by: Blame) -> None:
    if car.out == "crippled":
        return
    aboard, was_racing = table.state.aboard(car), not car.out
    car.out, car.wrecked_by, car.burning = "crippled", by, None
    credit_finish(table, by, car)
    note(table, "crippled", car)
    for body in aboard:
        set_down(table, body)
        hit_body(table, body, Hit(by))
    if was_racing:
        _sore_losers(table, car)


def abandon(table: Race, car: Car) -> None:
    car.out, car.burning = "driverless", None
    note(table, "driverless", car)
    for body in table.state.aboard(car):
        set_down(table, body)
    _sore_losers(table, car)


def _sore_losers(table: Race, car: Car) -> None:
    if crew := table.state.pit_crew(car.seat):
        for body in crew:
            set_down(table, body)
        note(table, "sore-losers", car)
