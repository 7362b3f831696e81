"""Where games meet ladders and campaigns."""

from collections.abc import Sequence

from bot.campaigns.actions import endings, noticeboard, results, schedule
from bot.campaigns.actions.campaign import Campaign, Occasion
from bot.campaigns.actions.ladder import challenges, lobby_ladders
from bot.campaigns.actions.loading import load, of_row
from bot.campaigns.actions.players import lasting_mobs, withdrawals
from bot.campaigns.store import campaigns, entries, fixtures
from bot.campaigns.store.campaigns import CampaignRow, PlayerRow
from bot.campaigns.store.fixtures import Fielded, Fixture
from bot.games.actions.stakes import Ranking, Stake
from bot.games.store.games import GameRow, SeatRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Mention, Value, Words, joined, sentence
from bot.servers.store import servers
from rules.campaigns.history import Played
from rules.campaigns.rosters import changes
from rules.core.engine.setup import AS_PRINTED, ON, Entrant, Outcome, Ride
from rules.core.model import RefusedError
from rules.registry import GAMES


async def defaults(db: Reader, row: GameRow) -> dict[str, str]:
    """For a new lobby's options. One that is no fixture's could count on the ladder, so it takes the ladder's."""
    found = await _counts_in(db, row, [])
    return {AS_PRINTED.key: ON} if found and not found.ended_at and AS_PRINTED.agreed(found.settings) else {}


async def _counts_in(db: Reader, row: GameRow, seats: Sequence[SeatRow]) -> CampaignRow | None:
    return await (
        campaigns.get(db, row.campaign_id) if row.campaign_id else lobby_ladders.chosen(db, row, seats)
    )


def _unranked(why: Words) -> Stake:
    return Stake(None, sentence("Not ranked: {why}.", why=why))


async def stake(db: Reader, row: GameRow, seats: Sequence[SeatRow], friendly: bool) -> Stake:
    """What a game would count for if it started with these seats."""
    found = await _counts_in(db, row, seats)
    if found is None or found.status == "signing-up":
        others = any(one.started_at for one in await campaigns.ladders(db, row.guild_id))
        return _unranked("no ladder here is for this mode" if others else "this server has no ladder running")
    if friendly:
        return _unranked("it is a friendly")
    if any(seat.user_id is None for seat in seats):
        return _unranked("a computer is playing")
    campaign, fixture = await of_row(db, found), await fixtures.get(db, row.fixture_id)
    if why := await _why_not(db, campaign, row, fixture):
        return _unranked(why)
    players = {seat.user_id or 0: campaign.find(seat.user_id or 0) for seat in seats}
    outsiders: list[Value] = [
        Mention(user=seat.user_id or 0, name=seat.name)
        for seat in seats
        if not ((one := players[seat.user_id or 0]) and one.entered)
    ]
    if outsiders:
        why_not = "{who} must join {title} first (`{command} join`)"
        return _unranked(campaign.sentence(why_not, who=outsiders, command=campaign.kind.command))
    entrants = {user: await _entrant(db, campaign, player, row) for user, player in players.items() if player}
    line = (
        f"🏅 Ranked: {schedule.stage(campaign, fixture).lower() if fixture else 'counts'} in {campaign.title}"
    )
    if len(seats) < 2 and not row.campaign_id:
        return Stake(None, f"{line}, if a rival joins and everyone is on it.", entrants)
    told = [f"{line}.", *campaign.kind.notes(campaign, row.mode)]
    if found.status == "running" and (until := endings.last_finish(campaign)):
        when = endings.last_minute(until)
        told.append(
            sentence("It must start by the last day, and end by {when} or go to an organiser.", when=when)
        )
    return Stake(found.id, joined(" ", told), entrants, campaign.kind.force_picked_with)


async def require_may_set(db: Reader, row: GameRow, caller: Caller, key: str) -> None:
    campaign = await load(db, row.campaign_id) if row.campaign_id else None
    if campaign and key in campaign.kind.organisers_options:
        await campaign.require_organiser(db, caller)
    fixture = await fixtures.get(db, row.fixture_id)
    if campaign and fixture and key in campaign.kind.table_settings(campaign, fixture):
        raise RefusedError(
            f"{campaign.title} fixes that for this game. To choose it, play a friendly: `/game new`."
        )


async def _entrant(db: Reader, campaign: Campaign, player: PlayerRow, row: GameRow) -> Entrant:
    entrant = await campaign.kind.entrant(db, campaign, player, row)
    if _brings_mobs(campaign, row):
        entrant.picks, entrant.roster = player.picks, list(lasting_mobs.roster(campaign, player).values())
    return entrant


def _brings_mobs(campaign: Campaign, row: GameRow) -> bool:
    return campaign.keeps_rosters and row.game == campaign.row.game


async def _why_not(db: Reader, campaign: Campaign, row: GameRow, fixture: Fixture | None) -> str | None:
    if campaign.row.ended_at:
        return f"{campaign.title} has ended"
    if campaign.row.status == "running" and 0 < (campaign.row.ends_at or 0) <= row.created_at:
        return f"time is up in {campaign.title}"
    if fixture is None or fixture.kind == "challenge":
        return (
            f"only the {campaign.finale} is left in {campaign.title}"
            if campaign.row.status == "final"
            else None
        )
    if fixture.state != "open":
        return "its fixture has been settled"
    if first := await schedule.earlier_round(db, campaign, fixture):
        return f"{schedule.stage(campaign, first).lower()} must be played first"
    return None


