"""A ladder."""

from bot.campaigns.actions import history_text
from bot.campaigns.actions.campaign import Campaign, Kind, Occasion
from bot.campaigns.actions.ladder import idle_players
from bot.campaigns.actions.standings.league_table import LeagueTable, ratings
from bot.campaigns.actions.tournaments import brackets
from bot.runtime.database import Reader, Transaction
from bot.runtime.sentences import Words, sentence
from rules.campaigns import ladder
from rules.campaigns.history import Played, Player
from rules.campaigns.settings import (
    EARLY_RESIGNING,
    LADDER,
    LADDER_LIMITS,
    MOBS,
    REPEAT_DAYS,
    REPEAT_WINS,
    ROSTERS,
    SELF_CONFIRM,
    TOP_CUT,
    WITH_FINAL,
)

_HELD = {
    "repeat": f"a second win over the same lower-ranked player within {REPEAT_DAYS} days promotes nobody",
    "resignation": "a lower-ranked player's resignation in round 1 promotes nobody",
}


class Ladder(Kind):
    key = noun = LADDER
    offer = "Ladder: play anyone, and climb"
    about = "Play anyone, any time. Beat someone above you to swap places, or someone below to climb one."
    settings = (*LADDER_LIMITS, SELF_CONFIRM, WITH_FINAL, TOP_CUT, MOBS, ROSTERS)
    command = "/ladder"
    has_points = False
    climbs = True
    reopens_to = "final"
    once_started = "It has started. A late joiner starts at the bottom."
    for_a_game = "For a game, use `/ladder challenge`."

    def welcome(self, campaign: Campaign) -> str:
        if campaign.row.started_at:
            return f"You start at rank {len(campaign.standings.order)}. Climb with `/ladder challenge`."
        return "Ranks are drawn at random when it starts."

    def keeps_rosters(self, campaign: Campaign) -> bool:
        return campaign.has(MOBS)

    def has_final(self, campaign: Campaign) -> bool:
        return campaign.has(WITH_FINAL) or super().has_final(campaign)

    async def begin(self, tx: Transaction, campaign: Campaign) -> None:
        await idle_players.watch(tx, campaign)

    async def score(self, db: Reader, campaign: Campaign, result: Played, occasion: Occasion) -> None:
        result.repeat_days = REPEAT_DAYS if campaign.has(REPEAT_WINS) else 0
        result.quitters = result.quitters if campaign.has(EARLY_RESIGNING) else []
        if occasion.fixture and occasion.fixture.kind == "final":
            result.stage = ladder.FINAL

    async def effects(self, db: Reader, campaign: Campaign, number: int, result: Played) -> list[Words]:
        shift = campaign.standings.shifts.get(number)
        if shift is None:
            return []
        if shift.held:
            return [f"No rank changes. House limit: {_HELD[shift.held]}."]
        told: list[Words] = [
            sentence("{who} {arrow}", who=campaign.who(move.player), arrow=history_text.arrow(move))
            for move in shift.moves
        ]
        if leavers := [one for one in result.players if one in result.departed or one in result.departures]:
            left = "-# It counts at the rank that {who} held before leaving the ladder."
            told += [sentence(left, who=campaign.who(*leavers))] * bool(told)
        elif any(move.player not in result.players for move in shift.moves):
            told.append("-# Beating someone below you is a swap with whoever is just above.")
        return told or ["No rank changes."]

    async def table(self, db: Reader, campaign: Campaign) -> LeagueTable:
        table = LeagueTable(campaign.standings.ranks(), [ratings(campaign.standings)], tie_break=None)
        return brackets.on_top_of(campaign, table)

    async def champions(self, db: Reader, campaign: Campaign) -> list[Player]:
        if campaign.standings.seeded:
            return brackets.champions(campaign, await self.table(db, campaign))
        contenders = list(filter(campaign.may_win, campaign.standings.order))
        return ladder.champions(contenders, campaign.standings.stages.get(ladder.FINAL))


KIND = Ladder()
