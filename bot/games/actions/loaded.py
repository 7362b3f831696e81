"""A stored game with its seats, rules and content at hand."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from bot.games.store import games, history, holders
from bot.games.store.games import GameRow, SeatRow
from bot.games.store.holders import PastHolder
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import ChannelLink, Sentence, Value, Words, sentence
from rules.core import wording
from rules.core.engine.decisions import Decision
from rules.core.engine.dice import SeededDice
from rules.core.engine.events import Announced, Event
from rules.core.engine.game import AnyGame
from rules.core.engine.runner import AnyTable
from rules.core.engine.setup import Mode
from rules.core.engine.table import State, Table, View, view_of
from rules.core.model import Model, RefusedError, Seat
from rules.registry import GAMES

_A_STRETCH = 300
_NOT_FOUND = "I can't find that game. See `/game list`."
_NOT_IN_PLAY = {
    "lobby": "This game has not started yet.",
    "paused": "This game is paused. Use `/game resume` to carry on.",
    "deserted": "This game is paused, because every player has left. Take a seat to carry on.",
    "blocked": "This game is paused, because I could not post in its thread. Use `/game resume` to carry on.",
    "over": "This game is over. Start another with `/game new`.",
    "closed": "This game has been closed. Start another with `/game new`.",
}


@dataclass
class Loaded:
    row: GameRow
    seats: list[SeatRow]
    game: AnyGame
    content: Model
    past_holders: list[PastHolder] = field(default_factory=list)
    asked_before: int = 0
    """The last decision that had been asked when this was loaded."""

    @cached_property
    def table(self) -> AnyTable:
        if self.row.snapshot is None:
            raise RefusedError(_NOT_IN_PLAY[self.row.status])
        state = self.game.load(self.row.snapshot)
        self.asked_before = state.asked
        return Table(state, self.content, SeededDice(self.row.seed))

    @property
    def state(self) -> State:
        state: State = self.table.state
        return state

    @property
    def mode(self) -> Mode:
        return self.game.mode(self.row.mode, self.content)

    @property
    def names(self) -> list[str]:
        return [wording.plain(seat.name) for seat in self.seats]

    def holders_at(self, event: int) -> list[str]:
        """The seats' names when that event happened, as typed."""
        earlier = {p.seat: p.name for p in reversed(self.past_holders) if event < (p.end_event or 0)}
        return [earlier.get(seat.seat, seat.name) for seat in self.seats]

    @property
    def players(self) -> list[SeatRow]:
        """The seats that a person still plays."""
        return [seat for seat in self.seats if seat.user_id and not seat.resigned]

    def view(self, seat: Seat | None) -> View[Any, Any]:
        return view_of(self.state, self.content, seat)

    def find_seat(self, user_id: int) -> SeatRow | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def seat_of(self, user_id: int) -> SeatRow:
        seat = self.find_seat(user_id)
        if seat is None or seat.reserved:
            if self.row.status == "lobby":
                raise RefusedError("You have no seat in this game. Join it first.")
            raise RefusedError("You have no seat in this game. Start your own with `/game new`.")
        return seat

    def on_offer_to(self, user_id: int) -> SeatRow | None:
        """A seat that this person could take. Someone who began the game can only have their own back."""
        if self.row.ended or self.find_seat(user_id):
            return None
        seats = [seat for seat in self.seats if seat.first_user_id == user_id] or self.seats
        return next((s for s in seats if (s.vacant or s.heir_id == user_id) and not s.resigned), None)

    def decision_of(self, seat: Seat) -> Decision | None:
        """What this seat must decide, or has locked in and may still change."""
        return next(
            (d for d in self.state.decisions if d.seat == seat and (d.secret or not d.answered)), None
        )

    def require_playing(self) -> None:
        if self.row.status != "playing":
            raise RefusedError(_NOT_IN_PLAY[self.row.status])

    def require_under_way(self) -> None:
        if self.row.ended or self.row.status == "lobby":
            raise RefusedError(_NOT_IN_PLAY[self.row.status])

    async def _numbered(self, db: Reader, first: int, end: int | None) -> AsyncIterator[tuple[int, Event]]:
        """Read a stretch at a time, so that a long game holds nothing for long."""
        end = self.row.events if end is None else min(end, self.row.events)
        for start in range(first, end, _A_STRETCH):
            stored = await history.events(db, self.row.id, start, min(start + _A_STRETCH, end))
            for number, (body, abandoned) in enumerate(stored, start):
                if not abandoned:
                    yield number, self.game.event_reader.validate_json(body)

    async def events(self, db: Reader, first: int = 0, end: int | None = None) -> list[Event]:
        """Those that stand: not undone or rewound."""
        return [event async for _, event in self._numbered(db, first, end)]

    async def story(self, db: Reader, first: int = 0, end: int | None = None) -> list[tuple[Event, Words]]:
        """The events that stand, each in words, with the names of its own time."""
        return [(event, self.words(event, number)) async for number, event in self._numbered(db, first, end)]

    def words(self, event: Event, number: int) -> Words:
        if isinstance(event, Announced) and event.blanks:
            return Sentence.model_validate({"template": event.text, "values": event.blanks})
        return event.words([wording.plain(name) for name in self.holders_at(number)]) or ""


