"""Results from real tables: reported, then confirmed, disputed or left to confirm themselves."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.campaigns.actions import endings, history_text, noticeboard, results, schedule, subjects
from bot.campaigns.actions.campaign import Campaign, Occasion
from bot.campaigns.actions.finding import meant
from bot.campaigns.actions.loading import load, with_campaign
from bot.campaigns.actions.players import lasting_mobs, withdrawals
from bot.campaigns.actions.real_tables import duplicates
from bot.campaigns.store import fixtures, reports
from bot.campaigns.store.fixtures import Fixture
from bot.campaigns.store.posts import Post
from bot.campaigns.store.reports import ReportRow, State
from bot.campaigns.timers import ReportDue, ReportReminderDue
from bot.people import dates
from bot.people import store as people
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import DAY, HOUR, Caller, Host
from bot.runtime.sentences import Moment, sentence
from rules.campaigns import scores
from rules.campaigns.history import Played
from rules.campaigns.settings import SELF_CONFIRM
from rules.core.model import RefusedError

HOURS_TO_CONFIRM = 48
REPORTS_A_PLAYER = 10
_NOTICE = 24 * HOUR


@dataclass(frozen=True)
class Claim:
    """A result as it was typed, or with players picked from a form."""

    winners: str | Sequence[int]
    losers: str | Sequence[int]
    played: str | None
    mode: str | None
    unfinished: str | None = None
    campaign_guessed: bool = False
    """Whether the campaign was taken to be the one that the reporter plays in."""
    score: str | None = None


def _read(campaign: Campaign, named: str | Sequence[int], caller: Caller) -> list[int]:
    if isinstance(named, str):
        return [player.id for player in campaign.read_players(named, caller)]
    if not set(named) <= set(campaign.standings.order):
        raise RefusedError(f"One of those players is not in {campaign.title} now.")
    return list(named)


async def date_played(
    db: Reader, caller: Caller, campaign_id: int, typed: str | None, now: int
) -> int | None:
    if typed is None:
        return None
    zone, campaign = (await people.get(db, caller.id)).time_zone, await load(db, campaign_id, caller)
    today = dates.today(now, zone)
    day = dates.read_date(typed, today, ahead=False)
    if day > today:
        raise RefusedError("That date is still to come. Give the day that you played.")
    if (started := campaign.row.started_at) and day < dates.today(started, zone):
        when = Moment(at=started, style="date")
        raise campaign.refusal("Only games since the start, {when}, count. Check the date.", when=when)
    return now if day == today else dates.end_of(day, zone) - DAY // 2


async def report(host: Host, caller: Caller, campaign_id: int, claim: Claim, channel_id: int) -> Post:
    async with host.db.write() as tx:
        campaign = await load(tx, campaign_id, caller)
        if command := campaign.kind.reported_with:
            raise RefusedError(f"Report the games of {campaign.title} with `{command}`.")
        campaign.require_started()
        winners = _read(campaign, claim.winners, caller)
        players = winners + _read(campaign, claim.losers, caller)
        unfinished = _read(campaign, claim.unfinished or "", caller)
        players = [one for one in players if one in winners or one not in unfinished] + unfinished
        results.check_players(players, winners)
        if claim.campaign_guessed and not campaign.includes(players, caller):
            await meant(tx, caller, None, organising=True)
        mode = await subjects.mode_in(tx, campaign.row, claim.mode)
        mode = mode or (campaign.row.mode if campaign.row.scope == "mode" else None)
        result = Played(
            players=players,
            winners=winners,
            at=await date_played(tx, caller, campaign_id, claim.played, tx.now) or tx.now,
            mode=mode,
            wagons=lasting_mobs.table_wagons(campaign, players, mode),
            unfinished=unfinished if campaign.places > 1 else [],
            score=scores.read(claim.score, players),
        )
        scores.require_fits(result)
        return await submit(host, tx, caller, campaign, result, channel_id)


async def submit(
    host: Host, tx: Transaction, caller: Caller, campaign: Campaign, result: Played, channel_id: int
) -> Post:
    """A player's report waits for their opponents. That of an organiser who did not play counts at once.
    A second report of one game confirms the first, or waits until someone says that it was another."""
    is_player = campaign.includes(result.players, caller)
    if not is_player and not await campaign.is_organiser(tx, caller):
        raise RefusedError("Only a player in that game, or an organiser, can report it.")
    campaign.require_playing(tx.now)
    reporter = result.reporter = campaign.entrant(caller.id, caller).id if is_player else 0
    undated = is_player and result.at == tx.now
    waiting = await duplicates.open_reports(tx, campaign, result, undated=undated)
    counted = await duplicates.results(tx, campaign, result, undated=undated)
    # A kind's own report is a form, filled in for one battle and sent once.
    typed = not campaign.kind.reported_with
    for first in waiting if typed else []:
        if duplicates.agree(campaign, result, first.result):
            number = await _second(host, tx, caller, campaign, first, reporter)
            kind, subject = (noticeboard.RESULT, number) if number else (noticeboard.REPORT, first.id)
            post = await noticeboard.find(tx, campaign, kind, subject)
            return post or await noticeboard.reserve(tx, campaign, kind, subject, channel_id)
    fixture = await _fixture_for(tx, campaign, result.players)
    duplicate = duplicates.named(counted, waiting) or await duplicates.in_another_campaign(
        tx, campaign, result
    )
    repeats = [
        one
        for one in counted
        if isinstance(one.entry, Played) and duplicates.agree(campaign, result, one.entry)
    ]
    if is_player or (typed and repeats):
        filed = await _file(tx, campaign, reporter, result, duplicate)
        return await noticeboard.reserve(tx, campaign, noticeboard.REPORT, filed.id, channel_id)
    number = await results.count(host, tx, campaign, result, Occasion(fixture))
    told = history_text.outcome(campaign, result)
    await campaign.log(tx, caller, "entered result {number}: {told}", number=number, told=told)
    if duplicate:
        text = f"⚠️ {campaign.title} · result {number} looks like a duplicate of {duplicate}. If so, void it."
        await noticeboard.say(tx, campaign, text, channel_id=channel_id)
    await endings.carry_on(tx, campaign)
    return await noticeboard.reserve(tx, campaign, noticeboard.RESULT, number, channel_id)


async def _second(
    host: Host, tx: Transaction, caller: Caller, campaign: Campaign, first: ReportRow, reporter: int
) -> int | None:
    """A report that says what an open one does is its confirmation."""
    if not first.reporter or (reporter and reporter not in first.waiting):
        post = await noticeboard.find(tx, campaign, noticeboard.REPORT, first.id)
        where = f": {noticeboard.link(campaign, post)}" if post else "."
        raise RefusedError(
            f"That game is reported already{where}\nIf there was another, report it once that one is settled."
        )
    if reporter:
        return await _agree(host, tx, campaign, first, reporter)
    return await _settle(host, tx, caller, campaign, first)


async def _fixture_for(db: Reader, campaign: Campaign, players: list[int]) -> Fixture | None:
    arranged = await schedule.between(db, campaign, players)
    playing = await fixtures.under_way(db, campaign.row.guild_id)
    free = [fixture for fixture in arranged if fixture.id not in playing]
    if campaign.only_fixtures_count:
        if not arranged:
            refusal = "{who} have no fixture left to play. See `/campaign fixtures`."
            if campaign.places > 1:
                refusal += " Name every player, with any who did not finish under `unfinished`."
            raise campaign.refusal(refusal, who=campaign.who(*players))
        if not free or (campaign.kind.in_order and free != arranged):
            raise RefusedError("That fixture is being played here on Discord, and will count by itself.")
    return next(iter(free), None)


async def _file(
    tx: Transaction, campaign: Campaign, reporter: int, result: Played, duplicate: str
) -> ReportRow:
    unsettled = await reports.unsettled(tx, campaign.row.id)
    if sum(other.reporter == reporter for other in unsettled) >= REPORTS_A_PLAYER:
        raise RefusedError(
            f"You have {REPORTS_A_PLAYER} reports open, the limit. Wait for one to be confirmed."
        )
    opponents = [player for player in result.players if reporter and player != reporter]
    waiting = [player for player in opponents if campaign.players[player].user_id]
    due = tx.now + HOURS_TO_CONFIRM * HOUR if campaign.has(SELF_CONFIRM) and not duplicate else None
    filed = ReportRow(0, campaign.row.id, reporter, result.model_dump_json(), waiting, due, duplicate)
    filed.waits_since = tx.now
    await reports.save(tx, filed)
    await campaign.wake(tx, ReportReminderDue(report=filed.id), tx.now + HOURS_TO_CONFIRM * HOUR - _NOTICE)
    return filed


async def find(db: Reader, report_id: int, caller: Caller | None) -> tuple[Campaign, ReportRow]:
    return await with_campaign(db, await reports.get(db, report_id), caller)


@asynccontextmanager
async def _answering(
    host: Host, caller: Caller, report_id: int
) -> AsyncIterator[tuple[Transaction, Campaign, ReportRow]]:
    async with host.db.write() as tx:
        campaign, found = await find(tx, report_id, caller)
        if not found.is_open:
            raise RefusedError("That report has been settled. An organiser can void or correct a result.")
        yield tx, campaign, found


def _opponent(campaign: Campaign, found: ReportRow, caller: Caller) -> int:
    opponents = [player for player in found.result.players if player != found.reporter]
    if not found.reporter:
        raise RefusedError("An organiser entered this, and settles it at `/campaign desk`.")
    if not campaign.includes(opponents, caller):
        raise campaign.refusal(
            "Only {who} can answer this. Organisers use `/campaign desk`.", who=campaign.who(*opponents)
        )
    return next(player for player in opponents if campaign.includes([player], caller))


async def confirm(host: Host, caller: Caller, report_id: int) -> bool:
    """Returns whether nobody else need confirm."""
    async with _answering(host, caller, report_id) as (tx, campaign, found):
        await _agree(host, tx, campaign, found, _opponent(campaign, found, caller))
        return not found.is_open


async def _agree(host: Host, tx: Transaction, campaign: Campaign, found: ReportRow, me: int) -> int | None:
    """Returns the result's number, if that made it count."""
    found.waiting = [player for player in found.waiting if player != me]
    if found.disputer == me:
        found.state, found.disputer, found.due = "waiting", None, None
        await campaign.wake(tx, ReportReminderDue(report=found.id), tx.now + _NOTICE)
    if found.waiting or found.state == "disputed":
        await _keep(tx, campaign, found, found.state)
        return None
    return await _count(host, tx, campaign, found)


