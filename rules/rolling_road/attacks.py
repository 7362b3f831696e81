"""The numbers of an attack, which the dice and the odds share (ROAD-B4 to ROAD-B6)."""

from typing import NamedTuple

from rules.core.board.shapes import Shape
from rules.rolling_road.content.sheets import NO_AP, NO_SAVE, Squad
from rules.rolling_road.position import (
    REAR,
    Position,
    armour_of,
    ram_strength,
    scrolls,
    squad_of,
    touching_side,
    vehicle_of,
)
from rules.rolling_road.state import Thing, Unit

COLLISION, EXPLODES, BALL_HITS_ON = 6, 6, 4


class Hit(NamedTuple):
    strength: int
    ap: int = NO_AP
    cover: int = NO_SAVE
    armour: int = 0
    """Of the facing that is hit, if the target has a hull."""
    armour_dice: int = 1


def save_against(squad: Squad | None, hit: Hit) -> int | None:
    """The better of armour and cover. A hull has only cover."""
    best = min(hit.cover, squad.save if squad and hit.ap > squad.save else NO_SAVE)
    return best if best < NO_SAVE else None


def damage_bonus(at: Position, target: Thing, hit: Hit) -> int:
    vehicle = vehicle_of(at, target)
    return max(0, 3 - hit.ap) + bool(vehicle and vehicle.open_topped)


def impact(at: Position, target: Thing, side: int, strength: int) -> Hit:
    """A collision. There is no cover from it."""
    return Hit(strength, armour=0 if squad_of(at, target) else armour_of(at, target, side, collision=True))


def collision_hits(
    at: Position, unit: Unit, other: Thing, ours: Shape, theirs: Shape, *, rams: bool
) -> tuple[Hit, Hit]:
    """What `unit` deals and takes when they touch in these places (ROAD-B7, ROAD-R7, ROAD-R9)."""
    our_side, their_side = touching_side(ours, theirs), touching_side(theirs, ours)
    dealt = COLLISION if squad_of(at, other) else ram_strength(at, unit, our_side)
    taken = ram_strength(at, other, their_side) if rams else COLLISION
    return impact(at, other, their_side, dealt), impact(at, unit, our_side, taken)


def melee_hit(at: Position, target: Thing, strength: int) -> Hit:
    return Hit(strength, armour=0 if squad_of(at, target) else armour_of(at, target, REAR))


def melee_hits_on(at: Position, ws: int, target: Thing) -> int:
    """A moving vehicle has WS 1. Whatever else has a hull is hit without a roll."""
    squad = squad_of(at, target)
    theirs = squad.ws if squad else 0 if scrolls(at, target) else 1
    return 1 if not theirs else 3 if ws > theirs else 5 if theirs > 2 * ws else 4


def blows(at: Position, unit: Unit, target: Thing, models: int, *, charged: bool) -> tuple[int, int, Hit]:
    """How many attacks these models make, what they need, and each hit."""
    squad = at.content.squads[unit.sheet]
    grenades = not squad_of(at, target) and squad.krak > squad.strength
    hit = melee_hit(at, target, squad.krak if grenades else squad.strength)
    return models * (1 if grenades else squad.attacks + charged), melee_hits_on(at, squad.ws, target), hit


def slips_on(at: Position, transport: Unit) -> int:
    """The highest roll that makes a boarder test Initiative (ROAD-18), or 0 with a plank."""
    if any(at.content.upgrades[key].plank for key in transport.upgrades):
        return 0
    return 1 if at.content.vehicles[transport.sheet].open_topped else 3
