"""Which campaign a command is about."""

from collections.abc import Sequence
from contextlib import suppress

from bot.campaigns.actions import subjects
from bot.campaigns.actions.campaign import Kind
from bot.campaigns.store import campaigns
from bot.campaigns.store.campaigns import CampaignRow
from bot.runtime.database import Reader
from bot.runtime.host import Caller
from rules.campaigns.settings import LADDER
from rules.core import wording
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
    players: Sequence[int] = (),
    mode: str | None = None,
) -> int:
    """The one named; or the only one that is live, or that the caller is in; or the last to have run.
    A command about a game goes by its `players` and `mode` instead of by the caller. Where an organiser
    plays says nothing about which they are `organising`."""
    rows = [row for row in await campaigns.on_server(db, caller.server) if kind in (None, row.kind)]
    if not rows:
        wanted = db.wiring[Kind][kind] if kind else Kind
        raise RefusedError(
            f"This server has no {wanted.noun}. An organiser opens one with `{wanted.command} create`."
        )
    found = live = [row for row in rows if not row.ended_at] or rows[:1]
    if typed is not None:
        found = [row for row in rows if folded(row.name) == folded(typed)] or await _for_game(db, live, typed)
    elif len(live) > 1 and not organising:
        for user_id in players or [caller.id]:
            theirs = {key for key, one in (await campaigns.places_of(db, user_id)).items() if one.entered}
            found = [row for row in found if (row.id in theirs) != joining]
        found = await _taking(db, found, mode) if mode else found
    if len(found) != 1:
        noun = LADDER if kind == LADDER else Kind.noun
        names = ", ".join(wording.plain(row.name) for row in live)
        raise RefusedError(f"Say which {noun} with the `{noun}` option: {names}.")
    return found[0].id


async def _for_game(db: Reader, rows: Sequence[CampaignRow], typed: str) -> list[CampaignRow]:
    titles = [await subjects.title(db, row.guild_id, subjects.of(row)) for row in rows]
    return [row for row, title in zip(rows, titles, strict=True) if title and folded(title) == folded(typed)]


async def _taking(db: Reader, rows: Sequence[CampaignRow], mode: str) -> list[CampaignRow]:
    taking = []
    for row in rows:
        with suppress(RefusedError):
            await subjects.mode_in(db, row, mode)
            taking.append(row)
    return taking
