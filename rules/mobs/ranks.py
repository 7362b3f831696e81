"""Who is what in a mob: its orks, its leader and his heirs, and how a warrior grows."""

from rules.mobs.content.model import Content
from rules.mobs.content.parts import STATS, Stat, stats_of
from rules.mobs.roster import MOST_XP, Mob, Warrior


def role(warrior: Warrior, content: Content) -> str:
    return "special" if warrior.special else content.types[warrior.type].role


def is_ork(warrior: Warrior, content: Content) -> bool:
    """Only these lead, drive and gun."""
    return role(warrior, content) not in ("runt", "special")


def orks(mob: Mob, content: Content) -> list[Warrior]:
    return [warrior for warrior in mob.warriors if is_ork(warrior, content)]


def caps(warrior: Warrior, content: Content) -> dict[Stat, int]:
    """A special character has no advances, but scars can raise his Ld as far as any ork's."""
    if warrior.special:
        born = stats_of(content.specials[warrior.type].stats)
        return born | {"Ld": max(9, born["Ld"])}
    return stats_of(content.types[warrior.type].caps)


def uncapped(warrior: Warrior, content: Content) -> list[Stat]:
    most = caps(warrior, content)
    return [stat for stat in STATS if warrior.profile[stat] < most[stat]]


def can_learn(warrior: Warrior, key: str, content: Content) -> bool:
    """Not a skill that he has in full, nor one that would give him nothing new (MOB-36, MOB-S52)."""
    skill = content.skills[key]
    runs_and_shoots = (
        content.types[warrior.type].runs_and_shoots
        or any(content.gear[item.key].runs_and_shoots for item in warrior.gear)
        or any(content.skills[known].runs_and_shoots for known in warrior.skills)
    )
    return warrior.skills.count(key) < skill.stacks and not (skill.runs_and_shoots and runs_and_shoots)


def boss(mob: Mob, content: Content) -> Warrior | None:
    return next((warrior for warrior in mob.warriors if role(warrior, content) == "leader"), None)


def heirs(mob: Mob, content: Content) -> list[Warrior]:
    """Those with the best Ld and then the most XP. More than one must fight for it (MOB-18)."""
    free = [w for w in orks(mob, content) if w.captor is None and role(w, content) != "leader"]
    best = max(((w.stats["Ld"], w.xp) for w in free), default=None)
    return [w for w in free if (w.stats["Ld"], w.xp) == best]


def leader(mob: Mob, content: Content) -> Warrior | None:
    """Who leads it today: a captive's place is kept by his heir (MOB-R9)."""
    chief = boss(mob, content)
    return chief if chief and chief.captor is None else next(iter(heirs(mob, content)), None)


def crown(mob: Mob, warrior: Warrior, content: Content) -> None:
    """Costs and skills stay as they were (MOB-O7, MOB-36)."""
    if old := boss(mob, content):
        _become(old, content.factions[mob.faction].deposed, content)
    _become(warrior, content.leader_type(mob.faction), content)


def succeed(mob: Mob, content: Content) -> Warrior | None:
    """Fill an empty throne if the heir is clear. A tie waits for the dice of the next post-game."""
    if boss(mob, content) or len(next_in_line := heirs(mob, content)) != 1:
        return None
    crown(mob, next_in_line[0], content)
    return next_in_line[0]


def gain_xp(warrior: Warrior, xp: int, content: Content) -> None:
    """Each threshold reached earns an advance, and a novice may grow up (MOB-33, MOB-O3)."""
    before = content.tables.bracket(warrior.xp)
    warrior.xp = min(MOST_XP, max(0, warrior.xp + xp))
    warrior.advances_due = max(0, warrior.advances_due + content.tables.bracket(warrior.xp) - before)
    if (growth := content.types[warrior.type].grows) and warrior.xp >= growth.at:
        warrior.profile["T"] = max(warrior.profile["T"], growth.toughness)
        _become(warrior, growth.into, content)


def _become(warrior: Warrior, kind: str, content: Content) -> None:
    warrior.type = kind
    most = caps(warrior, content)
    warrior.profile = {stat: min(value, most[stat]) for stat, value in warrior.profile.items()}
