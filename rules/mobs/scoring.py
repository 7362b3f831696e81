"""The XP that a battle's hits earn, by each of the three methods (MOB-31, MOB-38 to MOB-40)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from rules.mobs.charter import XpMethod
from rules.mobs.rating import rating
from rules.mobs.report import Side
from rules.mobs.roster import Member, Mob, Vehicle, Warrior

A_WOUND = 5


def hit_xp(
    side: Side, sides: Sequence[Side], mobs: Sequence[Mob], method: XpMethod, beasts: int
) -> Counter[int]:
    """For each of this side's warriors. `mobs` are as they fought, and `beasts` is the beasts' rating."""
    earned: Counter[int] = Counter()
    if method == "bounty":
        for warrior, xp in (*_wounding(side, mobs, beasts), *_bounties(side, sides, mobs)):
            earned[warrior] += xp
    else:
        for hit in side.hits:
            if not hit.accident:
                earned[hit.warrior] += A_WOUND * (hit.wounds + hit.overkill * (method == "batch"))
    return earned


def _wounding(side: Side, mobs: Sequence[Mob], beasts: int) -> Iterator[tuple[int, int]]:
    removed: Counter[tuple[int | None, ...]] = Counter()
    for hit in side.hits:
        if hit.accident or hit.already_down or not hit.wounds:
            continue
        target = next((mob.find(hit.target) for mob in mobs if mob.id == hit.mob), None)
        paid = hit.wounds
        if target:
            # A vehicle pays each attacker once. A warrior's W can be removed only once.
            tally = (hit.mob, hit.target, hit.warrior if isinstance(target, Vehicle) else None)
            most = 1 if isinstance(target, Vehicle) else target.profile["W"] or hit.wounds + removed[tally]
            paid = min(hit.wounds, most - removed[tally])
            removed[tally] += paid
        yield hit.warrior, A_WOUND * paid + ceil(beasts / 10) * hit.slew_beast


def _bounties(side: Side, sides: Sequence[Side], mobs: Sequence[Mob]) -> Iterator[tuple[int, int]]:
    for other, mob in zip(sides, mobs, strict=True):
        taken = [(one.by, one.warrior) for one in other.casualties if one.state == "out" and not one.was_down]
        taken += [(one.by, one.vehicle) for one in other.wrecks if one.state == "wrecked"]
        for cause, victim in taken:
            if other.mob != side.mob == cause.mob and cause.warrior is not None:
                yield cause.warrior, _bounty(mob.member(victim), mob)


def _bounty(victim: Member, mob: Mob) -> int:
    if isinstance(victim, Warrior) and victim.special:
        return victim.cost
    worth = max(victim.worth, ceil(victim.xp / 10) if isinstance(victim, Warrior) else 0)
    return worth or ceil(rating(mob).total / 10)
