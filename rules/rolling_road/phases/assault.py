"""The assault phase: charges, boarding, wreckin' balls and the Eldar assault move."""

from rules.core.engine.asking import Asks
from rules.core.engine.combat import successes
from rules.core.engine.decisions import Choose, Plan
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import option
from rules.rolling_road.aiming import COVER, assault_targets, ball_of, can_assault, charge_length, jink
from rules.rolling_road.attacks import BALL_HITS_ON, Hit, melee_hit, slips_on
from rules.rolling_road.events.combat import Charged, Fought, Leapt
from rules.rolling_road.layout import CLEARANCE, Layout, slid, towards
from rules.rolling_road.orders import ASSAULT, BOARDERS, FIGHT, HULL
from rules.rolling_road.phases.collisions import claim, nudge, touched_objectives
from rules.rolling_road.phases.damage import injure, land, unharmed, wound
from rules.rolling_road.phases.driving import PlanMoves, roll_speeds
from rules.rolling_road.phases.losses import clear_up
from rules.rolling_road.phases.melee import attack_hull, fight, overwatch
from rules.rolling_road.planning import choices
from rules.rolling_road.planning.odds import fight_value, hull_attack_value
from rules.rolling_road.position import Race, name_of, shape_of, squad_of, vehicle_of
from rules.rolling_road.state import Thing, Unit

_PARTING = 1.0


class StartAssaults(Step, kind="start_assaults"):
    """Boarding fights that are still locked carry on first."""

    def run(self, table: Race) -> None:
        state = table.state
        for pair in list(state.fights):
            if pair in state.fights:
                fight(table, state.units[pair[0]], state.units[pair[1]], charged=False)
        table.then(PlanAssaults())


class PlanAssaults(Asks, kind="plan_assaults"):
    def question(self, table: Race) -> Plan | None:
        parts = choices.assault_parts(table)
        return (
            Plan(seat=table.state.active, task="pick your assaults", order=ASSAULT.key, parts=parts)
            if parts
            else None
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        picks = Plan.picks(answer)
        table.then(*(Assault(unit=key, target=pick) for key, pick in picks.items() if table.state.find(pick)))
        if hopping := [key for key, pick in picks.items() if pick == choices.HOP]:
            table.then(StartHops(units=hopping))


class StartHops(Step, kind="start_hops"):
    units: list[str]

    def run(self, table: Race) -> None:
        roll_speeds(table, [unit for unit in table.state.on_table() if unit.id in self.units], "hop")
        table.then(PlanMoves(leg="hop"))


class Assault(Step, kind="assault"):
    """It lapses if an earlier one has taken its target away."""

    unit: str
    target: str

    def run(self, table: Race) -> None:
        unit, target = table.state.units[self.unit], table.state.find(self.target)
        if not (target and can_assault(table, unit) and target in assault_targets(Layout(table), unit)):
            return
        hull, defenders = vehicle_of(table, target), table.state.passengers(target)
        if vehicle_of(table, unit):
            _swing(table, unit, target)
        elif not unit.aboard:
            _charge(table, unit, target)
        elif hull and defenders and not hull.open_topped:
            table.then(MeetBoarders(boarders=unit.id, defenders=defenders.id))
        else:
            _board(table, unit, target, defenders)


class MeetBoarders(Asks, kind="meet_boarders"):
    """ROAD-21."""

    boarders: str
    defenders: str

    def question(self, table: Race) -> Choose:
        boarders, defenders = table.state.units[self.boarders], table.state.units[self.defenders]
        ride = table.state.carrier(defenders)
        fights = fight_value(table, boarders, defenders) < hull_attack_value(table, boarders, ride)
        return Choose(
            seat=defenders.seat,
            task="meet the boarders",
            hint=f"{name_of(table, boarders)} are boarding your {name_of(table, ride)}.",
            order=BOARDERS.key,
            options=[
                option(
                    FIGHT,
                    "Fight",
                    f"Your {defenders.models} shoot first, then fight their {boarders.models}.",
                ),
                option(HULL, "Stay inside", "One boarder attacks the vehicle."),
            ],
            default=FIGHT if fights else HULL,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        boarders, defenders = table.state.units[self.boarders], table.state.units[self.defenders]
        _board(table, boarders, table.state.carrier(defenders), defenders if answer == FIGHT else None)


def _board(table: Race, boarders: Unit, vehicle: Thing, defenders: Unit | None) -> None:
    """With no `defenders`, one boarder attacks the hull (ROAD-R11)."""
    if defenders:
        overwatch(table, defenders, boarders, COVER)
    if boarders.fate:
        return
    harm = unharmed(table, boarders)
    if defenders:
        wound(
            table, harm, table.roll("dangerous terrain", 6, boarders.models, boarders.seat).count(1), Hit(1)
        )
    fell = bool(boarders.models) and _falls(table, boarders)
    if fell:
        injure(table, harm, outright=True)
    table.emit(
        Leapt(target=name_of(table, vehicle), fell=fell, harm=harm, rules=["ROAD-19"] * bool(defenders))
    )
    clear_up(table, harm)
    if defenders and not boarders.fate:
        table.state.fights.append((boarders.id, defenders.id))
        fight(table, boarders, defenders, charged=False)
    elif not (defenders or fell):
        attack_hull(table, boarders, vehicle, 1, charged=False)


def _falls(table: Race, boarders: Unit) -> bool:
    slips = slips_on(table, table.state.carrier(boarders))
    if not slips or table.roll("leap", 6, 1, boarders.seat)[0] > slips:
        return False
    return table.roll("Initiative", 6)[0] > min(5, table.content.squads[boarders.sheet].initiative)


def _charge(table: Race, unit: Unit, target: Thing) -> None:
    length = charge_length(Layout(table), unit, target) or 0.0
    defenders = target if isinstance(target, Unit) and squad_of(table, target) else None
    if defenders:
        overwatch(table, defenders, unit, jink(table, unit))
    if unit.fate:
        return
    reached = table.roll("charge", 6, 1, unit.seat)[0] >= length
    table.emit(Charged(unit=name_of(table, unit), target=name_of(table, target), reached=reached))
    if not reached:
        return
    start = shape_of(table, unit)
    way = towards(start, shape_of(table, target))[0]
    for objective in touched_objectives(table, start, way, length):
        claim(table, unit, objective)
    unit.pose = slid(start, way, max(0.0, length - CLEARANCE))
    if defenders:
        fight(table, unit, defenders, charged=True)
    else:
        attack_hull(table, unit, target, unit.models, charged=True)
    if unit.pose:
        unit.pose = slid(start, way, length - _PARTING)
        nudge(table, unit)


def _swing(table: Race, unit: Unit, target: Thing) -> None:
    hit = melee_hit(table, target, ball_of(table, unit))
    hits = successes(table, "to hit", BALL_HITS_ON, 1, unit.seat)
    harm = land(table, unharmed(table, target), hits, hit, unit.seat)
    table.emit(Fought(attacker=f"{unit.id}'s wreckin' ball", target=harm, rules=["ROAD-B10"]))
    clear_up(table, harm)
