"""Importing and exporting a mob."""

import csv
import io
import zipfile
from pathlib import Path
from unicodedata import normalize

import openpyxl
import pytest

from bot.mobs.actions.sheets import sheet_layout, sheet_reader, sheet_writer
from bot.runtime import spreadsheets
from rules.core.model import RefusedError
from rules.mobs import founding, specials
from rules.mobs.content.model import Content
from rules.mobs.rating import rating
from tests.bot.mobs.mob_league import MobLeague
from tests.bot.mobs.sheets.builders import ROWS, SAMPLE, as_csv
from tests.club import privately
from tests.rules.mobs.campaigns import Campaign

CONTENT = Content.stock()
CLUB = Path(__file__).with_name("club.csv").read_text("utf-8")
MOBS = {id: f"Mob, {id}" for id in range(1, 9)}


def read(data, id=1):
    blank = founding.draft(id, "Unnamed", "gorkers", 100, CONTENT)
    return sheet_reader.read(sheet_layout.table(data), blank, CONTENT, MOBS)


def without_ids(mob):
    """Ids are the bot's own, and a stash has no order."""
    names = {member.id: member.name for member in mob.members}

    def clean(value):
        if isinstance(value, list):
            return list(map(clean, value))
        if not isinstance(value, dict):
            return value
        seats = {key: names.get(value[key]) for key in ("driver", "gunner", "owner") if key in value}
        return {key: clean(one) for key, one in value.items() if key not in ("id", "last_id")} | seats

    cleaned = clean(mob.model_dump())
    return cleaned | {"stash": sorted(map(str, cleaned["stash"]))}


def test_a_mid_campaign_sheet_is_read_with_its_stats_as_they_are_played():
    mob = read(SAMPLE)
    nob, spanner, boy, _ = mob.warriors
    assert (mob.name, mob.faction, mob.hoard, mob.draft) == ("Da Rustbukkits", "morkers", 14, False)
    assert (nob.profile["T"], nob.stats["T"], nob.skills) == (4, 3, ["taktiks", "thick-skull"])
    assert (mob.vehicles[0].driver, mob.vehicles[0].gunner) == (spanner.id, boy.id)
    assert str(rating(mob)) == "102 = warriors 26 + gear 36 + vehicles 20 + XP 20 (200 ÷ 10)"


