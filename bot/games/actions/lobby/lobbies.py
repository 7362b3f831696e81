"""Opening a lobby, filling its seats and starting the game."""

import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager

from bot.games.actions import progress, rehearsal, stakes
from bot.games.actions.loaded import Loaded, load
from bot.games.actions.lobby import limits, options
from bot.games.actions.lobby.game_names import fresh_name
from bot.games.letters import RedrawLobby
from bot.games.store import games
from bot.games.store.games import GameRow, SeatRow
from bot.games.timers import LobbyIdle
from bot.runtime import timers
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import DAY, Caller, Host
from bot.runtime.sentences import ChannelLink, Mention, pack, sentence
from bot.servers.actions import content
from bot.servers.actions.logbook import is_organiser
from bot.servers.store import servers
from rules.core.engine import runner
from rules.core.engine.dice import SEED_BYTES, SeededDice
from rules.core.engine.game import STEADY, AnyGame, content_hash
from rules.core.engine.setup import COMPUTER, Mode
from rules.core.model import SEAT_LETTERS, Model, RefusedError
from rules.core.spelling import as_title
from rules.registry import GAMES, TUTORIAL_MODE

IDLE_DAYS = 3


async def modes(db: Reader, guild_id: int) -> list[tuple[AnyGame, Model, Mode]]:
    contents = [(game, await content.for_server(db, guild_id, game)) for game in GAMES.values()]
    return [(game, held, mode) for game, held in contents for mode in game.modes(held)]


async def find_mode(
    db: Reader, guild_id: int, typed: str, *, listed_only: bool = False
) -> tuple[AnyGame, Model, Mode]:
    """A game's title stands for its first mode."""
    offered = await modes(db, guild_id)
    for game, held, mode in offered:
        # A phone may send the whole line of the list instead of its value.
        named = as_title(typed.partition("·")[0]) in map(as_title, (mode.key, mode.title, game.title))
        if named and (mode.listed or not listed_only):
            return game, held, mode
    keys = ", ".join(f"`{mode.key}`" for _, _, mode in offered if mode.listed)
    raise RefusedError(f"I don't know that mode. Pick one of: {keys}.")


def person(user_id: int, name: str, *, reserved: bool = False) -> SeatRow:
    return SeatRow(0, 0, name, user_id, reserved=reserved)


def computer() -> SeatRow:
    return SeatRow(0, 0, "Computer", autopilot=STEADY)


async def open_lobby(
    host: Host,
    tx: Transaction,
    guild_id: int,
    channel_id: int,
    mode_name: str,
    seats: Sequence[SeatRow],
    *,
    settings: Mapping[str, str] | None = None,
    campaign_id: int | None = None,
    fixture_id: int | None = None,
    post: bool = True,
) -> Loaded:
    """The first seat is the creator's. A campaign's lobby has only the seats given, and any of them
    may start it. Without `post`, the caller shows the lobby and then calls `shown`."""
    game, held, mode = await find_mode(tx, guild_id, mode_name)
    people = [seat.user_id for seat in seats if seat.user_id]
    if len(set(people)) < len(people):
        raise RefusedError("Each person takes one seat. Name other people.")
    if len(seats) > mode.most:
        raise RefusedError(f"{mode.title} has only {mode.most} seats.")
    taken = await games.open_names(tx, guild_id)
    await limits.check_new_lobby(tx, people[0], taken)
    await servers.ensure(tx, guild_id)
    server = await servers.get(tx, guild_id)
    row = GameRow(
        id=0,
        guild_id=guild_id,
        channel_id=server.games_channel or channel_id,
        creator_id=people[0],
        name=fresh_name(taken),
        game=game.key,
        mode=mode.key,
        content_hash=content_hash(held),
        created_at=tx.now,
        seed=secrets.token_bytes(SEED_BYTES),
        campaign_id=campaign_id,
        fixture_id=fixture_id,
    )
    await games.keep_content(tx, row.content_hash, held.model_dump_json())
    loaded = Loaded(row, list(seats), game, held)
    row.settings = await options.opening(tx, loaded, settings or {})
    await _keep(tx, loaded)
    if post:
        await progress.post(tx, row, RedrawLobby())
    return loaded


