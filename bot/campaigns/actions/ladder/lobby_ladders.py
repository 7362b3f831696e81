"""Which one of a server's ladders a game counts on, when no campaign arranged it."""

from collections.abc import Sequence

from bot.campaigns.store import campaigns
from bot.campaigns.store.campaigns import CampaignRow
from bot.games.actions.stakes import LADDER_KEY
from bot.games.store.games import GameRow, SeatRow
from bot.runtime.database import Reader
from rules.core import wording
from rules.core.engine.decisions import Option

_NARROWEST_FIRST = ("mode", "game", "all")


async def _best_first(db: Reader, game: GameRow, seats: Sequence[SeatRow]) -> list[CampaignRow]:
    """One that is open for play and has everyone seated comes first, then the narrowest, then the oldest."""
    ladders = await campaigns.ladders(db, game.guild_id)
    taking = [row for row in ladders if row.started_at and row.takes(game.game, game.mode)]
    places = [await campaigns.places_of(db, seat.user_id) for seat in seats if seat.user_id and taking[1:]]

    def drawbacks(row: CampaignRow) -> tuple[bool, int, int]:
        shut = row.status != "running" or 0 < (row.ends_at or 0) <= game.created_at
        outsiders = sum(not (row.id in theirs and theirs[row.id].entered) for theirs in places)
        return shut, outsiders, _NARROWEST_FIRST.index(row.scope)

    return sorted(taking, key=drawbacks)


async def chosen(db: Reader, game: GameRow, seats: Sequence[SeatRow]) -> CampaignRow | None:
    ladders = await _best_first(db, game, seats)
    return min(ladders, key=lambda row: str(row.id) != game.settings.get(LADDER_KEY), default=None)


async def offered(db: Reader, game: GameRow, seats: Sequence[SeatRow]) -> tuple[Option, ...]:
    ladders = [] if game.campaign_id else await _best_first(db, game, seats)
    return tuple(Option(key=str(row.id), label=wording.plain(row.name)) for row in ladders)
