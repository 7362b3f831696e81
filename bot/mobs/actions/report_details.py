"""The parts of a report that most battles leave alone, each as a setting with its value."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from bot.mobs.actions import battles
from bot.mobs.actions.reports import ABSENT, DOWN, FINE, MOST_COUNTED, OUT, Sheet, fallen_of
from rules.core.engine.decisions import Option
from rules.core.engine.setup import OFF, ON, Setting, switch
from rules.mobs import sheets
from rules.mobs.battles.report import BONE_SAW, Cause, ReportedCasualty, ReportedHit, ReportedWreck, eater
from rules.mobs.roster import Member, Vehicle

_NOBODY = "none"
_INCOMES = (*range(16), 18, 20, 25, 30, 35, 40, 50, 60)
_XP = (-10, -5, -3, -2, -1, *range(13), 15, 20, 25, 30, 40, 50)


@dataclass(frozen=True)
class Particular:
    setting: Setting
    value: str
    set: Callable[[str], object]


def _choice(
    key: str, label: str, about: str, options: Mapping[str, str], value: str, to: Callable[[str], object]
) -> Particular:
    listed = tuple(Option(key=name, label=shown) for name, shown in options.items())
    return Particular(Setting(key, label, about, listed, listed[0].key), value, to)


def _number(
    key: str, label: str, about: str, numbers: Iterable[int], value: int, to: Callable[[int], object]
) -> Particular:
    options = {str(number): str(number) for number in numbers}
    return _choice(key, label, about, options, str(value), lambda picked: to(int(picked)))


def _switch(key: str, label: str, about: str, value: bool, to: Callable[[bool], object]) -> Particular:
    return Particular(switch(key, label, about), ON if value else OFF, lambda picked: to(picked == ON))


def of_battle(sheet: Sheet) -> Iterator[Particular]:
    side, report = sheet.side, sheet.report
    yield _number(
        "scrap",
        "Scrap counters",
        "Those that this mob carried off.",
        range(MOST_COUNTED + 1),
        side.scrap,
        partial(setattr, side, "scrap"),
    )
    yield _number(
        "income",
        "Other income",
        "Teef that the scenario awards.",
        _INCOMES,
        side.income,
        partial(setattr, side, "income"),
    )
    if battles.could_rescue(sheet.mobs):
        yield _switch(
            "rescue",
            "Rescue game",
            "There is only one. Whoever is not rescued is lost.",
            report.rescue,
            partial(_set_rescue, sheet),
        )
    for key, beast in sheet.camp.content.beasts.items():
        yield _number(
            f"b-{key}",
            beast.name,
            "How many took part.",
            range(MOST_COUNTED + 1),
            report.beasts.get(key, 0),
            partial(_set_beasts, sheet, key),
        )


def _set_rescue(sheet: Sheet, rescue: bool) -> None:
    for each in [] if rescue else sheet.sheets():
        for member_id in list(each.side.rescued):
            each.set_rescued(each.mob.member(member_id), rescued=False)
    sheet.report.rescue = rescue


def _set_beasts(sheet: Sheet, key: str, count: int) -> None:
    sheet.report.beasts = {name: n for name, n in (sheet.report.beasts | {key: count}).items() if n}
    for side in [] if count else sheet.report.sides:
        for fallen in fallen_of(side).values():
            fallen.by = Cause() if fallen.by.beast == key else fallen.by
        if not eater(sheet.report.beasts, sheet.camp.content):
            side.eaten = []


def of_member(sheet: Sheet, member: Member) -> Iterator[Particular]:
    side, is_vehicle = sheet.side, isinstance(member, Vehicle)
    if member.captor is not None:
        yield _switch(
            "rescued",
            "Rescued",
            "Freed from the captor.",
            member.id in side.rescued,
            lambda on: sheet.set_rescued(member, rescued=on),
        )
        if member.id not in side.rescued:
            return
    states = {
        FINE: "Fine",
        DOWN: "Immobilised" if is_vehicle else "Left Down",
        OUT: "Wrecked" if is_vehicle else "Out of action",
        ABSENT: "Never reached the table",
    }
    yield _choice("state", "At the end", "", states, sheet.state(member.id), partial(sheet.set_state, member))
    if fallen := sheet.fallen(member.id):
        yield from _of_fallen(sheet, fallen)
    if not is_vehicle and member.id not in side.absent:
        for number, hit in enumerate(side.hits):
            if hit.warrior == member.id:
                yield from _of_hit(sheet, f"{number}", hit)
        yield _number(
            "xp",
            "Other XP",
            "What the scenario adds or takes, beyond hits, winning and surviving.",
            _XP,
            side.xp.get(member.id, 0),
            partial(_set_xp, sheet, member.id),
        )
        if beast := eater(sheet.report.beasts, sheet.camp.content):
            for item in member.gear:
                yield _switch(
                    f"eaten-{item.id}",
                    f"{sheets.item_name(item, sheet.camp.content)} eaten",
                    f"It is lost. Leave this off if the {beast.name} went out of action.",
                    item.id in side.eaten,
                    partial(_set_eaten, sheet, item.id),
                )


def _set_eaten(sheet: Sheet, item_id: int, eaten: bool) -> None:
    sheet.side.eaten = [one for one in sheet.side.eaten if one != item_id] + [item_id] * eaten


def _set_xp(sheet: Sheet, warrior_id: int, xp: int) -> None:
    sheet.side.xp = {key: n for key, n in (sheet.side.xp | {warrior_id: xp}).items() if n}


def _of_fallen(sheet: Sheet, fallen: ReportedCasualty | ReportedWreck) -> Iterator[Particular]:
    by, beasts = fallen.by, sheet.camp.content.beasts
    culprits = {_NOBODY: "Not known", **{str(mob.id): mob.name for mob in sheet.mobs}}
    culprits |= {f"b-{key}": beasts[key].name for key in sheet.report.beasts}

    def blame(key: str) -> None:
        fallen.by = Cause(mob=int(key)) if key.isdigit() else Cause(beast=key[2:] if key != _NOBODY else None)

    yield _choice(
        "by",
        "Who did it",
        "Not known means the opponent, or a random one.",
        culprits,
        f"b-{by.beast}" if by.beast else str(by.mob or _NOBODY),
        blame,
    )
    if culprit := next((mob for mob in sheet.mobs if mob.id == by.mob), None):

        def name(key: str) -> None:
            by.warrior, by.weapon = None if key == _NOBODY else int(key), ""

        warriors = {_NOBODY: "Not known", **{str(one.id): one.name for one in culprit.warriors}}
        yield _choice(
            "warrior",
            "Which warrior",
            "It matters for a bounty or a bone saw.",
            warriors,
            str(by.warrior or _NOBODY),
            name,
        )
        warrior = culprit.find_warrior(by.warrior)
        if warrior and any(item.key == BONE_SAW for item in warrior.gear):
            yield _switch(
                "saw",
                "With the bone saw",
                "",
                by.weapon == BONE_SAW,
                lambda on: setattr(by, "weapon", BONE_SAW * on),
            )
    if isinstance(fallen, ReportedWreck) and fallen.state == "immobilised":
        yield _switch(
            "aboard",
            "A friend aboard",
            "When the battle ended.",
            fallen.friend_aboard,
            partial(setattr, fallen, "friend_aboard"),
        )
    if isinstance(fallen, ReportedCasualty) and sheet.camp.charter.xp_method == "bounty":
        yield _switch(
            "was-down",
            "Finished off while Down",
            "That pays no bounty.",
            fallen.was_down,
            partial(setattr, fallen, "was_down"),
        )


def _of_hit(sheet: Sheet, key: str, hit: ReportedHit) -> Iterator[Particular]:
    enemy = next((mob for mob in sheet.mobs if mob.id == hit.mob), None)
    target = enemy and enemy.find(hit.target)
    on, method = f" on {target.name}" if target else "", sheet.camp.charter.xp_method

    def count(wounds: int) -> None:
        hit.wounds = wounds
        sheet.side.hits = [one for one in sheet.side.hits if one.wounds]

    yield _number(
        f"hits-{key}",
        f"Hits{on}",
        "Unsaved wounds and penetrating hits.",
        range(MOST_COUNTED + 1),
        hit.wounds,
        count,
    )
    if method == "batch":
        yield _number(
            f"over-{key}",
            f"Overkill{on}",
            "Wounds beyond the one that put a target out.",
            range(MOST_COUNTED + 1),
            hit.overkill,
            partial(setattr, hit, "overkill"),
        )
    elif method == "bounty" and target:
        yield _switch(
            f"down-{key}",
            f"{target.name} was Down",
            "That pays nothing.",
            hit.already_down,
            partial(setattr, hit, "already_down"),
        )
    elif method == "bounty":
        yield _switch(
            f"slew-{key}", "Slew the beast", "", hit.slew_beast, partial(setattr, hit, "slew_beast")
        )