@pytest.mark.parametrize(
    "data",
    [
        as_csv([row[::-1] for row in ROWS]),
        as_csv(ROWS, delimiter=";"),
        as_csv(ROWS, delimiter="\t"),
        as_csv(
            [
                ["My mob, season 2"],
                [],
                *(row for one in ROWS for row in (one, [""] * 18)),
                ["Total", "", "200"],
            ]
        ),
        as_csv(
            [
                [cell.upper() if at != 1 and at < 15 else f" {cell} " for at, cell in enumerate(row)]
                for row in ROWS
            ]
        ),
        as_csv([ROWS[0], *ROWS[6:], *ROWS[1:6]]),
        as_csv([["Faction:", "morker"], ["Mob: Da Rustbukkits"], ROWS[0], *ROWS[2:], ["Hoard", "14 teef"]]),
        SAMPLE.replace(b"Plates, Plates", b"2x plates")
        .replace(b"Knife, Club", b"knife + club")
        .replace(b",94,", b",94.0,"),
        as_csv([["Mob name", "Faction", "Teef"], ["Da Rustbukkits", "Morkers", "14"], ROWS[0], *ROWS[2:]]),
        as_csv([ROWS[0], [*ROWS[1][:-1], ""], [*ROWS[2][:-1], "14"], *ROWS[3:]]),
        normalize("NFD", SAMPLE.decode()).replace("\n", "\r").encode(),
        CLUB.replace("\n", "\r\n").encode("utf-8-sig"),
        b"```csv\n" + SAMPLE + b"```\n",
        spreadsheets.write_xlsx(
            [["Title"], *([int(c) if c.isdigit() else c for c in row] for row in ROWS)], "Any"
        ),
    ],
    ids=[
        "columns",
        "semicolons",
        "tabs",
        "title",
        "case",
        "vehicles-first",
        "facts",
        "spelling",
        "stacked",
        "hoard",
        "mac",
        "club",
        "from-a-chat",
        "xlsx",
    ],
)
def test_how_a_sheet_is_laid_out_makes_no_difference(data):
    assert without_ids(read(data)) == without_ids(read(SAMPLE))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (
            SAMPLE.replace(b"Shoota", b"Shooter"),
            "Row 5: I don't know the item “Shooter”. Did you mean **Shoota**?",
        ),
        (
            SAMPLE.replace(b"Flak", b"Flak jacket"),
            "Row 3: I don't know the item “Flak jacket”. Did you mean **Flak**?",
        ),
        (SAMPLE.replace(b"Yoof", b"Youth"), "Row 6: I don't know the type “Youth”."),
        (SAMPLE.replace(b",94,", b",lots,"), "Row 3: XP is “lots”"),
        (SAMPLE.replace(b",14", b",-14"), "Row 2: Teef in hoard is"),
        (SAMPLE.replace(b"94,4,5", b"94,4,9"), "Row 3: WS is 9, and can be at most 6"),
        (SAMPLE.replace(b"Snik", b"gorzag"), "Row 6: The mob already has"),
        (SAMPLE.replace(b'"Knife, Club"', b"Knife,Club,Bow,Bow,Bow,Bow,Bow"), "Row 6: It has more cells"),
        (
            SAMPLE.replace(b"Kannon,", "Kannon ×99, Bow ×99,".encode()).replace(b"99, Bow", b"99; Bow"),
            "more gear",
        ),
        (b"\xd0\xcf\x11\xe0", "old xls file"),
        (b"", "no header row"),
        (b"Type,Hoard\nNob,3\nBoy,4", "more than one sum"),
        (b"Type,Status\nNob,Captured", "Row 2: I don't know the status “Captured”. Leave it empty"),
        (b"Type,Name\n" + b"Boy,\n" * 30, "budget is 100"),
        (b"Type,Name\n" + b"Boy,\n" * 2000, "at most 1,000 rows"),
        (b"x" * 1_000_001, "1 MB"),
        (b"PK\x03\x04 and no more", "can't open this workbook"),
    ],
    ids=range(17),
)
def test_a_fault_is_named_with_its_row(data, words):
    with pytest.raises(RefusedError) as refusal:
        read(data)
    assert words in str(refusal.value)


def test_whatever_a_sheet_holds_and_the_mob_does_not_is_listed():
    data = b"Type,Name,XP,Driver,Status,Paint\nNob,Zog,70,Red,Alive,Blue\nBoy,Mug,30,,Dead,\nTrukk,Red,,,,"
    table = sheet_layout.table(data)
    mob = sheet_reader.read(table, founding.draft(1, "Unnamed", "gorkers", 100, CONTENT), CONTENT, MOBS)
    assert [one.name for one in mob.members] == ["Zog", "Red"]
    assert (table.skipped, table.has_faction) == (
        ["column “Paint”", "“Boy, Mug, Dead” in row 3", "Driver “Red” in row 2"],
        False,
    )


def test_a_quantity_counts_in_the_stash_and_a_club_or_choppa_is_one_weapon():
    mob = read(b"Type,Qty,Gear\nNob,1,Club/Choppa\nStash,3,Bow")
    assert [item.key for item, _ in mob.items()] == ["choppa", "bow", "bow", "bow"]


def test_a_workbook_that_unpacks_too_large_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * 11_000_000)
    with pytest.raises(RefusedError, match="10 MB"):
        read(file.getvalue())


