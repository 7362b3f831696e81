"""Rows of cells to and from CSV and xlsx files."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rules.core.model import RefusedError

MOST_BYTES = 1_000_000
MOST_ROWS = 1000
MOST_COLUMNS = 100
_MOST_UNPACKED = 10 * MOST_BYTES
_MOST_SHEETS = 10
_TOO_LONG = f"A spreadsheet has at most {MOST_ROWS:,} rows here. Keep only the mob."

Rows = Iterable[Sequence[object]]
Grid = list[list[str]]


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


def readings(data: bytes) -> list[Grid]:
    """Each sheet of a workbook, or a text split at each usual separator. The caller knows its own header."""
    check_size(len(data))
    return _sheets(data) if data.startswith(b"PK\x03\x04") else list(_splits(data))


def _splits(data: bytes) -> Iterator[Grid]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RefusedError("This is neither xlsx nor UTF-8 text. Save it as xlsx or as CSV UTF-8.") from None
    failure = None
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            yield [list(map(_as_typed, row)) for row in _grid(reader)]
        except csv.Error as error:
            failure = error
    if failure:
        raise RefusedError(f"This is not a CSV file that I can read: {failure}.")


def _sheets(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _MOST_UNPACKED:
            raise RefusedError("A workbook is at most 10 MB once unpacked. Keep only the mob.")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [
                _grid(sheet.iter_rows(max_row=2 * MOST_ROWS, max_col=MOST_COLUMNS, values_only=True))
                for sheet in book.worksheets[:_MOST_SHEETS]
            ]
    except RefusedError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file.
        raise RefusedError("I can't open this workbook. Save it again as xlsx or as CSV UTF-8.") from None


def _grid(rows: Rows) -> Grid:
    rows = iter(rows)
    grid = [[_cell(value) for value in row[:MOST_COLUMNS]] for row in islice(rows, MOST_ROWS)]
    if any(value not in (None, "") for row in rows for value in row):
        raise RefusedError(_TOO_LONG)
    return grid


def _cell(value: object) -> str:
    return "" if value is None else re.sub(r"[^\S\n]+", " ", str(value).replace("\r", "")).strip()
