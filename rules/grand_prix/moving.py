"""Changing where a vehicle is, with all that follows from that alone: gates, laps and fans."""

from collections.abc import Sequence
from math import ceil, copysign

from rules.core.board.paths import Leg, Path, first_contact
from rules.core.board.scene import Point
from rules.core.board.sight import wrapped
from rules.core.board.track import GATES, finished, lap
from rules.grand_prix.events.damage import FanFlattened
from rules.grand_prix.events.race import LapBegun
from rules.grand_prix.ground import clear_spot, fan_base, first_met
from rules.grand_prix.position import Race, base_of, laps_of, track_of
from rules.grand_prix.routes import Stretch
from rules.grand_prix.state import TURBO_PHASE, Racer

GLANCE, WALL_ROOM = 1.5, 1.0
SLACK = 1e-6
"""Less than this is no distance at all."""


def course(path: Path, share: float) -> list[Point]:
    """Along a path of one leg, in steps short enough to take for straight."""
    steps = max(1, ceil(path.legs[0].length * share / 1.5)) if path.legs[0].curve else 1
    return [path.pose(share * step / steps)[:2] for step in range(steps + 1)]


def travel(table: Race, racer: Racer, leg: Leg, share: float, *, driven: bool = False) -> None:
    state, path, base = table.state, Path(racer.pose, [leg]), base_of(table, racer)
    for fan in [] if racer.airborne else list(state.fans):
        if first_contact(path, base, [fan_base(fan.at)], 0, share)[1]:
            state.fans.remove(fan)
            table.emit(FanFlattened(seat=racer.seat, owner=fan.seat))
    racer.pose, racer.moved = path.pose(share), racer.moved or (driven and share > 0)
    _pass_through(table, racer, course(path, share), driven=driven)


def swing(table: Race, racer: Racer, heading: float) -> None:
    before = racer.pose[:2]
    racer.pose = clear_spot(table, racer, (*before, heading))
    _pass_through(table, racer, [before, racer.pose[:2]], driven=False)


def glance_off(table: Race, racer: Racer, away: float) -> None:
    """GP-H8. Nothing can reverse, so two that touch at an angle would otherwise hold each other for ever."""
    leg = Leg(GLANCE + WALL_ROOM, slant=copysign(90, wrapped(away - racer.pose[2])))
    met = first_met(table, racer, racer.pose, leg, None)
    # One set right against a wall could not steer clear of it.
    room = met.share * leg.length - WALL_ROOM * met.solid
    travel(table, racer, leg, max(0.0, min(GLANCE, room)) / leg.length)


def _pass_through(table: Race, racer: Racer, points: Sequence[Point], *, driven: bool) -> None:
    state = table.state
    racer.trail += [(round(x, 2), round(y, 2)) for x, y in points[1:] if (x, y) != points[0]]
    for distance in track_of(table).crossings(racer.gates, points):
        racer.gates += 1
        if finished(racer.gates, laps_of(table)):
            needed = (racer.share - racer.stint + distance) / racer.share if driven else 1.0
            racer.home = (state.round, state.phase, needed)
            return
        if racer.gates % GATES == 1 and racer.gates > 1:
            table.emit(LapBegun(seat=racer.seat, lap=lap(racer.gates)))


def spend(table: Race, racer: Racer, distance: float) -> None:
    """Take a distance that has been driven off the phase, the move and the route."""
    _use_up(table, racer, distance)
    if racer.route and table.state.phase != TURBO_PHASE:
        length, bend = racer.route[0]
        racer.route[:1] = [Stretch(length - distance, bend)] if length - distance > SLACK else []


def forfeit(table: Race, racer: Racer) -> None:
    _use_up(table, racer, racer.stint)


def _use_up(table: Race, racer: Racer, distance: float) -> None:
    racer.stint = max(0.0, racer.stint - distance)
    if table.state.phase != TURBO_PHASE:
        racer.left = racer.left - distance if racer.left - distance > SLACK else 0.0


def stop(racer: Racer) -> None:
    """GP-R9."""
    racer.left = racer.stint = racer.turbo = 0
    racer.gear, racer.stopped, racer.airborne, racer.face = 1, True, False, None
