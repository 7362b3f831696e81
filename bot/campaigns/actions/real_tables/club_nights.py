"""A club night: who is here, and who plays whom."""

from collections import Counter
from itertools import permutations

from bot.campaigns.actions import noticeboard
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import organising, with_campaign
from bot.campaigns.store import fixtures, nights
from bot.campaigns.store.nights import Night
from bot.campaigns.store.posts import Post
from bot.campaigns.timers import NightOver
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import DAY, Caller, Host
from bot.runtime.sentences import joined, sentence
from bot.runtime.workers import REPLAY
from rules.campaigns import pairing
from rules.campaigns.pairing import Tables
from rules.campaigns.settings import REPEAT_DAYS
from rules.core.model import RefusedError

_TABLE, _FRIENDLY = "Table {n}: {players}", "Table {n}: {players} · a friendly, so don't report it"
_BYE = "{who} has a bye, and is seated first next round."
_TONIGHT, _THIS_WEEK = 10_000, 100
"""How much worse than an old meeting a new one is to repeat."""


async def open_night(
    host: Host, caller: Caller, campaign_id: int, typed: str | None, channel_id: int
) -> Post:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        campaign.require_playing(tx.now)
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


async def _to_pair(
    db: Reader, caller: Caller, night_id: int, number: int | None, now: int
) -> tuple[Campaign, Night]:
    campaign, night = await find(db, night_id, caller)
    await campaign.require_organiser(db, caller)
    campaign.require_playing(now)
    if number != len(night.rounds) + 1 and (number or night.paired_at):
        raise RefusedError(f"Round {len(night.rounds)} is paired. The sheet now offers the next.")
    return campaign, night


async def pair(host: Host, caller: Caller, night_id: int, number: int | None) -> None:
    """Pair round `number`. A button that names none pairs one round, and is then replaced."""
    db, now = host.db.read, host.db.now()
    campaign, night = await _to_pair(db, caller, night_id, number, now)
    here = set(night.present)
    present = [player for player in campaign.standings.ranks() if player in here]
    if len(present) < 2:
        raise RefusedError("Pairing takes 2 players. Each says on the sheet that they are here.")
    playing = await fixtures.under_way(db, campaign.row.guild_id)
    waiting = [
        one.players for one in await fixtures.among(db, campaign.row.id, present) if one.id not in playing
    ]
    arranged = _arranged(campaign, night, here, await campaign.kind.pair_first(db, campaign), waiting)
    seated = {player for table in arranged for player in table}
    spare = [player for player in present if player not in seated]
    met = _rematches(campaign, night, spare, now)
    if campaign.is_outside:
        # Not every game can seat three.
        games = _games(night)
        sat_out = {player: len(night.rounds) - games[player] for player in spare}
        others, resting = await host.workers.run(
            caller.server, REPLAY, pairing.pairs, spare, met, None, sat_out
        )
    else:
        others = await host.workers.run(caller.server, REPLAY, pairing.tables, spare, met)
        resting = [] if others else spare
    lines = _announcement(campaign, night, arranged, others, waiting, now)
    if resting:
        lines.append((sentence(_BYE, who=campaign.who(*resting)), []))
    async with host.db.write() as tx:
        campaign, night = await _to_pair(tx, caller, night_id, len(night.rounds) + 1, tx.now)
        night.paired_at = tx.now
        night.rounds.append(arranged + others)
        heading = (
            f"🎲 {campaign.title} · club night, round {len(night.rounds)}. "
            f"When you finish, use `{campaign.report_command}`."
        )
        post = await noticeboard.find(tx, campaign, noticeboard.NIGHT, night.id)
        await noticeboard.call(tx, campaign, heading, lines, post.channel_id if post else 0)
        await _keep(tx, campaign, night)


def _games(night: Night) -> Counter[int]:
    return Counter(player for tables in night.rounds for table in tables for player in table)


def _arranged(campaign: Campaign, night: Night, here: set[int], first: Tables, waiting: Tables) -> Tables:
    """What its kind puts `first`, then fixtures: those of whoever has sat out most, then the earliest."""
    earlier = {frozenset(table) for tables in night.rounds for table in tables}
    games, free, tables = _games(night), set(here), []
    # Where only one round is open at a time, a pair that has sat down tonight has a new fixture or the same.
    repeats = campaign.kind.in_order or campaign.standings.seeded or campaign.standings.rounds
    for players in first + sorted(waiting, key=lambda players: min(games[player] for player in players)):
        if free.issuperset(players) and (repeats or frozenset(players) not in earlier):
            tables.append(players)
            free.difference_update(players)
    if (
        len(free) == 1
        and tables
        and campaign.kind.climbs
        and not (campaign.only_fixtures_count or campaign.is_outside)
    ):
        # A table of three beats a bye.
        tables.pop()
    return tables


def _announcement(
    campaign: Campaign, night: Night, arranged: Tables, others: Tables, waiting: Tables, now: int
) -> list[noticeboard.Summons]:
    """A table is a friendly unless its players have a fixture that tonight has not used."""
    left = Counter(map(frozenset, waiting))
    seated = Counter(frozenset(table) for tables in night.rounds for table in tables)

    def counts(table: list[int]) -> bool:
        counted = sum(at > now - DAY for at in campaign.standings.met(table[0], table[1]))
        return not campaign.only_fixtures_count or left[frozenset(table)] > max(
            0, seated[frozenset(table)] - counted
        )

    told = [(_TABLE, table) for table in arranged] + [
        (_TABLE if counts(one) else _FRIENDLY, one) for one in others
    ]
    return [
        (sentence(line, n=n, players=joined(" v ", map(campaign.who, table))), table)
        for n, (line, table) in enumerate(told, 1)
    ]


def _rematches(campaign: Campaign, night: Night, players: list[int], now: int) -> pairing.Met:
    met = {player: dict[int, int]() for player in players}
    for player in players:
        for rival, times in campaign.standings.meetings.get(player, {}).items():
            lately = sum(at > now - REPEAT_DAYS * DAY for at in times)
            # A ladder pairs neighbours, however often they met long ago.
            if weight := _THIS_WEEK * lately + (0 if campaign.kind.climbs else len(times)):
                met[player][rival] = weight
    for one, other in (
        pair for tables in night.rounds for table in tables for pair in permutations(table, 2)
    ):
        if one in met:
            met[one][other] = met[one].get(other, 0) + _TONIGHT
    return met


@on_timer(NightOver)
async def on_night_over(host: Host, tx: Transaction, timer: NightOver) -> None:
    campaign, night = await find(tx, timer.night, None)
    night.ended = True
    await _keep(tx, campaign, night)
