"""What a mob may hold. Each refusal says which limit was hit (MOB-O2, MOB-O5, MOB-54)."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from rules.core.model import RefusedError
from rules.core.wording import listed, plain
from rules.mobs import crewing, ranks, roster
from rules.mobs.content.model import Content
from rules.mobs.content.parts import STATS
from rules.mobs.roster import Member, Mob, Vehicle, Warrior

FEWEST_WARRIORS = 3


def refuse(faults: Iterator[str]) -> None:
    for fault in faults:
        raise RefusedError(fault)


def clean_name(typed: str) -> str:
    typed = unicodedata.normalize("NFC", typed)
    name = " ".join("".join(c for c in typed if c.isspace() or unicodedata.category(c) != "Cc").split())
    if not 1 <= len(name) <= roster.NAME_LENGTH:
        raise RefusedError(f"A name takes 1 to {roster.NAME_LENGTH} characters.")
    return name


def hiring_faults(faction: str, present: Sequence[str], key: str, content: Content) -> Iterator[str]:
    """Why one more of this type cannot join those `present`."""
    if key not in content.factions[faction].types:
        hired = listed((content.types[one].name for one in content.factions[faction].types), "or")
        yield f"{content.factions[faction].name} can hire a {hired}."
        return
    kind = content.types[key]
    roles = Counter(content.types[one].role for one in (*present, key))
    orks = roles.total() - roles["runt"]
    if kind.role == "leader" and roles["leader"] > 1:
        yield f"A mob has only one {kind.name}."
    if kind.role == "novice" and 2 * roles["novice"] > orks:
        yield f"{kind.name}s can be at most half of a mob's orks. Hire another ork first."
    if kind.needs and kind.needs not in present:
        yield f"{kind.name}s need a {content.types[kind.needs].name} in the mob. Hire one first."
    if kind.role == "runt" and roles["runt"] > orks:
        yield f"{kind.name}s can't outnumber the orks. Hire another ork first."


def types_in(mob: Mob) -> list[str]:
    return [warrior.type for warrior in mob.warriors if not warrior.special]


def tending_fault(mob: Mob, content: Content) -> str:
    mechanic = content.types[crewing.mechanic_type(mob, content) or ""].name
    return f"Each big vehicle, or three bikes, needs its own {mechanic}. Hire a {mechanic} first."


def founding_faults(mob: Mob, content: Content) -> Iterator[str]:
    """What still stands between a draft and its first battle."""
    if not ranks.boss(mob, content):
        yield f"Hire a {content.types[content.leader_type(mob.faction)].name} to lead the mob."
    if len(mob.warriors) < FEWEST_WARRIORS:
        yield f"A mob starts with at least {FEWEST_WARRIORS} warriors."
    if not mob.vehicles:
        yield "A mob starts with at least one vehicle."
    for key in dict.fromkeys(types_in(mob)):
        others = types_in(mob)
        others.remove(key)
        yield from hiring_faults(mob.faction, others, key, content)
    if crewing.untended(mob, content):
        yield tending_fault(mob, content)
    for vehicle, post in crewing.empty_seats(mob, content):
        yield f"{plain(vehicle.name)} needs a {post}."


def carrying_faults(mob: Mob, holder: Member | None, key: str, content: Content) -> Iterator[str]:
    """Why this holder, or the stash, cannot take one more of this gear."""
    gear = content.gear[key]
    if holder is None:
        if gear.kind == "gubbinz":
            yield "Gubbinz are bolted to one vehicle for good."
        if len(mob.stash) >= roster.MOST_STASHED:
            yield f"The stash holds {roster.MOST_STASHED} items. Sell some first."
        return
    name, kinds = plain(holder.name), [content.gear[item.key].kind for item in holder.gear]
    yield from fixed_faults(holder)
    if len(holder.gear) >= roster.MOST_CARRIED:
        yield f"{name} can't carry more than {roster.MOST_CARRIED} items."
    if isinstance(holder, Warrior):
        if gear.kind in ("big-gun", "gubbinz"):
            yield f"{gear.name} goes on a vehicle."
        if gear.only and holder.type not in gear.only:
            yield f"{gear.name} is only for a {listed((content.types[one].name for one in gear.only), 'or')}."
        if gear.kind in ("armour", "shield") and gear.kind in kinds:
            yield f"{name} already has {'armour' if gear.kind == 'armour' else 'a shield'}."
        return
    small = content.vehicles[holder.type].small
    most = ceil(gear.most / 2) if small else gear.most
    if gear.kind not in ("big-gun", "gubbinz"):
        yield f"{gear.name} is for a warrior to carry."
    elif gear.kind == "big-gun":
        if "big-gun" in kinds:
            yield f"{name} already has a gun, and a vehicle takes one."
        if small and not gear.linked:
            yield f"A {content.vehicles[holder.type].name.lower()} takes only a linked gun."
    else:
        if small and gear.bulky:
            yield f"{gear.name} is too big for a {content.vehicles[holder.type].name.lower()}."
        if not holder.fought:
            yield f"{name} can take gubbinz after its first battle."
        if sum(item.key == key for item in holder.gear) >= most:
            yield f"{name} has no room for more of that: it takes {most}."
        if gear.share_of_gun and "big-gun" not in kinds:
            yield f"{gear.name} needs a gun on the vehicle."


def fixed_faults(holder: Member | None) -> Iterator[str]:
    """Why nothing can be given to this holder or taken from him."""
    if holder and holder.captor is not None:
        yield f"{plain(holder.name)} is a captive. Get them back first."
    if holder and holder.special:
        yield "A special character's gear never changes."


def check(mob: Mob, content: Content) -> None:
    """What holds of every roster, however it came about: by play, an import or a correction."""
    refuse(_unknown(mob, content))
    refuse(_broken(mob, content))


def _unknown(mob: Mob, content: Content) -> Iterator[str]:
    if mob.faction not in content.factions:
        yield f"There is no faction called {plain(mob.faction)} here."
    for warrior in mob.warriors:
        if warrior.type not in (content.specials if warrior.special else content.factions[mob.faction].types):
            yield f"{plain(warrior.name)} is a {plain(warrior.type)}, which this faction does not have."
        if set(warrior.profile) != set(STATS):
            yield f"{plain(warrior.name)} needs a number for each of {', '.join(STATS)}."
        yield from (
            f"There is no skill called {plain(s)}." for s in warrior.skills if s not in content.skills
        )
    for vehicle in mob.vehicles:
        if vehicle.type not in content.vehicles:
            yield f"There is no vehicle called {plain(vehicle.type)}."
    yield from (
        f"There is no gear called {plain(i.key)}." for i, _ in mob.items() if i.key not in content.gear
    )


def _broken(mob: Mob, content: Content) -> Iterator[str]:
    if not 0 <= mob.hoard <= roster.MOST_TEEF:
        yield f"A hoard is 0 to {roster.MOST_TEEF:,} teef."
    for what, held, most in (
        ("warriors", sum(one.id > 0 for one in mob.warriors), roster.MOST_WARRIORS),
        ("vehicles", sum(one.owner is None for one in mob.vehicles), roster.MOST_VEHICLES),
        ("items in its stash", len(mob.stash), roster.MOST_STASHED),
    ):
        if held > most:
            yield f"A mob has at most {most} {what}."
    ids = [member.id for member in mob.members] + [item.id for item, _ in mob.items()]
    if len(set(ids)) < len(ids) or max(ids, default=0) > mob.last_id:
        yield "Something is on the roster twice."
    if sum(ranks.role(warrior, content) == "leader" for warrior in mob.warriors) > 1:
        yield "A mob has only one leader."
    for member in mob.members:
        if len(member.gear) > roster.MOST_CARRIED:
            yield f"{plain(member.name)} can't carry more than {roster.MOST_CARRIED} items."
        for item in member.gear:
            if (content.gear[item.key].kind in ("big-gun", "gubbinz")) != isinstance(member, Vehicle):
                yield f"{plain(member.name)} can't carry {content.gear[item.key].name}."
    for warrior in mob.warriors:
        yield from _warrior_faults(warrior, content)
    seated = [id for one in mob.vehicles for id in (one.driver, one.gunner) if id is not None]
    for vehicle in mob.vehicles:
        if vehicle.damage.count("unreliable") >= roster.LAST_STRAW:
            yield f"A sixth Unreliable would destroy {plain(vehicle.name)}. Take it off the roster instead."
        if sum(content.gear[item.key].kind == "big-gun" for item in vehicle.gear) > 1:
            yield f"{plain(vehicle.name)} takes only one gun."
        for id in {vehicle.driver, vehicle.gunner} - {None, vehicle.owner}:
            crew = mob.find_warrior(id)
            if crew is None or not ranks.is_ork(crew, content) or seated.count(crew.id) > 1:
                yield f"Each seat of {plain(vehicle.name)} takes one of the mob's orks, who has no other seat."


def _warrior_faults(warrior: Warrior, content: Content) -> Iterator[str]:
    name = plain(warrior.name)
    for stat, cap in ranks.caps(warrior, content).items():
        if not 0 <= warrior.profile[stat] <= cap:
            yield f"{name} has {stat} {warrior.profile[stat]}, and it must be 0 to {cap}."
    if not 0 <= warrior.xp <= (0 if warrior.special else roster.MOST_XP):
        yield "A special character has no XP." if warrior.special else f"XP is 0 to {roster.MOST_XP:,}."
    for key, count in Counter(warrior.skills).items():
        if count > content.skills[key].stacks:
            yield f"{name} has {content.skills[key].name} too many times."
    if warrior.injuries.count("old-wound") >= roster.LAST_STRAW:
        yield f"A sixth Old Battle Wound would kill {name}. Take him off the roster instead."
