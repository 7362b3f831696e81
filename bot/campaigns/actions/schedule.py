"""Fixtures: announcing them, reminding of them, and keeping their order."""

from collections.abc import Sequence

from bot.campaigns.actions import noticeboard
from bot.campaigns.actions.campaign import Campaign, load
from bot.campaigns.store import fixtures, reports
from bot.campaigns.store.fixtures import Fixture, State
from bot.campaigns.timers import FixturesDue
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import DAY, Host
from bot.runtime.sentences import Moment, Sentence, Words, joined, sentence
from rules.campaigns.settings import ROUND_DAYS
from rules.core.model import RefusedError

_FIXTURES_A_BILL = 12
_FIXTURES_A_STORY = 4


def time_to_play(campaign: Campaign) -> int:
    return campaign.amount(ROUND_DAYS) * DAY


def allow_time(campaign: Campaign, fixture: Fixture, now: int) -> None:
    """At least a whole round's, from now."""
    fixture.due, fixture.reminded = max(fixture.due or 0, now + time_to_play(campaign)), False


def versus(campaign: Campaign, fixture: Fixture) -> Sentence:
    return joined(" v ", map(campaign.who, fixture.players))


def stage(campaign: Campaign, fixture: Fixture) -> str:
    if fixture.kind != "battle":
        return fixture.kind.title()
    return f"{campaign.kind.stage} {fixture.round}"


async def announce(tx: Transaction, campaign: Campaign) -> list[Fixture]:
    """Post the fixtures whose turn has come, and wake at the next due date. Returns all that are open."""
    waiting = [one for one in await fixtures.unplayed(tx, campaign.row.id) if one.state == "open"]
    # The next round of a schedule opens when the last is played, or due if they need not be in order.
    kind = campaign.kind
    holding = [one.round for one in waiting if kind.in_order or (kind.scheduled and (one.due or 0) > tx.now)]
    current = min(holding, default=None)
    new = [
        f for f in waiting if not f.bill and f.kind != "challenge" and (current is None or f.round <= current)
    ]
    for number in dict.fromkeys(fixture.round for fixture in new):
        await _post_bills(tx, campaign, [fixture for fixture in new if fixture.round == number])
    if dues := [one.due for one in waiting if one.due and not one.reminded]:
        await campaign.wake(tx, FixturesDue(campaign=campaign.row.id), min(dues), by_calendar=True)
    return waiting


async def _post_bills(tx: Transaction, campaign: Campaign, new: Sequence[Fixture]) -> None:
    size = _FIXTURES_A_STORY if new[0].briefing else _FIXTURES_A_BILL
    for start in range(0, len(new), size):
        for fixture in new[start : start + size]:
            fixture.bill, fixture.due = new[start].id, fixture.due or tx.now + time_to_play(campaign)
            await fixtures.save(tx, fixture)
        await noticeboard.publish(tx, campaign, noticeboard.BILL, new[start].id)


@on_timer(FixturesDue)
async def on_fixtures_due(host: Host, tx: Transaction, timer: FixturesDue) -> None:
    campaign = await load(tx, timer.campaign)
    playing, late = await fixtures.under_way(tx, campaign.row.guild_id) | await reported(tx, campaign), []
    for fixture in await fixtures.unplayed(tx, campaign.row.id):
        if overdue(fixture, tx.now) and not fixture.reminded:
            fixture.reminded = True
            await fixtures.save(tx, fixture)
            if fixture.id not in playing:
                late.append(
                    (joined(": ", [stage(campaign, fixture), versus(campaign, fixture)]), fixture.players)
                )
    heading = (
        f"⏰ {campaign.title} · overdue. Play from `/campaign fixtures`, or an organiser may give a walkover."
    )
    await noticeboard.call(tx, campaign, heading, late)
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
