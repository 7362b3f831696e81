"""A campaign's start and end, and what follows any change between: the next fixtures, and the standings."""

from collections.abc import Sequence
from random import SystemRandom

from bot.campaigns.actions import noticeboard, schedule
from bot.campaigns.actions.campaign import Campaign, PairingJob
from bot.campaigns.actions.players import champion_role
from bot.campaigns.actions.standings.league_table import LeagueTable
from bot.campaigns.actions.tournaments import brackets
from bot.campaigns.store import campaigns, fixtures, reports
from bot.campaigns.store.campaigns import Status
from bot.campaigns.store.fixtures import Fixture
from bot.campaigns.store.reports import ReportRow
from bot.campaigns.timers import DeparturesDue, LastDayOver, PairingDue
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import DAY, MINUTE
from bot.runtime.sentences import Moment, Words, in_lines, sentence
from bot.servers.actions import logbook
from rules.campaigns import ladder
from rules.campaigns.history import Joined, Seeded
from rules.campaigns.settings import DAYS_TO_FINISH
from rules.core.model import RefusedError


async def begin(tx: Transaction, campaign: Campaign) -> None:
    """The caller then calls `carry_on`."""
    row = campaign.row
    campaign.require_live()
    if row.started_at:
        raise RefusedError(f"{campaign.title} has started already.")
    if len(campaign.entered) < 2:
        raise RefusedError(
            f"{campaign.title} needs 2 players. They enter with `{campaign.kind.command} join`."
        )
    if campaign.time_is_up(tx.now):
        raise RefusedError("Its last day has passed. Set another with `/campaign settings`.")
    row.status, row.started_at = "running", tx.now
    drawn = ladder.starting_order([player.id for player in campaign.entered], SystemRandom())
    await campaign.add(tx, Joined(players=drawn))
    await campaign.kind.begin(tx, campaign)
    await watch_the_date(tx, campaign)
    await noticeboard.refresh(tx, campaign, noticeboard.SIGN_UP)
    await noticeboard.publish(tx, campaign, noticeboard.STANDINGS)


async def carry_on(tx: Transaction, campaign: Campaign) -> None:
    """While its history is being replayed nothing is decided, and the replay calls this again."""
    row = campaign.row
    if row.status == "signing-up":
        await noticeboard.refresh(tx, campaign, noticeboard.SIGN_UP)
        return
    if row.replaying:
        return
    if row.ended_at:
        await _crown(tx, campaign)
    elif not await campaign.kind.is_settling(tx, campaign):
        await _play_on(tx, campaign)
    if row.started_at:
        await noticeboard.publish(tx, campaign, noticeboard.STANDINGS)
    if campaign.standings.seeded:
        await noticeboard.publish(tx, campaign, noticeboard.BRACKET)
    elif campaign.cut:
        await noticeboard.refresh(tx, campaign, noticeboard.BRACKET)


async def _play_on(tx: Transaction, campaign: Campaign) -> None:
    row, kind = campaign.row, campaign.kind
    if row.status == "running" and campaign.time_is_up(tx.now):
        if not await _waits(tx, campaign):
            await close(tx, campaign, final=kind.has_final(campaign))
    elif await pairing_due(tx, campaign, tx.now):
        await campaign.wake(tx, PairingDue(campaign=row.id), tx.now, by_calendar=True)
    elif row.status == "running" and await kind.is_decided(tx, campaign):
        await close(tx, campaign, final=kind.has_final(campaign), status="over")
    elif row.status == "final" and campaign.cut and not campaign.standings.seeded:
        await close(tx, campaign, final=True, status="over")
    elif campaign.standings.seeded and await brackets.advance(tx, campaign):
        await campaign.wake(tx, DeparturesDue(campaign=row.id), tx.now)
    elif not await schedule.announce(tx, campaign) and (row.status == "final" or kind.scheduled):
        await _finish(tx, campaign, "over")


async def pairing_due(db: Reader, campaign: Campaign, now: int) -> PairingJob | None:
    ready = campaign.row.status == "running" and not (campaign.row.replaying or campaign.time_is_up(now))
    return await campaign.kind.pairing(db, campaign) if ready else None


def last_minute(ends_at: int) -> Moment:
    """Midnight would show as the day after the last."""
    return Moment(at=ends_at - MINUTE, style="full")


def last_finish(campaign: Campaign) -> int | None:
    """When a game that runs past the last day goes to an organiser."""
    return campaign.row.ends_at and campaign.row.ends_at + DAYS_TO_FINISH * DAY


async def _waits(tx: Transaction, campaign: Campaign) -> bool:
    """A game that was begun or reported in time counts, so neither stalling nor a false report takes the title."""
    row = campaign.row
    return bool(
        await fixtures.games_to_count(tx, row.guild_id, row.id) or await reports.unsettled(tx, row.id)
    )


async def watch_the_date(tx: Transaction, campaign: Campaign) -> None:
    row = campaign.row
    if row.ends_at:
        await campaign.wake(tx, LastDayOver(campaign=row.id), row.ends_at, by_calendar=True)


async def finalists(db: Reader, campaign: Campaign) -> list[int]:
    """The best of those who could be champion."""
    return list(filter(campaign.may_win, (await campaign.kind.table(db, campaign)).ranks))[
        : campaign.cut or 2
    ]


