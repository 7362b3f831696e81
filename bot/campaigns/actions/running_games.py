"""Ranked games that run long, or past the last day. Whoever holds one up gains nothing by it."""

from bot.campaigns.actions import endings, fixture_lobbies, noticeboard, results, schedule
from bot.campaigns.actions.campaign import Campaign, Occasion, acting
from bot.campaigns.actions.loading import load
from bot.campaigns.store import entries, fixtures
from bot.campaigns.store.fixtures import Fixture
from bot.campaigns.timers import LastDayOver
from bot.games.actions import loaded, progress
from bot.games.store import games
from bot.games.store.games import GameRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import DAY, Caller, Host
from bot.runtime.sentences import sentence
from rules.campaigns.history import Played, Player
from rules.core.model import RefusedError

LONG_DAYS = 42
"""Longer than any mode takes at a day a go."""


async def overdue(db: Reader, campaign: Campaign, now: int) -> list[GameRow]:
    """Those that an organiser should look at."""
    row, late = campaign.row, []
    for game in await fixtures.games_to_count(db, row.guild_id, row.id):
        fixture = await fixtures.get(db, game.fixture_id)
        if row.status == "final" and not (fixture and fixture.state == "open"):
            continue
        if _overdue_from(campaign, game, fixture) <= now:
            late.append(game)
    return late


def _overdue_from(campaign: Campaign, game: GameRow, fixture: Fixture | None) -> int:
    limits = [game.created_at + LONG_DAYS * DAY]
    if campaign.row.status == "running" and (last := endings.last_finish(campaign)):
        limits.append(last)
    if fixture and fixture.state == "open" and fixture.due is not None:
        limits.append(fixture.due + schedule.time_to_play(campaign))
    return min(limits)


async def players_of(db: Reader, game: GameRow) -> list[Player]:
    return [one.player_id for one in await fixtures.fielded_in(db, game.id)]


async def decided_by_leaving(db: Reader, campaign: Campaign) -> dict[Player, list[GameRow]]:
    """The unfinished games in which only one player has kept their seat, by that player."""
    found: dict[Player, list[GameRow]] = {}
    row = campaign.row
    if campaign.kind.reported_with or campaign.kind.places_everyone or row.status != "running":
        return found
    for game in await fixtures.games_to_count(db, row.guild_id, row.id):
        seats = await games.seats(db, game.id)
        gone = {seat.seat for seat in seats if seat.abandoned or seat.resigned}
        stayed = [one.player_id for one in await fixtures.fielded_in(db, game.id) if one.seat not in gone]
        if len(stayed) == 1:
            found.setdefault(stayed[0], []).append(game)
    return found


async def count_left_seats(host: Host, tx: Transaction, campaign: Campaign) -> None:
    """A seat that was left is a loss, even if play must stop before its game does."""
    for winner, won in (await decided_by_leaving(tx, campaign)).items():
        for game in won:
            number = await _award(host, tx, campaign, game, winner, played=True)
            told = "🏅 {title} can wait no longer. Only {who} kept their seat, and so wins: result {number}."
            await noticeboard.tell_thread(
                tx, game, campaign.sentence(told, who=campaign.who(winner), number=number)
            )


async def _award(
    host: Host, tx: Transaction, campaign: Campaign, game: GameRow, winner: Player, *, played: bool
) -> int:
    fielded, fixture = await fixtures.fielded_in(tx, game.id), await fixtures.get(tx, game.fixture_id)
    result = Played(
        players=[one.player_id for one in fielded],
        winners=[winner],
        at=tx.now,
        source="bot" if played else "walkover",
        begun=not played,
        mode=game.mode,
        departures=fixtures.departures(fielded),
    )
    number = await results.count(host, tx, campaign, result, Occasion(fixture, game if played else None))
    await noticeboard.publish(tx, campaign, noticeboard.RESULT, number)
    return number


@on_timer(LastDayOver)
async def on_last_day_over(host: Host, tx: Transaction, timer: LastDayOver) -> None:
    campaign = await load(tx, timer.campaign)
    row, until = campaign.row, endings.last_finish(campaign)
    if row.status != "running" or not until:
        return
    if tx.now < until:
        await campaign.wake(tx, timer, until, by_calendar=True)
    else:
        await count_left_seats(host, tx, campaign)
        if late := await fixtures.games_to_count(tx, row.guild_id, row.id):
            told = "⏰ {title} is past its last day, and names no champion until {games} is finished or ruled on."
            first = fixture_lobbies.place_of(late[0])
            await noticeboard.call_organiser(tx, campaign, campaign.sentence(told, games=first))
        for game in late:
            told = "⏰ {title} is waiting for this game. It still counts, but an organiser may now decide it."
            await noticeboard.tell_thread(tx, game, campaign.sentence(told))
    await endings.carry_on(tx, campaign)


async def find(db: Reader, game_id: int, caller: Caller) -> tuple[Campaign, GameRow]:
    game = await games.get(db, game_id)
    campaign = await load(db, game.campaign_id if game else None, caller)
    assert game
    await campaign.require_organiser(db, caller)
    return campaign, game


async def rule(host: Host, caller: Caller, game_id: int, winner: Player = 0) -> None:
    """End a game that has run too long, as a walkover for `winner` or with no result."""
    async with host.db.write() as tx:
        campaign, game = await find(tx, game_id, caller)
        if game.id not in [one.id for one in await overdue(tx, campaign, tx.now)]:
            raise RefusedError("That game is not overdue, or has been settled. Open `/campaign desk` again.")
        players = await players_of(tx, game)
        winners = [winner] if winner else []
        since = _overdue_from(campaign, game, await fixtures.get(tx, game.fixture_id))
        results.require_may_rule(campaign, caller, players, winners, since, tx.now)
        if winner and (winner not in players or campaign.kind.reported_with):
            raise RefusedError("Pick a winner from that game's players.")
        ruled = "ended {game} as a walkover for {who}" if winner else "ended {game} with no result"
        deed = sentence(ruled, game=f"**{game.name}**", who=campaign.who(*winners))
        why = sentence("It ran too long. Organiser {who} {deed}.", who=acting(caller), deed=deed)
        await progress.end(host, tx, await loaded.load(host, tx, game.id), why)
        campaign = await load(tx, campaign.row.id)
        if winner and not await entries.has_game(tx, game.id):
            await _award(host, tx, campaign, game, winner, played=False)
        await results.log_ruling(tx, campaign, caller, players, deed)
        await endings.carry_on(tx, campaign)
