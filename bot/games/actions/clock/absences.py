"""Being away, which stops a person's clock in every game."""

from bot.games.actions import progress
from bot.games.actions.clock import allowances
from bot.games.letters import ThreadNotice
from bot.games.store import games
from bot.people import dates
from bot.people import store as people
from bot.runtime.database import Transaction
from bot.runtime.host import DAY, Host
from bot.runtime.sentences import Mention, Moment, sentence
from rules.core import wording
from rules.core.model import RefusedError

AWAY_DAYS = 30
"""In any 365."""
_BACK = ("off", "none", "no", "never", "back", "now")


async def away(host: Host, user_id: int, until: str) -> tuple[int | None, int]:
    """Returns when the absence ends (None if they are back), and the days of allowance left."""
    async with host.db.write() as tx:
        zone = (await people.get(tx, user_id)).time_zone
        was_until = max(tx.now, await people.away_until(tx, user_id))
        await people.come_back(tx, user_id)
        left = AWAY_DAYS * DAY - await people.seconds_away(tx, user_id, tx.now - 365 * DAY)
        back_at = None
        if until.strip().casefold() not in _BACK:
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
    news = sentence("🏖️ {who} is back.", who=Mention(user=user_id))
    if back_at:
        text = "🏖️ {who} is away until {back}, so their deadline waits."
        news = sentence(text, who=Mention(user=user_id), back=Moment(at=back_at, style="full"))
    for row in await games.open_for(tx, user_id):
        seat = next(seat for seat in await games.seats(tx, row.id) if seat.user_id == user_id)
        if await allowances.shift(tx, row, seat, seconds):
            await progress.post(tx, row, ThreadNotice(text=news))
