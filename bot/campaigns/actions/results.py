"""Counting a result."""

from collections.abc import Sequence

from bot.campaigns.actions import endings, noticeboard, schedule
from bot.campaigns.actions.campaign import Campaign, Occasion
from bot.campaigns.actions.tournaments import brackets
from bot.campaigns.store import campaigns, entries, fixtures, reports
from bot.campaigns.store.entries import EntryRow
from bot.campaigns.store.fixtures import Fixture
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import DAY, Caller, Host
from bot.runtime.sentences import Moment, Words
from rules.campaigns import knockout
from rules.campaigns.history import Awarded, Dropped, Played
from rules.core.model import SEAT_LETTERS, RefusedError

MOST_AT_A_TABLE = len(SEAT_LETTERS)
DAYS_FOR_ANOTHER = 3
"""How long an organiser's own game is left to the other organisers, if there are any."""


async def count(host: Host, tx: Transaction, campaign: Campaign, result: Played, occasion: Occasion) -> int:
    """Returns the result's number. The caller then calls `endings.carry_on`."""
    result.departed = [player for player in result.players if not campaign.players[player].entered]
    await campaign.kind.score(tx, campaign, result, occasion)
    if fixture := occasion.fixture:
        result.mode = result.mode or fixture.mode or None
        if fixture.kind == "tie":
            brackets.score(campaign, result, occasion)
        await schedule.mark(tx, campaign, fixture, "played")
        await _lapse_other_reports(tx, campaign, fixture, result)
    for player in map(campaign.players.__getitem__, result.players):
        player.refusals, player.refusal_warned = 0, False
        player.mustered |= campaign.brings_rosters(result.mode) and result.source == "table"
        await campaigns.save_player(tx, player)
    number = await campaign.add(tx, result, occasion)
    await campaign.kind.counted(host, tx, campaign, number, result)
    return number


async def _lapse_other_reports(tx: Transaction, campaign: Campaign, fixture: Fixture, result: Played) -> None:
    """With no fixture left they could never count, and would hold up the end."""
    may_replay = fixture.kind == "tie" and len(result.winners) > 1
    if campaign.only_fixtures_count and not may_replay:
        waiting = await reports.unsettled(tx, campaign.row.id)
        theirs = [one for one in waiting if set(one.result.players) == set(fixture.players)]
        if theirs and not await schedule.between(tx, campaign, fixture.players):
            await endings.lapse(tx, campaign, theirs)


async def walkover(
    host: Host, tx: Transaction, campaign: Campaign, fixture: Fixture, winners: list[int]
) -> None:
    row = campaign.row
    running = await fixtures.games_to_count(tx, row.guild_id, row.id) if fixture.game_id else []
    game = next((one for one in running if one.fixture_id == fixture.id), None)
    result = Played(players=fixture.players, winners=winners, at=tx.now, source="walkover", begun=bool(game))
    number = await count(host, tx, campaign, result, Occasion(fixture))
    await noticeboard.publish(tx, campaign, noticeboard.RESULT, number)
    if game:
        told = "🏅 This game's fixture in {title} is settled, as result {number}. Playing on changes nothing."
        await noticeboard.tell_thread(tx, game, campaign.sentence(told, number=number))


async def enter(tx: Transaction, campaign: Campaign, entry: Awarded | Dropped) -> int:
    """Add a reward or a penalty, and post it. Returns its number."""
    number = await campaign.add(tx, entry)
    await noticeboard.publish(tx, campaign, noticeboard.RESULT, number)
    await endings.carry_on(tx, campaign)
    return number


async def concede(host: Host, tx: Transaction, campaign: Campaign, fixture: Fixture, loser: int) -> None:
    """If nobody is left to win it, it is called off."""
    if winners := [one for one in fixture.players if one != loser and campaign.players[one].entered]:
        await walkover(host, tx, campaign, fixture, winners)
    else:
        await schedule.mark(tx, campaign, fixture, "cancelled")


async def concede_all(host: Host, tx: Transaction, campaign: Campaign, leaver: int) -> None:
    for fixture in await schedule.given_up(tx, campaign, leaver):
        await concede(host, tx, campaign, fixture, leaver)


async def effects(db: Reader, campaign: Campaign, number: int, result: Played) -> list[Words]:
    """What a result did to the standings, as far as that is known."""
    if campaign.row.replaying:
        return []
    if knockout.is_tie(result):
        return brackets.effects(campaign, result)
    return await campaign.kind.effects(db, campaign, number, result)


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


def is_own_loss(campaign: Campaign, caller: Caller, players: Sequence[int], winners: Sequence[int]) -> bool:
    """Only head to head: at a larger table a loser still has a place to gain."""
    return len(players) == 2 and bool(winners) and not campaign.includes(winners, caller)


def require_may_rule(
    campaign: Campaign, caller: Caller, players: Sequence[int], winners: Sequence[int], since: int, now: int
) -> None:
    """On a matter that has waited `since` then. A club may have one organiser, so none waits for ever."""
    until = since + DAYS_FOR_ANOTHER * DAY
    if (
        campaign.includes(players, caller)
        and now < until
        and not is_own_loss(campaign, caller, players, winners)
    ):
        raise campaign.refusal(
            "You are in that game, so ask another organiser, or settle it with your opponent. "
            "If it is still open {when}, you can rule on it, and I will say that you did.",
            when=Moment(at=until),
        )


async def log_ruling(
    tx: Transaction, campaign: Campaign, caller: Caller, players: Sequence[int], deed: Words
) -> None:
    """One that touches the organiser's own play is announced, and pings the others."""
    if campaign.includes(players, caller):
        others = [one for one in players if not campaign.includes([one], caller)]
        await noticeboard.proclaim(tx, campaign, caller, deed, others)
    else:
        await campaign.log(tx, caller, deed)


def check_players(players: list[int], winners: list[int]) -> None:
    if len(set(players)) < len(players):
        raise RefusedError("Name each player once: nobody can beat themselves.")
    if not winners or not 2 <= len(players) <= MOST_AT_A_TABLE:
        raise RefusedError(f"A result has a winner, and 2 to {MOST_AT_A_TABLE} players in all.")
