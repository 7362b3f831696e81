"""Reading a game's past: exports and recaps."""

import json
from dataclasses import replace
from pathlib import Path

from bot.games.actions import jobs
from bot.games.actions.advice import AnyView
from bot.games.actions.loaded import Loaded
from bot.games.store import history
from bot.games.store.games import GameRow, SeatRow
from bot.games.store.holders import PastHolder
from bot.runtime.database import Reader
from bot.runtime.host import Host
from bot.runtime.workers import ADVICE, REPLAY
from rules.core.engine.export import export as write_export
from rules.core.engine.game import AnyGame
from rules.core.engine.luck import Luck
from rules.core.model import RefusedError


async def export(host: Host, loaded: Loaded) -> bytes:
    about = replace(loaded.row, snapshot=None), loaded.seats, loaded.past_holders
    return await jobs.on_view(host, loaded, None, REPLAY, _export, host.db.path, *about)


def _export(
    game: AnyGame, view: AnyView, path: Path, row: GameRow, seats: list[SeatRow], past: list[PastHolder]
) -> bytes:
    loaded, stored = (
        Loaded(row, seats, game, view.content, past),
        history.events_apart(path, row.id, row.events),
    )
    players = [seat.name for seat in loaded.seats]
    events = [json.loads(body) | ({"abandoned": True} if abandoned else {}) for body, abandoned in stored]
    for number, event in enumerate(events):
        if (then := loaded.holders_at(number)) != players:
            event["players_then"] = then
    return write_export(
        game,
        view,
        name=row.name,
        players=players,
        events=events,
        seed=row.seed,
        ended=row.ended,
    )


async def luck(host: Host, loaded: Loaded) -> list[Luck]:
    """It reads every event of the game. A last message can do without it."""
    try:
        return await jobs.on_view(
            host, loaded, None, ADVICE, _luck, host.db.path, loaded.row.id, loaded.row.events
        )
    except RefusedError:
        return []


def _luck(game: AnyGame, view: AnyView, path: Path, game_id: int, count: int) -> list[Luck]:
    stored = history.events_apart(path, game_id, count)
    return game.luck([game.event_reader.validate_json(body) for body, abandoned in stored if not abandoned])


async def last_acted(db: Reader, loaded: Loaded, user_id: int) -> int:
    """The first event that followed this person's latest answer. For an onlooker, the game's first."""
    seat = loaded.find_seat(user_id)
    return await history.last_acted(db, loaded.row.id, seat.seat) if seat else 0
