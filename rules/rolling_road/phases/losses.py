"""Units leaving the table: by the exit, off the back, or in pieces."""

from rules.core.board.shapes import within
from rules.rolling_road.aiming import BOARDING_REACH
from rules.rolling_road.attacks import Hit
from rules.rolling_road.events.combat import Blasted, MoraleTested, Stranded, Toll
from rules.rolling_road.events.race import LeftRoad
from rules.rolling_road.layout import Layout
from rules.rolling_road.phases.damage import land, unharmed
from rules.rolling_road.position import SIDE, Race, armour_of, name_of, party, shape_of, squad_of
from rules.rolling_road.state import Fate, Terrain, Unit
from rules.rolling_road.victory import EXIT_POINTS

_INSIDE, _NEARBY = 4, 3
"""The Strength of an explosion."""


def remove(table: Race, unit: Unit, fate: Fate) -> None:
    unit.pose, unit.aboard, unit.fate = None, None, fate
    end_broken_fights(table)


def leave(table: Race, unit: Unit, fate: Fate) -> None:
    """With its passengers."""
    going = party(table, unit)
    for one in reversed(going):
        remove(table, one, fate)
    points = EXIT_POINTS * len(going) if fate == "exited" else 0
    names, rule = [name_of(table, one) for one in going], "ROAD-R4" if points else "ROAD-R5"
    table.emit(LeftRoad(seat=unit.seat, units=names, fate=fate, points=points, rules=[rule]))


def end_broken_fights(table: Race) -> None:
    """ROAD-20."""

    def lasts(fight: tuple[str, str]) -> bool:
        one, other = (table.state.units[key] for key in fight)
        aboard = one.aboard and other.aboard
        return bool(aboard) and within(shape_of(table, one), shape_of(table, other), BOARDING_REACH)

    table.state.fights = list(filter(lasts, table.state.fights))


def clear_up(table: Race, *harms: Toll) -> None:
    """Take away whatever these ruined, once they have been told."""
    state = table.state
    for harm in harms:
        if harm.ruin == "smashed":
            del state.terrain[harm.target]
        elif harm.ruin and not (unit := state.units[harm.target]).fate:
            if harm.ruin == "wiped out":
                remove(table, unit, "destroyed")
            else:
                _destroy(table, unit, explodes=harm.ruin == "explodes")


def _destroy(table: Race, vehicle: Unit, *, explodes: bool) -> None:
    state, hull = table.state, shape_of(table, vehicle)
    passengers, caught = state.passengers(vehicle), []
    if explodes:
        [reach] = table.roll("blast", 6)
        squads = [unit for unit in state.on_table() if squad_of(table, unit)]
        caught = [(unit, _NEARBY) for unit in squads if within(hull, shape_of(table, unit), reach)]
        caught += [(passengers, _INSIDE)] if passengers else []
    else:
        state.spawned += 1
        key = f"T{state.spawned}"
        state.terrain[key] = Terrain(
            id=key,
            name="Wreck",
            wreck_of=vehicle.id,
            pose=hull[:3],
            length=2 * hull.a,
            width=2 * hull.b,
            armour=armour_of(table, vehicle, SIDE),
            hull=1,
        )
    if passengers:
        passengers.aboard = None
    remove(table, vehicle, "destroyed")
    harms = [land(table, unharmed(table, unit), unit.models, Hit(strength)) for unit, strength in caught]
    if explodes:
        table.emit(Blasted(point=hull[:2], harms=harms))
    clear_up(table, *harms)
    if passengers and not passengers.fate:
        passengers.pose = Layout(table).nearest_room(passengers, (hull.x, hull.y, 0))
        table.emit(Stranded(unit=name_of(table, passengers)))


def check_morale(table: Race, unit: Unit, margin: int = 0, *, rallying: bool = False) -> None:
    """Embarked units never test, and one that is falling back tests only to rally."""
    unit.slain = 0
    if unit.pose and unit.falling_back == rallying:
        leadership = table.content.squads[unit.sheet].leadership
        unit.falling_back = sum(table.roll("morale", 6, 2, unit.seat)) > leadership - margin
        table.emit(MoraleTested(unit=name_of(table, unit), passed=not unit.falling_back, rallying=rallying))


def end_phase(table: Race) -> None:
    """Each squad that has lost a quarter of its models tests."""
    for unit in table.state.units.values():
        if unit.slain and 4 * unit.slain >= unit.models + unit.slain:
            check_morale(table, unit)
        unit.slain = 0
