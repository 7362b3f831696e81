"""Building a team, and the garage between races."""

import pytest

from rules.campaigns import season
from rules.core.content.packs import merging, reading, template
from rules.core.content.packs.reading import PackError
from rules.core.model import RefusedError
from rules.grand_prix.team import LastingDamage, Team
from tests.rules.grand_prix.builder import GAME, STOCK, Race, team

GARAGE = GAME.garage(STOCK)


def after(*deeds, start=None):
    stored = start and start.stored()
    for deed in deeds:
        stored = GARAGE.do(stored, deed)
    return Team.model_validate(stored)


def deeds(one):
    return {option.key for shelf in GARAGE.shelves(one.stored()) for option in shelf.options}


@pytest.mark.rule("GP-1")
def test_a_team_is_one_vehicle_on_a_hundred_points():
    assert after("vehicle:buggy", "vehicle:jetbike").points == 83
    full = after("vehicle:skorcha", *["buy:turbo"] * 3)
    assert "100 of 100 points" in GARAGE.describe(full.stored(), lasting=False)[0]
    with pytest.raises(RefusedError, match="6 points short"):
        after("hire:boy", start=full)
    assert after("sell:turbo", "hire:boy", "hire:boy", "dismiss:boy", start=full).points == 14
    assert STOCK.ready_made() == STOCK.teams


@pytest.mark.rule("GP-2", "GP-3", "GP-B6")
def test_the_vehicles_and_their_options_are_all_the_gear_there_is():
    listed = {
        key: (v.price, v.chassis, v.initiative, v.aim, v.upgrade and v.upgrade.price)
        for key, v in STOCK.vehicles.items()
    }
    assert listed == {
        "marine-bike": (21, "bike", 4, 4, None),
        "chaos-bike": (20, "bike", 4, 4, None),
        "attack-bike": (45, "normal", 4, 4, None),
        "jetbike": (17, "skimmer", 5, 4, 10),
        "reaver": (22, "skimmer", 6, 4, 15),
        "destroyer": (40, "skimmer", 2, 4, None),
        "trukk": (35, "normal", 2, 2, 5),
        "buggy": (30, "normal", 2, 2, 5),
        "wartrak": (35, "normal", 2, 2, 5),
        "skorcha": (40, "normal", 2, 2, None),
        "guard-bike": (20, "bike", 3, 3, None),
        "tau-bike": (20, "bike", 2, 3, None),
    }
    upgraded = after("vehicle:reaver", "buy:upgrade")
    assert (upgraded.points, [one.name for one in upgraded.weapons(STOCK).values()]) == (63, ["Blaster"])
    for deed in ("buy:upgrade", "buy:multi-melta", "vehicle:land-raider", "alone"):
        with pytest.raises(RefusedError):
            after("vehicle:attack-bike", deed)


@pytest.mark.rule("GP-4", "GP-H7")
def test_a_new_team_rolls_a_d3_of_each_on_top_of_what_it_bought():
    built = after("vehicle:buggy", "buy:skill", "buy:mechanic", "buy:turbo")
    assert built.points == 100 - 30 - 10 - 15 - 20
    race = Race(built, dice={"free_skill": [3], "free_mechanic": [1], "free_turbo": [2]})
    assert race["A"].team.pools == {"skill": 4, "mechanic": 2, "turbo": 3}
    assert {draw.sides for roll in race.told("entered")[0].rolls for draw in roll.draws} == {3}


@pytest.mark.rule("GP-9", "GP-B6")
def test_three_fans_at_most_at_their_codex_prices():
    hired = after("vehicle:buggy", "hire:boy", "hire:guardian", "hire:marine")
    assert (hired.points, "hire:boy" in deeds(hired)) == (70 - 6 - 9 - 14, False)


@pytest.mark.rule("GP-7", "GP-35", "GP-B5")
def test_between_races_points_and_mechanics_repair_and_nothing_is_sold():
    battered = team("buggy", skill=1, mechanic=1, damage=[1, 3, 3], points=25)
    patched = after("patch:3:None", start=battered)
    assert (len(patched.damage), patched.pools["mechanic"], patched.points) == (2, 0, 25)
    assert GARAGE.advice(battered.stored()).key == "repair:1:None"
    mended = after("repair:all", "buy:upgrade", start=patched)
    assert (mended.damage, mended.points, mended.upgraded) == ([], 0, True)
    assert not any(deed.startswith(("sell", "vehicle", "ready", "patch")) for deed in deeds(patched))


@pytest.mark.rule("GP-38", "GP-R20")
def test_a_wreck_is_rebought_at_list_price_with_fresh_pools_or_the_team_is_out():
    wreck = team("buggy", skill=5, turbo=2, damage=[3], upgraded=True, wrecked=True, points=42, fans=["boy"])
    assert deeds(wreck) == {"rebuy"}
    for brought in (wreck, after("rebuy", start=wreck)):
        new = Race(brought, dice={"free_skill": [2]})["A"].team
        assert (new.points, new.damage, new.upgraded, new.fans) == (12, [], False, ["boy"])
        assert new.pools == {"skill": 2, "mechanic": 1, "turbo": 1}
    broke = team("buggy", wrecked=True, points=29)
    assert (GARAGE.is_out(broke.stored()), deeds(broke)) == (True, set())
    assert not GARAGE.is_out(team("buggy", wrecked=True, points=30).stored())


