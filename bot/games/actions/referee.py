"""An organiser's powers over a game. Each is announced and logged, and none shows a secret."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.games.actions import answers, progress, rehearsal, rewinds, seats
from bot.games.actions.clock import allowances, pace
from bot.games.actions.loaded import Loaded, load
from bot.games.letters import HandOff
from bot.games.store import history
from bot.games.store.games import SeatRow
from bot.runtime.database import Transaction
from bot.runtime.host import HOUR, Caller, Host
from bot.runtime.sentences import Mention, Words, sentence
from bot.servers.actions import logbook
from rules.core import wording
from rules.core.model import SEAT_LETTERS, RefusedError


@asynccontextmanager
async def _organising(host: Host, caller: Caller, game_id: int) -> AsyncIterator[tuple[Transaction, Loaded]]:
    async with host.db.write() as tx:
        await logbook.require_organiser(tx, caller)
        loaded = await load(host, tx, game_id, caller)
        loaded.require_under_way()
        if loaded.row.campaign_id and any(caller.id in (s.user_id, s.first_user_id) for s in loaded.seats):
            raise RefusedError("You are playing in this ranked game, so ask another organiser.")
        yield tx, loaded


async def _log(tx: Transaction, loaded: Loaded, caller: Caller, deed: Words) -> None:
    entry = sentence(
        "{who} {deed} in **{game}**.",
        who=Mention(user=caller.id, name=caller.name),
        deed=deed,
        game=loaded.row.name,
    )
    await logbook.log(tx, loaded.row.guild_id, entry)


async def _tell(tx: Transaction, loaded: Loaded, caller: Caller, deed: Words) -> None:
    progress.announce(
        loaded,
        sentence("🛠️ Organiser {who} {deed}.", who=Mention(user=caller.id, name=caller.name), deed=deed),
    )
    await _log(tx, loaded, caller, deed)


def _seat(loaded: Loaded, letter: str) -> SeatRow:
    for seat in loaded.seats:
        spellings = (SEAT_LETTERS[seat.seat], seat.name, str(seat.user_id))
        # Someone picked from Discord's list arrives as their id in brackets.
        if letter.strip("<@> ").casefold() in (one.strip("<@>").casefold() for one in spellings):
            return seat
    letters = ", ".join(
        f"{SEAT_LETTERS[s.seat]} ({name})" for s, name in zip(loaded.seats, loaded.names, strict=True)
    )
    raise RefusedError(f"Name a seat by its letter: {letters}.")


@rehearsal.rehearsed
async def act(host: Host, caller: Caller, game_id: int, letter: str, text: str | None, cause: str) -> None:
    """With no `text`, an autopilot makes the go."""
    async with _organising(host, caller, game_id) as (tx, loaded):
        loaded.require_playing()
        seat = _seat(loaded, letter)
        decision = loaded.decision_of(seat.seat)
        if decision is None or decision.answered:
            raise RefusedError("That seat has nothing to decide now.")
        if text is None:
            await _tell(tx, loaded, caller, f"had an autopilot make a go for seat {SEAT_LETTERS[seat.seat]}")
            await progress.cover(host, tx, loaded, seat)
            return
        if decision.secret and loaded.find_seat(caller.id):
            raise RefusedError(
                "You are in this game, so you can't choose a rival's secret. Leave `answer` out."
            )
        await _tell(tx, loaded, caller, f"answered for seat {SEAT_LETTERS[seat.seat]}")
        await answers.apply(host, tx, loaded, decision, text, cause=cause, in_person=False)
        await progress.post(tx, loaded.row, HandOff())


async def replace(
    host: Host, caller: Caller, game_id: int, letter: str, heir: tuple[int, str] | None
) -> None:
    """With no `heir`, the seat is offered to anyone."""
    async with _organising(host, caller, game_id) as (tx, loaded):
        seat = _seat(loaded, letter)
        if heir:
            deed = sentence(
                "gave seat {seat} to {who}",
                seat=SEAT_LETTERS[seat.seat],
                who=Mention(user=heir[0], name=heir[1]),
            )
            await _tell(tx, loaded, caller, deed)
            await seats.seat_person(host, tx, loaded, seat, *heir, by_organiser=True)
        elif seat.vacant or seat.resigned:
            raise RefusedError("Nobody is playing that seat. Name a `player` to take it.")
        else:
            await _tell(tx, loaded, caller, f"put seat {SEAT_LETTERS[seat.seat]} on offer")
            await seats.offer(host, tx, loaded, seat)


async def extend(host: Host, caller: Caller, game_id: int, hours: int) -> None:
    async with _organising(host, caller, game_id) as (tx, loaded):
        running = await allowances.running(tx, game_id)
        if not running:
            raise RefusedError("No deadline is running in this game.")
        for go, waiting in running:
            go.due = (allowances.deadline(loaded.row, go) or 0) + hours * HOUR
            go.notice = (pace.seconds(loaded.row.settings) or 0) // 4
            await allowances.keep(tx, loaded.row, go, waiting.user_id)
        await _tell(tx, loaded, caller, f"extended the deadline by {wording.counted(hours, 'hour')}")
        await progress.carry_on(host, tx, loaded, tell=True)


@rehearsal.rehearsed
async def rewind(host: Host, caller: Caller, game_id: int, count: int) -> None:
    """Back to before the last `count` answers of the seats that people play."""
    async with _organising(host, caller, game_id) as (tx, loaded):
        loaded.require_playing()
        played = [seat.seat for seat in loaded.seats if not seat.autopilot]
        answer = await history.latest_answer(tx, game_id, played, count - 1)
        if answer is None:
            made = await history.count_answers(tx, game_id, played)
            raise RefusedError(f"Players have given only {wording.counted(made, 'answer')} so far.")
        await rewinds.go_back(tx, loaded, answer)
        await _tell(
            tx, loaded, caller, f"rewound {wording.counted(count, 'answer')} (all dice from here are new)"
        )
        await progress.carry_on(host, tx, loaded, tell=True)


async def end(host: Host, caller: Caller, game_id: int) -> None:
    async with _organising(host, caller, game_id) as (tx, loaded):
        await _log(tx, loaded, caller, "ended play with no result")
        # Not "deserted" any more: an organiser's ending is nobody's loss.
        loaded.row.status = "playing"
        why = sentence(
            "Organiser {who} ended it, with no result.", who=Mention(user=caller.id, name=caller.name)
        )
        await progress.end(host, tx, loaded, why)
