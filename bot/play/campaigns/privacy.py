"""What campaigns hold about one person: a copy of it, and forgetting it."""

from typing import Any

from bot.play import words
from bot.play.campaigns import board, rosters, schedule
from bot.play.campaigns.campaign import load
from bot.store.campaigns import campaigns, entries, fixtures, posts, reports
from bot.store.database import Reader, Transaction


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
                "roster": [ride.model_dump() for ride in rosters.roster(campaign, player).values()],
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


async def forget_person(tx: Transaction, user_id: int) -> None:
    """They keep their place under no name, so that nobody else's rank or record changes."""
    for campaign_id in await campaigns.places_of(tx, user_id):
        campaign = await load(tx, campaign_id)
        player, guild_id = campaign.find(user_id), campaign.row.guild_id
        assert player
        player.user_id, player.name = None, f"Former player {player.id}"
        player.entered &= bool(campaign.row.started_at)
        await campaigns.save_player(tx, player)
        await campaigns.reword(tx, guild_id, words.mention(user_id), "a former player")
        await posts.drop_letters_naming(tx, guild_id, words.mention(user_id))
        for fixture in await fixtures.of_player(tx, campaign_id, player.id):
            await schedule.mark(
                tx, campaign, fixture, "cancelled" if fixture.kind == "challenge" else fixture.state
            )
        for kind in (board.SIGN_UP, board.STANDINGS):
            await board.refresh(tx, campaign, kind)
