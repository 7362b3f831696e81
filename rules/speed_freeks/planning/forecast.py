"""A route's consequences in words, worked out by the rules' own code on a copy of the vehicle."""

from dataclasses import replace
from functools import cached_property
from math import ceil
from typing import NamedTuple

from rules.core.board.prospects import Prospect, chance_of, chance_to
from rules.core.board.scene import Mark, Overlay, Trace
from rules.core.board.shapes import dot, gap, overlap, rectangle, touch_point
from rules.core.wording import listed
from rules.speed_freeks.combat import collision_dice
from rules.speed_freeks.journey import hazards_at, next_marker, on_tail_board, travel
from rules.speed_freeks.planning.chances import Chances, Crossfire
from rules.speed_freeks.position import name_of, scenario_of, shape_of, solids_round
from rules.speed_freeks.routes import Kit, Route
from rules.speed_freeks.scenarios.victory import laps
from rules.speed_freeks.state import Vehicle

_WORTH_TELLING = 0.25
"""From this chance, destroying a target is told in place of hurting it."""


class Figures(NamedTuple):
    """A prospect as a player weighs it. More of each is better."""

    ground: tuple[int, int]
    attack: int
    """The percentage to hurt, or a hundred more than that to destroy."""
    survival: int
    grip: int
    no_mishap: int
    unseen: bool
    unreached: int

    def match(self, other: "Figures") -> bool:
        """Whether these look at least as good in every way."""
        return self.ground >= other.ground and all(a >= b for a, b in zip(self[1:], other[1:], strict=True))


