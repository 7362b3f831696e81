"""From one row of a spreadsheet to a warrior, a vehicle or gear."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, get_args

from bot.mobs.actions.sheets import cells as c
from bot.mobs.actions.sheets.cells import Row, find, is_blank, look_up, number, quoted
from bot.mobs.actions.sheets.synonyms import ALSO
from rules.core.model import RefusedError
from rules.core.spelling import squashed
from rules.core.wording import plain
from rules.mobs import limits, ranks, trading
from rules.mobs.content.model import Content
from rules.mobs.content.parts import STATS, Damage, Injury, VehicleJob, WeaponJob, stats_of
from rules.mobs.roster import (
    MOST_STASHED,
    Item,
    Member,
    Mob,
    MobId,
    Vehicle,
    Warrior,
    in_teef,
)
from rules.mobs.trading import usual_price

_FAULTS_SHOWN = 8
_MOST_MARKS = 40
_HIGH = 99
WARRIOR, SPECIAL, VEHICLE, STASH, MOB = "warrior", "special", "vehicle", "stash", "mob"
_GONE = r"(?:dead|died|killed|retired|destroyed|sold|kia|r\.?i\.?p)"
_DEAD = re.compile(rf"\b{_GONE}\W*$|[(\[]{_GONE}\b|^{_GONE} ?[-:]|^rip |[†✝☠💀]", re.IGNORECASE)
_MISREAD_LETTERS = re.compile(
    "[€‚ƒ‡ˆ‰‹˜›�]|[a-z][ŠŒŽŸÕ]|[A-Z][ŠŒŽŸ][a-z]|Ô[A-Z][a-z]|[B-DF-HJ-NP-TV-Z]š[b-df-hj-np-tv-z]"
)
"""What the accents of an old Mac's CSV become."""
_WELL = ("Active", "OK", "Alive", "Fine", "Fit")


def by_name(entries: Mapping[str, Any], keys: Any = None) -> dict[str, Any]:
    """Keys, by name, by themselves and by what else people call them."""
    keys = list(entries if keys is None else keys)
    named = {entries[key].name: key for key in keys} | {key: key for key in keys}
    taken = set(map(squashed, named))
    return named | {name: key for name, key in ALSO.items() if key in keys and squashed(name) not in taken}


def status_in(row: Row, *known: str) -> dict[str, int]:
    """Each word, with the number after it."""
    parts = [re.findall(r"(.*?)[ :(×]*([0-9]{0,3})\)?$", part[:60])[0] for part in c.parts(row[c.STATUS])]
    words = {name: name for name in (*known, *_WELL)}
    for word, _ in parts:
        if not find(word, words):
            captive = (
                f" For a captive, name the other mob under {c.CAPTOR}." if "capt" in word.lower() else ""
            )
            raise RefusedError(
                f"I don't know the status “{plain(word[:40])}”. Leave it empty, or give **{known[0]}**.{captive}"
            )
    return {look_up(word, words, "status"): int(count or 0) for word, count in parts}


def _name_doubts(row: Row) -> Iterator[str]:
    name = f"{quoted([row[c.NAME]])} in {row.place}"
    if _DEAD.search(row[c.NAME]):
        yield f"{name} is read as alive: to leave him out, put Dead under {c.STATUS}"
    if _MISREAD_LETTERS.search(row[c.NAME]):
        yield f"{name} may have the wrong letters: if so, save the file as CSV UTF-8"


def _items(cell: str, known: Mapping[str, str]) -> Iterator[str]:
    """Between two items "and" is a comma, but a pack's item may have it in its name."""
    for typed in c.parts(cell):
        whole = find(re.sub(r"^[0-9]+ ?[x×]? |[(×].*| x ?[0-9]+$", "", typed), known)
        yield from [typed] if whole else c.parts(re.sub(r"(?i)(^| )and ", ",", typed))


