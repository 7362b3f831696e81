"""The attacker's chance of smashing every obstacle in the rounds that are left.

Each attacker shares its time among the obstacles that it can reach, for as long as the defenders near it let
it live. The last two axes of an array are the routes being weighed and the rolls imagined for each.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.core.board.batch import Numbers, Vectors, to_boxes
from rules.core.board.shapes import rectangle
from rules.speed_freeks import odds
from rules.speed_freeks.autopilots.damage_values import CardStakes
from rules.speed_freeks.autopilots.skirmish import Cards, Skirmish, Spot
from rules.speed_freeks.position import BattleView, profile_of, scenario_of
from rules.speed_freeks.scenarios.victory import last_round
from rules.speed_freeks.state import OBSTACLE_ARMOUR, OBSTACLE_HITS, Obstacle, Vehicle

_ODDS_WORTH, _PLAIN_WORTH = 7.0, 0.2
"""What the log of the attacker's odds, and damage for its own sake, are worth on the scale of an appraisal."""
_MOST_ROUNDS, _SHARINGS, _FLUKE = 4, 5, 0.02
_BEYOND, _CHASE = 11.0, 18.0
"""Inches from the board that shifts the dunes to the last obstacles, and from which a defender is half a threat."""
_DEFENCE = 0.8
"""The damage that a defender does in a round, for each card that it could deal."""


def _stacked(parts: Sequence[Numbers | Vectors]) -> NDArray[Any]:
    return np.stack(np.broadcast_arrays(*map(np.atleast_2d, parts)))


def _apart(z: Vectors, u: Vectors, goals: Vectors) -> Numbers:
    """From each vehicle to each goal, in inches between rims, and more if it must turn or back up."""
    way = (goals[None] - z[:, None]) * u.conj()[:, None]
    distance = np.maximum(abs(way), 0.1)
    return np.asarray(distance + 2.5 * abs(way.imag) / distance + 2.0 * (way.real < 0) - 3, dtype=np.float32)


def _strength(view: BattleView, vehicle: Vehicle, armour: int, most: int) -> tuple[float, float, float]:
    """The cards that its guns deal in a round, their range, and the cards of a ram and a blow."""
    profile = profile_of(view, vehicle)
    shots = [odds.Attack(gun.shots, armour, damage=min(most, gun.damage)) for gun in profile.guns]
    ram = 1 + sum(spikes.dice for spikes in profile.spikes if "front" in spikes.arcs) / 2
    return (
        1.15 * sum(map(odds.mean_cards, shots)),
        max((gun.range for gun in profile.guns), default=0),
        ram + odds.mean_cards(odds.Attack(profile.melee, armour)),
    )


