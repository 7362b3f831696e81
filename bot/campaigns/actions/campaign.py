"""A campaign with its players and standings at hand, and the `Kind` that sets it apart."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from bot.campaigns.actions import ledger
from bot.campaigns.actions.players import player_names
from bot.campaigns.actions.standings.league_table import LeagueTable, points, ratings
from bot.campaigns.store import campaigns, entries
from bot.campaigns.store.campaigns import CampaignRow, PlayerRow, Status
from bot.campaigns.store.entries import EntryRow
from bot.campaigns.store.fixtures import Fixture
from bot.games.store.games import GameRow
from bot.runtime import timers
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Mention, Sentence, Value, Words, sentence
from bot.runtime.timers import Timer
from bot.runtime.wiring import Hook, Wiring
from bot.runtime.workers import REPLAY
from bot.servers.actions import logbook
from rules.campaigns import replay, settings
from rules.campaigns.history import Entry, Played, Player
from rules.campaigns.standings import Standings
from rules.core import wording
from rules.core.engine.setup import ON, Entrant, Outcome, Setting
from rules.core.model import SEAT_LETTERS, RefusedError
from rules.registry import GAMES


def addressed(player: PlayerRow) -> Value:
    if player.user_id:
        return Mention(user=player.user_id, name=player.name)
    return wording.plain(player.name) + (player_names.GUEST if player.guest else "")


def acting(caller: Caller) -> Mention:
    return Mention(user=caller.id, name=caller.name)


@cache
def _game_of(mode: str | None) -> str | None:
    """None for a pack's own mode."""
    return next(
        (key for key, game in GAMES.items() if any(one.key == mode for one in game.modes(game.stock()))), None
    )


@dataclass(frozen=True)
class Occasion:
    """Where a result came from. One from a real table, or a walkover, has no game."""

    fixture: Fixture | None
    game: GameRow | None = None
    players: Mapping[int, Player] = field(default_factory=dict)
    """By seat."""
    outcome: Outcome | None = None
    """None if everyone left."""
    leavers: Collection[Player] = ()
    """Those who gave up their seats, or lost them."""
    resigned: Collection[Player] = ()


