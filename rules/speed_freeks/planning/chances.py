"""The chances that a route wrecks its vehicle, hurts an enemy, or gets it shot.

They count every die and card of the move, and of the attacks that follow if nobody else moves or is wrecked first.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple, TypeVar

import numpy as np

from rules.core.board.batch import Numbers
from rules.core.board.paths import Leg, Path
from rules.core.board.shapes import within
from rules.speed_freeks import odds
from rules.speed_freeks.combat import (
    blow,
    collision_dice,
    fight_targets,
    in_trap,
    lethality,
    loaded_guns,
    quarry,
    volley,
)
from rules.speed_freeks.journey import PIVOTS, Journey, hazards_at, on_tail_board, travel
from rules.speed_freeks.planning.appraisal import drivable
from rules.speed_freeks.planning.reach import Prowl
from rules.speed_freeks.position import Position, profile_of, scenario_of, shape_of, solids_round, yet_to_move
from rules.speed_freeks.state import Target, Vehicle

K = TypeVar("K")
Cards = Numbers
"""The chance of each number of cards, from none up."""
_NO_CARDS, _MANY_CARDS = np.ones(1), 8


def _cards(due: odds.Odds) -> Cards:
    cards = np.zeros(max(due) + 1)
    cards[list(due)] = [float(chance) for chance in due.values()]
    return cards


@lru_cache(maxsize=2048)
def _due(*attacks: odds.Attack) -> Cards:
    return _cards(odds.cards_due(attacks[0])) if len(attacks) == 1 else _all(map(_due, attacks))


@lru_cache(maxsize=64)
def _crash(dice: int) -> Cards:
    return _cards(odds.binomial(dice))


def _all(parts: Iterable[Cards]) -> Cards:
    drawn = [cards for cards in parts if cards is not _NO_CARDS]
    return reduce(np.convolve, drawn) if drawn else _NO_CARDS


def _perhaps(cards: Cards, chance: float) -> Cards:
    return np.concatenate([[1 - chance + chance * cards[0]], chance * cards[1:]])


def _one_card(chance: float) -> Cards:
    return np.array([1 - chance, chance])


def _even_shares(dice: int, takers: Sequence[K]) -> dict[K, int]:
    """R-25, with the odd dice to the first."""
    return {taker: dice // len(takers) + (place < dice % len(takers)) for place, taker in enumerate(takers)}


class Landing(NamedTuple):
    """One way for a move to end."""

    chance: float
    spun: Journey
    cards: Cards | None
    """None if it is lost whatever the cards."""


class Crossfire:
    """Who could attack whom once a vehicle has moved. It keeps what does not depend on the route."""

    def __init__(self, at: Position, vehicle: Vehicle) -> None:
        self.at, self.vehicle = at, vehicle
        self.quarry = quarry(at, vehicle, obstacles=at.state.attacker == vehicle.seat)
        enemies = at.state.enemies_of(vehicle.seat)
        self.parked = [enemy for enemy in enemies if not yet_to_move(at, enemy)]
        self.waiting = [enemy for enemy in enemies if yet_to_move(at, enemy)]
        self._traps = [(enemy, profile_of(at, enemy).traps) for enemy in enemies]
        self.solids = [shape_of(at, solid) for solid in solids_round(at, vehicle)]
        self._lethality: dict[str, Numbers] = {}

    def kills(self, target: Target, cards: Cards) -> float:
        if cards is _NO_CARDS and target.health > 0:
            return 0.0
        if len(self._lethality.get(target.id, ())) < len(cards):
            self._lethality[target.id] = np.array(lethality(self.at, target, max(len(cards), _MANY_CARDS)))
        return float(cards @ self._lethality[target.id][: len(cards)])

    def _others_in_sights(self, shooter: Vehicle) -> list[int]:
        others = quarry(self.at, shooter, obstacles=self.at.state.attacker == shooter.seat)
        return list(loaded_guns(self.at, shooter, [other for other in others if other.id != self.vehicle.id]))

    @cached_property
    def _busy_guns(self) -> dict[str, list[int]]:
        """They take their share of the enemy's dice."""
        return {enemy.id: self._others_in_sights(enemy) for enemy in self.parked}

    @cached_property
    def own_dice(self) -> int:
        """Its likely share of its mob's Shooting dice."""
        at, dice = self.at, self.at.state.mobs[self.vehicle.seat].shooting
        friends = [friend for friend in at.state.mob_of(self.vehicle.seat) if friend.id != self.vehicle.id]
        takers = 1 + sum(
            yet_to_move(at, friend) or bool(self._others_in_sights(friend)) for friend in friends
        )
        return max(min(dice, 1), dice // takers)

    def _shots(
        self, shooter: Vehicle, target: Target, dice: int, bearing: list[int], busy: Iterable[int]
    ) -> list[odds.Attack]:
        if not bearing:
            return []
        at, guns, best = self.at, profile_of(self.at, shooter).guns, bearing
        if len(bearing) > 1:
            best = sorted(bearing, key=lambda i: -odds.mean_cards(volley(at, shooter, guns[i], target, 1)))
        shares = _even_shares(dice, list(dict.fromkeys([*best, *busy])))
        return [volley(at, shooter, guns[i], target, shares[i]) for i in best if shares[i]]

    def _blows(self, fighter: Vehicle, target: Target) -> list[odds.Attack]:
        return [blow(self.at, fighter, t) for t in fight_targets(self.at, fighter, [target])]

    def sights(self, there: Vehicle, among: Sequence[Target]) -> dict[int, list[Target]]:
        return loaded_guns(self.at, there, among) if self.own_dice else {}

    def dealt(self, there: Vehicle, target: Target, sights: Mapping[int, list[Target]]) -> Cards:
        bearing = [gun for gun, targets in sights.items() if any(one is target for one in targets)]
        return _due(*self._shots(there, target, self.own_dice, bearing, sights), *self._blows(there, target))

    def taken(self, there: Vehicle, gone: Callable[[Vehicle], bool]) -> dict[str, Cards]:
        """From each enemy that could attack it there without moving."""
        at, attacks = self.at, {}
        parked = [enemy for enemy in self.parked if not gone(enemy)]
        for seat, mob in enumerate(at.state.mobs):
            armed = [enemy for enemy in parked if enemy.seat == seat and mob.shooting]
            bearing = {enemy.id: list(loaded_guns(at, enemy, [there])) for enemy in armed}
            if not any(bearing.values()):
                continue
            takers = [enemy.id for enemy in armed if bearing[enemy.id] or self._busy_guns[enemy.id]]
            shares = _even_shares(mob.shooting, sorted(takers, key=lambda key: not bearing[key]))
            for enemy in armed:
                if guns := bearing[enemy.id]:
                    shots = self._shots(enemy, there, shares[enemy.id], guns, self._busy_guns[enemy.id])
                    attacks[enemy.id] = [_due(shot) for shot in shots]
        fighters = {enemy.id for enemy in parked}
        for enemy, traps in self._traps:
            sprung = [trap for trap in traps if not gone(enemy) and in_trap(at, enemy, trap, there)]
            close = [_cards(odds.trap_cards(trap.cards, trap.dice)) for trap in sprung]
            close += map(_due, self._blows(enemy, there)) if enemy.id in fighters else []
            attacks[enemy.id] = attacks.get(enemy.id, []) + close
        return {key: _all(parts) for key, parts in attacks.items() if parts}

    @cached_property
    def _prowls(self) -> list[Prowl]:
        ground = drivable(self.at)
        return [Prowl(self.at, enemy, ground) for enemy in self.waiting]

    def reachers(self, there: Vehicle) -> list[Vehicle]:
        """Those yet to move that a usual roll could bring to bear on it."""
        base = shape_of(self.at, there)
        return [enemy for enemy, prowl in zip(self.waiting, self._prowls, strict=True) if prowl.reaches(base)]


class Chances:
    def __init__(self, crossfire: Crossfire, there: Vehicle, journey: Journey, spin: float) -> None:
        self.crossfire, self.at = crossfire, crossfire.at
        self.there, self.journey, self.spin = there, journey, spin
        self._unspun = Journey(Path(there.pose, []))
        self._crashes = {
            solid.id: collision_dice(self.at, there, solid, spun=False) for solid in journey.struck
        }

    def scrolled_away(self, vehicle: Vehicle) -> bool:
        """Whether this move's scrolls take the ground from under it."""
        boards, scrolls = self.at.state.boards, self.journey.scrolls
        return bool(scrolls) and on_tail_board(
            shape_of(self.at, vehicle), boards[min(scrolls, len(boards)) - 1 :]
        )

    def _after(self, spun: Journey) -> Vehicle:
        return self.there if spun is self._unspun else self.there.model_copy(update={"pose": spun.pose})

    def _rammed(self, target: Target) -> Cards:
        return _crash(self._crashes[target.id][1]) if target.id in self._crashes else _NO_CARDS

    @cached_property
    def _landings(self) -> list[Landing]:
        at, there, journey = self.at, self.there, self.journey
        base = shape_of(at, there)
        stranded = at.state.scroll_due and not journey.scrolls and on_tail_board(base, at.state.boards)
        if journey.off_edge or stranded:
            return [Landing(1.0, self._unspun, None)]
        crash = [_crash(own) for own, _, _ in self._crashes.values()]
        for solid in journey.struck:
            if isinstance(solid, Vehicle) and profile_of(at, solid).blast:
                crash.append(_one_card(self.crossfire.kills(solid, self._rammed(solid)) / 6))
        spins = [(self.spin / len(PIVOTS), pivot) for pivot in PIVOTS if pivot and self.spin]
        crashed, landings, hazardous = _all(crash), [], scenario_of(at).hazards
        for chance, pivot in [(1 - sum(chance for chance, _ in spins), 0), *spins]:
            spun = self._pivots[pivot]
            struck = [solid for solid in spun.struck if solid.id not in self._crashes]
            more = [_crash(collision_dice(at, self._after(spun), solid, spun=True)[0]) for solid in struck]
            if hazardous:
                more += [_one_card(1 / 6) for _ in hazards_at(at, base.at(spun.pose))]
            cards = _all([crashed, *more]) if more else crashed
            landings.append(Landing(chance, spun, None if spun.off_edge else cards))
        return landings

    @cached_property
    def _pivots(self) -> dict[int, Journey]:
        """A shorter pivot is the start of the longest one in its direction."""
        at, base = self.at, shape_of(self.at, self.there)
        pivots = {0: self._unspun}
        if not self.spin:
            return pivots
        disc = base._replace(b=base.a)
        near = (within(disc, solid, 0) for solid in self.crossfire.solids)
        cramped = drivable(at).room(disc) <= 0 or any(near)
        for most in (min(PIVOTS), max(PIVOTS)):
            path = Path(self.there.pose, [Leg(0, swing=most)])
            whole = travel(at, self.there, path) if cramped else Journey(path, path.end)
            for pivot in (pivot for pivot in PIVOTS if pivot * most > 0):
                pivots[pivot] = Journey(path, pivot / most) if pivot / most < whole.time else whole
        return pivots

    def _lost_to(self, attacks: Cards) -> float:
        # Most landings share their cards.
        drawn = {id(cards): cards for _, _, cards in self._landings}
        fatal = {
            key: 1 if cards is None else self.crossfire.kills(self.there, _all([cards, attacks]))
            for key, cards in drawn.items()
        }
        return round(sum(chance * fatal[id(cards)] for chance, _, cards in self._landings), 9)

    @cached_property
    def wreck(self) -> float:
        return self._lost_to(_NO_CARDS)

    @cached_property
    def attacks(self) -> dict[str, Cards]:
        """What each enemy could do to it where the route ends. One that the ram wrecks does nothing."""
        taken, vehicles = self.crossfire.taken(self.there, self.scrolled_away), self.at.state.vehicles
        return {
            key: _perhaps(cards, 1 - self.crossfire.kills(vehicles[key], self._rammed(vehicles[key])))
            for key, cards in taken.items()
        }

    @cached_property
    def lost(self) -> float:
        return self._lost_to(_all(self.attacks.values()))

    @cached_property
    def sights(self) -> dict[int, list[Target]]:
        return {} if self.journey.off_edge else self.crossfire.sights(self.there, self.crossfire.quarry)

    @cached_property
    def target(self) -> Target | None:
        """What it rams, or else the best target that will still be there."""
        crossfire, merits = self.crossfire, dict[str, float]()
        for target in [] if self.journey.off_edge else crossfire.quarry:
            if target.id in self._crashes:
                return target
            if not any(target is enemy for enemy in crossfire.waiting):
                cards = crossfire.dealt(self.there, target, self.sights)
                if len(cards) > 1:
                    merits[target.id] = 1 - cards[0] + 3 * crossfire.kills(target, cards)
        return self.at.state.target(max(merits, key=merits.__getitem__)) if merits else None

    @cached_property
    def on_target(self) -> tuple[float, float]:
        """The chances that it hurts and destroys its target this round, by ram, guns and blows together."""
        return self._against(self.target) if self.target else (0.0, 0.0)

    def _against(self, target: Target) -> tuple[float, float]:
        crossfire, hurt, destroyed = self.crossfire, 0.0, 0.0
        stays = not any(target is enemy for enemy in crossfire.waiting)
        dodge = 1 / 6 if isinstance(target, Vehicle) and profile_of(self.at, target).dodges else 0
        rammed, known = self._rammed(target), dict[tuple[bytes, float], tuple[float, float]]()
        for chance, spun, own in self._landings:
            attack, survives = _NO_CARDS, 0.0
            if stays and own is not None:
                stopped = self._after(spun)
                sights = self.sights if stopped is self.there else crossfire.sights(stopped, [target])
                attack = crossfire.dealt(stopped, target, sights)
                survives = 1 - crossfire.kills(self.there, own)
            # Most landings leave it the same attack.
            if (key := (attack.tobytes(), survives)) not in known:
                cards = _all([rammed, _perhaps(attack, survives)])
                known[key] = 1 - float(cards @ dodge ** np.arange(len(cards))), crossfire.kills(target, cards)
            hurt += chance * known[key][0]
            destroyed += chance * known[key][1]
        return round(hurt, 9), round(destroyed, 9)
