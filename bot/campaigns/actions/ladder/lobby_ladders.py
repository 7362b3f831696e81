"""Which one of a server's ladders a game counts on, when no campaign arranged it."""

from collections.abc import Sequence

from bot.campaigns.store import campaigns
from bot.campaigns.store.campaigns import CampaignRow
from bot.games.store.games import GameRow, SeatRow
from bot.runtime.database import Reader
from rules.campaigns.settings import LADDER
from rules.core import wording
from rules.core.engine.decisions import Option
from rules.core.engine.setup import Setting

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
    return min(ladders, key=lambda row: str(row.id) != game.settings.get(LADDER), default=None)


async def choice(db: Reader, game: GameRow, seats: Sequence[SeatRow]) -> Setting | None:
    """The lobby's option, if it has more than one ladder to choose from."""
    ladders = [] if game.campaign_id else await _best_first(db, game, seats)
    if len(ladders) < 2:
        return None
    options = tuple(Option(key=str(row.id), label=wording.plain(row.name)) for row in ladders)
    return Setting(LADDER, "Ladder", "A game counts on one ladder at most.", options, options[0].key)
