"""The columns of a mob's spreadsheet, and how people write what goes in them."""

import csv
import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from typing import TypeVar
from unicodedata import normalize

from bot.play.spreadsheets import Grid
from rules.core.model import RefusedError
from rules.core.wording import plain
from rules.mobs.content.parts import STATS
from rules.mobs.roster import MOST_TEEF

T = TypeVar("T")

TYPE, NAME, XP, GEAR, SKILLS, INJURIES, KUSTOM = (
    "Type",
    "Name",
    "XP",
    "Gear",
    "Skills",
    "Injuries",
    "Kustom jobs",
)
BIONIKS, HATES, DRIVER, GUNNER, CAPTOR, STATUS = "Bioniks", "Hates", "Driver", "Gunner", "Captor", "Status"
DUE, COST, TEEF, COUNT = "Advances due", "Base cost", "Teef in hoard", "Count"
COLUMNS = (
    TYPE, NAME, XP, *STATS, GEAR, SKILLS, INJURIES, KUSTOM, BIONIKS, HATES, DRIVER, GUNNER, CAPTOR, STATUS,
    DUE, COST, TEEF,
)  # fmt: skip

STASH, DRAFT, SCRAP_DICE = "Stash", "Draft", "Scrap dice"
RECOVERING, CAME_WITH, NEW = "Misses next battle", "Injuries on joining", "Has not fought"

_LISTS = (GEAR, SKILLS, INJURIES, KUSTOM, BIONIKS, HATES, STATUS)
_ALSO = {
    TYPE: "role, class, kind, rank, warrior type, model type, unit type, vehicle type",
    NAME: "warrior, fighter, warrior name, fighter name, vehicle name, model name",
    XP: "exp, experience, total xp",
    "M": "move, movement",
    "WS": "weapon skill",
    "BS": "ballistic skill",
    "S": "strength",
    "T": "toughness",
    "W": "wounds",
    "I": "initiative",
    "A": "attacks",
    "Ld": "leadership",
    GEAR: "equipment, wargear, weapon, weapons, armour, armor, items, gubbinz, gubbins, gun, weapons and equipment",
    SKILLS: "skill",
    INJURIES: "injury, damage, permanent damage, injuries and damage",
    KUSTOM: "kustom, kustom job",
    BIONIKS: "bionics",
    CAPTOR: "captured by, held by",
    TEEF: "hoard, teef hoard",
    COUNT: "qty, quantity",
}
_FACTS = {
    **dict.fromkeys(("faction", "mobtype"), TYPE),
    **dict.fromkeys(("mob", "mobname"), NAME),
    **dict.fromkeys(("hoard", "teef", "teefinhoard", "teefhoard"), TEEF),
}
_TOTALS = ("total", "totals", "rating", "mobrating")
_LABELS = (*_FACTS, *_TOTALS, "player")
_SECTIONS = ("warriors", "fighters", "vehicles", "specialcharacters")
_NOTHING = ("", "none", "na", "nil")
# Three digits after a point or a comma could be thousands, so they are refused.
_NUMBER = re.compile(
    r"\+?([0-9]+(?:[.,][0-9]{1,2})?(?:e\+?[0-9]{1,2})?)\s*(?:teef|toof|xp|[\"”′]+)?", re.IGNORECASE
)
_MOST_REPEATS = 100
_LONGEST = 3000


