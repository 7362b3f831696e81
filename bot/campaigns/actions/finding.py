"""Which campaign, or which mode, a command is about."""

from bot.campaigns.actions.campaign import Kind
from bot.campaigns.store import campaigns
from bot.games.actions.lobby import lobbies
from bot.runtime.database import Reader
from bot.runtime.host import Caller
from rules.core import wording
from rules.core.engine.game import AnyGame
from rules.core.engine.setup import Mode
from rules.core.model import RefusedError
from rules.core.spelling import folded


async def meant(
    db: Reader,
    caller: Caller,
    typed: str | None,
    *,
    joining: bool = False,
    organising: bool = False,
    kind: str | None = None,
) -> int:
    """The one named; or the only one that is live, or that the caller is in; or the last to have run.
    Where an organiser plays says nothing about which they are `organising`."""
    rows = [row for row in await campaigns.on_server(db, caller.server) if kind in (None, row.kind)]
    if not rows:
        wanted = db.wiring[Kind][kind] if kind else Kind
        raise RefusedError(
            f"This server has no {wanted.noun}. An organiser opens one with `{wanted.command} create`."
        )
    live = [row for row in rows if not row.ended_at] or rows[:1]
    if typed is not None:
        found = [row for row in rows if folded(row.name) == folded(typed)]
    elif len(live) > 1 and not organising:
        mine = {key for key, player in (await campaigns.places_of(db, caller.id)).items() if player.entered}
        found = [row for row in live if (row.id in mine) != joining]
    else:
        found = live
    if len(found) != 1:
        names = ", ".join(wording.plain(row.name) for row in live)
        raise RefusedError(f"Say which campaign with the `campaign` option: {names}.")
    return found[0].id


async def mode_for_rivals(db: Reader, guild_id: int, typed: str) -> tuple[AnyGame, Mode]:
    game, _, mode = await lobbies.find_mode(db, guild_id, typed)
    if not mode.listed or mode.fewest > 2:
        raise RefusedError(f"{mode.title} is not a mode for two rivals. Pick another.")
    return game, mode