class Forecast:
    def __init__(self, kit: Kit, crossfire: Crossfire, route: Route, finished: bool = True) -> None:
        self.kit, self.at, self.crossfire, self.route = kit, kit.at, crossfire, route
        self.journey = travel(kit.at, kit.vehicle, kit.path(route, finished), route.tunnel)
        self.there = kit.vehicle.model_copy(update={"pose": self.journey.pose})
        self.base = shape_of(kit.at, self.there)
        self.spin = float(kit.spin_chance(kit.test(route)))

    @cached_property
    def chances(self) -> Chances:
        return Chances(self.crossfire, self.there, self.journey, self.spin)

    @property
    def stopped(self) -> bool:
        return self.journey.off_edge or bool(self.journey.struck)

    @property
    def blocker(self) -> str | None:
        """What a tunnel would end on, which it may not."""
        solids = solids_round(self.at, self.there) if self.route.tunnel and not self.journey.off_edge else []
        return next((solid.id for solid in solids if overlap(self.base, shape_of(self.at, solid))), None)

    @property
    def finishes(self) -> bool:
        course = scenario_of(self.at).course
        return bool(course and self.there.passed + self.journey.markers >= laps(self.at) * len(course.steps))

    @property
    def wreck(self) -> float:
        """The last marker ends a race before anything else can happen."""
        return 0.0 if self.finishes else self.chances.wreck

    @property
    def lost(self) -> float:
        return 0.0 if self.finishes else self.chances.lost

    @cached_property
    def progress(self) -> tuple[int, float]:
        """In a race, the markers that it passes, and minus the inches to the next. Else the inches east."""
        if not (course := scenario_of(self.at).course):
            return 0, self.base.x - self.kit.vehicle.pose[0]
        marker = dot(next_marker(course, self.there.passed + self.journey.markers))
        return self.journey.markers, -max(0, gap(self.base, marker) - course.reach)

    @property
    def shifts_dunes(self) -> bool:
        state, dunes = self.at.state, scenario_of(self.at).dunes
        return bool(
            dunes
            and not state.dunes_shifted
            and overlap(self.base, rectangle(state.boards[dunes.trigger - 1]))
        )

    def dropped(self, friends: bool) -> list[str]:
        """The vehicles that its scrolls destroy."""
        others = [v for v in self.at.state.vehicles.values() if v.standing and v.id != self.there.id]
        return [
            v.id for v in others if (v.seat == self.there.seat) == friends and self.chances.scrolled_away(v)
        ]

    def ghost(self) -> Mark:
        return Mark(
            "ghost", self.journey.pose, seat=self.there.seat, length=2 * self.base.a, width=2 * self.base.b
        )

    def trace(self) -> Trace:
        return Trace("fatal" if self.journey.off_edge else "plan", tuple(self.journey.track), self.there.seat)

    def overlay(self, whole: bool) -> Overlay:
        crashes = [touch_point(self.base, shape_of(self.at, solid)) for solid in self.journey.struck]
        marks = [self.ghost(), *(Mark("crash", (*point, 0)) for point in crashes)]
        sighted = {t.id: t.pose for targets in self.chances.sights.values() for t in targets} if whole else {}
        return Overlay((self.trace(),), (*marks, *(Mark("sights", pose) for pose in sighted.values())))

    @cached_property
    def prospect(self) -> Prospect:
        if self.finishes:
            return Prospect("wins the race")
        if self.journey.off_edge:
            return Prospect("off the board", wreck=1, lost=1)
        chances = self.chances
        reachers = [
            enemy.id for enemy in self.crossfire.reachers(self.there) if not chances.scrolled_away(enemy)
        ]
        return Prospect(
            ", ".join(self._gains()),
            self._mishaps(),
            chances.wreck,
            chances.lost,
            tuple(chances.attacks),
            tuple(reachers),
        )

    @cached_property
    def figures(self) -> Figures:
        scenario, prospect, chances = scenario_of(self.at), self.prospect, self.chances
        passed, inches = self.progress
        ground = (passed, -ceil(-inches)) if scenario.course else (self.journey.scrolls, round(inches))
        hurt, destroyed = chances.on_target if chances.target else (0.01 * any(chances.sights.values()), 0)
        return Figures(
            ground if scenario.course or scenario.scroll else (0, 0),
            round(100 * (1 + destroyed if destroyed >= _WORTH_TELLING else hurt)),
            round(100 * (1 - prospect.lost)),
            round(100 * (1 - self.spin)),
            -len(prospect.mishaps),
            not prospect.attackers,
            -len(prospect.reachers),
        )

    def under(self, name: str) -> Prospect:
        """Its prospect, to follow a name that may already say who the target is."""
        if self.finishes or not (target := self.chances.target) or target.id not in name.split():
            return self.prospect
        return replace(self.prospect, gain=", ".join(self._gains(name_target=False)))

    def _gains(self, name_target: bool = True) -> list[str]:
        scenario, gains = scenario_of(self.at), []
        passed, inches = self.progress
        if scenario.course:
            done, lap = self.there.passed + passed, len(scenario.course.steps)
            gains += [f"passes M{(done - 1) % lap + 1}"] if passed else []
            gains.append(f'{ceil(-inches)}" to M{done % lap + 1}')
        elif self.journey.scrolls:
            gains.append(f"drops {listed(rivals)}" if (rivals := self.dropped(friends=False)) else "scrolls")
        elif scenario.scroll and not self.chances.target:
            gains.append(f'{"gains" if inches >= 0 else "loses"} {abs(inches):.0f}"')
        elif self.shifts_dunes and self.there.seat == self.at.state.attacker:
            gains.append("new ground")
        if (target := self.chances.target) and target.id not in self.dropped(friends=False):
            hurt, destroyed = self.chances.on_target
            chance, verb = (destroyed, "destroy") if destroyed >= _WORTH_TELLING else (hurt, "hurt")
            gains.append(chance_to(chance, f"{verb} {target.id}" if name_target else verb))
        elif not gains and (sighted := [t for targets in self.chances.sights.values() for t in targets]):
            # It will move before the shooting, so no chance can be given.
            gains.append(f"aims at {sighted[0].id}")
        return gains or ["no shot"]

    def _mishaps(self) -> tuple[str, ...]:
        at, struck, foes = self.at, self.journey.struck, {target.id for target in self.crossfire.quarry}
        mishaps = [f"hits {listed(others)}"] if (others := [s.id for s in struck if s.id not in foes]) else []
        if any(isinstance(s, Vehicle) and collision_dice(at, self.there, s, spun=False)[2] for s in struck):
            mishaps.append("head-on")
        elif struck and not others and not self.chances.lost:
            mishaps.append("crash")
        mishaps += [*chance_of(self.spin, "spin"), *(hazard.name for hazard in hazards_at(at, self.base))]
        if friends := self.dropped(friends=True):
            mishaps.append(f"drops {listed(friends)}")
        if scenario_of(at).scroll and on_tail_board(self.base, at.state.boards):
            mishaps.append("west board")
        if self.shifts_dunes and self.there.seat != at.state.attacker:
            mishaps.append("opens new ground")
        return tuple(mishaps)

    def on_the_way(self) -> list[str]:
        used = [*self.kit.boosts[: self.route.boosts], *self.kit.tunnels[: self.route.tunnel]]
        return [
            *(f"Spends its {ability.name}." for ability in used),
            *(f"Rams {name_of(self.at, solid)}." for solid in self.journey.struck),
        ]
