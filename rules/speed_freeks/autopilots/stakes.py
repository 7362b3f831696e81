"""What damage to each thing means for winning. Values are on the scale of a route's appraisal."""

from math import factorial

import numpy as np

from rules.core.geometry.batch import Numbers
from rules.speed_freeks import odds
from rules.speed_freeks.combat import kill_points, worth
from rules.speed_freeks.position import Position, profile_of, scenario_of
from rules.speed_freeks.scenarios.victory import last_round
from rules.speed_freeks.state import Obstacle, Target, Vehicle

_CARDS = np.arange(25)
_MEANS = np.linspace(0, 12, 25)
_POISSON = np.exp(-_MEANS[:, None]) * _MEANS[:, None] ** _CARDS / [float(factorial(n)) for n in _CARDS]
_CARD_DAMAGE, _KILL_POINT = 1.25, 4.0
_UNSCRATCHED = (1.0, 0.55, 0.35, 0.25)
"""By rounds to come, the share of a vehicle's value that only the last blow takes."""


def firepower(at: Position, vehicle: Vehicle) -> float:
    """The cards that all its guns deal in a usual round."""
    guns = profile_of(at, vehicle).guns
    return sum(odds.mean_cards(odds.Attack(gun.shots, 3, 1, damage=gun.damage)) for gun in guns)


class Stake:
    def __init__(self, at: Position, target: Target) -> None:
        if isinstance(target, Obstacle):
            self._losses = np.minimum(_CARDS, target.health) * worth(at, at.state.attacker or 0, target)
            self._survival = _POISSON @ (target.health > _CARDS)
            return
        to_come = min(last_round(at) - at.state.round, len(_UNSCRATCHED) - 1)
        scored = scenario_of(at).victory == "kills"
        prize = _KILL_POINT * kill_points(at, target) if scored else 0.6 * target.hits
        health = np.maximum(target.health - _CARD_DAMAGE * _CARDS, 0)
        self._survival = _POISSON @ np.minimum(health, 1)
        share = _UNSCRATCHED[to_come]
        left = np.minimum(health, 1) * share + (1 - share) * health / target.hits
        self._losses = (prize + 0.7 * firepower(at, target) * to_come) * (left[0] - left)

    @property
    def whole(self) -> float:
        return float(self._losses[-1])

    def of(self, cards: odds.Odds) -> float:
        """Of an attack whose exact odds are known."""
        return float(sum(float(chance) * self._losses[min(n, _CARDS[-1])] for n, chance in cards.items()))

    def survives(self, cards: Numbers) -> Numbers:
        return np.asarray(np.interp(cards, _MEANS, self._survival))

    def about(self, cards: Numbers) -> Numbers:
        """Of drawing this many cards on average."""
        return np.asarray(np.interp(cards, _MEANS, _POISSON @ self._losses))
