"""Typing, building and previewing a route, and the advice that players get."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.model import IllegalAnswerError
from rules.grand_prix.planning.forecast import Hurdle, with_skill
from tests.rules.grand_prix.builder import STOCK, Race, team


def on_the_bowl(*pose, vehicle="marine-bike", **fields):
    return (
        Race(vehicle, content=STOCK)
        .put("A", *pose, **{"speed": 18, "gates": 1 + (pose[1] > 30) * (1 + (pose[0] < 48)), **fields})
        .put("B", 5, 5)
    )


PLANNER = on_the_bowl(50, 14, vehicle="jetbike").planner("A")


@pytest.mark.parametrize(
    "typed",
    [
        "straight 6, tight left 9",
        "  STRAIGHT 6 ; Hard Left 9. ",
        'straight on for 6", then tight turn left 9 inches',
        "go straight 6.0, sharp left 9",
        "s3 s3 tl9 s",
        "straight 6 left 9 radius 9",
        "s6 l9@9",
    ],
)
def test_a_route_reads_the_same_however_it_is_typed(typed):
    assert PLANNER.read(typed) == "s6 tl9 s3"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("straight 12, left 9", 'longer than your move of 18"'),
        ("left, right", "Give each piece a length"),
        ("lfet 6", "“lfet”"),
        ("left 2.5", "whole inches"),
        ("left 15°", "not in degrees"),
        ("left 90 degrees", "not in degrees"),
        ("left -3", "whole inches"),
        ("@everyone", "can't read"),
        ("???", "can't read"),
        ("", "Type a route"),
        ("straight, jump", "no distance to jump"),
        ("l1@99 r1@99 " * 8, "too many pieces"),
    ],
)
def test_a_faulty_route_is_refused_with_the_cause(typed, why):
    with pytest.raises(IllegalAnswerError, match=why):
        PLANNER.read(typed)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text(max_size=30) | st.lists(st.sampled_from([*"slrtejf@,-.0369", "18", "٣", "²"])).map(" ".join))
def test_any_text_is_refused_or_read_as_a_route_that_reads_as_itself(text):
    try:
        answer = PLANNER.read(text)
    except IllegalAnswerError:
        return
    assert PLANNER.read(answer) == answer


def test_the_builder_lays_pieces_and_takes_them_back():
    draft = ""
    for label in ("Straight 3", "Left 3", "Left 3"):
        draft = next(piece.key for piece in PLANNER.preview(draft).pieces if piece.label == label)
    preview = PLANNER.preview(draft)
    assert (preview.lines[0], preview.complete, preview.shorter) == (
        'Straight 3, left 6. 9" still to lay.',
        False,
        "s3 l3",
    )


@pytest.mark.parametrize("pose", [(50, 14, 0), (70, 16, 30), (66, 45, 180), (25, 42, 220)])
def test_every_suggestion_ends_where_its_mark_is_after_the_tests_that_it_shows(pose):
    offered = on_the_bowl(*pose).planner("A").suggest()
    assert len({one.answer for one in offered}) == len(offered) >= 3
    assert offered[0].answer == on_the_bowl(*pose).planner("A").best_answer()
    for one in offered:
        race = on_the_bowl(*pose).drive(A=one.answer)
        assert race["A"].pose == pytest.approx(one.mark.at, abs=0.01)
        assert "".join(on_the_bowl(*pose).planner("A").preview(one.answer).lines).count("+") == len(
            race.tests()
        )
        assert ("to fail" in one.detail) == bool(race.tests())


def test_a_jump_is_offered_on_the_way_to_the_ramp():
    offered = {one.label: one for one in on_the_bowl(64, 45, 180, speed=24, gear=4).planner("A").suggest()}
    assert "75% to fail" in offered["Jump"].detail


def test_a_crash_is_flagged_and_never_the_first_suggestion():
    planner = on_the_bowl(40, 16, 30, gates=0).planner("A")
    assert (
        planner.preview("s18").warning == "This route crashes into the wall: a 42% chance of being destroyed."
    )
    assert not planner.preview(planner.suggest()[0].answer).warning


def test_the_chance_with_skill_points_counts_each_point_once():
    half, seven = Hurdle("turn", "4+", Fraction(1, 2)), Hurdle("turn", "7+", Fraction(1, 12))
    assert with_skill([half], 5) == Fraction(5, 6)
    assert with_skill([half, half], 1) == Fraction(1, 4) + 2 * Fraction(1, 12)
    assert with_skill([seven], 2) == Fraction(1, 3)


def test_the_advice_is_to_shift_up_on_the_straight_and_down_for_a_bend():
    assert on_the_bowl(30, 14, gear=2, gates=0).next_round().asked("A").default == "3"
    assert on_the_bowl(72, 16, 20, gear=5).next_round().asked("A").default in ("3", "4")


def test_an_order_for_one_round_beats_the_standing_one():
    race = on_the_bowl(50, 14, vehicle=team("marine-bike", skill=2)).orders("A", **{"skill-now": "1"})
    assert race.rolling(test=[2]).drive(A="left")["A"].team.pools["skill"] == 1


def test_one_that_is_up_against_the_wall_is_warned_and_advised_to_slow_down():
    race = on_the_bowl(50, 22.7, 8, vehicle=team("buggy", turbo=1), speed=14)
    assert race.planner("A").suggest()[0].label == "No way clear"
    asked = race.next_round().asked("A")
    assert asked.default in ("1", "2")
    warned = {option.key for option in asked.options if "likely to crash" in option.detail}
    assert warned >= {"3", "4", "3t"}
    assert not any("crash" in one.detail for one in on_the_bowl(50, 14).next_round().asked("A").options)


def test_a_way_clear_of_the_wall_is_found_if_turning_hard_gives_one():
    for y in (22.1, 22.3, 22.5):
        for heading in (4, 8, 12, 16):
            planner = on_the_bowl(50, y, heading, vehicle="buggy", speed=14).planner("A")
            assert planner.preview("tr5 s9").warning or not planner.preview(planner.best_answer()).warning
