import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from rules.core.model import IllegalAnswerError
from tests.rules.pit_race.builder import race


def labelled(game):
    return {one.label: one for one in game.planner().suggest()}


@pytest.mark.rule("PIT-H2")
@pytest.mark.parametrize(
    "typed",
    ["6 L45 6/R15 12", 'Gas 6", left 45°, 6", thrust right 15, 12"', "3 3 l45 6 t r15 12",
     "6in LEFT-45 6in. Thrust: r 15 12",
     " 6 left 30 left 15 6 then thrust right 15 degrees 12 inches "],
)  # fmt: skip
def test_a_route_is_read_however_it_is_typed(typed):
    assert race().planner().read(typed) == "6 L45 6/R15 12"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("6.5", "whole inches"), ("left", "from `left`"), ("12 swipe A", "not a rival"), ("12 swipe", "from `swipe`"),
     ("", "such as"), ("12 12", "`thrust` before"), ("1 " * 200, "at most 200"), ("`@everyone", "from `everyone`")],
)  # fmt: skip
def test_a_route_that_cannot_be_read_says_why(typed, cause):
    with pytest.raises(IllegalAnswerError, match=cause):
        race().planner().read(typed)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(
        st.sampled_from(["L45", "R180", "3", "12", "0", "/", "crawl", "swipe B", "stay"])
        | st.text("lrt19.-é ", max_size=2)
    )
)
def test_any_text_is_refused_or_reads_back_the_same(words):
    planner = race().planner()
    try:
        answer = planner.read(" ".join(words))
    except IllegalAnswerError:
        return
    assert planner.read(answer) == answer and planner.preview(answer).complete


def test_the_builder_reaches_a_whole_route_and_takes_it_back():
    planner, draft = race().planner(), ""
    for label in ("Left 30°", 'Ahead 3"', "Right 45°", 'Ahead 9"', "Thrust", "Left 15°", 'Ahead 12"'):
        draft = {piece.label: piece.key for piece in planner.preview(draft).pieces}[label]
    assert draft == "L30 3 R45 9/L15 12" and planner.preview(draft).complete
    drafts = []
    while (draft := planner.preview(draft).shorter) is not None:
        drafts.append(draft)
    assert drafts == ["L30 3 R45 9/L15", "L30 3 R45 9", "L30 3 R45", "L30 3", "L30", ""]


def test_suggestions_do_what_they_say():
    def behind():
        return race().put(A=(26, 10, 0), B=(35, 11, 0))

    offered = labelled(behind())
    assert behind().turn("A", offered["Draft B"].answer)["A"].drafting
    assert behind().drive("A", offered["Ram B"].answer).seen("collided")[0].contact == "shunt"
    assert not behind().drive("A", offered["No thrust"].answer).seen("thrust_tested")
    for one in offered.values():
        assert behind().drive("A", one.answer)["A"].pose == approx(one.mark.at)


def test_the_pit_is_suggested_first_but_not_on_the_last_lap():
    game = race().put(A=(28, 36, 180)).set("A", passed=3)
    offered = labelled(game)
    assert next(iter(offered)) == "To the pit"
    assert "no gas next lap" in game.planner().preview(offered["Skip the pit"].answer).warning
    offered = labelled(game.set("A", passed=7))
    assert next(iter(offered)) == "Racing line" and "To the pit" in offered


@pytest.mark.parametrize("pose", [(36, 2, 270), (2, 2, 225), (36, 16, 90), (60, 20, 270)])
@pytest.mark.parametrize("dry", [False, True])
def test_the_first_suggestion_gets_a_stuck_vehicle_going(pose, dry):
    game = race(laps="1").put(A=pose).set("A", dry=dry)
    for _ in range(5):
        game.set("A", gassed=False, thrusts=0).drive("A", game.planner().suggest()[0].answer)
    assert game["A"].passed >= 3


def test_a_thrust_is_offered_with_its_risk_and_told_with_its_dice():
    game = race().put(A=(36, 8, 90)).rolling(thrust=[4, 4]).drive("A", "1/R45 6")
    assert "17% damage" in game.asked[1].options[0].detail
    assert "🎲 8, needing 7 or less" in game.seen("thrust_tested")[0].words("AB")
    assert race().drive("A", "1/6").asked[1].options[0].detail == '58% to go 6" · 7% spin'
