"""Challenges on a ladder, and what refusing them costs."""

from bot.campaigns.actions import fixture_lobbies, noticeboard, results, schedule, subjects
from bot.campaigns.actions.campaign import Campaign, addressed
from bot.campaigns.actions.loading import load
from bot.campaigns.store import campaigns, fixtures
from bot.campaigns.store.campaigns import PlayerRow
from bot.campaigns.store.fixtures import Fixture, State
from bot.campaigns.store.posts import Post
from bot.campaigns.timers import ChallengeDue
from bot.games.actions.loaded import Loaded
from bot.games.actions.lobby import visibility
from bot.games.store.games import GameRow
from bot.people import store as people
from bot.runtime.database import Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import DAY, Caller, Host
from bot.runtime.sentences import Moment
from rules.campaigns.history import Dropped
from rules.campaigns.settings import (
    CHALLENGE_DAYS,
    CHALLENGE_RANGE,
    CHALLENGES_OPEN,
    REFUSAL_DROP,
    REFUSALS,
    REPEAT_DAYS,
)
from rules.core import wording
from rules.core.model import RefusedError


async def challenge(
    host: Host, caller: Caller, campaign_id: int, user_id: int, typed_mode: str | None, channel_id: int
) -> Post:
    await visibility.show_again(host, caller)
    async with host.db.write() as tx:
        campaign = await load(tx, campaign_id, caller)
        campaign.require_running(tx.now)
        me, them = campaign.entrant(caller.id, caller), campaign.entrant(user_id, caller)
        await _check(tx, campaign, me, them)
        mode = await subjects.mode_in(tx, campaign.row, typed_mode, for_two=True) or campaign.row.mode
        for earlier in await schedule.between(tx, campaign, [me.id, them.id]):
            if earlier.state == "asked" or campaign.is_outside or await fixture_lobbies.game_of(tx, earlier):
                raise campaign.refusal(
                    "You and {who} have a challenge already. See `/campaign fixtures`.", who=addressed(them)
                )
            await schedule.mark(tx, campaign, earlier, "cancelled")
        days = campaign.amount(CHALLENGE_DAYS)
        fixture = Fixture(0, campaign_id, "challenge", [me.id, them.id], mode, state="asked")
        fixture.due = tx.now + days * DAY if days else None
        await fixtures.save(tx, fixture)
        if fixture.due:
            await campaign.wake(tx, ChallengeDue(fixture=fixture.id), fixture.due)
        return await noticeboard.reserve(tx, campaign, noticeboard.CHALLENGE, fixture.id, channel_id)


async def _check(tx: Transaction, campaign: Campaign, me: PlayerRow, them: PlayerRow) -> None:
    if me is them:
        raise RefusedError("You can't challenge yourself. Name a rival from `/ladder show`.")
    if (back := await people.away_until(tx, them.user_id or 0)) > tx.now:
        away = "{who} is away until {when}. Challenge someone else."
        raise campaign.refusal(away, who=addressed(them), when=Moment(at=back, style="full"))
    ranks, reach = campaign.standings.ranks(), campaign.amount(CHALLENGE_RANGE)
    if reach and abs(ranks[me.id] - ranks[them.id]) > reach:
        span = f"{max(1, ranks[me.id] - reach)} to {min(len(ranks), ranks[me.id] + reach)}"
        too_far = "{who} is rank {rank}. A house limit lets you challenge ranks {span}."
        raise campaign.refusal(too_far, who=addressed(them), rank=ranks[them.id], span=span)
    mine = await fixtures.of_player(tx, campaign.row.id, me.id)
    most = campaign.amount(CHALLENGES_OPEN)
    if most and sum(one.state == "asked" and one.players[0] == me.id for one in mine) >= most:
        raise RefusedError(
            f"You have {wording.counted(most, 'open challenge')}, the house limit. Withdraw one, or wait."
        )


async def _to_answer(tx: Transaction, caller: Caller, fixture_id: int) -> tuple[Campaign, Fixture]:
    campaign, fixture = await fixture_lobbies.find(tx, fixture_id, caller)
    if not campaign.includes(fixture.players[1:], caller):
        raise campaign.refusal(
            "Only {who} can answer this challenge.", who=campaign.who(*fixture.players[1:])
        )
    if fixture.state != "asked":
        raise RefusedError("That challenge is no longer open. Make your own with `/ladder challenge`.")
    return campaign, fixture


