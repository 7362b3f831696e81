"""All that sets one kind of campaign apart. The rest of this package asks here, and names no kind.

A new kind is a subclass with one instance, listed in its feature. Its hooks run inside the
caller's transaction, so raising `RefusedError` from one undoes the whole request.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.campaigns.actions import ledger
from bot.campaigns.store.campaigns import PlayerRow
from bot.campaigns.store.entries import EntryRow
from bot.campaigns.store.fixtures import Fixture
from bot.games.store.games import GameRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.wiring import Hook
from rules.campaigns.history import Played, Player
from rules.core.engine.setup import Entrant, Outcome, Setting

if TYPE_CHECKING:
    from bot.campaigns.actions.campaign import Campaign


@dataclass(frozen=True)
class Column:
    heading: str
    values: Mapping[Player, int]
    unit: str = ""
    """Follows the figure in text, as in "9 pts"."""


@dataclass(frozen=True)
class Table:
    ranks: dict[Player, int]
    """Everyone who has not left, from the top."""
    columns: Sequence[Column]
    """At most three, shown after wins and losses. The one that decides the ranks comes first."""
    tie_break: str | None = "they share the place"
    """What happens to players who are level in the first column. None if that does not decide the ranks."""


@dataclass(frozen=True)
class Finish:
    """How a game on Discord ended."""

    game: GameRow
    players: Mapping[int, Player]
    """By seat."""
    outcome: Outcome | None
    """None if everyone left."""
    leavers: Collection[Player] = ()
    """Those who gave up their seats, or lost them."""


def ratings(campaign: "Campaign") -> Column:
    standings = campaign.standings
    return Column("Rating", {player: standings.record(player).rating.shown for player in standings.listed})


class Kind(Hook):
    key: str
    """Stored, so it never changes."""
    noun: str
    offer: str
    """Its line in `/campaign create`."""
    about: str
    settings: Sequence[Setting] = ()
    """At most 25."""
    set_at_start: Sequence[Setting] = ()
    """Those of its settings that cannot change once it has started."""
    command = "/campaign"
    during_final = "The final decides it."
    force_picked_with: str | None = None
    """Where a player changes what they bring to a game, if not in its lobby."""
    title = "Champion"
    stage = "Battle"
    """What a numbered round of its fixtures is called."""
    mode: str | None = None
    """Given if the organiser has no say in what is played."""
    most_players = 1000
    starts_when_full = False
    starts_unprepared = True
    """Whether `/campaign season` can start the next one before its players have done anything."""
    has_points = True
    """Whether an organiser can award them."""
    scheduled = False
    """`begin` draws up every fixture. Only those count, nobody joins late, and the last one ends it."""
    in_order = False
    """No round can be played, or called off, while an earlier one is open."""
    places_everyone = False
    """Whether a report gives the whole finishing order, and who did not finish."""
    reported_with: str | None = None
    """Its own command for results from real tables, if `/campaign report` will not do."""
    organisers_options: Sequence[str] = ()
    """The keys of those options of its lobbies that players cannot change."""
    open_book = False
    """Whether a change to its settings is announced to its players, as well as logged."""

    def keeps_rosters(self, campaign: "Campaign") -> bool:
        """Whether each player keeps vehicles and kustom jobs, in a game that has them."""
        return False

    async def is_deputy(self, db: Reader, campaign: "Campaign", caller: Caller) -> bool:
        """Whether they organise this campaign, though not the server's others."""
        return False

    # Its course

    async def begin(self, tx: Transaction, campaign: "Campaign") -> None:
        """It has just started, with its players in `campaign.standings.order`."""

    async def mend_schedule(self, host: Host, tx: Transaction, campaign: "Campaign", leaver: Player) -> None:
        """Someone is withdrawing. Any fixture that still names them afterwards goes on without them."""

    async def is_decided(self, db: Reader, campaign: "Campaign") -> bool:
        """Whether it should end now, whatever its date and fixtures. Asked by `endings.carry_on`."""
        return False

    def has_final(self, campaign: "Campaign") -> bool:
        """Whether its top two play once more before it ends."""
        return False

    async def is_settling(self, db: Reader, campaign: "Campaign") -> bool:
        """Whether something that could change the title is under way, so that it must not end by itself."""
        return False

    async def pair_first(self, db: Reader, campaign: "Campaign") -> list[list[Player]]:
        """Tables that a club night seats before any other, the most urgent first."""
        return []

    # Games

    async def require_ready(self, db: Reader, campaign: "Campaign", players: Sequence[Player]) -> None:
        """Refuse to let these players open or start a game of it."""

    def table_settings(self, campaign: "Campaign", fixture: Fixture) -> dict[str, str]:
        """The options that a fixture's lobby opens with."""
        return {}

    def notes(self, campaign: "Campaign", mode: str) -> list[str]:
        """Sentences for a fixture's announcement and lobby."""
        return []

    async def entrant(self, db: Reader, campaign: "Campaign", player: PlayerRow, game: GameRow) -> Entrant:
        """What a player brings to a game. Asked whenever its lobby is drawn, and as it starts."""
        return Entrant()

    async def lobby_opened(
        self, tx: Transaction, campaign: "Campaign", game: GameRow, fixture: Fixture
    ) -> None:
        """A fixture is about to be played here."""

    async def game_began(
        self, tx: Transaction, campaign: "Campaign", game: GameRow, players: Mapping[int, Player]
    ) -> None:
        """`players` are by seat."""

    async def game_ended(
        self, host: Host, tx: Transaction, campaign: "Campaign", game: GameRow, outcome: Outcome | None
    ) -> list[str] | None:
        """A game or lobby of it is ending. Lines for its last message mean that it is not to be a result."""
        return None

    # Results

    async def score(
        self, db: Reader, campaign: "Campaign", result: Played, fixture: Fixture | None, finish: Finish | None
    ) -> None:
        """Fill in a result that is about to count. One from a real table or a walkover has no `finish`."""

    async def counted(
        self,
        host: Host,
        tx: Transaction,
        campaign: "Campaign",
        number: int,
        result: Played,
        finish: Finish | None,
    ) -> None:
        """A result has just been added to the history."""

    async def amend(self, host: Host, tx: Transaction, campaign: "Campaign", stored: EntryRow) -> None:
        """An entry has been voided, restored or corrected, and is about to be stored so."""

    async def describe(self, db: Reader, campaign: "Campaign", result: Played) -> list[str]:
        """More lines for a report, and for the result that it becomes."""
        return []

    # Standings

    async def table(self, db: Reader, campaign: "Campaign") -> Table:
        standings = campaign.standings
        points = {player: standings.record(player).points for player in standings.listed}
        columns = [Column("Points", points, "pts"), ratings(campaign)]
        return Table(standings.ranks(), columns, "head-to-head decides, and then they share the place")

    async def career(self, db: Reader, campaign: "Campaign", player: Player) -> Sequence[tuple[int, int]]:
        """Their rank and rating over time, ending with today's."""
        return await ledger.career(db, campaign.row, player)

    async def champions(self, db: Reader, campaign: "Campaign") -> list[Player]:
        table = await self.table(db, campaign)
        scored = table.columns[0].values
        ranks = {one: rank for one, rank in table.ranks.items() if campaign.may_win(one) and scored[one] > 0}
        best = min(ranks.values(), default=0)
        return [player for player, rank in ranks.items() if rank == best]
