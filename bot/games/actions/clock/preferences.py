"""A person's settings, standing orders and absences."""

from bot.games.actions import progress
from bot.games.actions.clock import allowances
from bot.games.actions.loaded import load
from bot.games.letters import ThreadNotice
from bot.games.store import games
from bot.people import dates
from bot.people import store as people
from bot.people.store import Person
from bot.runtime.database import Transaction
from bot.runtime.host import DAY, Caller, Host
from bot.screens import markup
from rules.core import wording
from rules.core.model import RefusedError

AWAY_DAYS = 30
"""In any 365."""
MOST_QUIET_HOURS = 12
_NONE = ("off", "none", "no", "never")


async def change(host: Host, user_id: int, zone: str | None, quiet: str | None, dms: bool | None) -> Person:
    async with host.db.write() as tx:
        person = await people.get(tx, user_id)
        if zone is not None:
            person.time_zone = dates.read_zone(zone)
        if quiet is not None:
            person.quiet_from, person.quiet_until = _quiet_hours(quiet)
        if dms is not None:
            person.dms = dms
        await people.save(tx, person)
    return person


def _quiet_hours(text: str) -> tuple[int, int] | tuple[None, None]:
    if text.strip().casefold() in _NONE:
        return None, None
    start, end = dates.read_hours(text)
    if not 0 < (end - start) % (24 * 60) <= MOST_QUIET_HOURS * 60:
        raise RefusedError(
            f"Quiet hours last up to {MOST_QUIET_HOURS} hours. Write them like 23-7 or 11pm-7am."
        )
    return start, end


async def away(host: Host, user_id: int, until: str) -> tuple[int | None, int]:
    """Returns when the absence ends (None if they are back), and the days of allowance left."""
    async with host.db.write() as tx:
        zone = (await people.get(tx, user_id)).time_zone
        was_until = max(tx.now, await people.away_until(tx, user_id))
        await people.come_back(tx, user_id)
        left = AWAY_DAYS * DAY - await people.seconds_away(tx, user_id, tx.now - 365 * DAY)
        back_at = None
        if until.strip().casefold() not in (*_NONE, "back", "now"):
            back_at = dates.end_of(dates.read_date(until, dates.today(tx.now, zone), ahead=True), zone)
            if back_at <= tx.now:
                raise RefusedError("That date has passed. Give the last day that you will be away.")
            if back_at - tx.now > left:
                raise RefusedError(
                    f"You have {wording.counted(left // DAY, 'day')} left of {AWAY_DAYS} a year. Pick an earlier date."
                )
            await people.go_away(tx, user_id, back_at)
            left -= back_at - tx.now
        await _move_deadlines(tx, user_id, back_at, (back_at or tx.now) - was_until)
    return back_at, left // DAY


async def _move_deadlines(tx: Transaction, user_id: int, back_at: int | None, seconds: int) -> None:
    news = f"is away until {markup.when(back_at, 'f')}, so their deadline waits" if back_at else "is back"
    for row in await games.open_for(tx, user_id):
        seat = next(seat for seat in await games.seats(tx, row.id) if seat.user_id == user_id)
        if await allowances.shift(tx, row, seat, seconds):
            await progress.post(tx, row, ThreadNotice(text=f"🏖️ {markup.mention(user_id)} {news}."))


async def set_order(host: Host, user_id: int, game: str, key: str, value: str) -> None:
    async with host.db.write() as tx:
        person = await people.get(tx, user_id)
        person.orders.setdefault(game, {})[key] = value
        await people.save(tx, person)


async def set_round_order(
    host: Host, caller: Caller, game_id: int, in_round: int, key: str, value: str
) -> None:
    async with host.db.write() as tx:
        loaded = await load(host, tx, game_id, caller)
        seat = loaded.seat_of(caller.id)
        loaded.require_playing()
        if loaded.row.round != in_round:
            raise RefusedError("That round is over. Use `/orders` in the game's thread for this one.")
        seat.round_orders[key] = value
        await games.save_seat(tx, seat)