async def accept(host: Host, caller: Caller, fixture_id: int, channel_id: int) -> Loaded | None:
    """Returns its lobby, unless it is for an outside game."""
    async with host.db.write() as tx:
        campaign, fixture = await _to_answer(tx, caller, fixture_id)
        campaign.require_running(tx.now)
        fixture.state, fixture.due = "open", tx.now + schedule.time_to_play(campaign)
        await campaign.wake(
            tx, ChallengeDue(fixture=fixture.id), fixture.due + schedule.time_to_play(campaign)
        )
        loaded = None
        if campaign.is_outside:
            await schedule.mark(tx, campaign, fixture, "open")
        else:
            loaded = await fixture_lobbies.open_lobby(host, tx, campaign, fixture, channel_id)
        await schedule.announce(tx, campaign)
        return loaded


async def decline(host: Host, caller: Caller, fixture_id: int) -> None:
    async with host.db.write() as tx:
        await _refuse(tx, *await _to_answer(tx, caller, fixture_id), "declined")


async def withdraw(host: Host, caller: Caller, fixture_id: int) -> None:
    async with host.db.write() as tx:
        campaign, fixture = await fixture_lobbies.find(tx, fixture_id, caller)
        if not campaign.includes(fixture.players[:1], caller):
            raise campaign.refusal(
                "Only {who}, who made this challenge, can withdraw it.", who=campaign.who(fixture.players[0])
            )
        if fixture.state != "asked":
            raise RefusedError("That challenge is no longer waiting for an answer.")
        await schedule.mark(tx, campaign, fixture, "cancelled")


@on_timer(ChallengeDue)
async def on_challenge_due(host: Host, tx: Transaction, timer: ChallengeDue) -> None:
    campaign, fixture = await fixture_lobbies.find(tx, timer.fixture, None)
    if fixture.state == "asked":
        if not await noticeboard.is_held(tx, campaign, noticeboard.CHALLENGE, fixture.id):
            await _refuse(tx, campaign, fixture, "expired")
    elif fixture.state == "open" and await fixture_lobbies.game_of(tx, fixture):
        await campaign.wake(tx, timer, tx.now + schedule.time_to_play(campaign))
    elif fixture.state == "open":
        await schedule.mark(tx, campaign, fixture, "expired")


async def _is_excused(tx: Transaction, campaign: Campaign, fixture: Fixture) -> bool:
    """So that nobody can be pestered down the ladder."""
    challenger, refuser = fixture.players[0], campaign.players[fixture.players[1]]
    ranks, met = campaign.standings.ranks(), campaign.standings.met(challenger, refuser.id)
    asked_at = (
        (fixture.due or tx.now) - campaign.amount(CHALLENGE_DAYS) * DAY
        if fixture.state == "expired"
        else tx.now
    )
    return (
        ranks[challenger] < ranks[refuser.id]
        or refuser.refused_at > tx.now - DAY
        or max(met, default=0) > tx.now - REPEAT_DAYS * DAY
        or await people.away_until(tx, refuser.user_id or 0) > asked_at
        or refuser.id in await fixtures.busy_players(tx, campaign.row.guild_id, campaign.row.id)
    )


async def _refuse(tx: Transaction, campaign: Campaign, fixture: Fixture, state: State) -> None:
    await schedule.mark(tx, campaign, fixture, state)
    await _charge(tx, campaign, fixture)


async def walk_out(tx: Transaction, lobby: GameRow, caller: Caller) -> None:
    """Accepting a challenge and then closing its lobby is a refusal."""
    fixture = await fixtures.get(tx, lobby.fixture_id)
    if fixture and fixture.kind == "challenge" and fixture.state == "open":
        campaign = await load(tx, fixture.campaign_id)
        if campaign.includes(fixture.players[1:], caller):
            await _charge(tx, campaign, fixture)


async def _charge(tx: Transaction, campaign: Campaign, fixture: Fixture) -> None:
    limit = campaign.amount(REFUSALS)
    if not limit or not set(fixture.players) <= set(campaign.standings.order):
        return
    if await _is_excused(tx, campaign, fixture):
        return
    player = campaign.players[fixture.players[1]]
    player.refusals, player.refused_at = player.refusals + 1, tx.now
    # Even if the limit has just been lowered, a warning comes first.
    if player.refusal_warned:
        player.refusals, player.refusal_warned = 0, False
        await results.enter(tx, campaign, Dropped(players=[player.id], places=REFUSAL_DROP, why="refusals"))
    elif player.refusals >= limit - 1:
        player.refusal_warned = True
        refused, drop = wording.counted(player.refusals, "challenge"), wording.counted(REFUSAL_DROP, "place")
        text = campaign.sentence(
            "⚠️ {title} · {who}, you have refused {refused} from below. Refuse another before you next "
            "play and you drop {drop} (a house limit). `/away` protects you.",
            who=addressed(player),
            refused=refused,
            drop=drop,
        )
        await noticeboard.say(tx, campaign, text, [player.id])
    await campaigns.save_player(tx, player)
