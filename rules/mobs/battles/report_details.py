"""The parts of a report that most battles leave alone, each as a setting with its value."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules.core.engine.decisions import Option
from rules.core.engine.setup import OFF, ON, Setting, switch
from rules.mobs import captives, labels
from rules.mobs.battles.report import (
    BONE_SAW,
    Cause,
    Fallen,
    ReportedCasualty,
    ReportedHit,
    ReportedWreck,
    eater,
)
from rules.mobs.battles.report_draft import ABSENT, DOWN, FINE, MOST_COUNTED, OUT, ReportDraft
from rules.mobs.roster import Member, Vehicle

_NOBODY = "none"
_COUNTS = range(MOST_COUNTED + 1)
_INCOMES = (*range(16), 18, 20, 25, 30, 35, 40, 50, 60)
_XP = (-10, -5, -3, -2, -1, *range(13), 15, 20, 25, 30, 40, 50)


@dataclass(frozen=True)
class ReportDetail:
    setting: Setting
    value: str
    set: Callable[[str], object]


def _choice(
    key: str, label: str, about: str, options: Mapping[str, str], value: str, to: Callable[[str], object]
) -> ReportDetail:
    listed = tuple(Option(key=name, label=shown) for name, shown in options.items())
    return ReportDetail(Setting(key, label, about, listed, listed[0].key), value, to)


def _number(
    key: str, label: str, about: str, value: int, to: Callable[[int], object], among: Iterable[int] = _COUNTS
) -> ReportDetail:
    options = {str(number): str(number) for number in among}
    return _choice(key, label, about, options, str(value), lambda picked: to(int(picked)))


def _switch(key: str, label: str, about: str, value: bool, to: Callable[[bool], object]) -> ReportDetail:
    return ReportDetail(switch(key, label, about), ON if value else OFF, lambda picked: to(picked == ON))


def _field(owner: object, name: str) -> tuple[Any, Callable[[object], None]]:
    """Its value, and how to set it."""
    return getattr(owner, name), partial(setattr, owner, name)


def of_battle(draft: ReportDraft) -> Iterator[ReportDetail]:
    side, report = draft.side, draft.report
    yield _number("scrap", "Scrap counters", "Those that this mob carried off.", *_field(side, "scrap"))
    yield _number(
        "income", "Other income", "Teef that the scenario awards.", *_field(side, "income"), _INCOMES
    )
    if captives.could_rescue(draft.mobs):
        about = "There is only one. Whoever is not rescued is lost."
        yield _switch("rescue", "Rescue game", about, report.rescue, partial(_set_rescue, draft))
    for key, beast in draft.content.beasts.items():
        count = report.beasts.get(key, 0)
        yield _number(f"b-{key}", beast.name, "How many took part.", count, partial(_set_beasts, draft, key))


def _set_rescue(draft: ReportDraft, rescue: bool) -> None:
    for part in [] if rescue else draft.parts():
        for member_id in list(part.side.rescued):
            part.set_rescued(part.mob.member(member_id), rescued=False)
    draft.report.rescue = rescue


def _set_beasts(draft: ReportDraft, key: str, count: int) -> None:
    draft.report.beasts = {name: n for name, n in (draft.report.beasts | {key: count}).items() if n}
    for side in [] if count else draft.report.sides:
        for fallen in side.fallen.values():
            fallen.by = Cause() if fallen.by.beast == key else fallen.by
        if not eater(draft.report.beasts, draft.content):
            side.eaten = []


def of_member(draft: ReportDraft, member: Member) -> Iterator[ReportDetail]:
    side, is_vehicle = draft.side, isinstance(member, Vehicle)
    if member.captor is not None:
        rescued = member.id in side.rescued
        yield _switch(
            "rescued", "Rescued", "Freed from the captor.", rescued, partial(draft.set_rescued, member)
        )
        if not rescued:
            return
    states = {
        FINE: "Fine",
        DOWN: "Immobilised" if is_vehicle else "Left Down",
        OUT: "Wrecked" if is_vehicle else "Out of action",
        ABSENT: "Never reached the table",
    }
    yield _choice("state", "At the end", "", states, draft.state(member.id), partial(draft.set_state, member))
    if fallen := side.fallen.get(member.id):
        yield from _of_fallen(draft, fallen)
    if not is_vehicle and member.id not in side.absent:
        yield from _of_fighter(draft, member)


def _of_fighter(draft: ReportDraft, warrior: Member) -> Iterator[ReportDetail]:
    side = draft.side

    def set_xp(xp: int) -> None:
        side.xp = {key: n for key, n in (side.xp | {warrior.id: xp}).items() if n}

    def set_eaten(item_id: int, eaten: bool) -> None:
        side.eaten = [one for one in side.eaten if one != item_id] + [item_id] * eaten

    for number, hit in enumerate(side.hits):
        if hit.warrior == warrior.id:
            yield from _of_hit(draft, number, hit)
    about = "What the scenario adds or takes, beyond hits, winning and surviving."
    yield _number("xp", "Other XP", about, side.xp.get(warrior.id, 0), set_xp, _XP)
    if beast := eater(draft.report.beasts, draft.content):
        about = f"It is lost. Leave this off if the {beast.name} went out of action."
        for item in warrior.gear:
            label = f"{labels.item_name(item, draft.content)} eaten"
            yield _switch(
                f"eaten-{item.id}", label, about, item.id in side.eaten, partial(set_eaten, item.id)
            )


def _of_fallen(draft: ReportDraft, fallen: Fallen) -> Iterator[ReportDetail]:
    by = fallen.by

    def blame(key: str) -> None:
        fallen.by = Cause(mob=int(key)) if key.isdigit() else Cause(beast=key[2:] if key != _NOBODY else None)

    def name(key: str) -> None:
        by.warrior, by.weapon = None if key == _NOBODY else int(key), ""

    def saw(used: bool) -> None:
        by.weapon = BONE_SAW if used else ""

    culprits = {_NOBODY: "Not known", **{str(mob.id): mob.name for mob in draft.mobs}}
    culprits |= {f"b-{key}": draft.content.beasts[key].name for key in draft.report.beasts}
    blamed = f"b-{by.beast}" if by.beast else str(by.mob or _NOBODY)
    yield _choice(
        "by", "Who did it", "Not known means the opponent, or a random one.", culprits, blamed, blame
    )
    if culprit := next((mob for mob in draft.mobs if mob.id == by.mob), None):
        warriors = {_NOBODY: "Not known", **{str(one.id): one.name for one in culprit.warriors}}
        about = "It matters for a bounty or a bone saw."
        yield _choice("warrior", "Which warrior", about, warriors, str(by.warrior or _NOBODY), name)
        warrior = culprit.find_warrior(by.warrior)
        if warrior and any(item.key == BONE_SAW for item in warrior.gear):
            yield _switch("saw", "With the bone saw", "", by.weapon == BONE_SAW, saw)
    if isinstance(fallen, ReportedWreck) and fallen.state == "immobilised":
        yield _switch("aboard", "A friend aboard", "When the battle ended.", *_field(fallen, "friend_aboard"))
    if isinstance(fallen, ReportedCasualty) and draft.charter.xp_method == "bounty":
        yield _switch(
            "was-down", "Finished off while Down", "That pays no bounty.", *_field(fallen, "was_down")
        )


def _of_hit(draft: ReportDraft, key: int, hit: ReportedHit) -> Iterator[ReportDetail]:
    enemy = next((mob for mob in draft.mobs if mob.id == hit.mob), None)
    target = enemy and enemy.find(hit.target)
    on, method = f" on {target.name}" if target else "", draft.charter.xp_method

    def count(wounds: int) -> None:
        hit.wounds = wounds
        draft.side.hits = [one for one in draft.side.hits if one.wounds]

    yield _number(f"hits-{key}", f"Hits{on}", "Unsaved wounds and penetrating hits.", hit.wounds, count)
    if method == "batch":
        about = "Wounds beyond the one that put a target out."
        yield _number(f"over-{key}", f"Overkill{on}", about, *_field(hit, "overkill"))
    elif method == "bounty" and target:
        label = f"{target.name} was Down"
        yield _switch(f"down-{key}", label, "That pays nothing.", *_field(hit, "already_down"))
    elif method == "bounty":
        yield _switch(f"slew-{key}", "Slew the beast", "", *_field(hit, "slew_beast"))