@dataclass
class RowReader:
    """Builds on `mob`, a row at a time. Each fault names its row."""

    mob: Mob
    content: Content
    mobs: Mapping[MobId, str]
    """Those that could hold a captive."""
    faults: list[tuple[Row, str]] = field(default_factory=list)
    at: Row = field(default_factory=lambda: Row(0, {}))
    doubts: list[str] = field(default_factory=list)

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except RefusedError as fault:
            self.faults.append((self.at, str(fault)))
        if len(self.faults) > _FAULTS_SHOWN:
            self.refuse()

    def refuse(self) -> None:
        if self.faults:
            more = ["There are more."] * bool(self.faults[_FAULTS_SHOWN:])
            shown = sorted(self.faults[:_FAULTS_SHOWN], key=lambda fault: (fault[0].tab, fault[0].number))
            told = dict.fromkeys(row.fault(fault) for row, fault in shown)
            raise RefusedError("\n".join([*told, *more, "Nothing is saved."]))

    def _each(self, cell: str, known: Mapping[str, Any], thing: str) -> list[Any]:
        found = []
        for part in c.parts(cell):
            with self.noting():
                typed, count = (
                    (part, 1) if part in known else c.counted(re.sub(r"\((?=[0-9]+\)$)", "(×", part))
                )
                found += [look_up(typed, known, thing)] * min(count, _MOST_MARKS + 1)
            if len(found) > _MOST_MARKS:
                raise RefusedError(
                    f"It has too many: a list like {plain(quoted([cell]))} holds at most {_MOST_MARKS}."
                )
        return found

    def _marks(self, cell: str, kind: Any, thing: str) -> list[Any]:
        return self._each(cell, by_name(self.content.marks, get_args(kind)), thing)

    def gear(self, cell: str, holder: Member | None, times: int = 1) -> None:
        known, held = by_name(self.content.gear), holder.gear if holder else self.mob.stash
        for part in _items(cell, known):
            with self.noting():
                typed, count = (part, 1) if part in known else c.counted(part)
                item, price, bracketed = self._item(typed, known, holder)
                count *= bracketed * times
                if len(held) + count > MOST_STASHED + 1:
                    raise RefusedError("That is more gear than anyone can hold.")
                for _ in range(count):
                    cost = usual_price(item, holder, self.content) if price is None else price
                    held.append(item.model_copy(update={"id": self.mob.new_id(), "cost": cost}, deep=True))

    def _item(
        self, typed: str, known: Mapping[str, str], holder: Member | None
    ) -> tuple[Item, int | None, int]:
        """With the price and the count, if its brackets give them."""
        name, _, notes = (typed, "", "") if find(typed, known) else typed.partition("(")
        item = Item(id=0, key=look_up(name.strip(), known, "item"), cost=0)
        parts = [part.strip() for part in re.split(r"\) ?\(|,", notes.rstrip(")"))]
        counts = [part for part in parts if re.fullmatch(r"(?i)[x×]? ?[0-9]{1,5}|[0-9]{1,5} ?[x×]", part)]
        prices = [part for part in parts if part[:1].isdigit() and part not in counts]
        if len(counts) > 1 or len(prices) > 1:
            raise RefusedError(
                f"“{plain(typed[:40])}” has too many numbers. Write it like Knife (2 teef) ×3."
            )
        jobs = by_name(self.content.marks, (*get_args(WeaponJob), "bodged"))
        marks = self._each(
            ",".join(part for part in parts if part not in counts + prices), jobs, "kustom job"
        )
        item.kustom, item.bodged = [mark for mark in marks if mark != "bodged"], "bodged" in marks
        count = int(counts[0].strip("xX× ")) if counts else 1
        # Club sheets often give each item's list price in brackets.
        usual = (usual_price(item, holder, self.content), self.content.gear[item.key].cost)
        if count != 1 and counts[0].isdigit() and not prices and count in (0, *usual):
            name = plain(name.strip()[:40])
            raise RefusedError(
                f"Is “{plain(typed[:40])}” a count or a price? Write {name} ×{count}, or {name} ({in_teef(count)})."
            )
        return item, number(prices[0], "A price") if prices else None, count

    def types(self) -> dict[str, tuple[str, str]]:
        """The kind and the key of all that a row can be."""
        content = self.content
        groups = {
            STASH: {c.STASH: ""},
            VEHICLE: by_name(content.vehicles),
            SPECIAL: {one.title: key for key, one in content.specials.items()} | by_name(content.specials),
            WARRIOR: by_name(content.types, content.factions[self.mob.faction].types),
        }
        return {name: (group, key) for group, keys in groups.items() for name, key in keys.items()}

    def kind(self, row: Row) -> tuple[str, str]:
        if not row[c.TYPE]:
            raise RefusedError(f"It has no {c.TYPE}, such as Boy or Trukk.")
        return look_up(row[c.TYPE], self.types(), "type")

    def member(self, row: Row, id: int) -> Member:
        """Without its seats, and not yet in the mob."""
        group, key = self.kind(row)
        if group == STASH:
            raise RefusedError("Give the type of a warrior or a vehicle.")
        member = (
            self._vehicle(row, key, id) if group == VEHICLE else self._warrior(row, key, id, group == SPECIAL)
        )
        if (cost := number(row[c.COST], c.COST)) is not None:
            member.cost = cost
        if row[c.CAPTOR] in self.mobs.values() or not is_blank(row[c.CAPTOR]):
            captors = {name: key for key, name in self.mobs.items() if key != self.mob.id}
            member.captor = look_up(row[c.CAPTOR], captors, "captor")
        if row[c.NAME]:
            member.name = limits.clean_name(row[c.NAME])
            self.doubts += _name_doubts(row)
        if any(one.id != id and one.name.casefold() == member.name.casefold() for one in self.mob.members):
            raise RefusedError(f"The mob already has a {plain(member.name)}. Give each a name of his own.")
        self.gear(row[c.GEAR], member)
        if isinstance(member, Warrior) and member.special and not member.gear:
            self.gear(",".join(self.content.specials[key].gear), member)
        return member

    def _vehicle(self, row: Row, key: str, id: int) -> Vehicle:
        chassis, content = self.content.vehicles[key], self.content
        kustom = self._marks(row[c.KUSTOM], VehicleJob, "kustom job")
        owners = [
            one.id for one in self.mob.warriors if one.special and content.specials[one.type].vehicle == key
        ]
        if not chassis.sold and not owners:
            raise RefusedError(f"A {chassis.name} comes only with its special character. Add a row for him.")
        return Vehicle(
            id=id,
            name=trading.spare_name(self.mob, [chassis.name]),
            type=key,
            cost=trading.upgraded(chassis.cost, len(kustom)),
            kustom=kustom,
            damage=self._marks(row[c.INJURIES], Damage, "damage"),
            owner=None if chassis.sold else owners[0],
            fought=c.NEW not in status_in(row, c.NEW) and not self.mob.draft,
        )

    def _warrior(self, row: Row, key: str, id: int, special: bool) -> Warrior:
        content, status = self.content, status_in(row, c.RECOVERING, c.CAME_WITH)
        injuries = self._marks(row[c.INJURIES], Injury, "injury")
        skills = self._each(row[c.SKILLS], by_name(content.skills), "skill")
        bioniks = [limits.clean_name(name) for name in c.names(row[c.BIONIKS])]
        if special:
            one = content.specials[key]
            names, born, cost, xp, skills = [one.label], one.stats, one.rating, 0, skills or list(one.skills)
            injuries = injuries if c.CAME_WITH in status else injuries or list(one.injuries)
            status.setdefault(c.CAME_WITH, len(one.injuries))
        else:
            kind = content.types[key]
            names, born, cost, xp = (
                list(content.names),
                kind.stats,
                trading.upgraded(kind.cost, len(bioniks)),
                kind.xp,
            )
        if c.change(row[c.XP]) is not None:
            raise RefusedError(f"XP is “{plain(row[c.XP])}”. Give all that he has, without a sign.")
        typed_xp = number(row[c.XP], c.XP)
        warrior = Warrior(
            id=id,
            name=trading.spare_name(self.mob, names),
            type=key,
            special=special,
            cost=cost,
            xp=xp if typed_xp is None else typed_xp,
            advances_due=number(row[c.DUE], c.DUE) or 0,
            profile=dict.fromkeys(STATS, _HIGH),
            skills=skills,
            injuries=injuries,
            came_with=status.get(c.CAME_WITH, 0) * special,
            bioniks=bioniks,
            hates=[limits.clean_name(name) for name in c.names(row[c.HATES])],
            recovering=c.RECOVERING in status,
        )
        if (
            max(map(len, (injuries, skills, bioniks, warrior.hates))) > _MOST_MARKS
            or warrior.advances_due > _MOST_MARKS
        ):
            raise RefusedError(
                f"A warrior has at most {_MOST_MARKS} each of injuries, skills, bioniks, hates and advances due."
            )
        # A sheet has stats as they are played, and a roster has them before injuries.
        lost, caps = (
            {stat: _HIGH - value for stat, value in warrior.stats.items()},
            ranks.caps(warrior, content),
        )
        for stat, usual in stats_of(born).items():
            advance = c.change(row[stat]) or 0
            typed = (
                max(0, usual + advance - lost[stat]) if advance > 0 else number(row[stat], stat, caps[stat])
            )
            warrior.profile[stat] = (
                usual if typed is None else typed + lost[stat] if typed else min(lost[stat], caps[stat])
            )
            if warrior.profile[stat] > caps[stat]:
                injured = ", with these injuries" if lost[stat] else ""
                raise RefusedError(
                    f"{stat} is {typed}, and can be at most {max(0, caps[stat] - lost[stat])}{injured}."
                )
            # A spreadsheet turns "+1" into 1.
            if typed and warrior.profile[stat] < usual - 1:
                self.doubts.append(f"{stat} in {row.place} is {typed}, where {usual} is usual")
        return warrior

    def seat(self, row: Row, vehicle: Vehicle) -> None:
        crew = {warrior.name: warrior.id for warrior in self.mob.warriors}
        vehicle.driver, vehicle.gunner = (
            None if row[post] not in crew and is_blank(row[post]) else look_up(row[post], crew, post.lower())
            for post in (c.DRIVER, c.GUNNER)
        )
        if c.DRIVER not in row.cells:
            vehicle.driver = vehicle.owner

    def own(self, row: Row) -> None:
        """The mob's own row, but for its faction."""
        self.mob.name = limits.clean_name(row[c.NAME] or self.mob.name)
        self.doubts += _name_doubts(row)
        self.mob.scrap_dice = status_in(row, c.DRAFT, c.SCRAP_DICE).get(c.SCRAP_DICE, 0)
        self.mob.hoard = number(row[c.TEEF], c.TEEF) or 0
        self.gear(row[c.GEAR], None)
