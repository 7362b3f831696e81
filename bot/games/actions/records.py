"""Reading a game's past: exports and recaps."""

import json

from bot.games.actions.loaded import Loaded
from bot.games.store import history
from bot.runtime.database import Reader
from rules.core.engine.export import export as write_export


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
