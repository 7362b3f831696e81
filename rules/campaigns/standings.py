"""Ranks, records and ratings, derived from a history."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, fields, replace
from itertools import permutations
from typing import NamedTuple

from rules.campaigns import championship, knockout, ladder, swiss
from rules.campaigns.history import (
    Awarded,
    Dropped,
    Entry,
    Joined,
    Left,
    Paired,
    Played,
    Player,
    Recruited,
    Refit,
    Seeded,
)
from rules.campaigns.ratings import Rating, rated
from rules.campaigns.settings import ANY_SIZE, GROWING, ROSTERS

Numbered = tuple[int | None, Entry]
"""Results, penalties and awards have a number that people can name them by."""


@dataclass(frozen=True)
class Record:
    wins: int = 0
    shared: int = 0
    losses: int = 0
    walkovers: int = 0
    """Of those, how many were never played."""
    unopposed: int = 0
    """Walkovers with nobody to beat, which are no games at all."""
    outlasted: int = 0
    """Walkovers won in a game that had begun. They show that the winner turned up."""
    byes: int = 0
    points: int = 0
    rating: Rating = field(default_factory=Rating)
    last_played: int = 0
    refits: tuple[Refit, ...] = ()
    recruits: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.shared + self.losses

    @property
    def has_played(self) -> bool:
        return self.games + self.outlasted > self.walkovers

    def earns_recruit(self, settings: Mapping[str, str]) -> bool:
        """SF-CAMP-ROSTER-1."""
        allowed = ROSTERS.chosen(settings).key
        return allowed == ANY_SIZE or (allowed == GROWING and self.recruits < self.games)


class RankMove(NamedTuple):
    player: Player
    was: int
    now: int


class LadderShift(NamedTuple):
    """What one entry did to a ladder."""

    moves: tuple[RankMove, ...] = ()
    held: ladder.Held | None = None


_NEWCOMER = Record()
_SHIFTS_KEPT = 200


@dataclass
class Standings:
    climbs: bool
    order: list[Player] = field(default_factory=list)
    """Those who have not left: by rank on a ladder, and otherwise as they joined."""
    records: dict[Player, Record] = field(default_factory=dict)
    # These three are by player, and then by rival.
    wins: dict[Player, dict[Player, tuple[int, ...]]] = field(default_factory=dict)
    meetings: dict[Player, dict[Player, tuple[int, ...]]] = field(default_factory=dict)
    taken_from: dict[Player, dict[Player, int]] = field(default_factory=dict)
    stages: dict[str, Played] = field(default_factory=dict)
    shifts: dict[int, LadderShift] = field(default_factory=dict)
    """By number, for the latest entries only."""
    departures: dict[Player, tuple[int, ...]] = field(default_factory=dict)
    """A player's place in the order each time that they left. The last to have left comes last."""
    rounds: int = 0
    """How many rounds of a Swiss have been paired."""
    rested: dict[int, tuple[Player, ...]] = field(default_factory=dict)
    """Who had the bye, by round."""
    seeded: Seeded | None = None
    buchholz_at_cut: dict[Player, int] = field(default_factory=dict)

    @property
    def withdrawn(self) -> list[Player]:
        """Those who have left, and have a result."""
        here = set(self.order)
        return [player for player in self.departures if player not in here and self.record(player).games]

    @property
    def listed(self) -> list[Player]:
        """Everyone with a row in the standings."""
        return self.order + self.withdrawn

    def record(self, player: Player) -> Record:
        return self.records.get(player, _NEWCOMER)

    def met(self, one: Player, other: Player) -> tuple[int, ...]:
        """When they have played each other."""
        return self.meetings.get(one, {}).get(other, ())

    def rematches(self, players: Iterable[Player]) -> dict[Player, dict[Player, int]]:
        """How often each has met each rival."""
        return {
            one: {rival: len(times) for rival, times in self.meetings.get(one, {}).items()} for one in players
        }

    def buchholz(self) -> dict[Player, int]:
        """A knockout that follows the rounds does not change it."""
        if self.seeded:
            return self.buchholz_at_cut
        return swiss.buchholz(
            {one: self.record(one).points for one in (*self.order, *self.records)}, self.meetings
        )

    def bracket(self) -> knockout.Bracket:
        return knockout.bracket(self.seeded, self.stages) if self.seeded else []

    def ranks(self) -> dict[Player, int]:
        """From the top."""
        if self.climbs:
            return {player: place for place, player in enumerate(self.order, 1)}
        totals = {player: self.record(player).points for player in self.order}
        return championship.ranks(totals, self.taken_from)

    def after(self, entries: Iterable[Numbered]) -> "Standings":
        """These standings are left as they are."""
        # Shallow copies will do: nothing inside them is ever changed in place.
        later = Standings(*(copy(getattr(self, part.name)) for part in fields(self)))
        for number, entry in entries:
            later._apply(number, entry)
        return later

    def career(self, entries: Iterable[Numbered], player: Player) -> list[tuple[int, int]]:
        """A player's rank and rating on joining, after all that names them, and now."""
        later, course = self.after(()), []

        def note() -> None:
            if player in later.order:
                course.append((later.ranks()[player], later.record(player).rating.shown))

        for number, entry in entries:
            later._apply(number, entry)
            if player in entry.players:
                note()
        note()
        return course[:-1] if course[-2:-1] == course[-1:] else course

    def _apply(self, number: int | None, entry: Entry) -> None:
        before, held = list(self.order), None
        match entry:
            case Joined():
                here = set(before)
                self.order += [player for player in entry.players if player not in here]
            case Left():
                self.order = [player for player in before if player not in entry.players]
                for one in (one for one in entry.players if one in before):
                    self.departures[one] = (*self.departures.pop(one, ()), before.index(one))
            case Dropped():
                ladder.drop(self.order, set(entry.players), entry.places)
            case Played():
                if self.climbs and not knockout.is_tie(entry):
                    earlier = self.wins.get(entry.winners[0], {}) if entry.winners else {}
                    held = ladder.climb_past_leavers(self.order, entry, earlier, self._stood(entry))
                self._count(entry)
            case Awarded() | Recruited():
                self._reward(entry)
            case Paired():
                self.rounds, self.rested[entry.round] = entry.round, tuple(entry.players)
                for player in entry.players:
                    old = self.record(player)
                    self.records[player] = replace(
                        old, byes=old.byes + 1, points=old.points + championship.WIN
                    )
            case Seeded():
                self.buchholz_at_cut, self.seeded = {} if self.climbs else self.buchholz(), entry
        if number is not None and self.climbs:
            changed = (
                [at for at, one in enumerate(self.order) if one != before[at]] if before != self.order else []
            )
            moves = (RankMove(self.order[at], before.index(self.order[at]) + 1, at + 1) for at in changed)
            self.shifts[number] = LadderShift(tuple(moves), held)
            if len(self.shifts) > _SHIFTS_KEPT:
                del self.shifts[next(iter(self.shifts))]

    def _stood(self, result: Played) -> dict[Player, int]:
        """The places of those who left before it counted. A winner who is back has given theirs up."""
        leavers = {one for one in result.departed if one not in self.order}
        leavers |= {one for one in result.losers if one in result.departures}
        return {
            one: places[result.departures.get(one, -1)]
            for one, places in (self.departures.items() if leavers else ())
            if one in leavers
        }

    def _count(self, result: Played) -> None:
        unopposed = result.source == "walkover" and not result.losers
        won = [player in result.winners for player in result.players]
        ratings = [self.record(player).rating for player in result.players]
        if any(won) and len(won) > 1 and result.source != "walkover":
            ratings = rated(ratings, won)
        for player, winner, rating in zip(result.players, won, ratings, strict=True):
            old, alone = self.record(player), player == result.sole_winner
            self.records[player] = replace(
                old,
                wins=old.wins + (alone and not unopposed),
                shared=old.shared + (winner and not alone and not unopposed),
                losses=old.losses + (not winner),
                walkovers=old.walkovers + (result.source == "walkover" and not unopposed),
                outlasted=old.outlasted + (result.begun and winner),
                unopposed=old.unopposed + unopposed,
                points=old.points + championship.points(result, player),
                rating=rating,
                last_played=max(old.last_played, result.at),
                refits=old.refits + _refits_of(player, result.refits),
            )
        for one, other in permutations(result.players, 2):
            _extend(self.meetings, one, other, result.at)
            if one == result.sole_winner and self.climbs:
                _extend(self.wins, one, other, result.at)
            if one in result.winners and not self.climbs:
                taken = self.taken_from.get(one, {})
                self.taken_from[one] = taken | {other: taken.get(other, 0) + championship.points(result, one)}
        if result.stage:
            self.stages[result.stage] = result

    def _reward(self, entry: Awarded | Recruited) -> None:
        for player in entry.players:
            old = self.record(player)
            self.records[player] = replace(
                old,
                points=old.points + (entry.points if isinstance(entry, Awarded) else 0),
                recruits=old.recruits + isinstance(entry, Recruited),
                refits=old.refits + _refits_of(player, entry.refits),
            )


def _refits_of(player: Player, refits: Sequence[Refit]) -> tuple[Refit, ...]:
    return tuple(refit for refit in refits if refit.player == player)


def _extend(times: dict[Player, dict[Player, tuple[int, ...]]], one: Player, other: Player, at: int) -> None:
    theirs = times.get(one, {})
    times[one] = theirs | {other: (*theirs.get(other, ()), at)}
