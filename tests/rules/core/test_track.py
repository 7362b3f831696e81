from fractions import Fraction
from math import pi

import pytest

from rules.core.board import search
from rules.core.board.shapes import Shape
from rules.core.board.track import Track, finished, lap
from rules.core.engine import combat
from rules.core.standings import leaders, places

OVAL = Track(width=96, height=60, straight=30, infield=6, outer=26)
LAP = 60 + 32 * pi


def course(start, end):
    return [OVAL.pose(station, 16)[:2] for station in range(start, end, 1 if end > start else -1)]


def test_a_station_and_its_pose_agree_all_the_way_round():
    for station in range(160):
        pose = OVAL.pose(station, 16)
        assert OVAL.station(pose, 16) == pytest.approx(station)
        assert OVAL.offset(pose) == pytest.approx(16)
        assert OVAL.direction(pose) == pytest.approx(pose[2])


def test_a_lap_crosses_five_gates_in_order_and_none_backwards():
    found = OVAL.crossings(0, course(-3, 165))
    assert found == pytest.approx([3 + quarter * LAP / 4 for quarter in range(5)], abs=0.05)
    assert OVAL.crossings(0, course(165, -3))[:1] == []
    assert [lap(passed) for passed in (0, 1, 4, 5)] == [1, 1, 1, 2]
    assert finished(5, 1) and not finished(4, 1)


def test_progress_grows_along_the_course_and_falls_when_driving_back():
    for station in range(-20, 300, 7):
        passed = max(0, int(station // (LAP / 4)) + 1)
        assert OVAL.progress(passed, OVAL.pose(station, 16)) == pytest.approx(station)
    assert OVAL.progress(2, OVAL.pose(10, 16)) == pytest.approx(10)


def test_the_infield_is_solid_and_hides():
    assert OVAL.room(Shape(48, 23.4, 0, 2, 0.5, True)) == pytest.approx(0.1, abs=0.01)
    assert OVAL.room(Shape(48, 23, 90, 2, 0.5, True)) < 0
    assert OVAL.hides((48, 10), (48, 50)) and OVAL.hides((67, 10), (67, 50))
    assert not OVAL.hides((70, 10), (70, 50)) and not OVAL.hides((10, 23), (80, 23))


def test_equal_merits_share_a_place():
    assert places({"a": 3, "b": 5, "c": 3, "d": 1}) == {"a": 2, "b": 1, "c": 2, "d": 4}
    assert list(places({"c": 3, "b": 5, "a": 3})) == ["b", "c", "a"]
    assert (leaders({"a": 5, "b": 1, "c": 5}), leaders({})) == (["a", "c"], [])


def test_odds_of_the_shared_rolls():
    assert [combat.chance(need) * 36 for need in range(11)] == [36, 36, 30, 24, 18, 12, 6, 3, 2, 1, 0]
    assert combat.chance(5, reroll=True) == Fraction(5, 9)
    assert [combat.to_wound(4, toughness) for toughness in range(1, 9)] == [2, 2, 3, 4, 5, 6, 6, None]
    assert combat.at_most(7) == Fraction(7, 12)


def test_a_beam_keeps_the_best_of_each_place():
    def extend(route):
        return [(*route, step) for step in (1, 2, 3)] if len(route) < 3 else []

    assert [sum(route) for route in search.beam([()], extend, sum, sum, 4)] == [9, 8, 7, 6]


def test_suggestions_skip_what_is_taken():
    intents = [("best", [1, 2]), ("safe", [1, 3]), ("far", [3]), ("near", [4])]
    assert search.different(intents, int.__eq__) == [("best", 1), ("safe", 3), ("near", 4)]
