"""What a lobby's buttons do, on its own message or on another."""

from bot.games.actions.loaded import Loaded, load
from bot.games.actions.lobby import lobbies, seating, starting, visibility
from bot.games.actions.lobby.starting import HoldUp
from bot.games.screens.lobby import buttons, message, terms_text
from bot.screens import markup
from bot.screens.requests import Tap
from bot.screens.screen import Screen
from bot.screens.text import lines


async def _require_playable(tap: Tap, game_id: int, *, joining: bool = False) -> None:
    """Before anything that may start it: the bot can post there, and every player could enter the thread."""
    loaded = await load(tap.host, tap.host.db.read, game_id, tap.caller)
    lobbies.require_lobby(loaded)
    if joining and not loaded.row.starts_itself:
        return
    tap.require(loaded.row.channel_id)
    await tap.require_access(loaded.row.channel_id, [s.user_id for s in lobbies.seated(loaded) if s.user_id])


async def _answer(tap: Tap, loaded: Loaded, waits: HoldUp, done: str) -> None:
    """The lobby redraws itself, so a tap there is answered only if something is still wanted."""
    row, mine = loaded.row, loaded.find_seat(tap.caller.id)
    if row.status != "lobby":
        if not tap.is_public:
            await tap.show(f"**{row.name}** has started, in a thread of {markup.channel(row.channel_id)}.")
    elif mine and mine in waits.to_agree:
        text = lines(
            f"Before **{row.name}** starts, do you agree to this?",
            *terms_text.changed(loaded, [mine]),
            markup.shown(waits.stake),
        )
        agree = terms_text.agree_button(loaded, [mine], tap.host.db.now())
        await tap.show(
            Screen(text, [[agree, *(terms_text.way_back(loaded) or [buttons.LEAVE.button("Leave", row.id)])]])
        )
    elif asked := [seat for seat in waits.seats if seat.asked_at]:
        until = "they agree to the change" if waits.to_agree else "they say that they are here"
        await tap.show(f"I've pinged {terms_text.names(asked)}. **{row.name}** starts once {until}.")
    elif tap.message_id != row.lobby_message:
        await tap.show(done.format(lobby=message.link(loaded)))


@buttons.JOIN_ON_TERMS.handler
async def _join_on_terms(tap: Tap, game_id: int, seen: int | None) -> None:
    await _require_playable(tap, game_id, joining=True)
    await _answer(
        tap, *await seating.join(tap.host, tap.caller, game_id, seen), "You have a seat in {lobby}."
    )


@buttons.JOIN.handler
async def _join(tap: Tap, game_id: int) -> None:
    await _join_on_terms(tap, game_id, None)


@buttons.START.handler
async def _start(tap: Tap, game_id: int) -> None:
    await _require_playable(tap, game_id)
    await _answer(tap, *await starting.start(tap.host, tap.caller, game_id), "{lobby} waits for the others.")


@buttons.AGREE_TO_TERMS.handler
async def _agree(tap: Tap, game_id: int, seen: int) -> None:
    await _require_playable(tap, game_id)
    await _answer(
        tap, *await starting.agree(tap.host, tap.caller, game_id, seen), "You are ready for {lobby}."
    )


@buttons.START_AS_AGREED.handler
async def _start_as_agreed(tap: Tap, game_id: int) -> None:
    await _require_playable(tap, game_id)
    loaded, waits = await starting.start_as_agreed(tap.host, tap.caller, game_id)
    await _answer(tap, loaded, waits, "{lobby} waits for the others.")


@buttons.LEAVE.handler
async def _leave(tap: Tap, game_id: int) -> None:
    row = (await seating.leave(tap.host, tap.caller, game_id)).row
    if tap.message_id != row.lobby_message:
        await tap.show(
            "You are no longer waiting." if row.starts_itself else f"You have left **{row.name}**."
        )


@buttons.KEEP_OPEN.handler
async def _keep_open(tap: Tap, game_id: int) -> None:
    loaded = await visibility.keep_open(tap.host, tap.caller, game_id)
    row = loaded.row
    until = markup.when(tap.host.db.now() + lobbies.lifetime(row).idle, "f")
    text = f"{message.link(loaded)} is in {markup.channel(row.channel_id)}, and stays open until {until}."
    await (tap.edit(text) if tap.message_id == row.call_message else tap.reply(text))


_add_computer = buttons.ADD_COMPUTER.runs(seating.add_computer)
_cancel = buttons.CANCEL.runs(seating.cancel)
