"""Forces, the builder, packs, set-up and scoring."""

from operator import attrgetter

import pytest

from rules.core.content.packs.reading import PackError
from rules.core.engine import runner
from rules.core.model import IllegalAnswerError
from rules.rolling_road import forces
from rules.rolling_road.content.sheets import Hire
from rules.rolling_road.phases.turns import EndPhase, EndTurn
from rules.rolling_road.position import shape_of
from rules.rolling_road.victory import kills, tally
from tests.rules.rolling_road.builder import GAME, STOCK, Game, Road, packed, setup

BOYZ, BUGGY = Hire(sheet="boyz", models=10, transport="trukk"), Hire(sheet="buggy")
WAVE, GARGOYLES = Hire(sheet="termagants", models=10), Hire(sheet="gargoyles", models=10)


def fault(*hires, army="orks", content=STOCK, **settings):
    return forces.fault(
        content, army, hires, {key.replace("_", "-"): value for key, value in settings.items()}
    )


def with_unit(table="vehicles", **fields):
    """A pack that adds an Ork unit, `new`."""
    like = STOCK.sheet("buggy" if table == "vehicles" else "warbikers").model_dump(mode="json")
    return packed(**{table: {"new": like | {"name": "New", "points": 10} | fields}})


@pytest.mark.rule("ROAD-B9", "ROAD-B1")
def test_the_stock_forces_cost_what_they_say():
    assert [event.points for event in Game().told("mustered")] == [399, 393]


@pytest.mark.rule("ROAD-B9", "ROAD-B10")
def test_the_sourced_profiles_and_prices():
    """Squads: points, WS, BS, S, T, W, I, A, Ld and save. Boyz have one attack of ours on top of their 2."""
    stats = attrgetter(
        "points", "ws", "bs", "strength", "toughness", "wounds", "initiative", "attacks", "leadership", "save"
    )
    assert {key: stats(squad) for key, squad in STOCK.squads.items()} == {
        "boyz": (6, 4, 2, 3, 4, 1, 2, 3, 7, 6),
        "warbikers": (25, 4, 2, 3, 5, 1, 2, 2, 7, 4),
        "marines": (14, 4, 4, 4, 4, 1, 4, 1, 8, 3),
        "bikers": (21, 4, 4, 4, 5, 1, 4, 1, 8, 3),
        "windriders": (17, 4, 4, 3, 4, 1, 5, 1, 8, 3),
        "gargoyles": (6, 3, 3, 3, 3, 1, 4, 1, 6, 6),
        "termagants": (4, 3, 3, 3, 3, 1, 4, 1, 6, 6),
        "harpy": (135, 3, 3, 5, 5, 5, 5, 3, 10, 4),
    }
    assert {key: (one.points, one.bs, *one.armour) for key, one in STOCK.vehicles.items()} == {
        "trukk": (35, 2, 10, 10, 10),
        "buggy": (30, 2, 10, 10, 10),
        "rhino": (35, 4, 11, 11, 10),
        "speeder": (50, 4, 10, 10, 10),
        "vyper": (50, 4, 10, 10, 10),
    }
    assert [STOCK.vehicles[key].hull for key in ("trukk", "speeder", "vyper")] == [3, 2, 2]
    assert [one.points for one in STOCK.upgrades.values()] == [5, 5, 10, 5, 5, 10, 5, 5, 10]


@pytest.mark.rule("ROAD-B9")
def test_footprints():
    game = Road().unit("A1", "trukk", 10).unit("A2", "bikers", 20).unit("A3", "gargoyles", 30, models=30)
    game["A2"].models = 1
    assert [shape_of(game, game[key])[3:5] for key in ("A1", "A2", "A3")] == [
        (2.25, 1.5),
        (1.75, 1.75),
        (4, 4),
    ]


