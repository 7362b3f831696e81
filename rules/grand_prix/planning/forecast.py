"""What a route meets if every test is passed and no rival gets in the way."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import prod
from typing import NamedTuple

from rules.core.board.paths import Path
from rules.core.board.scene import Point, Stance
from rules.core.board.track import finished
from rules.core.engine import combat
from rules.grand_prix import odds
from rules.grand_prix.ground import Met, clear_spot, first_met, underneath
from rules.grand_prix.moving import SLACK, course
from rules.grand_prix.position import Position, laps_of, track_of
from rules.grand_prix.routes import Route, Stretch
from rules.grand_prix.state import PHASE_LENGTH, Racer


class Hurdle(NamedTuple):
    name: str
    roll: str
    """Such as "3+"."""
    chance: Fraction

    def within(self, gap: int) -> Fraction:
        """The chance of passing, or of missing by no more than this."""
        return min(Fraction(1), Fraction(int(self.chance * 6) + gap, 6)) if gap else self.chance


def with_skill(tests: Sequence[Hurdle], skill: int) -> Fraction:
    """The chance of getting through them all, spending points as the usual standing order does."""
    if not tests:
        return Fraction(1)
    first, rest = tests[0], tests[1:]
    saved = (
        (first.within(gap) - first.within(gap - 1)) * with_skill(rest, skill - gap)
        for gap in range(1, min(skill, odds.USUAL_SPEND) + 1)
    )
    return sum(saved, first.chance * with_skill(rest, skill))


@dataclass
class Forecast:
    route: Route
    end: Stance
    points: list[Point]
    gates: int
    tests: list[Hurdle] = field(default_factory=list)
    """Less those that cannot be failed."""
    tested_at: list[tuple[Stance, float]] = field(default_factory=list)
    """For each test, where it is taken and what is left of that phase's move."""
    stop: Met | None = None
    home: bool = False
    bad_ground: bool = False

    @property
    def chance(self) -> Fraction:
        return Fraction(prod(test.chance for test in self.tests))


class _Run:
    def __init__(self, at: Position, racer: Racer, route: Route) -> None:
        self.at, self.racer, self.crossed = at, racer, list(racer.crossed)
        pose = racer.pose if route.face is None else clear_spot(at, racer, (*racer.pose[:2], route.face))
        self.seen = Forecast(route, pose, [pose[:2]], racer.gates)
        self.driven = -float(racer.turbo)

    @property
    def going(self) -> bool:
        return not (self.seen.stop or self.seen.home)

    def test(self, name: str, modifier: int = 0) -> None:
        need = odds.need(self.at, self.racer, self.racer.gear, modifier)
        if need > 1 and self.going:
            self.hurdle(Hurdle(name, f"{need}+", combat.chance(need)))

    def hurdle(self, test: Hurdle) -> None:
        self.seen.tests.append(test)
        in_phase = min(PHASE_LENGTH - self.driven % PHASE_LENGTH, self.racer.left - self.driven)
        self.seen.tested_at.append((self.seen.end, max(SLACK, in_phase)))

    def meet(self, met: Met) -> None:
        if met.what == "ground" and self.going:
            self.crossed.append(met.key)
            self.seen.bad_ground = True
            self.test(met.key.partition(" ")[0])
        elif met.what and self.going:
            self.seen.stop = met

    def drive(self, stretch: Stretch, *, airborne: bool = False) -> None:
        seen = self.seen
        while stretch.length > SLACK and self.going:
            leg = stretch.leg(self.racer.speed)
            met = first_met(
                self.at, self.racer, seen.end, leg, self.crossed, airborne=airborne, traffic=False
            )
            points = course(Path(seen.end, [leg]), met.share)
            seen.gates += len(track_of(self.at).crossings(seen.gates, points))
            seen.end, seen.home = leg.pose(seen.end, met.share), finished(seen.gates, laps_of(self.at))
            seen.points += points[1:]
            self.driven += stretch.length * met.share
            self.meet(met)
            stretch = Stretch(stretch.length * (1 - met.share), stretch.bend)


def forecast(at: Position, racer: Racer, route: Route) -> Forecast:
    run, grip, left = _Run(at, racer, route), racer.grip, racer.left
    run.drive(Stretch(racer.turbo))
    for stretch in route.stretches:
        if not stretch.allowed_by(grip):
            grip = stretch.grip
            run.test("turn" if abs(grip) == 1 else "tight turn", 1 - abs(grip))
        run.drive(Stretch(min(stretch.length, left), stretch.bend))
        left -= stretch.length
    if route.jump and run.going:
        run.hurdle(Hurdle("take-off", f"under {racer.gear}", odds.take_off(racer.gear)))
        run.drive(Stretch(left), airborne=True)
        run.meet(underneath(at, racer, run.seen.end, run.crossed, traffic=False))
        run.test("landing")
    return run.seen
