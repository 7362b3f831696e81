"""An organiser opens, sets, starts and closes a campaign, and follows it with another."""

import re
from dataclasses import dataclass, field
from datetime import date
from itertools import count

from bot.campaigns.actions import endings, ledger, noticeboard, running_games, subjects
from bot.campaigns.actions.campaign import Campaign, Kind
from bot.campaigns.actions.loading import of_row, organising
from bot.campaigns.actions.players import lasting_mobs
from bot.campaigns.actions.subjects import GameSubject
from bot.campaigns.store import campaigns
from bot.campaigns.store.campaigns import CampaignRow, PlayerRow
from bot.campaigns.store.posts import Post
from bot.people import dates
from bot.people import store as people
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Words, in_lines, sentence
from bot.servers.actions import logbook
from bot.servers.store import servers
from rules.campaigns.settings import TOP_CUT
from rules.core import wording
from rules.core.engine.setup import Setting
from rules.core.model import RefusedError
from rules.core.spelling import folded

LIVE_A_SERVER = 20
NAME_LENGTH = 50
_NEVER = ("never", "none", "off")


@dataclass(frozen=True)
class CampaignPlan:
    kind: Kind
    name: str | None = None
    ends: str | None = None
    mode: str | None = None
    settings: dict[str, str] = field(default_factory=dict)
    game: str | None = None


async def create(host: Host, caller: Caller, plan: CampaignPlan, channel_id: int) -> Post:
    async with host.db.write() as tx:
        await logbook.require_organiser(tx, caller)
        kind = plan.kind
        if plan.game and kind.mode:
            raise RefusedError(f"A {kind.noun} has its own game, so leave `game` out.")
        subject = await subjects.read(tx, caller.server, plan.game, kind.mode or plan.mode)
        ladders = await campaigns.ladders(tx, caller.server) if kind.climbs and not plan.name else []
        if any(subject.is_same(subjects.of(row)) for row in ladders):
            raise RefusedError(
                "This server has a ladder already for that. For another, give a `name` or a `game`. "
                "For its next season, use `/campaign season`."
            )
        title = await subjects.title(tx, caller.server, subject)
        usual = (
            f"{title[: NAME_LENGTH - len(kind.noun) - 1]} {kind.noun}" if title else kind.noun.capitalize()
        )
        campaign = await _open(tx, caller, plan, subject, usual, channel_id)
        return await noticeboard.reserve(tx, campaign, noticeboard.SIGN_UP, 0, channel_id)


async def _open(
    tx: Transaction,
    caller: Caller,
    plan: CampaignPlan,
    subject: GameSubject,
    usual_name: str,
    channel_id: int,
) -> Campaign:
    others = await campaigns.on_server(tx, caller.server)
    if sum(not row.ended_at for row in others) >= LIVE_A_SERVER:
        raise RefusedError(f"This server has {LIVE_A_SERVER} campaigns running, the limit. Close one first.")
    taken = {folded(row.name) for row in others}
    name = " ".join((plan.name or "").split())
    if folded(name) in taken:
        raise RefusedError("This server has had a campaign of that name. Pick another.")
    if not wording.plain(name):
        numbered = (usual_name if n == 1 else f"{usual_name[: NAME_LENGTH - 5]} {n}" for n in count(1))
        name = next(one for one in numbered if folded(one) not in taken)
    await servers.ensure(tx, caller.server)
    row = CampaignRow(
        0, caller.server, channel_id, plan.kind.key, name, subject.game, subject.mode, ledger.new_revision()
    )
    row.settings, row.scope, row.outside_game = dict(plan.settings), subject.scope, subject.outside_game
    row.organiser_id = caller.id
    row.ends_at = await _last_day(tx, caller, plan.ends) if plan.ends else None
    await campaigns.save(tx, row)
    campaign = await of_row(tx, row)
    await campaign.log(tx, caller, f"opened this {plan.kind.noun}")
    return campaign


