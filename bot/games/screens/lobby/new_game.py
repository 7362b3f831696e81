"""Asking for a game: a lobby, an opponent, the computer or a rematch."""

from bot.games.actions import progress
from bot.games.actions.clock import pace
from bot.games.actions.loaded import Loaded, load
from bot.games.actions.lobby import lobbies, shortcuts, visibility
from bot.games.letters import RedrawLobby
from bot.games.screens.buttons import REMATCH
from bot.games.screens.lobby import game_list, message, terms_text
from bot.games.screens.lobby.buttons import LEAVE
from bot.games.store.games import SeatRow
from bot.runtime.host import Caller, Host
from bot.screens import markup
from bot.screens.requests import Request, Tap
from bot.screens.screen import Component, Reply, Rows, Screen, in_rows
from bot.screens.taps import Action
from bot.screens.text import lines
from bot.servers.screens import channels
from rules.core.engine.decisions import Option

PLAY = Action("play-panel")
FIND = Action("find-panel")
_PICK_MODE = Action("new-mode", int, str)  # 1 in the panel that finds an opponent; the pace
_PICK_PACE = Action("new-pace", int, str)  # the same; the mode
_OPEN_LOBBY = Action("new-lobby", str, str)  # mode, pace
_PLAY_COMPUTER = Action("new-solo", str, str)
_WAIT = Action("new-wait", str, str)

_WAITS_SHOWN = 4


async def open_lobby(request: Request, mode: str, guests: list[SeatRow], settings: dict[str, str]) -> str:
    """Returns what to tell the caller, which is nothing if the lobby itself was the answer."""
    host, caller = request.host, request.caller
    guild_id = caller.server
    await lobbies.find_mode(host.db.read, guild_id, mode, listed_only=True)
    channel_id = await channels.games_channel(request)
    await request.require_access(channel_id, [guest.user_id for guest in guests if guest.user_id])
    here = channel_id == caller.channel_id and request.can_publish
    seats = [lobbies.person(caller.id, caller.name), *guests]
    async with host.db.write() as tx:
        loaded = await lobbies.open_lobby(
            host, tx, guild_id, channel_id, mode, seats, settings=settings, post=not here
        )
    if here and (message_id := await request.publish(await message.new_message(host, loaded))):
        await visibility.shown(host, loaded.row.id, message_id)
        return ""
    if here:
        async with host.db.write() as tx:
            await progress.post(tx, loaded.row, RedrawLobby())
    return _opened(loaded)


def _opened(loaded: Loaded) -> str:
    return f"Your lobby, **{loaded.row.name}**, is in {markup.channel(loaded.row.channel_id)}."


def started(loaded: Loaded) -> str:
    place = f"a thread of {markup.channel(loaded.row.channel_id)}"
    return f"**{loaded.row.name}** ({loaded.mode.title}) is opening in {place}. I'll ping you there."


async def find_opponent(request: Request, mode: str, pace_key: str) -> Reply:
    host, caller = request.host, request.caller
    loaded = await shortcuts.find_opponent(
        host, caller, await channels.games_channel(request), mode, pace_key
    )
    row, rivals = loaded.row, terms_text.names([s for s in loaded.seats if s.user_id != caller.id])
    if row.status != "lobby":
        return f"Your opponent is {rivals}. {started(loaded)}"
    ends = markup.when(host.db.now() + lobbies.lifetime(row).idle)
    others: list[Loaded] = []
    if lobbies.has_enough(loaded):
        text = f"Your opponent is {rivals}. It is live, so it starts once you are both here. The wait expires {ends}."
    else:
        text = (
            f"🔎 You are waiting for an opponent: {terms_text.brief(loaded)}. I'll start the game and ping you "
            f"when there is one. The wait shows in {markup.channel(row.channel_id)}, and expires {ends}."
        )
        others = await shortcuts.lobbies_to_join(host, caller, row.mode, _WAITS_SHOWN)
    listed, joins = _on_offer("**Or join one that is open**", others, caller)
    return Screen(lines(text, *listed), [[LEAVE.button("Stop waiting", row.id)], *joins])