async def dispute(host: Host, caller: Caller, report_id: int) -> None:
    async with _answering(host, caller, report_id) as (tx, campaign, found):
        me = _opponent(campaign, found, caller)
        if found.state == "disputed":
            raise RefusedError("It is disputed already, and waits for an organiser.")
        found.disputer, found.waits_since = me, tx.now
        await _keep(tx, campaign, found, "disputed")
        told = history_text.outcome(campaign, found.result)
        await campaign.log(
            tx, caller, "disputed a report that {told}. Settle it at `/campaign desk`", told=told
        )
        others = [player for player in found.result.players if player != me]
        post = await noticeboard.find(tx, campaign, noticeboard.REPORT, found.id)
        text = campaign.sentence(
            "⚖️ {title} · {others}: {who} disputes a report, which does not count until it is settled. {link}",
            others=campaign.who(*others),
            who=campaign.who(me),
            link=noticeboard.link(campaign, post) if post else "",
        )
        await noticeboard.call_organiser(tx, campaign, text, others)


async def withdraw(host: Host, caller: Caller, report_id: int) -> None:
    async with _answering(host, caller, report_id) as (tx, campaign, found):
        if not found.reporter:
            await campaign.require_organiser(tx, caller)
        elif not campaign.includes([found.reporter], caller):
            raise campaign.refusal(
                "Only {who}, who reported this, can withdraw it.", who=campaign.who(found.reporter)
            )
        await _close(host, tx, campaign, found, "withdrawn")


