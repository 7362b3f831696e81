"""What a route will do if every test is passed, and whether it is allowed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import prod

from rules.core.board.scene import Mark, Overlay, Stance, Trace
from rules.core.board.track import finished
from rules.core.engine.table import View
from rules.core.model import SEAT_LETTERS
from rules.core.wording import percent
from rules.pit_race.advice import next_pit, pit_ahead
from rules.pit_race.course import last_lap, must_pit, pit_open
from rules.pit_race.events.fighting import Contact
from rules.pit_race.gunnery import volleys
from rules.pit_race.handling import (
    CRAWL,
    LEAST_SPEED,
    MOST_STEERS,
    MOST_THRUSTS,
    STEER,
    STEERS_APART,
    first_steer,
    may_attack,
    most_gas,
    most_thrust,
    thrust_chance,
)
from rules.pit_race.notation import Route, Stretch, spoken
from rules.pit_race.phases.crashes import in_path
from rules.pit_race.position import Position, RaceView, key_of, shape_of, who
from rules.pit_race.state import Body, Car
from rules.pit_race.travel import Trip, contact_of, drafted, plot


def faults(at: Position, car: Car, route: Route) -> Iterator[str]:
    """Why no more pieces could make this draft legal."""
    if route.swipe is not None:
        if route.swipe not in [rival.seat for rival in at.state.rivals(car.seat)]:
            yield f"{SEAT_LETTERS[route.swipe]} is not a rival on the track."
        elif at.state.round == 1:
            yield "Nobody can sideswipe or rake in round 1."
        elif car.attacked or not may_attack(at, car, at.state.cars[route.swipe]):
            yield "You get one attack a turn." if car.attacked else "A flier cannot swipe or be swiped."
    if route.crawl:
        if car.gassed or route.thrusts or len(route.gas) > 1:
            yield f'A crawl is your whole move: one steer, then up to {CRAWL}".'
        if any(stretch.length > CRAWL or abs(stretch.steer) > 180 for stretch in route.gas):
            yield f'A crawl turns up to 180° and goes up to {CRAWL}".'
        return
    if route.gas:
        yield from _gas_faults(at, car, route.gas)
    if car.thrusts + len(route.thrusts) > MOST_THRUSTS:
        yield f"There are at most {MOST_THRUSTS} thrusts in a turn."
    for made, thrust in enumerate(route.thrusts, car.thrusts):
        if abs(thrust.steer) > STEER:
            yield f"A steer is at most {STEER}°."
        if thrust.length > (most := most_thrust(at, car, made)):
            yield f'Thrust {made + 1} is at most {most}", and that is {thrust.length}".'
    if any(thrust.length < LEAST_SPEED for thrust in route.thrusts[:-1]):
        yield f'A thrust is at least {LEAST_SPEED}".'


def _gas_faults(at: Position, car: Car, gas: tuple[Stretch, ...]) -> Iterator[str]:
    if car.gassed or car.dry:
        why = "You have made your gas move" if car.gassed else "Your tank is dry"
        yield f"{why}, so start with `thrust`."
    if (length := sum(stretch.length for stretch in gas)) > most_gas(car):
        yield f'Gas is at most {most_gas(car)}", and that is {length}". Put `thrust` before each thrust.'
    if sum(bool(stretch.steer) for stretch in gas) > MOST_STEERS:
        yield f"Gas can steer only {MOST_STEERS} times."
    if any(abs(stretch.steer) > (STEER if i else first_steer(at, car)) for i, stretch in enumerate(gas)):
        yield f"A steer is at most {STEER}°."
    if any(one.steer and one.length < STEERS_APART for one, _ in pairwise(gas)):
        yield f'Two steers must be at least {STEERS_APART}" apart.'


@dataclass(frozen=True)
class Segment:
    title: str
    stretches: tuple[Stretch, ...]
    trip: Trip
    chance: Fraction | None
    """Of its test, if it has one."""
    start: Stance
    swipes: bool


class Forecast:
    def __init__(self, at: Position, car: Car, route: Route) -> None:
        self.at, self.car, self.route = at, car, route
        self.segments: list[Segment] = []
        self.pose: Stance = car.pose
        self.passed = car.passed
        self.swipes: str | None = None
        self.swipe_contact: Contact | None = None
        moves: list[tuple[str, tuple[Stretch, ...], Fraction | None]] = []
        if route.gas:
            moves.append(("Crawl" if route.crawl else "Gas", route.gas, None))
        for made, thrust in enumerate(route.thrusts, car.thrusts):
            moves.append((f"Thrust {made + 1}", (thrust,), thrust_chance(at, car, made, bool(thrust.steer))))
        for title, stretches, chance in moves:
            swiped, trip = self.swipes, self._trip(stretches)
            self.segments.append(Segment(title, stretches, trip, chance, self.pose, self.swipes != swiped))
            self.pose = trip.pose
            self.passed += len(at.content.track.crossings(self.passed, trip.track))
            if trip.met is not None or self.home:
                break

    def _trip(self, stretches: tuple[Stretch, ...]) -> Trip:
        target = None if self.route.swipe is None or self.swipes else self.at.state.cars[self.route.swipe]
        trip = plot(self.at, self.car, self.pose, stretches, target)
        if not target or not trip.alongside:
            return trip
        self.swipe_contact = contact_of(trip.pose, target.pose, passing=True)
        self.swipes = f"{self.swipe_contact}s {key_of(target)}"
        rest = plot(self.at, self.car, trip.pose, trip.left)
        return replace(rest, track=trip.track + rest.track[1:], distance=trip.distance + rest.distance)

    @property
    def home(self) -> bool:
        return finished(self.passed, self.at.state.laps)

    @property
    def met(self) -> str | Car | None:
        return self.segments[-1].trip.met if self.segments and not self.home else None

    @property
    def pits(self) -> bool:
        return self.met == "pit" and pit_open(self.car, self.passed)

    @property
    def rams(self) -> Car | None:
        met = self.met
        free = not self.car.attacked and not self.swipes
        return met if isinstance(met, Car) and free and may_attack(self.at, self.car, met) else None

    @property
    def crashes(self) -> bool:
        solid = self.met == "infield" or (isinstance(self.met, Car) and bool(self.met.out))
        return solid and self.segments[-1].chance is not None

    @property
    def skips_pit(self) -> bool:
        car = self.car
        return pit_ahead(car) and self.passed > next_pit(car) and not last_lap(self.at, next_pit(car))

    @property
    def forbidden(self) -> str | None:
        if self.skips_pit and must_pit(self.at, self.car, next_pit(self.car)):
            return "You are limping, so you must stop in the pit and cannot drive past it."
        return None

    @property
    def chance(self) -> Fraction:
        return Fraction(prod(segment.chance for segment in self.segments if segment.chance is not None))

    @cached_property
    def after(self) -> RaceView:
        return self.ending_at(
            self.pose, thrusted=any(segment.chance is not None for segment in self.segments)
        )

    def ending_at(self, pose: Stance, *, thrusted: bool) -> RaceView:
        state, thrusted = self.at.state, thrusted or self.car.thrusted
        moved = self.car.model_copy(update={"pose": pose, "passed": self.passed, "thrusted": thrusted})
        cars = [moved if car is self.car else car for car in state.cars]
        return View(state.model_copy(update={"cars": cars}), self.at.content, None)

    @cached_property
    def drafts(self) -> Car | None:
        return None if self.pits or self.home or self.rams else drafted(self.at, self.car, self.pose)

    @cached_property
    def runs_over(self) -> list[Body]:
        trips = [segment.trip for segment in self.segments]
        return [
            b for b in self.at.state.on_foot() if any(in_path(self.at, self.car, trip, b) for trip in trips)
        ]

    @property
    def runs_over_own(self) -> bool:
        return any(body.seat == self.car.seat for body in self.runs_over)

    def outcomes(self) -> list[str]:
        found = [self.swipes] if self.swipes else []
        if self.home:
            found.append("wins the race")
        elif self.pits:
            found.append("pits")
        elif target := self.rams:
            found.append(f"rams {key_of(target)} ({contact_of(self.pose, target.pose, passing=False)})")
        elif self.met is not None:
            thing = str(who(self.met)) if isinstance(self.met, Car) else f"the {self.met}"
            found.append(f"{'crashes into' if self.crashes else 'stops at'} {thing}")
        found += ["skips the pit"] * self.skips_pit
        return found + ([f"drafts {key_of(self.drafts)}"] if self.drafts else [])

    def lines(self) -> list[str]:
        found = []
        for segment in self.segments:
            odds = "" if segment.chance is None else f" ({percent(segment.chance)})"
            found.append(f"{segment.title}{odds}: {spoken(*segment.stretches) or '…'}")
        return found

    def mark(self) -> Mark:
        return shape_of(self.at, self.car).at(self.pose).ghost(self.car.seat)

    def trace(self) -> Trace | None:
        points = tuple(point for segment in self.segments for point in segment.trip.track)
        return Trace("fatal" if self.crashes else "plan", points, self.car.seat) if points else None

    def overlay(self) -> Overlay:
        marks = [self.mark(), *([Mark("crash", self.pose)] if self.rams or self.crashes else [])]
        after = self.after
        if not self.pits:
            riders = after.state.riders(after.state.cars[self.car.seat])
            targets = {key_of(one.target): one.target for body in riders for one in volleys(after, body)[:1]}
            marks += [Mark("sights", shape_of(after, target)[:3]) for target in targets.values()]
        return Overlay(tuple(filter(None, [self.trace()])), tuple(marks))
