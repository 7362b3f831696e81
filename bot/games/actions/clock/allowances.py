"""A go has one allowance of time, and nothing that its player does adds to it."""

from bot.games.actions.clock import away_days, pace
from bot.games.actions.loaded import Loaded
from bot.games.store import goes, history, owed
from bot.games.store.games import GameRow, SeatRow
from bot.games.store.goes import Go
from bot.games.store.history import Answer
from bot.games.store.owed import Owed
from bot.games.timers import DeadlineDue, ReminderDue
from bot.people import store as people
from bot.runtime import timers
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import MINUTE
from rules.core.engine import runner
from rules.core.model import RefusedError, Seat

GRACE = 3 * MINUTE
"""Once a go, whoever is asked its next question at the last moment has this long."""


def deadline(row: GameRow, go: Go | None) -> int | None:
    if go is None or go.due is None:
        return None
    return pace.waking(go, pace.seconds(row.settings) or 0, go.due)


async def time_is_up(tx: Transaction, row: GameRow, seat: Seat) -> bool:
    due = deadline(row, await goes.of(tx, row.id, seat))
    return due is not None and due <= tx.now


async def _wind(tx: Transaction, row: GameRow, go: Go, user_id: int) -> None:
    """Give the whole allowance."""
    if allowed := pace.seconds(row.settings):
        person = await people.get(tx, user_id)
        go.user_id, go.time_zone = user_id, person.time_zone
        go.quiet_from, go.quiet_until = person.quiet_from, person.quiet_until
        reminder, go.due = pace.times(go, allowed, await away_days.waits_until(tx, row, go.seat, user_id))
        go.notice, go.seconds_left, go.graced = go.due - reminder, None, False


async def keep(tx: Transaction, row: GameRow, go: Go, user_id: int | None) -> None:
    """Store a go whose player owes its decision, and set the timers for that."""
    await goes.save(tx, go)
    if (due := deadline(row, go)) is None:
        return
    await timers.start(tx, row.guild_id, DeadlineDue(game=row.id, decision=go.decision_id), due)
    reminder = ReminderDue(game=row.id, decision=go.decision_id)
    remind_at = max(due - go.notice, await away_days.waits_until(tx, row, go.seat, user_id))
    if go.notice and tx.now < remind_at < due:
        await timers.start(tx, row.guild_id, reminder, remind_at)
    else:
        await timers.stop(tx, reminder)


async def ask(tx: Transaction, row: GameRow, seat: Seat, waiting: Owed) -> None:
    """Run the clock for a decision that has just come to be owed, in a new go or the one under way."""
    go = await goes.of(tx, row.id, seat) or Go(row.id, seat, waiting.decision_id, waiting.decision_id)
    if go.due is None:
        await _wind(tx, row, go, waiting.user_id)
    elif not go.graced and tx.now < (deadline(row, go) or 0) < tx.now + GRACE:
        go.due, go.graced = tx.now + GRACE, True
    await keep(tx, row, go, waiting.user_id)


async def settle(tx: Transaction, loaded: Loaded, still_going: Seat | None) -> None:
    """End each go whose decision has passed, and restart those that a pause had stopped."""
    row = loaded.row
    asked = {decision.seat: decision.id for decision in loaded.state.decisions}
    for seat, go in (await goes.in_game(tx, row.id)).items():
        if go.seconds_left is not None and row.status == "playing":
            go.due = await away_days.waits_until(tx, row, seat, loaded.seats[seat].user_id) + go.seconds_left
            go.seconds_left = None
            await goes.save(tx, go)
        if asked.get(seat) == go.decision_id:
            continue
        await (
            goes.move_on(tx, row.id, seat, asked[seat])
            if seat == still_going
            else goes.remove(tx, row.id, seat)
        )


