"""What campaigns hold about one person: a copy of it, and forgetting it."""

import json
from collections.abc import Mapping

from bot.campaigns.actions import noticeboard, schedule
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import load
from bot.campaigns.actions.players import lasting_mobs, withdrawals
from bot.campaigns.letters import TakeRole
from bot.campaigns.store import campaigns, entries, fixtures, held_letters, reports
from bot.campaigns.store.campaigns import PlayerRow
from bot.runtime import outbox
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import PersonalData
from bot.runtime.host import Host


class CampaignsData(PersonalData):
    key = "campaigns"

    async def export(self, db: Reader, user_id: int) -> Mapping[str, object]:
        """Other players appear only as their numbers in each campaign."""
        places = await campaigns.places_of(db, user_id)
        exported = [await _export(db, await load(db, key), player) for key, player in places.items()]
        opened = [
            {"server": str(row.guild_id), "campaign": row.name}
            for row in await campaigns.opened_by(db, user_id)
        ]
        return {"campaigns": {"campaigns": exported, "opened": opened}}

    async def forget(self, host: Host, tx: Transaction, user_id: int) -> None:
        await held_letters.forget(tx, user_id)
        for row in await campaigns.opened_by(tx, user_id):
            row.organiser_id = None
            await campaigns.save(tx, row)
        for campaign_id in await campaigns.places_of(tx, user_id):
            await _forget(host, tx, await load(tx, campaign_id), user_id)


async def _export(db: Reader, campaign: Campaign, player: PlayerRow) -> dict[str, object]:
    campaign_id = campaign.row.id
    return {
        "server": str(campaign.row.guild_id),
        "campaign": campaign.row.name,
        "kind": campaign.row.kind,
        "player": player.id,
        "name": player.name,
        "entered": player.entered,
        "champion": player.champion,
        "champion_role": player.holds_role and str(player.holds_role),
        "rank": (await campaign.kind.table(db, campaign)).ranks.get(player.id),
        "rating": campaign.standings.record(player.id).rating.shown,
        "picks": player.picks,
        "roster": [ride.model_dump() for ride in lasting_mobs.roster(campaign, player).values()],
        "history": list(map(json.loads, await entries.naming(db, campaign_id, player.id))),
        "fixtures": [
            {"players": one.players, "mode": one.mode, "due": one.due}
            for one in await fixtures.of_player(db, campaign_id, player.id)
        ],
        "open_reports": [
            report.result.model_dump(mode="json")
            for report in await reports.unsettled(db, campaign_id)
            if player.id in report.result.players
        ],
    }


async def _forget(host: Host, tx: Transaction, campaign: Campaign, user_id: int) -> None:
    """They are withdrawn if it is running. Their results stay, under no name."""
    player = campaign.find(user_id)
    assert player
    if role := player.holds_role:
        guild_id, player.holds_role = campaign.row.guild_id, None
        await outbox.post(tx, guild_id, outbox.server_lane(guild_id), TakeRole(role=role, member=user_id))
    player.user_id, player.name = None, f"Former player {player.id}"
    await campaigns.save_player(tx, player)
    for report in await reports.unsettled(tx, campaign.row.id):
        if player.id in report.result.players:
            report.waiting = [one for one in report.waiting if one != player.id]
            await reports.save(tx, report)
            await noticeboard.refresh(tx, campaign, noticeboard.REPORT, report.id)
    if player.entered and not campaign.row.ended_at:
        await withdrawals.withdraw(host, tx, campaign, player)
    for fixture in await fixtures.of_player(tx, campaign.row.id, player.id):
        await schedule.redraw(tx, campaign, fixture)
    for kind in (noticeboard.SIGN_UP, noticeboard.STANDINGS, noticeboard.BRACKET):
        await noticeboard.refresh(tx, campaign, kind)
