"""The shooting phase: repairs, guns, and going flat out instead."""

from rules.core.engine.asking import Asks
from rules.core.engine.combat import chance, successes
from rules.core.engine.decisions import Plan
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import listed
from rules.rolling_road.aiming import Aim, aim, can_fire
from rules.rolling_road.events.combat import Repaired, Shot
from rules.rolling_road.layout import Layout
from rules.rolling_road.orders import AIM
from rules.rolling_road.phases.damage import land, unharmed
from rules.rolling_road.phases.driving import PlanMoves, roll_speeds
from rules.rolling_road.phases.losses import clear_up
from rules.rolling_road.planning import choices
from rules.rolling_road.planning.choices import FLAT_OUT, GUNS, HOLD
from rules.rolling_road.planning.odds import best_shot
from rules.rolling_road.position import Race, name_of, pose_of, upgrades_of
from rules.rolling_road.state import Thing, Unit


class StartShooting(Step, kind="start_shooting"):
    def run(self, table: Race) -> None:
        for unit in table.state.on_table(table.state.active):
            needs = [upgrade.repairs_on for upgrade in upgrades_of(table, unit) if upgrade.repairs_on]
            if unit.immobilised and needs:
                unit.immobilised = not successes(table, "repair", min(needs), 1, unit.seat)
                table.emit(Repaired(unit=name_of(table, unit), fixed=not unit.immobilised))
        table.then(PlanGuns())


class PlanGuns(Asks, kind="plan_guns"):
    def question(self, table: Race) -> Plan | None:
        parts, hint = choices.gun_parts(table), "Passengers cannot shoot if their transport goes flat out."
        if not parts:
            return None
        plan = Plan(
            seat=table.state.active,
            task="shoot or go flat out",
            hint=hint,
            order=AIM.key,
            subject=choices.GunsDrafter.SUBJECT,
            parts=parts,
        )
        idle = [
            choice.key.removesuffix(GUNS)
            for choice in plan.choices
            if choice.default == FLAT_OUT != table.state.intents.get(choice.key)
        ]
        if idle:
            # No standing order can say whether its owner would rather waste the shot or leave the spot.
            plan.hint, plan.order = (
                f"{listed(idle)} found nothing to shoot at, and can go flat out instead.",
                None,
            )
        return plan

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        picks = {key.removesuffix(GUNS): pick for key, pick in Plan.picks(answer).items()}
        racing = [table.state.units[key] for key, pick in picks.items() if pick == FLAT_OUT]
        for unit in racing:
            unit.flat_out = True
        for key, pick in picks.items():
            if pick != HOLD and can_fire(table, unit := table.state.units[key]):
                _shoot(table, unit, table.state.find(pick))
        roll_speeds(table, [unit for unit in racing if unit.pose], "flat-out")
        table.then(PlanMoves(leg="flat-out"))


def _shoot(table: Race, unit: Unit, target: Thing | None) -> None:
    """If the target that was named is gone or out of reach, the best other one is taken."""
    layout = Layout(table)
    if not (target and aim(layout, unit, target)):
        target = best_shot(layout, unit)[1]
    if target and (aimed := aim(layout, unit, target)):
        fire(table, unit, target, aimed)


def fire(table: Race, unit: Unit, target: Thing, aimed: Aim, *, overwatch: bool = False) -> None:
    harm, hits, expected = unharmed(table, target), 0, 0.0
    for gun, shots, hit in aimed.volleys:
        landed = successes(table, "to hit", aimed.hits_on, shots, unit.seat, reroll=gun.twin_linked)
        land(table, harm, landed, hit, unit.seat)
        hits += landed
        expected += shots * float(chance(aimed.hits_on, reroll=gun.twin_linked))
    table.emit(
        Shot(
            seat=unit.seat,
            shooter=name_of(table, unit),
            line=(pose_of(table, unit)[:2], pose_of(table, target)[:2]),
            overwatch=overwatch,
            hits=hits,
            expected=round(expected, 3),
            harm=harm,
            rules=["ROAD-B5"] * any(volley.hit.armour for volley in aimed.volleys),
        )
    )
    clear_up(table, harm)
