"""What cannot be taken back is named and asked first: ending a campaign, or leaving one for good."""

from bot.campaigns.actions import endings, running_games, seasons
from bot.campaigns.actions.campaign import Campaign, addressed
from bot.campaigns.actions.loading import load, organised
from bot.campaigns.actions.players import entrants, withdrawals
from bot.campaigns.store import fixtures, reports
from bot.runtime.database import Reader
from bot.runtime.host import Caller, Host
from bot.screens.markup import shown
from bot.screens.requests import Tap
from bot.screens.screen import Component, Reply, Screen
from bot.screens.taps import Action
from bot.screens.text import lines
from rules.core import wording

CLOSE = Action("campaign-close", int, int, str)  # 1 with a final; its status when asked
NEXT_SEASON = Action("campaign-season", int, str, str)  # last day, name
LEAVE = Action("campaign-leave", int)
REMOVE = Action("campaign-remove", int, int)  # player
KEEP = Action("campaign-keep")

_BAR, _STAND_IN = "|", "\ue000"
"""A bar would split a button's id, and an escape could make a name too long for one."""


def _question(text: str, yes: Component) -> Screen:
    return Screen(text, [[yes, KEEP.button("Change nothing")]])


async def _dropped(db: Reader, campaign: Campaign) -> str | None:
    row = campaign.row
    decided = sum(map(len, (await running_games.decided_by_leaving(db, campaign)).values()))
    counts = {
        "running game": len(await fixtures.games_to_count(db, row.guild_id, row.id)) - decided,
        "open report": len(await reports.unsettled(db, row.id)),
        "unplayed fixture": await fixtures.count_unplayed(db, row.id),
    }
    lost = [wording.counted(count, thing) for thing, count in counts.items() if count]
    games = wording.counted(decided, "running game")
    return lines(
        f"⚠️ That may change: in {games}, a seat that was left counts as a loss first." if decided else None,
        f"⚠️ {wording.listed(lost)} will not count." if lost else None,
    )


async def _title_goes(db: Reader, campaign: Campaign) -> str:
    champions = await campaign.kind.champions(db, campaign)
    return (
        f"The title goes to {shown(campaign.who(*champions[:20]))}."
        if champions
        else "It will have no champion."
    )


async def close(host: Host, caller: Caller, campaign_id: int, final: bool | None) -> Screen:
    db, campaign = host.db.read, await organised(host.db.read, caller, campaign_id)
    campaign.require_live()
    row, top = campaign.row, await endings.finalists(db, campaign)
    wanted = campaign.kind.has_final(campaign) if final is None else final
    final = wanted and row.status == "running" and len(top) > 1
    then = (
        f"{shown(campaign.who(*top))} play its {campaign.finale}."
        if final
        else await _title_goes(db, campaign)
    )
    text = lines(f"End {campaign.title} now? This can't be undone.", then, await _dropped(db, campaign))
    return _question(text, CLOSE.button("End it", row.id, final, row.status, danger=True))


async def next_season(
    host: Host, caller: Caller, campaign_id: int, name: str | None, ends: str | None
) -> Reply:
    db, campaign = host.db.read, await organised(host.db.read, caller, campaign_id)
    seasons.require_season_to_follow(campaign)
    if campaign.row.ended_at:
        return await seasons.next_season(host, caller, campaign_id, name, ends)
    text = lines(
        f"End {campaign.title} now, and start its next season? This can't be undone.",
        await _title_goes(db, campaign),
        await _dropped(db, campaign),
    )
    last_day = (await seasons.last_date(db, caller, ends, host.db.now()) or "never") if ends else ""
    packed = (name or "").replace(_BAR, _STAND_IN)
    return _question(text, NEXT_SEASON.button("End it", campaign_id, last_day, packed, danger=True))


@NEXT_SEASON.handler
async def _next_season(tap: Tap, campaign_id: int, last_day: str, packed: str) -> None:
    name = packed.replace(_STAND_IN, _BAR)
    await tap.show(await seasons.next_season(tap.host, tap.caller, campaign_id, name, last_day or None))


async def leave(host: Host, caller: Caller, campaign_id: int) -> Reply:
    campaign = await load(host.db.read, campaign_id, caller)
    ask = ask_to_leave if withdrawals.is_for_good(campaign, host.db.now()) else entrants.leave
    return await ask(host, caller, campaign_id)


async def ask_to_leave(host: Host, caller: Caller, campaign_id: int) -> Screen:
    campaign = await load(host.db.read, campaign_id, caller)
    campaign.require_live()
    campaign.entrant(caller.id, caller)
    cost = "You give up your rank." if campaign.row.started_at else ""
    if withdrawals.is_for_good(campaign, host.db.now()):
        cost = "You can't join it again. Your results stand, but you can't win it."
    return _question(f"Leave {campaign.title}? {cost}", LEAVE.button("Leave it", campaign_id, danger=True))


async def remove(host: Host, caller: Caller, campaign_id: int, typed: str) -> Reply:
    campaign = await organised(host.db.read, caller, campaign_id)
    campaign.require_live()
    player = campaign.read_player(typed, caller)
    if not withdrawals.is_for_good(campaign, host.db.now()):
        return await entrants.remove(host, caller, campaign_id, player.id)
    text = f"Withdraw {shown(addressed(player))} from {campaign.title}? They can't join it again. Their results stand."
    return _question(text, REMOVE.button("Withdraw them", campaign_id, player.id, danger=True))


_close = CLOSE.runs(seasons.close)
_leave = LEAVE.runs(entrants.leave)
_remove = REMOVE.runs(entrants.remove)


@KEEP.handler
async def _keep(tap: Tap) -> None:
    await tap.show("Nothing has changed.")
