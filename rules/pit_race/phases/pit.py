"""Pit stops, and changes of crew."""

from functools import partial

from rules.core.carry.crews import Blame
from rules.core.engine.combat import successes
from rules.core.engine.decisions import Choose, Option
from rules.core.model import Seat
from rules.core.wording import MOST_OPTIONS, option, plain, tallied
from rules.pit_race.advice import best_service, damage_taken, fitness
from rules.pit_race.course import last_lap
from rules.pit_race.events.driving import SERVICES, Pitted
from rules.pit_race.orders import CREW, NO
from rules.pit_race.phases.crashes import hit_car
from rules.pit_race.phases.damage import any_of
from rules.pit_race.phases.ending import Acts, AsksAndJudges
from rules.pit_race.phases.injuries import FLAME, Hit, hit_body, set_down
from rules.pit_race.phases.laps import limp
from rules.pit_race.position import Race, chassis_of, note, who
from rules.pit_race.state import Body, Car, PitMishap, Service, Stay
from rules.pit_race.travel import parked

_MISHAPS: tuple[PitMishap, ...] = ("fire", "accident", "accident", "slow", "slow", "slow")
_PIT = Blame(weapon="pit")
_SKORCHA = Hit(_PIT, FLAME, save=-2, flame=True)
_DETAILS = {
    "gas-and-go": "Fuel only, and away next turn.",
    "full-repair": "Fuel, all damage mended, guns reloaded and crew swapped. You miss a turn.",
}


class PitStop(AsksAndJudges, kind="pit_stop"):
    seat: Seat

    def question(self, table: Race) -> Choose | None:
        car = table.state.cars[self.seat]
        if car.out:
            return None
        compulsory = car.owes_repair and not last_lap(table, car.passed)
        offered = ["full-repair"] if compulsory else SERVICES
        faults = damage_taken(table, car) + ["needs repair"] * car.owes_repair
        faults += ["rider hurt"] * len(hurt_riders(table, car))
        faults += ["rider out of ammo" for body in table.state.riders(car) if body.empty]
        return Choose(
            seat=self.seat,
            task="pick your pit stop",
            hint=(f"To mend: {tallied(faults)}." if faults else "You have nothing to mend.")
            + " One stop in six goes wrong, and costs a turn.",
            options=[option(key, SERVICES[key], _DETAILS[key]) for key in offered],
            default="full-repair" if compulsory else best_service(table, car),
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        state, car = table.state, table.state.cars[seat]
        for body in state.aboard(car):
            if body.boarder:
                set_down(table, body, outside_pit=True)
        service: Service = "full-repair" if answer == "full-repair" else "gas-and-go"
        first, second = table.roll("pit stop", 6, 2, seat)
        mishap = table.pick("mishap", _MISHAPS, seat) if first == second else None
        full = service == "full-repair"
        repaired = full and (
            not mishap or (mishap == "slow" and bool(successes(table, "slow repair", 4, 1, seat)))
        )
        car.stay = Stay(
            waits=full or bool(mishap), swaps=full or mishap in ("fire", "accident"), failed=bool(mishap)
        )
        car.pose, car.stopped, car.drafting = (*table.content.track.bays[seat], 0), True, False
        rule = {
            "fire": "PIT-16",
            "accident": "PIT-17",
            "slow": "PIT-18",
            None: "PIT-15" if full else "PIT-14",
        }[mishap]
        table.emit(Pitted(who=who(car), service=service, mishap=mishap, repaired=repaired, rules=[rule]))
        if repaired:
            _repair(table, car)
        elif mishap == "fire":
            mob = [*state.riders(car), *state.pit_crew(seat)]
            hit_car(table, car, _SKORCHA)
            for body in mob:
                hit_body(table, body, _SKORCHA)
        elif mishap == "accident":
            for body in any_of(table, state.pit_crew(seat)):
                hit_body(table, body, Hit(_PIT, 4))


def _repair(table: Race, car: Car) -> None:
    car.cog_links = car.misfires = 0
    car.jammed = car.shaken = car.halted = car.owes_repair = car.limping = False
    car.broken, car.gammy_shaft, car.burning = [], None, None
    for body in (*table.state.riders(car), *table.state.pit_crew(car.seat)):
        body.empty = []


def _described(body: Body) -> Option:
    stats = body.fighter.stats
    skills = f"Ld {stats.ld}, BS {stats.bs - body.flesh_wounds}, WS {stats.ws - body.flesh_wounds}"
    return option(body.id, body.fighter.name, skills)


def hurt_riders(table: Race, car: Car) -> list[Body]:
    seated = [body for body in table.state.bodies.values() if body.seat == body.host == car.seat]
    return [body for body in seated if not body.up or body.wounds or body.flesh_wounds]


class Swap(AsksAndJudges, kind="swap"):
    seat: Seat
    rider: str

    def question(self, table: Race) -> Choose | None:
        rider, car = table.state.bodies[self.rider], table.state.cars[self.seat]
        merit = partial(fitness, table, car, rider.id)
        fit = sorted((body for body in table.state.pit_crew(self.seat) if body.up), key=merit, reverse=True)
        if not fit or car.out:
            return None
        return Choose(
            seat=self.seat,
            task="swap crew",
            hint=f"{plain(rider.fighter.name)} is hurt. One of the pit crew can take his place.",
            options=[*map(_described, fit[: MOST_OPTIONS - 1]), option(NO, "No swap")],
            default=NO if rider.up and merit(rider) >= merit(fit[0]) else fit[0].id,
            order=CREW,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        if answer != NO:
            rider, fresh = table.state.bodies[self.rider], table.state.bodies[answer]
            rider.where, rider.host, rider.at = "pit", None, fresh.at
            fresh.where, fresh.host = "aboard", seat
            car = table.state.cars[seat]
            if car.gunner == rider.id != car.driver:
                car.gunner = fresh.id
            note(table, "swapped", fresh, rider)


class TakeTheWheel(AsksAndJudges, kind="take_the_wheel"):
    seat: Seat

    def question(self, table: Race) -> Choose | None:
        state, car = table.state, table.state.cars[self.seat]
        fit = [body for body in state.riders(car) if body.up]
        if car.out or state.manned(car, car.driver) or not fit:
            return None
        best = max(fit, key=lambda body: (body.fighter.stats.ld, body.id != car.gunner))
        hint, options = "Your driver cannot go on. Thrusts test the driver's Ld.", list(map(_described, fit))
        return Choose(
            seat=self.seat, task="pick a driver", hint=hint, options=options, default=best.id, order=CREW
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        car = table.state.cars[seat]
        car.driver = answer
        if chassis_of(table, car).seats == 1:
            car.gunner = answer
        elif car.gunner == answer:
            car.gunner = None
        note(table, "new-driver", table.state.bodies[answer])


class LeavePit(Acts, kind="leave_pit"):
    """With nobody fit to drive, it stays where it is safe."""

    seat: Seat

    def act(self, table: Race) -> None:
        car = table.state.cars[self.seat]
        if car.out or not car.stay or not table.state.manned(car, car.driver):
            return
        failed, car.stay, car.dry = car.stay.failed, None, False
        car.pose = parked(table, car, table.content.track.exit)
        note(table, "left-pit", car)
        if failed and car.owes_repair:
            limp(table, car)
