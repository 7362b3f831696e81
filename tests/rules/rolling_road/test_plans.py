"""What a turn's plan offers, reads and promises."""

from fractions import Fraction

import pytest

from rules.core.model import IllegalAnswerError
from rules.rolling_road.attacks import Hit
from rules.rolling_road.layout import Layout
from rules.rolling_road.moves import Move
from rules.rolling_road.phases.damage import land, unharmed
from rules.rolling_road.phases.driving import StartMoves
from rules.rolling_road.planning.chances import chances
from rules.rolling_road.planning.outcomes import reason
from tests.rules.rolling_road.builder import GAME, Road


def planning(game):
    return game.rolling(speed=[6] * 6).run(StartMoves()).drafter()


def said(game, changes):
    drafter = planning(game)
    return drafter.review(drafter.picks(changes)).lines[0]


class Odometer:
    """Dice that go through every sequence of faces, one sequence a run."""

    def __init__(self):
        self.faces, self.used = [], 0

    def draw(self, n, sides):
        self.used += 1
        self.faces += [1] * (self.used - len(self.faces))
        return self.faces[self.used - 1]

    def __iter__(self):
        while True:
            yield
            while self.faces and self.faces[-1] == 6:
                self.faces.pop()
            if not self.faces:
                return
            self.faces[-1] += 1
            self.used = 0


@pytest.mark.parametrize(
    ("sheet", "fields", "count", "hit"),
    [
        ("trukk", {}, 2, Hit(6, armour=10)),
        ("rhino", {"guns_lost": [0]}, 2, Hit(7, ap=2, armour=11)),
        ("speeder", {"immobilised": True}, 1, Hit(8, ap=1, cover=5, armour=10, armour_dice=2)),
        ("bikers", {"models": 2}, 2, Hit(5)),
        ("harpy", {"damage": 2}, 1, Hit(10)),
    ],
)
def test_the_chances_shown_are_those_of_every_roll(sheet, fields, count, hit):
    game, dice, harm, kill = Road(), Odometer(), 0, 0
    game.script.draw = dice.draw
    shown = chances(game, game.unit("B1", sheet, 40, **fields)["B1"], [(count, Fraction(1), hit)])
    for _ in dice:
        done = land(game, unharmed(game, game.unit("B1", sheet, 40, **fields)["B1"]), count, hit)
        harm += Fraction(done.lost > 0, 6**dice.used)
        kill += Fraction(done.ruin is not None, 6**dice.used)
    assert shown == pytest.approx((harm, kill), abs=1e-11)


def test_a_plan_gives_the_odds_of_each_risk():
    def buggy():
        return Road().unit("A1", "buggy", 20, upgrades=["twin-rokkit"])

    # 5/9 to hit, then 5/6 to glance or 2/3 to penetrate and 1/3 to explode.
    assert "shoot B1 (46% to hurt, 12% to kill)" in said(
        buggy().unit("B1", "trukk", 40), "A1 stay; A1 shoot B1"
    )
    assert "hits T1 Barricade (33% to break through)" in said(buggy().piece("barricade", 25), "A1 ahead")
    assert "this turn (67% to break through)" in said(buggy().piece("scrap", 30), "A1 stay; A1 hold")
    rhino = Road().unit("A1", "rhino", 20).unit("B1", "trukk", 26)
    assert "rams B1 Trukk (83% to hurt, 22% to kill; 33% harm to you)" in said(rhino, "A1 ahead")
    bikes = Road().unit("A1", "bikers", 20).unit("B1", "bikers", 27.5)
    assert "charge B1 (50% to reach)" in said(bikes, "A1 stay; A1 hold; A1 charge B1")
    assert "charge B1 (out of reach)" in said(bikes, "A1 brake; A1 hold; A1 charge B1")
    trukk = Road().unit("A1", "trukk", 20, carrying="boyz").unit("B1", "trukk", 20, 28, carrying="boyz")
    assert "board B1 (11% that one falls)" in said(trukk, "A1 stay; A1 hold; A1 board B1")


def test_menus_offer_only_what_could_be_done():
    def offered(*upgrades):
        game = Road().unit("A1", "trukk", 10, carrying="boyz", upgrades=list(upgrades)).piece("scrap", 20)
        plan = planning(game.unit("B1", "buggy", 10, 30).unit("B2", "buggy", 70)).plan
        return [one.label for choice in plan.choices[1:] for one in choice.options if one.key[0].isupper()]

    assert offered() == ["Shoot B1", "Shoot T1", "Board B1"]
    assert offered("wreckin-ball")[-1] == "Swing at T1"


@pytest.mark.parametrize(
    ("typed", "picks"),
    [
        ("A1 2 left, shoot b1", ("2 left 90", "B1", "auto")),
        ("a1: 2 ahead then Flat-Out", ("2 ahead", "flat", "auto")),
        ('A1 2" and then hold fire', ("2 ahead", "hold", "auto")),
        ("A1 stay shoot B1 and board B1", ("stay", "B1", "B1")),
        ("A1 stay, A1 hold fire; A1 no assault", ("stay", "hold", "none")),
    ],
)
def test_a_units_whole_turn_can_be_typed_at_once(typed, picks):
    drafter = planning(Road().unit("A1", "trukk", 10, carrying="boyz").unit("B1", "buggy", 10, 30))
    assert tuple(drafter.picks(typed).values()) == picks
    with pytest.raises(IllegalAnswerError, match="It can: Flat out, Shoot, Shoot B1, Hold fire"):
        drafter.picks("A1 shoot B9")


def test_staying_avoids_a_friend_but_not_what_is_rolling_back():
    game = Road().unit("A1", "rhino", 30, speed=3).unit("A2", "rhino", 30, 8, speed=3)
    layout = Layout(game.unit("A3", "rhino", 35).piece("barricade", 33, 8))
    assert [reason(layout, game[key], Move(0)) for key in ("A1", "A2")] == [["to avoid A3"], []]


def test_a_unit_on_the_line_shows_how_far_it_has_to_go():
    game = Road().unit("A1", "trukk", 70.5).unit("A2", "trukk", 60, 10)
    assert [piece.note for piece in GAME.board.scene(game.view(None), []).pieces] == ['2" to go', ""]