async def last_date(db: Reader, caller: Caller, typed: str, now: int) -> date | None:
    if folded(typed) in _NEVER:
        return None
    return dates.read_date(typed, dates.today(now, (await people.get(db, caller.id)).time_zone), ahead=True)


async def _last_day(tx: Transaction, caller: Caller, typed: str) -> int | None:
    day = await last_date(tx, caller, typed, tx.now)
    ends_at = dates.end_of(day, (await people.get(tx, caller.id)).time_zone) if day else None
    if ends_at and ends_at <= tx.now:
        raise RefusedError("That date has passed. Give the last day of play.")
    return ends_at


async def start(host: Host, caller: Caller, campaign_id: int) -> Words:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        await endings.begin(tx, campaign)
        await campaign.log(tx, caller, "started it")
        await endings.carry_on(tx, campaign)
        return await _started(tx, campaign)


async def _started(tx: Transaction, campaign: Campaign) -> Words:
    players = wording.counted(len(campaign.entered), "player")
    started = "{title} has started with {players}. Its standings keep themselves up to date in {home}."
    return campaign.sentence(started, players=players, home=await noticeboard.home_link(tx, campaign))


async def close(host: Host, caller: Caller, campaign_id: int, final: int, status: str) -> Words:
    """`status` is what the organiser saw, so that a second tap cannot end the final that the first one called."""
    async with organising(host, caller, campaign_id) as (tx, campaign):
        campaign.require_live()
        if status != campaign.row.status:
            raise RefusedError(f"{campaign.title} has moved on since you asked. See `/campaign show`.")
        await running_games.count_left_seats(host, tx, campaign)
        await endings.close(tx, campaign, final=bool(final) and status == "running")
        await campaign.log(
            tx, caller, "closed it" if campaign.row.ended_at else f"called the {campaign.finale}"
        )
        await endings.carry_on(tx, campaign)
        if campaign.row.ended_at:
            return await endings.proclamation(tx, campaign)
        return campaign.sentence(
            "{who} play the {finale} of {title}.",
            finale=campaign.finale,
            who=campaign.who(*await endings.finalists(tx, campaign)),
        )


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
) -> Words:
    """Close it if need be, and start another with the same players, settings and length."""
    async with organising(host, caller, campaign_id) as (tx, old):
        row = old.row
        require_season_to_follow(old)
        if not row.ended_at:
            await running_games.count_left_seats(host, tx, old)
            await endings.close(tx, old, final=False)
            await endings.carry_on(tx, old)
        plan = CampaignPlan(old.kind, name, ends, settings=row.settings)
        new = await _open(
            tx, caller, plan, subjects.of(row), re.sub(r" \d{1,3}$", "", row.name), row.channel_id
        )
        row.followed_by, verdict = new.row.id, await endings.proclamation(tx, old)
        await old.save(tx)
        new.row.champion_role = row.champion_role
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
            return in_lines(verdict, f"{new.title} is open. Start it when its players are ready.")
        await endings.begin(tx, new)
        await endings.carry_on(tx, new)
        return in_lines(verdict, await _started(tx, new))


async def _log_setting(tx: Transaction, campaign: Campaign, caller: Caller, deed: Words) -> None:
    if campaign.kind.open_book and campaign.row.started_at:
        await noticeboard.proclaim(tx, campaign, caller, deed)
    else:
        await campaign.log(tx, caller, deed)


async def change(host: Host, caller: Caller, campaign_id: int, setting: Setting, value: str) -> None:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        campaign.require_live()
        if setting.key in [one.key for one in campaign.kind.set_at_start] and campaign.row.started_at:
            raise RefusedError("That can't change now that play has started.")
        if setting == TOP_CUT and campaign.row.status == "final":
            raise RefusedError(f"That can't change now that the {campaign.finale} has started.")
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
        deed = sentence("set its end to {when}", when=endings.last_minute(ends_at) if ends_at else "no date")
        await _log_setting(tx, campaign, caller, deed)
        await endings.watch_the_date(tx, campaign)
        await endings.carry_on(tx, campaign)