@pytest.mark.rule("ROAD-3", "ROAD-B1")
@pytest.mark.parametrize(
    ("slot", "most"), [("fast-attack", 6), ("heavy-support", 1), ("hq", 1), ("elites", 2)]
)
def test_slots(slot, most):
    content, new = with_unit(slot=slot), Hire(sheet="new")
    assert not fault(BOYZ, *[new] * most, content=content)
    assert f"at most {most}" in fault(BOYZ, *[new] * (most + 1), content=content)


@pytest.mark.rule("ROAD-B1")
def test_points_troops_and_sizes():
    exactly = [BOYZ, Hire(sheet="warbikers", models=11), BUGGY]
    assert (forces.cost(STOCK, *exactly), fault(*exactly)) == (400, "")
    assert "5 over" in fault(*exactly[:2], Hire(sheet="buggy", upgrades=("red-paint",)))
    assert "needs a Troops" in fault(BUGGY)
    assert "3 to 12 models" in fault(BOYZ, Hire(sheet="warbikers", models=2))
    assert "not in the Orks army" in fault(BOYZ, Hire(sheet="speeder"))
    assert "cannot take Multi-melta" in fault(BOYZ, Hire(sheet="buggy", upgrades=("multi-melta",)))


@pytest.mark.rule("ROAD-B1", "ROAD-4")
@pytest.mark.parametrize(
    ("table", "legal", "banned", "why"),
    [
        ("vehicles", {"armour": [12, 11, 10]}, {"armour": [12, 12, 10]}, "more than 33"),
        ("vehicles", {}, {"normal_move": 6}, "under 12"),
        ("vehicles", {}, {"arrives": "deep-strike"}, "deep strike"),
        ("vehicles", {}, {"arrives": "reserves"}, "reserves"),
        ("squads", {"save": 3}, {"save": 2}, "2+ save"),
        ("squads", {"wounds": 3}, {"wounds": 4}, "3 Wounds"),
        ("squads", {"wounds": 2, "character": True}, {"wounds": 3, "character": True}, "2 Wounds"),
        ("squads", {}, {"special_character": True}, "special character"),
    ],
)
def test_bans(table, legal, banned, why):
    new = Hire(sheet="new", models=3 if table == "squads" else 1)
    assert not fault(BOYZ, new, content=with_unit(table, **legal))
    assert why in fault(BOYZ, new, content=with_unit(table, **banned))


@pytest.mark.rule("ROAD-4")
def test_infantry_need_a_transport_that_keeps_up_and_seats_them():
    assert "need a transport" in fault(Hire(sheet="boyz", models=10), BUGGY, waves="on")
    riding = Hire(sheet="boyz", models=10, transport="new")
    assert "under 12" in fault(riding, content=with_unit(slot="transport", seats=10, normal_move=6))
    assert "seats only 9" in fault(riding, content=with_unit(slot="transport", seats=9))
    assert "transport needs them" in fault(BOYZ, Hire(sheet="trukk"))


@pytest.mark.rule("ROAD-22")
def test_ork_upgrades_for_all():
    red = Hire(sheet="marines", models=5, transport="rhino", upgrades=("red-paint",))
    assert "cannot take Red paint" in fault(red, army="marines")
    assert not fault(red, army="marines", ork_upgrades="on")


@pytest.mark.rule("ROAD-23", "ROAD-R13")
def test_the_harpy_needs_its_option_which_waives_the_cap_on_wounds():
    hires = (WAVE, Hire(sheet="harpy"))
    assert "needs the Harpy option" in fault(*hires, army="tyranids", waves="on")
    assert not fault(*hires, army="tyranids", waves="on", harpy="on")


@pytest.mark.rule("ROAD-24")
def test_foot_infantry_need_wave_attack():
    assert "Wave Attack option" in fault(WAVE, GARGOYLES, army="tyranids")
    assert not fault(WAVE, GARGOYLES, army="tyranids", waves="on")
    offered = [
        [o.key for o in GAME.seat_settings(setup(waves=on), 0, STOCK)[0].options] for on in ("off", "on")
    ]
    assert set(offered[1]) - set(offered[0]) == {"build:tyranids"}


