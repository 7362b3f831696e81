"""Being away, which stops a person's clock in every game."""

from dataclasses import dataclass, field

from bot.games.actions import progress
from bot.games.actions.clock import allowances, away_days
from bot.games.actions.clock.away_days import AWAY_DAYS
from bot.games.letters import ThreadNotice
from bot.games.store import games
from bot.games.store.games import GameRow, SeatRow
from bot.people import dates
from bot.people import store as people
from bot.runtime.database import Transaction
from bot.runtime.host import DAY, Host
from bot.runtime.sentences import Mention, Moment, Sentence, sentence
from rules.core import wording
from rules.core.model import RefusedError

_BACK = ("off", "none", "no", "never", "back", "i'm back", "i’m back", "im back", "now")


@dataclass(frozen=True)
class Absence:
    back_at: int | None
    """None if they are back."""
    days_left: int
    cut_short: dict[str, int] = field(default_factory=dict)
    """When the clock starts again in each game, by name, where their seat runs out of days first."""


async def away(host: Host, user_id: int, until: str) -> Absence:
    async with host.db.write() as tx:
        held = [
            (row, seat, await away_days.waits_until(tx, row, seat.seat, user_id))
            for row, seat in await _seats(tx, user_id)
        ]
        await people.come_back(tx, user_id)
        back_at = None if until.strip().casefold() in _BACK else await _book(tx, user_id, until)
        absence = Absence(back_at, await away_days.seconds_left(tx, user_id) // DAY)
        for row, seat, before in held:
            after = await away_days.waits_until(tx, row, seat.seat, user_id)
            if back_at and after < back_at:
                absence.cut_short[row.name] = after
            if await allowances.shift(tx, row, seat, after - before):
                await progress.post(
                    tx, row, ThreadNotice(text=_news(Mention(user=user_id, name=seat.name), back_at, after))
                )
    return absence


async def _seats(tx: Transaction, user_id: int) -> list[tuple[GameRow, SeatRow]]:
    rows = await games.open_for(tx, user_id)
    return [(row, seat) for row in rows for seat in await games.seats(tx, row.id) if seat.user_id == user_id]


async def _book(tx: Transaction, user_id: int, until: str) -> int:
    zone, left = (await people.get(tx, user_id)).time_zone, await away_days.seconds_left(tx, user_id)
    today = dates.today(tx.now, zone)
    last_day = dates.read_date(until, today, ahead=True)
    back_at = dates.end_of(last_day, zone)
    # A date with no year that has just gone is read as next year's.
    if back_at <= tx.now or 335 <= (last_day - today).days < 365:
        raise RefusedError("That date has passed. Give the last day that you will be away.")
    if back_at - tx.now > left:
        raise RefusedError(
            f"You have {wording.counted(left // DAY, 'day')} left of {AWAY_DAYS} a year. Pick an earlier date."
        )
    await people.go_away(tx, user_id, back_at)
    return back_at


def _news(who: Mention, back_at: int | None, waits_until: int) -> Sentence:
    until = Moment(at=waits_until, style="full")
    if back_at is None:
        return sentence("🏖️ {who} is back.", who=who)
    if waits_until < back_at:
        text = "🏖️ {who} is away. Their deadline waits until {until}, when this seat's days away run out."
        return sentence(text, who=who, until=until)
    return sentence("🏖️ {who} is away until {back}, so their deadline waits.", who=who, back=until)
