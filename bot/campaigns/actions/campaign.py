"""A campaign with its players and standings at hand, and finding the one that is meant."""

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache

from bot.campaigns.actions import ledger
from bot.campaigns.actions.kind import Kind
from bot.campaigns.actions.players import player_names
from bot.campaigns.store import campaigns
from bot.campaigns.store.campaigns import CampaignRow, PlayerRow
from bot.campaigns.store.entries import EntryRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.wiring import Wiring
from bot.screens import markup
from bot.servers.actions import content, logbook
from rules.campaigns import settings
from rules.campaigns.history import Entry
from rules.campaigns.settings import LADDER
from rules.campaigns.standings import Standings
from rules.core import wording
from rules.core.engine.setup import ON, Mode, Setting
from rules.core.model import RefusedError
from rules.core.spelling import folded
from rules.registry import GAMES


def shown(player: PlayerRow) -> str:
    if player.user_id:
        return markup.mention(player.user_id)
    return wording.plain(player.name) + (player_names.GUEST if player.guest else "")


@cache
def _has_rosters(game: str) -> bool:
    return bool(GAMES[game].rosters)


@cache
def _game_of(mode: str | None) -> str | None:
    """None for a pack's own mode."""
    return next(
        (key for key, game in GAMES.items() if any(one.key == mode for one in game.modes(game.stock()))), None
    )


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
    def kind(self) -> Kind:
        return self.wiring[Kind][self.row.kind]

    @property
    def is_ladder(self) -> bool:
        return self.row.kind == LADDER

    @property
    def keeps_rosters(self) -> bool:
        return self.kind.keeps_rosters(self) and _has_rosters(self.row.game)

    def brings_rosters(self, mode: str | None) -> bool:
        """Whether lasting mobs take part in a game of this mode. They stay out of other games' modes."""
        return self.keeps_rosters and _game_of(mode) in (None, self.row.game)

    @property
    def report_command(self) -> str:
        return self.kind.reported_with or f"{self.kind.command} report"

    @property
    def entered(self) -> list[PlayerRow]:
        return [player for player in self.players.values() if player.entered]

    def has(self, switch: Setting) -> bool:
        return switch.chosen(self.row.settings).key == ON

    def amount(self, setting: Setting) -> int:
        return settings.amount(setting, self.row.settings)

    def who(self, *player_ids: int) -> str:
        return wording.listed([shown(self.players[player]) for player in player_ids])

    def named(self, *player_ids: int) -> str:
        """Without mentions."""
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
            who = "You are" if user_id == caller.id else f"{markup.mention(user_id)} is"
            raise RefusedError(f"{who} not in {self.title}. The way in is `{self.kind.command} join`.")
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
            raise RefusedError(f"Only the final is left to play in {self.title}. See `/campaign fixtures`.")
        if self.time_is_up(now):
            raise RefusedError(
                f"Time is up in {self.title}. It ends once its last games and reports are settled."
            )

    async def save(self, tx: Transaction) -> None:
        await campaigns.save(tx, self.row)

    async def add(
        self, tx: Transaction, entry: Entry, *, fixture_id: int | None = None, game_id: int | None = None
    ) -> int:
        """Returns its number, or 0 if it needs none."""
        number, self.standings = await ledger.append(tx, self.row, entry, fixture_id, game_id)
        return number or 0

    async def rewrite(self, tx: Transaction, changed: EntryRow) -> None:
        self.standings = await ledger.rewrite(tx, self.row, changed)

    async def log(self, tx: Transaction, caller: Caller, deed: str) -> None:
        await logbook.log(tx, self.row.guild_id, f"{self.title}: {markup.mention(caller.id)} {deed}.")


async def of_row(db: Reader, row: CampaignRow) -> Campaign:
    # Players are read last, so that they include everyone whom the standings name.
    return Campaign(row, await ledger.standings(db, row), await campaigns.players(db, row.id), db.wiring)


async def load(db: Reader, campaign_id: int | None, caller: Caller | None = None) -> Campaign:
    """A caller sees only their own server's."""
    row = await campaigns.get(db, campaign_id or 0)
    if row is None or (caller and caller.server != row.guild_id):
        raise RefusedError("I can't find that on this server. See `/campaign list`.")
    return await of_row(db, row)


@asynccontextmanager
async def organising(
    host: Host, caller: Caller, campaign_id: int
) -> AsyncIterator[tuple[Transaction, Campaign]]:
    async with host.db.write() as tx:
        campaign = await load(tx, campaign_id, caller)
        await campaign.require_organiser(tx, caller)
        yield tx, campaign


async def the_ladder(db: Reader, caller: Caller) -> int:
    """The server's ladder, or its last."""
    for row in await campaigns.on_server(db, caller.server):
        if row.kind == LADDER:
            return row.id
    raise RefusedError("This server has no ladder. An organiser opens one with `/ladder create`.")


async def meant(
    db: Reader,
    caller: Caller,
    typed: str | None,
    *,
    joining: bool = False,
    organising: bool = False,
    kind: str | None = None,
) -> int:
    """The one named; or the only one that is live, or that the caller is in; or the last to have run.
    Where an organiser plays says nothing about which they are `organising`."""
    rows = [row for row in await campaigns.on_server(db, caller.server) if kind in (None, row.kind)]
    if not rows:
        noun = db.wiring[Kind][kind].noun if kind else "campaign"
        raise RefusedError(f"This server has no {noun}. An organiser opens one with `/campaign create`.")
    live = [row for row in rows if not row.ended_at] or rows[:1]
    if typed is not None:
        found = [row for row in rows if folded(row.name) == folded(typed)]
    elif len(live) > 1 and not organising:
        mine = {key for key, player in (await campaigns.places_of(db, caller.id)).items() if player.entered}
        found = [row for row in live if (row.id in mine) != joining]
    else:
        found = live
    if len(found) != 1:
        raise RefusedError(f"Say which campaign with the `campaign` option: {_names(live)}.")
    return found[0].id


def _names(rows: Sequence[CampaignRow]) -> str:
    return ", ".join(wording.plain(row.name) for row in rows)


async def modes(db: Reader, guild_id: int) -> dict[str, Mode]:
    return {
        mode.key: mode
        for game in GAMES.values()
        for mode in game.modes(await content.for_server(db, guild_id, game))
    }


async def mode_titles(db: Reader, guild_id: int) -> dict[str, str]:
    return {key: mode.title for key, mode in (await modes(db, guild_id)).items()}
