"""Shares out Vroom dice by what each vehicle could do with each number of trails."""

from collections.abc import Sequence

import numpy as np

from rules.core.board.batch import Numbers
from rules.speed_freeks import odds
from rules.speed_freeks.autopilots.replies import crashes, expected_spots
from rules.speed_freeks.autopilots.skirmish import Cards, Skirmish, Spot, spot_of
from rules.speed_freeks.planning.appraisal import Appraisal
from rules.speed_freeks.planning.search import Search
from rules.speed_freeks.routes import Kit, Route
from rules.speed_freeks.state import MOST_VROOM, Vehicle

_MOST_TRAILS, _ROUTES, _USUAL_DICE = 4, 60, 2
_SPIN = 1.0
"""What a spin costs, on the scale of an appraisal."""


def _merits(skirmish: Skirmish, vehicle: Vehicle) -> Numbers:
    """Of a stall, and of its best route of each length, with everyone else straight ahead."""
    view, spots = skirmish.view, expected_spots(skirmish, _USUAL_DICE)

    def merit(spot: Spot, cards: Cards) -> Numbers:
        there = spots | {vehicle.id: spot}
        return skirmish.value(skirmish.fought(there, cards, skirmish.shooters), there).ravel()

    merits, appraisal = [merit(spot_of(vehicle), {})[0]], Appraisal(view, vehicle)
    for points in range(1, _MOST_TRAILS + 1):
        rolled = vehicle.model_copy(update={"points": points, "bolt": False})
        search = Search(Kit(view, rolled), appraisal, Route())
        if not len(rows := search.distinct(search.value, 2.0)[:_ROUTES]):
            merits.append(merits[0] - vehicle.hits)
            continue
        ends = Spot(search.ends.z[rows, None], search.ends.heading[rows, None])
        merits.append(max(merit(ends, crashes(search, rows)) - _SPIN * search.spin[rows]))
    return np.array(merits)


def shares(skirmish: Skirmish, mob: Sequence[Vehicle], dice: int) -> list[int]:
    """Each spare die goes where it adds most on average."""
    gains = []
    for vehicle in mob:
        merits = _merits(skirmish, vehicle)
        means = [
            sum(
                float(chance) * merits[min(points, _MOST_TRAILS)] for points, chance in odds.points(n).items()
            )
            for n in range(MOST_VROOM + 1)
        ]
        gains.append([*np.diff(means), -np.inf])
    given = [1] * len(mob)
    for _ in range(dice - len(mob)):
        given[max(range(len(mob)), key=lambda place: gains[place][given[place]])] += 1
    return given
