"""Lose and you are out."""

from collections.abc import Sequence
from dataclasses import replace

from bot.campaigns.actions import subjects
from bot.campaigns.actions.campaign import Campaign, Kind
from bot.campaigns.actions.loading import of_row
from bot.campaigns.actions.standings.league_table import Column, LeagueTable, ratings
from bot.campaigns.store import campaigns, entries
from bot.campaigns.store.campaigns import CampaignRow, PlayerRow
from bot.games.actions.lobby import lobbies
from bot.runtime.database import Reader, Transaction
from rules.campaigns import knockout
from rules.campaigns.history import Player, Seeded
from rules.campaigns.ratings import Rating
from rules.campaigns.settings import (
    BY_RATING,
    GO_THROUGH,
    HEAT_SIZE,
    LADDER,
    ROUND_DAYS,
    SEEDING,
    SELF_CONFIRM,
)
from rules.core.engine.setup import Setting
from rules.core.model import RefusedError
from rules.core.spelling import folded
from rules.core.standings import places


def _through(campaign: Campaign) -> int:
    size = campaign.amount(HEAT_SIZE)
    return min(campaign.amount(GO_THROUGH) or size // 2, size - 1, 3)


async def _most_seats(db: Reader, row: CampaignRow) -> int:
    return 8 if row.outside_game else (await lobbies.find_mode(db, row.guild_id, row.mode))[2].most


async def _rated_in(db: Reader, row: CampaignRow) -> Campaign | None:
    """This game's ladder, or else its latest campaign: the first of them that has a result."""

    def same_game(other: CampaignRow) -> bool:
        if row.outside_game:
            return subjects.of(row).is_same(subjects.of(other))
        return other.takes(row.game, row.mode) and (other.kind == LADDER or other.game == row.game)

    others = [
        one for one in await campaigns.on_server(db, row.guild_id) if one.id != row.id and same_game(one)
    ]
    for other in sorted(others, key=lambda one: (one.kind != LADDER, bool(one.ended_at), one.scope == "all")):
        if await entries.last_result(db, other.id):
            return await of_row(db, other)
    return None


def _person(player: PlayerRow) -> int | str:
    return player.user_id or folded(player.name)


class Knockout(Kind):
    key = noun = "knockout"
    offer = "Knockout: a bracket, head to head or in heats"
    about = "Lose and you are out. A drawn game is played again."
    set_at_start = (SEEDING, HEAT_SIZE, GO_THROUGH)
    settings = (*set_at_start, ROUND_DAYS, SELF_CONFIRM)
    stage = "Round"
    has_points = False
    scheduled = True

    async def offered(self, db: Reader, campaign: Campaign) -> Sequence[Setting]:
        sizes = replace(HEAT_SIZE, options=HEAT_SIZE.options[: await _most_seats(db, campaign.row) - 1])
        heats = [sizes] * (len(sizes.options) > 1) + [GO_THROUGH] * (campaign.amount(HEAT_SIZE) > 2)
        return [SEEDING, *heats, ROUND_DAYS, SELF_CONFIRM]

    def outline(self, campaign: Campaign) -> str:
        if campaign.row.started_at:
            return ""
        size, seeded = campaign.amount(HEAT_SIZE), SEEDING.chosen(campaign.row.settings).label.lower()
        if size == 2:
            return f"Head to head, seeded {seeded}."
        return f"Heats of up to {size}, seeded {seeded}. Through from each: the best {_through(campaign)}."

    async def begin(self, tx: Transaction, campaign: Campaign) -> None:
        """The order was drawn at random, which settles equal ratings."""
        row, seeds, size = campaign.row, list(campaign.standings.order), campaign.amount(HEAT_SIZE)
        if size > await _most_seats(tx, row):
            raise RefusedError("Its mode can't seat such heats. Change them in `/campaign settings`.")
        if SEEDING.chosen(row.settings).key == BY_RATING and (source := await _rated_in(tx, row)):
            rated = {_person(one): source.standings.record(one.id).rating for one in source.players.values()}
            seeds.sort(key=lambda one: -rated.get(_person(campaign.players[one]), Rating()).mu)
        await campaign.add(tx, Seeded(players=seeds, size=size, through=_through(campaign)))

    async def table(self, db: Reader, campaign: Campaign) -> LeagueTable:
        standings = campaign.standings
        merits = knockout.merits(standings.bracket())
        seeds = {
            one: seed for seed, one in enumerate(standings.seeded.players if standings.seeded else (), 1)
        }
        ranks = places({one: merits[one] for one in seeds if campaign.players[one].entered})
        return LeagueTable(ranks, [Column("Seed", seeds), ratings(campaign.standings)], tie_break=None)

    async def champions(self, db: Reader, campaign: Campaign) -> list[Player]:
        """Never someone who forfeited the final, or was out before it."""
        rounds = campaign.standings.bracket()
        if not rounds:
            return []
        final = rounds[-1][0]
        placed = knockout.finishers(final.result) if final.result else final.through or []
        return list(filter(campaign.may_win, placed))[:1]


KIND = Knockout()
