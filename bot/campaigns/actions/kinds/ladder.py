"""The server's ladder."""

from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.kind import Finish, Kind, Table, ratings
from bot.campaigns.actions.ladder import idle_players
from bot.campaigns.store.fixtures import Fixture
from bot.runtime.database import Reader, Transaction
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
    WITH_FINAL,
)


class Ladder(Kind):
    key = noun = LADDER
    offer = "Ladder: play anyone, and climb"
    about = "Play anyone, any time. Beat someone above you to swap places, or someone below to climb one."
    settings = (*LADDER_LIMITS, SELF_CONFIRM, WITH_FINAL, MOBS, ROSTERS)
    command = "/ladder"
    has_points = False

    def keeps_rosters(self, campaign: Campaign) -> bool:
        return campaign.has(MOBS)

    def has_final(self, campaign: Campaign) -> bool:
        return campaign.has(WITH_FINAL)

    async def begin(self, tx: Transaction, campaign: Campaign) -> None:
        await idle_players.watch(tx, campaign)

    async def score(
        self, db: Reader, campaign: Campaign, result: Played, fixture: Fixture | None, finish: Finish | None
    ) -> None:
        result.repeat_days = REPEAT_DAYS if campaign.has(REPEAT_WINS) else 0
        result.quitters = result.quitters if campaign.has(EARLY_RESIGNING) else []
        if fixture and fixture.kind == "final":
            result.stage = ladder.FINAL

    async def table(self, db: Reader, campaign: Campaign) -> Table:
        return Table(campaign.standings.ranks(), [ratings(campaign)], tie_break=None)

    async def champions(self, db: Reader, campaign: Campaign) -> list[Player]:
        contenders = list(filter(campaign.may_win, campaign.standings.order))
        return ladder.champions(contenders, campaign.standings.stages.get(ladder.FINAL))


KIND = Ladder()
