"""What lasts from round to round, what lapses, and the choices that are a team's own."""

import pytest

from rules.core.model import RefusedError
from rules.grand_prix import odds
from rules.grand_prix.phases.damage import Penetrate, RollDamage
from rules.grand_prix.phases.ending import CheckEnd
from rules.grand_prix.phases.rounds import EndRound
from rules.grand_prix.state import Spectator
from rules.grand_prix.team import Team
from tests.rules.grand_prix.builder import GAME, STOCK, Race, team
from tests.rules.grand_prix.test_attacks import chase, shooting

GARAGE = GAME.garage(STOCK)


def built(*deeds, stored=None):
    for deed in deeds:
        stored = GARAGE.do(stored, deed)
    return Team.model_validate(stored)


@pytest.mark.rule("GP-1")
def test_another_vehicle_keeps_as_many_extras_as_fit():
    bought = ["vehicle:jetbike", *["buy:skill"] * 7, "hire:boy"]
    dearer = built(*bought, "vehicle:skorcha")
    assert (dearer.pools["skill"], dearer.fans, dearer.points) == (6, [], 0)
    assert built(*bought, "vehicle:buggy").pools["skill"] == 7
    assert built("vehicle:buggy", "buy:upgrade", "alone", "vehicle:wartrak") == built(
        "vehicle:wartrak", "buy:upgrade", "alone"
    )
    offers = {
        one.key: one.detail for shelf in GARAGE.shelves(built(*bought).stored()) for one in shelf.options
    }
    assert ["Not all" in offers[f"vehicle:{key}"] for key in ("skorcha", "chaos-bike")] == [True, False]


@pytest.mark.rule("GP-2")
def test_a_weapon_option_costs_its_price_and_a_vehicle_with_none_can_buy_none():
    assert built("vehicle:jetbike", "buy:upgrade").points == 100 - 17 - 10
    with pytest.raises(RefusedError):
        built("vehicle:marine-bike", "buy:upgrade")


@pytest.mark.rule("GP-3")
def test_no_tank_is_for_sale_and_an_attack_bike_has_no_multi_melta():
    assert "tank" not in {built(f"vehicle:{key}").sheet(STOCK).chassis for key in STOCK.vehicles}
    attack_bike = built("vehicle:attack-bike")
    assert ([one.strength for one in attack_bike.mounted(STOCK)], attack_bike.sheet(STOCK).upgrade) == (
        [4, 5],
        None,
    )


@pytest.mark.rule("GP-7")
def test_a_mechanic_point_clears_one_result_between_races():
    mended = built("patch:3:None", stored=team("buggy", mechanic=2, damage=[3, 3]).stored())
    assert (len(mended.damage), mended.pools["mechanic"], mended.points) == (1, 1, 0)


@pytest.mark.rule("GP-9")
def test_an_owner_who_asks_picks_a_fans_target():
    def fired(order):
        race = Race("buggy", "jetbike", "buggy").put("A", 90, 90).put("B", 20, 40).put("C", 40, 40)
        race.state.fans = [Spectator(seat=0, fan="boy", at=(25, 45))]
        return race.orders("A", fans=order).run(EndRound())

    assert [event.target for event in fired("auto").told("shot")] == [1]
    assert [event.target for event in fired("ask").answer(A="C").told("shot")] == [2]


@pytest.mark.rule("GP-25")
def test_a_jink_softens_one_attack_and_not_the_next():
    race = shooting().orders("B", jink="always").rolling(to_hit=[6], penetration=[6, 6]).drive(A="straight")
    assert race.damage("B") == []
    assert race.run(Penetrate(seat=1, by=0, strength=5)).damage("B") == [1]


@pytest.mark.rule("GP-26")
@pytest.mark.parametrize(("roll", "mishaps"), [(3, 0), (2, 1)])
def test_crossing_rubble_takes_a_test(roll, mishaps):
    race = Race(content=STOCK).put("A", 55, 45, 180, speed=12).rolling(test=[roll]).drive(A="straight")
    assert (race.tests(), len(race.told("lost_control"))) == ([("ground", 3)], mishaps)


@pytest.mark.rule("GP-R16")
def test_the_rough_is_tested_once_in_each_round():
    race = Race(content=STOCK).put("A", 20, 2, speed=18).put("B", 40, 40, gear=1).drive(A="straight")
    assert [len(race.tests("A")), len(race.next_round().straight_round().tests("A"))] == [1, 2]


@pytest.mark.rule("GP-28")
def test_from_the_grid_the_first_shot_is_in_round_three():
    race = Race("attack-bike", "attack-bike").orders("A", shoot="always").orders("B", shoot="always")
    assert not race.straight_round().straight_round().told("shot")
    assert race.straight_round().told("shot")


@pytest.mark.rule("GP-30")
def test_a_collision_hits_both_and_both_test_for_control():
    race = chase(ahead=6).rolling(test=[6, 2]).drive(A="straight")
    assert sorted(event.seat for event in race.told("struck")) == [0, 1]
    assert (race.tests(), [event.seat for event in race.told("lost_control")]) == ([("control", 3)] * 2, [1])


@pytest.mark.rule("GP-31")
@pytest.mark.parametrize(("vehicle", "strength"), [("marine-bike", 5), ("jetbike", 5), ("buggy", 7)])
def test_a_bike_hits_with_half_its_velocity(vehicle, strength):
    race = Race(vehicle)
    assert odds.impact(race, race["A"], 16) == strength


@pytest.mark.rule("GP-R12")
def test_a_collision_that_unsettles_twice_is_one_roll():
    race = (
        chase(ahead=6)
        .orders("B", jink="always")
        .rolling(test=[1, 6, 1], penetration=[6, 1])
        .drive(A="straight")
    )
    assert [event.seat for event in race.told("lost_control")] == [1]


@pytest.mark.rule("GP-34")
def test_as_printed_the_race_is_two_laps():
    race = Race(content=STOCK, **{"as-printed": "on"}).put("B", 10, 30)
    assert not race.put("A", 44, 20, speed=6, gates=4).drive(A="straight")["A"].home
    assert race.put("A", 44, 20, speed=6, gates=8).drive(A="straight")["A"].home


@pytest.mark.rule("GP-35")
def test_a_place_earns_points_to_spend():
    race = Race(team("buggy", points=5), team("buggy"))
    race["A"].home, race["B"].home = (3, 2, 0.5), (3, 1, 0.5)
    assert [one["points"] for one in race.run(CheckEnd()).state.outcome.teams] == [55, 60]


@pytest.mark.rule("GP-R19")
def test_a_hit_in_an_earlier_round_earns_no_kill():
    race = chase().run(Penetrate(seat=1, by=0, strength=3)).next_round()
    race.rolling(damage=[6]).run(RollDamage(seat=1))
    assert (race["B"].lost, race["A"].kills) == ("destroyed", 0)


@pytest.mark.rule("GP-R6")
def test_a_turbo_drives_once_and_its_point_is_gone():
    race = Race(team("buggy", turbo=1)).put("A", 20, 40, gear=1).put("B", 20, 80, gear=1).next_round()
    race.answer(A="1t").straight_round()
    assert not any(key.endswith("t") for key in race.options("A"))
    assert race.straight_round()["A"].pose[0] == pytest.approx(20 + 6 + 5 + 5)