@pytest.mark.rule("GP-B5")
def test_a_season_is_four_races_and_a_tie_goes_to_the_better_last_race():
    assert [meeting.settings["track"] for meeting in GARAGE.calendar({})] == ["dust-bowl", "long-drag"] * 2
    assert list(season.ranks({1: 110, 2: 110, 3: 120, 4: 110}, {1: 3, 2: 2}).items()) == [
        (3, 1),
        (2, 2),
        (1, 3),
        (4, 4),
    ]


def test_a_team_outlives_the_pack_that_it_was_built_with():
    orphan = Team(vehicle="wagon", fans=["squig", "boy"]).stored()
    assert GARAGE.describe(orphan, lasting=False)[0] == "💰 **27 of 100 points** spent, 73 left"
    dearer = GAME.garage(merging.merged(GAME, [{"prices": {"skill": 12}}]))
    assert "2 points over" in dearer.fault(GARAGE.ready_made(0))
    assert dearer.fault(dearer.do(GARAGE.ready_made(0), "sell:skill")) is None


def test_the_template_is_the_stock_content():
    pack = reading.read(template.template(GAME, STOCK).encode())
    assert pack.pop("game") == "grand-prix"
    assert merging.playable(GAME, [pack]) == STOCK


def test_a_pack_changes_a_table_row_a_speed_and_a_track():
    text = '[Damage.3]\nspeed = 2\n[classes.bike]\nspeeds = ["4", "4 + d6", "3d6+8", "2D6", "9", "9"]\n'
    content = merging.playable(GAME, [reading.read(f"{text}[tracks.dust-bowl]\nrubble = []".encode())])
    assert team("marine-bike", damage=[3]).speed_range(content, 2) == (3, 8)
    assert content.classes["bike"].speeds[:4] == ("4", "4+1D6", "8+3D6", "0+2D6")
    assert content.tracks["dust-bowl"].rubble == ()


@pytest.mark.parametrize(
    ("pack", "fault"),
    [
        ({"classes": {"bike": {"speeds": ["fast"] * 6}}}, "classes.bike.speeds.1: a speed is a number"),
        ({"classes": {"bike": {"speeds": ["30+2D6"] * 6}}}, "36 at most"),
        ({"vehicles": {"buggy": {"weapons": ["zzap"]}}}, "vehicles.buggy.weapons: zzap is not among weapons"),
        ({"tracks": {"dust-bowl": {"boulders": [[44, 16, 47, 19]]}}}, "grid slot at 45, 17"),
        ({"tracks": {"dust-bowl": {"width": 80}}}, "west of the line"),
        ({"prices": {"budget": 5}}, "budget of 5"),
        ({"damage": {"7": {"name": "Worse"}}}, "damage.7"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_cause(pack, fault):
    with pytest.raises(PackError, match=fault):
        merging.playable(GAME, [pack])


@pytest.mark.rule("GP-B6")
def test_what_each_vehicle_and_fan_fires():
    def figures(*weapons):
        return ", ".join(
            f"{'TL ' * w.twin}{w.range}/{w.strength}/{w.shots}{f' (2 within {w.rapid})' * bool(w.rapid)}"
            for w in weapons
        )

    def fires(vehicle, **fields):
        return figures(*team(vehicle, **fields).mounted(STOCK))

    bolter = "24/4/1 (2 within 12)"
    assert {key: fires(key) for key in STOCK.vehicles} == {
        **dict.fromkeys(("marine-bike", "chaos-bike"), f"TL {bolter}"),
        **dict.fromkeys(("buggy", "wartrak"), "TL 36/5/3"),
        "attack-bike": f"TL {bolter}, 36/5/3",
        "jetbike": "TL 12/4/2",
        "reaver": "24/3/1 (2 within 12)",
        "destroyer": "24/5/2",
        "trukk": "36/5/3",
        "skorcha": "8/5/1",
        "guard-bike": "24/3/2",
        "tau-bike": "30/5/1",
    }
    upgrades = [fires(key, upgraded=True) for key, one in STOCK.vehicles.items() if one.upgrade]
    assert upgrades == ["24/6/3", "18/8/1", "24/8/1", "TL 24/8/1", "TL 24/8/1"]
    fans = [(fan.aim, figures(STOCK.weapons[fan.weapon])) for fan in STOCK.fans.values()]
    assert fans == [(2, "18/4/2"), (4, "12/4/2"), (4, bolter)]


def test_a_lost_weapon_is_repaired_before_it_is_upgraded():
    disarmed = team("buggy", points=30).model_copy(update={"damage": [LastingDamage(result=2, weapon=0)]})
    assert "buy:upgrade" not in deeds(disarmed)
    assert "buy:upgrade" in deeds(after("repair:2:0", start=disarmed))


def test_prizes_are_advised_on_repairs_and_then_skill_down_to_the_price_of_a_new_vehicle():
    stored = team("buggy", damage=[3], points=65).stored()
    while advice := GARAGE.advice(stored):
        stored = GARAGE.do(stored, advice.key)
    assert (stored["damage"], stored["pools"]["skill"], stored["points"]) == ([], 2, 35)
    assert "⚠️" not in GARAGE.describe(stored, lasting=True)[-1]
    assert "would end your season" in GARAGE.describe(GARAGE.do(stored, "buy:skill"), lasting=True)[-1]
