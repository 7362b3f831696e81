"""Rows of cells to and from CSV and xlsx files."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from rules.core.content.packs.decoding import decoded, unfenced
from rules.core.model import RefusedError
from rules.core.wording import plain

MOST_BYTES = 1_000_000
MOST_ROWS = 1000
MOST_COLUMNS = 100
_MOST_UNPACKED = 10 * MOST_BYTES
_MOST_TABS, _MOST_TABS_HELD = 10, 100
_MOST_TAGS = 300_000
_MOST_CELLS = 2_000_000
"""With the empty ones."""
_OLD_EXCEL, _ZIP, _END = b"\xd0\xcf\x11\xe0", b"PK\x03\x04", "\ufdd0"
_TAB = re.compile(rb"[<:]sheet\s")
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_HIDDEN_ROW = re.compile(rb'row r="(\d{1,7})"[^<>]{0,200} hidden="(?:1|true)"')
_UNWORKED_FORMULA = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_TOO_MUCH = "This has too many cells, tabs or formats. Copy the mob into a new file."
_TOO_LONG = f"A spreadsheet has at most {MOST_ROWS:,} rows here. Keep only the mob."

Rows = Iterable[Sequence[object]]
Grid = list[list[str]]


@dataclass
class Tab:
    name: str
    """A CSV file's one tab has none."""
    grid: Grid
    marks: dict[int, str] = field(default_factory=dict)
    """By row, from 1: how it looks, if not like the others."""
    merges: list[tuple[int, int, int, int]] = field(default_factory=list)
    """The first column, first row, last column and last row of each, from 1."""

    def is_merged_down(self, row: int, column: int) -> bool:
        return any(left == column and top < row <= bottom for left, top, _, bottom in self.merges)


@dataclass
class Book:
    tabs: list[Tab] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """Whatever else the file holds."""


@dataclass
class _Allowance:
    """Many cells of a workbook can share one long text, so a small file can hold a great deal."""

    characters: int = MOST_BYTES
    cells: int = _MOST_CELLS

    def spend(self, row: Sequence[object]) -> None:
        self.cells -= len(row) + 1
        self.characters -= sum(len(value) for value in row[:MOST_COLUMNS] if isinstance(value, str))
        if self.cells < 0:
            raise RefusedError(_TOO_MUCH)
        if self.characters < 0:
            raise RefusedError(
                f"A spreadsheet has at most {MOST_BYTES:,} characters here. Keep only the mob."
            )


def _as_text(typed: str) -> str:
    """A spreadsheet takes anything else for a formula, a number or a truth value."""
    bare = typed.lstrip("'")
    return (
        typed if not typed or (bare[:1].isalpha() and bare.upper() not in ("TRUE", "FALSE")) else f"'{typed}"
    )


def _as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _as_text(cell[1:]) == cell else cell


def write_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    # Excel reads UTF-8 only after this mark.
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Rows, title: str) -> bytes:
    """The first row is the header."""
    # Imported when needed: it would add a third of a second to every start.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, file = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "A2"
    for row in rows:
        sheet.append([None if cell == "" else cell for cell in row])
    for number, column in enumerate(sheet.columns, 1):
        widest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(widest + 3, 50)
        column[0].font = Font(bold=True)
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
    book.save(file)
    return file.getvalue()


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise RefusedError("A spreadsheet is at most 1 MB here. Keep only the mob.")


def read(data: bytes, is_header: Callable[[list[str]], bool]) -> Book:
    """The header that the caller looks for tells which separator a CSV file has."""
    check_size(len(data))
    if data.startswith(_OLD_EXCEL):
        raise RefusedError("This is an old xls file, or has a password. Save it as plain xlsx or as CSV.")
    if data.startswith(_ZIP):
        return _workbook(data)
    text = re.sub(r"\Asep=.\s*?(?=[\r\n])", "", unfenced(decoded(data)).replace(_END, ""))
    for separator in ",;\t|":
        grid = _split(text, separator, is_header)
        if grid:
            return Book([Tab("", grid)])
    return Book()


