"""Rolling for speed, and carrying out a side's moves."""

from collections.abc import Iterable, Mapping

from rules.core.board.shapes import Shape
from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Plan
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.rolling_road.events.combat import Shocked
from rules.rolling_road.events.race import Moved, SpeedRolled, UnitTrack
from rules.rolling_road.layout import Layout
from rules.rolling_road.moves import Move
from rules.rolling_road.orders import STEER
from rules.rolling_road.phases.collisions import claim, collide, nudge, touched_objectives
from rules.rolling_road.phases.losses import check_morale, end_broken_fights, leave
from rules.rolling_road.planning import choices
from rules.rolling_road.planning.planned_turn import moves_in
from rules.rolling_road.position import (
    Race,
    meeting,
    movers,
    name_of,
    scrolls,
    shape_of,
    speed_bonus,
    speed_dice,
)
from rules.rolling_road.state import Leg, Thing, Unit
from rules.rolling_road.sweeps import unit_vector

_RULES = {"move": ["ROAD-5", "ROAD-8", "ROAD-R2"], "flat-out": ["ROAD-7", "ROAD-R2"], "hop": ["ROAD-9"]}


class StartMoves(Step, kind="start_moves"):
    def run(self, table: Race) -> None:
        roll_speeds(table, movers(table, table.state.active), "move")
        table.then(PlanTurn())


class PlanTurn(Asks, kind="plan_turn"):
    """The one question of a turn that no standing order answers."""

    def question(self, table: Race) -> Plan | None:
        parts = choices.turn_parts(table)
        if not parts:
            return None
        return Plan(
            seat=table.state.active,
            task="plan your turn",
            hint="Your plan:" if table.state.round > 1 else "",
            lesson='**Flat out** rolls a second move in place of shooting. Then the terrain rolls 12" back.',
            subject="move",
            parts=parts,
            confirm="Drive for the exit",
            moves=True,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        table.state.intents = Plan.picks(answer)
        SideMoves(table, "move").all(moves_in(table, table.state.intents, "move"))


class PlanMoves(Asks, kind="plan_moves"):
    """For those who have rolled to go flat out, or for an assault move."""

    leg: Leg

    def question(self, table: Race) -> Plan | None:
        parts = choices.move_parts(table, self.leg)
        if not parts:
            return None
        task = "make your assault moves" if self.leg == "hop" else "go flat out"
        return Plan(
            seat=table.state.active,
            task=task,
            order=STEER.key,
            subject=self.leg,
            parts=parts,
            confirm="Go",
            moves=True,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        SideMoves(table, self.leg).all(moves_in(table, Plan.picks(answer), self.leg))


def roll_speeds(table: Race, units: Iterable[Unit], leg: Leg) -> None:
    speeds = {}
    for unit in units:
        dice = table.roll(f"{unit.id} speed", 6, 1 if leg == "hop" else speed_dice(table, unit), unit.seat)
        speeds[unit.id] = unit.speed = max(dice) + speed_bonus(table, unit)
    if speeds:
        table.emit(SpeedRolled(speeds=speeds))


class SideMoves:
    """Moves are told together, on one line, until something happens to one of them."""

    def __init__(self, table: Race, leg: Leg) -> None:
        self.table, self.leg = table, leg
        self._untold: list[UnitTrack] = []

    def all(self, moves: Mapping[str, Move]) -> None:
        for key, move in moves.items():
            unit = self.table.state.units[key]
            if unit.pose and not scrolls(self.table, unit):
                self._one(unit, move)
                nudge(self.table, unit)
                end_broken_fights(self.table)
            unit.speed = 0
        self._tell()

    def _tell(self) -> None:
        if self._untold:
            seat = self.table.state.active
            self.table.emit(Moved(seat=seat, leg=self.leg, tracks=self._untold, rules=_RULES[self.leg]))
            self._untold = []

    def _one(self, unit: Unit, move: Move) -> None:
        table, way = self.table, unit_vector(move.bearing)
        passed: list[str] = []
        while unit.pose and not scrolls(table, unit):
            course = Layout(table).course(unit, move, passed)
            unit.pose, move = course.end, move._replace(distance=move.distance - course.length)
            if course.length >= 0.05:
                track = UnitTrack(
                    unit=unit.id, start=course.start[:2], end=course.end[:2], inches=course.length
                )
                self._untold.append(track)
            for objective in touched_objectives(table, course.start, way, course.length):
                self._tell()
                claim(table, unit, objective)
            if course.leaves:
                self._tell()
                leave(table, unit, course.leaves)
            other = table.state.find(course.met) if course.met else None
            if other is None or not self._gets_past(unit, other, move):
                return
            passed.append(other.id)

    def _gets_past(self, unit: Unit, other: Thing, move: Move) -> bool:
        how = meeting(self.table, unit, other, self.leg)
        if how == "stops at":
            return False
        self._tell()
        if how == "shocks":
            self._shock(unit, self.table.state.units[other.id], move)
            return True
        unit.rammed = unit.sheet in self.table.content.vehicles
        return collide(self.table, unit, other, how)

    def _shock(self, tank: Unit, squad: Unit, move: Move) -> None:
        table = self.table
        table.emit(Shocked(tank=name_of(table, tank), squad=name_of(table, squad)))
        check_morale(table, squad)
        hull, (dx, dy), half = shape_of(table, tank), unit_vector(move.bearing), move.distance / 2
        path = Shape(
            hull.x + dx * half, hull.y + dy * half, move.bearing, half + hull.radius, hull.radius, False
        )
        squad.pose = Layout(table).nearest_room(squad, shape_of(table, squad)[:3], clear_of=path)
