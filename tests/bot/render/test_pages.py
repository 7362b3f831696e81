from dataclasses import replace

import numpy as np
import pytest

from bot.render.canvas.colours import GOLD, SAND_DARK
from bot.render.cards.bars import draw_bars, percent
from bot.render.cards.profile import ProfileCard, draw_profile
from bot.render.cards.standings import StandingsRow, draw_standings
from tests.bot.render.pixels import changed, opened

CARD = ProfileCard("Gork", "Winter ladder", [], [], [], [])


def painted(png, colour):
    return np.abs(np.asarray(opened(png), int) - colour).max(axis=2) < 6


def test_bars_stand_in_proportion():
    png = draw_bars("", [("0", 0.6), ("1", 0.3)])
    tall, short = (painted(png, colour)[120:].sum(axis=0).max() for colour in (GOLD, SAND_DARK))
    assert tall / short == pytest.approx(2, abs=0.05)


def test_sixty_outcomes_each_get_a_bar():
    foot = painted(draw_bars("", [(str(n), 1 / 60) for n in range(60)]), GOLD)[500]
    assert (foot[1:] & ~foot[:-1]).sum() == 60


@pytest.mark.parametrize("bars", [[], [("0", 0.0)]])
def test_no_chance_draws_no_bar(bars):
    assert not painted(draw_bars("", bars), GOLD)[120:].any()


def test_a_chance_never_rounds_to_impossible_or_certain():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


@pytest.mark.parametrize(
    "change", [{"move": 2}, {"move": -2}, {"mine": True}, {"cells": ("9", "8", "7", "5")}]
)
def test_the_last_of_twenty_rows_shows_its_changes(change):
    rows = [StandingsRow(rank, "Gork", ("9", "8", "7", "6")) for rank in range(1, 21)]
    before = draw_standings("Ladder", "ABCD", rows)
    after = draw_standings("Ladder", "ABCD", [*rows[:-1], replace(rows[-1], **change)])
    assert changed(before, after)[1] > opened(before).height - 80


def test_an_empty_table_keeps_its_headings():
    assert draw_standings("Ladder", ["Won"], []) != draw_standings("Ladder", ["Lost"], [])


def test_climbing_the_ranks_draws_a_rising_line():
    down, across = np.nonzero(painted(draw_profile(replace(CARD, ranks=[9, 5, 1])), GOLD)[275:500, :600])
    assert np.corrcoef(across, down)[0, 1] < -0.9


def test_histories_of_any_length_are_drawn():
    cards = [replace(CARD, ranks=[3] * n, ratings=[25 - at / 10 for at in range(n)]) for n in (0, 1, 2, 500)]
    assert len({draw_profile(card) for card in cards}) == 4


def test_a_long_career_fits_one_card():
    table = ("Head to head", [("Mork", "1–0")] * 300)
    assert opened(draw_profile(replace(CARD, tables=[table] * 3, titles=["Champion"] * 50))).height < 1800
