"""Fixtures: drawing them up, announcing them, reminding of them, and mending them after a withdrawal."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from bot.play import words
from bot.play.campaigns import board
from bot.play.campaigns.campaign import Campaign, load
from bot.play.host import DAY, Host, on_timer
from bot.store import timers
from bot.store.campaigns import fixtures
from bot.store.campaigns.fixtures import Fixture, State
from bot.store.database import Reader, Transaction
from rules.campaigns import championship, linear, pairing
from rules.campaigns.settings import CHAMPIONSHIP, GAMES_EACH, LINEAR, ROUND_DAYS, USUAL_GAMES
from rules.core.model import RefusedError

_FIXTURES_A_BILL = 12
_FIXTURES_A_STORY = 4


def time_to_play(campaign: Campaign) -> int:
    return campaign.amount(ROUND_DAYS) * DAY


def versus(campaign: Campaign, fixture: Fixture) -> str:
    return " v ".join(map(campaign.who, fixture.players))


def stage(campaign: Campaign, fixture: Fixture) -> str:
    if fixture.kind != "battle":
        return fixture.kind.title()
    return f"{'Round' if campaign.row.kind == CHAMPIONSHIP else 'Battle'} {fixture.round}"


async def draw_up(tx: Transaction, campaign: Campaign) -> None:
    row, players = campaign.row, campaign.standings.order
    if row.kind == LINEAR:
        for number, mode in enumerate(linear.BATTLES, 1):
            await fixtures.save(tx, Fixture(0, row.id, "battle", list(players), mode, number))
    if row.kind == CHAMPIONSHIP:
        games = campaign.amount(GAMES_EACH) or min(len(players) - 1, USUAL_GAMES)
        for number, pairs in enumerate(championship.fixture_list(players, games), 1):
            due = tx.now + number * time_to_play(campaign)
            for pair in pairs:
                await fixtures.save(tx, Fixture(0, row.id, "battle", list(pair), row.mode, number, due=due))


async def announce(tx: Transaction, campaign: Campaign) -> list[Fixture]:
    """Post the fixtures whose turn has come, and wake at the next due date. Returns all that are open."""
    waiting = [one for one in await fixtures.unplayed(tx, campaign.row.id) if one.state == "open"]
    # A championship's next round opens when the last is played or due; a linear battle must be played.
    holding = [
        one.round
        for one in waiting
        if campaign.row.kind == LINEAR or (campaign.row.kind == CHAMPIONSHIP and (one.due or 0) > tx.now)
    ]
    current = min(holding, default=None)
    new = [
        f for f in waiting if not f.bill and f.kind != "challenge" and (current is None or f.round <= current)
    ]
    for number in dict.fromkeys(fixture.round for fixture in new):
        await _post_bills(tx, campaign, [fixture for fixture in new if fixture.round == number])
    if dues := [one.due for one in waiting if one.due and not one.reminded]:
        await timers.start(
            tx, campaign.row.guild_id, "fixtures-due", campaign.row.id, min(dues), by_calendar=True
        )
    return waiting


async def _post_bills(tx: Transaction, campaign: Campaign, new: Sequence[Fixture]) -> None:
    size = _FIXTURES_A_STORY if new[0].briefing else _FIXTURES_A_BILL
    for start in range(0, len(new), size):
        for fixture in new[start : start + size]:
            fixture.bill, fixture.due = new[start].id, fixture.due or tx.now + time_to_play(campaign)
            await fixtures.save(tx, fixture)
        await board.publish(tx, campaign, board.BILL, new[start].id)


@on_timer("fixtures-due")
async def _remind(host: Host, tx: Transaction, key: str) -> None:
    campaign = await load(tx, int(key))
    playing, late = await fixtures.under_way(tx, campaign.row.guild_id), []
    for fixture in await fixtures.unplayed(tx, campaign.row.id):
        if fixture.state == "open" and not fixture.reminded and fixture.due and fixture.due <= tx.now:
            fixture.reminded = True
            await fixtures.save(tx, fixture)
            if fixture.id not in playing:
                late.append((f"{stage(campaign, fixture)}: {versus(campaign, fixture)}", fixture.players))
    heading = (
        f"⏰ {campaign.title} · overdue. Play from `/campaign fixtures`, or an organiser may give a walkover."
    )
    await board.call(tx, campaign, heading, late)
    await announce(tx, campaign)


async def redraw(tx: Transaction, campaign: Campaign, fixture: Fixture) -> None:
    if fixture.kind == "challenge":
        await board.refresh(tx, campaign, board.CHALLENGE, fixture.id)
    elif fixture.bill:
        await board.refresh(tx, campaign, board.BILL, fixture.bill)


async def mark(tx: Transaction, campaign: Campaign, fixture: Fixture, state: State) -> None:
    fixture.state = state
    await fixtures.save(tx, fixture)
    await redraw(tx, campaign, fixture)


async def between(db: Reader, campaign: Campaign, players: Sequence[int]) -> list[Fixture]:
    """What these players have still to play, or to answer, earliest first."""
    mine = await fixtures.of_player(db, campaign.row.id, players[0])
    return [fixture for fixture in mine if set(fixture.players) == set(players)]


async def require_its_turn(db: Reader, campaign: Campaign, fixture: Fixture) -> None:
    if (
        campaign.row.kind == LINEAR
        and (first := (await fixtures.unplayed(db, campaign.row.id))[0]) != fixture
    ):
        raise RefusedError(f"Battle {first.round} comes first. See `/campaign fixtures`.")


async def withdraw(tx: Transaction, campaign: Campaign, leaver: int) -> list[Fixture]:
    """Mend the schedule. In a championship the leaver's opponents play each other instead, so that
    everyone keeps their number of games. Returns the fixtures of those left over, who get walkovers."""
    lost = await fixtures.of_player(tx, campaign.row.id, leaver)
    if campaign.row.kind == CHAMPIONSHIP:
        return await _pair_again(tx, campaign, leaver, lost)
    for fixture in lost:
        if len(fixture.players) > 2:
            fixture.players.remove(leaver)
            await mark(tx, campaign, fixture, "open")
        else:
            await mark(tx, campaign, fixture, "cancelled")
    return []


async def _pair_again(tx: Transaction, campaign: Campaign, leaver: int, lost: list[Fixture]) -> list[Fixture]:
    to_come = Counter(
        pair
        for fixture in await fixtures.unplayed(tx, campaign.row.id)
        for pair in permutations(fixture.players, 2)
    )

    def meetings(one: int, other: int) -> int:
        return to_come[one, other] + len(campaign.standings.meetings.get((one, other), ()))

    opponents = [player for fixture in lost for player in fixture.players if player != leaver]
    for pair in pairing.pairs(opponents, meetings)[0]:
        freed = [next(fixture for fixture in lost if player in fixture.players) for player in pair]
        for fixture in freed:
            lost.remove(fixture)
            await mark(tx, campaign, fixture, "cancelled")
        later = max(freed, key=lambda fixture: fixture.round)
        due = max(later.due or 0, tx.now + time_to_play(campaign))
        await fixtures.save(tx, Fixture(0, campaign.row.id, "battle", pair, later.mode, later.round, due=due))
    return lost


def overdue(fixture: Fixture, now: int) -> bool:
    return fixture.state == "open" and fixture.due is not None and fixture.due <= now


def due_words(fixture: Fixture) -> str:
    return f"due {words.when(fixture.due)}" if fixture.due else "to come"
