"""A fixture list with equal games for all."""

from collections import Counter
from itertools import permutations

from bot.campaigns.actions import results, schedule
from bot.campaigns.actions.campaign import Campaign, Kind
from bot.campaigns.store import fixtures
from bot.campaigns.store.fixtures import Fixture
from bot.runtime.database import Transaction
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
    scheduled = True
    lasting_mobs = True

    async def begin(self, tx: Transaction, campaign: Campaign) -> None:
        row, players = campaign.row, campaign.standings.order
        games = campaign.amount(GAMES_EACH) or min(len(players) - 1, USUAL_GAMES)
        for number, pairs in enumerate(championship.fixture_list(players, games), 1):
            due = tx.now + number * schedule.time_to_play(campaign)
            for pair in pairs:
                await fixtures.save(tx, Fixture(0, row.id, "battle", list(pair), row.mode, number, due=due))

    async def mend_schedule(self, host: Host, tx: Transaction, campaign: Campaign, leaver: Player) -> None:
        """The leaver's opponents play each other instead, so that everyone keeps their number of games."""
        lost = [
            fixture
            for fixture in await schedule.given_up(tx, campaign, leaver)
            if any(campaign.players[player].entered for player in fixture.players)
        ]
        # Leaving must not be a way out of a game that is being lost.
        playing = await fixtures.under_way(tx, campaign.row.guild_id)
        conceded = [fixture for fixture in lost if fixture.id in playing]
        unmatched = await _pair_again(tx, campaign, leaver, [one for one in lost if one not in conceded])
        for fixture in conceded + unmatched:
            await results.concede(host, tx, campaign, fixture, leaver)


async def _pair_again(
    tx: Transaction, campaign: Campaign, leaver: Player, lost: list[Fixture]
) -> list[Fixture]:
    """Returns the fixtures of the opponents who are left over."""
    to_come = Counter(
        pair
        for fixture in await fixtures.unplayed(tx, campaign.row.id)
        for pair in permutations(fixture.players, 2)
    )

    def meetings(one: Player, other: Player) -> int:
        return to_come[one, other] + campaign.standings.times_met(one, other)

    opponents = [player for fixture in lost for player in fixture.players if player != leaver]
    for pair in pairing.pairs(opponents, meetings)[0]:
        freed = [next(fixture for fixture in lost if player in fixture.players) for player in pair]
        for fixture in freed:
            lost.remove(fixture)
            await schedule.mark(tx, campaign, fixture, "cancelled")
        later = max(freed, key=lambda fixture: fixture.round)
        due = max(later.due or 0, tx.now + schedule.time_to_play(campaign))
        await fixtures.save(tx, Fixture(0, campaign.row.id, "battle", pair, later.mode, later.round, due=due))
    return lost


KIND = Championship()
