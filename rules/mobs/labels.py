"""A roster in words. Names are as their owners typed them: whoever shows them escapes them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from rules.core.wording import tallied
from rules.mobs.content.model import Content
from rules.mobs.content.parts import STATS, Note
from rules.mobs.roster import Item, Member, Mob, Vehicle, Warrior

_BETWEEN_GAMES = ("unreliable", "fixer-upper", "old-wound", "head")
_IN_THE_STATS = ("chest", "left-leg", "right-leg", "eye", "gobsmacked")
RACE_KEYS = {"left-arm": "arm-wound", "right-arm": "arm-wound"}


@dataclass(frozen=True)
class RuleText:
    key: str
    name: str
    text: str
    in_battle: bool
    """Whether it is for the players of a battle to remember. The bot sees to the rest."""


def type_name(member: Member, content: Content) -> str:
    if isinstance(member, Vehicle):
        return content.vehicles[member.type].name
    return content.specials[member.type].title if member.special else content.types[member.type].name


def stat_line(warrior: Warrior) -> str:
    """After injuries."""
    stats = warrior.stats
    return " ".join(f"{stat}{stats[stat]}" for stat in STATS)


def xp_line(warrior: Warrior, content: Content) -> str:
    """A special character has none."""
    threshold = content.tables.next_advance(warrior.xp)
    return (
        "" if warrior.special else f"{warrior.xp} XP" + (f" (advances at {threshold})" if threshold else "")
    )


def item_marks(item: Item) -> list[str]:
    return [*item.kustom, *(["bodged"] if item.bodged else [])]


def item_name(item: Item, content: Content) -> str:
    marks = mark_names(item_marks(item), content).lower()
    return content.gear[item.key].name + (f" ({marks})" if marks else "")


def mark_names(marks: Iterable[str], content: Content) -> str:
    """Injuries, damage or kustom jobs: "Chest Wound, Old Battle Wound ×2"."""
    return tallied(content.marks[mark].name for mark in marks)


def gear_names(items: Iterable[Item], content: Content) -> str:
    return tallied(item_name(item, content) for item in items)


def skill_names(warrior: Warrior, content: Content) -> str:
    return tallied(content.skills[skill].name for skill in warrior.skills)


def notes(member: Member, content: Content) -> str:
    """All that is lasting about one, but for stats, gear and skills."""
    if isinstance(member, Vehicle):
        parts = [mark_names([*member.kustom, *member.damage], content)]
    else:
        parts = [mark_names(member.injuries, content), *member.bioniks]
        parts += [f"Hates {whom}" for whom in member.hates]
        parts += ["Misses the next battle"] * member.recovering
    return ", ".join(filter(None, [*parts, "Captive" if member.captor is not None else ""]))


def rules_of(member: Member, content: Content) -> list[RuleText]:
    """The rule of each thing that he is, has or suffers from, once each."""
    found: dict[str, RuleText] = {}

    def add(key: str, note: Note, in_battle: bool = True) -> None:
        found[key] = RuleText(key, note.name, note.text, in_battle)

    marks = [mark for item in member.gear for mark in item_marks(item)]
    if isinstance(member, Vehicle):
        add(member.type, content.vehicles[member.type])
        marks += [*member.kustom, *member.damage]
    else:
        if member.special:
            add(member.type, content.specials[member.type])
        for key in member.skills:
            add(key, content.skills[key], not content.skills[key].between_games)
        marks += member.injuries
    for item in member.gear:
        add(item.key, content.gear[item.key])
    for key in marks:
        add(key, content.marks[key], key not in (*_BETWEEN_GAMES, *_IN_THE_STATS))
    return list(found.values())


def glossary(mob: Mob, content: Content) -> list[RuleText]:
    return list({rule.key: rule for one in mob.members for rule in rules_of(one, content)}.values())


def idle_in_race(mob: Mob, effects: Collection[str], content: Content) -> list[str]:
    """The names of what it has that does nothing in a race, given the keys of all that does."""
    return [
        rule.name
        for rule in glossary(mob, content)
        # A special character fights whether or not the race gives him powers of his own.
        if rule.in_battle
        and rule.key not in content.specials
        and RACE_KEYS.get(rule.key, rule.key) not in effects
    ]
