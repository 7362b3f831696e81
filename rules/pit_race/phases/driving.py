"""A driver's move: gas, then thrusts for as long as his nerve holds."""

from rules.core.board.scene import Stance
from rules.core.board.shapes import touch_point
from rules.core.engine.decisions import Choose, Steer
from rules.core.model import SEAT_LETTERS, Seat
from rules.core.wording import listed, option, percent, plain
from rules.pit_race.advice import route_hint
from rules.pit_race.course import pit_open
from rules.pit_race.events.driving import How, ThrustTested
from rules.pit_race.events.fighting import Collided, Contact
from rules.pit_race.handling import (
    can_drive,
    dodge_chance,
    dodge_modifier,
    may_attack,
    thrust_chance,
    thrust_modifier,
)
from rules.pit_race.nerve import ld_test, leadership, stat_test
from rules.pit_race.notation import Route, Stretch, parse, spoken
from rules.pit_race.orders import DODGE, NO, PUSH
from rules.pit_race.phases.beasts import Disturb
from rules.pit_race.phases.boarding import OfferBoarding
from rules.pit_race.phases.crashes import ACCIDENT, collide, crash, damage, lurch, move, spin, swerve
from rules.pit_race.phases.ending import Acts, AsksAndJudges
from rules.pit_race.phases.injuries import Hit
from rules.pit_race.phases.pit import PitStop
from rules.pit_race.planning.forecast import Forecast
from rules.pit_race.planning.prospects import prospect
from rules.pit_race.position import Position, Race, handled, note, shape_of, who
from rules.pit_race.state import Car
from rules.pit_race.travel import contact_of, plot

THRUST, CHANGE, SWERVE = "thrust", "change", "dodge"
_BUSTERS = {4: "it shoots off out of control", 5: "it swerves off", 6: "it shoots off and spins"}


