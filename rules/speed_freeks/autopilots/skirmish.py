"""Shooting and fighting, on average, for many ways that the vehicles could stand.

The last two axes of an array are the routes being weighed and the rolls imagined for each.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from rules.core.board.batch import Numbers, Vectors
from rules.core.board.sight import ARCS, Arc
from rules.core.model import Seat
from rules.speed_freeks import odds
from rules.speed_freeks.autopilots.damage_values import stake_in
from rules.speed_freeks.combat import FIGHT_REACH, blow, promise, volley
from rules.speed_freeks.planning.reach import Bearing
from rules.speed_freeks.position import BattleView, profile_of, scenario_of, shape_of
from rules.speed_freeks.state import Obstacle, Target, Vehicle

MOST_THINGS = 14
"""Only the nearest are thought about."""
_OWN_CAUTION, _RIVAL_CAUTION, _CARE = 0.6, 0.3, 0.035

Cards = dict[str, Numbers]
"""How many each thing has drawn, on average."""


@dataclass(frozen=True)
class Spot:
    z: Vectors
    u: Vectors
    sure: float | Numbers = 1.0
    """Less for a vehicle that has yet to move, or may be dead by then."""


@dataclass(frozen=True)
class Armament:
    """A gun, or the crew's fists."""

    arcs: tuple[Arc, ...]
    reach: float
    shots: dict[str, tuple[float, float]]
    """For each target, the best first: the cards that it would draw, and what that is worth."""


def spot_of(thing: Target) -> Spot:
    return Spot(np.array(complex(*thing.pose[:2])), np.array(np.exp(1j * np.radians(thing.pose[2]))))


def alternately(queues: list[list[Vehicle]]) -> list[Vehicle]:
    return [vehicle for group in zip_longest(*queues) for vehicle in group if vehicle]


