"""The rest of a round, played out roughly for many routes and many rolls of the dice at once.

Arrays have an axis for the routes being weighed and, last, one for the imagined rolls.
"""

from dataclasses import dataclass, replace
from itertools import zip_longest
from math import degrees
from random import Random

import numpy as np
from numpy.typing import NDArray

from rules.core.geometry.batch import EDGE, Indices, Numbers, Vectors, to_edge
from rules.core.geometry.sight import ARCS, Arc
from rules.speed_freeks import odds
from rules.speed_freeks.advice import next_to_move
from rules.speed_freeks.autopilots.stakes import Stake
from rules.speed_freeks.combat import FIGHT_REACH, blow, collision_dice, promise, volley
from rules.speed_freeks.phases.vroom import moving_order
from rules.speed_freeks.planning.appraisal import Appraisal, drivable
from rules.core.geometry.paths import Path
from rules.speed_freeks.planning.search import Search
from rules.speed_freeks.position import BattleView, profile_of, shape_of
from rules.speed_freeks.routes import Kit, Laid, Route
from rules.speed_freeks.settings import MOB_AT_ONCE, agreed
from rules.speed_freeks.state import Obstacle, Target, Vehicle

# The budget. It counts work and not time, so that a seed gives the same game on any machine.
ROLLS, REPLIES, MOST_MOVERS, MOST_THINGS = 12, 24, 7, 16


@dataclass(frozen=True)
class Spot:
    z: Vectors
    u: Vectors
    sure: float = 1.0
    """Less for a vehicle that has yet to move."""


@dataclass(frozen=True)
class Future:
    spots: dict[str, Spot]
    cards: dict[str, Numbers]
    """Drawn in crashes so far, on average."""


@dataclass(frozen=True)
class Arm:
    """A gun, or the crew's fists."""

    arcs: tuple[Arc, ...]
    reach: float
    shots: list[tuple[str, float, float]]
    """For each target, the best first: its id, the cards that it would draw, and what that is worth."""


@dataclass(frozen=True)
class Replies:
    """Where a vehicle could go: an axis for the choices, one to match the routes, one for the rolls."""

    z: Vectors
    u: Vectors
    merit: Numbers
    """Apart from who could attack whom."""
    crashes: dict[str, Numbers]


def distinct(search: Search, cell: float) -> Indices:
    """Rows that stay on the board, the best first, and no two much alike."""
    ends, order = search.ends, np.argsort(-search.value, kind="stable")
    order = order[ends.met[order] != EDGE]
    cells = np.rint(ends.z.real / cell) + 1e3 * np.rint(ends.z.imag / cell) + 1e8 * ends.met
    cells += 1e6 * np.rint(np.angle(ends.heading) * 2)
    return order[np.sort(np.unique(cells[order], return_index=True)[1])]


def crashes(search: Search, rows: Indices) -> dict[str, Numbers]:
    """The cards that each of these routes would cost each party to its crash."""
    at, ends, mover = search.kit.at, search.ends, search.kit.vehicle
    cards = {mover.id: np.zeros(len(rows))}
    for place in np.flatnonzero(ends.met[rows] >= 0):
        row = rows[place]
        pose = (ends.z[row].real, ends.z[row].imag, degrees(np.angle(ends.heading[row])))
        other = search.solids[ends.met[row]]
        own, dealt, _ = collision_dice(at, mover.model_copy(update={"pose": pose}), other, spun=False)
        cards[mover.id][place] = own / 2
        cards.setdefault(other.id, np.zeros(len(rows)))[place] = dealt / 2
    return cards


