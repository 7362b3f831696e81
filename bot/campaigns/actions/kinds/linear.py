"""Four battles between two players."""

from random import SystemRandom

from bot.campaigns.actions import results
from bot.campaigns.actions.campaign import Campaign, Kind, Occasion
from bot.campaigns.store import fixtures
from bot.campaigns.store.campaigns import PlayerRow
from bot.campaigns.store.fixtures import Fixture
from bot.games.store.games import GameRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Host
from bot.runtime.sentences import Words, sentence
from rules.campaigns import linear
from rules.campaigns.history import Played, Player
from rules.campaigns.settings import ROSTERS, ROUND_DAYS, SELF_CONFIRM
from rules.core.engine.setup import Entrant

_CARRY_OVERS = {
    linear.ATTACKER: "attacks",
    linear.FREE_JOB: "gets a free kustom job",
    linear.SHORT_POOL: "has only 8 dice in round 1",
    linear.BATTERED: "starts with a damage card on each vehicle",
}


class Linear(Kind):
    key, noun = "linear", "linear campaign"
    offer = "Linear: two players, four battles"
    about = "Two players fight four battles, each shaping the next. The last one names the Speedboss."
    settings = (ROUND_DAYS, SELF_CONFIRM, ROSTERS)
    title = linear.TITLE
    mode = linear.BRAWL
    most_players = linear.PLAYERS
    starts_when_full = scheduled = in_order = True
    lasting_mobs = True

    async def begin(self, tx: Transaction, campaign: Campaign) -> None:
        players = campaign.standings.order
        for number, mode in enumerate(linear.BATTLES, 1):
            await fixtures.save(tx, Fixture(0, campaign.row.id, "battle", list(players), mode, number))

    async def mend_schedule(self, host: Host, tx: Transaction, campaign: Campaign, leaver: Player) -> None:
        await results.concede_all(host, tx, campaign, leaver)

    def notes(self, campaign: Campaign, mode: str) -> list[Words]:
        carried = linear.carry_overs(mode, campaign.standings.stages)
        return [
            sentence("{who} {value}.", who=campaign.who(player), value=_CARRY_OVERS[what])
            for player, what in carried.items()
        ]

    async def entrant(self, db: Reader, campaign: Campaign, player: PlayerRow, game: GameRow) -> Entrant:
        carried = linear.carry_overs(game.mode, campaign.standings.stages).get(player.id)
        return Entrant(carry_overs=[carried] if carried else [])

    async def score(self, db: Reader, campaign: Campaign, result: Played, occasion: Occasion) -> None:
        assert occasion.fixture
        result.mode = result.stage = occasion.fixture.mode
        result.roll_off = linear.roll_off(result.mode, result.players, SystemRandom())

    async def champions(self, db: Reader, campaign: Campaign) -> list[Player]:
        return list(filter(campaign.may_win, linear.champions(campaign.standings.stages)))


KIND = Linear()
