"""An organiser opens, sets, starts and closes a campaign, and follows it with another."""

import re
from dataclasses import dataclass, field
from itertools import count

from bot.campaigns.actions import endings, first_day, ledger, noticeboard
from bot.campaigns.actions.campaign import Campaign, of_row, organising
from bot.campaigns.actions.kind import Kind
from bot.campaigns.actions.players import lasting_mobs
from bot.campaigns.store import campaigns
from bot.campaigns.store.campaigns import CampaignRow, PlayerRow
from bot.campaigns.store.posts import Post
from bot.games.actions.lobby import lobbies
from bot.people import dates
from bot.people import store as people
from bot.runtime.database import Transaction
from bot.runtime.host import MINUTE, Caller, Host
from bot.screens import markup
from bot.servers.actions import logbook
from bot.servers.store import servers
from rules.campaigns.settings import LADDER
from rules.core import wording
from rules.core.engine.setup import Setting
from rules.core.model import RefusedError
from rules.core.spelling import folded
from rules.registry import MAIN_GAME

LIVE_A_SERVER = 20
NAME_LENGTH = 50
_NEVER = ("never", "none", "off")


@dataclass(frozen=True)
class Plan:
    kind: Kind
    name: str | None = None
    ends: str | None = None
    mode: str | None = None
    settings: dict[str, str] = field(default_factory=dict)


async def create(host: Host, caller: Caller, plan: Plan, channel_id: int) -> Post:
    async with host.db.write() as tx:
        await logbook.require_organiser(tx, caller)
        campaign = await _open(tx, caller, plan, plan.kind.noun.capitalize(), channel_id)
        return await noticeboard.reserve(tx, campaign, noticeboard.SIGN_UP, 0, channel_id)


async def _open(tx: Transaction, caller: Caller, plan: Plan, usual_name: str, channel_id: int) -> Campaign:
    others = await campaigns.on_server(tx, caller.server)
    if plan.kind.key == LADDER and await campaigns.ladder(tx, caller.server):
        raise RefusedError(
            "This server has a ladder already. End it with `/ladder close`, or use `/campaign season`."
        )
    if sum(not row.ended_at for row in others) >= LIVE_A_SERVER:
        raise RefusedError(f"This server has {LIVE_A_SERVER} campaigns running, the limit. Close one first.")
    taken = {folded(row.name) for row in others}
    name = " ".join((plan.name or "").split())
    if folded(name) in taken:
        raise RefusedError("This server has had a campaign of that name. Pick another.")
    if not wording.plain(name):
        numbered = (usual_name if n == 1 else f"{usual_name[: NAME_LENGTH - 5]} {n}" for n in count(1))
        name = next(one for one in numbered if folded(one) not in taken)
    usual_mode = MAIN_GAME.modes(MAIN_GAME.stock())[0].key
    game, _, mode = await lobbies.find_mode(tx, caller.server, plan.kind.mode or plan.mode or usual_mode)
    if not mode.listed or mode.fewest > 2:
        raise RefusedError(f"{mode.title} is not a mode for two rivals. Pick another.")
    await servers.ensure(tx, caller.server)
    row = CampaignRow(
        0,
        caller.server,
        channel_id,
        plan.kind.key,
        name,
        game.key,
        mode.key,
        ledger.new_revision(),
        dict(plan.settings),
    )
    row.ends_at = await _last_day(tx, caller, plan.ends) if plan.ends else None
    await campaigns.save(tx, row)
    campaign = await of_row(tx, row)
    await campaign.log(tx, caller, f"opened this {plan.kind.noun}")
    return campaign


async def last_date(host: Host, caller: Caller, typed: str) -> str:
    """A last day as it was typed, checked and made short."""
    if folded(typed) in _NEVER:
        return _NEVER[0]
    zone = (await people.get(host.db.read, caller.id)).time_zone
    return dates.read_date(typed, dates.today(host.db.now(), zone), ahead=True).isoformat()


async def _last_day(tx: Transaction, caller: Caller, typed: str) -> int | None:
    if folded(typed) in _NEVER:
        return None
    zone = (await people.get(tx, caller.id)).time_zone
    ends_at = dates.end_of(dates.read_date(typed, dates.today(tx.now, zone), ahead=True), zone)
    if ends_at <= tx.now:
        raise RefusedError("That date has passed. Give the last day of play.")
    return ends_at


def last_minute(ends_at: int) -> str:
    """Midnight would show as the day after the last."""
    return markup.when(ends_at - MINUTE, "f")


async def start(host: Host, caller: Caller, campaign_id: int) -> str:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        await first_day.begin(tx, campaign)
        await campaign.log(tx, caller, "started it")
        await endings.carry_on(tx, campaign)
        return await _started(tx, campaign)


