"""The chance of losing a unit to its move, to the scroll, and to the guns that bear on where it ends."""

from collections.abc import Iterator

from rules.core.board.prospects import Prospect
from rules.core.board.scene import Fan, Overlay
from rules.core.board.shapes import within
from rules.core.engine.table import View
from rules.core.model import Seat
from rules.rolling_road.aiming import BOARDING_REACH, CHARGE_REACH, aim, can_fire
from rules.rolling_road.attacks import collision_hits
from rules.rolling_road.layout import AHEAD, Layout, Passage, slid
from rules.rolling_road.planning.chances import SURE, Attack, chances, shots_of
from rules.rolling_road.planning.odds import breakthrough
from rules.rolling_road.position import (
    Position,
    guns_of,
    hops,
    meeting,
    party,
    scrolls,
    shape_of,
    speed_bonus,
    squad_of,
)
from rules.rolling_road.state import SCROLL, Leg, Unit

_FASTEST = 6


def enemys_turn(layout: Layout, racing: list[str]) -> Layout:
    """The table as the enemy will find it: scrolled, with its own last turn forgotten and these units flat out."""
    state = layout.at.state
    units = dict(state.units)
    for key, unit in state.units.items():
        if unit.seat == state.active and key in racing:
            units[key] = unit.model_copy(update={"flat_out": True})
        elif unit.seat != state.active and (unit.flat_out or unit.rammed):
            units[key] = unit.model_copy(update={"flat_out": False, "rammed": False})
    later = Layout(
        View(state.model_copy(update={"units": units, "turn": state.turn + 1}), layout.at.content, None)
    )
    later.shapes = {
        key: shape.at(slid(shape, AHEAD, -SCROLL)) if key in layout.scrolling else shape
        for key, shape in layout.shapes.items()
    }
    return later


def _collisions(
    layout: Layout, unit: Unit, course: Passage | None, leg: Leg, *, dodges: bool
) -> tuple[list[Attack], float]:
    """The hits that it takes from its move and from this turn's scroll, and its chance of being pushed off the back."""
    at, ours = layout.at, layout.shapes[unit.id]
    hits: list[Attack] = []
    met = at.state.find(course.met or "") if course else None
    if met and (how := meeting(at, unit, met, leg)) in ("rams", "hits"):
        theirs = layout.shapes[met.id]
        hits.append((1, SURE, collision_hits(at, unit, met, ours, theirs, rams=how == "rams")[1]))
    if scrolls(at, unit):
        return hits, float(ours.x < SCROLL)
    strike = None if dodges else layout.striker(ours)
    if not (strike and (piece := at.state.find(strike[1]))):
        return hits, 0.0
    touching = ours.at(slid(ours, AHEAD, strike[0]))
    dealt, taken = collision_hits(at, unit, piece, touching, layout.shapes[piece.id], rams=False)
    pushed_off = ours.x < SCROLL - strike[0]
    return [*hits, (1, SURE, taken)], pushed_off * (1 - breakthrough(at, piece, dealt))


def _guns(later: Layout, unit: Unit) -> tuple[list[Attack], list[str], list[str]]:
    """The shots that bear on it, who fires them, and who else could attack it after a move."""
    at, ours = later.at, later.shapes[unit.id]
    shots: list[Attack] = []
    attackers, reachers = [], []
    for carrier in at.state.on_table(1 - unit.seat):
        theirs = later.shapes.get(carrier.id)
        if theirs is None or theirs.x < 0:
            continue
        firing = [one for one in party(at, carrier) if can_fire(at, one)]
        aims = [aimed for one in firing if (aimed := aim(later, one, at.state.units[unit.id]))]
        shots += shots_of(*aims)
        if aims:
            attackers.append(carrier.id)
        elif not scrolls(at, carrier):
            melee = CHARGE_REACH if squad_of(at, carrier) else BOARDING_REACH
            furthest = max([melee, *(gun.range for one in firing for gun in guns_of(at, one).values())])
            reachers += [carrier.id] * within(theirs, ours, furthest + _FASTEST + speed_bonus(at, carrier))
    return shots, attackers, reachers


def prospect(
    layout: Layout, later: Layout, unit: Unit, course: Passage | None, leg: Leg, *, racing: bool
) -> Prospect:
    """With no gain yet. A unit that is `racing` goes on flat out, and is judged from where that move begins."""
    if unit.id not in layout.shapes:
        lost = float(bool(course and course.leaves == "left behind"))
        return Prospect("", wreck=lost, lost=lost)
    hits, off_the_back = _collisions(layout, unit, course, leg, dodges=racing)
    shots, attackers, reachers = _guns(later, unit)
    wreck, lost = (
        off_the_back + (1 - off_the_back) * chances(layout.at, unit, attacks).kill
        if attacks
        else off_the_back
        for attacks in (hits, [*hits, *shots])
    )
    return Prospect("", (), wreck, lost, tuple(attackers), tuple(reachers))


def _ranges(at: Position, carrier: Unit, *, moving: bool) -> Iterator[Fan]:
    shape, ranges = (
        shape_of(at, carrier),
        [g.range for one in party(at, carrier) for g in guns_of(at, one).values()],
    )
    if ranges:
        yield Fan("unmoved" if moving else "guns", shape[:3], 360, max(ranges) + shape.a, carrier.seat)


def threats(at: Position, seat: Seat) -> Overlay:
    enemies = at.state.on_table(1 - seat)
    return Overlay(
        fans=tuple(fan for unit in enemies for fan in _ranges(at, unit, moving=not scrolls(at, unit)))
    )


def reach(at: Position, vehicle: str) -> Overlay:
    """Its guns, and the most that it could move in a turn."""
    unit = at.state.units.get(vehicle)
    if unit is None or not (carrier := at.state.carrier(unit)).pose:
        return Overlay()
    inches = (2 + hops(at, carrier)) * (_FASTEST + speed_bonus(at, carrier))
    drive = [Fan("reach", carrier.pose, 360, inches, carrier.seat)] * (not scrolls(at, carrier))
    return Overlay(fans=(*_ranges(at, carrier, moving=False), *drive))
