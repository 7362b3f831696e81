"""After anything changes a game: store it, and settle who is asked next and who is told."""

from dataclasses import replace

from bot.games.actions import stakes
from bot.games.actions.clock import allowances
from bot.games.actions.loaded import Loaded
from bot.games.letters import HandOff, LastMessage, RedrawLobby, TidyPrompts
from bot.games.store import games, goes, history, owed
from bot.games.store.games import GameRow, SeatRow
from bot.games.store.owed import Owed
from bot.games.timers import AutopilotDue, LobbyIdle, LobbyUnseen, PauseOver, StallOver
from bot.runtime import outbox, timers
from bot.runtime.database import Transaction
from bot.runtime.host import Host
from bot.runtime.outbox import Letter
from bot.runtime.sentences import Words, in_lines, pack
from rules.core.engine.events import Announced
from rules.core.model import Seat


def announce(loaded: Loaded, words: Words, seat: Seat | None = None) -> None:
    """Add a line to the game's story. `{seat}` in plain text stands for that seat's player."""
    if isinstance(words, str):
        loaded.table.emit(Announced(text=words, seat=seat))
    else:
        loaded.table.emit(Announced(text=words.template, blanks=words.model_dump()["values"]))


async def post(tx: Transaction, row: GameRow, letter: Letter) -> None:
    await outbox.post(tx, row.guild_id, outbox.game_lane(row.id), letter)


async def carry_on(
    host: Host, tx: Transaction, loaded: Loaded, *, sitting: Seat | None = None, tell: bool = False
) -> bool:
    """`sitting` has just answered in the open. Returns whether the next decision is theirs too:
    then their go carries on in private, and the thread hears of it all at the hand-off."""
    row, state = loaded.row, loaded.state
    continues = [(d.seat, d.secret) for d in state.owed()] == [(sitting, False)]
    await _update_seats(tx, loaded, sitting if continues else None)
    await history.add_events(tx, row.id, row.events, loaded.table.events)
    row.events += len(loaded.table.events)
    row.snapshot, row.round = loaded.game.save(state), state.round
    host.states[row.snapshot] = state
    if state.outcome:
        await end(host, tx, loaded)
        return False
    await games.save(tx, row)
    await allowances.settle(tx, loaded, sitting if continues else None)
    newly_asked, answered = await _update_owed(tx, loaded)
    if tell or (newly_asked and not continues):
        await post(tx, row, HandOff())
    elif answered and await owed.prompts(tx, row.id):
        await post(tx, row, TidyPrompts())
    return continues


async def cover(host: Host, tx: Transaction, loaded: Loaded, seat: SeatRow) -> None:
    """Have an autopilot make the go that this seat is in."""
    seat.covered, loaded.asked_before = True, loaded.state.asked
    await games.save_seat(tx, seat)
    await carry_on(host, tx, loaded, tell=True)


async def _update_seats(tx: Transaction, loaded: Loaded, still_going: Seat | None) -> None:
    state = loaded.state
    for index, seat in enumerate(loaded.seats):
        still_asked = any(d.seat == seat.seat and d.id <= loaded.asked_before for d in state.owed())
        updated = replace(
            seat,
            resigned=seat.seat in state.conceded,
            covered=seat.covered and (still_asked or seat.seat == still_going),
            round_orders=seat.round_orders if state.round == loaded.row.round else {},
        )
        if updated != seat:
            loaded.seats[index] = updated
            await games.save_seat(tx, updated)


async def _update_owed(tx: Transaction, loaded: Loaded) -> tuple[bool, bool]:
    """Returns whether anyone has been asked something new, and whether anything is owed no longer."""
    row = loaded.row
    wanted, flown = {}, False
    for decision in loaded.state.owed() if row.status == "playing" else []:
        seat = loaded.seats[decision.seat]
        if seat.user_id is None or seat.covered:
            flown = True
        else:
            wanted[decision.id] = Owed(row.id, decision.id, seat.user_id, decision.task, tx.now, row.guild_id)
    answered = False
    for earlier in await owed.in_game(tx, row.id):
        if wanted.pop(earlier.decision_id, None) is None:
            await owed.remove(tx, earlier)
            answered = True
    if flown:
        # People are asked once the autopilots have answered, so that one message carries it all.
        await timers.start(tx, row.guild_id, AutopilotDue(game=row.id), tx.now, by_calendar=True)
        return False, answered
    await timers.stop(tx, AutopilotDue(game=row.id))
    for new in wanted.values():
        await owed.add(tx, new)
        await allowances.ask(tx, row, loaded.seat_of(new.user_id).seat, new)
    return bool(wanted), answered


async def end(host: Host, tx: Transaction, loaded: Loaded, closed_because: Words = "") -> None:
    """End a game with its outcome, or close a game or lobby with none. A closing never reads the
    snapshot, so that a game that will not load can still be put away."""
    row = loaded.row
    outcome = None if closed_because else loaded.state.outcome
    changes = await stakes.ranking(tx).record(host, tx, row, loaded.seats, outcome) if row.campaign_id else []
    was_lobby = row.status == "lobby"
    row.status = "over" if outcome else "closed"
    row.verdict = pack(in_lines(closed_because, *changes))
    await games.save(tx, row)
    await history.keep_only_moves(tx, row.id)
    await stop_clocks(tx, row)
    await goes.remove(tx, row.id)
    if not was_lobby:
        await post(tx, row, LastMessage())
    if was_lobby or row.lobby_message:
        await post(tx, row, RedrawLobby())


async def stop_clocks(tx: Transaction, row: GameRow) -> None:
    for waiting in await owed.in_game(tx, row.id):
        await owed.remove(tx, waiting)
    shapes = AutopilotDue, LobbyIdle, LobbyUnseen, PauseOver, StallOver
    await timers.stop(tx, *(shape(game=row.id) for shape in shapes))