def _on_offer(heading: str, shown: list[Loaded], caller: Caller) -> tuple[list[str], Rows]:
    listed = [heading, *(f"▫️ {game_list.lobby_line(one)}" for one in shown)] if shown else []
    return listed, in_rows([button for one in shown for button in game_list.offer(one, caller)], 2)


async def _panel(host: Host, caller: Caller, finding: int, mode_key: str = "", pace_key: str = "") -> Screen:
    """A mode and a pace to pick, and what to do with them."""
    db = host.db.read
    modes = [mode for _, _, mode in await lobbies.modes(db, caller.server) if mode.listed]
    waiting = await shortcuts.waiting(db, caller) if finding else []
    # It opens on what someone else is waiting for, so that the green button finds them.
    if not mode_key and (first := next((row for row in waiting if row.creator_id != caller.id), None)):
        mode_key, pace_key = first.mode, pace.PACE.chosen(first.settings).key
    mode = next((mode for mode in modes if mode.key == mode_key), modes[0])
    paced = pace.PACE.chosen({pace.PACE.key: pace_key})
    game, held, _ = await lobbies.find_mode(db, caller.server, mode.key)
    length = pace.usual_length(game, held, mode, {pace.PACE.key: paced.key})
    offered = [Option(key=one.key, label=one.title, detail=one.blurb) for one in modes]
    menus: list[list[Component]] = [
        [_PICK_MODE.menu("Game", offered, finding, paced.key, chosen=mode.key)],
        [_PICK_PACE.menu("Pace", pace.PACE.options, finding, mode.key, chosen=paced.key)],
    ]
    about = lines(f"**{mode.title}** · {mode.blurb}", f"⏱️ {paced.label}: {length}.")
    if not finding:
        ways: list[Component] = [
            _OPEN_LOBBY.button("Open a lobby", mode.key, paced.key, highlight=True),
            _PLAY_COMPUTER.button("Play the computer", mode.key, paced.key),
            game_list.LIST.button("Open games", 0),
        ]
        return Screen(lines("## Play", about), [*menus, ways])
    shown = [await load(host, db, row.id) for row in waiting[:_WAITS_SHOWN]]
    listed, joins = _on_offer("**Waiting now**", shown, caller)
    text = lines("## Find an opponent", about, "The game starts when someone else wants the same.", *listed)
    ways = [
        _WAIT.button("Find an opponent", mode.key, paced.key, highlight=True),
        game_list.LIST.button("Open games", 0),
    ]
    return Screen(text, [*menus, ways, *joins])


@PLAY.handler
async def _play(tap: Tap) -> None:
    await tap.reply(await _panel(tap.host, tap.caller, finding=False))


@FIND.handler
async def _find(tap: Tap) -> None:
    await tap.reply(await _panel(tap.host, tap.caller, finding=True))


@_PICK_MODE.handler
async def _pick_mode(tap: Tap, finding: int, pace_key: str) -> None:
    await tap.show(await _panel(tap.host, tap.caller, finding, tap.picked, pace_key))


@_PICK_PACE.handler
async def _pick_pace(tap: Tap, finding: int, mode: str) -> None:
    await tap.show(await _panel(tap.host, tap.caller, finding, mode, tap.picked))


@_OPEN_LOBBY.handler
async def _open_lobby(tap: Tap, mode: str, pace_key: str) -> None:
    await tap.show(await open_lobby(tap, mode, [], {pace.PACE.key: pace_key}))


@_PLAY_COMPUTER.handler
async def _play_computer(tap: Tap, mode: str, pace_key: str) -> None:
    channel_id = await channels.games_channel(tap)
    await tap.show(
        started(await shortcuts.against_computer(tap.host, tap.caller, channel_id, mode, pace_key))
    )


@_WAIT.handler
async def _wait(tap: Tap, mode: str, pace_key: str) -> None:
    await tap.show(await find_opponent(tap, mode, pace_key))


@REMATCH.handler
async def _rematch(tap: Tap, game_id: int) -> None:
    await channels.games_channel(tap)
    await visibility.show_again(tap.host, tap.caller)
    await tap.reply(_opened(await shortcuts.rematch(tap.host, tap.caller, game_id)))
