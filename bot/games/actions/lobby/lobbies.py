"""Opening a lobby, storing its changes, and turning it into a game."""

import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.games.actions import progress, rehearsal, stakes
from bot.games.actions.clock import pace
from bot.games.actions.loaded import Loaded, load
from bot.games.actions.lobby import limits, options, terms
from bot.games.actions.lobby.game_names import fresh_name
from bot.games.letters import LobbyCall, RedrawLobby
from bot.games.store import games
from bot.games.store.games import GameRow, SeatRow
from bot.games.timers import LobbyIdle, LobbyUnseen
from bot.runtime import timers
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import DAY, MINUTE, Caller, Host
from bot.runtime.sentences import ChannelLink, pack, sentence
from bot.servers.actions import content
from bot.servers.store import servers
from rules.core import wording
from rules.core.engine import runner
from rules.core.engine.dice import SEED_BYTES, SeededDice
from rules.core.engine.game import STEADY, AnyGame, content_hash
from rules.core.engine.setup import COMPUTER, Mode
from rules.core.model import SEAT_LETTERS, Model, RefusedError
from rules.core.spelling import as_title
from rules.registry import GAMES


class Lifetime(NamedTuple):
    idle: int
    """How long it lasts after its last change."""
    notice: int
    """How long before the end its players hear."""


_LOBBY = Lifetime(3 * DAY, DAY)
_LIVE_WAIT = Lifetime(30 * MINUTE, 5 * MINUTE)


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
    starts_itself: bool = False,
    post: bool = True,
) -> Loaded:
    """The first seat is the creator's. A campaign's lobby has only the seats given, and any of them
    may start it. Without `post`, the caller shows the lobby and then calls `visibility.shown`."""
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
        starts_itself=starts_itself,
    )
    await games.keep_content(tx, row.content_hash, held.model_dump_json())
    loaded = Loaded(row, list(seats), game, held)
    row.settings = await options.opening(tx, loaded, settings or {})
    if campaign_id:
        # Its first message pings its players.
        row.ready_at = tx.now if has_enough(loaded) else None
    else:
        loaded.seats[0].here_at = tx.now
    await _save(tx, loaded)
    await timers.start(tx, guild_id, LobbyUnseen(game=row.id), tx.now + MINUTE)
    if post:
        await progress.post(tx, row, RedrawLobby())
    return loaded


def lifetime(row: GameRow) -> Lifetime:
    return _LIVE_WAIT if row.starts_itself and pace.is_live(row.settings) else _LOBBY


def seated(loaded: Loaded) -> list[SeatRow]:
    return [seat for seat in loaded.seats if not seat.reserved]


def free_seats(loaded: Loaded) -> int:
    return 0 if loaded.row.campaign_id else loaded.mode.most - len(loaded.seats)


def has_enough(loaded: Loaded) -> bool:
    return len(seated(loaded)) >= loaded.mode.fewest


def host_seat(loaded: Loaded) -> SeatRow:
    """Its creator's. In a lobby that an organiser opened for others, that of the first who has joined."""
    return min(loaded.players, key=lambda seat: (seat.reserved, seat.user_id != loaded.row.creator_id))


def creator_name(loaded: Loaded) -> str:
    return wording.plain(host_seat(loaded).name)


async def _save(tx: Transaction, loaded: Loaded) -> None:
    row, life = loaded.row, lifetime(loaded.row)
    await terms.settle(tx, loaded)
    row.expires_at = None
    await games.save(tx, row)
    await games.reseat(tx, row.id, loaded.seats)
    await timers.start(tx, row.guild_id, LobbyIdle(game=row.id), tx.now + life.idle - life.notice)


async def keep(tx: Transaction, loaded: Loaded, changed_by: int) -> None:
    """Store and redraw a lobby, unless it has been started or closed. Its creator hears once that it can start."""
    row = loaded.row
    if row.status != "lobby":
        return
    has_company = sum(not seat.reserved for seat in loaded.players) > 1
    await progress.post(tx, row, RedrawLobby())
    if has_company and has_enough(loaded) and not row.ready_at and not row.starts_itself:
        row.ready_at = tx.now
        if changed_by != host_seat(loaded).user_id:
            await progress.post(tx, row, LobbyCall(about="ready"))
    await _save(tx, loaded)


@asynccontextmanager
async def changing(host: Host, caller: Caller, game_id: int) -> AsyncIterator[tuple[Transaction, Loaded]]:
    """Change a lobby, and `keep` it."""
    async with host.db.write() as tx:
        loaded = await load(host, tx, game_id, caller)
        require_lobby(loaded)
        await terms.settle(tx, loaded)
        yield tx, loaded
        await keep(tx, loaded, caller.id)


async def choose(host: Host, caller: Caller, game_id: int, key: str, value: str) -> None:
    """Set an option. Whoever sets one agrees to the terms that it makes."""
    async with changing(host, caller, game_id) as (tx, loaded):
        await options.choose(tx, loaded, caller, key, value)
        await terms.review(tx, loaded)
        terms.accept(loaded, loaded.seat_of(caller.id))


async def impose(tx: Transaction, loaded: Loaded, key: str, value: str) -> None:
    """Add to the terms that a campaign's lobby has just opened with."""
    loaded.row.settings[key], loaded.row.agreed_terms = value, {}
    await _save(tx, loaded)


def require_lobby(loaded: Loaded) -> None:
    row = loaded.row
    if row.ended:
        raise RefusedError("This lobby has closed. Open another with `/game new`.")
    if row.status != "lobby":
        where = ChannelLink(channel=row.thread_id or row.channel_id)
        raise RefusedError(sentence("This game has started, in {where}.", where=where))


def require_creator(loaded: Loaded, caller: Caller, to: str) -> None:
    row = loaded.row
    if row.campaign_id:
        loaded.seat_of(caller.id)
    elif caller.id != row.creator_id:
        raise RefusedError(f"Only {creator_name(loaded)}, who opened this lobby, can {to}.")


def require_enough(loaded: Loaded) -> None:
    if not has_enough(loaded):
        raise RefusedError(
            f"This game needs {loaded.mode.fewest} players. Wait for someone to join, or add a computer."
        )


async def begin(host: Host, tx: Transaction, loaded: Loaded) -> None:
    row = loaded.row
    require_enough(loaded)
    loaded.seats = seated(loaded)
    setup, stake = await options.setup(tx, loaded)
    row.settings = options.values(loaded) | {
        key: row.settings[key] for key in {stakes.LADDER_KEY} & row.settings.keys()
    }
    row.status, row.campaign_id, row.agreed_terms = "playing", stake.campaign_id, {}
    row.verdict = pack(stake.line)
    for number, (seat, entrant) in enumerate(zip(loaded.seats, setup.entrants, strict=True)):
        seat.first_user_id, seat.terms, seat.here_at, seat.asked_at = seat.user_id, {}, 0, 0
        seat.picks = options.picks(loaded, setup, number)
        entrant.picks = seat.picks | entrant.picks
        if seat.autopilot:
            seat.autopilot = COMPUTER.chosen(row.settings).key
            seat.name = f"Computer {SEAT_LETTERS[number]}"
    await games.reseat(tx, row.id, loaded.seats)
    if row.campaign_id:
        await stakes.ranking(tx).begin(tx, row, loaded.seats)
    for shape in (LobbyIdle, LobbyUnseen):
        await timers.stop(tx, shape(game=row.id))
    loaded.table = runner.lay_out(loaded.game, setup, loaded.content, SeededDice(row.seed))
    await rehearsal.play(tx, loaded)
    await progress.carry_on(host, tx, loaded)
