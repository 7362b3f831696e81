"""Playing a fixture here on Discord, and setting a narrative campaign's next battle."""

from bot.play import lobbies, words
from bot.play.campaigns import board, endings, schedule
from bot.play.campaigns.campaign import Campaign, load, organising
from bot.play.host import Caller, Host
from bot.play.loaded import Loaded
from bot.store import games
from bot.store.campaigns import fixtures
from bot.store.campaigns.fixtures import Fixture
from bot.store.database import Reader, Transaction
from bot.store.games import GameRow
from rules.campaigns import pairing
from rules.campaigns.settings import NARRATIVE
from rules.core.model import RefusedError
from rules.core.setup import Mode


async def find(db: Reader, fixture_id: int, caller: Caller | None) -> tuple[Campaign, Fixture]:
    fixture = await fixtures.get(db, fixture_id)
    campaign = await load(db, fixture.campaign_id if fixture else None, caller)
    assert fixture
    return campaign, fixture


async def game_of(db: Reader, fixture: Fixture) -> GameRow | None:
    """Its lobby or game, unless that has ended or no longer counts for it."""
    row = await games.get(db, fixture.game_id) if fixture.game_id else None
    return row if row and not row.ended and row.campaign_id else None


def place_of(row: GameRow) -> str:
    return f"**{row.name}** in {words.channel(row.thread_id or row.channel_id)}"


async def open_lobby(
    host: Host, tx: Transaction, campaign: Campaign, fixture: Fixture, channel_id: int
) -> Loaded:
    players = [campaign.players[player] for player in fixture.players]
    seats = [lobbies.person(player.user_id, player.name) for player in players if player.user_id]
    if len(seats) < len(players):
        raise RefusedError(
            "Someone in this fixture is not on Discord. Play on a real table, then `/campaign report`."
        )
    row = campaign.row
    loaded = await lobbies.open_lobby(
        host, tx, row.guild_id, channel_id, fixture.mode, seats, campaign_id=row.id, fixture_id=fixture.id
    )
    fixture.game_id = loaded.row.id
    await schedule.mark(tx, campaign, fixture, "open")
    return loaded


async def play(host: Host, caller: Caller, fixture_id: int, channel_id: int, *, on_its_bill: bool) -> Loaded:
    """Open the lobby of this fixture, or of the caller's own among those that were announced with it."""
    async with host.db.write() as tx:
        campaign, named = await find(tx, fixture_id, caller)
        listed = await fixtures.on_bill(tx, fixture_id) if on_its_bill else [named]
        mine = [one for one in listed if one.state == "open" and campaign.includes(one.players, caller)]
        if not mine:
            raise RefusedError("You have nothing left to play here. See `/campaign fixtures`.")
        if campaign.row.status != "final":
            campaign.require_running(tx.now)
        await schedule.require_its_turn(tx, campaign, mine[0])
        if row := await game_of(tx, mine[0]):
            raise RefusedError(f"That game is open already: {place_of(row)}.")
        return await open_lobby(host, tx, campaign, mine[0], channel_id)


async def set_battle(
    host: Host,
    caller: Caller,
    campaign_id: int,
    briefing: dict[str, str],
    typed_mode: str | None,
    typed: str | None,
) -> str:
    """SF-CAMP-NARRATIVE-1. With no players `typed`, it is for everyone."""
    async with organising(host, caller, campaign_id) as (tx, campaign):
        if campaign.row.kind != NARRATIVE:
            raise RefusedError(
                f"{campaign.title} is not a narrative campaign. Open one with `/campaign create`."
            )
        campaign.require_running(tx.now)
        _, _, mode = await lobbies.find_mode(tx, caller.server, typed_mode or campaign.row.mode)
        named = (
            [player.id for player in campaign.read_players(typed, caller)]
            if typed
            else campaign.standings.ranks()
        )
        number = 1 + max((fixture.round for fixture in await fixtures.scheduled(tx, campaign_id)), default=0)
        for players in _tables(campaign, list(dict.fromkeys(named)), mode):
            await fixtures.save(
                tx, Fixture(0, campaign_id, "battle", players, mode.key, number, briefing=briefing)
            )
        await campaign.log(tx, caller, f"set battle {number}")
        await endings.carry_on(tx, campaign)
        home = words.channel(await board.home(tx, campaign))
        return f"Battle {number} is posted in {home}. Afterwards, give its rewards with `/campaign award`."


def _tables(campaign: Campaign, players: list[int], mode: Mode) -> list[list[int]]:
    def meetings(one: int, other: int) -> int:
        return len(campaign.standings.meetings.get((one, other), ()))

    made = [players] if len(players) <= mode.most else pairing.tables(players, meetings)
    if not mode.listed or not all(max(2, mode.fewest) <= len(table) <= mode.most for table in made):
        raise RefusedError(
            f"{mode.title} can't seat {words.counted(len(players), 'player')}. Name other `players`, or another mode."
        )
    return made
