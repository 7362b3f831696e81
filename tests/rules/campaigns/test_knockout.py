"""Brackets of every size."""

import pytest

from rules.campaigns import knockout
from rules.campaigns.history import Played, Seeded


def played_out(seeded):
    """The better seed always wins."""
    stages = {}
    while ready := [tie for ties in knockout.bracket(seeded, stages) for tie in ties if tie.is_to_play]:
        for tie in ready:
            order = sorted(tie.players)
            stages[knockout.stage(tie.spot)] = Played(players=order, winners=order[:1], at=0)
    return knockout.bracket(seeded, stages), stages


@pytest.mark.parametrize("count", range(2, 20))
def test_the_top_seeds_have_the_byes_and_meet_last(count):
    rounds, stages = played_out(Seeded(players=list(range(count))))
    assert len(stages) == count - 1
    byes = sorted(tie.players[0] for tie in rounds[0] if len(tie.players) == 1)
    assert byes == list(range(2 ** len(rounds) - count))
    for ties in rounds[1:]:
        assert sorted(one for tie in ties for one in tie.players) == list(range(2 * len(ties)))


@pytest.mark.parametrize(("size", "through"), [(3, 1), (3, 2), (4, 2), (6, 3), (8, 1)])
def test_heats_are_even_and_their_best_go_through_to_one_final(size, through):
    for count in range(2, 30):
        rounds, _ = played_out(Seeded(players=list(range(count)), size=size, through=through))
        for ties, following in zip(rounds, [*rounds[1:], None], strict=True):
            sizes = [len(tie.players) for tie in ties]
            assert 2 <= min(sizes) <= max(sizes) <= min(size, min(sizes) + 1)
            best = [one for tie in ties for one in sorted(tie.players)[: min(through, len(tie.players) - 1)]]
            assert not following or sorted(one for tie in following for one in tie.players) == sorted(best)
        assert [tie.through for tie in rounds[-1]] == [[0]]


def test_a_draw_decides_nothing_and_a_forfeit_by_both_is_a_bye_for_the_next():
    seeded, first, second = Seeded(players=[0, 1, 2, 3]), knockout.stage((1, 0)), knockout.stage((1, 1))
    stages = {first: Played(players=[0, 3], winners=[0, 3], at=0)}
    assert knockout.bracket(seeded, stages)[0][0].is_to_play
    stages[first] = Played(players=[0, 3], winners=[], at=0, source="walkover")
    stages[second] = Played(players=[1, 2], winners=[2], at=0)
    assert knockout.bracket(seeded, stages)[1][0].through == [2]


def test_only_the_ties_on_a_results_path_depend_on_it():
    rounds, _ = played_out(Seeded(players=list(range(8))))
    assert knockout.downstream(rounds, (1, 2)) == {(2, 1), (3, 0)}
    assert knockout.downstream(rounds, (3, 0)) == set()


@pytest.mark.parametrize("count", [9, 16])
def test_those_who_go_through_together_are_parted(count):
    first, second, *_ = knockout.bracket(Seeded(players=list(range(count)), size=4, through=2), {})
    assert [len(tie.feeds) for tie in first] == [len(second)] * len(first)
