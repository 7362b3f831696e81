"""Sheets as clubs keep them: each is read as meant, or the preview or the refusal says why not."""

import io

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font

from bot.mobs.actions.sheets import sheet_layout, sheet_reader
from rules.core.model import RefusedError
from rules.mobs import founding
from tests.bot.mobs.mob_league import MobLeague
from tests.bot.mobs.sheets.test_sheets import CONTENT, MOBS

GOR = "Type,Name,XP,Gear\nNob,Gor,70,Slugga\n"
WARRIORS = [("Type", "Name", "XP"), ("Nob", "Gor", 70), ("Spanner", "Wr", 30)]


def read(sheet):
    table = sheet_layout.table(sheet.encode() if isinstance(sheet, str) else sheet)
    return sheet_reader.read(
        table, founding.draft(1, "Unnamed", "gorkers", 100, CONTENT), CONTENT, MOBS
    ), table


def workbook(hidden=(), note=None, **tabs):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            tab.append(row)
        tab["A1"].comment = note and Comment(note, "Ann")
    book.active = len(tabs) - 1
    book.save(file)
    return file.getvalue()


def keys(items):
    return [item.key for item in items]


@pytest.mark.parametrize("count", ["{} ({})", "{}({})", "{} (x{})", "{} ({}x)", "{1}x{0}", "{1}× {0}"])
def test_a_number_in_brackets_is_a_count(count):
    mob, _ = read(f"{GOR}Trukk,Red,,{count.format('Plates', 2)}\nStash,,,{count.format('Knife', 3)}")
    assert (keys(mob.vehicles[0].gear), keys(mob.stash)) == (["plates"] * 2, ["knife"] * 3)
    assert {item.cost for item in mob.stash} == {CONTENT.gear["knife"].cost}


def test_brackets_hold_a_count_a_price_and_a_job_at_once_and_count_injuries_too():
    mob, _ = read('Type,XP,Gear,Injuries\nNob,70,"Slugga (bodged, 9 teef, 2)",Old Battle Wound (2)')
    assert [(item.cost, item.bodged) for item in mob.warriors[0].gear] == [(9, True)] * 2
    assert mob.warriors[0].injuries == ["old-wound"] * 2


def test_a_stat_with_a_plus_is_an_advance_and_one_that_lost_its_plus_is_pointed_out():
    assert read("Type,Name,XP,WS\nNob,Gor,70,+1")[0].warriors[0].stats["WS"] == 5
    assert read("Type,XP,T,Injuries\nNob,70,+1,Chest wound")[0].warriors[0].profile["T"] == 5
    assert read("Type,Name,XP,WS\nNob,Gor,70,1")[1].doubts == ["WS in row 2 is 1, where 4 is usual"]


@pytest.mark.parametrize("more", [",,,Choppa\n,,,Flak", ",Gor,,Choppa\n,Gor,,Flak", "\n,,,Choppa\n-,,-,Flak"])
def test_gear_on_the_following_rows_is_his(more):
    mob, table = read(f"{GOR}{more}\nBoy,Mug,20,Knife")
    assert [keys(one.gear) for one in mob.warriors] == [["slugga", "choppa", "flak"], ["knife"]]
    assert table.doubts == ["“Choppa” in row 4 goes with Gor"] * more.startswith("\n")


@pytest.mark.parametrize(
    "sheet",
    [
        f"{GOR},,,\nHoard:,17,Rating:,40",
        f"{GOR}Rating,40,Teef,17",
        f"{GOR},Hoard: 17 teef,Rating: 40",
        f"{GOR}Hoard,Rating\n17,40",
        "Type,Name,XP,,,\nNob,Gor,70,,Hoard,17\n,,,,Rating,40",
        workbook(Mob=[("My mob",), ("Hoard", 17), ("Rating", 40)], Nobs=WARRIORS[:2]),
    ],
    ids=range(6),
)
def test_the_hoard_may_stand_anywhere_around_the_table(sheet):
    mob, table = read(sheet)
    assert (mob.hoard, [one.name for one in mob.warriors]) == (17, ["Gor"])
    assert any("Rating 40" in one for one in table.skipped)


def test_a_warrior_may_be_called_teef():
    mob, _ = read("Name,XP,Type\nTeef,70,Nob\nMob,20,Boy\nTotal,21,Boy")
    assert ([one.name for one in mob.warriors], mob.hoard) == (["Teef", "Mob", "Total"], 0)


def test_vehicles_may_have_a_tab_of_their_own():
    mob, table = read(
        workbook(Warriors=WARRIORS, Vehicles=[("Type", "Name", "Driver"), ("Trukk", "Red", "Wr")])
    )
    assert ([(one.name, one.driver) for one in mob.vehicles], table.skipped) == (
        [("Red", mob.warriors[1].id)],
        [],
    )


