"""Where things are in a mob's spreadsheet: its tabs, its headers, and the lines around them."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from bot.mobs.actions.sheets import cells as c
from bot.mobs.actions.sheets.cells import Row, is_blank, quoted
from bot.runtime import spreadsheets
from bot.runtime.spreadsheets import Tab
from rules.core.model import RefusedError
from rules.core.spelling import squashed
from rules.core.wording import plain

GONE = ("dead", "retired", "destroyed", "sold", "fired", "killed", "fallen", "graveyard")

_FACTS = {
    **dict.fromkeys(("faction", "mobtype"), c.TYPE),
    **dict.fromkeys(("mob", "mobname"), c.NAME),
    **dict.fromkeys(("hoard", "teef", "teefinhoard", "teefhoard"), c.TEEF),
}
_TOTALS = ("total", "totals", "subtotal", "grandtotal", "rating", "mobrating", "totalcost", "totalxp")
_LABELS = (*_FACTS, *_TOTALS, "player")
_SECTIONS = ("warriors", "fighters", "vehicles", "specialcharacters")
_NOT_THE_MOB = re.compile("|".join(("example", "template", "sample", *GONE)))
_LONGEST_CELL = 3000


@dataclass
class MobSheet:
    rows: list[Row] = field(default_factory=list)
    facts: Row = field(default_factory=lambda: Row(0, {}))
    """From lines such as "Hoard: 12", outside the columns."""
    skipped: list[str] = field(default_factory=list)
    """All that the file holds and the mob does not."""
    doubts: list[str] = field(default_factory=list)
    """What was read, but may not be what was meant."""
    has_faction: bool = False

    def learn(self, facts: Row) -> None:
        for fact, whole in facts.cells.items():
            value = whole[:_LONGEST_CELL]
            known = self.facts[fact]
            if known and squashed(known) != squashed(value):
                what = {c.TYPE: "the faction", c.NAME: "the mob's name"}.get(fact, "the hoard")
                both = f"{plain(quoted([known]))} and {plain(quoted([value]))}"
                raise RefusedError(facts.fault(f"The sheet gives {what} as both {both}. Keep one."))
            self.facts = Row(facts.number, self.facts.cells | {fact: value}, facts.tab)


def table(data: bytes) -> MobSheet:
    """Every visible tab that adds to the mob."""
    book = spreadsheets.read(data, _is_header)
    tabs = [tab for tab in book.tabs if any(map(any, tab.grid))]
    headed = [tab for tab in tabs if any(map(_is_header, tab.grid))]
    if not headed:
        unread = f" I did not read {plain(', '.join(book.unread[:3]))}." if book.unread else ""
        raise RefusedError(
            f"I found no header row. It needs a **{c.TYPE}** column and others, such as {c.NAME} and {c.GEAR}. "
            f"`/mob export` gives a sheet to copy.{unread}"
        )
    meant = [tab for tab in headed if not _NOT_THE_MOB.search(tab.name.casefold())] or headed
    whole = MobSheet(skipped=book.unread)
    for tab in tabs:
        part = _addition(whole, tab, len(tabs) > 1) if tab in meant or tab not in headed else None
        if part:
            whole.rows += part.rows
            whole.skipped += part.skipped
            whole.doubts += part.doubts
            whole.learn(part.facts)
        else:
            whole.skipped.append(f"the tab “{tab.name}”")
    return whole


def _addition(whole: MobSheet, tab: Tab, is_one_of_many: bool) -> MobSheet | None:
    """None for a tab of notes, and for a copy or a price list, which has the same types over again."""
    walk = _Walk(tab.name * is_one_of_many, is_csv=not tab.name)
    has_header = any(map(_is_header, tab.grid))
    try:
        walk.through(tab)
    except RefusedError:
        if has_header:
            raise
        return None
    if not has_header:
        return walk.found if walk.found.facts.cells and walk.strays <= 1 else None
    earlier = {squashed(row[c.TYPE]) for row in whole.rows} - {""}
    return walk.found if earlier.isdisjoint(squashed(row[c.TYPE]) for row in walk.found.rows) else None


def _heading(cell: str) -> str | None:
    bare = squashed(re.sub(r"\(.*\)", "", cell[:60]) if "(" in cell else cell[:60])
    numbered = c.HEADINGS.get(bare.rstrip("0123456789"))
    return c.HEADINGS.get(bare) or (numbered if numbered in c.LISTS else None)


def _is_header(cells: list[str]) -> bool:
    found = [heading for cell in cells if cell and (heading := _heading(cell))]
    return c.TYPE in found and len(found) > 1 and not any(cell.isdigit() for cell in cells)


def _label(cell: str) -> str:
    return squashed(cell.partition(":")[0][:60])


def _labelled(cells: list[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """Each label with its value, which is in the same cell or the next; and the cells left over."""
    pairs, rest, written = [], [], [cell for cell in cells if cell][::-1]
    while written:
        cell = written.pop()
        label, colon, value = cell.partition(":")
        if _label(cell) not in _LABELS and not colon:
            rest.append(cell)
            continue
        if not value.strip() and written and not written[-1].endswith(":"):
            value = written.pop()
        pairs.append((label, value.strip()))
    return pairs, rest


def _are_labels(cells: list[str]) -> bool:
    """Whether their values are in the row below."""
    known = [_label(cell) in _LABELS and not cell.partition(":")[2] for cell in cells if cell]
    return any(map(all, pairwise(known))) and not any(cell.isdigit() for cell in cells)


@dataclass
class _Walk:
    """Down one tab, a row at a time."""

    tab: str
    found: MobSheet = field(default_factory=MobSheet)
    header: list[str | None] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    section: str = ""
    above: Row | None = None
    """The row that a line with only gear or skills on it belongs to."""
    continued: int = 0
    """The number of the last such line."""
    strays: int = 0
    is_csv: bool = False

    def through(self, tab: Tab) -> None:
        lines = [(Row(number, {}, self.tab), cells) for number, cells in enumerate(tab.grid, 1) if any(cells)]
        lines.reverse()
        while lines:
            row, cells = lines.pop()
            if _is_header(cells):
                self._head(cells)
            elif _are_labels(cells) and lines and not _is_header(lines[-1][1]):
                stacked = list(zip_longest(cells, lines.pop()[1], fillvalue=""))
                self._facts(row, [(label, value) for label, value in stacked if label or value], [])
            elif (word := squashed("".join(cells)[:60])) in (*_SECTIONS, *GONE):
                self.section, self.above = word, None
            elif not self.header or self._is_about_the_mob(cells):
                self._facts(row, *_labelled(cells))
            elif not all(map(is_blank, cells)):
                self._entry(row, cells, tab)

    def _head(self, cells: list[str]) -> None:
        self.titles, self.header, self.above = cells, list(map(_heading, cells)), None
        self.found.skipped += [
            f"column {quoted([cell])}"
            for cell, known in zip(cells, self.header, strict=True)
            if cell and not known
        ]

    def _is_about_the_mob(self, cells: list[str]) -> bool:
        """Under the header, "Teef" or "Mob" may be a warrior's name."""
        pairs, rest = _labelled(cells)
        first = next(filter(None, cells))
        if _label(first) in _TOTALS and not any(map(str.isalpha, "".join(rest) + pairs[0][1][:1])):
            return True
        is_label = _label(first) in _LABELS and (":" in first or pairs[0][1][:1].isdigit() or len(pairs) > 1)
        return not rest and (is_label or _FACTS.get(_label(first)) == c.TYPE)

    def _facts(self, row: Row, pairs: list[tuple[str, str]], rest: list[str]) -> None:
        unused = []
        for label, value in pairs:
            if value and (fact := _FACTS.get(_label(label))):
                self.found.learn(Row(row.number, {fact: value}, row.tab))
            elif value or _label(label) not in _LABELS:
                unused.append(f"{label} {value}".strip())
        if unused or rest:
            self.found.skipped.append(f"{quoted([*unused, *rest])} in {row.place}")
        self.strays += bool(rest)
        self.above = None

    def _entry(self, row: Row, cells: list[str], tab: Tab) -> None:
        if any(cells[len(self.header) :]) and self.is_csv:
            raise RefusedError(
                row.fault("It has more cells than the header. Put quotes around a list with commas.")
            )
        row.cells = {column: "" for column in self.header if column}
        for column, cell in zip(self.header, cells, strict=False):
            if column and cell:
                _add(row, column, cell)
        above = self.above
        if mark := tab.marks.get(row.number):
            self.found.doubts.append(f"{quoted(cells)} in {row.place} is {mark}, but is read like the rest")
        is_another = above and row[c.NAME] not in ("", above[c.NAME]) and not row[c.TYPE]
        if above and is_another and tab.is_merged_down(row.number, self.header.index(c.TYPE) + 1):
            row.cells[c.TYPE] = above[c.TYPE]
        untitled = [cell for cell, title in zip_longest(cells, self.titles) if cell and not title]
        self._facts(row, *_labelled(untitled))
        written = {column for column, cell in row.cells.items() if not is_blank(cell)}
        is_his = above and row[c.NAME] in ("", above[c.NAME])
        if above and is_his and written and written <= {*c.LISTS, c.NAME}:
            self._continue(above, row)
        elif c.TYPE not in written and (len(written) <= 1):
            titled = [cell for cell, title in zip(cells, self.titles, strict=False) if title]
            self.found.skipped += [f"{quoted(titled)} in {row.place}"] * any(titled)
            self.above = None if any(titled) else above
        else:
            if self.section in GONE:
                row.cells[c.STATUS] = self.section.capitalize()
            self.found.rows.append(row)
            self.above = row

    def _continue(self, above: Row, row: Row) -> None:
        more = {column: row[column] for column in c.LISTS if row[column]}
        for column, cell in more.items():
            _add(above, column, cell)
        if row.number > max(above.number, self.continued) + 1:
            owner = above[c.NAME] or above[c.TYPE]
            self.found.doubts.append(f"{quoted(more.values())} in {row.place} goes with {owner}")
        self.above, self.continued = above, row.number


def _add(row: Row, column: str, cell: str) -> None:
    if row[column] and column not in c.LISTS:
        raise RefusedError(row.fault(f"It has two values for {column}. Keep one such column."))
    row.cells[column] = f"{row[column]}\n{cell}".strip()
    if len(row[column]) > _LONGEST_CELL:
        raise RefusedError(row.fault(f"{column} has over {_LONGEST_CELL:,} characters."))
