"""Fixtures: announcing them, reminding of them, and keeping their order."""

from collections.abc import Sequence
from itertools import groupby

from bot.campaigns.actions import noticeboard
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import load
from bot.campaigns.store import fixtures, held_letters, posts, reports
from bot.campaigns.store.fixtures import Fixture, State
from bot.campaigns.timers import FixturesDue
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import DAY, Host
from bot.runtime.sentences import Moment, Sentence, Words, joined, sentence
from rules.campaigns import knockout
from rules.campaigns.settings import ROUND_DAYS
from rules.core.model import RefusedError

_PLAYERS_A_BILL = 24
_FIXTURES_A_STORY = 4
_NAMED = 150
"""The most overdue fixtures that one reminder lists."""


def time_to_play(campaign: Campaign) -> int:
    return campaign.amount(ROUND_DAYS) * DAY


def allow_time(campaign: Campaign, fixture: Fixture, now: int) -> None:
    """At least a whole round's, from now."""
    fixture.due, fixture.reminded = max(fixture.due or 0, now + time_to_play(campaign)), False


def versus(campaign: Campaign, fixture: Fixture) -> Sentence:
    return joined(" v ", map(campaign.who, fixture.players))


def stage(campaign: Campaign, fixture: Fixture) -> str:
    if fixture.kind == "tie":
        seeded = campaign.standings.seeded
        return knockout.round_name(seeded, fixture.round) if seeded else "Knockout"
    if fixture.kind != "battle":
        return fixture.kind.title()
    return f"{campaign.kind.stage} {fixture.round}"


async def announce(tx: Transaction, campaign: Campaign) -> bool:
    """Post the fixtures whose turn has come, and wake at the next due date. Returns whether any is left."""
    campaign_id, kind, current = campaign.row.id, campaign.kind, None
    # The next round of a schedule opens when the last is played, or due if they need not be in order.
    if kind.scheduled or kind.in_order:
        current = await fixtures.earliest_round(tx, campaign_id, None if kind.in_order else tx.now)
    bills = []
    for (_, briefed), listed in groupby(
        await fixtures.unannounced(tx, campaign_id, current), lambda one: one[1:]
    ):
        ids, size = [one[0] for one in listed], _FIXTURES_A_STORY if briefed else _fixtures_a_bill(campaign)
        bills += [ids[start : start + size] for start in range(0, len(ids), size)]
    if bills:
        await fixtures.put_on_bills(tx, bills, tx.now + time_to_play(campaign))
        await noticeboard.publish_new(tx, campaign, noticeboard.BILL, [bill[0] for bill in bills])
    if due := await fixtures.next_reminder(tx, campaign_id):
        await campaign.wake(tx, FixturesDue(campaign=campaign_id), due, by_calendar=True)
    return bool(due or await fixtures.count_unplayed(tx, campaign_id))


def _fixtures_a_bill(campaign: Campaign) -> int:
    return _PLAYERS_A_BILL // (campaign.standings.seeded.size if campaign.standings.seeded else 2)


async def late(db: Reader, campaign: Campaign, due: Sequence[Fixture]) -> list[Fixture]:
    """Of overdue fixtures, those that are not being played, reported, or held back unseen."""
    guild_id, campaign_id = campaign.row.guild_id, campaign.row.id
    excused = await fixtures.under_way(db, guild_id) | await reported(db, campaign) if due else set()
    held = await held_letters.posts(db, guild_id)
    return [
        one
        for one in due
        if one.id not in excused
        and not (held and posts.key(campaign_id, noticeboard.BILL, one.bill or 0) in held)
    ]


@on_timer(FixturesDue)
async def on_fixtures_due(host: Host, tx: Transaction, timer: FixturesDue) -> None:
    campaign = await load(tx, timer.campaign)
    overdue = await late(tx, campaign, await fixtures.remind(tx, campaign.row.id))
    how = "Report it" if campaign.is_outside else "Play"
    heading = f"⏰ {campaign.title} · overdue. {how} from `/campaign fixtures`, or an organiser may give a walkover."
    lines = [
        (joined(": ", [stage(campaign, one), versus(campaign, one)]), one.players) for one in overdue[:_NAMED]
    ]
    if overdue[_NAMED:]:
        lines.append((joined("", [f"And {len(overdue) - _NAMED} more."]), []))
    await noticeboard.call(tx, campaign, heading, lines)
    await announce(tx, campaign)


async def redraw(tx: Transaction, campaign: Campaign, fixture: Fixture) -> None:
    if fixture.kind == "challenge":
        await noticeboard.refresh(tx, campaign, noticeboard.CHALLENGE, fixture.id)
    elif fixture.bill:
        await noticeboard.refresh(tx, campaign, noticeboard.BILL, fixture.bill)


async def mark(tx: Transaction, campaign: Campaign, fixture: Fixture, state: State) -> None:
    fixture.state = state
    await fixtures.save(tx, fixture)
    await redraw(tx, campaign, fixture)


async def between(db: Reader, campaign: Campaign, players: Sequence[int]) -> list[Fixture]:
    """What these players have still to play, or to answer, earliest first."""
    mine = await fixtures.of_player(db, campaign.row.id, players[0])
    return [fixture for fixture in mine if set(fixture.players) == set(players)]


async def earlier_round(db: Reader, campaign: Campaign, fixture: Fixture) -> Fixture | None:
    """One that must be played before this."""
    waiting = await fixtures.unplayed(db, campaign.row.id) if campaign.kind.in_order else []
    return next((one for one in waiting if one.round < fixture.round), None)


async def require_its_turn(db: Reader, campaign: Campaign, fixture: Fixture) -> None:
    if first := await earlier_round(db, campaign, fixture):
        raise RefusedError(f"{stage(campaign, first)} comes first. See `/campaign fixtures`.")


async def reported(db: Reader, campaign: Campaign) -> set[int]:
    """The fixtures that open reports would settle."""
    taken: set[int] = set()
    for report in await reports.unsettled(db, campaign.row.id):
        theirs = await between(db, campaign, report.result.players)
        taken.update([fixture.id for fixture in theirs if fixture.id not in taken][:1])
    return taken


async def require_unreported(db: Reader, campaign: Campaign, fixture: Fixture) -> None:
    """Or the loser at a real table could be rid of the report by starting the game here."""
    if campaign.only_fixtures_count and fixture.id in await reported(db, campaign):
        raise RefusedError(
            "That fixture has been reported as played. It can be played here if the report is withdrawn or thrown out."
        )


async def given_up(db: Reader, campaign: Campaign, leaver: int) -> list[Fixture]:
    """A leaver's fixtures, but for those that have been played and wait to be confirmed."""
    played = await reported(db, campaign)
    theirs = await fixtures.of_player(db, campaign.row.id, leaver)
    return [fixture for fixture in theirs if fixture.id not in played or fixture.state == "asked"]


async def withdraw(tx: Transaction, campaign: Campaign, leaver: int) -> None:
    """A game that is under way is played out, so that leaving is no way out of a loss."""
    playing = await fixtures.under_way(tx, campaign.row.guild_id)
    for fixture in await given_up(tx, campaign, leaver):
        if fixture.id in playing:
            continue
        if len(fixture.players) > 2:
            fixture.players.remove(leaver)
            await mark(tx, campaign, fixture, "open")
        else:
            await mark(tx, campaign, fixture, "cancelled")


def overdue(fixture: Fixture, now: int) -> bool:
    return fixture.state == "open" and fixture.due is not None and fixture.due <= now


def due_words(fixture: Fixture) -> Words:
    return sentence("due {when}", when=Moment(at=fixture.due)) if fixture.due else "to come"
