"""The columns of a mob's spreadsheet, and how people write what goes in them."""

import csv
import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar
from unicodedata import normalize

from rules.core.model import RefusedError
from rules.core.spelling import squashed
from rules.core.wording import clipped, plain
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

LISTS = (GEAR, SKILLS, INJURIES, KUSTOM, BIONIKS, HATES, STATUS)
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
    GEAR: "equipment, wargear, weapon, weapons, armour, armor, items, gubbinz, gubbins, gun, weapons and equipment, "
    "weapons & equipment",
    SKILLS: "skill",
    INJURIES: "injury, damage, permanent damage, injuries and damage, injuries & damage",
    KUSTOM: "kustom, kustom job",
    BIONIKS: "bionics",
    CAPTOR: "captured by, held by",
    TEEF: "hoard, teef hoard",
    COUNT: "qty, quantity",
}
_MOST_PARTS = 120
_NOTHING = re.compile(r"(?:none|n/?a|nil|null)?[-–—−_.·•'’/,\s]*", re.IGNORECASE)
# Three digits after a point or a comma could be thousands, so they are refused.
_NUMBER = re.compile(
    r"([0-9]+(?:[.,][0-9]{1,2})?(?:e\+?[0-9]{1,2})?)\s*(?:teef|toof|xp|[\"”′]+)?", re.IGNORECASE
)


HEADINGS = {squashed(name): name for name in (*COLUMNS, COUNT)} | {
    squashed(other): name for name, others in _ALSO.items() for other in others.split(",")
}


@dataclass
class Row:
    number: int
    cells: dict[str, str]
    """Every column that the sheet has."""
    tab: str = ""
    """Its name, where there are several."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def place(self) -> str:
        return f"row {self.number} of “{self.tab}”" if self.tab else f"row {self.number}"

    def fault(self, cause: str) -> str:
        if self.tab:
            return f"Row {self.number} of “{plain(self.tab)}”: {cause}"
        return f"Row {self.number}: {cause}" if self.number else cause


def quoted(cells: Iterable[str]) -> str:
    return f"“{clipped(' '.join(', '.join(filter(None, cells)).split()), 60)}”"


def is_blank(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell.strip()))


def number(cell: str, what: str, most: int = MOST_TEEF) -> int | None:
    """`most` is for the refusal to name. A caller that gives it checks it."""
    if is_blank(cell):
        return None
    found = _NUMBER.fullmatch(normalize("NFKC", cell).strip("' "))
    value = float(found[1].replace(",", ".")) if found else -1.0
    if not (0 <= value <= MOST_TEEF and value.is_integer()):
        raise RefusedError(
            f"{what} is “{plain(cell[:30])}”. Give a whole number from 0 to {most}, in digits alone."
        )
    return int(value)


def change(cell: str) -> int | None:
    """What "+1" or "-2" adds. Such a cell is never the number itself."""
    signed = re.fullmatch(r"'?([-+−–]) ?([0-9]{1,5})", normalize("NFKC", cell).strip())
    return int(signed[2]) * (1 if signed[1] == "+" else -1) if signed else None


def parts(cell: str) -> list[str]:
    """Things with commas, semicolons or line breaks between them."""
    # Price lists give these two one line.
    cell = re.sub(r"\bclub ?(?:/|or) ?choppa", "Choppa", cell, flags=re.IGNORECASE)
    found = [] if is_blank(cell) else re.findall(r"(?:\([^()]*\)|[^,;\n/+|&])+", cell)
    if len(found) > _MOST_PARTS:
        raise RefusedError(f"A cell lists at most {_MOST_PARTS} things.")
    return [part.strip().lstrip("•·-– ") for part in found if not is_blank(part)]


def counted(part: str) -> tuple[str, int]:
    """ "Knife ×2", "Knife (x2)" and "2 x knife" are two knives."""
    before = re.match(r"([0-9]{1,5})(?: ?×| ?[x*] |x| ) ?(?=\S)", part, re.IGNORECASE)
    after = re.search(r"\(?(?:×|\bx|\*) ?([0-9]{1,5})\)?$|\(([0-9]{1,5}) ?[x×]\)$", part, re.IGNORECASE)
    if before and after:
        raise RefusedError(f"“{plain(part[:40])}” has two counts. Keep one.")
    if before:
        return part[before.end() :], int(before[1])
    return (part[: after.start()].strip(), int(after[1] or after[2])) if after else (part, 1)


def names(cell: str) -> list[str]:
    """People's own words, which are in quotes if they hold a comma."""
    rows = csv.reader(cell.splitlines(), skipinitialspace=True)
    return [name.strip() for row in rows for name in row if name.strip() not in ("", "-")]


def write_names(texts: Iterable[str]) -> str:
    return ", ".join(
        '"' + text.replace('"', '""') + '"' if {",", '"'} & set(text) else text for text in texts
    )


@lru_cache(maxsize=2048)
def _bare(name: str) -> str:
    return squashed(name.replace("&", "and"))


def find(typed: str, known: Mapping[str, T]) -> T | None:
    """By name, whatever its case, punctuation or plural."""
    if typed in known:
        return known[typed]
    by_fold, wanted = {_bare(name): value for name, value in known.items()}, _bare(typed)
    return (
        by_fold.get(wanted, by_fold.get(wanted[:-1]) if wanted[-1:] in ("s", "z") else None)
        if wanted
        else None
    )


def look_up(typed: str, known: Mapping[str, T], thing: str) -> T:
    if (found := find(typed, known)) is not None:
        return found
    by_fold, wanted = {_bare(name): name for name in reversed(list(known))}, _bare(typed)[:60]
    within = [name for name in by_fold if len(name) > 3 and name in wanted]
    nearest = difflib.get_close_matches(wanted, by_fold, 1, 0.8) or difflib.get_close_matches(
        wanted, within or by_fold, 1, 0
    )
    hint = f" Did you mean **{plain(by_fold[nearest[0]])}**?" if nearest else ""
    raise RefusedError(f"I don't know the {thing} “{plain(typed[:40])}”.{hint}")
