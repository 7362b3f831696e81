"""A battle fought here on Discord, as a race that fills in its own report."""

from contextlib import suppress
from typing import NamedTuple

from bot.campaigns.actions import endings, fixture_lobbies, noticeboard, schedule
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.store import posts
from bot.campaigns.store.posts import Post
from bot.games.actions.clock import pace
from bot.games.actions.lobby import lobbies, visibility
from bot.games.store.games import GameRow
from bot.mobs.actions import battles, mob_campaign
from bot.mobs.actions.mob_campaign import MobCampaign
from bot.mobs.store import battle_rows, mob_rows
from bot.mobs.store.battle_rows import Battle
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Words, sentence
from rules.core import wording
from rules.core.carry.crews import Crew
from rules.core.engine.setup import Outcome
from rules.core.model import RefusedError
from rules.mobs import captives, labels
from rules.mobs.battles import racing
from rules.mobs.battles.muster import Turnout
from rules.mobs.roster import Mob
from rules.registry import GAMES


class Picks(NamedTuple):
    """What is None is picked by the rules."""

    vehicle: int | None = None
    riders: list[int] | None = None
    driver: int | None = None


def settings(campaign: Campaign) -> dict[str, str]:
    return {pace.PACE.key: pace.PACE.chosen(campaign.row.settings).key}


def idle(camp: MobCampaign, mob: Mob) -> list[str]:
    """What it has that does nothing in a race."""
    return labels.idle_in_race(mob, GAMES[racing.MODE].effects(camp.race_content), camp.content)


async def open_race(
    host: Host,
    caller: Caller,
    campaign_id: int,
    typed: str,
    beast: str | None,
    channel_id: int,
    *,
    others: bool,
    rescue: bool,
) -> Words:
    """Each seat is kept for its player, so nobody's mob races until they join."""
    await visibility.show_again(host, caller)
    async with host.db.write() as tx:
        camp = await mob_campaign.load(tx, campaign_id, caller)
        campaign, players = camp.campaign, await battles.lineup(tx, camp, caller, typed, others=others)
        if beast:
            await campaign.require_organiser(tx, caller)
        entrants = [campaign.players[player] for player in players]
        if len(players) < 2 or not all(one.user_id for one in entrants):
            raise RefusedError("A race takes two or more players who are on Discord. Name your `opponents`.")
        await battles.require_fit(tx, camp, players)
        if finals := await schedule.between(tx, campaign, players):
            opened = await fixture_lobbies.open_lobby(host, tx, campaign, finals[0], channel_id)
        else:
            seats = [
                lobbies.person(one.user_id or 0, one.name, reserved=one.user_id != caller.id)
                for one in entrants
            ]
            seats.sort(key=lambda seat: seat.reserved)
            paced = settings(campaign)
            opened = await lobbies.open_lobby(
                host, tx, caller.server, channel_id, racing.MODE, seats, settings=paced, campaign_id=camp.id
            )
            await muster(tx, camp, opened.row, players, rescue=rescue)
        row = opened.row
        for key in battles.read_beast(camp, beast):
            await lobbies.impose(tx, opened, racing.BEASTS, key)
            await noticeboard.proclaim(
                tx, campaign, caller, f"loosed {wording.plain(camp.content.beasts[key].name)} on {row.name}"
            )
    return sentence("The race's lobby is open: {place}.", place=fixture_lobbies.place_of(row))


async def muster(
    tx: Transaction, camp: MobCampaign, game: GameRow, players: list[int], *, rescue: bool = True
) -> None:
    """The pre-game comes before the lobby fills, so that crews are picked knowing who sits out."""
    battle = await battles.begin(tx, camp, players, {}, rolled=True, race=True)
    battle.race_id = game.id
    battle.record.report.rescue &= rescue
    for player in players:
        crew(camp, battle, player)
    await battle_rows.save(tx, battle)
    await posts.save(tx, Post(camp.id, battles.POST, battle.id, game.channel_id))
    await noticeboard.refresh(tx, camp.campaign, battles.POST, battle.id)


def muster_of(battle: Battle, player: int) -> Turnout:
    return battle.record.musters[battle.players.index(player)]


def picks(camp: MobCampaign, battle: Battle, player: int) -> Picks:
    """As much of the mob's last choice as can race this time."""
    if not (chosen := camp.rows[player].crew):
        return Picks()
    vehicle, *riders = chosen
    for wanted in (Picks(vehicle, riders or None, *riders[:1]), Picks(vehicle)):
        with suppress(RefusedError):
            racing.line_up(camp.mob(player), muster_of(battle, player), camp.content, *wanted)
            return wanted
    return Picks()


def crew(camp: MobCampaign, battle: Battle, player: int) -> Crew:
    return racing.crew(
        camp.mob(player), muster_of(battle, player), camp.content, *picks(camp, battle, player)
    )


async def entry(db: Reader, caller: Caller, battle_id: int) -> tuple[MobCampaign, Battle, int]:
    """The caller's own place in a race that has not started."""
    camp, battle = await battles.find(db, battle_id, caller)
    player = camp.me(caller)
    if player not in battle.players:
        raise RefusedError("Your mob is not in that race. Open your own with `/mob race`.")
    if battle.state != "open" or not battle.race_id:
        raise RefusedError("That race has started or been called off, so its crews are fixed.")
    return camp, battle, player


async def pick(host: Host, caller: Caller, battle_id: int, change: Picks) -> None:
    """A new vehicle gets its usual crew. Otherwise whatever is not given stays as it is."""
    async with host.db.write() as tx:
        camp, battle, player = await entry(tx, caller, battle_id)
        entered = camp.mob(player), muster_of(battle, player), camp.content
        if change.vehicle is not None:
            camp.rows[player].crew = [racing.line_up(*entered, change.vehicle)[0].id]
        else:
            ride, aboard, _ = racing.line_up(*entered, *picks(camp, battle, player))
            riders, driver = change.riders or [one.id for one in aboard], change.driver or aboard[0].id
            _, aboard, _ = racing.line_up(*entered, ride.id, riders, driver)
            camp.rows[player].crew = [ride.id, *(one.id for one in aboard)]
        await mob_rows.save(tx, camp.rows[player])
        await noticeboard.refresh(tx, camp.campaign, battles.POST, battle.id)


async def began(tx: Transaction, camp: MobCampaign, game: GameRow, players: list[int]) -> None:
    """`players` are in seat order, without any who never joined."""
    battle = await battle_rows.of_game(tx, camp.id, game.id)
    assert battle
    battle.record.musters = [muster_of(battle, player) for player in players]
    battle.record.report.rescue &= captives.could_rescue([camp.mob(player) for player in players])
    battle.players, battle.state = players, "racing"
    await battles.keep(tx, camp, battle)


async def ended(
    tx: Transaction, camp: MobCampaign, battle: Battle | None, game: GameRow, outcome: Outcome | None
) -> list[str] | None:
    """Returns None unless it would otherwise count as a result, and must not."""
    if battle is None or battle.state == "called-off":
        return []
    row = camp.campaign.row
    if outcome and not row.ended_at and (row.status != "final" or game.fixture_id):
        record = battle.record
        record.report = racing.report(
            outcome, battles.fielded(camp, battle), camp.content, rescue=record.report.rescue
        )
        await battle_rows.save(tx, battle)
        return None
    battle.state = "called-off"
    await battles.keep(tx, camp, battle)
    await endings.carry_on(tx, camp.campaign)
    return ["No roster has changed."] if game.status == "deserted" else None
