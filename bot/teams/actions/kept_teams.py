"""Finding a team, and changing it."""

from dataclasses import dataclass

from bot.campaigns.actions import fixture_lobbies
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import load
from bot.campaigns.store import campaigns, fixtures
from bot.campaigns.store.campaigns import CampaignRow, PlayerRow
from bot.runtime.database import Reader
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Words, sentence
from bot.servers.actions import content
from bot.servers.store import servers
from bot.teams import store as teams
from rules.core.carry.teams import Garage
from rules.core.engine.setup import StoredTeam
from rules.core.model import RefusedError
from rules.registry import TEAM_GAME

SEASON = "season"
"""The kind of campaign."""


@dataclass(frozen=True)
class KeptTeam:
    team: StoredTeam | None
    garage: Garage
    frozen: Words | None = None
    """Why it cannot be changed just now."""


async def garage_of(db: Reader, guild_id: int) -> Garage:
    garage = TEAM_GAME.garage(await content.for_server(db, guild_id, TEAM_GAME))
    assert garage
    return garage


async def own(db: Reader, guild_id: int, user_id: int) -> KeptTeam:
    return KeptTeam(await teams.own(db, guild_id, user_id, TEAM_GAME.key), await garage_of(db, guild_id))


async def season_team(db: Reader, campaign: Campaign, player: PlayerRow) -> StoredTeam:
    """Until it is changed or raced, it is the player's own team, or else a ready-made one."""
    _, team = await teams.in_season(db, player.id)
    if team:
        return team
    kept = await own(db, campaign.row.guild_id, player.user_id or 0)
    return kept.team or kept.garage.ready_made(sorted(campaign.players).index(player.id))


async def racing_now(db: Reader, campaign: Campaign) -> Words | None:
    """Where a race of this season is under way."""
    for fixture in await fixtures.unplayed(db, campaign.row.id):
        if (game := await fixture_lobbies.game_of(db, fixture)) and game.status != "lobby":
            return fixture_lobbies.place_of(game)
    return None


async def in_season(db: Reader, campaign: Campaign, player: PlayerRow) -> KeptTeam:
    if campaign.row.kind != SEASON:
        raise RefusedError(f"{campaign.title} has no teams: only a season of {TEAM_GAME.title} does.")
    frozen: Words | None = "The season has ended." if campaign.row.ended_at else None
    if place := await racing_now(db, campaign):
        frozen = sentence("The team is racing {place}. Change it after the flag.", place=place)
    return KeptTeam(
        await season_team(db, campaign, player), await garage_of(db, campaign.row.guild_id), frozen
    )


async def seasons_of(db: Reader, guild_id: int, user_id: int) -> list[CampaignRow]:
    """Those on this server that they are in now."""
    places = await campaigns.places_of(db, user_id)
    return [
        row
        for row in await campaigns.on_server(db, guild_id)
        if row.kind == SEASON and not row.ended_at and row.id in places and places[row.id].entered
    ]


async def change(host: Host, caller: Caller, campaign_id: int, deed: str) -> None:
    """With no campaign, the caller's own team."""
    async with host.db.write() as tx:
        if not campaign_id:
            kept = await own(tx, caller.server, caller.id)
            await servers.ensure(tx, caller.server)
            await teams.save_own(tx, caller.server, caller.id, TEAM_GAME.key, kept.garage.do(kept.team, deed))
            return
        campaign = await load(tx, campaign_id, caller)
        player = campaign.entrant(caller.id, caller)
        kept = await in_season(tx, campaign, player)
        if kept.frozen:
            raise RefusedError(kept.frozen)
        result, _ = await teams.in_season(tx, player.id)
        await teams.save_in_season(tx, player.id, result, kept.garage.do(kept.team, deed))
