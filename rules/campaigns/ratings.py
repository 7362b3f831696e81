"""A measure of strength that, unlike a rank, weighs every opponent."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
_SCALE = 40


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def shown(self) -> int:
        """1000 for a newcomer."""
        return round(self.mu * _SCALE)


def rated(before: Sequence[Rating], won: Sequence[bool]) -> list[Rating]:
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in before]
    after = _MODEL.rate(teams, ranks=[0 if winner else 1 for winner in won])
    return [Rating(rating.mu, rating.sigma) for (rating,) in after]