class Demolition(Skirmish):
    def __init__(self, view: BattleView, mover: Vehicle) -> None:
        super().__init__(view, mover)
        state = view.state
        self._attackers = [vehicle for vehicle in self.vehicles if vehicle.seat == state.attacker]
        self._defenders = [vehicle for vehicle in self.vehicles if vehicle.seat != state.attacker]
        self._obstacles = [thing.id for thing in self.things.values() if isinstance(thing, Obstacle)]
        self._hidden = sum(not obstacle.placed for obstacle in state.obstacles.values())
        self._rounds = min(last_round(view) - state.round, _MOST_ROUNDS)

    def value(self, cards: Cards, spots: Mapping[str, Spot]) -> Numbers:
        plain = super().value(cards, spots)
        if not self._attackers or not self._defenders or not (self._obstacles or self._hidden):
            return plain
        chance = self._chance(cards, spots)
        side = 1 if self.seat == self.view.state.attacker else -1
        log_odds = np.log(chance) - np.log(1 + _FLUKE - chance)
        return np.asarray(side * _ODDS_WORTH * log_odds + _PLAIN_WORTH * plain)

    def _chance(self, cards: Cards, spots: Mapping[str, Spot]) -> Numbers:
        drawn = _stacked([*(cards[key] for key in self._obstacles), *[np.zeros(())] * self._hidden]).real
        healths = [self.stakes[key].health[0] for key in self._obstacles] + [OBSTACLE_HITS] * self._hidden
        health = np.array(healths)[:, None, None]

        def smashed(mean: Numbers) -> tuple[Numbers, Numbers]:
            """The chance for each obstacle, and what one more card would add to its logarithm."""
            none = np.exp(-mean) * (health > 0)
            chance = 1 - (1 - _FLUKE) * none * (1 + mean * (health > 1))
            return chance, (1 - chance + 1e-4) / (chance + 0.1)

        work = self._work(cards, spots)
        shares = work**2 * smashed(drawn + 1)[1] + 1e-9
        for _ in range(_SHARINGS):
            shares = shares / shares.sum(axis=1, keepdims=True)
            chance, need = smashed(drawn + (shares * work).sum(axis=0))
            shares = shares * work * np.sqrt(need) + 1e-9
        return np.asarray(chance.prod(axis=0))

    def _work(self, cards: Cards, spots: Mapping[str, Spot]) -> Numbers:
        """The cards that each attacker would deal to each obstacle, if it went for that one alone."""
        z, u = (_stacked([getattr(spots[v.id], part) for v in self._attackers]) for part in "zu")
        apart, there = self._distances(z, u, spots)
        alive, health = (
            _stacked([figure(self.stakes[v.id], cards[v.id]) for v in self._attackers]).real
            for figure in (CardStakes.survives, CardStakes.health_left)
        )
        fire, dice = self._fire(z, alive, cards, spots), min(3.5, 7 / len(self._attackers))
        figures = [
            (
                *_strength(self.view, v, OBSTACLE_ARMOUR, OBSTACLE_HITS),
                profile_of(self.view, v).a + 2 + 4 * dice,
            )
            for v in self._attackers
        ]
        guns, reach, close, speed = np.array(figures, dtype=np.float32).T[:, :, None, None, None]
        work = np.zeros(apart.shape, dtype=np.float32)
        for to_come in range(1, self._rounds + 1):
            lives = alive / (1 + np.exp((fire * (to_come - 0.5) - health / np.maximum(alive, 0.05)) / 1.6))
            spare = speed * to_come - apart
            dealt = guns * _ramp(spare + reach - 2) + close * _ramp(spare)
            work = work + lives[:, None] * dealt * (there if to_come == 1 else 1)
        return np.asarray(work)

    def _distances(self, z: Vectors, u: Vectors, spots: Mapping[str, Spot]) -> tuple[Numbers, Numbers]:
        """From attackers to obstacles, and how far each can be counted on to be there in the next round."""
        goals, there = [spots[key].z for key in self._obstacles], [np.ones(())] * len(self._obstacles)
        if self._hidden and (dunes := scenario_of(self.view).dunes):
            board = rectangle(self.view.state.boards[dunes.trigger - 1])
            stops = _stacked([spots[vehicle.id].z for vehicle in self.vehicles])
            shifted = (to_boxes(stops.ravel(), [board]).reshape(stops.shape) < 1).any(axis=0)
            goals += [np.array(complex(board.x, board.y))] * self._hidden
            there += [np.asarray(0.3 + 0.7 * shifted)] * self._hidden
        apart = _apart(z, u, _stacked(goals))
        apart[:, len(self._obstacles) :] += _BEYOND
        return apart, _stacked(there).real

    def _fire(self, z: Vectors, alive: Numbers, cards: Cards, spots: Mapping[str, Spot]) -> Numbers:
        """The damage that each attacker can expect in a round."""
        posts, facings = (_stacked([getattr(spots[v.id], part) for v in self._defenders]) for part in "zu")
        nearness = alive / (1 + (np.maximum(_apart(posts, facings, z), 0) / _CHASE) ** 3)
        powers = []
        for defender in self._defenders:
            guns, _, close = _strength(self.view, defender, 2, 3)
            stake, drawn = self.stakes[defender.id], cards[defender.id]
            fitness = 0.6 * stake.survives(drawn) + 0.4 * stake.health_left(drawn) / defender.hits
            powers.append(_DEFENCE * (guns + close / 2) * fitness)
        shares = nearness / (0.4 + nearness.sum(axis=1, keepdims=True))
        return np.asarray((_stacked(powers)[:, None] * shares).sum(axis=0) * 1.25 / np.maximum(alive, 0.05))


def _ramp(spare: Numbers) -> Numbers:
    """The chance of getting there, with so many inches to spare on a usual roll."""
    return np.asarray(np.clip(0.4 + spare / 14, 0, 1))
