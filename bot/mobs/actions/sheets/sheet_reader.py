"""From a spreadsheet's rows to a mob."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.mobs.actions.sheets import cells as c
from bot.mobs.actions.sheets.cells import Row, find, is_blank, look_up, number, quoted
from bot.mobs.actions.sheets.row_reader import (
    MOB,
    SPECIAL,
    STASH,
    VEHICLE,
    WARRIOR,
    RowReader,
    by_name,
    status_in,
)
from bot.mobs.actions.sheets.sheet_layout import GONE, MobSheet
from rules.core.model import RefusedError
from rules.core.spelling import squashed
from rules.core.wording import plain
from rules.mobs import crewing, limits
from rules.mobs.content.model import Content
from rules.mobs.content.parts import STATS
from rules.mobs.roster import (
    MOST_STASHED,
    MOST_VEHICLES,
    MOST_WARRIORS,
    Mob,
    MobId,
    Vehicle,
    in_teef,
)

_MOST_ROWS = MOST_WARRIORS + MOST_VEHICLES + MOST_STASHED
_OF_WARRIORS = (c.XP, c.SKILLS, c.BIONIKS, c.HATES, c.DUE)
_NOT_FOR = {
    **dict.fromkeys((WARRIOR, SPECIAL), (c.KUSTOM, c.DRIVER, c.GUNNER)),
    VEHICLE: (*_OF_WARRIORS, *STATS),
    STASH: tuple(column for column in c.COLUMNS if column not in (c.TYPE, c.NAME, c.GEAR, c.TEEF)),
    MOB: tuple(
        column for column in (*c.COLUMNS, c.COUNT) if column not in (c.TYPE, c.NAME, c.GEAR, c.STATUS, c.TEEF)
    ),
}


def read(table: MobSheet, blank: Mob, content: Content, mobs: Mapping[MobId, str]) -> Mob:
    """`blank` is an empty draft on the budget. Its name and faction stand unless the sheet gives others.
    A sheet with neither XP nor a hoard is a new mob, paid for from that budget."""
    mob, budget, factions = blank, blank.hoard, by_name(content.factions)
    factions |= {name.removesuffix("s"): key for name, key in factions.items()}
    reader = RowReader(mob, content, mobs)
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
        table.skipped += _unused(row, MOB) + [
            f"{quoted([facts[column]])} in {facts.place}"
            for column in (c.TYPE, c.NAME)
            if squashed(facts[column]) not in squashed(head[column])
        ]
    with reader.noting():
        mob.faction = look_up(head[c.TYPE], factions, "faction") if head[c.TYPE] else mob.faction
        head.cells[c.TEEF] = _hoard([facts, *table.rows])
        lived = head[c.TEEF] or any(not is_blank(row[c.XP]) for row in rows)
        mob.draft = not lived or c.DRAFT in status_in(head, c.DRAFT, c.SCRAP_DICE)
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


def _is_left_out(reader: RowReader, row: Row, table: MobSheet) -> bool:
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
    columns = (*_NOT_FOR[kind], *[c.NAME] * (kind == STASH and bool(row[c.GEAR])))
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


def _members(reader: RowReader, rows: list[Row]) -> list[str]:
    """Returns the cells that mean nothing on their rows."""
    mob, content, kinds = reader.mob, reader.content, list[tuple[Row, str]]()
    for row in rows:
        reader.at = row
        with reader.noting():
            kinds.append((row, reader.kind(row)[0]))
    # Vehicles are last, because they name their crews.
    for row, kind in sorted(kinds, key=lambda pair: pair[1] == VEHICLE):
        reader.at = row
        with reader.noting():
            count = number(row[c.COUNT], c.COUNT)
            if kind == STASH:
                reader.gear(row[c.GEAR] or row[c.NAME], None, count or 1)
                continue
            for _ in range(count or 1):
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
