"""Where rivals are likely to be, phase by phase. Their routes are secret, so each is taken to follow the track."""

from math import radians

import numpy as np

from rules.core.board.batch import Numbers, Vectors
from rules.core.board.sight import wrapped
from rules.core.model import Seat
from rules.grand_prix.ground import is_parked
from rules.grand_prix.planning.lookahead import shapes, start
from rules.grand_prix.position import Position, base_of, track_of
from rules.grand_prix.state import PHASE_LENGTH, Racer


def crowding(at: Position, racer: Racer, points: Vectors, distances: Numbers) -> dict[Seat, Numbers]:
    """For each rival and each row of `points`, from 0 for well clear to 1 for a likely collision."""
    track, base, order = track_of(at), base_of(at, racer), at.state.slowest_first()
    phases, found = np.maximum(0, np.ceil((distances - racer.turbo) / PHASE_LENGTH)), {}
    for rival in at.state.rivals(racer.seat):
        z, u = start([rival.pose])
        if is_parked(rival) or abs(z[0] - complex(base.x, base.y)) > distances[-1] + rival.left + rival.turbo:
            continue
        # In the middle of a round, those who go first have had this phase already.
        had = (order.index(rival) < order.index(racer)) and not at.state.phase
        gone = rival.turbo + np.clip((phases - 1 + had) * PHASE_LENGTH, 0, rival.left)
        ahead = z[0] + u[0] * rival.left * 0.8
        turn = radians(wrapped(track.direction((ahead.real, ahead.imag)) - rival.pose[2]))
        rate = np.array([max(-1.0, min(1.0, turn)) / max(1, rival.speed)])
        theirs = z + u * shapes(np.array([rival.turbo]), rate, np.array([rival.left]), gone).points
        other = base_of(at, rival)
        reach, doubt = (base.a + other.a + base.b + other.b) / 2, 0.5 + gone / 8
        found[rival.seat] = (
            np.clip((reach - abs(points - theirs)) / doubt + 0.7, 0, 1) / (1 + gone / 24)
        ).max(axis=-1)
    return found