@dataclass
class Campaign:
    row: CampaignRow
    standings: Standings
    players: dict[int, PlayerRow]
    wiring: Wiring

    @property
    def title(self) -> str:
        return f"**{wording.plain(self.row.name)}**"

    @property
    def kind(self) -> "Kind":
        return self.wiring[Kind][self.row.kind]

    @property
    def is_outside(self) -> bool:
        """Whether it is for a game that the bot does not run, and so shows nothing of ours."""
        return self.row.scope == "outside"

    @property
    def keeps_rosters(self) -> bool:
        return not self.is_outside and self.kind.keeps_rosters(self) and bool(GAMES[self.row.game].rosters)

    def brings_rosters(self, mode: str | None) -> bool:
        """Whether lasting mobs take part in a game of this mode. They stay out of other games' modes."""
        return self.keeps_rosters and _game_of(mode) in (None, self.row.game)

    @property
    def report_command(self) -> str:
        return self.kind.reported_with or f"{self.kind.command} report"

    @property
    def cut(self) -> int:
        """How many of its best go on to a knockout, or 0."""
        return self.amount(settings.TOP_CUT) if settings.TOP_CUT in self.kind.settings else 0

    @property
    def only_fixtures_count(self) -> bool:
        return self.kind.scheduled or self.row.status == "final"

    @property
    def finale(self) -> str:
        return "knockout" if self.cut else "final"

    @property
    def places(self) -> int:
        """How many of a result's finishing places matter."""
        if self.kind.places_everyone:
            return len(SEAT_LETTERS)
        return self.standings.seeded.through if self.standings.seeded else 1

    @property
    def entered(self) -> list[PlayerRow]:
        return [player for player in self.players.values() if player.entered]

    def has(self, switch: Setting) -> bool:
        return switch.chosen(self.row.settings).key == ON

    def amount(self, setting: Setting) -> int:
        return settings.amount(setting, self.row.settings)

    def sentence(self, template: str, /, **values: Value | list[Value]) -> Sentence:
        """With its `{title}`."""
        return sentence(template, title=self.title, **values)

    def refusal(self, template: str, /, **values: Value | list[Value]) -> RefusedError:
        return RefusedError(self.sentence(template, **values))

    def who(self, *player_ids: int) -> Sentence:
        return sentence("{all}", all=[addressed(self.players[player]) for player in player_ids])

    def named(self, *player_ids: int) -> str:
        """For what is shown and not stored: forgetting a person finds only `who`."""
        return wording.listed([wording.plain(self.players[player].name) for player in player_ids])

    def users(self, player_ids: Iterable[int]) -> list[int]:
        return [user for player in player_ids if (user := self.players[player].user_id)]

    def find(self, user_id: int) -> PlayerRow | None:
        return next((player for player in self.players.values() if player.user_id == user_id), None)

    def includes(self, player_ids: Iterable[int], caller: Caller) -> bool:
        return caller.id in self.users(player_ids)

    def entrant(self, user_id: int, caller: Caller) -> PlayerRow:
        player = self.find(user_id)
        if player is None or not player.entered:
            absent = "You are not in {title}. The way in is `{command} join`."
            if user_id != caller.id:
                absent = "{who} is not in {title}. The way in is `{command} join`."
            who = addressed(player) if player else Mention(user=user_id)
            raise self.refusal(absent, who=who, command=self.kind.command)
        return player

    def read_players(self, typed: str, caller: Caller, also: Sequence[int] = ()) -> list[PlayerRow]:
        """Mentions, or names with commas between them, of those who are entered or `also` allowed."""
        known = [player for player in self.players.values() if player.entered or player.id in also]
        by_user = {player.user_id: player for player in known}
        return player_names.read(
            typed, known, self.title, lambda user: by_user.get(user) or self.entrant(user, caller)
        )

    def read_player(self, typed: str, caller: Caller) -> PlayerRow:
        found = self.read_players(typed, caller)
        if len(found) != 1:
            raise RefusedError("Name one player.")
        return found[0]

    def may_win(self, player_id: int) -> bool:
        """A champion has played, and is still there. One who has been crowned may be forgotten later."""
        player = self.players[player_id]
        there = player.entered and bool(player.user_id or player.guest or player.champion)
        return there and self.standings.record(player_id).has_played

    def time_is_up(self, now: int) -> bool:
        return self.row.ends_at is not None and self.row.ends_at <= now

    async def is_organiser(self, db: Reader, caller: Caller) -> bool:
        return await logbook.is_organiser(db, caller) or await self.kind.is_deputy(db, self, caller)

    async def require_organiser(self, db: Reader, caller: Caller) -> None:
        if not await self.kind.is_deputy(db, self, caller):
            await logbook.require_organiser(db, caller)

    def require_live(self) -> None:
        if self.row.ended_at:
            raise RefusedError(
                f"{self.title} has ended. An organiser starts the next with `/campaign season`."
            )

    def require_started(self) -> None:
        self.require_live()
        if self.row.status == "signing-up":
            raise RefusedError(
                f"{self.title} has not started. An organiser starts it with `{self.kind.command} start`."
            )

    def require_running(self, now: int) -> None:
        self.require_started()
        if self.row.status == "final":
            raise RefusedError(
                f"Only the {self.finale} is left to play in {self.title}. See `/campaign fixtures`."
            )
        if self.time_is_up(now):
            raise RefusedError(
                f"Time is up in {self.title}. It ends once its last games and reports are settled."
            )

    def require_playing(self, now: int) -> None:
        """Running, or in its final."""
        if self.row.status != "final":
            self.require_running(now)

    async def wake(self, tx: Transaction, timer: Timer, due: int, *, by_calendar: bool = False) -> None:
        await timers.start(tx, self.row.guild_id, timer, due, by_calendar=by_calendar)

    async def save(self, tx: Transaction) -> None:
        await campaigns.save(tx, self.row)

    async def add(self, tx: Transaction, entry: Entry, occasion: Occasion | None = None) -> int:
        """Returns its number, or 0 if it needs none."""
        stored = EntryRow(0, self.row.id, None, entry.model_dump_json())
        if occasion:
            stored.fixture_id = occasion.fixture.id if occasion.fixture else None
            stored.game_id = occasion.game.id if occasion.game else None
        self.standings = await ledger.append(tx, self.row, self.standings, stored)
        return stored.number or 0

    async def rewrite(self, tx: Transaction, changed: EntryRow) -> None:
        await ledger.rewrite(tx, self.row, changed)
        if not self.row.replaying:
            self.standings = await ledger.standings(tx, self.row, self.kind.climbs)

    async def log(self, tx: Transaction, caller: Caller, deed: Words, /, **values: Value) -> None:
        """With `values`, the deed is their template."""
        deed = sentence(deed, **values) if values and isinstance(deed, str) else deed
        line = self.sentence("{title}: {who} {deed}.", who=acting(caller), deed=deed)
        await logbook.log(tx, self.row.guild_id, line)