@pytest.mark.rule("ROAD-24", "ROAD-R13")
def test_a_wave_enters_at_the_far_edge_scrolls_and_returns_whole_for_no_points():
    game = Game(("build:tyranids", "marines"), waves="on").answer()
    with pytest.raises(IllegalAnswerError, match="x from 60 to 72"):
        game.answer("A1 59 24")
    assert game.answer("A1 x=66, y=24").answer().obeying().at("A1") == (54, 24)
    assert tally(game, 0).running == 5
    game["A1"].models, game["A1"].pose, game["A1"].fate = 0, None, "destroyed"
    before = kills(game, 1)
    game.answer().obeying()
    assert (before, game["A1"].models, game["A1"].fate, game.x("A1") >= 60) == (0, 10, None, True)


def test_the_builder_keeps_a_running_total_and_refuses_an_illegal_force():
    game = Game(("build:orks", "marines"))
    drafter = game.drafter()
    assert (
        game.asked.choices[0].options[-1].detail
        == 'Fast Attack, from 30 points: fast, armour 10, ♥3, Twin big shoota (36", S 5)'
    )
    review = drafter.review(drafter.picks("7 Buggy"))
    assert (review.lines[-1], review.fault) == (
        "**429 of 400 points** · Troops 2/6 · Fast Attack 5/6",
        "This is 29 over the 400 points allowed. Drop something.",
    )
    with pytest.raises(IllegalAnswerError, match="29 over"):
        game.answer("7 Buggy")
    game.answer("2 none; 3 5; 4 grot riggers + Red Paint; 7 buggy")
    assert game.told("mustered")[0].points == 377
    assert (game["A2"].models, game["A3"].upgrades, game["A7"].aboard) == (
        5,
        ["red-paint", "grot-riggers"],
        "A1",
    )


def test_a_pack_adds_a_unit_to_the_builder_and_a_banned_one_says_why():
    content = with_unit(armour=[14, 12, 10])
    game = Game(("build:orks", "marines"), content)
    assert game.asked.choices[0].options[-1].detail == "Banned: its armour adds up to more than 33"
    with pytest.raises(IllegalAnswerError, match="New is banned"):
        game.answer("6 new")
    assert Game(("build:orks", "marines"), with_unit()).answer("6 new")["A6"].sheet == "new"


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"squads": {"boyz": {"points": 7}}}, "forces.orks: This is 23 over"),
        ({"squads": {"boyz": {"guns": ["nope"]}}}, "squads.boyz.guns: nope is not among guns"),
        ({"squads": {"gargoyles": {"fewest": 1}}}, "squads.gargoyles: most must be"),
        ({"armies": {"tau": {"name": "Tau"}}}, "armies.tau: add a force"),
        ({"spawns": ["none"] * 5 + ["lava"]}, "spawns: lava is not among scenery"),
        ({"forces": {"orks": {"stock": False}, "marines": {"stock": False}}}, "there must be a stock force"),
    ],
)
def test_a_bad_pack_names_the_cause(changes, why):
    with pytest.raises(PackError, match=why):
        packed(**changes)


@pytest.mark.rule("ROAD-1", "ROAD-R1", "ROAD-B2")
@pytest.mark.parametrize(("rolls", "first"), [([6, 1], 0), ([3, 3, 2, 5], 1)])
def test_the_sides_start_either_side_of_the_block_and_the_roll_offs_winner_goes_first(rolls, first):
    game = Game(dice={"roll_off": rolls})
    assert game.asked.seat == first
    for unit in game.state.on_table():
        assert unit.pose[0] <= 18
        _, south, _, north = shape_of(game, unit).bounds()
        assert south >= 30 if unit.seat == first else north <= 18
    block = game["T1"]
    assert (shape_of(game, block).bounds(), block.armour, block.blocks_sight) == ((4, 21, 16, 27), 12, True)


