"""What a move comes to, in a few words."""

from rules.rolling_road.layout import Course, Layout
from rules.rolling_road.moves import Move
from rules.rolling_road.position import meeting, name_of
from rules.rolling_road.state import LENGTH, SCROLL, Leg, Unit


def outcome(
    layout: Layout, unit: Unit, move: Move, course: Course, leg: Leg, *, more_to_come: bool = False
) -> list[str]:
    """Nothing for a clear road. With `more_to_come`, the unit goes flat out from there."""
    at, found = layout.at, []
    if course.leaves:
        return ["exits!" if course.leaves == "exited" else "leaves the table and is lost"]
    if other := at.state.find(course.met or ""):
        found.append(f"{meeting(at, unit, other, leg)} {name_of(at, other)}")
    elif course.length < move.distance - 0.1:
        found.append(f'room for only {round(course.length, 1):g}"')
    strike = layout.striker(course.start.at(course.end), SCROLL if more_to_come else 2 * SCROLL)
    if strike and (thing := at.state.find(strike[1])):
        name, when = name_of(at, thing), "this" if strike[0] < SCROLL else "next"
        found.append(
            f"⚠️ needs that roll to dodge {name}" if more_to_come else f"⚠️ struck by {name} {when} turn"
        )
    return found


def reason(layout: Layout, unit: Unit, move: Move) -> list[str]:
    """Why a suggested move is not straight on at full speed."""
    if move == Move(unit.speed):
        return []
    straight = layout.course(unit, Move(unit.speed))
    strike = layout.striker(straight.start.at(straight.end), LENGTH)
    key = straight.met or (strike and strike[1])
    return [f"to avoid {key}"] if key and key != layout.course(unit, move).met else []
