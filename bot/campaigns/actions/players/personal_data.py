"""What campaigns hold about one person: a copy of it, and forgetting it."""

from collections.abc import Mapping
from typing import Any

from bot.campaigns.actions import noticeboard, schedule
from bot.campaigns.actions.campaign import load
from bot.campaigns.actions.players import lasting_mobs, withdrawals
from bot.campaigns.store import campaigns, entries, fixtures, posts, reports
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import PersonalData
from bot.runtime.host import Host
from bot.screens import markup


async def export_person(db: Reader, user_id: int) -> dict[str, Any]:
    """Ready for JSON. Other players appear only as their numbers in each campaign."""
    exported = []
    for campaign_id, player in (await campaigns.places_of(db, user_id)).items():
        campaign = await load(db, campaign_id)
        exported.append(
            {
                "server": str(campaign.row.guild_id),
                "campaign": campaign.row.name,
                "kind": campaign.row.kind,
                "player": player.id,
                "name": player.name,
                "entered": player.entered,
                "champion": player.champion,
                "rank": (await campaign.kind.table(db, campaign)).ranks.get(player.id),
                "rating": campaign.standings.record(player.id).rating.shown,
                "picks": player.picks,
                "roster": [ride.model_dump() for ride in lasting_mobs.roster(campaign, player).values()],
                "history": [
                    one.entry.model_dump(mode="json")
                    for one in await entries.naming(db, campaign_id, player.id)
                ],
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
        )
    return {"campaigns": exported}


async def forget_person(host: Host, tx: Transaction, user_id: int) -> None:
    """They are withdrawn from all that is running. Their results stay, under no name."""
    for campaign_id in await campaigns.places_of(tx, user_id):
        campaign = await load(tx, campaign_id)
        player, guild_id = campaign.find(user_id), campaign.row.guild_id
        assert player
        player.user_id, player.name = None, f"Former player {player.id}"
        await campaigns.save_player(tx, player)
        await campaigns.reword(tx, guild_id, markup.mention(user_id), "a former player")
        await posts.drop_letters_naming(tx, guild_id, markup.mention(user_id))
        for report in await reports.unsettled(tx, campaign_id):
            if player.id in report.result.players:
                report.waiting = [one for one in report.waiting if one != player.id]
                await reports.save(tx, report)
                await noticeboard.refresh(tx, campaign, noticeboard.REPORT, report.id)
        if player.entered and not campaign.row.ended_at:
            await withdrawals.withdraw(host, tx, campaign, player)
        for fixture in await fixtures.of_player(tx, campaign_id, player.id):
            await schedule.redraw(tx, campaign, fixture)
        for kind in (noticeboard.SIGN_UP, noticeboard.STANDINGS):
            await noticeboard.refresh(tx, campaign, kind)


class CampaignsData(PersonalData):
    key = "campaigns"

    async def export(self, db: Reader, user_id: int) -> Mapping[str, object]:
        return {"campaigns": await export_person(db, user_id)}

    async def forget(self, host: Host, tx: Transaction, user_id: int) -> None:
        await forget_person(host, tx, user_id)