async def begin(tx: Transaction, row: GameRow, seats: Sequence[SeatRow]) -> None:
    """Note who starts a game of `row.campaign_id`, and with what."""
    campaign = await load(tx, row.campaign_id)
    players = {seat.seat: player for seat in seats if (player := campaign.find(seat.user_id or 0))}
    await campaign.kind.require_ready(tx, campaign, [player.id for player in players.values()])
    for seat, player in players.items():
        roster = lasting_mobs.roster(campaign, player) if _brings_mobs(campaign, row) else {}
        player.name, player.mustered = seats[seat].name, player.mustered or bool(roster)
        await campaigns.save_player(tx, player)
        brought = {str(key): ride.model_dump() for key, ride in roster.items()}
        await fixtures.field_player(tx, Fielded(row.id, seat, player.id, brought))
    await campaign.kind.game_began(tx, campaign, row, {seat: player.id for seat, player in players.items()})
    if fixture := await fixtures.get(tx, row.fixture_id):
        await schedule.require_unreported(tx, campaign, fixture)
        await schedule.redraw(tx, campaign, fixture)


async def record(
    host: Host, tx: Transaction, row: GameRow, seats: Sequence[SeatRow], outcome: Outcome | None
) -> Sequence[Words]:
    """Count a game of `row.campaign_id` that has just ended, and say what changed.

    A seat's result is its `first_user_id`'s, and a loss if it was `abandoned`. With no outcome the
    lobby or game was closed: `row.status` is still "deserted" if that is because everyone left.
    """
    campaign, fixture = await load(tx, row.campaign_id), await fixtures.get(tx, row.fixture_id)
    if await entries.has_game(tx, row.id):
        return []
    has_leaver = fixture and not all(campaign.players[player].entered for player in fixture.players)
    if not campaign.row.ended_at and (has_leaver or campaign.time_is_up(tx.now)):
        await withdrawals.look_again(tx, campaign)
    if (told := await campaign.kind.game_ended(host, tx, campaign, row, outcome)) is not None:
        return told
    if outcome is None and row.status != "deserted":
        if fixture:
            await schedule.redraw(tx, campaign, fixture)
        return []
    if why := await _why_not(tx, campaign, row, fixture):
        return [f"It does not count: {why}."]
    fielded = await fixtures.fielded_in(tx, row.id)
    result = _result(row, seats, fielded, outcome, tx.now)
    if fixture is None:
        # A game opened by hand answers a challenge between the same players.
        asked = await schedule.between(tx, campaign, result.players)
        fixture = next((one for one in asked if one.state == "asked"), None)
    leavers = [one.player_id for one in fielded if seats[one.seat].abandoned]
    resigned = [one.player_id for one in fielded if seats[one.seat].resigned]
    occasion = Occasion(
        fixture, row, {one.seat: one.player_id for one in fielded}, outcome, leavers, resigned
    )
    number = await results.count(host, tx, campaign, result, occasion)
    if (await servers.get(tx, row.guild_id)).results_channel:
        await noticeboard.publish(tx, campaign, noticeboard.RESULT, number)
    await endings.carry_on(tx, campaign)
    lines: list[Words] = [
        f"🏅 {campaign.title}, result {number}",
        *(
            sentence(
                "{who} left their seat, which is a loss in the standings however the game ended.",
                who=campaign.who(player),
            )
            for player in leavers
        ),
        *await campaign.kind.describe(tx, campaign, result),
        *await results.effects(tx, campaign, number, result),
    ]
    if campaign.row.ended_at:
        lines.append(await endings.proclamation(tx, campaign))
    elif campaign.kind.in_order:
        home = await noticeboard.home_link(tx, campaign)
        lines.append(sentence("The next {stage} is in {home}.", stage=campaign.kind.stage.lower(), home=home))
    return lines


def _winners(seats: Sequence[SeatRow], outcome: Outcome | None) -> list[int]:
    """An abandoned seat's win goes to those who played on, so that walking out is never safer than losing."""
    stayed = [seat.seat for seat in seats if not seat.abandoned and not seat.resigned]
    won = outcome.winners if outcome else []
    kept = [seat for seat in won if not seats[seat].abandoned]
    return kept if kept or not won else stayed


def _result(
    row: GameRow, seats: Sequence[SeatRow], fielded: Sequence[Fielded], outcome: Outcome | None, now: int
) -> Played:
    result = Played(
        players=[one.player_id for one in fielded], winners=[], at=now, source="bot", mode=row.mode
    )
    winners, result.departures = _winners(seats, outcome), fixtures.departures(fielded)
    for one in fielded:
        seat, player = seats[one.seat], one.player_id
        before = {int(key): Ride.model_validate(ride) for key, ride in one.roster.items()}
        if one.seat in winners:
            result.winners.append(player)
        if seat.resigned and row.round <= 1:
            result.quitters.append(player)
        if outcome and outcome.rosters:
            result.refits += changes(player, before, outcome.rosters[one.seat])
        if (lasting := GAMES[row.game].rosters) and (
            wagon := lasting.wagon(Entrant(picks=seat.picks, roster=list(before.values())))
        ):
            result.wagons[player] = wagon
    return result


RANKING = Ranking(defaults, stake, lobby_ladders.offered, require_may_set, challenges.walk_out, begin, record)