async def _started(tx: Transaction, campaign: Campaign) -> str:
    players, home = (
        wording.counted(len(campaign.entered), "player"),
        markup.channel(await noticeboard.home(tx, campaign)),
    )
    return f"{campaign.title} has started with {players}. Its standings keep themselves up to date in {home}."


async def close(
    host: Host, caller: Caller, campaign_id: int, final: bool | None, status: str | None = None
) -> str:
    """Its settings say whether there is a final, unless `final` does. `status` is what the organiser
    saw, so that a second tap cannot end the final that the first one called."""
    async with organising(host, caller, campaign_id) as (tx, campaign):
        campaign.require_live()
        if status not in (None, campaign.row.status):
            raise RefusedError(f"{campaign.title} has moved on since you asked. See `/campaign show`.")
        wanted = campaign.kind.has_final(campaign) if final is None else final
        await endings.close(tx, campaign, final=campaign.row.status == "running" and wanted)
        await campaign.log(tx, caller, "closed it" if campaign.row.ended_at else "called the final")
        await endings.carry_on(tx, campaign)
        if campaign.row.ended_at:
            return await endings.proclamation(tx, campaign)
        return f"{campaign.who(*await endings.finalists(tx, campaign))} play the final of {campaign.title}."


def require_season_to_follow(campaign: Campaign) -> None:
    if campaign.row.followed_by:
        raise RefusedError(f"The season after {campaign.title} is open already. See `/campaign list`.")
    if not campaign.row.ended_at:
        campaign.require_started()
        if not any(record.games for record in campaign.standings.records.values()):
            raise RefusedError(
                f"{campaign.title} has no results yet, so it is the new season. "
                "To be rid of it, use `/campaign close`."
            )


async def next_season(
    host: Host, caller: Caller, campaign_id: int, name: str | None, ends: str | None
) -> str:
    """Close it if need be, and start another with the same players, settings and length."""
    async with organising(host, caller, campaign_id) as (tx, old):
        row = old.row
        require_season_to_follow(old)
        if not row.ended_at:
            await endings.close(tx, old, final=False)
            await endings.carry_on(tx, old)
        plan = Plan(old.kind, name, ends, row.mode, row.settings)
        new = await _open(tx, caller, plan, re.sub(r" \d{1,3}$", "", row.name), row.channel_id)
        row.followed_by, verdict = new.row.id, await endings.proclamation(tx, old)
        await old.save(tx)
        if ends is None and row.ends_at and row.started_at:
            new.row.ends_at = tx.now + row.ends_at - row.started_at
            await new.save(tx)
        for earlier in old.entered:
            if earlier.user_id or earlier.guest:
                player = PlayerRow(0, new.row.id, earlier.user_id, earlier.name, earlier.guest)
                await lasting_mobs.issue(tx, new, player, earlier.picks)
                await campaigns.save_player(tx, player)
                new.players[player.id] = player
        await noticeboard.publish(tx, new, noticeboard.SIGN_UP)
        if len(new.players) < 2 or not new.kind.starts_unprepared:
            return f"{verdict}\n{new.title} is open. Start it when its players are ready."
        await first_day.begin(tx, new)
        await endings.carry_on(tx, new)
        return f"{verdict}\n{await _started(tx, new)}"


async def _log_setting(tx: Transaction, campaign: Campaign, caller: Caller, deed: str) -> None:
    if campaign.kind.open_book and campaign.row.started_at:
        await noticeboard.proclaim(tx, campaign, caller, deed)
    else:
        await campaign.log(tx, caller, deed)


async def change(host: Host, caller: Caller, campaign_id: int, setting: Setting, value: str) -> None:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        campaign.require_live()
        if setting in campaign.kind.set_at_start and campaign.row.started_at:
            raise RefusedError("That can't change now that play has started.")
        campaign.row.settings[setting.key] = value
        await campaign.save(tx)
        await _log_setting(
            tx, campaign, caller, f"set “{setting.label}” to {setting.chosen(campaign.row.settings).label}"
        )
        await noticeboard.refresh(tx, campaign, noticeboard.SIGN_UP)


async def set_last_day(host: Host, caller: Caller, campaign_id: int, typed: str) -> None:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        campaign.require_live()
        ends_at = campaign.row.ends_at = await _last_day(tx, caller, typed)
        await campaign.save(tx)
        await _log_setting(
            tx, campaign, caller, f"set its end to {last_minute(ends_at) if ends_at else 'no date'}"
        )
        await endings.watch_the_date(tx, campaign)
        await endings.carry_on(tx, campaign)