async def throw_out(host: Host, caller: Caller, report_id: int) -> None:
    async with _answering(host, caller, report_id) as (tx, campaign, found):
        await campaign.require_organiser(tx, caller)
        players = (
            [] if found.reporter and campaign.includes([found.reporter], caller) else found.result.players
        )
        results.require_may_rule(campaign, caller, players, [], found.waits_since, tx.now)
        deed = sentence("threw out a report that {told}", told=history_text.outcome(campaign, found.result))
        await results.log_ruling(tx, campaign, caller, players, deed)
        await _close(host, tx, campaign, found, "thrown-out")


async def settle(host: Host, caller: Caller, report_id: int, winner: int | None = None) -> None:
    """Count it as reported, or with another `winner`: 0 for a win that they all share."""
    async with _answering(host, caller, report_id) as (tx, campaign, found):
        await campaign.require_organiser(tx, caller)
        result = found.result
        if winner and winner not in result.players:
            raise RefusedError("Pick a winner from that game's players.")
        if winner is not None:
            winners = [winner] if winner else result.players
            result.winners, result.score = winners, result.score if winners == result.winners else {}
        # Against guests there is nobody to ask, and a club night cannot wait for days.
        if len(campaign.users(result.players)) > 1:
            results.require_may_rule(
                campaign, caller, result.players, result.winners, found.waits_since, tx.now
            )
        await _fixture_for(tx, campaign, result.players)
        await _settle(host, tx, caller, campaign, found)


