"""The moves that could follow a route, imagined for many routes and many rolls of the dice at once."""

from dataclasses import dataclass, replace
from math import degrees
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.core.board.batch import Indices, Numbers, Vectors, to_edge
from rules.core.board.paths import Path
from rules.speed_freeks.advice import next_to_move
from rules.speed_freeks.autopilots.skirmish import Cards, Skirmish, Spot, alternately, spot_of
from rules.speed_freeks.combat import collision_dice
from rules.speed_freeks.journey import PIVOTS
from rules.speed_freeks.phases.vroom import moving_order
from rules.speed_freeks.planning.appraisal import Appraisal, drivable
from rules.speed_freeks.planning.search import Search
from rules.speed_freeks.position import profile_of
from rules.speed_freeks.routes import LEFT, RIGHT, Kit, Route
from rules.speed_freeks.settings import MOB_AT_ONCE, agreed
from rules.speed_freeks.state import Vehicle

# The budget counts work and not time, so that a seed gives the same game on any machine.
ROLLS, REPLIES, MOST_MOVERS = 12, 40, 7
SPINS = np.exp(1j * np.radians(np.resize(PIVOTS, ROLLS)))
_UNMOVED = 0.55
"""How far to count on a vehicle that has yet to move ending straight ahead."""


@dataclass(frozen=True)
class Replies:
    """Where a vehicle could go. The axes are its choices, one to match the routes, and the rolls."""

    z: Vectors
    u: Vectors
    merit: Numbers
    """Apart from who could attack whom."""
    spin: Numbers
    crashes: Cards
    nerve: Numbers
    """For each roll, from 0 to 1: it spins if this is under the chance."""


def crashes(search: Search, rows: Indices) -> Cards:
    """What each of these routes would cost each party to its crash."""
    at, ends, mover = search.kit.at, search.ends, search.kit.vehicle
    cards, facing = {mover.id: np.zeros((len(rows), 1))}, np.angle(ends.heading)
    for place in np.flatnonzero(ends.met[rows] >= 0):
        row = rows[place]
        there = mover.model_copy(update={"pose": (ends.z[row].real, ends.z[row].imag, degrees(facing[row]))})
        other = search.solids[ends.met[row]]
        own, dealt, _ = collision_dice(at, there, other, spun=False)
        cards[mover.id][place] = own / 2
        cards.setdefault(other.id, np.zeros((len(rows), 1)))[place] = dealt / 2
    return cards


def expected_spots(skirmish: Skirmish, unassigned: int = 0) -> dict[str, Spot]:
    """Each vehicle straight ahead by its Vroom dice, or by so many if it has none."""
    spots = {key: spot_of(thing) for key, thing in skirmish.things.items()}
    for vehicle in skirmish.vehicles:
        if dice := vehicle.vroom or unassigned:
            now, run = spots[vehicle.id], 2 * profile_of(skirmish.view, vehicle).a + 3 * dice
            spots[vehicle.id] = Spot(np.array(now.z + now.u * run), now.u, _UNMOVED)
    return spots


def added(one: Cards, other: Cards) -> Cards:
    return one | {key: one.get(key, 0) + drawn for key, drawn in other.items()}


def _chosen(choices: NDArray[Any], merit: Numbers, best: Indices) -> NDArray[Any]:
    return np.asarray(np.take_along_axis(np.broadcast_to(choices, merit.shape), best[None], axis=0)[0])


