"""Shots, rams, fans and damage."""

from fractions import Fraction

import pytest

from rules.core.board.shapes import gap
from rules.core.content.packs import merging
from rules.core.content.packs.reading import PackError
from rules.core.model import IllegalAnswerError
from rules.grand_prix import odds
from rules.grand_prix.ground import sees
from rules.grand_prix.phases.damage import Penetrate, RollDamage
from rules.grand_prix.phases.rounds import EndRound
from rules.grand_prix.position import base_of
from rules.grand_prix.state import Spectator
from tests.rules.grand_prix.builder import GAME, STOCK, Race, team


def chase(hunter="buggy", quarry="buggy", ahead=20, **fields):
    return Race(hunter, quarry).put("A", 20, 40, **{"speed": 6, **fields}).put("B", 20 + ahead, 40)


def shooting(*teams, **fields):
    return chase(*teams, **fields).orders("A", shoot="always")


@pytest.mark.rule("GP-28", "GP-R11", "GP-R17")
@pytest.mark.parametrize(("number", "attacks"), [(2, False), (3, True)])
def test_nobody_attacks_on_purpose_before_round_three(number, attacks):
    race = shooting(ahead=8).put("B", 27, 43).orders("A", ram="always")
    race.state.round, race.state.fans = number, [Spectator(seat=0, fan="boy", at=(30, 50))]
    race.drive(A="straight")
    assert {event.by for event in race.told("shot")} == ({"driver", "fan"} if attacks else set())
    assert (("ram", 3) in race.tests()) == attacks


@pytest.mark.rule("GP-29", "GP-R8")
@pytest.mark.parametrize(("roll", "shots"), [(3, 1), (2, 0)])
def test_a_driver_must_pass_a_test_to_fire(roll, shots):
    race = shooting().rolling(test=[roll]).drive(A="straight")
    assert (len(race.told("shot")), len(race.told("lost_control"))) == (shots, 1 - shots)


@pytest.mark.rule("GP-5")
def test_skill_points_save_a_shot():
    race = shooting(team("buggy", skill=1)).orders("A", skill="1").rolling(test=[2]).drive(A="straight")
    assert (len(race.told("shot")), race["A"].team.pools["skill"]) == (1, 0)


@pytest.mark.rule("GP-R13", "GP-16", "GP-H5")
def test_each_of_the_crew_fires_once_after_moving_and_a_passenger_needs_no_test():
    race = shooting("attack-bike", speed=18, ahead=28).orders("B", shoot="always").drive(A="straight")
    assert [(shot.by, shot.weapon) for shot in race.told("shot")] == [
        ("passenger", "Heavy bolter"),
        ("driver", "Twin bolter"),
    ]
    assert race.tests() == [("shot", 2)]
    assert len(shooting(team("buggy", passenger=True)).drive(A="straight").told("shot")) == 1


@pytest.mark.rule("GP-B7")
def test_shots_hit_on_seven_less_the_aim_and_twin_weapons_roll_misses_again():
    race = shooting().rolling(to_hit=[4, 5, 1], reroll=[6, 4]).drive(A="straight")
    assert race.told("shot")[0].hits == 2
    assert shooting("trukk").rolling(to_hit=[4, 5, 1]).drive(A="straight").told("shot")[0].hits == 1


@pytest.mark.rule("GP-B7", "GP-B6")
@pytest.mark.parametrize(("ahead", "dice"), [(20, 2), (24, 1), (34, 0)])
def test_a_bolter_has_two_shots_within_twelve_and_none_beyond_its_range(ahead, dice):
    assert len(shooting("marine-bike", ahead=ahead).drive(A="straight").dice("to hit")) == dice


@pytest.mark.rule("GP-B6")
def test_the_flame_always_hits():
    race = shooting("skorcha", ahead=16).drive(A="straight")
    assert (race.told("shot")[0].hits, race.dice("to hit")) == (1, [])


@pytest.mark.rule("GP-B7")
def test_drivers_fire_ahead_and_passengers_all_round_but_not_through_the_infield():
    assert not shooting(ahead=-10).drive(A="straight").told("shot")
    assert shooting(team("buggy", passenger=True), ahead=-10).drive(A="straight").told("shot")
    race = Race(team("buggy", passenger=True), content=STOCK).orders("A", shoot="always")
    assert not race.put("A", 36, 18, speed=6).put("B", 40, 42).drive(A="straight").told("shot")