@pytest.mark.rule("ROAD-1")
@pytest.mark.parametrize("sizes", [[10] * 6, [12] * 5])
def test_the_bulkiest_forces_fit_in_their_zone(sizes):
    entries = [f"{n} gargoyles; {n} {size}" for n, size in enumerate(sizes, 2)]
    game = Game(("build:tyranids", "marines"), waves="on").answer(";".join(["6 none", *entries]))
    assert len(game.state.on_table(0)) == len(sizes)


@pytest.mark.rule("ROAD-1", "ROAD-B2")
def test_in_a_full_set_up_the_winner_picks_a_zone_and_deploys_first():
    game = Game(set_up="full", dice={"roll_off": [1, 6]}).answer("Right", seat=1)
    for spot, why in (
        ("18.1 5", "x from 0 to 18"),
        ("5 18.1", "y from 0 to 18"),
        ("5 1", "no room for B1"),
        ("5 16.6", 'All of B1 must be 6"'),
    ):
        with pytest.raises(IllegalAnswerError, match=why):
            game.answer(f"B1 {spot}")
    with pytest.raises(IllegalAnswerError, match="no room for B1"):
        game.answer("B1 5 5; B2 6 6")
    assert game.answer("B1 5 5").answer("A2 (4.5, 40)").at("B1") == (5, 5)
    assert (game.at("A2"), game.asked.seat, game.state.round) == ((4.5, 40), 1, 1)


@pytest.mark.rule("ROAD-2", "ROAD-R4")
def test_an_exited_loaded_trukk_a_running_buggy_an_immobilised_one_and_more_kills_are_7():
    game = Road().unit("A1", "trukk", 71, carrying="boyz").unit("A2", "buggy", 30)
    game.unit("A3", "buggy", 40, immobilised=True).unit("B1", "buggy", 50).move("A1 ahead")
    game["B1"].pose, game["B1"].fate = None, "destroyed"
    game.state.turn = 16
    outcome = game.run(EndTurn()).state.outcome
    assert (outcome.scores, outcome.winners) == ([7, 0], [0])


@pytest.mark.rule("ROAD-2", "ROAD-R4")
@pytest.mark.parametrize(
    ("sheet", "fields", "points"),
    [
        ("trukk", {"carrying": "boyz"}, 2),
        ("trukk", {"carrying": "boyz", "immobilised": True}, 0),
        ("buggy", {"stunned_until": 9}, 1),
        ("boyz", {}, 0),
        ("bikers", {"falling_back": True}, 0),
    ],
)
def test_what_is_still_running(sheet, fields, points):
    assert tally(Road().unit("A1", sheet, 30, **fields), 0).total == points


@pytest.mark.rule("ROAD-B2", "ROAD-R5")
def test_the_game_ends_after_8_rounds_and_equal_points_and_kills_are_a_draw():
    game = (
        Road()
        .unit("A1", "buggy", 30)
        .unit("B1", "buggy", 40)
        .unit("A2", "boyz", 5, 5)
        .unit("B2", "boyz", 5, 40)
    )
    game.scroll().state.turn = 15
    assert not game.run(EndTurn()).state.outcome
    outcome = game.run(EndTurn()).state.outcome
    assert (game.state.round, outcome.winners, outcome.scores) == (8, [0, 1], [1, 1])


@pytest.mark.rule("ROAD-B2")
def test_the_game_ends_when_no_racer_is_left():
    game = Road().unit("A1", "buggy", 71).unit("B1", "marines", 40)
    assert not game.run(EndPhase()).state.outcome
    assert game.move("A1 ahead").run(EndPhase()).state.outcome.ending == "empty-road"


@pytest.mark.parametrize("forces", [("orks", "marines"), ("build:orks", "build:eldar")])
def test_conceding_loses_at_any_point(forces):
    game = Game(forces)
    runner.concede(GAME, game, 0)
    assert game.state.outcome.winners == [1]
    assert GAME.board.scene(game.view(None), game.events).standings[1].winner
