"""Everyone plays every round, against someone with the same score."""

from bot.campaigns.actions import results
from bot.campaigns.actions.campaign import Campaign, Kind, PairingJob
from bot.campaigns.actions.standings.league_table import Column, LeagueTable, points
from bot.campaigns.actions.tournaments import brackets
from bot.campaigns.store import fixtures
from bot.campaigns.store.fixtures import Fixture
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Host
from rules.campaigns import pairing, swiss
from rules.campaigns.history import Paired, Player
from rules.campaigns.settings import LATE_ENTRIES, ROUND_DAYS, SELF_CONFIRM, SWISS_ROUNDS, TOP_CUT
from rules.core import wording
from rules.core.standings import places


def _rounds(campaign: Campaign) -> int:
    """It counts those who have left, so that a withdrawal takes no round away."""
    standings = campaign.standings
    starters = len(standings.order) + len(standings.departures) or len(campaign.entered)
    return campaign.amount(SWISS_ROUNDS) or swiss.usual_rounds(starters)


class Swiss(Kind):
    key, noun = "swiss", "Swiss tournament"
    offer = "Swiss: everyone plays each round, against an equal score"
    about = (
        "Everyone plays every round, against someone with the same score. A win or a bye is 3 points "
        "and a shared win 1."
    )
    settings = (SWISS_ROUNDS, TOP_CUT, LATE_ENTRIES, ROUND_DAYS, SELF_CONFIRM)
    set_at_start = (SWISS_ROUNDS,)
    stage = "Round"
    scheduled = True

    def outline(self, campaign: Campaign) -> str:
        if campaign.row.status == "running" and campaign.standings.rounds:
            return f"Round {campaign.standings.rounds} of {_rounds(campaign)}."
        signed_up = not campaign.row.started_at and (campaign.entered[1:] or campaign.amount(SWISS_ROUNDS))
        return f"{wording.counted(_rounds(campaign), 'round')}, as things stand." if signed_up else ""

    def takes_more(self, campaign: Campaign) -> bool:
        return campaign.has(LATE_ENTRIES) and campaign.standings.rounds < _rounds(campaign)

    def welcome(self, campaign: Campaign) -> str:
        return "You play from the next round, and start with no points." if campaign.row.started_at else ""

    async def _is_between_rounds(self, db: Reader, campaign: Campaign) -> bool:
        return not await fixtures.count_unplayed(db, campaign.row.id)

    def _has_more_rounds(self, campaign: Campaign) -> bool:
        return campaign.standings.rounds < _rounds(campaign) and len(campaign.standings.order) > 1

    async def pairing(self, db: Reader, campaign: Campaign) -> PairingJob | None:
        if not (self._has_more_rounds(campaign) and await self._is_between_rounds(db, campaign)):
            return None
        row, standings, table = campaign.row, campaign.standings, await self.table(db, campaign)
        players, number = list(table.ranks), standings.rounds + 1
        byes = {player: standings.record(player).byes for player in players}

        async def adopt(host: Host, tx: Transaction, drawn: tuple[pairing.Tables, list[Player]]) -> None:
            await campaign.add(tx, Paired(players=drawn[1], round=number))
            like = Fixture(0, row.id, "battle", [], row.mode, number)
            await fixtures.add_round(tx, like, dict(enumerate(drawn[0])))

        return PairingJob(
            pairing.pairs, (players, standings.rematches(players), table.columns[0].values, byes), adopt
        )

    async def mend_schedule(self, host: Host, tx: Transaction, campaign: Campaign, leaver: Player) -> None:
        await results.concede_all(host, tx, campaign, leaver)

    async def is_decided(self, db: Reader, campaign: Campaign) -> bool:
        return not self._has_more_rounds(campaign) and await self._is_between_rounds(db, campaign)

    async def table(self, db: Reader, campaign: Campaign) -> LeagueTable:
        scored, buchholz = points(campaign.standings), campaign.standings.buchholz()
        ranks = places({one: (scored.values[one], buchholz[one]) for one in campaign.standings.order})
        tie_break = "Buchholz, the sum of their opponents' points, decides, and then they share the place"
        table = LeagueTable(ranks, [scored, Column("Buchholz", buchholz, "Buchholz")], tie_break)
        return brackets.on_top_of(campaign, table)

    async def champions(self, db: Reader, campaign: Campaign) -> list[Player]:
        if campaign.standings.seeded:
            return brackets.champions(campaign, await self.table(db, campaign))
        return await super().champions(db, campaign)


KIND = Swiss()