async def load(host: Host, db: Reader, game_id: int, caller: Caller | None = None) -> Loaded:
    """A caller sees their own games, and on a server those in the channels that they can see."""
    row = await games.get(db, game_id)
    if row is None or (caller and caller.guild_id not in (None, row.guild_id)):
        raise RefusedError(_NOT_FOUND)
    game = GAMES[row.game]
    if row.content_hash not in host.contents:
        stored = await games.content(db, row.content_hash)
        host.contents[row.content_hash] = game.content_type.stored(stored)
    content = host.contents[row.content_hash]
    loaded = Loaded(row, await games.seats(db, game_id), game, content)
    if caller and caller.guild_id is None:
        loaded.seat_of(caller.id)
    elif caller and not (loaded.find_seat(caller.id) or caller.sees(row.channel_id)):
        raise RefusedError(_NOT_FOUND)
    if any(seat.abandoned for seat in loaded.seats):
        loaded.past_holders = await holders.in_game(db, game_id)
    return loaded


async def load_to_read(host: Host, game_id: int, caller: Caller | None = None) -> Loaded:
    """For screens, which change nothing, and so can share the state that a move has just saved."""
    loaded = await load(host, host.db.read, game_id, caller)
    if state := host.states.get(loaded.row.snapshot or ""):
        loaded.table = Table(state, loaded.content, SeededDice(loaded.row.seed))
    return loaded


@asynccontextmanager
async def changing(host: Host, caller: Caller, game_id: int) -> AsyncIterator[tuple[Transaction, Loaded]]:
    async with host.db.write() as tx:
        yield tx, await load(host, tx, game_id, caller)


async def meant(host: Host, caller: Caller, *, or_last: bool = False) -> Loaded:
    """The game that a command is about: the thread's, or the caller's only one."""
    db = host.db.read
    game_id = await games.in_thread(db, caller.channel_id)
    if game_id is None:
        mine = [
            row
            for row in await games.open_for(db, caller.id)
            if row.status != "lobby" and caller.guild_id in (None, row.guild_id)
        ]
        if len(mine) > 1:
            threads: list[Value] = [ChannelLink(channel=row.thread_id or row.channel_id) for row in mine[:20]]
            raise RefusedError(
                sentence(
                    "You are in several games. Use this in the game's thread: {threads}", threads=threads
                )
            )
        game_id = mine[0].id if mine else None
    if game_id is None and or_last:
        game_id = await games.last_played(db, caller.id, caller.guild_id)
    if game_id is None:
        raise RefusedError("Use this in a game's thread, or start a game with `/game new`.")
    return await load(host, db, game_id, caller)