class PickRoute(AsksAndJudges, kind="pick_route"):
    seat: Seat

    def question(self, table: Race) -> Steer | None:
        car = table.state.cars[self.seat]
        if not can_drive(table, car):
            return None
        task = "pick your thrusts" if car.gassed else "pick your route"
        return Steer(
            seat=self.seat,
            task=task,
            hint=route_hint(table, car),
            lesson="**Gas** always works. Each **thrust** after it needs a dice test.",
            subject=SEAT_LETTERS[self.seat],
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        route = parse(answer)
        table.state.cars[seat].gassed = True
        if route.gas:
            how: How = "crawl" if route.crawl else "gas"
            table.then(
                Drive(seat=seat, how=how, stretches=[*route.gas], thrusts=[*route.thrusts], swipe=route.swipe)
            )
        elif route.thrusts:
            table.then(Thrust(seat=seat, thrusts=[*route.thrusts], swipe=route.swipe))


class Drive(Acts, kind="drive"):
    """One segment of a route, or what is left of it after a swipe."""

    seat: Seat
    how: How
    stretches: list[tuple[float, float]]
    thrusts: list[tuple[int, int]]
    swipe: Seat | None = None
    resumes_at: Stance | None = None

    def act(self, table: Race) -> None:
        state, car = table.state, table.state.cars[self.seat]
        if not can_drive(table, car) or self.resumes_at not in (None, car.pose):
            return
        target = None if self.swipe is None else state.cars[self.swipe]
        trip = plot(table, car, car.pose, self.stretches, target)
        passed = car.passed + len(table.content.track.crossings(car.passed, trip.track))
        pitting = trip.met == "pit" and pit_open(car, passed)
        move(table, car, trip, self.how, pitting=pitting)
        if state.first_home is not None:
            return
        if pitting:
            table.then(PitStop(seat=self.seat))
            return
        if target and trip.alongside:
            rest = self.model_copy(
                update={"stretches": list(trip.left), "swipe": None, "resumes_at": car.pose}
            )
            table.then(
                self._attack(car, target, passing=True), Disturb(seat=self.seat, track=trip.track), rest
            )
            return
        if isinstance(trip.met, Car) and not trip.met.out:
            if may_attack(table, car, trip.met) and not car.attacked:
                table.then(self._attack(car, trip.met, passing=False))
            else:
                note(table, "held-back", car, trip.met)
        elif self.how == "thrust" and (trip.met == "infield" or isinstance(trip.met, Car)):
            crash(table, car)
        table.then(Disturb(seat=self.seat, track=trip.track), OfferBoarding(seat=self.seat))
        if self.thrusts and trip.met is None:
            table.then(PushOn(seat=self.seat, thrusts=self.thrusts, swipe=self.swipe, pose=car.pose))

    def _attack(self, car: Car, target: Car, *, passing: bool) -> "Dodge":
        car.attacked = True
        return Dodge(
            seat=self.seat, target=target.seat, contact=contact_of(car.pose, target.pose, passing=passing)
        )


class Dodge(AsksAndJudges, kind="dodge"):
    seat: Seat
    target: Seat
    contact: Contact

    def question(self, table: Race) -> Choose | None:
        car, target = table.state.cars[self.seat], table.state.cars[self.target]
        if not car.racing or not target.racing:
            return None
        options = [option(NO, "Take it")]
        if table.state.manned(target, target.driver):
            options.insert(0, option(SWERVE, f"Dodge ({percent(dodge_chance(table, car, target))})"))
        hint = f"{plain(str(who(car)))} is coming at you for a {self.contact}."
        return Choose(
            seat=self.target,
            task="dodge or not",
            hint=hint,
            options=options,
            default=options[0].key,
            order=DODGE,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        car, target = table.state.cars[self.seat], table.state.cars[self.target]
        if answer == SWERVE and ld_test(
            table, table.state.bodies[target.driver], "dodge", dodge_modifier(table, car, target)
        ):
            point = touch_point(shape_of(table, car), shape_of(table, target))
            table.emit(
                Collided(who=who(car), target=who(target), contact=self.contact, point=point, dodged=True)
            )
        else:
            collide(table, car, target, self.contact, deliberate=True)


class PushOn(AsksAndJudges, kind="push_on"):
    seat: Seat
    thrusts: list[tuple[int, int]]
    swipe: Seat | None = None
    pose: Stance
    """The route holds only from here."""

    def forecast(self, at: Position) -> Forecast:
        """Of the next thrust alone."""
        route = Route(thrusts=(Stretch(*self.thrusts[0]),), swipe=self.swipe)
        return Forecast(at, at.state.cars[self.seat], route)

    def question(self, table: Race) -> Choose | None:
        car = table.state.cars[self.seat]
        if not can_drive(table, car) or car.pose != self.pose:
            return None
        forecast = self.forecast(table)
        stakes, outcomes = prospect(forecast), listed(map(plain, forecast.outcomes()))
        thrust = f"Thrust {car.thrusts + 1} is **{spoken(*forecast.route.thrusts)}**"
        return Choose(
            seat=self.seat,
            task="push on or stop",
            hint=f"{thrust}, and {outcomes}." if outcomes else f"{thrust}.",
            options=[
                option(THRUST, f"Thrust ({percent(forecast.chance)})", str(stakes)),
                option(NO, "Stop here", str(prospect(Forecast(table, car, Route())))),
                option(CHANGE, "Change route"),
            ],
            default=NO if stakes.reckless and not forecast.home else THRUST,
            order=PUSH,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        if answer == THRUST:
            table.then(Thrust(seat=seat, thrusts=self.thrusts, swipe=self.swipe))
        elif answer == CHANGE:
            table.then(PickRoute(seat=seat))


class Thrust(Acts, kind="thrust"):
    seat: Seat
    thrusts: list[tuple[int, int]]
    swipe: Seat | None = None

    def act(self, table: Race) -> None:
        car, (thrust, *later) = table.state.cars[self.seat], self.thrusts
        steers, start = bool(thrust[0]), car.pose
        chance = float(thrust_chance(table, car, car.thrusts, steers))
        passed, needing = _thrust_test(table, car, steers)
        car.thrusts += 1
        buster = 0 if passed or steers else table.roll("thruster buster", 6, 1, self.seat)[0]
        why = "" if passed else "it cannot steer" if steers else _BUSTERS.get(buster, "it stalls")
        table.emit(
            ThrustTested(
                who=who(car), length=thrust[1], chance=chance, needing=needing, passed=passed, why=why
            )
        )
        if passed:
            car.thrusted = True
            table.then(
                Drive(seat=self.seat, how="thrust", stretches=[thrust], thrusts=later, swipe=self.swipe)
            )
            return
        if handled(table, car, "aloft") and (drop := table.roll("altitude", 6, 1, self.seat)[0]) <= 2:
            damage(table, car, table.roll("damage rolls", 6 // drop, 1, self.seat)[0], Hit(ACCIDENT))
        if buster == 5:
            swerve(table, car)
        if steers or buster >= 4:
            car.thrusted = True
            lurch(table, car)
        if buster == 6:
            spin(table, car)
        if car.pose != start:
            table.then(OfferBoarding(seat=self.seat))


def _thrust_test(table: Race, car: Car, steers: bool) -> tuple[bool, str]:
    """Whether it is passed, and what was needed in words."""
    driver = table.state.bodies[car.driver]
    modifier = thrust_modifier(table, car, car.thrusts, steers)
    if handled(table, car, "sure-thrust"):
        passed = modifier >= 0 or table.roll("thrust", 6, 1, car.seat)[0] > -modifier
        needing = f"{1 - modifier} or more"
    else:
        passed = ld_test(table, driver, "thrust", modifier, reroll=car.chasing)
        needing = f"{leadership(table, driver) + modifier} or less"
    if passed and steers and handled(table, car, "stiff-steering"):
        passed = stat_test(table, driver, "steering", driver.fighter.stats.s)
    return passed, needing
