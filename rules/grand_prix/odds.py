"""The numbers behind a test or a hit, and what each is worth to a driver, in rounds gained or lost."""

from fractions import Fraction

from rules.core.board.sight import wrapped
from rules.core.engine import combat
from rules.grand_prix.content.model import Content
from rules.grand_prix.content.parts import Weapon
from rules.grand_prix.position import Position
from rules.grand_prix.state import Racer

HARDEST, STRONGEST = 7, 10
USUAL_SPEND = 2
"""The most skill points that the usual standing order spends on a test."""

# Rough values, for advice alone.
OUT_OF_CONTROL, DESTROYED, MECHANIC_POINT = 1.1, 10.0, 0.8


def need(at: Position, racer: Racer, gear: int, modifier: int = 0) -> int:
    """GP-17 and GP-R4."""
    return min(HARDEST, gear - modifier - racer.team.handling(at.content))


def chance(at: Position, racer: Racer) -> Fraction:
    """Of passing an ordinary test now."""
    return combat.chance(need(at, racer, racer.gear))


def take_off(gear: int) -> Fraction:
    return Fraction(gear - 1, 6)


def hit_chance(weapon: Weapon, skill: int) -> Fraction:
    return Fraction(1) if weapon.always_hits else combat.chance(combat.to_hit(skill), reroll=weapon.twin)


def penetration(strength: int, armour: int) -> tuple[Fraction, Fraction]:
    """One hit's chances of putting a vehicle out of control, and of damaging it (GP-32)."""
    damages = Fraction(max(0, min(6, 6 + strength - armour)), 6)
    return Fraction(1 <= armour - strength <= 6, 6), damages


def destruction(at: Position, racer: Racer) -> Fraction:
    """The chance that a damage roll destroys it, with no mechanic points."""
    dice, rows = 1 + racer.team.chassis(at.content).skims, at.content.damage_row
    return Fraction(sum(n**dice - (n - 1) ** dice for n in range(1, 7) if rows(n).destroys), 6**dice)


def loss(at: Position, racer: Racer, rolls: int) -> float:
    """The chance that so many damage rolls destroy it, if a mechanic point is tried on each that would."""
    once, skill = float(destruction(at, racer)), racer.team.pools["skill"]
    patched = float(combat.chance(need(at, racer, racer.gear) - skill))

    def survives(left: int, points: int) -> float:
        if not left:
            return 1.0
        saved = once * patched * survives(left - 1, points - 1) if points else 0.0
        return (1 - once) * survives(left - 1, points) + saved

    return 1 - survives(rolls, racer.team.pools["mechanic"])


def velocity(racer: Racer) -> int:
    return 0 if racer.stopped else racer.speed


def closing_speed(mover: Racer, other: Racer, *, landing: bool = False) -> int:
    """GP-B4."""
    angle = round(abs(wrapped(mover.pose[2] - other.pose[2])), 6)
    if landing or 45 < angle < 135:
        return velocity(mover)
    return abs(velocity(mover) - velocity(other)) if angle <= 45 else velocity(mover) + velocity(other)


def impact(at: Position, racer: Racer, closing: int) -> int:
    """The Strength of the hit that it deals."""
    return min(STRONGEST, 3 + closing // (8 if racer.team.sheet(at.content).light else 4))


def damage_cost(at: Position, racer: Racer) -> float:
    """Of one damage roll."""
    return 0.4 + DESTROYED * float(destruction(at, racer)) / (1 + bool(racer.team.pools["mechanic"]))


def harm(at: Position, target: Racer, strength: int, hits: float) -> float:
    rattles, damages = penetration(strength, target.team.chassis(at.content).armour)
    rattling = (1 - (1 - float(rattles)) ** hits) * OUT_OF_CONTROL
    return float(rattling + hits * damages * damage_cost(at, target)) if damages else float(rattling)


def patch_cost(content: Content, result: int, spent: int) -> float:
    if spent >= result:
        return spent * MECHANIC_POINT
    row = content.damage_row(result - spent)
    lasting = 0.25 * row.speed + 0.3 * row.weapon + 0.1 * row.top_gear + 1.5 * row.handling
    return spent * MECHANIC_POINT + (DESTROYED if row.destroys else lasting)


def ram_gain(at: Position, racer: Racer, target: Racer) -> float:
    closing, mine = closing_speed(racer, target), float(chance(at, racer))
    dealt = harm(at, target, impact(at, racer, closing), 1) + (1 - chance(at, target)) * OUT_OF_CONTROL
    taken = harm(at, racer, impact(at, target, closing), 1) + (1 - mine) * OUT_OF_CONTROL
    delay = racer.stint / 2 / racer.speed
    return mine * (dealt / len(at.state.rivals(racer.seat)) - taken) - (1 - mine) * OUT_OF_CONTROL - delay