@dataclass(frozen=True)
class PairingJob:
    """A worker calls `run(*inputs)`. Under the writer, `adopt` is then given what that returned."""

    run: Callable[..., Any]
    inputs: tuple[Any, ...]
    adopt: Callable[[Host, Transaction, Any], Awaitable[None]]


class Kind(Hook):
    """All that sets one kind of campaign apart. Other code asks here, and names no kind.

    A new kind is a subclass with one instance, listed in its feature. Its hooks run inside the
    caller's transaction, so raising `RefusedError` from one undoes the whole request.
    """

    key: str
    """Stored, so it never changes."""
    noun = "campaign"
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
    lasting_mobs = False
    climbs = False
    """Players swap ranks by beating each other, so any game counts, and neighbours are the best rivals."""
    reopens_to: Status = "running"
    """Its status once the result that ended it has been voided."""
    once_started = "It has started."
    for_a_game = ""
    """What its standings tell a player who wants one."""
    scheduled = False
    """It draws up its fixtures. Only those count, and the last one ends it."""
    pairs_again = False
    """A leaver's fixtures are left for `pairing` to deal with."""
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

    def keeps_rosters(self, campaign: Campaign) -> bool:
        """Whether each player keeps vehicles and kustom jobs, in a game that has them."""
        return self.lasting_mobs

    async def is_deputy(self, db: Reader, campaign: Campaign, caller: Caller) -> bool:
        """Whether they organise this campaign, though not the server's others."""
        return False

    def takes_more(self, campaign: Campaign) -> bool:
        """Whether someone new can join once it has started."""
        return not self.scheduled

    def welcome(self, campaign: Campaign) -> str:
        """What someone who has just joined should know."""
        return ""

    async def offered(self, db: Reader, campaign: Campaign) -> Sequence[Setting]:
        """Those of its settings that apply to this one."""
        return self.settings

    def outline(self, campaign: Campaign) -> str:
        """A line about its format, or about how far it has got."""
        return ""

    # Its course

    async def begin(self, tx: Transaction, campaign: Campaign) -> None:
        """It has just started, with its players in `campaign.standings.order`."""

    async def pairing(self, db: Reader, campaign: Campaign) -> PairingJob | None:
        """The fixtures that must be drawn before it can go on, if any."""
        return None

    async def mend_schedule(self, host: Host, tx: Transaction, campaign: Campaign, leaver: Player) -> None:
        """Someone is withdrawing. Any fixture that still names them afterwards goes on without them."""

    async def is_decided(self, db: Reader, campaign: Campaign) -> bool:
        """Whether it should end now, whatever its date and fixtures. Asked by `endings.carry_on`."""
        return False

    def has_final(self, campaign: Campaign) -> bool:
        """Whether its best play each other for the title before it ends."""
        return bool(campaign.cut)

    async def is_settling(self, db: Reader, campaign: Campaign) -> bool:
        """Whether something that could change the title is under way, so that it must not end by itself."""
        return False

    async def pair_first(self, db: Reader, campaign: Campaign) -> list[list[Player]]:
        """Tables that a club night seats before any other, the most urgent first."""
        return []

    # Games

    async def require_ready(self, db: Reader, campaign: Campaign, players: Sequence[Player]) -> None:
        """Refuse to let these players open or start a game of it."""

    def table_settings(self, campaign: Campaign, fixture: Fixture) -> dict[str, str]:
        """The options that a fixture's lobby opens with."""
        return {}

    def notes(self, campaign: Campaign, mode: str) -> list[Words]:
        """Sentences for a fixture's announcement and lobby."""
        return []

    async def entrant(self, db: Reader, campaign: Campaign, player: PlayerRow, game: GameRow) -> Entrant:
        """What a player brings to a game. Asked whenever its lobby is drawn, and as it starts."""
        return Entrant()

    async def lobby_opened(
        self, tx: Transaction, campaign: Campaign, game: GameRow, fixture: Fixture
    ) -> None:
        """A fixture is about to be played here."""

    async def game_began(
        self, tx: Transaction, campaign: Campaign, game: GameRow, players: Mapping[int, Player]
    ) -> None:
        """`players` are by seat."""

    async def game_ended(
        self, host: Host, tx: Transaction, campaign: Campaign, game: GameRow, outcome: Outcome | None
    ) -> Sequence[Words] | None:
        """A game or lobby of it is ending. Lines for its last message mean that it is not to be a result."""
        return None

    # Results

    async def score(self, db: Reader, campaign: Campaign, result: Played, occasion: Occasion) -> None:
        """Fill in a result that is about to count."""

    async def counted(
        self, host: Host, tx: Transaction, campaign: Campaign, number: int, result: Played
    ) -> None:
        """A result has just been added to the history."""

    async def amend(self, host: Host, tx: Transaction, campaign: Campaign, stored: EntryRow) -> None:
        """An entry has been voided, restored or corrected, and is about to be stored so."""

    async def describe(self, db: Reader, campaign: Campaign, result: Played) -> Sequence[Words]:
        """More lines for a report, and for the result that it becomes."""
        return []

    async def effects(self, db: Reader, campaign: Campaign, number: int, result: Played) -> list[Words]:
        """What a result did to the standings."""
        table = await self.table(db, campaign)
        first, line = table.columns[0], "{who}: rank {rank}, {figure} {unit}"
        unit = first.unit or first.heading.lower()
        return [
            sentence(line, who=campaign.who(player), rank=rank, figure=first.values[player], unit=unit)
            for player, rank in table.ranks.items()
            if player in result.players
        ]

    # Standings

    async def table(self, db: Reader, campaign: Campaign) -> LeagueTable:
        tie_break = "head-to-head decides, and then they share the place"
        return LeagueTable(
            campaign.standings.ranks(), [points(campaign.standings), ratings(campaign.standings)], tie_break
        )

    async def career(self, host: Host, campaign: Campaign, player: Player) -> Sequence[tuple[int, int]]:
        """Their rank and rating over time, ending with today's."""
        history = await entries.standing(host.db.read, campaign.row.id)
        return await host.workers.run(
            campaign.row.guild_id, REPLAY, replay.career, self.climbs, history, player
        )

    async def champions(self, db: Reader, campaign: Campaign) -> list[Player]:
        table = await self.table(db, campaign)
        scored = table.columns[0].values
        ranks = {one: rank for one, rank in table.ranks.items() if campaign.may_win(one) and scored[one] > 0}
        best = min(ranks.values(), default=0)
        return [player for player, rank in ranks.items() if rank == best]
