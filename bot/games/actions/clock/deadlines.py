"""What happens when a player is late."""

from bot.games.actions import progress, seats
from bot.games.actions.clock import allowances, pace
from bot.games.actions.loaded import Loaded, load
from bot.games.letters import Reminder, TidyPrompts
from bot.games.store import games, goes, owed
from bot.games.store.goes import Go
from bot.games.store.owed import Owed
from bot.games.timers import ClockMissing, DeadlineDue, LocksUnshown, ReminderDue
from bot.runtime import outbox
from bot.runtime.database import Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import HOUR, MINUTE, Host

MISSES = 3
_LATE_PROMPT = 2 * MINUTE


async def _find(host: Host, tx: Transaction, timer: ReminderDue | DeadlineDue) -> tuple[Loaded, Go, Owed]:
    running = {go.decision_id: (go, waiting) for go, waiting in await allowances.running(tx, timer.game)}
    return await load(host, tx, timer.game), *running[timer.decision]


@on_timer(ReminderDue)
async def on_reminder_due(host: Host, tx: Transaction, timer: ReminderDue) -> None:
    loaded, go, waiting = await _find(host, tx, timer)
    # Downtime or an absence may have pushed it into the night.
    slow = pace.seconds(loaded.row.settings) != pace.LIVE
    spell = pace.quiet_spell(go, tx.now) if slow else None
    if spell:
        go.due = max(go.due or 0, spell[1] + HOUR)
        go.notice = go.due - spell[1]
        await allowances.keep(tx, loaded.row, go, waiting.user_id)
    else:
        go.notice = 0
        await goes.save(tx, go)
        await progress.post(tx, loaded.row, Reminder(decision=waiting.decision_id))


@on_timer(DeadlineDue)
async def on_deadline_due(host: Host, tx: Transaction, timer: DeadlineDue) -> None:
    loaded, go, waiting = await _find(host, tx, timer)
    unsent = await outbox.first(tx, outbox.game_lane(loaded.row.id))
    if unsent and unsent.posted_at < tx.now - _LATE_PROMPT:
        await allowances.restart(tx, loaded.row, go, waiting)
        return
    # Downtime may have pushed it into the night.
    if not await allowances.time_is_up(tx, loaded.row, go.seat):
        await allowances.keep(tx, loaded.row, go, waiting.user_id)
        return
    seat = loaded.seat_of(waiting.user_id)
    seat.misses += not loaded.state.decided
    if seat.misses >= MISSES:
        then = (
            "The seat is on offer, and an autopilot keeps it."
            if loaded.game.board
            else "An autopilot does the rest."
        )
        progress.announce(loaded, f"⏰ {{seat}} missed {MISSES} deadlines in a row. {then}", seat.seat)
        await seats.offer(host, tx, loaded, seat)
        return
    text = f"⏰ {{seat}} confirmed nothing in time, so an autopilot made this go (miss {seat.misses} of {MISSES})."
    progress.announce(loaded, text, seat.seat)
    await progress.cover(host, tx, loaded, seat)


@on_timer(ClockMissing)
async def on_clock_missing(host: Host, tx: Transaction, timer: ClockMissing) -> None:
    """It gets the slowest pace, from now. A post-game is no contest, and keeps the pace that its organiser set."""
    loaded = await load(host, tx, timer.game)
    row = loaded.row
    if row.ended or not loaded.game.board:
        return
    row.settings[pace.PACE.key] = pace.SLOWEST
    paced = pace.PACE.chosen(row.settings).label
    progress.announce(loaded, f"⏱️ Every game that counts now has deadlines. From now, this one has {paced}.")
    for waiting in await owed.in_game(tx, row.id):
        await allowances.ask(tx, row, loaded.seat_of(waiting.user_id).seat, waiting)
    await progress.carry_on(host, tx, loaded, tell=True)


@on_timer(LocksUnshown)
async def on_locks_unshown(host: Host, tx: Transaction, timer: LocksUnshown) -> None:
    if row := await games.get(tx, timer.game):
        await progress.post(tx, row, TidyPrompts())


async def restart_if_late(host: Host, game_id: int, posted_at: int) -> None:
    """A prompt that Discord could not take on time gets its whole time from now."""
    if posted_at < host.db.now() - _LATE_PROMPT:
        async with host.db.write() as tx:
            if row := await games.get(tx, game_id):
                for go, waiting in await allowances.running(tx, game_id):
                    await allowances.restart(tx, row, go, waiting)
