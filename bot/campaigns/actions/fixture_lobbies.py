"""Playing a fixture here on Discord."""

from bot.campaigns.actions import schedule
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import with_campaign
from bot.campaigns.store import fixtures
from bot.campaigns.store.fixtures import Fixture
from bot.games.actions.loaded import Loaded
from bot.games.actions.lobby import lobbies, visibility
from bot.games.store import games
from bot.games.store.games import GameRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import ChannelLink, Sentence, sentence
from rules.core.model import RefusedError


async def find(db: Reader, fixture_id: int, caller: Caller | None) -> tuple[Campaign, Fixture]:
    return await with_campaign(db, await fixtures.get(db, fixture_id), caller)


async def game_of(db: Reader, fixture: Fixture) -> GameRow | None:
    """Its lobby or game, unless that has ended or no longer counts for it."""
    row = await games.get(db, fixture.game_id) if fixture.game_id else None
    return row if row and not row.ended and row.campaign_id else None


def place_of(row: GameRow) -> Sentence:
    return sentence(
        "**{name}** in {channel}", name=row.name, channel=ChannelLink(channel=row.thread_id or row.channel_id)
    )


async def open_lobby(
    host: Host, tx: Transaction, campaign: Campaign, fixture: Fixture, channel_id: int
) -> Loaded:
    if campaign.is_outside:
        raise RefusedError(f"I don't run the game of {campaign.title}. Play it, then report the result.")
    players = [campaign.players[player] for player in fixture.players]
    seats = [lobbies.person(player.user_id, player.name) for player in players if player.user_id]
    if len(seats) < len(players):
        raise RefusedError(
            f"Someone in this fixture is not on Discord. Play on a real table, then `{campaign.report_command}`."
        )
    await campaign.kind.require_ready(tx, campaign, fixture.players)
    row, settings = campaign.row, campaign.kind.table_settings(campaign, fixture)
    loaded = await lobbies.open_lobby(
        host,
        tx,
        row.guild_id,
        channel_id,
        fixture.mode,
        seats,
        settings=settings,
        campaign_id=row.id,
        fixture_id=fixture.id,
    )
    fixture.game_id = loaded.row.id
    await schedule.mark(tx, campaign, fixture, "open")
    await campaign.kind.lobby_opened(tx, campaign, loaded.row, fixture)
    return loaded


async def play(host: Host, caller: Caller, fixture_id: int, channel_id: int, *, on_its_bill: bool) -> Loaded:
    """Open the lobby of this fixture, or of the caller's own among those that were announced with it."""
    await visibility.show_again(host, caller)
    async with host.db.write() as tx:
        campaign, named = await find(tx, fixture_id, caller)
        listed = await fixtures.on_bill(tx, fixture_id) if on_its_bill else [named]
        mine = [one for one in listed if one.state == "open" and campaign.includes(one.players, caller)]
        if not mine:
            raise RefusedError("You have nothing left to play here. See `/campaign fixtures`.")
        campaign.require_playing(tx.now)
        await schedule.require_its_turn(tx, campaign, mine[0])
        await schedule.require_unreported(tx, campaign, mine[0])
        if row := await game_of(tx, mine[0]):
            raise campaign.refusal("That game is open already: {place}.", place=place_of(row))
        return await open_lobby(host, tx, campaign, mine[0], channel_id)