async def _keep(tx: Transaction, loaded: Loaded) -> None:
    row = loaded.row
    await games.save(tx, row)
    await games.reseat(tx, row.id, loaded.seats)
    await timers.start(tx, row.guild_id, LobbyIdle(game=row.id), tx.now + IDLE_DAYS * DAY)


async def shown(host: Host, game_id: int, message_id: int) -> None:
    async with host.db.write() as tx:
        if row := await games.get(tx, game_id):
            row.lobby_message = message_id
            await games.save(tx, row)


@asynccontextmanager
async def changing(host: Host, caller: Caller, game_id: int) -> AsyncIterator[tuple[Transaction, Loaded]]:
    """Change a lobby. It is stored and redrawn afterwards, unless it has been started or closed."""
    async with host.db.write() as tx:
        loaded = await load(host, tx, game_id, caller)
        require_lobby(loaded)
        yield tx, loaded
        if loaded.row.status == "lobby":
            await _keep(tx, loaded)
            await progress.post(tx, loaded.row, RedrawLobby())


def require_lobby(loaded: Loaded) -> None:
    if loaded.row.status != "lobby":
        raise RefusedError("This lobby has closed. Open another with `/game new`.")


def require_creator(loaded: Loaded, caller: Caller, to: str) -> None:
    row = loaded.row
    if caller.id != row.creator_id and not (row.campaign_id and loaded.find_seat(caller.id)):
        raise RefusedError(
            sentence("Only {who}, who opened this lobby, can {to}.", who=Mention(user=row.creator_id), to=to)
        )


def _require_free_seat(loaded: Loaded) -> None:
    if loaded.row.campaign_id:
        raise RefusedError("This game's players are fixed. Open your own with `/game new`.")
    if len(loaded.seats) >= loaded.mode.most:
        raise RefusedError("Every seat is taken or reserved. Open another game with `/game new`.")


async def join(host: Host, caller: Caller, game_id: int) -> None:
    async with changing(host, caller, game_id) as (tx, loaded):
        seat = loaded.find_seat(caller.id)
        if seat and not seat.reserved:
            raise RefusedError("You already have a seat. Wait for another player, or add a computer.")
        await limits.check_new_seat(tx, caller.id)
        if seat:
            seat.reserved, seat.name = False, caller.name
        else:
            _require_free_seat(loaded)
            loaded.seats.append(person(caller.id, caller.name))


async def leave(host: Host, caller: Caller, game_id: int) -> None:
    async with changing(host, caller, game_id) as (tx, loaded):
        seat = loaded.find_seat(caller.id) or loaded.seat_of(caller.id)
        await stakes.ranking(tx).walk_out(tx, loaded.row, caller)
        await vacate(host, tx, loaded, seat)


async def vacate(host: Host, tx: Transaction, loaded: Loaded, seat: SeatRow) -> None:
    """Take a seat out of a lobby. The next person inherits it from its creator."""
    others = [other.user_id for other in loaded.players if other is not seat and not other.reserved]
    if loaded.row.campaign_id or not others:
        await progress.end(host, tx, loaded, "It was cancelled.")
        return
    loaded.seats.remove(seat)
    if seat.user_id == loaded.row.creator_id:
        loaded.row.creator_id = others[0] or 0
    await games.save(tx, loaded.row)
    await games.reseat(tx, loaded.row.id, loaded.seats)


async def add_computer(host: Host, caller: Caller, game_id: int) -> None:
    async with changing(host, caller, game_id) as (_, loaded):
        require_creator(loaded, caller, "add a computer")
        _require_free_seat(loaded)
        loaded.seats.append(computer())


async def remove(host: Host, caller: Caller, game_id: int, user_id: int | None) -> None:
    """With no `user_id`, a computer."""
    async with changing(host, caller, game_id) as (tx, loaded):
        require_creator(loaded, caller, "remove someone")
        await stakes.ranking(tx).walk_out(tx, loaded.row, caller)
        seat = next((seat for seat in reversed(loaded.seats) if seat.user_id == user_id), None)
        if seat is None:
            raise RefusedError("They have already left.")
        await vacate(host, tx, loaded, seat)


