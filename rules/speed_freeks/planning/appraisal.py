"""How good it would be for a vehicle to stop in each of many poses. Values are roughly damage cards."""

from dataclasses import dataclass

import numpy as np

from rules.core.board.batch import Indices, Numbers, Vectors, headings, places, to_boxes, to_edge
from rules.core.board.ground import Ground, ground_of
from rules.core.board.shapes import rectangle
from rules.core.board.sight import ARCS
from rules.speed_freeks import odds
from rules.speed_freeks.combat import FIGHT_REACH, blow, promise, quarry, volley, worth
from rules.speed_freeks.journey import scrolled
from rules.speed_freeks.position import Position, Solid, profile_of, scenario_of, shape_of
from rules.speed_freeks.scenarios.victory import laps, last_round
from rules.speed_freeks.settings import LATE_SCROLL, agreed
from rules.speed_freeks.state import Target, Vehicle

DEATH = -100.0
_ASTRAY = 3.0
"""What facing a random way costs a racer."""


@dataclass(frozen=True)
class Outlook:
    attack: Numbers
    """What it could do to others this round."""
    threat: Numbers
    """What others could do to it."""
    risk: Numbers
    """What hazards, scenery and the edge could do to it."""
    goal: Numbers
    """How well placed it is for what wins the scenario."""
    spin: Numbers
    """What a spin would cost, besides its aim."""


def drivable(at: Position) -> Ground:
    """Where a route can go, counting the boards that it would scroll into place."""
    boards = at.state.boards
    if scenario_of(at).scroll and not agreed(at.state, LATE_SCROLL):
        boards = [*boards, *scrolled(scrolled(scrolled(boards)))[-3:]]
    return ground_of(tuple(boards))