async def stop(tx: Transaction, row: GameRow, seats: list[SeatRow]) -> None:
    """Each go keeps the time that it has left, unless its prompt may never have been seen."""
    for seat, go in (await goes.in_game(tx, row.id)).items():
        if (due := deadline(row, go)) is not None:
            left = due - await away_days.waits_until(tx, row, seat, seats[seat].user_id)
            go.due, go.seconds_left = None, None if row.status == "blocked" else left
            await goes.save(tx, go)


async def running(db: Reader, game_id: int) -> list[tuple[Go, Owed]]:
    """The goes that the game waits for, if they have deadlines."""
    by_decision = {go.decision_id: go for go in (await goes.in_game(db, game_id)).values() if go.due}
    waiting = await owed.in_game(db, game_id)
    return [(by_decision[one.decision_id], one) for one in waiting if one.decision_id in by_decision]


async def restart(tx: Transaction, row: GameRow, go: Go, waiting: Owed) -> None:
    """For a prompt that Discord took late. It never shortens a go."""
    before = go.due or 0
    await _wind(tx, row, go, waiting.user_id)
    if (go.due or 0) > before:
        await keep(tx, row, go, waiting.user_id)


async def shift(tx: Transaction, row: GameRow, seat: SeatRow, seconds: int) -> bool:
    """Move a go's deadline by a change in its player's absence. Returns whether the game waits for them."""
    go = await goes.of(tx, row.id, seat.seat)
    due = deadline(row, go)
    if go is None or go.due is None or due is None or due <= tx.now or not seconds:
        return False
    # A go that is running on into the morning after quiet hours keeps that time too.
    go.due = (go.due if go.due > tx.now else due) + seconds
    waits = any(one.decision_id == go.decision_id for one in await owed.in_game(tx, row.id))
    await (keep(tx, row, go, seat.user_id) if waits else goes.save(tx, go))
    return waits


async def change_hands(tx: Transaction, row: GameRow, seat: SeatRow, user_id: int | None) -> None:
    """An absence holds a deadline back only while the seat is that person's."""
    before = await away_days.waits_until(tx, row, seat.seat, seat.user_id)
    await away_days.charge(tx, row, seat)
    await shift(tx, row, seat, await away_days.waits_until(tx, row, seat.seat, user_id) - before)


async def renew(tx: Transaction, row: GameRow, seat: SeatRow, *, again: bool) -> None:
    """A substitute starts the go afresh. Only the first one does, unless `again`."""
    go = await goes.of(tx, row.id, seat.seat)
    if go and (again or not go.renewed):
        go.due, go.seconds_left, go.renewed = None, None, True
        await goes.save(tx, go)


async def ask_again(tx: Transaction, loaded: Loaded, seat: Seat) -> None:
    """Drop a seat's secret answer, its draft and its buttons. Its go carries on."""
    if (held := next((one for one in loaded.state.decisions if one.seat == seat), None)) is None:
        return
    await history.withdraw(tx, loaded.row.id, held.id)
    runner.ask_again(loaded.state, seat)
    await goes.move_on(tx, loaded.row.id, seat, loaded.state.asked)


async def stamp(tx: Transaction, row: GameRow, seat: Seat) -> int | None:
    """A go's deadline as an answer keeps it, for an undo to go back to."""
    due = deadline(row, await goes.of(tx, row.id, seat))
    return due and due - await timers.downtime(tx)


async def go_back(tx: Transaction, row: GameRow, answer: Answer, asked_as: int) -> None:
    """Put a seat back in the go that `answer` was given in, if that go has time left."""
    go = await goes.of(tx, row.id, answer.seat)
    if go is None or go.first_decision > answer.decision_id:
        due = answer.due and answer.due + await timers.downtime(tx)
        go = Go(row.id, answer.seat, answer.decision_id, asked_as, due=due, graced=True)
    go.decision_id, go.draft = asked_as, None
    await goes.save(tx, go)
    if await time_is_up(tx, row, answer.seat):
        raise RefusedError("Too late to undo: the time for that go is up.")