class Futures:
    def __init__(self, view: BattleView, mover: Vehicle, rng: Random) -> None:
        self.view, self.mover, state = view, mover, view.state
        things = [t for t in state.standing() if isinstance(t, Vehicle) or state.attacker is not None]
        things.sort(key=lambda thing: abs(complex(*thing.pose[:2]) - complex(*mover.pose[:2])))
        self.things = {thing.id: thing for thing in things[:MOST_THINGS]}
        self.vehicles = [thing for thing in self.things.values() if isinstance(thing, Vehicle)]
        self.stakes = {key: Stake(view, thing) for key, thing in self.things.items()}
        shapes = {key: shape_of(view, thing) for key, thing in self.things.items()}
        self._sizes = {key: (shape.a + shape.b) / 2 for key, shape in shapes.items()}
        self._arms = {vehicle.id: self._armed(vehicle) for vehicle in self.vehicles}
        self._ground = drivable(view)
        queues = [
            sorted((v for v in self.vehicles if v.seat == seat), key=lambda v: v.health)
            for seat in state.turn_order()
        ]
        self._shooters = [v for group in zip_longest(*queues) for v in group if v]
        self._next_movers = sorted(self.vehicles, key=lambda v: (self._sizes[v.id], rng.random()))
        self._nudges = {v.id: self._nudges_of(v) for v in self.vehicles}
        # The others plan their routes on a board that the mover has left.
        rest = {key: vehicle for key, vehicle in state.vehicles.items() if key != mover.id}
        self._without = replace(view, state=state.model_copy(update={"vehicles": rest}))
        self._replies = [(vehicle, self._replies_of(vehicle, rng)) for vehicle in self._yet_to_move()]

    def _side(self, thing: Target) -> int:
        return 1 - (self.view.state.attacker or 0) if isinstance(thing, Obstacle) else thing.seat

    def _armed(self, vehicle: Vehicle) -> list[Arm]:
        view, seat = self.view, vehicle.seat
        targets = [thing for thing in self.things.values() if self._side(thing) != seat]
        guns = sum(len(profile_of(view, friend).guns) for friend in view.state.mob_of(seat))
        # About two guns in three find a target, and share the dice.
        share = view.state.mobs[seat].shooting / max(1, guns * 2 / 3)

        def arm(arcs: tuple[Arc, ...], reach: float, attacks: list[odds.Attack], chance: float) -> Arm:
            shots = []
            for target, attack in zip(targets, attacks, strict=True):
                cards = odds.mean_cards(attack)
                # Rivals are taken to follow the usual standing order.
                if seat == self.mover.seat:
                    value = float(self.stakes[target.id].about(np.array(cards)))
                else:
                    value = promise(view, seat, target, attack)
                shots.append((target.id, cards * chance, value * chance))
            return Arm(arcs, reach, sorted(shots, key=lambda shot: -shot[2]))

        dice = max(1, round(share))
        arms = [
            arm(gun.arcs, gun.range, [volley(view, vehicle, gun, t, dice) for t in targets], min(1, share))
            for gun in profile_of(view, vehicle).guns
        ]
        return [*arms, arm(ARCS, FIGHT_REACH, [blow(view, vehicle, target) for target in targets], 1)]

    def _yet_to_move(self) -> list[Vehicle]:
        """In the order that they are likely to."""
        waiting = [vehicle for vehicle in self.vehicles if vehicle.vroom][:MOST_MOVERS]
        at_once, order = agreed(self.view.state, MOB_AT_ONCE), moving_order(self.view)
        turn = order.index(self.mover.seat) + (not at_once)
        queues: list[list[Vehicle]] = []
        for seat in order[turn:] + order[:turn]:
            left = [vehicle for vehicle in waiting if vehicle.seat == seat]
            queues.append([left.pop(left.index(next_to_move(self.view, left))) for _ in range(len(left))])
        return [v for group in (queues if at_once else zip_longest(*queues)) for v in group if v]

    def _replies_of(self, vehicle: Vehicle, rng: Random) -> Replies:
        """A roll is imagined as poor, usual or good. One die is more often usual than several are."""
        unusual = ROLLS // (6 if vehicle.vroom == 1 else 3)
        lucks = [-1, 1] * unusual + [0] * (ROLLS - 2 * unusual)
        rng.shuffle(lucks)
        z = np.full((REPLIES, 1, ROLLS), complex(*vehicle.pose[:2]))
        u = np.full(z.shape, np.exp(1j * np.radians(vehicle.pose[2])))
        merit, cards = np.zeros(z.shape), dict[str, Numbers]()
        appraisal = Appraisal(self._without, vehicle)
        for luck in (-1, 0, 1):
            if not (points := vehicle.vroom + luck):
                continue
            rolled = vehicle.model_copy(update={"points": points, "bolt": luck > 0})
            search = Search(Kit(self._without, rolled), appraisal, Route())
            if not len(rows := distinct(search, 2.0)):
                continue
            rows, rolls = np.resize(rows, REPLIES), np.array(lucks) == luck
            z[:, 0, rolls], u[:, 0, rolls] = search.ends.z[rows, None], search.ends.heading[rows, None]
            merit[:, 0, rolls] = (search.value - search.outlook.attack + search.outlook.threat)[rows, None]
            for key, drawn in crashes(search, rows).items():
                cards.setdefault(key, np.zeros(z.shape))[:, 0, rolls] = drawn[:, None]
        return Replies(z, u, merit, cards)

    def after(self, spot: Spot, cards: dict[str, Numbers]) -> Future:
        """With the mover on this spot, each of the others in turn makes the move that looks best to it."""
        spots = {key: self._expected(thing) for key, thing in self.things.items()} | {self.mover.id: spot}
        cards = dict(cards)
        for vehicle, replies in self._replies:
            z, met = self._blocked(vehicle, replies.z, spot)
            friendly = vehicle.seat == self.mover.seat
            merit = replies.merit + self._prospects(vehicle, Spot(z, replies.u), spots)
            best = (merit + met * (-3.0 if friendly else 1.5)).argmax(axis=0)[None]

            def taken(choices: NDArray[np.generic], best: Indices = best, like: Vectors = z) -> NDArray:  # type: ignore[type-arg]
                return np.take_along_axis(np.broadcast_to(choices, like.shape), best, axis=0)[0]

            spots[vehicle.id], rammed = Spot(taken(z), taken(replies.u)), taken(met)
            for key, drawn in replies.crashes.items():
                cards[key] = cards.get(key, 0) + taken(drawn) * ~rammed
            cards[self.mover.id] = cards.get(self.mover.id, 0) + 1.25 * rammed
            cards[vehicle.id] = cards.get(vehicle.id, 0) + 0.75 * rammed
        return Future(spots, cards)

    def _expected(self, thing: Target) -> Spot:
        z, u = complex(*thing.pose[:2]), np.exp(1j * np.radians(thing.pose[2]))
        if isinstance(thing, Vehicle) and thing.vroom:
            return Spot(np.array(z + u * (2 * profile_of(self.view, thing).a + 3 * thing.vroom)), u, 0.55)
        return Spot(np.array(z), u)

    def _blocked(self, vehicle: Vehicle, ends: Vectors, mover: Spot) -> tuple[Vectors, NDArray[np.bool_]]:
        """A reply whose straight line passes through the mover stops there, as a ram."""
        start, room = complex(*vehicle.pose[:2]), self._sizes[vehicle.id] + self._sizes[self.mover.id]
        length = np.maximum(abs(ends - start), 0.01)
        way = (ends - start) / length
        local = (mover.z - start) * way.conj()
        met = (local.real > 0) & (local.real < length + room) & (abs(local.imag) < 0.75 * room)
        return np.where(met, start + way * np.maximum(local.real - room, 0), ends), met

    def _bearing(self, one: str, here: Spot, other: str, there: Spot) -> "_Bearing":
        return _Bearing(there.z - here.z, here.u, self._sizes[one], self._sizes[other])

    def _prospects(self, vehicle: Vehicle, spot: Spot, spots: dict[str, Spot]) -> Numbers:
        """What it could do from here, less a share of what could be done to it."""
        arms, total = self._arms[vehicle.id], np.zeros(spot.z.shape)
        seen = {key: self._bearing(vehicle.id, spot, key, spots[key]) for key, _, _ in arms[0].shots}
        for arm in arms:
            best = np.zeros(total.shape)
            for key, _, value in arm.shots:
                np.maximum(best, seen[key].open_to(arm) * (value * spots[key].sure), out=best)
            total += best
        for key, bearing in seen.items():
            back = bearing.reversed(spots[key].u)
            for arm in self._arms.get(key, ()):
                value = next(value for target, _, value in arm.shots if target == vehicle.id)
                total -= back.open_to(arm) * (0.3 * value * spots[key].sure)
        return total

    def fought(self, future: Future) -> Future:
        """Everyone shoots, in turn and if still alive, and then fights."""
        spots = future.spots
        cards = {key: np.asarray(future.cards.get(key, 0.0)) for key in self.things}
        alive = {key: self.stakes[key].survives(cards[key]) for key in self.things}
        seen = {
            (v.id, key): self._bearing(v.id, spots[v.id], key, spots[key])
            for v in self.vehicles
            for key, _, _ in self._arms[v.id][0].shots
        }
        guns = [(v.id, arm) for v in self._shooters for arm in self._arms[v.id][:-1]]
        for shooter, arm in guns + [(v.id, self._arms[v.id][-1]) for v in self._shooters]:
            unused = alive[shooter]
            for key, drawn, _ in arm.shots:
                if (bears := seen[shooter, key].open_to(arm)).any():
                    cards[key] = cards[key] + unused * bears * drawn
                    unused = unused * (1 - bears * alive[key])
                    alive[key] = self.stakes[key].survives(cards[key])
        return Future(spots, cards)

    def next_round(self, future: Future) -> Future:
        spots = dict(future.spots)
        shape = (len(spots[self.mover.id].z), ROLLS)
        alive = {key: self.stakes[key].survives(future.cards[key]) for key in self.things}
        for key, spot in spots.items():
            ahead = 2 * self._sizes[key] + 3 if key in self._arms else 0
            spots[key] = Spot(spot.z + spot.u * ahead, spot.u, 0.55 * alive[key])
        for vehicle in self._next_movers:
            dz, du, fuss = self._nudges[vehicle.id]
            here = future.spots[vehicle.id]
            z = np.broadcast_to(here.z + here.u * dz, (len(dz), *shape))
            u = np.broadcast_to(here.u * du, z.shape)
            off = to_edge(z, self._ground) < self._sizes[vehicle.id]
            best = (self._prospects(vehicle, Spot(z, u), spots) - 20 * off - fuss).argmax(axis=0)[None]
            spots[vehicle.id] = Spot(
                np.take_along_axis(z, best, 0)[0], np.take_along_axis(u, best, 0)[0], alive[vehicle.id]
            )
        return Future(spots, future.cards)

    def value(self, future: Future) -> Numbers:
        """For the mover's mob: a figure for each route."""
        total = np.zeros((len(future.spots[self.mover.id].z), ROLLS))
        rivals = len(self.view.state.in_play()) - 1
        for key, thing in self.things.items():
            side = -1 if self._side(thing) == self.mover.seat else 1 / rivals
            total += side * self.stakes[key].about(future.cards[key])
        return np.asarray(total.mean(axis=1))

    def _nudges_of(self, vehicle):
        kit = Kit(self.view, vehicle)
        routes = [
            Route((Laid(*l),), skid)
            for skid, *l in [
                (0, "short", 0),
                (0, "long", 0),
                (1, "short", 0),
                (-1, "short", 0),
                (0, "turn", 1),
                (0, "turn", -1),
                (1, "turn", 1),
                (-1, "turn", -1),
                (1, "turn", -1),
                (-1, "turn", 1),
                (1, "corner", 1),
                (-1, "corner", -1),
                (0, "reverse", 0),
                (1, "reverse", 0),
                (-1, "reverse", 0),
            ]
        ]
        poses = np.array([Path((0, 0, 0), kit.path(r).legs).pose(99) for r in routes])
        fuss = np.array([float(kit.spin_chance(kit.test(r))) for r in routes])
        return (
            (poses[:, 0] + 1j * poses[:, 1])[:, None, None],
            np.exp(1j * np.radians(poses[:, 2]))[:, None, None],
            fuss[:, None, None],
        )


class _Bearing:
    """How one thing lies from another, with both taken to be round."""

    def __init__(self, offset: Vectors, facing: Vectors, own: float, other: float) -> None:
        self._offset, self._sizes = offset, (own, other)
        distance = abs(offset)
        self._gap, self._local = distance - own - other, offset * facing.conj()
        # How far along an arc's middle line the centre must be for the rim to reach into that arc.
        self._limit = np.sqrt(0.5) * (np.sqrt(np.maximum(distance**2 - other**2, 0)) - 0.85 * other)

    def reversed(self, facing: Vectors) -> "_Bearing":
        return _Bearing(-self._offset, facing, *self._sizes[::-1])

    def open_to(self, arm: Arm) -> NDArray[np.bool_]:
        near = self._gap < arm.reach
        if len(arm.arcs) == len(ARCS):
            return np.asarray(near)
        x, y = self._local.real, self._local.imag
        along = [(x, y)[ARCS.index(arc) % 2] * (1 if ARCS.index(arc) < 2 else -1) for arc in arm.arcs]
        return np.asarray(near & (np.maximum.reduce(along) > self._limit))
