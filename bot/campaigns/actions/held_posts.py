"""Posts that a channel refused: kept, shown at the desk, and sent once it works. No clock runs on one unseen."""

from collections import Counter

from bot.campaigns.actions import noticeboard, schedule
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import load, of_row
from bot.campaigns.letters import CallOrganiser, RedrawPost, TryChannel
from bot.campaigns.store import campaigns, fixtures, held_letters, posts, reports
from bot.campaigns.store.held_letters import HeldLetter
from bot.campaigns.store.posts import Post
from bot.campaigns.timers import ChallengeDue, HeldPostsDue, ReportDue, ReportReminderDue
from bot.runtime import outbox, timers
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import Listener, on_timer
from bot.runtime.host import DAY, HOUR, Caller, Host
from bot.runtime.outbox import Envelope, Letter, Notice
from bot.runtime.sentences import ChannelLink, sentence
from bot.servers.actions import logbook
from bot.servers.store import servers
from bot.servers.store.servers import Server
from rules.campaigns.settings import CHALLENGE_DAYS

_SHAPES: dict[str, type[Letter]] = {shape.kind: shape for shape in (RedrawPost, CallOrganiser, Notice)}
BETWEEN_TRIES = HOUR
_KEPT = 30 * DAY
"""How long a channel goes on being tried, and a plain notice is worth sending."""


def _target(server: Server, held: HeldLetter) -> int:
    """Where it belongs now, if the server has chosen another channel since."""
    is_challenge = f":{noticeboard.CHALLENGE}:" in held.body.get("post", "")
    return (is_challenge and server.games_channel) or server.results_channel or held.channel_id


async def waiting(db: Reader, guild_id: int) -> Counter[int]:
    """How many, by the channel that refuses them."""
    server = await servers.get(db, guild_id)
    return Counter(_target(server, held) for held in await held_letters.on_server(db, guild_id))


async def _try_at(tx: Transaction, guild_id: int, when: int) -> None:
    await timers.start(tx, guild_id, HeldPostsDue(server=guild_id), when, by_calendar=True)


async def _hold(tx: Transaction, refused: Envelope) -> None:
    guild_id, server = refused.guild_id, await servers.get(tx, refused.guild_id)
    homes = {server.results_channel, *(row.channel_id for row in await campaigns.on_server(tx, guild_id))}
    if refused.kind == Notice.kind and refused.address not in homes:
        return
    earlier = await held_letters.on_server(tx, guild_id)
    new = HeldLetter(0, guild_id, refused.address, refused.kind, refused.body, tx.now)
    if not any(one.body == new.body for one in earlier):
        await held_letters.add(tx, new)
    for old in earlier:
        if old.kind != RedrawPost.kind and old.since < tx.now - _KEPT:
            await held_letters.remove(tx, old)
    if _target(server, new) != new.channel_id:
        await _try_at(tx, guild_id, tx.now)
    elif not any(one.channel_id == new.channel_id for one in earlier):
        await _try_at(tx, guild_id, tx.now + BETWEEN_TRIES)
        line = "I can't post in {channel}, so campaign posts are waiting. See `/campaign desk`."
        await logbook.log(tx, guild_id, sentence(line, channel=ChannelLink(channel=new.channel_id)))


@on_timer(HeldPostsDue)
async def on_held_posts_due(host: Host, tx: Transaction, timer: HeldPostsDue) -> None:
    for channel_id in await waiting(tx, timer.server):
        await outbox.post(tx, timer.server, outbox.channel_lane(channel_id), TryChannel())
    if any(one.since > tx.now - _KEPT for one in await held_letters.on_server(tx, timer.server)):
        await _try_at(tx, timer.server, tx.now + BETWEEN_TRIES)


async def try_now(host: Host, caller: Caller) -> None:
    async with host.db.write() as tx:
        await logbook.require_organiser(tx, caller)
        await _try_at(tx, caller.server, tx.now)


async def release(host: Host, guild_id: int, channel_id: int) -> None:
    """That channel works. One transaction each, since there may be hundreds."""
    server = await servers.get(host.db.read, guild_id)
    for held in await held_letters.on_server(host.db.read, guild_id):
        if _target(server, held) != channel_id:
            continue
        async with host.db.write() as tx:
            await held_letters.remove(tx, held)
            letter = _SHAPES[held.kind].model_validate(held.body)
            if isinstance(letter, RedrawPost) and (post := await posts.get(tx, letter.post)):
                if post.channel_id != channel_id:
                    post.channel_id, post.message_id = channel_id, None
                    await posts.save(tx, post)
                await _restart_clock(tx, await load(tx, post.campaign_id), post)
            await outbox.post(tx, guild_id, outbox.channel_lane(channel_id), letter)


async def _restart_clock(tx: Transaction, campaign: Campaign, post: Post) -> None:
    if post.kind == noticeboard.BILL:
        for fixture in await fixtures.on_bill(tx, post.subject):
            schedule.allow_time(campaign, fixture, tx.now)
            await fixtures.save(tx, fixture)
        await schedule.announce(tx, campaign)
    elif post.kind == noticeboard.REPORT:
        await timers.stop(tx, ReportDue(report=post.subject))
        if (report := await reports.get(tx, post.subject)) and report.due:
            report.due = tx.now + 2 * DAY
            await reports.save(tx, report)
        await campaign.wake(tx, ReportReminderDue(report=post.subject), tx.now + DAY)
    elif post.kind == noticeboard.CHALLENGE:
        challenge = await fixtures.get(tx, post.subject)
        if challenge and challenge.state == "asked" and challenge.due:
            challenge.due = tx.now + max(1, campaign.amount(CHALLENGE_DAYS)) * DAY
            await fixtures.save(tx, challenge)
            await campaign.wake(tx, ChallengeDue(fixture=challenge.id), challenge.due)


class ChannelNews(Listener):
    key = "campaigns"

    async def results_moved(self, tx: Transaction, guild_id: int) -> None:
        for row in await campaigns.on_server(tx, guild_id):
            if row.started_at and not row.ended_at:
                await noticeboard.publish(tx, await of_row(tx, row), noticeboard.STANDINGS)
        if await waiting(tx, guild_id):
            await _try_at(tx, guild_id, tx.now)

    async def undelivered(self, host: Host, envelope: Envelope, *, refused: bool) -> None:
        if refused and envelope.kind in _SHAPES and envelope.lane == outbox.channel_lane(envelope.address):
            async with host.db.write() as tx:
                await _hold(tx, envelope)