async def close(tx: Transaction, campaign: Campaign, *, final: bool, status: Status = "closed") -> None:
    """SF-CAMP-LADDER-4."""
    if campaign.row.replaying:
        raise RefusedError(f"I am working out the standings of {campaign.title} again. Try in a moment.")
    row, top = campaign.row, await finalists(tx, campaign)
    if not final or len(top) < 2:
        await _finish(tx, campaign, status)
        return
    await _clear(tx, campaign)
    row.status = "final"
    await campaign.save(tx)
    if campaign.cut:
        await campaign.add(tx, Seeded(players=top))
        await brackets.advance(tx, campaign)
    else:
        await fixtures.save(tx, Fixture(0, row.id, "final", top, row.mode))
    await schedule.announce(tx, campaign)


async def _clear(tx: Transaction, campaign: Campaign) -> None:
    for game in await fixtures.games_to_count(tx, campaign.row.guild_id, campaign.row.id):
        text = campaign.sentence("🏅 This game no longer counts in {title}, which went on without it.")
        await noticeboard.tell_thread(tx, game, text)
    challenges, bills = await fixtures.cancel_unplayed(tx, campaign.row.id)
    await noticeboard.refresh_all(tx, campaign, noticeboard.CHALLENGE, challenges)
    await noticeboard.refresh_all(tx, campaign, noticeboard.BILL, bills)
    await lapse(tx, campaign, await reports.unsettled(tx, campaign.row.id))


async def lapse(tx: Transaction, campaign: Campaign, waiting: Sequence[ReportRow]) -> None:
    for report in waiting:
        report.state = "lapsed"
        await reports.save(tx, report)
        await noticeboard.refresh(tx, campaign, noticeboard.REPORT, report.id)


async def _finish(tx: Transaction, campaign: Campaign, status: Status) -> None:
    await _clear(tx, campaign)
    campaign.row.status, campaign.row.ended_at = status, tx.now
    await campaign.save(tx)
    await noticeboard.refresh(tx, campaign, noticeboard.SIGN_UP)
    if not await _crown(tx, campaign) and campaign.row.started_at:
        await noticeboard.say(tx, campaign, await proclamation(tx, campaign))


def may_reopen(campaign: Campaign) -> bool:
    """Only if a fixture ended it. A ladder cannot, once its next season has opened."""
    return campaign.row.status == "over" and not (campaign.kind.climbs and campaign.row.followed_by)


async def reopen(tx: Transaction, campaign: Campaign) -> bool:
    """After a result that its end rested on has been taken back."""
    row = campaign.row
    if not may_reopen(campaign):
        return False
    row.status, row.ended_at = (
        "final" if campaign.cut and campaign.standings.seeded else campaign.kind.reopens_to,
        None,
    )
    await campaign.save(tx)
    await _set_champions(tx, campaign, [])
    # Anyone who deleted their data after its end has yet to be withdrawn.
    await campaign.wake(tx, DeparturesDue(campaign=row.id), tx.now)
    return True


async def _set_champions(tx: Transaction, campaign: Campaign, champions: list[int]) -> bool:
    changed = [player for player in campaign.players.values() if player.champion != (player.id in champions)]
    for player in changed:
        player.champion = not player.champion
        await campaigns.save_player(tx, player)
    if changed:
        await champion_role.move(tx, campaign.row)
    return bool(changed)


async def _crown(tx: Transaction, campaign: Campaign) -> bool:
    """Returns whether the title changed hands."""
    changed = await _set_champions(tx, campaign, await campaign.kind.champions(tx, campaign))
    if changed:
        await noticeboard.say(tx, campaign, await proclamation(tx, campaign))
        await logbook.log(tx, campaign.row.guild_id, verdict(campaign))
    return changed


async def proclamation(db: Reader, campaign: Campaign) -> Words:
    """The verdict, with the tie-break if there was one, and why any leader was passed over."""
    table = await campaign.kind.table(db, campaign)
    scores = {player: table.columns[0].values[player] for player in table.ranks}
    winning = [score for player, score in scores.items() if campaign.players[player].champion]
    level = (
        winning
        and list(scores.values()).count(winning[0]) > 1
        and table.tie_break
        and not campaign.standings.seeded
    )
    return in_lines(verdict(campaign), tie_break(table) if level else "", _passed_over(campaign, table))


def _passed_over(campaign: Campaign, table: LeagueTable) -> Words:
    crowned = min((rank for one, rank in table.ranks.items() if campaign.players[one].champion), default=0)
    leaders = (
        one
        for one, rank in table.ranks.items()
        if rank < crowned or (rank == 1 and campaign.standings.record(one).wins)
    )
    idle = [one for one in leaders if not campaign.standings.record(one).has_played]
    if not idle:
        return ""
    return sentence("A champion must have played a game, which rules out {who}.", who=campaign.who(*idle[:5]))


def tie_break(table: LeagueTable) -> str:
    return f"Level on {table.columns[0].heading.lower()}: {table.tie_break}."


def verdict(campaign: Campaign) -> Words:
    champions = [player.id for player in campaign.players.values() if player.champion]
    if not champions:
        return f"{campaign.title} has ended with no champion."
    won = "🏆 {title} has ended. {who} takes the title of **{prize}**!"
    if len(champions) > 1:
        won = "🏆 {title} has ended. {who} share the title of **{prize}**!"
    return campaign.sentence(won, who=campaign.who(*champions[:20]), prize=campaign.kind.title)
