"""Cards, printed sheets and charts, really drawn."""

import io

from PIL import Image

from bot.mobs.screens import roster_cards
from bot.render.cards import roster as drawing
from bot.render.cards.trends import Trend, draw_trends
from tests.bot.mobs.mob_league import MobLeague
from tests.club import buttons


async def test_anyone_can_read_a_roster_in_words_and_print_it(club):
    league = await MobLeague.ready(club)
    panel = await league.open(club.cat, "show", player="Ann")
    assert list(buttons(panel)) == ["Print or export", "In words"]
    sheet, *spreadsheets = (await league.press(club.cat, panel, "Print or export")).attachments
    assert (await sheet.read()).startswith(b"%PDF")
    assert [one.filename for one in spreadsheets] == ["mob.xlsx", "mob.csv"]
    assert "Gear: Knife, Slugga, Choppa, Flak" in (await league.press(club.cat, panel, "In words")).content


async def test_a_card_marks_advances_and_injuries_but_not_a_promotion(club):
    league = await MobLeague.ready(club)
    camp, heir = await league.camp(), (await league.mob(club.ann)).warriors[1]
    heir.type, heir.injuries = "nob", ["eye"]
    heir.profile["A"] += 1
    stats = roster_cards.box(camp, await league.mob(club.ann), heir).stats
    assert {one.heading: one.change for one in stats if one.change} == {"BS": -1, "A": 1}


def test_a_long_roster_grows_its_card_and_its_pages_and_keeps_inside_them():
    notes = [drawing.RosterNote("Gear", "Kustom six-shoota (kustom dakka), " * 12)]
    members = [
        drawing.RosterEntry(name, "Boy", "9 XP", [drawing.RosterStat("M", "4")], notes)
        for name in ("W" * 30, "戦車", "𝓖ork") * 4
    ]
    roster = drawing.RosterCard("W" * 30, "Gorkers", "Rating 1", members)
    card = Image.open(io.BytesIO(drawing.draw_card(roster))).convert("RGB")
    assert card.height > 12 * 7 * 45
    assert len(card.crop((card.width - 10, 170, card.width, card.height)).getcolors()) == 1
    assert drawing.draw_sheet(roster).count(b"/Type /Page\n") == 2


def test_the_chart_takes_level_and_far_apart_ratings():
    level, apart = [[Trend("A", [(0, 120), (1, top)]) for top in tops] for tops in ([120] * 8, [9000, 0])]
    assert draw_trends("Ratings", level, ("a", "b"), 400) != draw_trends("Ratings", apart, ("a", "b"))
