"""Counting a result, and an organiser's ways to put one right."""

from bot.campaigns.actions import endings, history_text, noticeboard, schedule
from bot.campaigns.actions.campaign import Campaign, Occasion, organising
from bot.campaigns.store import campaigns, entries, fixtures
from bot.campaigns.store.entries import EntryRow
from bot.campaigns.store.fixtures import Fixture
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Words, sentence
from rules.campaigns import scores
from rules.campaigns.history import Awarded, Dropped, Played
from rules.core.model import SEAT_LETTERS, RefusedError

MOST_AT_A_TABLE = len(SEAT_LETTERS)


async def count(host: Host, tx: Transaction, campaign: Campaign, result: Played, occasion: Occasion) -> int:
    """Returns the result's number. The caller then calls `endings.carry_on`."""
    result.departed = [player for player in result.players if not campaign.players[player].entered]
    await campaign.kind.score(tx, campaign, result, occasion)
    if fixture := occasion.fixture:
        result.mode = result.mode or fixture.mode
        await schedule.mark(tx, campaign, fixture, "played")
    for player in map(campaign.players.__getitem__, result.players):
        player.refusals, player.refusal_warned = 0, False
        player.mustered |= campaign.brings_rosters(result.mode) and result.source == "table"
        await campaigns.save_player(tx, player)
    number = await campaign.add(tx, result, occasion)
    await campaign.kind.counted(host, tx, campaign, number, result)
    return number


async def walkover(
    host: Host, tx: Transaction, campaign: Campaign, fixture: Fixture, winners: list[int]
) -> None:
    result = Played(players=fixture.players, winners=winners, at=tx.now, source="walkover")
    number = await count(host, tx, campaign, result, Occasion(fixture))
    await noticeboard.publish(tx, campaign, noticeboard.RESULT, number)


async def enter(tx: Transaction, campaign: Campaign, entry: Awarded | Dropped) -> int:
    """Add a reward or a penalty, and post it. Returns its number."""
    number = await campaign.add(tx, entry)
    await noticeboard.publish(tx, campaign, noticeboard.RESULT, number)
    await endings.carry_on(tx, campaign)
    return number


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
        raise RefusedError("You are in that game, so ask another organiser, or settle it with your opponent.")


async def _amend(
    host: Host, tx: Transaction, campaign: Campaign, caller: Caller, stored: EntryRow, verb: str
) -> Words:
    await campaign.kind.amend(host, tx, campaign, stored)
    await campaign.rewrite(tx, stored)
    number, summary = stored.number or 0, history_text.summary(campaign, stored.entry)
    deed = sentence("{verb} result {number}: {summary}", verb=verb, number=number, summary=summary)
    await noticeboard.proclaim(tx, campaign, caller, deed)
    await noticeboard.refresh(tx, campaign, noticeboard.RESULT, number)
    await endings.carry_on(tx, campaign)
    return sentence("You {deed}.", deed=deed)


async def void(host: Host, caller: Caller, campaign_id: int, number: int | None) -> tuple[int, Words]:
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
            schedule.allow_time(campaign, fixture, tx.now)
            await schedule.mark(tx, campaign, fixture, "open" if again else "cancelled")
        return stored.number or 0, await _amend(host, tx, campaign, caller, stored, "voided")


async def restore(host: Host, caller: Caller, campaign_id: int, number: int) -> Words:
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
    score: str | None = None,
) -> Words:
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
            raise campaign.refusal(
                "Result {number} is between {who}. {hint}",
                number=number,
                who=campaign.who(*result.players),
                hint=hint,
            )
        require_impartial(campaign, caller, [*players, *result.players])
        if score or (set(players), set(won)) != (set(result.players), set(result.winners)):
            result.score = scores.read(score, players)
        result.players, result.winners, result.at = players, won, at or result.at
        result.refits = [refit for refit in result.refits if refit.player in players]
        return await _amend(host, tx, campaign, caller, stored, "corrected")


def check_players(players: list[int], winners: list[int]) -> None:
    if len(set(players)) < len(players):
        raise RefusedError("Name each player once: nobody can beat themselves.")
    if not winners or not 2 <= len(players) <= MOST_AT_A_TABLE:
        raise RefusedError(f"A result has a winner, and 2 to {MOST_AT_A_TABLE} players in all.")
