"""An organiser's story, battle by battle."""

from bot.campaigns.actions import endings, noticeboard, subjects
from bot.campaigns.actions.campaign import Campaign, Kind
from bot.campaigns.actions.loading import organised, organising
from bot.campaigns.store import fixtures
from bot.campaigns.store.fixtures import Fixture
from bot.games.actions.lobby import lobbies
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Words, sentence
from bot.runtime.workers import REPLAY
from rules.campaigns import pairing
from rules.campaigns.settings import ROSTERS, ROUND_DAYS, SELF_CONFIRM
from rules.core import wording
from rules.core.engine.setup import Mode
from rules.core.model import RefusedError


class Narrative(Kind):
    key, noun = "narrative", "narrative campaign"
    offer = "Narrative: your story, battle by battle"
    about = "The organiser tells a story, battle by battle, with side objectives and rewards."
    settings = (ROUND_DAYS, SELF_CONFIRM, ROSTERS)
    lasting_mobs = True


KIND = Narrative()


async def set_battle(
    host: Host,
    caller: Caller,
    campaign_id: int,
    briefing: dict[str, str],
    typed_mode: str | None,
    typed: str | None,
) -> Words:
    """SF-CAMP-NARRATIVE-1. With no players `typed`, it is for everyone."""
    db, campaign = host.db.read, await organised(host.db.read, caller, campaign_id)
    if campaign.kind is not KIND:
        raise RefusedError(f"{campaign.title} is not a narrative campaign. Open one with `/campaign create`.")
    campaign.require_running(host.db.now())
    key = await subjects.mode_in(db, campaign.row, typed_mode) or campaign.row.mode
    mode = (await lobbies.find_mode(db, caller.server, key))[2] if key else None
    named = [one.id for one in campaign.read_players(typed, caller)] if typed else campaign.standings.ranks()
    tables = await _tables(host, campaign, list(dict.fromkeys(named)), mode)
    async with organising(host, caller, campaign_id) as (tx, campaign):
        campaign.require_running(tx.now)
        if not set(named) <= set(campaign.standings.order):
            raise RefusedError("One of those players has just left. Set the battle again.")
        earlier = await fixtures.scheduled(tx, campaign_id)
        same = [one for one in earlier if (one.state, one.briefing, one.mode) == ("open", briefing, key)]
        if same and {player for fixture in same for player in fixture.players} >= set(named):
            raise RefusedError(
                f"That is battle {same[0].round}, which is set already. See `/campaign fixtures`."
            )
        number = 1 + max((fixture.round for fixture in earlier), default=0)
        like = Fixture(0, campaign_id, "battle", [], key, number, briefing=briefing)
        await fixtures.add_round(tx, like, dict(enumerate(tables)))
        await campaign.log(tx, caller, f"set battle {number}")
        await endings.carry_on(tx, campaign)
        posted = "Battle {number} is posted in {home}. Afterwards, give its rewards with `/campaign award`."
        return sentence(posted, number=number, home=await noticeboard.home_link(tx, campaign))


async def _tables(host: Host, campaign: Campaign, players: list[int], mode: Mode | None) -> pairing.Tables:
    """An outside game has no mode, and is taken to be for two, or three at one table."""
    made, met = [players], campaign.standings.rematches(players)
    if len(players) > (mode.most if mode else 2):
        made = await host.workers.run(campaign.row.guild_id, REPLAY, pairing.tables, players, met)
    if mode is None:
        if len(players) < 2:
            raise RefusedError("A battle takes 2 players. Name other `players`.")
    elif not mode.listed or not all(max(2, mode.fewest) <= len(table) <= mode.most for table in made):
        raise RefusedError(
            f"{mode.title} can't seat {wording.counted(len(players), 'player')}. Name other `players`, or another mode."
        )
    return made
