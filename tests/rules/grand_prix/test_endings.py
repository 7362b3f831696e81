"""Laps, places and prizes."""

import pytest

from rules.core.engine import runner
from rules.grand_prix.phases.damage import Penetrate, RollDamage
from rules.grand_prix.phases.ending import CheckEnd, WaveFlag
from tests.rules.grand_prix.builder import GAME, STOCK, Race, team


def bowl(racers=2, **settings):
    return Race(*["marine-bike"] * racers, content=STOCK, **settings)


@pytest.mark.rule("GP-34", "GP-H6", "GP-B8")
@pytest.mark.parametrize(
    ("laps", "gates", "home"),
    [("2", 0, False), ("2", 4, False), ("2", 8, True), ("1", 4, True), ("1", 3, False)],
)
def test_the_line_ends_the_last_lap_if_every_gate_has_been_passed(laps, gates, home):
    race = bowl(laps=laps).put("A", 44, 20, speed=6, gates=gates).put("B", 10, 30).drive(A="straight")
    assert bool(race["A"].home) == home
    assert bowl().state.settings["laps"] == "1"


@pytest.mark.rule("GP-R18")
def test_places_go_by_phase_and_then_by_the_share_of_its_move():
    race = bowl(4).put("A", 38, 8, speed=11, gates=4).put("B", 38, 12, speed=30, gates=4)
    race.put("C", 35.9, 16, speed=31, gates=4).put("D", 42.1, 20, speed=6, gates=4)
    race.drive(A="straight", B="straight", C="straight", D="straight")
    assert race.state.outcome.places == [3, 2, 4, 1]
    assert [(event.seat, event.place) for event in race.told("finished")][:3] == [(3, 1), (1, 2), (0, 3)]


@pytest.mark.rule("GP-R18")
def test_a_finisher_leaves_the_board():
    race = bowl(3).put("A", 44, 14, speed=5, gates=4).put("B", 36, 14, speed=18, gates=0).put("C", 10, 30)
    assert not race.drive(A="straight", B="straight").told("collided")


@pytest.mark.rule("GP-R18", "GP-35", "GP-B5")
def test_the_race_closes_three_rounds_after_the_winner_and_places_earn_prizes():
    race = bowl(6).put("A", 47, 20, speed=6, gates=4)
    for letter, x in zip("BCDEF", (20, 40, 30, 50, 60), strict=True):
        race.put(letter, x, 52, 180, gates=2 + (x < 48))
    race.drive(A="straight").state.round += 2
    assert not race.run(CheckEnd(round_over=True)).state.outcome
    race.state.round += 1
    assert not race.run(CheckEnd()).state.outcome
    outcome = race.run(CheckEnd(round_over=True)).state.outcome
    assert (outcome.winners, outcome.scores) == ([0], [60, 50, 30, 40, 20, 10])
    assert [one["points"] for one in outcome.teams] == outcome.scores


@pytest.mark.rule("GP-36", "GP-R18", "GP-B5")
def test_a_sole_survivor_wins_at_once_and_the_destroyed_keep_only_bonuses():
    race = bowl(3).rolling(penetration=[6, 6], damage=[6, 6], **{"survivor's bonus": [3]})
    race.run(Penetrate(seat=2, by=1, strength=8), CheckEnd(), Penetrate(seat=1, by=0, strength=8), CheckEnd())
    outcome = race.state.outcome
    assert (outcome.ending, outcome.places, outcome.scores) == ("survivor", [1, None, None], [100, 10, 0])
    assert [draw.sides for roll in race.told("race_ended")[0].rolls for draw in roll.draws] == [3]


def test_a_race_that_wrecks_everyone_has_no_winner():
    race = bowl().rolling(damage=[6, 6]).run(RollDamage(seat=0), RollDamage(seat=1), WaveFlag(), CheckEnd())
    assert (race.state.outcome.winners, race.state.outcome.ending) == ([], "wrecked")


@pytest.mark.rule("GP-H6")
def test_time_runs_out_after_thirty_rounds_a_lap():
    race = bowl(laps="2").put("B", 60, 14)
    race.state.round = 59
    assert not race.run(CheckEnd(round_over=True)).state.outcome
    race.state.round = 60
    assert race.run(CheckEnd(round_over=True)).state.outcome.winners == [1]


def test_pulling_out_keeps_the_others_locks_and_earns_no_bonus_for_the_last():
    race = bowl(3).answer(A="left 3")
    runner.concede(GAME, race, 2)
    assert [(decision.seat, decision.answer) for decision in race.state.decisions] == [
        (0, "l3 s3"),
        (1, None),
    ]
    runner.concede(GAME, race, 0)
    assert (race.state.outcome.ending, race.state.outcome.scores) == ("conceded", [0, 60, 0])


@pytest.mark.rule("GP-37")
def test_a_team_takes_its_damage_and_what_is_left_of_its_points_to_the_next_race():
    race = Race(team("buggy", skill=2, damage=[1])).rolling(damage=[1]).run(RollDamage(seat=0))
    runner.concede(GAME, race, 1)
    later = Race(type(race["A"].team).model_validate(race.state.outcome.teams[0]))
    assert (later["A"].speed, later["A"].team.pools["skill"]) == (3, 2)


def test_each_round_opens_with_the_places_and_says_when_the_race_will_close():
    race = bowl(3).put("A", 20, 30, gates=4).put("B", 47, 20, speed=6, gates=4).put("C", 36, 14, gates=4)
    assert (
        race.next_round().told("round_began")[-1].words("ABC") == "**After round 3**: 1st B · 2nd C · 3rd A"
    )
    race.drive(B="straight").next_round()
    assert race.told("round_began")[-1].words("ABC").endswith("The race closes after round 7.")
