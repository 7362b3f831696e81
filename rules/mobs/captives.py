"""Captives. One stays on his own roster, marked with his captor, until he is freed or lost (MOB-20 to MOB-22)."""

from collections.abc import Collection

from rules.core.model import Model, RefusedError
from rules.core.wording import plain
from rules.mobs import ranks
from rules.mobs.charter import Charter
from rules.mobs.content.model import Content
from rules.mobs.roster import Member, Mob, MobId, Vehicle, Warrior

SCRAP_DICE = 3


class Captive(Model):
    mob: MobId
    captor: MobId
    id: int
    name: str
    is_vehicle: bool


def held(*mobs: Mob) -> list[Captive]:
    """Those of these mobs whom others hold."""
    return [
        Captive(mob=mob.id, captor=one.captor, id=one.id, name=one.name, is_vehicle=isinstance(one, Vehicle))
        for mob in mobs
        for one in mob.members
        if one.captor is not None
    ]


def could_rescue(mobs: Collection[Mob]) -> bool:
    """Whether any of them holds a captive of another."""
    return any(one.captor == mob.id for one in held(*mobs) for mob in mobs)


def overdue(mob: Mob, opponents: Collection[MobId], charter: Charter) -> list[Captive]:
    """Those that it forfeits by fighting these opponents (MOB-83). Give each up before the post-game."""
    captives = held(mob) if charter.rescue_first else []
    return [] if any(one.captor in opponents for one in captives) else captives


def talk(one: Mob, other: Mob, content: Content) -> bool:
    return content.factions[one.faction].talks and content.factions[other.faction].talks


def swaps(one: Mob, other: Mob, content: Content) -> list[tuple[Member, Member]]:
    """Like for like, the best first. Each pair is `one`'s and then `other`'s."""

    def best_first(mob: Mob, captor: Mob, kind: type[Member]) -> list[Member]:
        theirs = [m for m in mob.members if m.captor == captor.id and isinstance(m, kind)]
        return sorted(theirs, key=lambda m: (m.xp if isinstance(m, Warrior) else 0, m.worth), reverse=True)

    kinds = (Warrior, Vehicle) if talk(one, other, content) else ()
    return [
        pair
        for kind in kinds
        for pair in zip(best_first(one, other, kind), best_first(other, one, kind), strict=False)
    ]


def captive(mob: Mob, id: int, captor: Mob | None = None) -> Member:
    member = mob.member(id)
    if member.captor is None or (captor and member.captor != captor.id):
        raise RefusedError(f"{plain(member.name)} is not their captive.")
    return member


def release(mob: Mob, id: int, content: Content) -> None:
    captive(mob, id).captor = None
    ranks.succeed(mob, content)


def ransom(mob: Mob, captor: Mob, id: int, teef: int, content: Content) -> None:
    """Teef pass straight from hoard to hoard (MOB-R16)."""
    captive(mob, id, captor)
    if not talk(mob, captor, content):
        raise RefusedError("These two factions don't talk. Only a rescue will do.")
    if teef < 0:
        raise RefusedError("A ransom is 0 teef or more.")
    mob.pay(teef, "The ransom")
    captor.gain(teef)
    release(mob, id, content)


def give_up(mob: Mob, captor: Mob | None, id: int, content: Content) -> None:
    """A warrior dies with his gear. A vehicle is scrap for the captor's next income, if he is still about."""
    member = captive(mob, id, captor)
    if isinstance(member, Warrior):
        mob.bury(member)
        ranks.succeed(mob, content)
    else:
        mob.strike_off(member)
        if captor:
            captor.scrap_dice += SCRAP_DICE
