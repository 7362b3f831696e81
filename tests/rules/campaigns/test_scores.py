"""Scores as people type them."""

import pytest

from rules.campaigns import scores
from rules.campaigns.history import Played
from rules.core.model import RefusedError


@pytest.mark.parametrize(
    "typed",
    ["12-7", " 12 – 7 ", "12:7", "12/7", "12 to 7", "12 7", "12, 7", "12,7", "(12-7)", "１２－７", "012-7.0"],
)
def test_a_score_is_read_however_it_is_written(typed):
    assert scores.read(typed, [4, 2]) == {4: "12", 2: "7"}


@pytest.mark.parametrize(
    ("typed", "figures"),
    [
        ("2½-½", ["2.5", "0.5"]),
        ("1,5-0,5", ["1.5", "0.5"]),
        ("1,200-900", ["1200", "900"]),
        ("120,100", ["120", "100"]),
        ("9-5-0", ["9", "5", "0"]),
        ("1/2-1/2", ["0.5", "0.5"]),
        ("2 1/2 - 1 1/2", ["2.5", "1.5"]),
        ("1/2", ["1", "2"]),
        ("21/2", ["21", "2"]),
        ("85 VP - 60 VP!", ["85", "60"]),
    ],
)
def test_halves_thousands_and_larger_tables(typed, figures):
    assert list(scores.read(typed, range(len(figures))).values()) == figures


@pytest.mark.parametrize("typed", ["6-4 3-6 7-5", "6–4, 3–6, 7–5", "6:4;3:6;7:5"])
def test_a_match_in_sets_is_written_set_by_set(typed):
    result = Played(players=[1, 2], winners=[1], at=0, score=scores.read(typed, [1, 2]))
    assert scores.written(result) == "6–4, 3–6, 7–5"


def test_a_half_each_has_no_loser():
    with pytest.raises(RefusedError, match="is a draw"):
        scores.require_fits(Played(players=[1, 2], winners=[1], at=0, score=scores.read("½-½", [1, 2])))


@pytest.mark.parametrize("typed", ["12", "6-4 6", "a lot", "12--7", "-3-7", "@everyone-1", "99999999-1"])
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(RefusedError, match="`12-7`"):
        scores.read(typed, [1, 2])
