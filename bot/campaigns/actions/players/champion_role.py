"""The role that a campaign's champion holds, until the next title is won for it."""

from bot.campaigns.actions.loading import organising
from bot.campaigns.letters import MoveRole
from bot.campaigns.store import campaigns
from bot.campaigns.store.campaigns import CampaignRow, PlayerRow
from bot.runtime import outbox
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import RoleMention, sentence
from bot.servers.actions import logbook
from bot.servers.store import servers
from rules.core.model import RefusedError


async def require_powerless(db: Reader, guild_id: int, role_id: int) -> None:
    """Discord's permissions are for the screen to check. These are the bot's own."""
    if role_id == (await servers.get(db, guild_id)).organiser_role:
        raise RefusedError("That is the organisers' role. Choose one that grants nothing.")


async def choose(host: Host, caller: Caller, campaign_id: int, role_id: int | None) -> None:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        campaign.require_live()
        if role_id:
            await require_powerless(tx, caller.server, role_id)
        campaign.row.champion_role = role_id
        await campaign.save(tx)
        role = RoleMention(role=role_id) if role_id else "none"
        await campaign.log(tx, caller, "set its champion's role to {role}", role=role)


async def move(tx: Transaction, row: CampaignRow) -> None:
    if row.champion_role:
        await outbox.post(
            tx, row.guild_id, outbox.server_lane(row.guild_id), MoveRole(role=row.champion_role)
        )


async def changes(db: Reader, guild_id: int, role_id: int) -> list[tuple[PlayerRow, bool, bool]]:
    """Each player to note as holding it or not, and whether their account should have it. One person may be
    both the last champion and the new one."""
    champions = await campaigns.latest_champions(db, guild_id, role_id)
    users, ids = {one.user_id for one in champions}, {one.id for one in champions}
    past = [one for one in await campaigns.role_holders(db, guild_id, role_id) if one.id not in ids]
    return [(one, False, one.user_id in users) for one in past] + [
        (one, True, True) for one in champions if one.holds_role != role_id
    ]


async def note(host: Host, player: PlayerRow, role_id: int | None) -> None:
    async with host.db.write() as tx:
        await campaigns.note_role(tx, player.id, role_id)


async def note_failure(host: Host, guild_id: int, role_id: int, why: str) -> None:
    told = sentence(
        "I couldn't move the champion's role, {role}. {why}", role=RoleMention(role=role_id), why=why
    )
    async with host.db.write() as tx:
        await logbook.log(tx, guild_id, told)
