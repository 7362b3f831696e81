"""Keeping up with players' nicknames, of which Discord tells the bot nothing unasked."""

import asyncio
from contextlib import suppress

from bot.campaigns.actions.loading import load
from bot.campaigns.actions.players import entrants
from bot.campaigns.actions.players.player_names import UnknownPlayerError
from bot.screens.requests import Request
from rules.core.model import RefusedError

_NAMING = ("winner", "loser", "unfinished", "player", "players", "present", "opponents")
"""The options in which players are typed."""
_SECONDS_TO_ASK = 1


async def learn(request: Request, campaign_id: int) -> None:
    """Note the names of those in a command, and ask Discord about any typed name that is nobody's."""
    host, caller = request.host, request.caller
    await entrants.rename(host, caller.server, request.named_members())
    typed = ", ".join(filter(None, map(request.option, _NAMING)))
    asked = set[str]()
    with suppress(TimeoutError):
        while (name := await _stranger(request, campaign_id, typed)) and name not in asked:
            asked.add(name)
            found = await asyncio.wait_for(request.find_members(name), _SECONDS_TO_ASK)
            await entrants.rename(host, caller.server, found)


async def _stranger(request: Request, campaign_id: int, typed: str) -> str | None:
    if not typed:
        return None
    campaign = await load(request.host.db.read, campaign_id)
    with suppress(RefusedError):
        try:
            campaign.read_players(typed, request.caller)
        except UnknownPlayerError as unknown:
            return unknown.name.removeprefix("@")
    return None
