"""Reading a plan of listed options, with no game behind it."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.engine.decisions import Choice, Option, Part, Plan
from rules.core.engine.plans import Drafter
from rules.core.model import IllegalAnswerError


def choice(key, *labels, **fields):
    options = [Option(key=label.split()[-1].lower(), label=label) for label in labels]
    return Choice(key=key, label=key, options=options, default=options[0].key, **fields)


PLAN = Plan(
    seat=0,
    task="plan",
    parts=[
        Part(
            key="A1",
            label="Trukk",
            choices=[choice("A1", "Go", "Stay"), choice("A1-guns", "Fire", "Do hold")],
        ),
        Part(key="A2", label="Buggy", choices=[choice("A2", "Red", "Big ram", "Plank", several=True)]),
    ],
)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("", "A1=go;A1-guns=fire;A2=red"),
        (" OK ", "A1=go;A1-guns=fire;A2=red"),
        ("a1: DO  hold", "A1=go;A1-guns=hold;A2=red"),
        ("A1 stay, a2 none", "A1=stay;A1-guns=fire;A2=none"),
        ("A1=stay;;\nA1 go; A2 plank + Big Ram", "A1=go;A1-guns=fire;A2=ram+plank"),
    ],
)
def test_changes_are_laid_over_the_defaults(typed, answer):
    assert Drafter(PLAN).read(typed) == Drafter(PLAN).read(answer) == answer


@pytest.mark.parametrize(
    ("typed", "why"),
    [("A3 go", "one of A1, A2"), ("A1 fly", "Go, Stay, Fire, Do hold"), ("A2 red+fly", "Red")],
)
def test_a_refusal_says_what_is_on_offer(typed, why):
    with pytest.raises(IllegalAnswerError, match=why):
        Drafter(PLAN).read(typed)


def test_a_plan_with_nothing_to_choose_is_not_asked():
    fixed = Plan(seat=0, task="plan", parts=[Part(key="A1", label="Trukk", choices=[choice("A1", "Go")])])
    assert (fixed.only_answer(), PLAN.only_answer()) == ("A1=go", None)
    assert len({PLAN.any_answer(Random(seed)) for seed in range(20)}) > 5


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.lists(
        st.sampled_from(["A1", "A2", "=", ";", "+", ",", " ", "go", "red", "none"]) | st.text(max_size=2)
    )
)
def test_any_text_is_read_whole_or_refused(pieces):
    try:
        answer = Drafter(PLAN).read("".join(pieces))
    except IllegalAnswerError:
        return
    assert list(Plan.picks(answer)) == ["A1", "A1-guns", "A2"]
