"""No roster, pack or history makes a picture grow without limit."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.render.board.areas import draw_area
from bot.render.board.camera import Camera
from bot.render.board.picture import draw_board
from bot.render.cards.profile import ProfileCard, draw_profile
from bot.render.cards.roster import RosterCard, RosterEntry, RosterNote, RosterStat, draw_card, draw_sheet
from bot.render.cards.standings import StandingsRow, draw_standings
from bot.render.cards.team import draw_team
from rules.core.board.scene import Area
from rules.core.carry.teams import TeamCard
from tests.bot.render import scenes
from tests.bot.render.pixels import opened

WORDS = "Taktiks and more, " * 2000
NOTES = [RosterNote("Skills", WORDS)] * 50
BLOATED = RosterCard(
    WORDS, WORDS, WORDS, [RosterEntry(WORDS, "Boy", "9 XP", [RosterStat("M", "4")] * 99, NOTES)] * 999, NOTES
)
TABLES = [("Gear", [(WORDS, WORDS)] * 500)] * 50


def crowded_board():
    scene = scenes.scene([scenes.piece("A1", "bike", 9, 9)])
    return draw_board(
        replace(scene, standings=(replace(scene.standings[0], vehicles=scene.pieces * 500),)), []
    )


def crowded_team():
    card = TeamCard(
        vehicle=WORDS,
        sprite="bike",
        speeds=[(0, 0)] * 9,
        figures=[("Hull", "3")] * 99,
        tables=TABLES,
        wrecked=False,
    )
    return draw_team(card, WORDS)


@pytest.mark.parametrize(
    ("draw", "tallest"),
    [
        (lambda: draw_card(BLOATED), 10_000),
        (
            lambda: draw_profile(
                ProfileCard(WORDS, WORDS, range(1, 9999), range(9999), TABLES, [WORDS] * 99)
            ),
            2800,
        ),
        (lambda: draw_standings(WORDS, [WORDS] * 9, [StandingsRow(1, WORDS, (WORDS,) * 9)] * 999), 1700),
        (crowded_team, 3500),
        (crowded_board, 1400),
    ],
    ids=["roster", "profile", "standings", "team", "board"],
)
def test_a_card_has_a_greatest_height(draw, tallest):
    assert opened(draw()).height <= tallest


def test_a_printed_sheet_has_twelve_pages_at_most():
    assert b"/Count 12\n" in draw_sheet(BLOATED)


def test_no_more_of_a_vast_hazard_is_drawn_than_is_near_the_picture():
    laid = []
    canvas = SimpleNamespace(paste=lambda image, *_: laid.append(image.size))
    draw_area(canvas, Area("hazard", (0, 0, 200, 200)), Camera(54, 5000, -5000, 880), shaded=False)
    ((width, height),) = laid
    assert 1200 < width < 1400
    assert 880 < height < 1100
