"""A club night: who is here, and who plays whom."""

from collections import Counter
from itertools import permutations

from bot.campaigns.actions import noticeboard, schedule
from bot.campaigns.actions.campaign import Campaign, organising, with_campaign
from bot.campaigns.store import fixtures, nights
from bot.campaigns.store.nights import Night
from bot.campaigns.store.posts import Post
from bot.campaigns.timers import NightOver
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import DAY, Caller, Host
from bot.runtime.sentences import joined, sentence
from rules.campaigns import pairing
from rules.campaigns.settings import REPEAT_DAYS
from rules.core.model import RefusedError

_TABLE, _FRIENDLY = "Table {n}: {players}", "Table {n}: {players} · a friendly, so don't report it"
_BYE = "{who} has a bye, and is seated first next round."
_TONIGHT, _THIS_WEEK = 100, 10
"""How much worse than an old meeting a new one is to repeat."""


async def open_night(
    host: Host, caller: Caller, campaign_id: int, typed: str | None, channel_id: int
) -> Post:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        campaign.require_running(tx.now)
        present = [player.id for player in campaign.read_players(typed or "", caller)]
        night = Night(0, campaign_id, [])
        # One sheet at a time, so that nobody is paired twice.
        for earlier in await nights.open_in(tx, campaign_id):
            if earlier.rounds:
                earlier.ended = True
                await _keep(tx, campaign, earlier)
            else:
                night = earlier
        night.present = list(dict.fromkeys(night.present + present))
        await nights.save(tx, night)
        await campaign.wake(tx, NightOver(night=night.id), tx.now + DAY, by_calendar=True)
        return await noticeboard.reserve(tx, campaign, noticeboard.NIGHT, night.id, channel_id)


async def find(db: Reader, night_id: int, caller: Caller | None) -> tuple[Campaign, Night]:
    campaign, night = await with_campaign(db, await nights.get(db, night_id), caller)
    if caller and (night.ended or campaign.row.ended_at):
        raise RefusedError("That club night is over. An organiser opens the next with `/campaign night`.")
    return campaign, night


async def _keep(tx: Transaction, campaign: Campaign, night: Night) -> None:
    await nights.save(tx, night)
    await noticeboard.refresh(tx, campaign, noticeboard.NIGHT, night.id)


async def attend(host: Host, caller: Caller, night_id: int, *, here: bool) -> None:
    async with host.db.write() as tx:
        campaign, night = await find(tx, night_id, caller)
        me = campaign.entrant(caller.id, caller).id
        night.present = [player for player in night.present if player != me] + [me] * here
        await _keep(tx, campaign, night)


async def tick_guest(host: Host, caller: Caller, night_id: int, guest: int) -> None:
    async with host.db.write() as tx:
        campaign, night = await find(tx, night_id, caller)
        await campaign.require_organiser(tx, caller)
        if guest not in campaign.players:
            raise RefusedError("Pick a guest from the list.")
        night.present = sorted(set(night.present) ^ {guest})
        await _keep(tx, campaign, night)


async def pair(host: Host, caller: Caller, night_id: int, number: int | None) -> None:
    """Pair round `number`. A button that names none pairs one round, and is then replaced."""
    async with host.db.write() as tx:
        campaign, night = await find(tx, night_id, caller)
        await campaign.require_organiser(tx, caller)
        campaign.require_running(tx.now)
        if number != len(night.rounds) + 1 and (number or night.paired_at):
            raise RefusedError(f"Round {len(night.rounds)} is paired. The sheet now offers the next.")
        night.paired_at = tx.now
        present = [player for player in campaign.standings.ranks() if player in night.present]
        if len(present) < 2:
            raise RefusedError("Pairing takes 2 players. Each says on the sheet that they are here.")
        arranged = await _arranged(tx, campaign, night, set(present))
        seated = {player for table in arranged for player in table}
        spare = [player for player in present if player not in seated]
        others = _pair_freely(campaign, night, spare, tx.now)
        lines: list[noticeboard.Summons] = []
        for n, table in enumerate(arranged + others, 1):
            told = _TABLE if table in arranged or await _counts(tx, campaign, night, table) else _FRIENDLY
            lines.append((sentence(told, n=n, players=joined(" v ", map(campaign.who, table))), table))
        night.rounds.append(arranged + others)
        if len(spare) == 1:
            lines.append((sentence(_BYE, who=campaign.who(*spare)), []))
        heading = (
            f"🎲 {campaign.title} · club night, round {len(night.rounds)}. "
            f"When you finish, use `{campaign.report_command}`."
        )
        post = await noticeboard.find(tx, campaign, noticeboard.NIGHT, night.id)
        await noticeboard.call(tx, campaign, heading, lines, post.channel_id if post else 0)
        await _keep(tx, campaign, night)


async def _arranged(tx: Transaction, campaign: Campaign, night: Night, free: set[int]) -> list[list[int]]:
    """What its kind puts first, then fixtures: those of whoever has sat out most, then the earliest."""
    earlier = [table for tables in night.rounds for table in tables]
    games = Counter(player for table in earlier for player in table)
    playing = await fixtures.under_way(tx, campaign.row.guild_id)
    waiting = [
        fixture.players
        for fixture in await fixtures.unplayed(tx, campaign.row.id)
        if fixture.state == "open" and fixture.id not in playing
    ]
    tables = []
    waiting.sort(key=lambda players: min(games[player] for player in players))
    for players in await campaign.kind.pair_first(tx, campaign) + waiting:
        if free.issuperset(players) and (campaign.kind.in_order or players not in earlier):
            tables.append(players)
            free.difference_update(players)
    if len(free) == 1 and tables and campaign.kind.climbs:
        # On a ladder any game counts, so a table of three beats a bye.
        tables.pop()
    return tables


async def _counts(tx: Transaction, campaign: Campaign, night: Night, table: list[int]) -> bool:
    """Whether a report of this table would count: its players have a fixture that tonight has not used."""
    if not campaign.kind.scheduled:
        return True
    playing = await fixtures.under_way(tx, campaign.row.guild_id)
    left = [one for one in await schedule.between(tx, campaign, table) if one.id not in playing]
    seated = sum(set(earlier) == set(table) for tables in night.rounds for earlier in tables)
    counted = sum(at > tx.now - DAY for at in campaign.standings.met(table[0], table[1]))
    return len(left) > max(0, seated - counted)


def _pair_freely(campaign: Campaign, night: Night, players: list[int], now: int) -> list[list[int]]:
    tonight = Counter(pair for tables in night.rounds for table in tables for pair in permutations(table, 2))

    def meetings(one: int, other: int) -> int:
        times = campaign.standings.met(one, other)
        lately = sum(at > now - REPEAT_DAYS * DAY for at in times)
        # A ladder pairs neighbours, however often they met long ago.
        return (
            _TONIGHT * tonight[one, other] + _THIS_WEEK * lately + (0 if campaign.kind.climbs else len(times))
        )

    return pairing.tables(players, meetings)


@on_timer(NightOver)
async def on_night_over(host: Host, tx: Transaction, timer: NightOver) -> None:
    campaign, night = await find(tx, timer.night, None)
    night.ended = True
    await _keep(tx, campaign, night)