async def _settle(
    host: Host, tx: Transaction, caller: Caller, campaign: Campaign, found: ReportRow
) -> int | None:
    deed = sentence("settled a report: {told}", told=history_text.outcome(campaign, found.result))
    await results.log_ruling(tx, campaign, caller, found.result.players, deed)
    return await _count(host, tx, campaign, found)


async def _keep(tx: Transaction, campaign: Campaign, found: ReportRow, state: State) -> None:
    found.state = state
    await reports.save(tx, found)
    await noticeboard.refresh(tx, campaign, noticeboard.REPORT, found.id)


async def _close(host: Host, tx: Transaction, campaign: Campaign, found: ReportRow, state: State) -> None:
    await _keep(tx, campaign, found, state)
    for player in found.result.players:
        if not campaign.players[player].entered:
            await withdrawals.release(host, tx, campaign, player)
    await endings.carry_on(tx, campaign)


async def _count(host: Host, tx: Transaction, campaign: Campaign, found: ReportRow) -> int | None:
    """Returns the result's number, unless its fixture has gone."""
    try:
        fixture = await _fixture_for(tx, campaign, found.result.players)
    except RefusedError:
        await _close(host, tx, campaign, found, "lapsed")
        return None
    found.state = "counted"
    await reports.save(tx, found)
    number = await results.count(host, tx, campaign, found.result, Occasion(fixture))
    if post := await noticeboard.find(tx, campaign, noticeboard.REPORT, found.id):
        await noticeboard.become(tx, campaign, post, noticeboard.RESULT, number)
    await _close(host, tx, campaign, found, "counted")
    return number


async def _put_off(tx: Transaction, campaign: Campaign, found: ReportRow) -> bool:
    """While an opponent is away, or its post cannot be seen."""
    if await noticeboard.is_held(tx, campaign, noticeboard.REPORT, found.id):
        return True
    back = max([await people.away_until(tx, user) for user in campaign.users(found.waiting)], default=0)
    if back > tx.now:
        await campaign.wake(tx, ReportReminderDue(report=found.id), back)
        found.due = found.due and back + _NOTICE
        await _keep(tx, campaign, found, found.state)
    return back > tx.now


@on_timer(ReportReminderDue)
async def on_report_reminder_due(host: Host, tx: Transaction, timer: ReportReminderDue) -> None:
    campaign, found = await find(tx, timer.report, None)
    if found.state != "waiting" or await _put_off(tx, campaign, found):
        return
    found.due = tx.now + _NOTICE if campaign.has(SELF_CONFIRM) and not found.duplicate else None
    await _keep(tx, campaign, found, found.state)
    if found.due:
        await campaign.wake(tx, ReportDue(report=found.id), found.due)
    if found.waiting and (post := await noticeboard.find(tx, campaign, noticeboard.REPORT, found.id)):
        text = campaign.sentence(
            "⏰ {title} · {who}, please confirm or dispute that {outcome}: {link}",
            who=campaign.who(*found.waiting),
            outcome=history_text.outcome(campaign, found.result),
            link=noticeboard.link(campaign, post),
        )
        if found.due:
            text = sentence("{ask}\nIt confirms itself {when}.", ask=text, when=Moment(at=found.due))
        await noticeboard.say(tx, campaign, text, found.waiting, post.channel_id)


@on_timer(ReportDue)
async def on_report_due(host: Host, tx: Transaction, timer: ReportDue) -> None:
    campaign, found = await find(tx, timer.report, None)
    if found.state != "waiting" or not found.due or await _put_off(tx, campaign, found):
        return
    # Silence confirms a game only once, and only if nobody has reported it otherwise.
    rivals = await duplicates.open_reports(tx, campaign, found.result)
    contrary = [
        one
        for one in rivals
        if not duplicates.agree(campaign, found.result, one.result)
        and not (one.id > found.id and duplicates.is_variant(found.result, one.result))
    ]
    if duplicate := duplicates.named(await duplicates.results(tx, campaign, found.result), contrary):
        found.duplicate, found.due = duplicate, None
        await _keep(tx, campaign, found, found.state)
    else:
        await _count(host, tx, campaign, found)
