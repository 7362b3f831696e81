"""Rows of cells to and from CSV and xlsx files."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from rules.core.content.packs.decoding import decoded, unfenced
from rules.core.model import RefusedError
from rules.core.wording import plain

MOST_BYTES = 1_000_000
MOST_ROWS = 1000
MOST_COLUMNS = 100
_MOST_UNPACKED = 10 * MOST_BYTES
_MOST_TABS = 10
_LAST_ROW = 2**20
_OLD_EXCEL, _ZIP, _END = b"\xd0\xcf\x11\xe0", b"PK\x03\x04", "\ufdd0"
_UNWORKED_FORMULA = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_TOO_LONG = f"A spreadsheet has at most {MOST_ROWS:,} rows here. Keep only the mob."

Rows = Iterable[Sequence[object]]
Grid = list[list[str]]


@dataclass
class Tab:
    name: str
    """A CSV file's one tab has none."""
    grid: Grid


@dataclass
class Book:
    tabs: list[Tab] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """Whatever else the file holds."""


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
    text = re.sub(r"\Asep=.\s*?(?=[\r\n])", "", unfenced(decoded(data)))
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
        *written, last = rows()
    except csv.Error as error:
        raise RefusedError(f"This is not a CSV file that I can read: {error}.") from None
    if last != [_END]:
        raise RefusedError(f'Row {len(written) + 1} opens a quote (") that is never closed. Close it.')
    return [list(map(_as_typed, row)) for row in _grid(written)]


def _workbook(data: bytes) -> Book:
    from openpyxl import load_workbook

    try:
        archive, book = zipfile.ZipFile(io.BytesIO(data)), Book()
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
            raise RefusedError("A workbook is at most 10 MB once unpacked. Keep only the mob.")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and (
                formula := _UNWORKED_FORMULA.search(archive.read(name))
            ):
                raise RefusedError(
                    f"Cell {plain(formula[1].decode())} has a formula but no value. "
                    "Open the file in a spreadsheet program, and save it again."
                )
        for part, what in (("xl/comments", "notes on cells"), ("xl/media/", "pictures")):
            book.unread += [what] * any(name.startswith(part) for name in archive.namelist())
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state != "visible":
                    book.unread.append(f"the hidden tab “{sheet.title}”")
                elif len(book.tabs) == _MOST_TABS:
                    book.unread.append(f"the tab “{sheet.title}”")
                else:
                    # Some programs misstate a tab's size, which would cut it short.
                    sheet.reset_dimensions()
                    book.tabs.append(Tab(sheet.title, _grid(sheet.iter_rows(values_only=True))))
        return book
    except RefusedError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file.
        raise RefusedError("I can't open this workbook. Save it again as xlsx or as CSV.") from None


def _grid(rows: Rows) -> Grid:
    grid = []
    for number, row in enumerate(islice(rows, _LAST_ROW), 1):
        if any(row[MOST_COLUMNS:]):
            raise RefusedError(f"Row {number} has over {MOST_COLUMNS} columns. Keep only the mob.")
        if number <= MOST_ROWS:
            grid.append([_cell(value) for value in row[:MOST_COLUMNS]])
        elif any(row):
            raise RefusedError(_TOO_LONG)
    return grid


def _cell(value: object) -> str:
    return "" if value is None else re.sub(r"[^\S\n]+", " ", str(value).replace("\r", "")).strip()
