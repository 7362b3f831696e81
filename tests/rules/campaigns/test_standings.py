"""The campaign rules, without the bot."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from rules.campaigns import championship, ladder, linear, rosters
from rules.campaigns.history import DAY, Dropped, Joined, Played, Refit
from rules.campaigns.standings import Standings
from rules.core.engine.setup import Ride
from tests.rules.speed_freeks.test_cases import VECTORS

A, B, C, D, E = PLAYERS = range(5)


def cases(kind):
    return [pytest.param(case, id=case["id"]) for case in VECTORS if case["kind"] == kind]


def numbers(letters):
    return ["ABCDE".index(letter) for letter in letters]


def beat(winner, *losers, **fields):
    return Played(players=[winner, *losers], winners=[winner], **{"at": 0} | fields)


def shared(*winners, losers=(), **fields):
    return Played(players=[*winners, *losers], winners=list(winners), at=0, **fields)


def after(*entries, order=PLAYERS, is_ladder=True):
    return Standings(is_ladder).after([(None, Joined(players=list(order))), *enumerate(entries, 1)])


@pytest.mark.rule("SF-CAMP-LADDER-1")
def test_every_starting_order_is_about_as_likely():
    rng = Random(1)
    drawn = Counter(tuple(ladder.starting_order([A, B, C], rng)) for _ in range(1200))
    assert set(drawn) == set(permutations([A, B, C]))
    assert min(drawn.values()) > 160


@pytest.mark.rule("SF-CAMP-LADDER-2", "SF-CAMP-LADDER-3", "R-46")
@pytest.mark.parametrize("case", cases("ladder"))
def test_ladder_cases(case):
    given = case["input"]
    standings = after(
        beat(*numbers([given["winner"], given["loser"]])), order=numbers(given["top_to_bottom"])
    )
    assert standings.order == numbers(case["expected"]["top_to_bottom"])


@pytest.mark.rule("R-46")
def test_a_sole_winner_is_compared_with_the_best_ranked_loser_and_a_shared_win_moves_nobody():
    assert after(beat(D, E, B, C)).order == [A, D, C, B, E]
    assert after(beat(C, E, D)).order == [A, C, B, D, E]
    assert after(shared(D, E, losers=[A])).order == list(PLAYERS)


@pytest.mark.parametrize(
    ("days", "order"), [(6.9, [A, B, D, C, E]), (7, [A, D, B, C, E]), (-1, [A, B, D, C, E])]
)
def test_a_second_win_over_someone_lower_promotes_only_after_seven_days(days, order):
    standings = after(
        beat(D, E, at=9 * DAY, repeat_days=7), beat(D, E, at=int((9 + days) * DAY), repeat_days=7)
    )
    assert (standings.order, standings.record(D).wins) == (order, 2)


def test_the_house_limits_never_hold_back_a_win_over_someone_higher():
    history = [beat(E, A), beat(A, E), beat(E, A, repeat_days=7, quitters=[A])]
    assert after(*history).order == [E, B, C, D, A]


def test_players_who_drop_together_keep_their_order():
    assert after(Dropped(players=[B, A, E], places=3, why="idle")).order == [C, D, A, B, E]


def test_a_rating_weighs_the_opponent_and_ignores_a_walkover():
    standings = after(*[beat(A, B)] * 5, beat(C, A), beat(D, B), beat(E, A, source="walkover"))
    rating = {player: standings.record(player).rating.shown for player in PLAYERS}
    assert rating[C] > rating[D] > rating[E] == 1000 > rating[B]
    crowd = after(shared(A, B, losers=[C, D]))
    assert crowd.record(A).rating == crowd.record(B).rating > crowd.record(C).rating


@pytest.mark.rule("SF-CAMP-LEAGUE-1")
@pytest.mark.parametrize("count", range(2, 14))
def test_fixtures_give_everyone_equal_games_against_varied_opponents(count):
    for games in range(1, 21):
        rounds = championship.fixture_list(range(count), games)
        met = Counter(frozenset(pair) for pairs in rounds for pair in pairs)
        played = Counter(player for pairs in rounds for pair in pairs for player in pair)
        assert played == dict.fromkeys(range(count), games + games * count % 2)
        meetings = [met[frozenset(pair)] for pair in combinations(range(count), 2)]
        assert max(meetings) - min(meetings) <= 1
        assert all(len({player for pair in pairs for player in pair}) == 2 * len(pairs) for pairs in rounds)


@pytest.mark.rule("SF-CAMP-LEAGUE-2", "R-47")
def test_a_championship_ranks_by_points_then_head_to_head_then_shares():
    standings = after(beat(B, A), beat(A, C), shared(D, E), is_ladder=False)
    assert [standings.record(player).points for player in PLAYERS] == [3, 3, 0, 1, 1]
    assert list(standings.ranks().items()) == [(B, 1), (A, 2), (D, 3), (E, 3), (C, 5)]


@pytest.mark.rule(
    "SF-CAMP-LINEAR-1", "SF-CAMP-LINEAR-2", "SF-CAMP-LINEAR-3", "SF-CAMP-LINEAR-4", "SF-CAMP-LINEAR-5"
)
@pytest.mark.parametrize("case", cases("linear_campaign"))
def test_linear_cases(case):
    winners = numbers(case["input"]["winners"][name] for name in ("RACE", "SMASH", "HORIZON", "BRAWL"))
    fought = {
        battle: beat(winner, 1 - winner) for battle, winner in zip(linear.BATTLES, winners, strict=True)
    }

    def who(battle, what):
        return next(
            ("AB"[one] for one, got in linear.carry_overs(battle, fought).items() if got == what), None
        )

    assert case["expected"] == {
        "smash_attacker": who("smash", "attacker"),
        "free_customisation": who("horizon", "free-job"),
        "horizon_turn1_dice": {one: 8 if who("horizon", "short-pool") == one else 10 for one in "AB"},
        "predamaged_in_brawl": who("brawl", "battered"),
        "speedboss": "AB"[linear.champions(fought)[0]],
    }


@pytest.mark.rule("R-45")
def test_shared_results_in_the_linear_campaign():
    fought = dict.fromkeys(linear.BATTLES, shared(A, B, roll_off=B))
    assert [linear.carry_overs(battle, fought) for battle in linear.BATTLES] == [{}, {B: "attacker"}, {}, {}]
    assert linear.champions(fought) == [A, B]


@pytest.mark.rule("SF-KUS-3", "SF-KUS-4")
def test_two_battles_at_once_both_leave_their_mark_within_the_cap():
    first = [Ride(sheet="wagon", jobs=["a"]), Ride(sheet="bike", jobs=["b"])]
    before = dict(enumerate(first))
    one = rosters.changes(A, before, [Ride(sheet="wagon", jobs=["a", "c"]), Ride(sheet="bike")])
    other = rosters.changes(A, before, [Ride(sheet="wagon", jobs=["a", "d", "e"]), first[1]])
    voided_recruit = Refit(player=A, ride=101, gained=["f"])
    assert rosters.refitted(first, [*one, *other, voided_recruit]) == {
        0: Ride(sheet="wagon", jobs=["a", "c", "d"]),
        1: Ride(sheet="bike"),
    }
