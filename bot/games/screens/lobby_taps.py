"""The lobby's buttons, and its Mob and Options panels."""

from collections.abc import Awaitable, Callable

from bot.games.actions import progress
from bot.games.actions.loaded import Loaded, load
from bot.games.actions.lobby import lobbies, options
from bot.games.letters import RedrawLobby
from bot.games.screens import lobby_message
from bot.games.screens.buttons import REMATCH
from bot.games.store.games import SeatRow
from bot.runtime.host import Caller, Host
from bot.screens import forms, markup
from bot.screens.forms import Form, form
from bot.screens.requests import Request, Tap
from bot.screens.screen import Component
from bot.screens.taps import Action, Handler, number
from bot.servers.actions import logbook
from bot.servers.screens import channels
from rules.core.engine.decisions import Option

REMOVE = Action("remove", int)
KEEP_HOUSE_RULES = Action("house-rules", int)


async def new_game(request: Request, mode: str, guests: list[SeatRow], settings: dict[str, str]) -> None:
    host, caller = request.host, request.caller
    guild_id = caller.server
    await lobbies.find_mode(host.db.read, guild_id, mode, listed_only=True)
    channel_id = await channels.games_channel(request)
    here = channel_id == caller.channel_id and request.can_publish
    seats = [lobbies.person(caller.id, caller.name), *guests]
    async with host.db.write() as tx:
        loaded = await lobbies.open_lobby(
            host, tx, guild_id, channel_id, mode, seats, settings=settings, post=not here
        )
    if here and (message_id := await request.publish(await lobby_message.message(host, loaded))):
        await lobbies.shown(host, loaded.row.id, message_id)
        return
    if here:
        async with host.db.write() as tx:
            await progress.post(tx, loaded.row, RedrawLobby())
    await request.reply(_opened(loaded))


def _opened(loaded: Loaded) -> str:
    return f"Your lobby, **{loaded.row.name}**, is in {markup.channel(loaded.row.channel_id)}."


def _doing(act: Callable[[Host, Caller, int], Awaitable[None]]) -> Handler:
    """The lobby redraws itself, so these need no reply."""
    return lambda tap, game_id: act(tap.host, tap.caller, game_id)


_join = lobby_message.JOIN.handler(_doing(lobbies.join))
_leave = lobby_message.LEAVE.handler(_doing(lobbies.leave))
_add_computer = lobby_message.ADD_COMPUTER.handler(_doing(lobbies.add_computer))
_cancel = lobby_message.CANCEL.handler(_doing(lobbies.cancel))


@lobby_message.START.handler
async def _start(tap: Tap, game_id: int) -> None:
    tap.require(tap.caller.channel_id)
    await lobbies.start(tap.host, tap.caller, game_id)


@REMATCH.handler
async def _rematch(tap: Tap, game_id: int) -> None:
    await channels.games_channel(tap)
    await tap.reply(_opened(await lobbies.rematch(tap.host, tap.caller, game_id)))


async def _lobby(host: Host, caller: Caller, subject: str) -> Loaded:
    loaded = await load(host, host.db.read, number(subject), caller)
    lobbies.require_lobby(loaded)
    return loaded


@form("mob")
async def _mob(host: Host, caller: Caller, subject: str) -> Form:
    loaded = await _lobby(host, caller, subject)
    seat = loaded.seat_of(caller.id).seat
    setup, stake = await options.setup(host.db.read, loaded)
    fixed = stake.entrants[caller.id].picks if caller.id in stake.entrants else {}

    async def save(key: str, value: str) -> None:
        async with lobbies.changing(host, caller, loaded.row.id) as (_, fresh):
            fresh.seat_of(caller.id).picks[key] = value

    settings = [s for s in loaded.game.seat_settings(setup, seat, loaded.content) if s.key not in fixed]
    way = (
        f". Change it with {stake.force_picked_with}"
        if stake.force_picked_with
        else ", so there is nothing to pick"
    )
    note = "" if settings else f" comes from the campaign{way}"
    return Form(
        f"**Your {loaded.game.force}** for {loaded.row.name}{note}.",
        settings,
        setup.entrants[seat].picks,
        save,
    )


@form("table")
async def _table(host: Host, caller: Caller, subject: str) -> Form:
    loaded = await _lobby(host, caller, subject)
    lobbies.require_creator(loaded, caller, "change its options")
    game_id = loaded.row.id

    async def save(key: str, value: str) -> None:
        async with lobbies.changing(host, caller, game_id) as (tx, fresh):
            await options.choose(tx, fresh, caller, key, value)

    rows: list[list[Component]] = []
    others = {str(s.user_id or 0): s.name for s in loaded.seats if s.user_id != caller.id}
    if others and not loaded.row.campaign_id:
        rows.append(
            [REMOVE.menu("Remove a player", [Option(key=k, label=n) for k, n in others.items()], game_id)]
        )
    if await logbook.is_organiser(host.db.read, caller):
        rows.append([KEEP_HOUSE_RULES.button("Make these house rules the default", game_id)])
    return Form(
        f"**Options** for {loaded.row.name}", options.settings(loaded), loaded.row.settings, save, rows
    )


@REMOVE.handler
async def _remove(tap: Tap, game_id: int) -> None:
    await lobbies.remove(tap.host, tap.caller, game_id, number(tap.picked) or None)
    await tap.show(await forms.panel(tap.host, tap.caller, "table", str(game_id)))


@KEEP_HOUSE_RULES.handler
async def _keep_house_rules(tap: Tap, game_id: int) -> None:
    await options.keep_house_rules(tap.host, tap.caller, game_id)
    await tap.reply("New lobbies on this server will start with these house rules.")
