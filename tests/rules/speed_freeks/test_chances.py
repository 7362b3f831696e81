"""A route's gain and risk, against the engine's own dice."""

from random import Random

import pytest

from rules.core.engine import runner
from rules.core.engine.table import Table
from rules.speed_freeks.phases.cunning import RollCunning
from rules.speed_freeks.phases.driving import Drive
from rules.speed_freeks.phases.rounds import StartFight, StartShooting
from rules.speed_freeks.phases.vroom import RollVroom
from rules.speed_freeks.splitting import split_buys
from rules.speed_freeks.state import KeptCard
from tests.rules.speed_freeks.builder import GAME, STOCK, Game, brawl

TRIALS, SLACK = 300, 0.06
"""A share near a half is within the slack 19 times in 20. The dice are seeded."""


class RandomDice(Random):
    def draw(self, n, sides):
        return self.randint(1, sides)


def played(game, steps, *answers):
    """The states in which these steps end, with default standing orders."""
    game.state.stack, game.state.decisions = list(reversed(steps)), []
    snapshot, dice = GAME.save(game.state), RandomDice(1)
    for _ in range(TRIALS):
        table = Table(GAME.load(snapshot), STOCK, dice)
        runner.advance(table)
        for answer in answers:
            runner.answer(GAME, table, table.state.owed()[0].id, answer)
        runner.follow_orders(GAME, table, {0: {}, 1: {}})
        yield table.state


def share(states, test):
    return pytest.approx(sum(map(test, states)) / TRIALS, abs=SLACK)


def is_lost(key):
    return lambda state: bool(state.vehicles[key].lost)


@pytest.mark.parametrize(
    ("game", "key", "route"),
    [
        (lambda: brawl(A2=(10, 9, 0), B2=(17, 9, 180)).set("A2", damage=4), "A2", "long"),
        (lambda: brawl(A1=(10, 2.2, 0)).set("A1", kept=[KeptCard(card="bent-steering")]), "A1", "boost"),
        (
            lambda: (
                brawl(A2=(10, 9, 0))
                .obstacle("X1", 19, 11)
                .set("A2", damage=5, kept=[KeptCard(card="bent-steering")])
            ),
            "A2",
            "boost",
        ),
    ],
    ids=["a head-on ram", "a spin by the edge", "a spin into a squig nest"],
)
def test_the_chance_of_a_wreck_is_the_engines(game, key, route):
    game = game().do()
    stated = game.planner(key, 1).preview(route).prospect.wreck
    assert stated > 0.25
    assert stated == share(played(game, [Drive(vehicle=key)], route), is_lost(key))


@pytest.mark.parametrize(
    ("game", "key"),
    [
        (lambda: brawl(A1=(10, 9, 0), B1=(34, 9, 180)).mob(1, shooting=5).set("A1", damage=6), "A1"),
        (
            lambda: (
                brawl(A2=(10, 9, 0), B2=(20.5, 9, 180), B3=(17, 17, 270))
                .mob(1, shooting=4, clan="bad-moons")
                .set("A2", jobs=["squig-foot"])
                .mob(0, clan="snakebites")
            ),
            "A2",
        ),
    ],
    ids=["a wagon's two guns", "two bikes and a fight"],
)
def test_the_chance_of_being_lost_to_the_enemy_is_the_engines(game, key):
    game = game().do()
    stated = game.planner(key, 1).preview("long").prospect.lost
    assert 0.2 < stated < 0.8
    steps = [Drive(vehicle=key), StartShooting(), StartFight()]
    assert stated == share(played(game, steps, "long"), is_lost(key))


def test_the_chances_to_hurt_and_destroy_are_the_engines():
    game = brawl(A2=(5, 9, 0), B2=(22, 9, 0)).mob(0, shooting=2).set("B2", damage=4)
    hurt, destroyed = game.do().planner("A2", 1).best().chances.on_target
    route = game.planner("A2", 1).best_answer()
    states = list(played(game, [Drive(vehicle="A2"), StartShooting(), StartFight()], route))
    assert hurt == share(states, lambda state: state.vehicles["B2"].damage > 4)
    assert destroyed == share(states, is_lost("B2"))
    assert hurt > destroyed > 0.25


def line(game, route, key="A2"):
    return str(game.do().planner(key, len(route.split(","))).preview(route).prospect)


def test_a_route_says_who_bears_on_it_and_who_could():
    game = brawl(A2=(9, 9, 0), B2=(20, 16, 270)).set("A2", damage=3)
    assert line(game, "long") == "no shot · safe"
    assert line(game.mob(1, shooting=1), "long") == "no shot · 21% to be lost"
    assert line(game.set("B2", vroom=1), "long") == "no shot · B2 can reach"
    assert line(game.set("B2", pose=(41, 20, 0)), "long") == "no shot · safe"


def test_a_reckless_ram_is_marked_and_is_not_green():
    game = brawl(A2=(10, 9, 0), B2=(19, 9, 180)).mob(0, shooting=4).set("A2", damage=5)
    planner = game.do().planner("A2", 2)
    assert line(game, "long, long").startswith("⚠️")
    assert planner.preview("long, long").warning == "88% to wreck itself."
    green = planner.suggest()[0]
    assert (green.prospect.wreck, "B2" in green.prospect.gain) == (0, True)


def test_green_takes_a_shot_from_safety_and_not_the_same_shot_from_under_the_guns():
    game = brawl(A2=(13, 16, 0), B2=(24, 11, 270), B3=(29, 23, 270)).set("A2", damage=5)
    green = game.mob(0, shooting=4).mob(1, shooting=6).do().planner("A2", 2).suggest()[0]
    assert str(green.prospect) == "90% to hurt B3 · safe"


def test_staying_on_a_board_that_is_about_to_fall_is_a_certain_loss():
    game = Game("horizon").only(A2=(12, 9, 0), B2=(50, 9, 0)).do()
    assert line(game, "short") == 'gains 5" · west board'
    game.state.scroll_due = True
    assert line(game, "short") == '⚠️ gains 5" · west board · 100% to be lost'


def test_what_a_split_buys_is_what_the_dice_give():
    game = brawl(A2=(9, 9, 0), B2=(24, 9, 180)).mob(0, cunning=2).mob(1, cunning=1)
    first, reach, guns = split_buys(game, 0, [2, 2, 6])
    assert int(first[:2]) / 100 == share(played(game, [RollCunning()]), lambda state: state.initiative == 0)
    assert (reach, guns) == ('about 6", 31% that one stalls', "about 1 gun on target")
    rolls = played(game.set("A2", vroom=1), [RollVroom(vehicle="A2")])
    assert share(rolls, lambda state: not state.vehicles["A2"].points) == 1 / 6
