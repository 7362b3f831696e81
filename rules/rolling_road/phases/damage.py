"""What hits do to squads, vehicles and terrain. `losses.clear_up` takes away what they ruin."""

from rules.core.engine.combat import successes, to_wound
from rules.core.model import Seat
from rules.rolling_road.attacks import EXPLODES, Hit, damage_bonus, save_against
from rules.rolling_road.events.combat import Toll
from rules.rolling_road.position import Race, guns_of, health, name_of, squad_of, upgrades_of
from rules.rolling_road.state import Terrain, Thing, Unit


def unharmed(table: Race, thing: Thing) -> Toll:
    return Toll(target=thing.id, name=name_of(table, thing), left=health(table, thing)[0])


def land(table: Race, harm: Toll, count: int, hit: Hit, seat: Seat | None = None) -> Toll:
    """Resolve `count` hits by `seat`, and add what they do to `harm`."""
    target: Thing = table.state.units.get(harm.target) or table.state.terrain[harm.target]
    if isinstance(target, Unit) and (squad := squad_of(table, target)):
        wound(
            table,
            harm,
            successes(table, "to wound", to_wound(hit.strength, squad.toughness), count, seat),
            hit,
        )
    else:
        for _ in range(count):
            if harm.ruin not in ("explodes", "smashed"):
                _penetrate(table, harm, target, hit, seat)
    return harm


def wound(table: Race, harm: Toll, wounds: int, hit: Hit) -> None:
    unit = table.state.units[harm.target]
    squad = table.content.squads[unit.sheet]
    for _ in range(wounds - successes(table, "save", save_against(squad, hit), wounds, unit.seat)):
        injure(table, harm, outright=hit.strength >= 2 * squad.toughness)


def injure(table: Race, harm: Toll, *, outright: bool) -> None:
    """One unsaved wound, on the nearest model."""
    unit = table.state.units[harm.target]
    if not unit.models:
        return
    unit.damage += 1
    if outright or unit.damage >= table.content.squads[unit.sheet].wounds:
        unit.models, unit.damage, unit.slain = unit.models - 1, 0, unit.slain + 1
        harm.slain += 1
    _count(table, harm, unit)
    harm.ruin = None if unit.models else "wiped out"


def _count(table: Race, harm: Toll, thing: Thing) -> None:
    left = health(table, thing)[0]
    harm.lost, harm.left = harm.lost + harm.left - left, left


def _penetrate(table: Race, harm: Toll, target: Thing, hit: Hit, seat: Seat | None) -> None:
    total = hit.strength + sum(table.roll("armour", 6, hit.armour_dice, seat))
    owner = target.seat if isinstance(target, Unit) else None
    if total < hit.armour or successes(table, "save", save_against(None, hit), 1, owner):
        return
    target.damage += 1
    result = 0
    if total > hit.armour:
        harm.pierced = True
        result = table.roll("damage", 6, 1, seat)[0] + damage_bonus(table, target, hit)
        if isinstance(target, Unit) and result < EXPLODES:
            harm.results.append(_suffer(table, target, result))
    _count(table, harm, target)
    if result >= EXPLODES or not harm.left:
        harm.ruin = (
            "smashed" if isinstance(target, Terrain) else "explodes" if result >= EXPLODES else "wrecked"
        )


def _suffer(table: Race, vehicle: Unit, result: int) -> str:
    until = table.state.next_turn_of(vehicle.seat)
    if result == 3 and not any(upgrade.stops_stuns for upgrade in upgrades_of(table, vehicle)):
        vehicle.stunned_until = until
        return "stunned"
    if result <= 3:
        vehicle.shaken_until = until
        return "shaken"
    if result == 4 and (guns := list(guns_of(table, vehicle))):
        vehicle.guns_lost.append(table.pick("which gun", guns))
        return "a gun gone"
    vehicle.damage += vehicle.immobilised
    vehicle.immobilised = True
    return "immobilised"
