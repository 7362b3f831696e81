"""What a move comes to, in a few words."""

from typing import NamedTuple

from rules.core.board.shapes import Shape
from rules.core.wording import percent
from rules.rolling_road.attacks import collision_hits
from rules.rolling_road.layout import AHEAD, Layout, Passage, slid
from rules.rolling_road.moves import Move
from rules.rolling_road.planning import chances
from rules.rolling_road.planning.odds import breakthrough
from rules.rolling_road.position import meeting, name_of
from rules.rolling_road.state import LENGTH, SCROLL, Leg, Thing, Unit


class Told(NamedTuple):
    deeds: list[str]
    hazards: list[str]


def outcome(
    layout: Layout,
    unit: Unit,
    move: Move,
    course: Passage,
    leg: Leg,
    *,
    more_to_come: bool = False,
    brief: bool = False,
) -> Told:
    """Nothing for a clear road. With `more_to_come`, the unit goes flat out from there."""
    at, told = layout.at, Told([], [])
    if course.leaves:
        return Told(["exits!" if course.leaves == "exited" else "leaves the table"], [])
    ours = course.start.at(course.end)
    if other := at.state.find(course.met or ""):
        how = meeting(at, unit, other, leg)
        odds = f" ({_odds(layout, unit, other, ours, rams=how == 'rams')})" if how in ("rams", "hits") else ""
        told.deeds.append(f"{how} {other.id if brief else name_of(at, other)}{odds}")
    elif course.length < move.distance - 0.1:
        told.deeds.append(f'room for only {round(course.length, 1):g}"')
    strike = layout.striker(ours, SCROLL if more_to_come else 2 * SCROLL)
    if strike and strike[1] != course.met and (thing := at.state.find(strike[1])):
        name = thing.id if brief else name_of(at, thing)
        if more_to_come:
            told.hazards.append(f"must dodge {name}")
        elif brief:
            told.hazards.append(f"struck by {name}")
        else:
            odds = _odds(layout, unit, thing, ours.at(slid(ours, AHEAD, strike[0])), rams=False)
            told.hazards.append(f"struck by {name} {'this' if strike[0] < SCROLL else 'next'} turn ({odds})")
    elif strike:
        told.hazards.append("in its path")
    return told


def _odds(layout: Layout, unit: Unit, other: Thing, ours: Shape, *, rams: bool) -> str:
    at = layout.at
    dealt, taken = collision_hits(at, unit, other, ours, layout.shapes[other.id], rams=rams)
    if rams:
        return chances.of_ram(at, unit, other, dealt, taken)
    return f"{percent(breakthrough(at, other, dealt))} to break through"


def reason(layout: Layout, unit: Unit, move: Move) -> list[str]:
    """Why a suggested move is not straight on at full speed."""
    if move == Move(unit.speed):
        return []
    straight = layout.course(unit, Move(unit.speed))
    strike = layout.striker(straight.start.at(straight.end), LENGTH)
    key = straight.met or (strike and strike[1])
    taken = layout.course(unit, move)
    waits_for = None if move.distance else layout.striker(taken.start, LENGTH)
    return [f"to avoid {key}"] if key and key not in (taken.met, waits_for and waits_for[1]) else []
