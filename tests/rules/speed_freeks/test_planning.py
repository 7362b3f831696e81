"""Reading what players type, previews, suggestions and standing orders."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.model import IllegalAnswerError
from rules.speed_freeks.phases.rounds import StartVroom
from rules.speed_freeks.planning.placing import SpotPlanner
from tests.rules.speed_freeks.builder import GAME, Game, brawl

WORDS = [
    "long",
    "short",
    "turn",
    "bend",
    "corner",
    "skid",
    "reverse",
    "tunnel",
    "extra",
    "L",
    "right",
    "2x",
    "x2",
]
PLANNER = brawl(B1=(9, 16, 0)).set("B1", jobs=["boosters", "big-brakes"]).planner("B1", 3, bolt=True)
SPOTS = SpotPlanner(Game(set_up="full"), "X1")
QUICK = settings(derandomize=True, max_examples=200, deadline=None, database=None)


@pytest.mark.parametrize(
    "typed",
    ["Skid R, LONG, long, turn:L", "skid right 2x long turn left", "sk r; lo x2; tu l.", "right skid longx2 turnL",
     "skid-right → 2 longs then left turn", " skid right,\nlong ×2,turn(left) "],
)  # fmt: skip
def test_routes_are_read_as_people_type_them(typed):
    assert PLANNER.read(typed) == PLANNER.read("skid right, long, long, turn left")


@pytest.mark.parametrize(
    ("typed", "why"),
    [("long turn long", "which way"), ("bo s", "could be"), ("long wheelie", "no trail called `wheelie`"),
     ("long skid left", "before its first"), ("long short left", "goes with a curve"), ("", "must lay 2"),
     ("long long short short", "can lay 3 trails"), ("long @everyone", "no use for"), ("long " * 99, "at most")],
)  # fmt: skip
def test_a_refusal_names_the_cause(typed, why):
    with pytest.raises(IllegalAnswerError, match=why):
        PLANNER.read(typed)


@QUICK
@given(
    st.text()
    | st.text("~!+<>abcdefghij", max_size=9)
    | st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join)
)
def test_any_text_is_refused_or_becomes_a_route_that_reads_as_itself(text):
    with suppress(IllegalAnswerError):
        PLANNER.preview(text)
    try:
        answer = PLANNER.read(text)
    except IllegalAnswerError:
        return
    assert PLANNER.read(answer) == answer
    assert PLANNER.preview(answer).complete


@QUICK
@given(st.text() | st.text("0123456789 ,.-;xyne", max_size=14) | st.tuples(*[st.floats(0, 40)] * 3).map(str))
def test_any_text_is_refused_or_becomes_a_spot_that_reads_as_itself(text):
    try:
        answer = SPOTS.read(text)
    except IllegalAnswerError:
        return
    assert SPOTS.read(answer) == answer


@pytest.mark.parametrize("typed", ["22.5,16,90", "(22.5, 16) North", "x=22.5 y=16 facing n", "22,5 16 90"])
def test_spots_are_read_as_people_type_them(typed):
    assert SPOTS.read(typed) == "22.5 16 90"


def test_the_builder_reaches_every_legal_route():
    planner, drafts, whole = brawl(A2=(22, 16, 0)).planner("A2", 2), [""], set()
    while drafts:
        preview = planner.preview(draft := drafts.pop())
        whole |= {planner.read(draft)} if preview.complete else set()
        drafts += [piece.key for piece in preview.pieces]
        assert all(planner.preview(piece.key).shorter == draft for piece in preview.pieces[:1])
    # Of 11 ways to lay a forward trail, boost and swerve cannot come twice. A reverse can start any.
    assert len(whole) == 3 * (11 * 11 - 1 - 4 + 11)


def test_a_preview_tells_of_the_ram_the_spin_the_shot_and_the_edge():
    planner = brawl(A2=(30, 9, 0), B2=(38, 9, 0)).mob(0, shooting=1).planner("A2", 1)
    text = " ".join(planner.preview("boost").lines)
    assert all(words in text for words in ("Rams B2", "to hurt B2", "25% spin"))
    assert not planner.preview("boost").warning
    assert "off the board" in brawl(A2=(40, 9, 0)).planner("A2", 1).preview("long").warning


@pytest.mark.parametrize("points", [1, 2, 5, 10])
def test_suggestions_are_legal_different_repeatable_and_never_fatal(points):
    game = Game().set("A1", pose=(37, 9, 20)).mob(0, shooting=2)
    planner = game.planner("A1", points)
    found = planner.suggest()
    assert found == game.planner("A1", points).suggest()
    assert 2 <= len({suggestion.mark.at for suggestion in found}) == len(found) <= 8
    for suggestion in found:
        assert planner.read(suggestion.answer) == suggestion.answer
        assert suggestion.prospect.wreck < 1


def test_suggestions_include_a_shot_and_a_ram():
    found = brawl(A2=(9, 9, 0), B2=(19, 12, 0)).mob(0, shooting=1).planner("A2", 2).suggest()
    assert any(suggestion.label == "Ram B2" for suggestion in found)
    assert "B2" in found[0].prospect.gain


def test_a_builder_button_tells_of_the_spin_that_it_risks():
    planner = brawl(A2=(22, 16, 0)).planner("A2", 2)
    labels = [
        {piece.label for piece in planner.preview(draft).pieces} for draft in ("", "skid left", "boost")
    ]
    assert {'Long 4"', "Corner left 90°, 25% spin"} <= labels[0]
    assert "Corner left 90°, 38% spin" in labels[1]
    assert "Corner left 90°" in labels[2]


@pytest.mark.parametrize(
    ("orders", "target"),
    [({"prefer": "weakest"}, "B3"), ({"prefer": "nearest"}, "B2"), ({"prefer": "wagon"}, "B1"), ({}, "B3"),
     ({"target_A2": "B1", "aim": "off"}, "B1"), ({"target_A2": "B4"}, None), ({"aim": "off"}, None)],
)  # fmt: skip
def test_orders_pick_the_target_or_stop_and_ask(orders, target):
    game = brawl(A2=(9, 9, 0), B1=(22, 14, 0), B2=(15, 9, 0), B3=(20, 5, 0)).set("B3", damage=3)
    shots = game.shoot().obeying(**orders).told("shot")
    assert [shot.harm.target for shot in shots] == [target] * bool(target)
    assert bool(game.asked) == (target is None)


@pytest.mark.parametrize(
    ("orders", "dice"),
    [({"vroom-A1": "1"}, "1,5"), ({"vroom-A4": "2", "vroom": "off"}, "4,2"), ({"vroom": "off"}, None),
     ({"vroom-A1": "4", "vroom-A4": "4"}, None)],
)  # fmt: skip
def test_orders_assign_vroom_dice_that_add_up(orders, dice):
    game = brawl(A1=(9, 9, 0))
    assert {"vroom-A1", "target-A4"} <= {setting.key for setting in GAME.round_orders(game.view(0))}
    game.mob(0, vroom=6).do(StartVroom())
    assert GAME.obey(game.view(0), game.asked, orders) == dice
