"""Where the ground scrolls, one vehicle runs as fast as it can, until the rest of the field has fallen away."""

from collections.abc import Sequence

import numpy as np

from rules.core.board.batch import Numbers, Vectors
from rules.speed_freeks.advice import vroom_shares
from rules.speed_freeks.journey import on_tail_board, scrolled
from rules.speed_freeks.planning.appraisal import Appraisal
from rules.speed_freeks.position import Position, profile_of, shape_of
from rules.speed_freeks.state import MOST_VROOM, Vehicle

_MOVES_AHEAD, _MOST_SCROLLS = 3, 2
_INCH, _RIVAL, _FRIEND, _WIN = 0.4, 3.0, 1.0, 50.0
"""What an inch east, a vehicle dropped and the last rival dropped are worth, on the scale of an appraisal."""


def runner(at: Position, mob: Sequence[Vehicle]) -> Vehicle:
    """The one that would lead after a few moves, each of which gains the length of its base."""
    return max(mob, key=lambda vehicle: vehicle.pose[0] + _MOVES_AHEAD * 2 * profile_of(at, vehicle).a)


def runner_first(at: Position, mob: Sequence[Vehicle], dice: int) -> list[int]:
    """Shares of the Vroom dice."""
    first = mob.index(runner(at, mob))
    most = min(MOST_VROOM, dice - len(mob) + 1)
    shares = vroom_shares(at, [*mob[:first], *mob[first + 1 :]], dice - most)
    return [*shares[:first], most, *shares[first:]]


class Breakaway(Appraisal):
    beam_width = 120

    def flight(self, z: Vectors, u: Vectors) -> Numbers:
        state, seat, boards = self.at.state, self.vehicle.seat, self.at.state.boards
        rivals = state.enemies_of(seat)
        friends = [friend for friend in state.mob_of(seat) if friend.id != self.vehicle.id]
        drops = -(20.0 if state.scroll_due else 3.0) * (z.real - self.profile.a <= boards[0][2])
        for _ in range(_MOST_SCROLLS):
            theirs, ours = (
                sum(on_tail_board(shape_of(self.at, vehicle), boards) for vehicle in side)
                for side in (rivals, friends)
            )
            worth = _RIVAL * theirs - _FRIEND * ours + _WIN * (theirs == len(rivals))
            drops = np.where(z.real + self.profile.a * abs(u.real) > boards[-1][0], worth, drops)
            boards = scrolled(boards)
        return np.asarray(_INCH * (z.real - self.vehicle.pose[0]) + 2.5 * u.real + drops)
