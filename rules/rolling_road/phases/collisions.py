"""What happens when two things meet, by a move or by the scroll."""

from typing import Literal

from rules.core.board.scene import Point
from rules.core.board.shapes import Shape
from rules.rolling_road.attacks import collision_hits
from rules.rolling_road.events.combat import Collided
from rules.rolling_road.events.race import Claimed
from rules.rolling_road.layout import Layout, objective_shape
from rules.rolling_road.phases.damage import land, unharmed
from rules.rolling_road.phases.losses import clear_up
from rules.rolling_road.position import Race, name_of, shape_of, squad_of
from rules.rolling_road.state import Thing, Unit
from rules.rolling_road.sweeps import run_up

_RULES = {
    "rams": ["ROAD-16", "ROAD-B7"],
    "hits": ["ROAD-14", "ROAD-15", "ROAD-R7"],
    "struck": ["ROAD-12", "ROAD-15", "ROAD-R7"],
}


def collide(
    table: Race, unit: Unit, other: Thing, how: Literal["rams", "hits", "struck"], to_go: float = 0.0
) -> bool:
    """Each deals the other one hit. Returns whether `unit` gets through. `to_go` is the rest of a scroll."""
    ours, theirs = shape_of(table, unit), shape_of(table, other)
    deals, takes = collision_hits(table, unit, other, ours, theirs, rams=how == "rams")
    dealt = land(table, unharmed(table, other), 1, deals, unit.seat)
    taken = land(table, unharmed(table, unit), 1, takes)
    if how == "rams":
        through = dealt.ruin == "explodes"
    else:
        through = dealt.pierced or dealt.ruin == "smashed" or bool(squad_of(table, other))
    point = ((ours.x + theirs.x) / 2, (ours.y + theirs.y) / 2)
    pushed = 0.0 if through else to_go
    table.emit(
        Collided(
            how=how, point=point, unit=taken, other=dealt, through=through, pushed=pushed, rules=_RULES[how]
        )
    )
    clear_up(table, dealt, taken)
    return through


def touched_objectives(table: Race, shape: Shape, way: Point, distance: float) -> list[Point]:
    return [at for at in table.state.objectives if run_up(shape, way, objective_shape(at)) <= distance]


def claim(table: Race, unit: Unit, objective: Point) -> None:
    table.state.objectives.remove(objective)
    table.state.sides[unit.seat].objectives += 1
    table.emit(Claimed(seat=unit.seat, unit=name_of(table, unit)))


def nudge(table: Race, unit: Unit) -> None:
    """Out of whatever it has ended inside (ROAD-R7)."""
    if unit.pose:
        unit.pose = Layout(table).nearest_room(unit, unit.pose)