@pytest.mark.rule("GP-32")
@pytest.mark.parametrize(("die", "mishaps", "damage"), [(4, 0, []), (5, 1, []), (6, 0, [1])])
def test_a_hit_that_equals_the_armour_unsettles_and_one_that_beats_it_damages(die, mishaps, damage):
    race = shooting().rolling(to_hit=[6], penetration=[die]).drive(A="straight")
    assert (len(race.told("lost_control")), race.damage("B")) == (mishaps, damage)


@pytest.mark.rule("GP-25", "GP-R8", "GP-R12")
@pytest.mark.parametrize(("jink", "damage"), [(3, []), (2, [1, 1])])
def test_one_jink_covers_a_volley_which_unsettles_once_at_most(jink, damage):
    race = (
        shooting().orders("B", jink="always").rolling(test=[6, jink], to_hit=[6, 6, 6], penetration=[6, 6, 5])
    )
    race.drive(A="straight")
    assert (race.tests("B"), race.damage("B"), len(race.told("lost_control"))) == ([("jink", 3)], damage, 1)


@pytest.mark.rule("GP-R8")
def test_a_failed_jink_puts_it_out_of_control_even_if_every_shot_misses():
    race = shooting().orders("B", jink="always").rolling(test=[6, 1]).drive(A="straight")
    assert [event.seat for event in race.told("lost_control")] == [1]


def test_the_worked_odds():
    sixth, race = Fraction(1, 6), Race("buggy", "jetbike")
    assert [odds.penetration(n, 10) for n in (5, 4, 8)] == [
        (sixth, sixth),
        (sixth, 0),
        (sixth, Fraction(2, 3)),
    ]
    assert [odds.destruction(race, racer) for racer in race.state.racers] == [sixth, Fraction(11, 36)]


@pytest.mark.rule("GP-30", "GP-31", "GP-B4", "GP-R12")
def test_the_worked_collision_a_bike_at_24_into_a_buggy_at_12():
    race = chase("marine-bike", ahead=6, speed=24).put("B", 26, 40, speed=12).orders("B", jink="always")
    race.rolling(test=[6, 1, 1]).drive(1, A="straight")
    assert [(event.seat, event.strength) for event in race.told("struck")] == [(1, 4), (0, 6)]
    assert [(event.kind, event.seat) for event in race.events[-8:]] == [
        ("collided", 0),
        ("tested", 1),
        ("struck", 1),
        ("struck", 0),
        ("tested", 0),
        ("tested", 1),
        ("lost_control", 0),
        ("lost_control", 1),
    ]


@pytest.mark.rule("GP-B4", "GP-31", "GP-R14")
@pytest.mark.parametrize(
    ("vehicle", "heading", "strength"),
    [
        ("buggy", 45, 5),
        ("buggy", 90, 8),
        ("buggy", 135, 10),
        ("jetbike", 180, 7),
        ("destroyer", 90, 8),
        ("attack-bike", 270, 8),
    ],
)
def test_collision_strength_follows_the_angle_and_the_weight(vehicle, heading, strength):
    race = chase(vehicle, speed=20).put("B", 27, 40, heading, speed=12).drive(1, A="straight")
    assert race.told("struck")[0].strength == strength


@pytest.mark.rule("GP-R11")
def test_the_mover_loses_the_phase_and_a_pair_collides_once_a_round():
    race = Race("buggy", "buggy", asking="always").put("A", 20, 40, speed=12).put("B", 26, 40)
    race.state.round = 2
    assert race.drive(A="straight")["A"].pose[0] == pytest.approx(22, abs=0.01)
    assert race["A"].left == 6
    race.answer(B="no").answer(A="straight")
    assert (len(race.told("collided")), len(race.told("blocked")), len(race.told("struck"))) == (1, 1, 2)
    assert race["A"].pose[0] < 23


@pytest.mark.rule("GP-H8")
def test_two_that_meet_at_an_angle_glance_off_and_part():
    race = Race("buggy", "buggy").put("A", 20, 40, 20, speed=12).put("B", 20, 44.5, 340, speed=12)
    race.drive(A="straight", B="straight")
    assert race.told("collided")
    race.next_round().straight_round()
    assert min(racer.pose[0] for racer in race.state.racers) > 30


@pytest.mark.rule("GP-30", "GP-R11", "GP-R8", "GP-H5")
@pytest.mark.parametrize(("roll", "collisions"), [(3, 1), (2, 0)])
def test_a_ram_steers_at_a_rival_and_a_failed_one_is_held_just_short(roll, collisions):
    race = (
        chase(speed=12).put("B", 27, 43).orders("A", ram="always").rolling(test=[roll]).drive(1, A="straight")
    )
    assert (race.tests()[0], len(race.told("collided")), race["A"].left) == (("ram", 3), collisions, 6)
    assert len(race.told("lost_control")) == 1 - collisions
    assert collisions or 0 < gap(base_of(race, race["A"]), base_of(race, race["B"])) <= 0.101
    assert not chase(speed=12).put("B", 27, 43).drive(1, A="straight").told("collided")


