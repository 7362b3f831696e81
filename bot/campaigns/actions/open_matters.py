"""Everything on a server that waits for an organiser, and what they can do with a fixture."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.campaigns.actions import endings, fixture_lobbies, results, running_games, schedule
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import of_row
from bot.campaigns.actions.real_tables.reported_games import HOURS_TO_CONFIRM
from bot.campaigns.store import campaigns, fixtures, reports
from bot.campaigns.store.fixtures import Fixture
from bot.campaigns.store.reports import ReportRow
from bot.games.store.games import GameRow
from bot.runtime.database import Transaction
from bot.runtime.host import HOUR, Caller, Host
from bot.runtime.sentences import Moment, sentence
from bot.servers.actions import logbook
from rules.core.model import RefusedError

Matter = tuple[Campaign, ReportRow | Fixture | GameRow]


async def matters(host: Host, caller: Caller) -> list[Matter]:
    """Disputes, then overdue games and fixtures, then reports that nobody will confirm in good time."""
    db, now = host.db.read, host.db.now()
    live = [await of_row(db, row) for row in await campaigns.on_server(db, caller.server) if not row.ended_at]
    organised = [campaign for campaign in live if await campaign.is_organiser(db, caller)]
    if not organised:
        await logbook.require_organiser(db, caller)
    disputed, late, stuck = list[Matter](), list[Matter](), list[Matter]()
    for campaign in organised:
        row = campaign.row
        unsettled = await reports.unsettled(db, row.id)
        disputed += [(campaign, report) for report in unsettled if report.state == "disputed"]
        stuck += [
            (campaign, one) for one in unsettled if one.state == "waiting" and _is_stuck(campaign, one, now)
        ]
        late += [(campaign, game) for game in await running_games.overdue(db, campaign, now)]
        overdue = await schedule.late(db, campaign, await fixtures.overdue(db, row.id, now))
        late += [(campaign, fixture) for fixture in overdue]
    return disputed + late + stuck


def _is_stuck(campaign: Campaign, report: ReportRow, now: int) -> bool:
    """An opponent who is away puts it off, which matters if a round or the title waits for it."""
    holds_others_up = campaign.only_fixtures_count or campaign.time_is_up(now)
    if not (report.waiting and report.due):
        return True
    return holds_others_up and report.due > now + HOURS_TO_CONFIRM * HOUR


@asynccontextmanager
async def _ruling(
    host: Host, caller: Caller, fixture_id: int
) -> AsyncIterator[tuple[Transaction, Campaign, Fixture]]:
    async with host.db.write() as tx:
        campaign, fixture = await fixture_lobbies.find(tx, fixture_id, caller)
        await campaign.require_organiser(tx, caller)
        if fixture.state != "open":
            raise RefusedError("That fixture has been settled. Open `/campaign desk` again.")
        yield tx, campaign, fixture
        await endings.carry_on(tx, campaign)


async def walkover(host: Host, caller: Caller, fixture_id: int, winner: int) -> None:
    """With a `winner` of 0, everyone forfeits."""
    async with _ruling(host, caller, fixture_id) as (tx, campaign, fixture):
        await schedule.require_its_turn(tx, campaign, fixture)
        if winner and winner not in fixture.players:
            raise RefusedError("Pick a winner from that fixture's players.")
        winners = [winner] if winner else []
        results.require_may_rule(campaign, caller, fixture.players, winners, fixture.due or tx.now, tx.now)
        await results.walkover(host, tx, campaign, fixture, winners)
        ruled = "ruled {game} a walkover for {who}" if winner else "ruled {game} a forfeit by all"
        deed = sentence(ruled, game=schedule.versus(campaign, fixture), who=campaign.who(*winners))
        await results.log_ruling(tx, campaign, caller, fixture.players, deed)


async def extend(host: Host, caller: Caller, fixture_id: int) -> None:
    async with _ruling(host, caller, fixture_id) as (tx, campaign, fixture):
        if not schedule.overdue(fixture, tx.now):
            raise campaign.refusal(
                "That fixture has time already: it is {due}.", due=schedule.due_words(fixture)
            )
        schedule.allow_time(campaign, fixture, tx.now)
        await schedule.mark(tx, campaign, fixture, "open")
        game, when = schedule.versus(campaign, fixture), Moment(at=fixture.due or 0, style="date")
        await campaign.log(tx, caller, "gave {game} until {when}", game=game, when=when)


async def cancel(host: Host, caller: Caller, fixture_id: int) -> None:
    async with _ruling(host, caller, fixture_id) as (tx, campaign, fixture):
        if fixture.kind == "tie":
            raise RefusedError("A tie of a knockout needs a result. Give a walkover, or more time.")
        if campaign.kind.in_order:
            raise RefusedError(
                f"Each {campaign.kind.stage.lower()} here needs a result. Give a walkover, or more time."
            )
        results.require_may_rule(campaign, caller, fixture.players, [], fixture.due or tx.now, tx.now)
        await schedule.mark(tx, campaign, fixture, "cancelled")
        deed = sentence("cancelled {versus}", versus=schedule.versus(campaign, fixture))
        await results.log_ruling(tx, campaign, caller, fixture.players, deed)
