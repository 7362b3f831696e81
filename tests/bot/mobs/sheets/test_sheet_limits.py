"""Whatever is uploaded as a sheet gives a mob or a clear refusal."""

from random import Random

import pytest

from bot.mobs.actions.sheets import sheet_writer
from bot.runtime import spreadsheets
from rules.core.model import RefusedError
from tests.bot.mobs.sheets.builders import (
    PARTS,
    ROWS,
    SAMPLE,
    TAB,
    as_csv,
    one_text_in_every_cell,
    rebuilt,
    repeated_skills,
    with_rows,
)
from tests.bot.mobs.sheets.test_sheets import CONTENT, MOBS, read, without_ids

ODD_CELLS = [
    "", "-", "0", "+1", "-1", "99999", "1e9", "²", "٣", "(", ")", "()", "(2)", "x2", "2 x", "Knife (", '"', "\0",
    "Knife (2", "Knife (0) x0", "Slugga (1.5)", "Stash", "Type", "Hoard:", "Total", "Dead", "Morkers", "Nob", "Trukk",
    "Gorzag", "Draft", "Scrap dice 999", "Injuries on joining 9", "99 Taktiks", "6 Chest wound", "a\nb", "*" * 2000,
]  # fmt: skip


TOO_MUCH = {
    "shared text": (one_text_in_every_cell, "1,000,000 characters"),
    "far cells": (lambda: with_rows(b'<row><c r="XFD1"/></row>' * 5000), "too many cells"),
    "many cells": (lambda: with_rows(b"<row>" + b"<c/>" * 400_000 + b"</row>"), "too many cells"),
    "entities": (
        lambda: rebuilt({TAB: b'<!DOCTYPE a [<!ENTITY b "c">]>' + PARTS[TAB]}),
        "too many",
    ),
    "repeats": (repeated_skills, "at most 40"),
    "counted rows": (lambda: b"Type,Qty,Gear\n" + b"Stash,99999,Knife\n" * 100, "more gear"),
    "long list": (lambda: as_csv([["Type", "Gear"], ["Boy", "Bow x0," * 400]]), "at most 120"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_small_file_that_holds_too_much_is_refused(name):
    make, cause = TOO_MUCH[name]
    with pytest.raises(RefusedError, match=cause):
        read(make())


def damaged(rng):
    if rng.random() < 0.3:
        is_book = rng.random() < 0.2
        data = bytearray(PARTS[TAB] if is_book else SAMPLE)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data))] = rng.choice([rng.randrange(256), *b',"\n;(9'])
        return rebuilt({TAB: bytes(data)}) if is_book else bytes(data)
    rows = [list(row) for row in ROWS]
    for _ in range(rng.randint(1, 3)):
        row = rng.choice(rows)
        row[rng.randrange(len(row))] = rng.choice(ODD_CELLS)
    rows[0][rng.randrange(3, 12)] = rng.choice(["Status", "Hates", "Qty", "Base cost", "Captor", "", "M"])
    rows.insert(rng.randrange(len(rows)), rng.choices(ODD_CELLS, k=rng.randrange(3)))
    return as_csv(rows) if rng.random() < 0.5 else as_csv([ROWS[0], *rows[2:]])


def test_a_damaged_sheet_gives_a_mob_that_can_be_exported_or_a_clear_refusal(tries=250):
    rng, refused = Random(0), 0
    for _ in range(tries):
        try:
            mob = read(damaged(rng))
        except RefusedError as refusal:
            assert 0 < len(str(refusal)) <= 2000
            refused += 1
        else:
            assert without_ids(
                read(spreadsheets.write_csv(sheet_writer.rows(mob, CONTENT, MOBS)))
            ) == without_ids(mob)
    assert 0 < refused < tries
