"""A fixture list with equal games for all."""

from itertools import permutations

from bot.campaigns.actions import results, schedule
from bot.campaigns.actions.campaign import Campaign, Kind, PairingJob
from bot.campaigns.store import fixtures
from bot.campaigns.store.fixtures import Fixture
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Host
from rules.campaigns import championship, pairing
from rules.campaigns.history import Player
from rules.campaigns.settings import GAMES_EACH, ROSTERS, ROUND_DAYS, SELF_CONFIRM, USUAL_GAMES


class Championship(Kind):
    key = noun = "championship"
    offer = "Championship: a fixture list and points"
    about = "A fixture list with equal games for all. A win is 3 points and a shared win 1."
    settings = (GAMES_EACH, ROUND_DAYS, SELF_CONFIRM, ROSTERS)
    set_at_start = (GAMES_EACH,)
    stage = "Round"
    scheduled = pairs_again = True
    lasting_mobs = True

    async def pairing(self, db: Reader, campaign: Campaign) -> PairingJob | None:
        row, standings = campaign.row, campaign.standings
        if len(standings.order) > 1 and not await fixtures.any_drawn(db, row.id):
            return _whole_list(campaign)
        for leaver in await fixtures.leavers(db, row.id) if standings.departures else []:
            if lost := await schedule.given_up(db, campaign, leaver):
                return await _without(db, campaign, leaver, lost)
        return None


def _whole_list(campaign: Campaign) -> PairingJob:
    row, players = campaign.row, campaign.standings.order

    async def adopt(host: Host, tx: Transaction, rounds: list[list[championship.Pair]]) -> None:
        for number, pairs in enumerate(rounds, 1):
            due = tx.now + number * schedule.time_to_play(campaign)
            like = Fixture(0, row.id, "battle", [], row.mode, number, due=due)
            await fixtures.add_round(tx, like, dict(enumerate(pairs)))

    games = campaign.amount(GAMES_EACH) or min(len(players) - 1, USUAL_GAMES)
    return PairingJob(championship.fixture_list, (players, games), adopt)


async def _without(db: Reader, campaign: Campaign, leaver: Player, lost: list[Fixture]) -> PairingJob:
    """The leaver's opponents play each other instead, so that everyone keeps their number of games."""
    row, rivals = campaign.row, {one.id: next(p for p in one.players if p != leaver) for one in lost}
    # Leaving must not be a way out of a game that is being lost.
    playing = await fixtures.under_way(db, row.guild_id)
    free = [one for one in lost if campaign.players[rivals[one.id]].entered and one.id not in playing]
    opponents = [rivals[one.id] for one in free]
    met = campaign.standings.rematches(opponents)
    for fixture in await fixtures.among(db, row.id, opponents):
        for one, other in permutations(fixture.players):
            met[one][other] = met[one].get(other, 0) + 1

    async def adopt(host: Host, tx: Transaction, drawn: tuple[pairing.Tables, list[Player]]) -> None:
        for pair in drawn[0]:
            freed = [next(one for one in free if rivals[one.id] == player and one in lost) for player in pair]
            for fixture in freed:
                lost.remove(fixture)
                await schedule.mark(tx, campaign, fixture, "cancelled")
            later = max(freed, key=lambda fixture: fixture.round)
            due = max(later.due or 0, tx.now + schedule.time_to_play(campaign))
            await fixtures.save(tx, Fixture(0, row.id, "battle", pair, later.mode, later.round, due=due))
        for fixture in lost:
            await results.concede(host, tx, campaign, fixture, leaver)

    return PairingJob(pairing.pairs, (opponents, met), adopt)


KIND = Championship()
