"""Counting a result, and an organiser's ways to put one right."""

from bot.campaigns.actions import endings, history_text, noticeboard, schedule
from bot.campaigns.actions.campaign import Campaign, organising
from bot.campaigns.actions.kind import Finish
from bot.campaigns.store import campaigns, entries, fixtures
from bot.campaigns.store.entries import EntryRow
from bot.campaigns.store.fixtures import Fixture
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from rules.campaigns.history import Played
from rules.core.model import SEAT_LETTERS, RefusedError

MOST_AT_A_TABLE = len(SEAT_LETTERS)


async def count(
    host: Host,
    tx: Transaction,
    campaign: Campaign,
    result: Played,
    fixture: Fixture | None,
    finish: Finish | None = None,
) -> int:
    """Returns the result's number. The caller then calls `endings.carry_on`."""
    result.departed = [player for player in result.players if not campaign.players[player].entered]
    await campaign.kind.score(tx, campaign, result, fixture, finish)
    if fixture:
        result.mode = result.mode or fixture.mode
        await schedule.mark(tx, campaign, fixture, "played")
    for player in map(campaign.players.__getitem__, result.players):
        player.refusals, player.refusal_warned = 0, False
        player.mustered |= campaign.brings_rosters(result.mode) and result.source == "table"
        await campaigns.save_player(tx, player)
    number = await campaign.add(
        tx, result, fixture_id=fixture.id if fixture else None, game_id=finish.game.id if finish else None
    )
    await campaign.kind.counted(host, tx, campaign, number, result, finish)
    return number


async def walkover(
    host: Host, tx: Transaction, campaign: Campaign, fixture: Fixture, winners: list[int]
) -> None:
    result = Played(players=fixture.players, winners=winners, at=tx.now, source="walkover")
    await noticeboard.publish(
        tx, campaign, noticeboard.RESULT, await count(host, tx, campaign, result, fixture)
    )


async def concede(host: Host, tx: Transaction, campaign: Campaign, fixture: Fixture, loser: int) -> None:
    await walkover(host, tx, campaign, fixture, [player for player in fixture.players if player != loser])


async def numbered(db: Reader, campaign: Campaign, number: int | None) -> EntryRow:
    """With no number, the latest result."""
    wanted = number if number is not None else await entries.last_result(db, campaign.row.id, void_too=True)
    if wanted is None:
        raise RefusedError(f"{campaign.title} has no result yet.")
    for stored in await entries.numbered(db, campaign.row.id, wanted, wanted):
        return stored
    raise RefusedError(
        f"{campaign.title} has no result {wanted}. See **Results** under `{campaign.kind.command} show`."
    )


def require_impartial(campaign: Campaign, caller: Caller, players: list[int]) -> None:
    if campaign.includes(players, caller):
        raise RefusedError(
            "You are in that game, so ask another organiser, or report it for your opponent to confirm."
        )


async def _amend(
    host: Host, tx: Transaction, campaign: Campaign, caller: Caller, stored: EntryRow, verb: str
) -> str:
    await campaign.kind.amend(host, tx, campaign, stored)
    await campaign.rewrite(tx, stored)
    deed = f"{verb} result {stored.number}: {history_text.summary(campaign, stored.entry)}"
    await noticeboard.proclaim(tx, campaign, caller, deed)
    await noticeboard.refresh(tx, campaign, noticeboard.RESULT, stored.number or 0)
    await endings.carry_on(tx, campaign)
    return f"You {deed}."


async def void(host: Host, caller: Caller, campaign_id: int, number: int | None) -> tuple[int, str]:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        stored = await numbered(tx, campaign, number)
        if stored.voided:
            raise RefusedError(f"Result {stored.number} is void already. To void another, give its number.")
        stored.voided = True
        if fixture := await fixtures.get(tx, stored.fixture_id):
            playable = fixture.kind != "challenge" and all(
                campaign.players[one].entered for one in fixture.players
            )
            again = playable and (not campaign.row.ended_at or await endings.reopen(tx, campaign))
            fixture.due, fixture.reminded = (
                max(fixture.due or 0, tx.now + schedule.time_to_play(campaign)),
                False,
            )
            await schedule.mark(tx, campaign, fixture, "open" if again else "cancelled")
        return stored.number or 0, await _amend(host, tx, campaign, caller, stored, "voided")


async def restore(host: Host, caller: Caller, campaign_id: int, number: int) -> str:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        stored = await numbered(tx, campaign, number)
        if not stored.voided:
            raise RefusedError(f"Result {number} counts already.")
        if fixture := await fixtures.get(tx, stored.fixture_id):
            if fixture.state == "played":
                raise RefusedError("That fixture has been played again. Void the newer result first.")
            await schedule.mark(tx, campaign, fixture, "played")
        stored.voided = False
        return await _amend(host, tx, campaign, caller, stored, "restored")


async def correct(
    host: Host,
    caller: Caller,
    campaign_id: int,
    number: int,
    winners: str,
    losers: str | None,
    at: int | None,
) -> str:
    """With no `losers`, the same people played."""
    async with organising(host, caller, campaign_id) as (tx, campaign):
        stored = await numbered(tx, campaign, number)
        result = stored.entry
        if stored.voided or not isinstance(result, Played):
            raise RefusedError(
                f"Number {number} is not a result that stands, so there is nothing to correct."
            )
        won = [player.id for player in campaign.read_players(winners, caller, also=result.players)]
        lost = [p.id for p in campaign.read_players(losers, caller, also=result.players)] if losers else None
        players = won + (lost if lost is not None else [one for one in result.players if one not in won])
        check_players(players, won)
        if set(players) != set(result.players) and (lost is None or stored.fixture_id):
            hint = "Void it instead." if stored.fixture_id else "To change who played, give `loser` too."
            raise RefusedError(f"Result {number} is between {campaign.who(*result.players)}. {hint}")
        require_impartial(campaign, caller, [*players, *result.players])
        result.players, result.winners, result.at = players, won, at or result.at
        result.refits = [refit for refit in result.refits if refit.player in players]
        return await _amend(host, tx, campaign, caller, stored, "corrected")


def check_players(players: list[int], winners: list[int]) -> None:
    if len(set(players)) < len(players):
        raise RefusedError("Name each player once: nobody can beat themselves.")
    if not winners or not 2 <= len(players) <= MOST_AT_A_TABLE:
        raise RefusedError(f"A result has a winner, and 2 to {MOST_AT_A_TABLE} players in all.")