async def cancel(host: Host, caller: Caller, game_id: int) -> None:
    async with changing(host, caller, game_id) as (tx, loaded):
        if not await is_organiser(tx, caller):
            require_creator(loaded, caller, "cancel it")
        await stakes.ranking(tx).walk_out(tx, loaded.row, caller)
        await progress.end(host, tx, loaded, "It was cancelled.")


@rehearsal.rehearsed
async def start(host: Host, caller: Caller, game_id: int) -> None:
    async with changing(host, caller, game_id) as (tx, loaded):
        require_creator(loaded, caller, "start it")
        await begin(host, tx, loaded)


async def begin(host: Host, tx: Transaction, loaded: Loaded) -> None:
    row = loaded.row
    loaded.seats = [seat for seat in loaded.seats if not seat.reserved]
    if len(loaded.seats) < loaded.mode.fewest:
        raise RefusedError(
            f"This game needs {loaded.mode.fewest} players. Wait for someone to join, or add a computer."
        )
    setup, stake = await options.setup(tx, loaded)
    row.settings = options.values(loaded)
    row.status, row.campaign_id = "playing", stake.campaign_id
    row.verdict = pack(stake.line)
    for number, (seat, entrant) in enumerate(zip(loaded.seats, setup.entrants, strict=True)):
        seat.first_user_id = seat.user_id
        seat.picks = options.picks(loaded, setup, number)
        entrant.picks = seat.picks | entrant.picks
        if seat.autopilot:
            seat.autopilot = COMPUTER.chosen(row.settings).key
            seat.name = f"Computer {SEAT_LETTERS[number]}"
    await games.reseat(tx, row.id, loaded.seats)
    if row.campaign_id:
        await stakes.ranking(tx).begin(tx, row, loaded.seats)
    await timers.stop(tx, LobbyIdle(game=row.id))
    loaded.table = runner.lay_out(loaded.game, setup, loaded.content, SeededDice(row.seed))
    await rehearsal.play(tx, loaded)
    await progress.carry_on(host, tx, loaded)


@on_timer(LobbyIdle)
async def on_lobby_idle(host: Host, tx: Transaction, timer: LobbyIdle) -> None:
    loaded = await load(host, tx, timer.game)
    await progress.end(host, tx, loaded, f"It expired after {IDLE_DAYS} idle days.")


async def rematch(host: Host, caller: Caller, game_id: int) -> Loaded:
    """A lobby like the last, with seats kept for the same people. After a tutorial, a real game."""
    async with host.db.write() as tx:
        old = await load(host, tx, game_id, caller)
        mine = old.seat_of(caller.id)
        earlier = await games.get(tx, old.row.rematch_id) if old.row.rematch_id else None
        if earlier and not earlier.ended:
            where = ChannelLink(channel=earlier.channel_id)
            raise RefusedError(
                sentence("The rematch is **{name}**, in {where}.", name=earlier.name, where=where)
            )
        seats = [
            SeatRow(0, 0, s.name, s.user_id, None, s.autopilot, bool(s.user_id) and s is not mine, s.picks)
            for s in sorted(old.seats, key=lambda seat: seat is not mine)
            if not s.vacant
        ]
        row = old.row
        mode, settings = (
            (row.mode, row.settings) if old.mode.listed else (old.game.modes(old.content)[0].key, {})
        )
        new = await open_lobby(host, tx, row.guild_id, row.channel_id, mode, seats, settings=settings)
        row.rematch_id = new.row.id
        await games.save(tx, row)
    return new


@rehearsal.rehearsed
async def tutorial(host: Host, caller: Caller, channel_id: int) -> Loaded:
    """Starts at once, and replaces the caller's unfinished one."""
    async with host.db.write() as tx:
        for row in await games.open_for(tx, caller.id):
            if row.mode == TUTORIAL_MODE and row.guild_id == caller.server:
                await progress.end(host, tx, await load(host, tx, row.id), "A new tutorial took its place.")
        seats = [person(caller.id, caller.name), computer()]
        loaded = await open_lobby(
            host, tx, caller.server, channel_id, TUTORIAL_MODE, seats, settings={"pace": "none"}, post=False
        )
        await begin(host, tx, loaded)
    return loaded