class Skirmish:
    def __init__(self, view: BattleView, mover: Vehicle) -> None:
        self.view, self.seat, state = view, mover.seat, view.state
        things = [t for t in state.standing() if isinstance(t, Vehicle) or state.attacker is not None]
        things.sort(key=lambda thing: abs(complex(*thing.pose[:2]) - complex(*mover.pose[:2])))
        self.things = {thing.id: thing for thing in things[:MOST_THINGS]}
        self.vehicles = [thing for thing in self.things.values() if isinstance(thing, Vehicle)]
        self.stakes = {key: stake_in(view, thing) for key, thing in self.things.items()}
        self._shapes = shapes = {key: shape_of(view, thing) for key, thing in self.things.items()}
        self.sizes = {key: (shape.a + shape.b) / 2 for key, shape in shapes.items()}
        self._weights = self._weighed()
        self._arms = {vehicle.id: self._armed(vehicle) for vehicle in self.vehicles}
        weakest = sorted(self.vehicles, key=lambda vehicle: vehicle.health)
        self.shooters = alternately([[v for v in weakest if v.seat == seat] for seat in state.turn_order()])

    def _side(self, thing: Target) -> Seat:
        return 1 - (self.view.state.attacker or 0) if isinstance(thing, Obstacle) else thing.seat

    def is_foe(self, key: str) -> bool:
        return key in self.things and self._side(self.things[key]) != self.seat

    def _armed(self, vehicle: Vehicle) -> list[Armament]:
        """Its guns, and last its fists."""
        view, seat = self.view, vehicle.seat
        targets = [thing for thing in self.things.values() if self._side(thing) != seat]
        guns = sum(len(profile_of(view, friend).guns) for friend in view.state.mob_of(seat))
        # About two guns in three find a target, and they share the dice.
        share = view.state.mobs[seat].shooting / max(1, guns * 2 / 3)

        def arm(arcs: tuple[Arc, ...], reach: float, attacks: list[odds.Attack], chance: float) -> Armament:
            shots = {}
            for target, attack in zip(targets, attacks, strict=True):
                # Damage beyond what destroys a thing in one hit is wasted.
                cards = odds.mean_cards(attack) * min(1, target.health / attack.damage)
                # Rivals are taken to follow the usual standing order.
                if seat == self.seat:
                    value = float(self.stakes[target.id].loss(np.array(cards)))
                else:
                    value = promise(view, seat, target, attack)
                shots[target.id] = (cards * chance, value * chance)
            return Armament(arcs, reach, dict(sorted(shots.items(), key=lambda shot: -shot[1][1])))

        if vehicle.shooting:
            share = max(1, vehicle.shooting / max(1, len(profile_of(view, vehicle).guns)))
        dice = max(1, round(share))
        arms = [
            arm(gun.arcs, gun.range, [volley(view, vehicle, gun, t, dice) for t in targets], min(1, share))
            for gun in profile_of(view, vehicle).guns
        ]
        return [*arms, arm(ARCS, FIGHT_REACH, [blow(view, vehicle, target) for target in targets], 1)]

    def _bearing(self, key: str, other: str, spots: dict[str, Spot]) -> Bearing:
        here, there = spots[key], spots[other]
        return Bearing(there.z - here.z, here.u, there.u, self._shapes[key], self._shapes[other])

    def _bearings(self, key: str, spots: dict[str, Spot]) -> dict[str, Bearing]:
        return {other: self._bearing(key, other, spots) for other in self._arms[key][0].shots}

    def prospects(self, vehicle: Vehicle, spots: dict[str, Spot]) -> tuple[Numbers, Numbers]:
        """What it could do from its spot, and how much it minds what could be done to it."""
        key = vehicle.id
        seen, attack, threat = self._bearings(key, spots), np.zeros(()), np.zeros(())
        for arm in self._arms[key]:
            best = np.zeros(())
            for other, (_, value) in arm.shots.items():
                best = np.maximum(best, seen[other].within(arm.arcs, arm.reach) * (value * spots[other].sure))
            attack = attack + best
        for other in filter(self._arms.__contains__, seen):
            back = self._bearing(other, key, spots)
            for arm in self._arms[other]:
                threat = threat + back.within(arm.arcs, arm.reach) * (arm.shots[key][1] * spots[other].sure)
        return attack, threat * (_OWN_CAUTION if vehicle.seat == self.seat else _RIVAL_CAUTION)

    def fought(self, spots: dict[str, Spot], before: Cards, shooters: list[Vehicle]) -> Cards:
        """These shoot, in turn and if still alive, at the best target left. Then everyone fights."""
        cards = {key: before.get(key, np.zeros(())) for key in self.things}
        alive = {key: self.stakes[key].survives(cards[key]) for key in self.things}
        seen = {vehicle.id: self._bearings(vehicle.id, spots) for vehicle in self.vehicles}
        guns = [(v.id, arm) for v in shooters for arm in self._arms[v.id][:-1]]
        for shooter, arm in guns + [(v.id, self._arms[v.id][-1]) for v in self.shooters if not v.fought]:
            unused = alive[shooter]
            for key, (drawn, _) in arm.shots.items():
                if (bears := seen[shooter][key].within(arm.arcs, arm.reach)).any():
                    cards[key] = cards[key] + unused * bears * drawn
                    unused = unused * (1 - bears * alive[key])
                    alive[key] = self.stakes[key].survives(cards[key])
        return cards

    def value(self, cards: Cards, spots: Mapping[str, Spot]) -> Numbers:
        """For the mover's mob, once these cards are drawn with everything on these spots."""
        losses = (self._weights[key] * stake.loss(cards[key]) for key, stake in self.stakes.items())
        return np.asarray(sum(losses))

    def _weighed(self) -> dict[str, float]:
        """An even trade suits whoever is behind, and one rival's loss matters less among several."""
        rivals = max(1, len({self._side(thing) for thing in self.things.values()}) - 1)
        lead = sum(
            stake.whole * (-1 / rivals if self.is_foe(key) else 1) for key, stake in self.stakes.items()
        )
        care = min(max(lead * _CARE, -0.3), 0.5) if scenario_of(self.view).victory == "kills" else 0
        return {key: (1 - care) / rivals**0.5 if self.is_foe(key) else -1 - care for key in self.things}