class Futures:
    def __init__(self, skirmish: Skirmish, mover: Vehicle, rng: Random) -> None:
        view = skirmish.view
        self.view, self.mover, self.skirmish = view, mover, skirmish
        # The others plan their routes on a board that the mover has left.
        rest = {key: vehicle for key, vehicle in view.state.vehicles.items() if key != mover.id}
        self._without = replace(view, state=view.state.model_copy(update={"vehicles": rest}))
        self._replies = [(vehicle, self._replies_of(vehicle, rng)) for vehicle in self._yet_to_move()]

    def _yet_to_move(self) -> list[Vehicle]:
        """In the order that they are likely to."""
        waiting = [vehicle for vehicle in self.skirmish.vehicles if vehicle.vroom][:MOST_MOVERS]
        at_once, order = agreed(self.view.state, MOB_AT_ONCE), moving_order(self.view)
        turn = order.index(self.mover.seat) + (not at_once)
        queues: list[list[Vehicle]] = []
        for seat in order[turn:] + order[:turn]:
            left = [vehicle for vehicle in waiting if vehicle.seat == seat]
            queues.append([left.pop(left.index(next_to_move(self.view, left))) for _ in range(len(left))])
        return [vehicle for queue in queues for vehicle in queue] if at_once else alternately(queues)

    def _replies_of(self, vehicle: Vehicle, rng: Random) -> Replies:
        """A roll is imagined as poor, usual or good. One die is more often usual than several are."""
        unusual = ROLLS // (6 if vehicle.vroom == 1 else 3)
        lucks = np.array(rng.sample([-1, 1] * unusual + [0] * (ROLLS - 2 * unusual), ROLLS))
        z = np.full((REPLIES, 1, ROLLS), complex(*vehicle.pose[:2]))
        u = np.full(z.shape, np.exp(1j * np.radians(vehicle.pose[2])))
        merit, spin, cards = np.zeros(z.shape), np.zeros(z.shape), Cards()
        appraisal = Appraisal(self._without, vehicle)
        for luck in (-1, 0, 1)[vehicle.vroom == 1 :]:
            rolled = vehicle.model_copy(update={"points": vehicle.vroom + luck, "bolt": luck > 0})
            search = Search(Kit(self._without, rolled), appraisal, Route())
            if not len(rows := search.distinct(search.value, 2.0)):
                continue
            repeats = np.resize(np.arange(len(rows)), REPLIES)
            for key, drawn in crashes(search, rows[:REPLIES]).items():
                cards.setdefault(key, np.zeros(z.shape))[:, 0, lucks == luck] = drawn[repeats]
            rows, rolls, outlook = rows[repeats], lucks == luck, search.outlook
            apart = search.value - outlook.attack * (1 - 0.6 * search.spin) + outlook.threat
            for table, column in (
                (z, search.ends.z), (u, search.ends.heading), (merit, apart), (spin, search.spin)
            ):  # fmt: skip
                table[:, 0, rolls] = column[rows, None]
        return Replies(z, u, merit, spin, cards, (np.array(rng.sample(range(ROLLS), ROLLS)) + 0.5) / ROLLS)

    def after(self, spot: Spot) -> tuple[dict[str, Spot], Cards]:
        """With the mover on this spot, each of the others in turn makes the move that looks best to it."""
        mover, cards = self.mover, Cards()
        spots = expected_spots(self.skirmish) | {mover.id: spot}
        for vehicle, replies in self._replies:
            z, met = self._blocked(vehicle, replies.z, spot)
            attack, threat = self.skirmish.prospects(vehicle, spots | {vehicle.id: Spot(z, replies.u)})
            ram = met * (-3.0 if vehicle.seat == mover.seat else 2.0)
            merit = replies.merit + attack * (1 - 0.6 * replies.spin) - threat + ram
            best = merit.argmax(axis=0)
            z, u, spin, rammed = (_chosen(part, merit, best) for part in (z, replies.u, replies.spin, met))
            spots[vehicle.id] = Spot(z, np.where(replies.nerve < spin, u * SPINS, u))
            cards = added(
                cards, {k: _chosen(drawn, merit, best) * ~rammed for k, drawn in replies.crashes.items()}
            )
            cards = added(cards, {mover.id: 1.25 * rammed, vehicle.id: 0.75 * rammed})
        return spots, cards

    def _blocked(self, vehicle: Vehicle, ends: Vectors, mover: Spot) -> tuple[Vectors, NDArray[np.bool_]]:
        """A reply whose straight line passes through the mover stops there, as a ram."""
        sizes, start = self.skirmish.sizes, complex(*vehicle.pose[:2])
        room, length = sizes[vehicle.id] + sizes[self.mover.id], np.maximum(abs(ends - start), 0.01)
        way = (ends - start) / length
        local = (mover.z - start) * way.conj()
        met = (local.real > 0) & (local.real < length + room) & (abs(local.imag) < 0.75 * room)
        return np.where(met, start + way * np.maximum(local.real - room, 0), ends), met

    def next_round(self, before: dict[str, Spot], cards: Cards) -> dict[str, Spot]:
        """Rougher still: each survivor lays the one trail that looks best, and only the edge is in its way."""
        skirmish, spots = self.skirmish, dict(before)
        alive = {key: stake.survives(cards[key]) for key, stake in skirmish.stakes.items()}
        for vehicle in skirmish.vehicles:
            was = before[vehicle.id]
            ahead = was.z + was.u * (2 * skirmish.sizes[vehicle.id] + 3)
            spots[vehicle.id] = Spot(ahead, was.u, _UNMOVED * alive[vehicle.id])
        for vehicle in sorted(skirmish.vehicles, key=lambda vehicle: skirmish.sizes[vehicle.id]):
            was, (shift, turn) = before[vehicle.id], self._short_moves(vehicle)
            z, u = was.z + was.u * shift, was.u * turn
            attack, threat = skirmish.prospects(vehicle, spots | {vehicle.id: Spot(z, u)})
            room = to_edge(z.ravel(), drivable(self.view)).reshape(z.shape)
            merit = attack - threat - 20 * (room < skirmish.sizes[vehicle.id])
            best = merit.argmax(axis=0)
            spots[vehicle.id] = Spot(_chosen(z, merit, best), _chosen(u, merit, best), alive[vehicle.id])
        return spots

    def _short_moves(self, vehicle: Vehicle) -> tuple[Vectors, Vectors]:
        """Where each route of one safe trail ends, from the origin facing east."""
        kit = Kit(self.view, vehicle)
        safe = [laid for laid in kit.pieces if kit.kind(laid) in ("basic", "reverse")]
        routes = [Route((laid,), skid) for laid in safe for skid in (0, LEFT, RIGHT)]
        paths = [Path((0, 0, 0), kit.path(route).legs) for route in routes]
        x, y, heading = np.array([path.pose(path.end) for path in paths]).T[:, :, None, None]
        return x + 1j * y, np.exp(1j * np.radians(heading))
