"""No name or title makes a box or overflows, in any picture."""

from dataclasses import replace

import pytest

from bot.render.board.picture import draw_board
from bot.render.board.replay import draw_replay
from bot.render.canvas import fonts
from bot.render.cards.bars import draw_bars
from bot.render.cards.profile import ProfileCard, draw_profile
from bot.render.cards.standings import StandingsRow, draw_standings
from tests.bot.render import scenes
from tests.bot.render.pixels import changed

SCENE = scenes.scene([scenes.piece("A1", "bike", 5, 5), scenes.piece("B1", "bike", 9, 9)], ((0, 0, 20, 12),))
CARD = ProfileCard("Gork", "", [], [], [], [])
UNDRAWABLE = ["戦車", "𝓖ork", "Gork 🔥", "\u202ekroG", "\u200b", "\u3164", " ", "a\x00"]

# How to draw a name, what stands in for it, and the x at which whatever follows it begins.
NAMED = {
    "board": (lambda name: draw_board(SCENE, [name, "Mork"]), "Player A", 500),
    "replay": (lambda name: draw_replay([SCENE], [name, "Mork"]), "Player A", 250),
    "standings": (
        lambda name: draw_standings("", ["Won"], [StandingsRow(7, name, ("3",))]),
        "Player 7",
        1090,
    ),
    "profile": (lambda name: draw_profile(replace(CARD, name=name)), "Player", 1180),
    "head to head": (
        lambda name: draw_profile(replace(CARD, tables=[("Foes", [(name, "2–1")])])),
        "Player",
        510,
    ),
}
TITLED = {
    "board": lambda text: draw_board(replace(SCENE, title=text, caption=text), []),
    "bars": lambda text: draw_bars(text, [(text, 0.5), ("A long label" * 5, 0.5)]),
    "standings": lambda text: draw_standings(text, [text], [StandingsRow(1, "Gork", (text,))]),
    "profile": lambda text: draw_profile(
        ProfileCard("Gork", text, [], [], [(text, [("Mork", text)])], [text])
    ),
}


@pytest.mark.parametrize("name", UNDRAWABLE)
def test_a_name_that_the_font_lacks_falls_back(name):
    assert fonts.name_or(name, "Player A") == "Player A"


@pytest.mark.parametrize("name", ["Ждан", "Zoë", "Ωμέγα", "Łukasz", "Nguyễn", "x_X [99]"])
def test_other_alphabets_and_accents_are_kept(name):
    assert fonts.name_or(name, "Player A") == name


def test_loose_accents_and_line_breaks_are_tidied():
    assert fonts.name_or(" Zoe\u0308\nB ", "") == "Zoë B"


@pytest.mark.parametrize(("draw", "fallback", "limit"), NAMED.values(), ids=NAMED)
def test_names_in_every_picture(draw, fallback, limit):
    plain = draw(fallback)
    assert all(draw(name) == plain for name in UNDRAWABLE[:4])
    assert draw("Ждан") != plain
    assert changed(plain, draw("W" * 32))[2] <= limit


@pytest.mark.parametrize("draw", TITLED.values(), ids=TITLED)
def test_titles_in_every_picture(draw):
    plain = draw("Cup")
    assert draw("戦車 \u202eCup 𝓖🔥") == plain
    left, _, right, _ = changed(plain, draw("W" * 100))
    assert left >= 10
    assert right <= 1190


def test_a_missing_font_is_reported(monkeypatch, tmp_path):
    fonts.check_fonts()
    monkeypatch.setattr(fonts, "SLANTED", tmp_path / "gone.ttf")
    with pytest.raises(OSError, match="cannot open"):
        fonts.check_fonts()