class Appraisal:
    beam_width = 48
    """How many routes a search keeps after each trail."""
    klass_worth = 0.2
    """Of keeping its one Klass trail for later."""
    trick_worth = 2.0
    """Of keeping a once-a-battle ability."""

    def __init__(self, at: Position, vehicle: Vehicle) -> None:
        self.at, self.vehicle, self.scenario = at, vehicle, scenario_of(at)
        self.profile, self.ground = profile_of(at, vehicle), drivable(at)
        self._attacking = at.state.attacker == vehicle.seat
        self._targets = quarry(at, vehicle, obstacles=self._attacking)
        self._obstacles = [shape_of(at, obstacle) for obstacle in at.state.standing_obstacles()]
        self._scenery = self._obstacles + [shape_of(at, feature) for feature in at.state.terrain]
        self.zeal = 0.5 if self.scenario.course else 1.0
        """How much damage matters beside the goal."""
        self._frailty = worth(at, -1, vehicle)
        self._more_rounds = at.state.round < last_round(at)

        # An enemy that has yet to move is expected straight ahead, but not counted on.
        shapes = [shape_of(at, target) for target in self._targets]
        runs = np.array([self._run(target) for target in self._targets])
        west, south, east, north = self.ground.bounds
        self._facing = headings(shapes)
        ahead = places(shapes) + runs * self._facing
        inside = np.clip(ahead.real, west + 3, east - 3) + 1j * np.clip(ahead.imag, south + 3, north - 3)
        self._places = np.where(runs > 0, inside, ahead)[:, None]
        self._certainty = np.where(runs > 0, 0.55, 1.0)[:, None]
        self._sizes = np.array([(shape.a + shape.b) / 2 for shape in shapes])[:, None]

    def _run(self, target: Target) -> float:
        if not isinstance(target, Vehicle) or not target.vroom:
            return 0
        return 2 * profile_of(self.at, target).a + 3 * target.vroom

    def outlook(self, z: Vectors, u: Vectors, markers: Indices) -> Outlook:
        """For centres `z` and headings `u`, having passed this many more race markers."""
        offsets = self._places - z
        distance = np.maximum(abs(offsets), 0.1)
        gaps = distance - self._sizes - (self.profile.a + self.profile.b) / 2
        towards = offsets * u.conj() / distance
        attack = self._attack(gaps, towards, distance)
        threat, risk = self._threat(gaps, offsets) * self._frailty, self._ground_risk(z, u)
        if self.scenario.course:
            goal, astray = self.race(z, u, markers)
        elif self.scenario.scroll:
            goal, astray = self.flight(z, u), np.array(_ASTRAY)
        else:
            goal, astray = self._hunt(z, gaps, towards), np.array(0.5)
        spin = astray + 15.0 * (to_edge(z, self.ground) < self.profile.a)
        return Outlook(attack * self.zeal, threat * self.zeal, risk * self.zeal, goal, spin)

    def ram(self, solid: Solid) -> float:
        """The worth of driving into something, in the usual case that it is not head-on."""
        seat = self.vehicle.seat
        own = -0.5 * self._frailty - 2.0 * (self.vehicle.health <= 2)
        if not isinstance(solid, Vehicle) and not (self._attacking and isinstance(solid, Target)):
            # It would also start its next move nose to the scenery.
            return own - 1.5
        dealt = 1 + sum(spikes.dice for spikes in self.profile.spikes if "front" in spikes.arcs) / 2
        friend = isinstance(solid, Vehicle) and solid.seat == seat
        # A ram spoils the other's next move as well, but in a race it spoils the rammer's just as much.
        relish = 0.8 if self.scenario.course or self.scenario.scroll else 2.2
        return own + dealt * worth(self.at, seat, solid) * (-1.5 if friend else relish)

    def _attack(self, gaps: Numbers, towards: Vectors, distance: Numbers) -> Numbers:
        at, me = self.at, self.vehicle
        total = np.zeros(gaps.shape[1])
        if not self._targets:
            return total
        # The cosine of 45 degrees plus about half the angle that the target fills.
        limit = np.sqrt(0.5) * (1 - 0.7 * self._sizes / distance)
        quarters = (
            towards.real >= limit,
            towards.imag >= limit,
            towards.real <= -limit,
            towards.imag <= -limit,
        )
        for gun in self.profile.guns if at.state.mobs[me.seat].shooting else ():
            values = np.array([promise(at, me.seat, t, volley(at, me, gun, t, 2)) for t in self._targets])
            in_arc = np.logical_or.reduce([quarters[ARCS.index(arc)] for arc in gun.arcs])
            total += ((in_arc & (gaps < gun.range - 0.5)) * (values[:, None] * self._certainty)).max(axis=0)
        blows = np.array([promise(at, me.seat, target, blow(at, me, target)) for target in self._targets])
        return np.asarray(
            total + ((gaps < FIGHT_REACH - 0.3) * (blows[:, None] * self._certainty**3)).max(axis=0)
        )

    def _threat(self, gaps: Numbers, offsets: Vectors) -> Numbers:
        at, me = self.at, self.vehicle
        total = np.zeros(gaps.shape[1])
        quarters = np.rint(np.angle(-offsets * self._facing.conj()[:, None]) * (2 / np.pi)).astype(np.intp)
        for index, enemy in enumerate(self._targets):
            if not isinstance(enemy, Vehicle):
                continue
            # Its guns have other targets too.
            share = 0.3 * float(self._certainty[index, 0])
            for gun in profile_of(at, enemy).guns if at.state.mobs[enemy.seat].shooting else ():
                cards = share * odds.mean_cards(
                    odds.Attack(gun.shots, self.profile.armour, damage=gun.damage)
                )
                by_quarter = np.array([cards * (arc in gun.arcs) for arc in ARCS])
                total += by_quarter[quarters[index]] * (gaps[index] < gun.range)
            total += 2 * share * odds.mean_cards(blow(at, enemy, me)) * (gaps[index] < FIGHT_REACH)
        return total

    def _ground_risk(self, z: Vectors, u: Vectors) -> Numbers:
        a, risk = self.profile.a, np.zeros(z.shape)
        for hazard in self.scenario.hazards:
            room = to_edge(z, self.ground) if hazard.near == "edge" else to_boxes(z, self._obstacles)
            risk += (room < hazard.reach + a) * self._frailty / 6
        if self._more_rounds:
            # The shortest move takes the nose three half-lengths and a trail ahead.
            risk += 0.25 * np.clip(2 - to_edge(z + u * (3 * a + 3), self.ground), 0, 10)
            risk += 0.15 * np.clip(a + 1 - to_edge(z, self.ground), 0, 10)
            risk += 0.4 * (to_boxes(z + u * 2 * a, self._scenery) < self.profile.b)
        return risk

    def race(self, z: Vectors, u: Vectors, markers: Indices) -> tuple[Numbers, Numbers]:
        """How well placed it is on a course, and how much of that a spin would lose."""
        steps = np.array(
            [complex(*step) for step in (self.scenario.course.steps if self.scenario.course else ())]
        )
        passed = self.vehicle.passed + markers
        legs = abs(np.roll(steps, -1) - steps)
        behind = np.concatenate([[0], np.cumsum(np.roll(legs, -self.vehicle.passed))])
        ahead = steps[passed % len(steps)] - z
        distance = np.maximum(abs(ahead), 0.1)
        inches = behind[np.minimum(markers, len(steps))] + 3 * markers - distance
        aim = (ahead * u.conj()).real / distance
        home = passed >= laps(self.at) * len(steps)
        return np.asarray(0.4 * inches + 2.5 * aim + 50.0 * home), np.array(_ASTRAY)

    def flight(self, z: Vectors, u: Vectors) -> Numbers:
        """How well placed it is on ground that scrolls."""
        boards = self.at.state.boards
        doomed = z.real - self.profile.a <= boards[0][2]
        rearmost = min(vehicle.pose[0] for vehicle in self.at.state.mob_of(self.vehicle.seat))
        scrolls_a_friend = (z.real + self.profile.a > boards[-1][0]) & (rearmost <= boards[0][2] + 3)
        pace = 0.22 * (z.real - self.vehicle.pose[0])
        return np.asarray(
            pace
            + 2.0 * u.real
            - (20.0 if self.at.state.scroll_due else 3.0) * doomed
            - 5.0 * scrolls_a_friend
        )

    def _hunt(self, z: Vectors, gaps: Numbers, towards: Vectors) -> Numbers:
        state, dunes = self.at.state, self.scenario.dunes
        wanted = [i for i, t in enumerate(self._targets) if self._attacking != isinstance(t, Vehicle)]
        goal = np.zeros(z.shape)
        if wanted and self._more_rounds:
            goal += (0.4 * towards.real[wanted] - 0.05 * abs(gaps[wanted] - 9)).max(axis=0)
        if self._attacking and dunes and not state.dunes_shifted:
            board = [rectangle(state.boards[dunes.trigger - 1])]
            goal -= 0.04 * state.round * np.maximum(to_boxes(z, board), 0)
        return goal
