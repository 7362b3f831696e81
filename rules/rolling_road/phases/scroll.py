"""The road rolls back at the end of every player turn (ROAD-11, ROAD-12)."""

from rules.core.engine.table import Step
from rules.rolling_road.events.combat import Shoved
from rules.rolling_road.events.race import Scrolled
from rules.rolling_road.layout import AHEAD, BACK, CLEARANCE, objective_shape, slid
from rules.rolling_road.phases.collisions import claim, collide, nudge
from rules.rolling_road.phases.losses import end_broken_fights, leave
from rules.rolling_road.position import Race, name_of, scrolls, shape_of
from rules.rolling_road.state import SCROLL, Terrain, Thing, Unit
from rules.rolling_road.sweeps import run_up


class Scroll(Step, kind="scroll"):
    def run(self, table: Race) -> None:
        table.emit(Scrolled())
        _Sweep(table).run()
        state = table.state
        state.terrain = {key: piece for key, piece in state.terrain.items() if piece.pose[0] >= 0}
        state.objectives = [objective for objective in state.objectives if objective[0] >= 0]
        for unit in state.on_table():
            if shape_of(table, unit).x < 0:
                leave(table, unit, "left behind")
        # Whoever broke through gives way to what it is inside.
        for unit in sorted(state.on_table(), key=lambda unit: scrolls(table, unit)):
            nudge(table, unit)
        end_broken_fights(table)


def _was(thing: Thing) -> str:
    """A wreck goes by its vehicle's id, so that whoever broke through the one is not struck by the other."""
    return (thing.wreck_of if isinstance(thing, Terrain) else None) or thing.id


class _Sweep:
    """All that scrolls moves together, stopping at each contact, the nearest first (ROAD-R6)."""

    def __init__(self, table: Race) -> None:
        self.table = table
        self.to_go = SCROLL
        # Whatever else is on the table moves, the wrecks and passengers that this scroll makes included.
        self.standing = [unit.id for unit in table.state.on_table() if not scrolls(table, unit)]
        self.carried: set[str] = set()
        self.passed: set[tuple[str, str]] = set()

    def run(self) -> None:
        while contact := self._next_contact():
            distance, unit, thing = contact
            self._advance(max(0.0, distance - CLEARANCE))
            if thing.id in self.carried:
                self.table.emit(Shoved(unit=name_of(self.table, unit), inches=self.to_go))
            elif collide(self.table, unit, thing, "struck", self.to_go):
                self.passed.add((unit.id, _was(thing)))
                continue
            self.standing.remove(unit.id)
            self.carried.add(unit.id)
        self._advance(self.to_go)

    def _sorted(self) -> tuple[list[Unit], list[Thing]]:
        things = self.table.state.things()
        standing = [thing for thing in things if isinstance(thing, Unit) and thing.id in self.standing]
        return standing, [thing for thing in things if thing.id not in self.standing]

    def _next_contact(self) -> tuple[float, Unit, Thing] | None:
        standing, moving = self._sorted()
        shapes = {thing.id: shape_of(self.table, thing) for thing in (*standing, *moving)}
        contacts = [
            (run_up(shapes[thing.id], BACK, shapes[unit.id]), unit, thing)
            for unit in standing
            for thing in moving
            if (unit.id, _was(thing)) not in self.passed
        ]
        return min((one for one in contacts if one[0] < self.to_go), key=lambda one: one[0], default=None)

    def _advance(self, distance: float) -> None:
        table, state = self.table, self.table.state
        standing, moving = self._sorted()
        for objective in list(state.objectives):
            marker = objective_shape(objective)
            reaches = [(run_up(shape_of(table, unit), AHEAD, marker), unit.id) for unit in standing]
            if reaches and min(reaches)[0] <= distance:
                claim(table, state.units[min(reaches)[1]], objective)
        state.objectives = [(round(x - distance, 4), y) for x, y in state.objectives]
        for thing in moving:
            thing.pose = slid(shape_of(table, thing), BACK, distance)
        self.to_go -= distance
