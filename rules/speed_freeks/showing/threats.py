"""Arcs, ranges and reach, as something to draw."""

from collections.abc import Iterator
from typing import Literal

from rules.core.board.scene import Fan, Overlay
from rules.core.board.sight import ARCS
from rules.core.model import Seat
from rules.speed_freeks.combat import FIGHT_REACH
from rules.speed_freeks.planning.reach import moves
from rules.speed_freeks.position import BattleView, profile_of, yet_to_move
from rules.speed_freeks.state import Vehicle

_USUAL_DICE = 2


def _arcs(view: BattleView, vehicle: Vehicle, look: Literal["guns", "unmoved"], armed: bool) -> Iterator[Fan]:
    """The longest range in each quarter. Ranges run from the rim, and a fight needs no gun."""
    profile, (x, y, heading) = profile_of(view, vehicle), vehicle.pose
    for quarter, arc in enumerate(ARCS):
        reach = max([FIGHT_REACH, *(gun.range for gun in profile.guns if armed and arc in gun.arcs)])
        rim = (profile.a + profile.b) / 2 if quarter % 2 else profile.a
        yield Fan(look, (x, y, (heading + 90 * quarter) % 360), 90, rim + reach, vehicle.seat)


def threats(view: BattleView, seat: Seat) -> Overlay:
    """Until the splits are revealed, every mob is taken to have Shooting dice."""
    fans: list[Fan] = []
    for enemy in view.state.enemies_of(seat):
        mob = view.state.mobs[enemy.seat]
        armed = bool(mob.shooting) or not mob.vroom
        fans += _arcs(view, enemy, "unmoved" if yet_to_move(view, enemy) else "guns", armed)
    return Overlay(fans=tuple(fans))


def reach(view: BattleView, key: str) -> Overlay:
    """How far its roll, or else a usual roll of its dice, could take it."""
    vehicle = view.state.vehicles[key]
    if not vehicle.standing:
        return Overlay()
    ends, _ = moves(view, vehicle, max(vehicle.points, 0) or vehicle.vroom or _USUAL_DICE)
    furthest = Fan("reach", vehicle.pose, 360, round(float(abs(ends).max()), 2), vehicle.seat)
    return Overlay(fans=(*_arcs(view, vehicle, "guns", armed=True), furthest))