def test_tabs_that_are_not_the_mob_are_named_and_left_out():
    other = [("Type", "Name", "XP"), ("Nob", "Other", 70)]
    log = [("Mob", "Teef"), ("Rivals", 5), ("Others", 9), ("More", 1)]
    mob, table = read(workbook(["Old"], "Hi", Old=other, Example=other, Mine=WARRIORS, Copy=other, Log=log))
    assert ([one.name for one in mob.warriors], mob.hoard) == (["Gor", "Wr"], 0)
    assert table.skipped == [
        "notes on cells",
        "the hidden tab “Old”",
        *(f"the tab “{name}”" for name in ("Example", "Copy", "Log")),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Müg", "Gñ", "Éric “Größ” – £5"])
def test_a_sheet_is_read_in_whichever_encoding_it_was_saved(encoding, name):
    boy = read(f"{GOR}Boy,{name},20,’Uge choppa\r\n".encode(encoding))[0].warriors[1]
    assert (boy.name, keys(boy.gear)) == (name, ["uge-choppa"])


@pytest.mark.parametrize(
    ("sheet", "skipped"),
    [
        (f"Season two\n{GOR}", "“Season two” in row 1"),
        (f"Player:,Ann\n{GOR}", "“Player Ann” in row 1"),
        (f"{GOR},Snik,,", "“Snik” in row 3"),
        (f"{GOR}Buy a trukk next time", "“Buy a trukk next time” in row 3"),
        (f"{GOR}Dead\nBoy,Mug,20,", "“Boy, Mug, Dead” in row 4"),
        (f"{GOR}Morkers,Us,300,", "XP “300” in row 3"),
        (f"{GOR}Stash,Bow,,Knife", "Name “Bow” in row 3"),
        (f"Mob:,Them\n{GOR}Morkers,Us,,", "“Them” in row 1"),
        ("Type,Name,,XP\nNob,Gor,owes me,70", "“owes me” in row 2"),
        ("Type,Qty\nNob,1\nBoy,0", "“Boy” in row 3"),
    ],
)
def test_what_is_not_used_is_quoted(sheet, skipped):
    mob, table = read(sheet)
    assert (len(mob.warriors), table.skipped) == (1, [skipped])


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (f"{GOR}Boy,Mug,20,Slugga (2)", "Row 3: Is “Slugga (2)” a count or a price?"),
        (f"{GOR}Stash,,,Knife x150", "more gear"),
        (f"{GOR}Stash,,,2 Knife x3", "two counts"),
        (f"{GOR}Boy,Mug,+5,", "without a sign"),
        (f"{GOR}Boy,Mug,#N/A,", "Row 3: XP is"),
        (f"Hoard: 5\n{GOR}Hoard: 7", "both “5” and “7”"),
        ("Type,Status\nNob,💀", "don't know the status"),
        ('Type,XP,Notes\nNob,70,"my best\nBoy,\nBoy,', "Row 2 opens a quote"),
        (GOR + "Boy" + "," * 120 + "x", "over 100 columns"),
        (workbook(Mine=[*WARRIORS, ("Boy", "Mug", "=20+5")]), "C4 has a formula but no value"),
        (
            workbook(Mine=WARRIORS, Rides=[("Type", "Name"), ("Trukkk", "Red")]),
            "Row 2 of “Rides”: I don't know",
        ),
        (workbook(["Mine"], Mine=WARRIORS, Notes=[("Hi",)]), "did not read the hidden tab “Mine”"),
    ],
    ids=range(12),
)
def test_what_is_unclear_is_refused_with_its_cause(sheet, cause):
    with pytest.raises(RefusedError) as refusal:
        read(sheet)
    assert cause in str(refusal.value)


async def test_a_long_list_of_what_was_not_used_comes_whole_and_a_signed_correction_adds(club):
    league = await MobLeague.ready(club)
    notes = "".join(f"Remember the grudge number {n} well\n" for n in range(60))
    shown = await league.open(club.ann, "import", file=("mob.csv", (GOR + notes).encode()))
    assert (await shown.attachments[1].read()).decode().count("Remember the grudge") == 60
    hoard = (await league.mob(club.ann)).hoard
    await league.do(club.admin, "correct", player="Ann", field="hoard", value="+5")
    assert (await league.mob(club.ann)).hoard == hoard + 5


def test_hidden_and_struck_rows_are_pointed_out_and_a_merged_type_is_read():
    book, file = openpyxl.Workbook(), io.BytesIO()
    tab = book.active
    for row in [*WARRIORS, ("Boy", "Mug", 20), (None, "Zog", 25), ("Yoof", "Snik", 5)]:
        tab.append(row)
    tab.merge_cells("A4:A5")
    tab.row_dimensions[3].hidden = True
    tab["B6"].font = Font(strike=True)
    book.save(file)
    mob, table = read(file.getvalue())
    assert [(one.name, one.type) for one in mob.warriors[2:4]] == [("Mug", "boy"), ("Zog", "boy")]
    assert table.doubts == [
        "“Spanner, Wr, 30” in row 3 is hidden, but is read like the rest",
        "“Yoof, Snik, 5” in row 6 is struck through, but is read like the rest",
    ]


@pytest.mark.parametrize(
    ("name", "encoding", "doubt"),
    [
        *((name, "utf-8", "read as alive") for name in ("Mug (dead)", "Zog RIP", "† Zog", "DEAD - Mug")),
        *((name, "mac-roman", "wrong letters") for name in ("Müg", "Görzag", "André")),
        *((name, "cp1252", "") for name in ("Müg", "Deadeye", "Grip", "Šnik", "Dead Ard Zog")),
    ],
)
def test_a_name_that_says_dead_or_has_lost_its_accents_is_pointed_out(name, encoding, doubt):
    _, table = read(f"{GOR}Boy,{name},20,".encode(encoding))
    assert [doubt in one for one in table.doubts] == [True] * bool(doubt)


@pytest.mark.parametrize("typed", ["3+", "4(5)"])
def test_a_stats_refusal_gives_its_own_range(typed):
    with pytest.raises(RefusedError, match=r"WS is .* from 0 to 6,"):
        read(f"Type,XP,WS\nNob,70,{typed}")
