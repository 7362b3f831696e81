"""Who may start a lobby, and what the start waits for."""

from dataclasses import dataclass, replace

from bot.games.actions import progress, rehearsal
from bot.games.actions.clock import pace
from bot.games.actions.loaded import Loaded
from bot.games.actions.lobby import lobbies, options, terms
from bot.games.letters import LobbyCall
from bot.games.store.games import SeatRow
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import HOUR, MINUTE, Caller, Host
from bot.runtime.sentences import Moment, Words, sentence
from rules.core.model import RefusedError

CREATORS_TIME = HOUR
"""From when a lobby can start, until any of its players may start it."""
PRESENCE = 10 * MINUTE
"""For how long a tap shows that someone is there for a live game. Nobody is asked twice within it."""


@dataclass(frozen=True)
class HoldUp:
    """The players that a start waits for."""

    to_agree: list[SeatRow]
    to_arrive: list[SeatRow]
    stake: Words
    """What the game would count for."""

    @property
    def seats(self) -> list[SeatRow]:
        return self.to_agree + [seat for seat in self.to_arrive if seat not in self.to_agree]


async def hold_up(db: Reader, loaded: Loaded, now: int) -> HoldUp:
    table = replace(loaded, seats=lobbies.seated(loaded))
    _, stake = await options.setup(db, table)
    absent = [seat for seat in table.players if seat.here_at < now - PRESENCE]
    doubters = terms.doubters(loaded) if stake.campaign_id else []
    return HoldUp(doubters, absent if pace.is_live(loaded.row.settings) else [], stake.line)


def anyones_from(loaded: Loaded) -> int | None:
    """When any seated player may start it, if that is known yet."""
    row = loaded.row
    if row.campaign_id or row.starts_itself or len(lobbies.seated(loaded)) >= loaded.mode.most:
        return 0
    return row.ready_at and row.ready_at + CREATORS_TIME


def may_start(loaded: Loaded, user_id: int, now: int) -> bool:
    opens = anyones_from(loaded)
    return user_id == loaded.row.creator_id or (opens is not None and opens <= now)


@rehearsal.rehearsed
async def start(host: Host, caller: Caller, game_id: int) -> tuple[Loaded, HoldUp]:
    async with lobbies.changing(host, caller, game_id) as (tx, loaded):
        seat = loaded.seat_of(caller.id)
        lobbies.require_enough(loaded)
        if not may_start(loaded, caller.id, tx.now):
            raise RefusedError(
                sentence(
                    "{who}, who opened this lobby, starts it. You can once it is full, or {when}.",
                    who=lobbies.creator_name(loaded),
                    when=Moment(at=anyones_from(loaded) or tx.now + CREATORS_TIME),
                )
            )
        seat.here_at = tx.now
        if seat in (waits := await hold_up(tx, loaded, tx.now)).to_agree:
            return loaded, waits
        return loaded, await start_or_ask(host, tx, loaded, seat)


@rehearsal.rehearsed
async def agree(host: Host, caller: Caller, game_id: int, seen: int) -> tuple[Loaded, HoldUp]:
    """Say yes to the terms whose checksum is `seen`, and be there. It starts if that was all it waited for."""
    async with lobbies.changing(host, caller, game_id) as (tx, loaded):
        seat = loaded.seat_of(caller.id)
        seat.here_at = tx.now
        if seen == terms.checksum(terms.current(loaded)):
            terms.accept(loaded, seat)
        waits = await hold_up(tx, loaded, tx.now)
        if seat in waits.to_agree or not agreeing_starts(loaded, caller.id, tx.now):
            return loaded, waits
        return loaded, await start_or_ask(host, tx, loaded, seat)


def agreeing_starts(loaded: Loaded, user_id: int, now: int) -> bool:
    wanted = may_start(loaded, user_id, now) or any(seat.asked_at for seat in loaded.seats)
    return wanted and lobbies.has_enough(loaded)


@rehearsal.rehearsed
async def start_as_agreed(host: Host, caller: Caller, game_id: int) -> tuple[Loaded, HoldUp]:
    """Turn down a change to a campaign's lobby."""
    async with lobbies.changing(host, caller, game_id) as (tx, loaded):
        seat = loaded.seat_of(caller.id)
        if not loaded.row.campaign_id:
            raise RefusedError("Only a campaign's lobby has terms to go back to. Agree, or leave it.")
        lobbies.require_enough(loaded)
        terms.restore(loaded)
        seat.here_at = tx.now
        return loaded, await start_or_ask(host, tx, loaded, seat)


async def start_or_ask(host: Host, tx: Transaction, loaded: Loaded, tapper: SeatRow) -> HoldUp:
    tapper.asked_at = 0
    waits = await hold_up(tx, loaded, tx.now)
    if not waits.seats:
        await lobbies.begin(host, tx, loaded)
        if loaded.row.starts_itself and len(loaded.players) > 1:
            await progress.post(tx, loaded.row, LobbyCall(about="found"))
    elif unasked := [s for s in waits.seats if s is not tapper and s.asked_at < tx.now - PRESENCE]:
        for seat in unasked:
            seat.asked_at = tx.now
        await progress.post(tx, loaded.row, LobbyCall(about="asked"))
    return waits