def _split(text: str, separator: str, is_header: Callable[[list[str]], bool]) -> Grid | None:
    def rows() -> Iterable[list[str]]:
        # The last line shows whether a quote was left open, which would swallow every row after it.
        return csv.reader(
            io.StringIO(f"{text}\n{_END}", newline=""), delimiter=separator, skipinitialspace=True
        )

    try:
        if not any(is_header(list(map(_cell, row[:MOST_COLUMNS]))) for row in islice(rows(), MOST_ROWS)):
            return None
        grid = _grid(_closed(rows()), _Allowance())
    except csv.Error as error:
        raise RefusedError(f"This is not a CSV file that I can read: {error}.") from None
    return [list(map(_as_typed, row)) for row in grid]


def _closed(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    for number, row in enumerate(rows, 1):
        if row == [_END]:
            return
        if row and row[-1].endswith(_END):
            raise RefusedError(f'Row {number} opens a quote (") that is never closed. Close it.')
        yield row


def _check_parts(archive: zipfile.ZipFile) -> None:
    """Before any of it is parsed."""
    if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
        raise RefusedError("A workbook is at most 10 MB once unpacked. Keep only the mob.")
    tags = 0
    for part in archive.infolist():
        if part.filename.startswith("xl/media/"):
            continue
        xml = archive.read(part)
        tags += xml.count(b"<")
        if tags > _MOST_TAGS or len(_TAB.findall(xml)) > _MOST_TABS_HELD or b"<!ENTITY" in xml:
            raise RefusedError(_TOO_MUCH)
        if formula := _UNWORKED_FORMULA.search(xml):
            raise RefusedError(
                f"Cell {plain(formula[1].decode()[:10])} has a formula but no value. "
                "Open the file in a spreadsheet program, and save it again."
            )


def _workbook(data: bytes) -> Book:
    from openpyxl import load_workbook

    try:
        archive, book, allowance = zipfile.ZipFile(io.BytesIO(data)), Book(), _Allowance()
        _check_parts(archive)
        for part, what in (("xl/comments", "notes on cells"), ("xl/media/", "pictures")):
            book.unread += [what] * any(name.startswith(part) for name in archive.namelist())
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state != "visible":
                    book.unread.append(f"the hidden tab “{sheet.title}”")
                elif len(book.tabs) == _MOST_TABS:
                    book.unread.append(f"the tab “{sheet.title}”")
                else:
                    book.tabs.append(_tab(sheet, archive, allowance))
        return book
    except RefusedError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file.
        raise RefusedError("I can't open this workbook. Save it again as xlsx or as CSV.") from None


def _tab(sheet: Any, archive: zipfile.ZipFile, allowance: _Allowance) -> Tab:
    from openpyxl.utils import range_boundaries

    # Some programs misstate a tab's size, which would cut it short.
    sheet.reset_dimensions()
    tab = Tab(sheet.title, _grid(sheet.iter_rows(values_only=True), allowance))
    # openpyxl tells of merges and hidden rows only by loading every cell that they cover.
    xml = archive.read(sheet._worksheet_path)
    merges: Any = (range_boundaries(cells.decode()) for cells in _MERGE.findall(xml)[:MOST_ROWS])
    tab.merges = list(merges)
    tab.marks = {int(number): "hidden" for number in _HIDDEN_ROW.findall(xml)}
    if any(b"strike" in archive.read(name) for name in archive.namelist() if name.endswith("/styles.xml")):
        for number, row in enumerate(sheet.iter_rows(max_row=len(tab.grid), max_col=MOST_COLUMNS), 1):
            if any(cell.value and cell.font.strike for cell in row):
                tab.marks[number] = "struck through"
    return tab


def _grid(rows: Rows, allowance: _Allowance) -> Grid:
    grid = []
    for number, row in enumerate(rows, 1):
        allowance.spend(row)
        if any(row[MOST_COLUMNS:]):
            raise RefusedError(f"Row {number} has over {MOST_COLUMNS} columns. Keep only the mob.")
        if number <= MOST_ROWS:
            grid.append([_cell(value) for value in row[:MOST_COLUMNS]])
        elif any(row):
            raise RefusedError(_TOO_LONG)
    return grid


def _cell(value: object) -> str:
    return "" if value is None else re.sub(r"[^\S\n]+", " ", str(value).replace("\r", "")).strip()