@pytest.mark.rule("GP-33", "GP-R15")
@pytest.mark.parametrize(
    ("vehicle", "damage", "lost"), [("buggy", [1, 3], None), ("jetbike", [3], "destroyed")]
)
def test_damage_stacks_and_a_skimmer_keeps_the_higher_of_two_dice(vehicle, damage, lost):
    race = chase(vehicle).rolling(damage=[1, 3, 6, 2]).run(RollDamage(seat=0), RollDamage(seat=0))
    assert (race.damage("A"), race["A"].lost) == (damage, lost)


@pytest.mark.rule("GP-B3")
def test_each_damage_result():
    def damaged(*results, vehicle="marine-bike", gear=3):
        race = chase(vehicle, gear=gear, speed=17).rolling(damage=results, weapon=[2])
        return race.run(*[RollDamage(seat=0)] * len(results))

    assert damaged(1, 3)["A"].speed == 17
    assert damaged(1, 3).next_round().answer(A="3", B="3")["A"].speed == 13
    assert damaged(2, 2).damage("A") == [2, 1]
    assert list(damaged(2, vehicle="attack-bike")["A"].team.weapons(STOCK)) == [0]
    assert damaged(4, gear=6)["A"].gear == 5
    assert damaged(*[4] * 6).next_round().options("A") == ["1", "2"]
    assert damaged(5).drive(A="left").tests() == [("turn", 4)]


@pytest.mark.rule("GP-B3")
def test_a_wreck_is_difficult_terrain():
    race = Race("buggy", "buggy", "buggy").put("A", 20, 40, speed=18).put("B", 30, 40).rolling(damage=[6])
    assert race.run(RollDamage(seat=1)).drive(A="straight").tests() == [("ground", 3)]
    assert race["A"].pose[0] == pytest.approx(38)


@pytest.mark.rule("GP-6", "GP-R7")
@pytest.mark.parametrize(("roll", "damage", "lost"), [(3, [5], None), (2, [], "destroyed")])
def test_example_2_a_mechanic_point_makes_a_6_a_5_if_the_test_is_passed(roll, damage, lost):
    race = (
        chase(team("marine-bike", mechanic=3))
        .orders("A", mechanic="survive")
        .rolling(damage=[6], test=[roll])
    )
    race.run(RollDamage(seat=0))
    assert (race.damage("A"), race["A"].lost, race["A"].team.pools["mechanic"]) == (damage, lost, 2)
    assert not race.told("lost_control")


@pytest.mark.rule("GP-R7", "GP-B3")
def test_a_skimmer_lowers_the_kept_die_and_nought_is_no_damage():
    race = chase(team("jetbike", mechanic=4)).orders("A", mechanic="ask").rolling(damage=[1, 3])
    assert race.run(RollDamage(seat=0)).options("A") == ["3", "2", "1", "no"]
    assert (race.answer(A="3").damage("A"), race["A"].team.pools["mechanic"]) == ([], 1)


@pytest.mark.rule("GP-R19", "GP-36")
def test_the_kill_is_the_last_rivals_to_hit_that_round():
    def hit_by(*seats):
        race = Race("buggy", "buggy", "buggy").rolling(damage=[6])
        return race.run(*(Penetrate(seat=0, by=seat, strength=3) for seat in seats))

    assert [racer.kills for racer in hit_by(1, 2).run(RollDamage(seat=0)).state.racers] == [0, 0, 1]
    assert [racer.kills for racer in hit_by(1).next_round().run(RollDamage(seat=0)).state.racers] == [0, 0, 0]


@pytest.mark.rule("GP-9")
def test_an_owner_places_a_fan_anywhere_on_the_track():
    race = Race(team("buggy", fans=["boy"]), content=STOCK)
    for text, why in [
        ("48 30", "solid"),
        ("97, 5", "off the board"),
        ("-3 8", "off the board"),
        ("here", "two numbers"),
    ]:
        with pytest.raises(IllegalAnswerError, match=why):
            race.answer(A=text)
    assert [(fan.seat, fan.at) for fan in race.answer(A="(70, 12.5)").state.fans] == [(0, (70, 12.5))]
    with pytest.raises(PackError, match="at most 5"):
        merging.merged(GAME, [{"fans": {"boy": {"weapon": "rokkit"}}}])