def folded(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKC", text).casefold().replace("&", "and")))


HEADINGS = {folded(name): name for name in (*COLUMNS, COUNT)} | {
    folded(other): name for name, others in _ALSO.items() for other in others.split(",")
}


@dataclass
class Row:
    number: int
    cells: dict[str, str]
    """Every column that the sheet has."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    facts: Row = field(default_factory=lambda: Row(0, {}))
    """From lines such as "Hoard: 12", outside the columns."""
    skipped: list[str] = field(default_factory=list)
    has_faction: bool = False


def _heading(cell: str) -> str | None:
    bare = re.sub(r"\(.*\)", "", cell)
    numbered = HEADINGS.get(folded(bare).rstrip("0123456789"))
    return HEADINGS.get(folded(bare)) or (numbered if numbered in _LISTS else None)


def _is_header(cells: list[str]) -> bool:
    found = [heading for cell in cells if (heading := _heading(cell[:60]))]
    return TYPE in found and len(found) > 1 and not any(cell.isdigit() for cell in cells)


def table(grids: Iterable[Grid]) -> Table:
    headed = [grid for grid in grids if any(map(_is_header, grid))]
    if not headed:
        raise RefusedError(
            f"I found no header row. It needs a **{TYPE}** column and others, such as {NAME} and {GEAR}. "
            "`/mob export` gives a sheet to copy."
        )
    found, header = Table(), list[str | None]()
    found.skipped += ["every sheet but the first with a header"] * (len(headed) > 1)
    for number, (cells, below) in enumerate(pairwise([*headed[0], []]), 1):
        written = [cell for cell in cells if cell]
        facts = dict(_facts(cells, [] if _is_header(below) else below))
        if _is_header(cells):
            header = [_heading(cell[:60]) for cell in cells]
            found.skipped += [
                f"column “{cell[:30]}”"
                for cell, known in zip(cells, header, strict=True)
                if cell and not known
            ]
        # Under the header, "Teef" or "Mob" may be a warrior's name.
        elif facts and (not header or (len(written) <= 2 and facts.get(TEEF, "")[:1].isdigit())):
            found.facts = Row(number, found.facts.cells | facts)
        elif header and written and folded("".join(written)) not in _SECTIONS:
            row = _row(number, header, cells)
            is_total = folded(written[0]) in _TOTALS and not any(map(str.isalpha, "".join(written[1:])))
            if is_total or (len(written) == 1 and not folded(row[TYPE])):
                found.skipped.append(f"row {number}")
            else:
                found.rows.append(row)
    return found


def _facts(cells: list[str], below: list[str]) -> Iterator[tuple[str, str]]:
    """A value is in its label's cell, or the next one, or under it if the row is all labels."""
    written = [(cell, under) for cell, under in zip_longest(cells, below, fillvalue="") if cell]
    are_labels = [folded(cell[:60]) in _LABELS for cell, _ in written]
    stacked = any(map(all, pairwise(are_labels))) and not any(cell.isdigit() for cell in cells)
    for (cell, under), (beside, _) in pairwise([*written, ("", "")]):
        label, _, value = cell.partition(":")
        value = value.strip() or (under if stacked else beside)
        if (fact := _FACTS.get(folded(label[:60]))) and value and not value.endswith(":"):
            yield fact, value


def _row(number: int, header: list[str | None], cells: list[str]) -> Row:
    if any(cells[len(header) :]):
        raise RefusedError(
            f"Row {number} has more cells than the header. Put quotes around a list with commas."
        )
    row = Row(number, {column: "" for column in header if column})
    for column, cell in zip(header, cells, strict=False):
        if column and cell:
            if row[column] and column not in _LISTS:
                raise RefusedError(f"Row {number} has two values for {column}. Keep one such column.")
            if len(cell) > _LONGEST:
                raise RefusedError(f"Row {number} has a cell of over {_LONGEST:,} characters.")
            row.cells[column] = f"{row[column]}\n{cell}".strip()
    return row


def is_blank(cell: str) -> bool:
    return folded(cell) in _NOTHING


def number(cell: str, what: str) -> int | None:
    if is_blank(cell):
        return None
    found = _NUMBER.fullmatch(normalize("NFKC", cell).strip("' "))
    value = float(found[1].replace(",", ".")) if found else -1.0
    if not (0 <= value <= MOST_TEEF and value.is_integer()):
        raise RefusedError(
            f"{what} is “{plain(cell[:30])}”. Give a whole number from 0 to {MOST_TEEF}, in digits alone."
        )
    return int(value)


def listed(cell: str) -> Iterator[str]:
    """Things with commas, semicolons or line breaks between them. "Knife ×2" and "2 x knife" are two."""
    # Price lists give these two one line.
    cell = re.sub(r"\bclub ?(?:/|or) ?choppa", "Choppa", cell, flags=re.IGNORECASE)
    for part in re.findall(r"(?:\([^()]*\)|[^,;\n/+|&])+", cell):
        found = re.fullmatch(
            r"(?:([0-9]{1,3})\s*[x×]?\s+)?(.*?)(?:\s*\(?(?:×|\bx|\*)\s*([0-9]{1,3})\)?)?",
            part.strip(),
            re.IGNORECASE,
        )
        if found and not is_blank(found[2]):
            yield from [found[2]] * min(int(found[1] or found[3] or 1), _MOST_REPEATS)


def names(cell: str) -> list[str]:
    """People's own words, which are in quotes if they hold a comma."""
    rows = csv.reader(cell.splitlines(), skipinitialspace=True)
    return [name.strip() for row in rows for name in row if name.strip() not in ("", "-")]


def write_names(texts: Iterable[str]) -> str:
    return ", ".join(
        '"' + text.replace('"', '""') + '"' if {",", '"'} & set(text) else text for text in texts
    )


def find(typed: str, known: Mapping[str, T]) -> T | None:
    """By name, whatever its case, punctuation or plural."""
    if typed in known:
        return known[typed]
    by_fold, wanted = {folded(name): value for name, value in known.items()}, folded(typed)
    return (
        by_fold.get(wanted, by_fold.get(wanted[:-1]) if wanted[-1:] in ("s", "z") else None)
        if wanted
        else None
    )


def look_up(typed: str, known: Mapping[str, T], thing: str) -> T:
    if (found := find(typed, known)) is not None:
        return found
    by_fold, wanted = {folded(name): name for name in reversed(list(known))}, folded(typed)[:60]
    within = [name for name in by_fold if len(name) > 3 and name in wanted]
    nearest = difflib.get_close_matches(wanted, by_fold, 1, 0.8) or difflib.get_close_matches(
        wanted, within or by_fold, 1, 0
    )
    hint = f" Did you mean **{plain(by_fold[nearest[0]])}**?" if nearest else ""
    raise RefusedError(f"I don't know the {thing} “{plain(typed[:40])}”.{hint}")
