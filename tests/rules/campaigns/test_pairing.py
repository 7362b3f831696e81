"""Pairings, against every pairing that there is."""

from collections import Counter, defaultdict
from itertools import combinations
from random import Random

import pytest

from rules.campaigns import pairing, swiss


def every_pairing(players):
    """With an odd number, one sits alone."""
    if len(players) % 2:
        for alone in players:
            yield from ([*rest, [alone]] for rest in every_pairing([one for one in players if one != alone]))
    elif not players:
        yield []
    for other in players[1:] if len(players) % 2 == 0 else ():
        yield from (
            [[players[0], other], *rest] for rest in every_pairing([p for p in players[1:] if p != other])
        )


class Tournament:
    def __init__(self, count, seed):
        self.rng, self.players = Random(seed), list(range(count))
        self.met, self.scores, self.byes = defaultdict(Counter), Counter(), Counter()

    def pair(self):
        self.players.sort(key=lambda one: -self.scores[one])
        made, left_over = pairing.pairs(self.players, self.met, self.scores, self.byes)
        return [*made, left_over] if left_over else made

    def faults(self, tables):
        """Second byes, rematches, and then squared gaps. A bye is a game with someone a point below the last."""
        below = min(self.scores[one] for one in self.players) - 1
        return (
            sum(self.byes[table[0]] for table in tables if len(table) == 1),
            sum(self.met[table[0]][table[1]] for table in tables if table[1:]),
            sum((self.scores[one] - (self.scores[rest[0]] if rest else below)) ** 2 for one, *rest in tables),
        )

    def play(self, tables):
        for table in tables:
            self.byes[table[0]] += len(table) == 1
            self.scores.update(
                table if table[1:] and self.rng.random() < 0.2 else [self.rng.choice(table)] * 3
            )
            for one, other in combinations(table, 2):
                self.met[one][other] += 1
                self.met[other][one] += 1


@pytest.mark.parametrize("count", range(4, 11))
def test_each_round_of_a_swiss_is_the_best_that_brute_force_finds(count):
    for seed in range(3):
        event = Tournament(count, seed)
        for _ in range(count):
            tables = event.pair()
            assert sorted(one for table in tables for one in table) == list(range(count))
            assert event.faults(tables) == min(map(event.faults, every_pairing(event.players)))
            event.play(tables)


def test_a_field_longer_than_the_window_has_no_rematch_or_second_bye(monkeypatch):
    monkeypatch.setattr(pairing, "WINDOW", 20)
    event = Tournament(45, 1)
    for _ in range(4):
        tables = event.pair()
        assert sorted(one for table in tables for one in table) == list(range(45))
        assert event.faults(tables)[:2] == (0, 0)
        event.play(tables)


@pytest.mark.parametrize("count", range(2, 10))
def test_a_club_night_has_the_fewest_rematches_that_there_can_be(count):
    event, players = Tournament(count, count), list(range(count))

    def rematches(tables):
        return sum(event.met[one][other] for table in tables for one, other in combinations(table, 2))

    threes = list(combinations(players, 3)) if count % 2 else [()]
    every = [
        [*rest, three] for three in threes for rest in every_pairing([p for p in players if p not in three])
    ]
    for _ in range(count):
        tables = pairing.tables(players, event.met)
        assert sorted(map(len, tables)) == [2] * (count // 2 - 1) + [2 + count % 2]
        assert sorted(one for table in tables for one in table) == players
        assert rematches(tables) == min(map(rematches, every))
        event.play(tables)


def test_someone_listed_twice_never_plays_themselves():
    assert pairing.pairs([1, 1, 2, 3], {}) in [([[1, 2], [1, 3]], []), ([[1, 3], [1, 2]], [])]
    assert pairing.pairs([1, 1], {}) == ([], [1, 1])


def test_the_usual_rounds_are_the_logarithm_rounded_up():
    assert [swiss.usual_rounds(count) for count in (2, 3, 4, 5, 8, 9, 256, 257)] == [1, 2, 2, 3, 3, 4, 8, 9]
