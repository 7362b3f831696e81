import re
from random import Random

import pytest

from rules.core.engine import runner
from rules.core.engine.decisions import Steer
from rules.core.engine.setup import Entrant, Setup
from tests.rules.speed_freeks.builder import BOLT, GAME, STAR, STOCK, Game


class ImaginedDice:
    def __init__(self, rng):
        self.rng = rng

    def draw(self, n, sides):
        return self.rng.randrange(sides) + 1


class Loaded(ImaginedDice):
    """Nearly every symbol die shows one face: if all did, a tie for the initiative would never end."""

    def __init__(self, face):
        super().__init__(Random(face))
        self.face = face

    def draw(self, n, sides):
        return self.face if sides == 6 and n % 25 < 24 else super().draw(n, sides)


def highlighted(table, decision):
    if isinstance(decision, Steer):
        return GAME.planner(table.view(decision.seat), decision).suggest()[0].answer
    return decision.default


def played(dice, answer):
    table = runner.begin(GAME, Setup(mode="tutorial", entrants=[Entrant(), Entrant()]), STOCK, dice)
    while owed := table.state.owed():
        table.state = GAME.load(GAME.save(table.state))
        runner.answer(GAME, table, owed[0].id, answer(table, owed[0]))
    return table


@pytest.mark.parametrize(
    "dice", [*map(Loaded, (STAR, 2, 4, BOLT)), *(ImaginedDice(Random(seed)) for seed in range(4))]
)
def test_every_lesson_happens_whatever_the_dice_do(dice):
    def press_green(table, decision):
        if isinstance(decision, Steer) and decision.seat == 0:
            green, *others = GAME.planner(table.view(0), decision).routes()
            assert others or table.state.vehicles[decision.subject].points == 1
            assert not any(other.figures.match(green.figures) for other in others), (
                "Green is plainly the best."
            )
        return highlighted(table, decision)

    table = played(dice, press_green)
    done = [(event.round, event.kind) for event in table.events if getattr(event, "vehicle", "") == "A1"]
    assert {(1, "moved"), (1, "shot"), (2, "collided")} <= set(done)
    assert (table.state.round, bool(table.state.outcome)) == (3, True)
    assert not {(1, "collided"), (1, "piloted")} & set(done), "Neither has been taught yet."


def test_each_lesson_teaches_one_idea_and_the_safe_route_is_safe():
    hints = []

    def press_green(table, decision):
        hints.append(decision.hint)
        if "danger.**" in decision.hint:
            first, *others = GAME.planner(table.view(0), decision).suggest()
            assert (first.prospect.risks, others[0].prospect.lost > 0.5) == (["safe"], True)
        return highlighted(table, decision)

    played(Loaded(4), press_green)
    assert re.findall(r"Lesson (.) of 6", " ".join(hints)) == list("123456")
    assert all(word in " ".join(hints) for word in ("**Threats**", "**Build**", "skid", "spin"))


@pytest.mark.parametrize("seed", range(5))
def test_no_answer_ends_it_before_the_last_round(seed):
    rng = Random(seed)
    table = played(
        ImaginedDice(rng), lambda at, asked: GAME.autopilot("random", at.view(asked.seat), asked, rng)
    )
    assert (table.state.round, bool(table.state.outcome)) == (3, True)


def test_driving_off_the_board_still_leads_to_the_volley_and_a_lesson_can_be_repeated():
    game = Game("tutorial").answer("0,2,8", "0,2,8").answer("reverse, long")
    assert game.told("destroyed")[0].cause == "edge"
    assert game.options == ["B1", "B2"]
    assert not GAME.board.scene(game.view(0), game.events).overlay.traces
    assert "Lesson 1" in game.answer("B1", "again").asked.hint
