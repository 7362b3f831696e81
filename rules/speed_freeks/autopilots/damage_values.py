"""What damage to each thing means for winning. Values are on the scale of a route's appraisal."""

from dataclasses import dataclass
from functools import cached_property
from math import factorial

import numpy as np

from rules.core.board.batch import Numbers
from rules.speed_freeks import odds
from rules.speed_freeks.combat import kill_points, worth
from rules.speed_freeks.position import Position, profile_of, scenario_of
from rules.speed_freeks.scenarios.victory import last_round
from rules.speed_freeks.state import Obstacle, Target

_CARDS = np.arange(25)
_MEANS = np.linspace(0, 12, 25)
_POISSON = np.exp(-_MEANS[:, None]) * _MEANS[:, None] ** _CARDS / [float(factorial(n)) for n in _CARDS]
_CARD_DAMAGE, _KILL_POINT = 1.25, 4.0
_LAST_BLOW = (1.0, 0.55, 0.35, 0.25)
"""By rounds to come, the share of a vehicle's value that only wrecking it takes away."""


@dataclass(frozen=True)
class CardStakes:
    """For each number of cards that a thing could draw, the value lost and the Hits that it has left."""

    losses: Numbers
    health: Numbers

    @property
    def whole(self) -> float:
        return float(self.losses[-1])

    def after(self, cards: int) -> "CardStakes":
        """With this many drawn for certain."""
        counts = np.minimum(_CARDS + cards, _CARDS[-1])
        return CardStakes(self.losses[counts], self.health[counts])

    @cached_property
    def _by_mean(self) -> Numbers:
        return np.asarray(np.stack([self.losses, np.minimum(self.health, 1), self.health]) @ _POISSON.T)

    def loss(self, mean_cards: Numbers) -> Numbers:
        return np.asarray(np.interp(mean_cards, _MEANS, self._by_mean[0]))

    def survives(self, mean_cards: Numbers) -> Numbers:
        return np.asarray(np.interp(mean_cards, _MEANS, self._by_mean[1]))

    def health_left(self, mean_cards: Numbers) -> Numbers:
        return np.asarray(np.interp(mean_cards, _MEANS, self._by_mean[2]))


def stake_in(at: Position, target: Target) -> CardStakes:
    if isinstance(target, Obstacle):
        health = np.maximum(target.health - _CARDS, 0.0)
        return CardStakes((target.health - health) * worth(at, at.state.attacker or 0, target), health)
    to_come = min(last_round(at) - at.state.round, len(_LAST_BLOW) - 1)
    guns = profile_of(at, target).guns
    firepower = sum(odds.mean_cards(odds.Attack(gun.shots, 3, 1, damage=gun.damage)) for gun in guns)
    scored = scenario_of(at).victory == "kills"
    prize = _KILL_POINT * kill_points(at, target) if scored else 0.6 * target.hits
    health = np.maximum(target.health - _CARD_DAMAGE * _CARDS, 0)
    standing, share = np.minimum(health, 1), _LAST_BLOW[to_come]
    left = standing * share + (1 - share) * health / target.hits
    return CardStakes((prize + 0.7 * firepower * to_come) * (left[0] - left), health)
