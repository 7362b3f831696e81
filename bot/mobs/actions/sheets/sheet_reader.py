"""From a spreadsheet's rows to a mob."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from bot.mobs.actions.sheets import cells as c
from bot.mobs.actions.sheets.cells import Row, find, is_blank, look_up, number, quoted
from bot.mobs.actions.sheets.sheet_layout import GONE, MobSheet
from bot.mobs.actions.sheets.synonyms import ALSO
from rules.core.model import RefusedError
from rules.core.spelling import squashed
from rules.core.wording import plain
from rules.mobs import crewing, limits, ranks, trading
from rules.mobs.content.model import Content
from rules.mobs.content.parts import STATS, Damage, Injury, VehicleJob, WeaponJob, stats_of
from rules.mobs.roster import (
    MOST_STASHED,
    MOST_VEHICLES,
    MOST_WARRIORS,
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
_MOST_ROWS = MOST_WARRIORS + MOST_VEHICLES + MOST_STASHED
_MOST_MARKS = 40
_HIGH = 99
_WARRIOR, _SPECIAL, _VEHICLE, _STASH, _MOB = "warrior", "special", "vehicle", "stash", "mob"
_WELL = ("Active", "OK", "Alive", "Fine", "Fit")
_OF_WARRIORS = (c.XP, c.SKILLS, c.BIONIKS, c.HATES, c.DUE)
_NOT_FOR = {
    **dict.fromkeys((_WARRIOR, _SPECIAL), (c.KUSTOM, c.DRIVER, c.GUNNER)),
    _VEHICLE: (*_OF_WARRIORS, *STATS),
    _STASH: tuple(column for column in c.COLUMNS if column not in (c.TYPE, c.NAME, c.GEAR, c.TEEF)),
    _MOB: tuple(
        column for column in (*c.COLUMNS, c.COUNT) if column not in (c.TYPE, c.NAME, c.GEAR, c.STATUS, c.TEEF)
    ),
}


def _named(entries: Mapping[str, Any], keys: Any = None) -> dict[str, Any]:
    """Keys, by name, by themselves and by what else people call them."""
    keys = list(entries if keys is None else keys)
    named = {entries[key].name: key for key in keys} | {key: key for key in keys}
    taken = set(map(squashed, named))
    return named | {name: key for name, key in ALSO.items() if key in keys and squashed(name) not in taken}


def _status(row: Row, *known: str) -> dict[str, int]:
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


def _items(cell: str, known: Mapping[str, str]) -> Iterator[str]:
    """Between two items "and" is a comma, but a pack's item may have it in its name."""
    for typed in c.parts(cell):
        whole = find(re.sub(r"^[0-9]+ ?[x×]? |[(×].*| x ?[0-9]+$", "", typed), known)
        yield from [typed] if whole else c.parts(re.sub(r"(?i)(^| )and ", ",", typed))


@dataclass
class MobReader:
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
        return found

    def _marks(self, cell: str, kind: Any, thing: str) -> list[Any]:
        return self._each(cell, _named(self.content.marks, get_args(kind)), thing)

    def gear(self, cell: str, holder: Member | None) -> None:
        known, held = _named(self.content.gear), holder.gear if holder else self.mob.stash
        for part in _items(cell, known):
            with self.noting():
                typed, count = (part, 1) if part in known else c.counted(part)
                item, price, bracketed = self._item(typed, known, holder)
                count *= bracketed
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
        jobs = _named(self.content.marks, (*get_args(WeaponJob), "bodged"))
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
            _STASH: {c.STASH: ""},
            _VEHICLE: _named(content.vehicles),
            _SPECIAL: {one.title: key for key, one in content.specials.items()} | _named(content.specials),
            _WARRIOR: _named(content.types, content.factions[self.mob.faction].types),
        }
        return {name: (group, key) for group, keys in groups.items() for name, key in keys.items()}

    def kind(self, row: Row) -> tuple[str, str]:
        if not row[c.TYPE]:
            raise RefusedError(f"It has no {c.TYPE}, such as Boy or Trukk.")
        return look_up(row[c.TYPE], self.types(), "type")

    def member(self, row: Row, id: int) -> Member:
        """Without its seats, and not yet in the mob."""
        group, key = self.kind(row)
        if group == _STASH:
            raise RefusedError("Give the type of a warrior or a vehicle.")
        member = (
            self._vehicle(row, key, id)
            if group == _VEHICLE
            else self._warrior(row, key, id, group == _SPECIAL)
        )
        if (cost := number(row[c.COST], c.COST)) is not None:
            member.cost = cost
        if row[c.CAPTOR] in self.mobs.values() or not is_blank(row[c.CAPTOR]):
            captors = {name: key for key, name in self.mobs.items() if key != self.mob.id}
            member.captor = look_up(row[c.CAPTOR], captors, "captor")
        if row[c.NAME]:
            member.name = limits.clean_name(row[c.NAME])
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
            fought=c.NEW not in _status(row, c.NEW) and not self.mob.draft,
        )

    def _warrior(self, row: Row, key: str, id: int, special: bool) -> Warrior:
        content, status = self.content, _status(row, c.RECOVERING, c.CAME_WITH)
        injuries = self._marks(row[c.INJURIES], Injury, "injury")
        skills = self._each(row[c.SKILLS], _named(content.skills), "skill")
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
            typed = max(0, usual + advance - lost[stat]) if advance > 0 else number(row[stat], stat)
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
        self.mob.scrap_dice = _status(row, c.DRAFT, c.SCRAP_DICE).get(c.SCRAP_DICE, 0)
        self.mob.hoard = number(row[c.TEEF], c.TEEF) or 0
        self.gear(row[c.GEAR], None)


