"""Reading a game's past: exports, recaps and replays."""

import json

from bot.games.actions.loaded import Loaded
from bot.games.store import history
from bot.runtime.database import Reader
from rules.core.board.scene import Scene
from rules.core.engine.events import Event, LockedIn
from rules.core.engine.export import export as write_export
from rules.core.engine.table import view_of


async def export(db: Reader, loaded: Loaded) -> bytes:
    row = loaded.row
    stored = await history.events(db, row.id, 0, row.events)
    players = [seat.name for seat in loaded.seats]
    events = [json.loads(body) | ({"abandoned": True} if abandoned else {}) for body, abandoned in stored]
    for number, event in enumerate(events):
        if (then := loaded.holders_at(number)) != players:
            event["players_then"] = then
    return write_export(
        loaded.game,
        loaded.view(None),
        name=row.name,
        players=players,
        events=events,
        seed=row.seed,
        ended=row.ended,
    )


async def last_acted(db: Reader, loaded: Loaded, user_id: int) -> int:
    """The first event that followed this person's latest answer. For an onlooker, the game's first."""
    seat = loaded.find_seat(user_id)
    made = await history.answers(db, loaded.row.id)
    return max((a.events_before for a in made if seat and a.seat == seat.seat and a.in_person), default=0)


async def replay(db: Reader, loaded: Loaded) -> list[Scene]:
    """The board before each move, and at the end."""
    game = loaded.game
    stored = await history.events(db, loaded.row.id, 0, loaded.row.events)
    moves = [answer for answer in await history.answers(db, loaded.row.id) if answer.is_move]
    frames = [(game.load(move.snapshot), move.events_before) for move in moves]
    scenes: list[Scene] = []
    shown = 0
    for state, end in [*frames, (loaded.state, len(stored))]:
        recent: list[Event] = [
            game.event_reader.validate_json(body) for body, gone in stored[shown:end] if not gone
        ]
        # Moves that are locked in at the same time share one frame.
        if game.board and not (scenes and recent and all(isinstance(event, LockedIn) for event in recent)):
            scenes.append(game.board.scene(view_of(state, loaded.content, None), recent))
        shown = end
    return scenes