@pytest.mark.rule("GP-9", "GP-R17", "GP-R1")
def test_a_fan_fires_at_a_rival_once_a_round_with_no_test():
    race = chase(speed=12)
    race.state.fans = [Spectator(seat=0, fan="marine", at=(30, 48))]
    race.rolling(to_hit=[3, 2]).drive(A="straight")
    assert [(shot.by, shot.target, shot.hits) for shot in race.told("shot")] == [("fan", 1, 1)]
    assert (race.tests(), race["B"].last_hit_by) == ([], 0)


@pytest.mark.rule("GP-R17")
def test_a_fan_who_is_run_over_does_no_harm_and_stays_on_the_team():
    race = chase(quarry=team("buggy", fans=["boy"]), speed=12)
    race.state.fans = [Spectator(seat=1, fan="boy", at=(27, 41))]
    race.drive(A="straight").run(EndRound())
    assert (race.state.fans, race.told("shot"), race.tests(), race["B"].team.fans) == ([], [], [], ["boy"])
    assert race["A"].pose == pytest.approx((32, 40, 0))


@pytest.mark.rule("GP-R13")
def test_a_driver_fires_one_of_two_weapons_a_round_and_again_in_the_next():
    content = merging.merged(GAME, [{"vehicles": {"attack-bike": {"passenger": "never"}}}])
    race = Race("attack-bike", "buggy", content=content).orders("A", shoot="always")
    race.put("A", 36, 14, gear=1, speed=12).put("B", 60, 14, gear=1).drive(A="straight")
    assert len(race.told("shot")) == 1
    assert len(race.next_round().straight_round().told("shot")) == 2


@pytest.mark.rule("GP-R13")
def test_a_vehicle_that_spins_before_it_has_moved_does_not_fire():
    race = shooting().rolling(test=[1], ooc=[5], heading=[360]).drive(A="left")
    assert (race["A"].stopped, race.told("shot")) == (True, [])


@pytest.mark.rule("GP-R11")
def test_a_pair_can_collide_again_in_the_next_round():
    race = chase(ahead=6).drive(A="straight").put("A", 20, 40).put("B", 26, 40, gear=1)
    assert len(race.next_round().straight_round().told("collided")) == 2


@pytest.mark.rule("GP-H8")
def test_glancing_off_leaves_room_to_steer_clear_of_the_wall():
    race = Race("buggy", "buggy", content=STOCK).put("A", 36, 21.25, speed=6).put("B", 41, 20)
    assert race.drive(A="straight").told("collided")
    assert race["A"].pose[1] == pytest.approx(24 - 1.25 - 1, abs=0.02)


@pytest.mark.rule("GP-B7")
def test_a_stopped_vehicle_or_a_boulder_blocks_sight():
    for stopped in (False, True):
        race = Race("marine-bike", "marine-bike", "buggy").put("A", 20, 40).put("B", 40, 40)
        race.put("C", 30, 40, 90, stopped=stopped)
        assert sees(race, base_of(race, race["A"]), base_of(race, race["B"])) != stopped
    race = Race(content=STOCK, track="long-drag").put("A", 28, 5).put("B", 45, 5)
    assert not sees(race, base_of(race, race["A"]), base_of(race, race["B"]))


@pytest.mark.rule("GP-H5")
def test_a_stopped_vehicle_cannot_jink():
    race = shooting().put("B", 40, 40, stopped=True).orders("B", jink="always").drive(A="straight")
    assert (len(race.told("shot")), race.tests("B")) == (1, [])


@pytest.mark.rule("GP-22", "GP-R17")
def test_a_jump_clears_a_fan():
    race = chase("jetbike", speed=12)
    race.state.fans = [Spectator(seat=0, fan="boy", at=(26, 40))]
    assert race.drive(A="jump").state.fans


@pytest.mark.parametrize(
    ("dice", "told"),
    [([4, 1], "no harm"), ([5, 1], "out of control"), ([6, 5], "1 damage roll and out of control")],
)
def test_the_story_says_what_each_hit_did(dice, told):
    [struck] = shooting().rolling(to_hit=[6, 6], penetration=dice).drive(A="straight").told("struck")
    assert struck.words("AB").endswith(f"🎲 {dice[0]} {dice[1]} + Strength 5 against B's Armour 10: {told}.")


@pytest.mark.parametrize(
    ("vehicle", "told"),
    [("trukk", "16% to damage B Buggy"), ("marine-bike", "27% to put B Buggy out of control")],
)
def test_a_shot_that_is_asked_about_shows_its_odds(vehicle, told):
    # 1 − (1 − 1/3 × 1/6)³, and 1 − (1 − 8/9 × 1/6)².
    race = chase(vehicle).orders("A", shoot="ask").drive(A="straight")
    assert race.asked("A").options[0].detail == told
