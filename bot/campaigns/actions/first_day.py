"""The start of a campaign."""

from random import SystemRandom

from bot.campaigns.actions import endings, noticeboard
from bot.campaigns.actions.campaign import Campaign
from bot.runtime.database import Transaction
from rules.campaigns import ladder
from rules.campaigns.history import Joined
from rules.core.model import RefusedError


async def begin(tx: Transaction, campaign: Campaign) -> None:
    """The caller then calls `endings.carry_on`."""
    row = campaign.row
    campaign.require_live()
    if row.started_at:
        raise RefusedError(f"{campaign.title} has started already.")
    if len(campaign.entered) < 2:
        raise RefusedError(
            f"{campaign.title} needs 2 players. They enter with `{campaign.kind.command} join`."
        )
    if row.ends_at and row.ends_at <= tx.now:
        raise RefusedError("Its last day has passed. Set another with `/campaign settings`.")
    row.status, row.started_at = "running", tx.now
    drawn = ladder.starting_order([player.id for player in campaign.entered], SystemRandom())
    await campaign.add(tx, Joined(players=drawn))
    await campaign.kind.begin(tx, campaign)
    await endings.watch_the_date(tx, campaign)
    await noticeboard.refresh(tx, campaign, noticeboard.SIGN_UP)
    await noticeboard.publish(tx, campaign, noticeboard.STANDINGS)