def read(table: MobSheet, blank: Mob, content: Content, mobs: Mapping[MobId, str]) -> Mob:
    """`blank` is an empty draft on the budget. Its name and faction stand unless the sheet gives others.
    A sheet with neither XP nor a hoard is a new mob, paid for from that budget."""
    mob, budget, factions = blank, blank.hoard, _named(content.factions)
    factions |= {name.removesuffix("s"): key for name, key in factions.items()}
    reader = MobReader(mob, content, mobs)
    own = [row for row in table.rows if find(row[c.TYPE], factions)]
    rows = [row for row in table.rows if row not in own and not _is_left_out(reader, row, table)]
    if len(own) > 1:
        raise RefusedError(
            own[1].fault(f"This is a second mob, after {plain(own[0].place)}. Keep one mob to a file.")
        )
    if len(rows) > _MOST_ROWS or not (rows or own):
        raise RefusedError(f"A mob has 1 to {_MOST_ROWS} rows under its header, and this has {len(rows)}.")
    table.has_faction = bool(own or table.facts[c.TYPE])
    facts = table.facts
    head = reader.at = replace(own[0] if own else facts, cells=dict(facts.cells))
    for row in own:
        head.cells |= {column: cell for column, cell in row.cells.items() if cell}
        table.skipped += _unused(row, _MOB) + [
            f"{quoted([facts[column]])} in {facts.place}"
            for column in (c.TYPE, c.NAME)
            if squashed(facts[column]) not in squashed(head[column])
        ]
    with reader.noting():
        mob.faction = look_up(head[c.TYPE], factions, "faction") if head[c.TYPE] else mob.faction
        head.cells[c.TEEF] = _hoard([facts, *table.rows])
        lived = head[c.TEEF] or any(not is_blank(row[c.XP]) for row in rows)
        mob.draft = not lived or c.DRAFT in _status(head, c.DRAFT, c.SCRAP_DICE)
        reader.own(head)
    table.skipped += _members(reader, rows)
    table.doubts += reader.doubts
    reader.refuse()
    if mob.draft:
        spent = sum(member.worth for member in mob.members) + sum(item.cost for item in mob.stash)
        if spent > budget:
            raise RefusedError(
                f"As a new mob this costs {in_teef(spent)}, and the budget is {budget}. If it has fought, give its XP."
            )
        mob.hoard = budget - spent
    limits.check(mob, content)
    return mob


def _is_left_out(reader: MobReader, row: Row, table: MobSheet) -> bool:
    """The dead are, and so is a sentence that stands alone where a type should be."""
    written, typed = [cell for cell in row.cells.values() if cell], row[c.TYPE]
    is_note = (
        written == [typed] and bool(re.search(r"^#|:|\S+ \S+ \S", typed)) and not find(typed, reader.types())
    )
    is_gone = squashed(row[c.STATUS]) in GONE or row[c.COUNT] == "0"
    if is_note or is_gone:
        table.skipped.append(f"{quoted([typed, row[c.NAME], row[c.STATUS]])} in {row.place}")
    return is_note or is_gone


def _unused(row: Row, kind: str) -> list[str]:
    """The cells that mean nothing on this kind of row."""
    columns = (*_NOT_FOR[kind], *[c.NAME] * (kind == _STASH and bool(row[c.GEAR])))
    return [
        f"{column} {quoted([row[column]])} in {row.place}"
        for column in columns
        if not is_blank(row[column]) and row[column] != "0"
    ]


def _hoard(rows: list[Row]) -> str:
    """It may be written on any row."""
    sums = [row[c.TEEF] for row in rows if not is_blank(row[c.TEEF])]
    if len({number(one, c.TEEF) for one in sums}) > 1:
        raise RefusedError(f"The sheet gives more than one sum for {c.TEEF}. Keep one.")
    return sums[0] if sums else ""


def _members(reader: MobReader, rows: list[Row]) -> list[str]:
    """Returns the cells that mean nothing on their rows."""
    mob, content, kinds = reader.mob, reader.content, list[tuple[Row, str]]()
    for row in rows:
        reader.at = row
        with reader.noting():
            kinds.append((row, reader.kind(row)[0]))
    # Vehicles are last, because they name their crews.
    for row, kind in sorted(kinds, key=lambda pair: pair[1] == _VEHICLE):
        reader.at = row
        with reader.noting():
            count = number(row[c.COUNT], c.COUNT)
            for _ in range(1 if count is None else min(count, _MOST_ROWS)):
                if kind == _STASH:
                    reader.gear(row[c.GEAR] or row[c.NAME], None)
                    continue
                if len(mob.members) > MOST_WARRIORS + MOST_VEHICLES:
                    raise RefusedError(
                        f"A mob has at most {MOST_WARRIORS} warriors and {MOST_VEHICLES} vehicles."
                    )
                member = reader.member(row, mob.new_id())
                if isinstance(member, Vehicle):
                    mob.vehicles.append(member)
                    reader.seat(row, member)
                else:
                    mob.warriors.append(member)
    reader.at = Row(0, {})
    for one in mob.warriors:
        ride = content.specials[one.type].vehicle if one.special else None
        if ride and not reader.faults and all(vehicle.owner != one.id for vehicle in mob.vehicles):
            reader.faults.append(
                (reader.at, f"{plain(one.name)} needs a row for his {content.vehicles[ride].name}.")
            )
    if not any(c.DRIVER in row.cells for row in rows):
        crewing.fill_seats(mob, content)
    return [cell for row, kind in kinds for cell in _unused(row, kind)]
