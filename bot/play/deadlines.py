"""What happens when a player is late."""

from bot.play import pace, progress, seats
from bot.play.host import HOUR, MINUTE, Host, on_timer
from bot.play.loaded import Loaded, load
from bot.store import games, outbox, owed, people, timers
from bot.store.database import Transaction
from bot.store.owed import Owed

MISSES = 3
_LATE_PROMPT = 2 * MINUTE


async def _find(host: Host, tx: Transaction, key: str) -> tuple[Loaded, Owed]:
    loaded = await load(host, tx, int(key.partition(":")[0]))
    return loaded, next(waiting for waiting in await owed.in_game(tx, loaded.row.id) if waiting.key == key)


@on_timer("reminder")
async def _remind(host: Host, tx: Transaction, key: str) -> None:
    loaded, waiting = await _find(host, tx, key)
    # Downtime may have pushed it into the night.
    slow = pace.seconds(loaded.row.settings) != pace.LIVE
    spell = pace.quiet_spell(await people.get(tx, waiting.user_id), tx.now) if slow else None
    if spell:
        await timers.start(tx, waiting.guild_id, "reminder", key, spell[1])
        await timers.start(tx, waiting.guild_id, "deadline", key, max(waiting.due or 0, spell[1] + HOUR))
    else:
        await progress.post(tx, loaded.row, "reminder", decision=waiting.decision_id)


@on_timer("deadline")
async def _expire(host: Host, tx: Transaction, key: str) -> None:
    loaded, waiting = await _find(host, tx, key)
    allowed = pace.seconds(loaded.row.settings)
    unsent = await outbox.first(tx, outbox.game_lane(loaded.row.id))
    if unsent and unsent.posted_at < tx.now - _LATE_PROMPT:
        await pace.start_clock(tx, waiting, allowed)
        return
    awake = pace.waking(await people.get(tx, waiting.user_id), allowed or 0, tx.now)
    if awake > tx.now:
        await timers.start(tx, waiting.guild_id, "deadline", key, awake)
        return
    seat = loaded.seat_of(waiting.user_id)
    seat.misses += 1
    if seat.misses >= MISSES:
        text = f"⏰ {{seat}} missed {MISSES} deadlines in a row. " + (
            "The seat is on offer, and an autopilot keeps it."
            if loaded.game.is_battle
            else "An autopilot does the rest."
        )
        progress.announce(loaded, text, seat.seat)
        await seats.offer(host, tx, loaded, seat)
        return
    seat.covered = True
    await games.save_seat(tx, seat)
    text = f"⏰ {{seat}} confirmed nothing in time, so an autopilot made this go (miss {seat.misses} of {MISSES})."
    progress.announce(loaded, text, seat.seat)
    await progress.carry_on(host, tx, loaded, tell=True)


async def restart_if_late(host: Host, game_id: int, posted_at: int) -> None:
    """A prompt that Discord could not take on time gets its whole time from now."""
    if posted_at < host.db.now() - _LATE_PROMPT:
        async with host.db.write() as tx:
            row = await games.get(tx, game_id)
            allowed = pace.seconds(row.settings) if row else None
            for waiting in await owed.in_game(tx, game_id):
                if allowed and (waiting.due or 0) < tx.now + allowed:
                    await pace.start_clock(tx, waiting, allowed)
