"""The XP that a battle's hits earn, by each of the three methods (MOB-31, MOB-38 to MOB-40)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from rules.mobs.battles.report import ReportedHit, ReportedSide
from rules.mobs.charter import XpMethod
from rules.mobs.rating import rating
from rules.mobs.roster import Member, Mob, MobId, Vehicle, Warrior

A_WOUND = 5


def hit_xp(
    side: ReportedSide, sides: Sequence[ReportedSide], mobs: Sequence[Mob], method: XpMethod, beasts: int
) -> Counter[int]:
    """For each of this side's warriors. `mobs` are as they fought, and `beasts` is the beasts' rating."""
    earned: Counter[int] = Counter()
    if method == "bounty":
        for warrior, xp in (*_wounding(side, sides, mobs, beasts), *_bounties(side, sides, mobs)):
            earned[warrior] += xp
    else:
        for hit in side.hits:
            if not hit.accident:
                earned[hit.warrior] += A_WOUND * (hit.wounds + hit.overkill * (method == "batch"))
    return earned


def _wounding(
    side: ReportedSide, sides: Sequence[ReportedSide], mobs: Sequence[Mob], beasts: int
) -> Iterator[tuple[int, int]]:
    """Every mob's hits are gone through, because a W that one has removed is not there for another."""
    removed: Counter[tuple[int | None, ...]] = Counter()
    for attacker, hit in _in_order(sides):
        if hit.accident or hit.already_down or not hit.wounds:
            continue
        target = next((mob.find(hit.target) for mob in mobs if mob.id == hit.mob), None)
        paid = hit.wounds
        if target:
            # A vehicle pays each attacker once.
            tally = (hit.mob, hit.target, *((attacker, hit.warrior) if isinstance(target, Vehicle) else ()))
            most = 1 if isinstance(target, Vehicle) else target.profile["W"] or hit.wounds + removed[tally]
            paid = min(hit.wounds, most - removed[tally])
            removed[tally] += paid
        if attacker == side.mob:
            yield hit.warrior, A_WOUND * paid + ceil(beasts / 10) * hit.slew_beast


def _in_order(sides: Sequence[ReportedSide]) -> list[tuple[MobId, ReportedHit]]:
    """Where the order is not known, the hit that put a warrior out must have been the last on him."""
    last = {(s.mob, one.warrior, one.by.mob, one.by.warrior) for s in sides for one in s.casualties}

    def when(dealt: tuple[MobId, ReportedHit]) -> tuple[int, bool]:
        attacker, hit = dealt
        return hit.order, (hit.mob, hit.target, attacker, hit.warrior) in last

    return sorted(((side.mob, hit) for side in sides for hit in side.hits), key=when)


def _bounties(
    side: ReportedSide, sides: Sequence[ReportedSide], mobs: Sequence[Mob]
) -> Iterator[tuple[int, int]]:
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
