"""Overwatch and blows, for charges and boarding alike (ROAD-B6)."""

from rules.core.board.shapes import gap
from rules.core.engine.combat import successes
from rules.rolling_road.aiming import SNAP, Aim, can_fire, volleys
from rules.rolling_road.attacks import blows
from rules.rolling_road.events.combat import Fought, Toll
from rules.rolling_road.phases.damage import land, unharmed
from rules.rolling_road.phases.losses import check_morale, clear_up
from rules.rolling_road.phases.shooting import fire
from rules.rolling_road.position import Race, name_of, shape_of
from rules.rolling_road.state import Thing, Unit


def overwatch(table: Race, unit: Unit, attacker: Unit, cover: int) -> None:
    if unit.overwatched or not can_fire(table, unit, overwatch=True):
        return
    unit.overwatched = True
    distance = gap(shape_of(table, unit), shape_of(table, attacker))
    if fired := volleys(table, unit, distance, unit.models, cover):
        fire(table, unit, attacker, Aim(fired, SNAP), overwatch=True)


def _strike(table: Race, unit: Unit, target: Thing, harm: Toll, models: int, *, charged: bool) -> None:
    count, need, hit = blows(table, unit, target, models, charged=charged)
    land(table, harm, successes(table, "to hit", need, count, unit.seat), hit, unit.seat)


def attack_hull(table: Race, unit: Unit, target: Thing, models: int, *, charged: bool) -> None:
    harm = unharmed(table, target)
    _strike(table, unit, target, harm, models, charged=charged)
    table.emit(Fought(attacker=name_of(table, unit), target=harm))
    clear_up(table, harm)


def fight(table: Race, attacker: Unit, defender: Unit, *, charged: bool) -> None:
    """The higher Initiative strikes first, and equals together. The loser tests, unless it is aboard."""
    dealt, taken = unharmed(table, defender), unharmed(table, attacker)
    sides = [(attacker, defender, dealt), (defender, attacker, taken)]
    initiative = {unit.id: table.content.squads[unit.sheet].initiative for unit in (attacker, defender)}
    for step in sorted(set(initiative.values()), reverse=True):
        striking = [(side, side[0].models) for side in sides if initiative[side[0].id] == step]
        for (unit, target, harm), models in striking:
            _strike(table, unit, target, harm, models, charged=charged and unit is attacker)
    rules = ["ROAD-19", "ROAD-20"] if attacker.aboard else []
    table.emit(Fought(attacker=name_of(table, attacker), target=dealt, reply=taken, rules=rules))
    clear_up(table, dealt, taken)
    if margin := dealt.lost - taken.lost:
        check_morale(table, defender if margin > 0 else attacker, abs(margin))