def test_a_list_of_types_and_gear_is_a_draft_on_the_budget():
    mob = read(
        b"Role;Qty;Weapon 1;Weapon 2;Points\nNob;1;slugga;choppa;15\nSpanner;;;;6\nBoyz;3;shoota;;7\nTrukk;1;rokkit;;33"
    )
    assert (mob.draft, mob.hoard, len(mob.warriors)) == (True, 25, 5)
    founding.found(mob, CONTENT, lambda: 1)


def test_mobs_from_random_campaigns_import_as_they_were_exported():
    mobs = [mob for seed in range(4) for mob in Campaign(seed).play(8).mobs]
    for key in CONTENT.specials:
        specials.join(mobs[0], key, CONTENT) if key not in specials.hired_by(mobs[0]) else None
    mobs[0].warriors[0].hates = ['A "b", c', "Morkers"]
    # Chance alone may give a campaign none of these.
    captive = read(SAMPLE, 2)
    captive.warriors[-1].captor, captive.stash[0].cost = 1, 9
    mobs.append(captive)
    mobs.append(founding.ready_made(1, "A draft", "morkers", "biker-mob", 100, CONTENT))
    written = ""
    for number, mob in enumerate(mobs):
        rows = sheet_writer.rows(mob, CONTENT, MOBS)
        data = spreadsheets.write_csv(rows) if number % 8 else spreadsheets.write_xlsx(rows, "Mob")
        assert without_ids(read(data, mob.id)) == without_ids(mob)
        written += str(rows[1:])
    assert all(words in written for words in ("Mob, ", "Kustom", "Wound", "teef)", "Deffkopta", "Draft"))


def test_names_stay_text_and_come_back_the_same():
    mob = read(SAMPLE)
    names = ["=HYPERLINK(1)", "+1", "@SUM(A1)", "'=1", "007"]
    for member, name in zip(mob.members, names, strict=True):
        member.name = name
    mob.name = "TRUE"
    rows = sheet_writer.rows(mob, CONTENT, MOBS)
    text, book = spreadsheets.write_csv(rows), spreadsheets.write_xlsx(rows, "Mob")
    assert [row[1] for row in csv.reader(text.decode().splitlines())][1:7] == [
        f"'{one}" for one in ["TRUE", *names]
    ]
    column = openpyxl.load_workbook(io.BytesIO(book)).active["B"][1:7]
    assert [(cell.value, cell.data_type) for cell in column] == [(one, "s") for one in ["TRUE", *names]]
    assert without_ids(read(text)) == without_ids(read(book)) == without_ids(mob)


async def test_an_import_is_shown_before_it_is_saved_and_announced_once_it_is(club):
    league = await MobLeague.ready(club)
    old = await league.mob(club.ann)
    shown = await league.open(club.ann, "import", file=("mob.csv", SAMPLE.replace(b"Driver", b"Paint")))
    assert all(
        words in shown.content for words in ("Rating 102", "column “Paint”", f"replaces **{old.name}**")
    )
    await league.press(club.ann, shown, "Cancel")
    stale = await league.open(club.ann, "import", file=("mob.csv", SAMPLE))
    await league.do(club.ann, "name", name="Renamed")
    assert "has changed since" in privately(await club.tap(club.ann, stale))
    assert (await league.mob(club.ann)).warriors == old.warriors
    await club.tap(club.ann, await league.open(club.ann, "import", file=("mob.csv", SAMPLE)))
    assert league.said("imported **Da Rustbukkits** from a spreadsheet, rated 102")
    assert "Another mob here" in await league.do(club.bob, "import", file=("mob.csv", SAMPLE))

    await league.played(club.ann, club.bob)
    fought, book = (
        await league.mob(club.ann),
        await (await league.open(club.ann, "export")).attachments[1].read(),
    )
    assert "only an organiser" in await league.do(club.ann, "import", file=("mob.xlsx", book))
    await club.tap(club.admin, await league.open(club.admin, "import", file=("mob.xlsx", book), player="Ann"))
    assert without_ids(await league.mob(club.ann)) == without_ids(fought)
