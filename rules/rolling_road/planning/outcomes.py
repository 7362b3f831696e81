"""What a move comes to, in a few words."""

from rules.rolling_road.layout import Course, Layout
from rules.rolling_road.moves import Move
from rules.rolling_road.position import meeting, name_of
from rules.rolling_road.state import SCROLL, Leg, Unit


def outcome(
    layout: Layout, unit: Unit, move: Move, course: Course, leg: Leg, *, more_to_come: bool = False
) -> list[str]:
    """Nothing for a clear road. With `more_to_come` the scroll is left out, as the unit will not stay there."""
    at, found = layout.at, []
    if course.leaves:
        return ["exits!" if course.leaves == "exited" else "leaves the table and is lost"]
    if other := at.state.find(course.met or ""):
        found.append(f"{meeting(at, unit, other, leg)} {name_of(at, other)}")
    elif course.length < move.distance - 0.1:
        found.append(f"has room for only {round(course.length, 1):g}″")
    strike = None if more_to_come else layout.striker(course.start.at(course.end), 2 * SCROLL)
    if strike and (thing := at.state.find(strike[1])):
        found.append(f"⚠️ {name_of(at, thing)} hits it {'this' if strike[0] < SCROLL else 'next'} turn")
    return found
