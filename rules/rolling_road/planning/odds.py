"""What attacks and collisions are likely to do, and roughly what that is worth in victory points."""

from collections.abc import Iterable
from functools import cache

from rules.core.engine.combat import at_most, chance, to_wound
from rules.rolling_road.aiming import Aim, aim, ball_of
from rules.rolling_road.attacks import (
    BALL_HITS_ON,
    COLLISION,
    EXPLODES,
    Hit,
    blows,
    damage_bonus,
    impact,
    melee_hit,
    save_against,
    slips_on,
)
from rules.rolling_road.layout import Layout
from rules.rolling_road.position import (
    FRONT,
    SIDE,
    Position,
    health,
    party,
    ram_strength,
    scrolls,
    squad_of,
    vehicle_of,
)
from rules.rolling_road.state import Terrain, Thing, Unit

INCHES_A_POINT = 5.0
"""What a victory point is worth in road. It is low, so that the default plan races."""


@cache
def passes(need: int | None, reroll: bool = False) -> float:
    return float(chance(need, reroll=reroll))


@cache
def _over(total: int, dice: int) -> float:
    return 1 - float(at_most(total, dice))


def pierces(hit: Hit, by: int = 1) -> float:
    """The chance of beating the armour by this much. Matching it costs a hull point, and no more."""
    return _over(hit.armour - hit.strength + by - 1, hit.armour_dice)


def _loss(at: Position, target: Thing, hit: Hit) -> float:
    """The wounds or hull points that one hit takes, on average."""
    squad = squad_of(at, target)
    unsaved = 1 - passes(save_against(squad, hit))
    if squad:
        wounds = squad.wounds if hit.strength >= 2 * squad.toughness else 1
        return unsaved * wounds * passes(to_wound(hit.strength, squad.toughness))
    explodes = pierces(hit) * passes(EXPLODES - damage_bonus(at, target, hit))
    return unsaved * (pierces(hit, 0) + explodes * (health(at, target)[0] - 1))


def expected_loss(at: Position, aimed: Aim, target: Thing) -> float:
    loss = sum(
        v.shots * passes(aimed.hits_on, v.gun.twin_linked) * _loss(at, target, v.hit) for v in aimed.volleys
    )
    return min(loss, health(at, target)[0])


def _worth(at: Position, thing: Thing, loss: float) -> float:
    """Of doing this much to it. Terrain is worth nothing in itself."""
    if isinstance(thing, Terrain) or thing.wave:
        whole = 0.0 if isinstance(thing, Terrain) else 0.2
    else:
        whole = (0.8 if scrolls(at, thing) and not at.state.stunned(thing) else 2.0) * len(party(at, thing))
    return whole * min(1.0, loss / max(1, health(at, thing)[0]))


def best_shot(layout: Layout, unit: Unit) -> tuple[float, Thing | None]:
    """Terrain is a target only when it is about to hit a friend."""
    at = layout.at
    looming = {by for key, by in layout.struck().items() if at.state.units[key].seat == unit.seat}
    best: tuple[float, Thing | None] = (0.0, None)
    pieces = [piece for piece in at.state.terrain.values() if piece.id in looming]
    targets: list[Thing] = [*at.state.on_table(1 - unit.seat), *pieces]
    for target in targets:
        if aimed := aim(layout, unit, target):
            loss = expected_loss(at, aimed, target)
            value = _worth(at, target, loss) or 0.5 * loss / health(at, target)[0]
            best = (value, target) if value > best[0] else best
    return best


def _melee(at: Position, unit: Unit, target: Thing, models: int, *, charged: bool = False) -> float:
    count, need, hit = blows(at, unit, target, models, charged=charged)
    return _worth(at, target, count * passes(need) * _loss(at, target, hit))


def fight_value(at: Position, unit: Unit, other: Unit, *, charged: bool = False) -> float:
    return _melee(at, unit, other, unit.models, charged=charged) - _melee(at, other, unit, other.models)


def fall_chance(at: Position, boarders: Unit) -> float:
    """That one of them falls (ROAD-18)."""
    fails = 1 - min(5, at.content.squads[boarders.sheet].initiative) / 6
    return slips_on(at, at.state.carrier(boarders)) / 6 * fails


def hull_attack_value(at: Position, boarders: Unit, vehicle: Thing) -> float:
    falls, wounds = fall_chance(at, boarders), at.content.squads[boarders.sheet].wounds
    return (1 - falls) * _melee(at, boarders, vehicle, 1) - falls * _worth(at, boarders, wounds)


def _assault_value(at: Position, unit: Unit, target: Thing) -> float:
    if vehicle_of(at, unit):
        return _worth(
            at, target, passes(BALL_HITS_ON) * _loss(at, target, melee_hit(at, target, ball_of(at, unit)))
        )
    if unit.aboard:
        defenders, hull = at.state.passengers(target), vehicle_of(at, target)
        on_hull = hull_attack_value(at, unit, target)
        if defenders and hull:
            return (
                fight_value(at, unit, defenders)
                if hull.open_topped
                else min(on_hull, fight_value(at, unit, defenders))
            )
        return on_hull
    if isinstance(target, Unit) and squad_of(at, target):
        return fight_value(at, unit, target, charged=True)
    return _melee(at, unit, target, unit.models, charged=True)


def best_assault(at: Position, unit: Unit, targets: Iterable[Thing]) -> tuple[float, Thing | None]:
    valued: list[tuple[float, Thing | None]] = [
        (_assault_value(at, unit, target), target) for target in targets
    ]
    return max([(0.0, None), *valued], key=lambda pair: pair[0])


def breakthrough(at: Position, other: Thing, dealt: Hit) -> float:
    """ROAD-R7: by penetrating it, or by taking a piece's last hull point. A squad is always passed."""
    if squad_of(at, other):
        return 1.0
    frail = isinstance(other, Terrain) and health(at, other)[0] == 1
    return pierces(dealt, 0 if frail else 1)


def collision_cost(at: Position, unit: Unit) -> float:
    """In inches. Beyond the harm itself, a hit may stun a vehicle or rout a squad."""
    return 3 + 2 * INCHES_A_POINT * _worth(at, unit, _loss(at, unit, impact(at, unit, FRONT, COLLISION)))


def ram_value(at: Position, unit: Unit, other: Thing) -> float:
    dealt = _loss(at, other, impact(at, other, SIDE, ram_strength(at, unit, FRONT)))
    taken = _loss(at, unit, impact(at, unit, FRONT, ram_strength(at, other, SIDE)))
    return _worth(at, other, dealt) - 1.5 * _worth(at, unit, taken)
