"""Keeping up with players' nicknames, of which Discord tells the bot nothing unasked."""

import asyncio
from contextlib import suppress

import discord
from bot.screens.requests import Request

from bot.campaigns.actions.campaign import load
from bot.campaigns.actions.players import entrants
from bot.campaigns.actions.players.player_names import UnknownPlayerError
from bot.screens.taps import caller_of
from rules.core.model import RefusedError

_NAMING = ("winner", "loser", "unfinished", "player", "players", "present", "opponents")
"""The options in which players are typed."""
_SECONDS_TO_ASK = 1


async def learn(interaction: Request, campaign_id: int) -> None:
    """Note the names of those in a command, and ask Discord about any typed name that is nobody's."""
    host, caller = interaction.client.host, caller_of(interaction)
    options = dict(iter(interaction.namespace))
    members = [interaction.user, *(one for one in options.values() if isinstance(one, discord.Member))]
    await entrants.rename(host, caller.server, {one.id: one.display_name for one in members})
    typed = ", ".join(text for name in _NAMING if isinstance(text := options.get(name), str))
    asked = set[str]()
    with suppress(TimeoutError):
        while (name := await _stranger(interaction, campaign_id, typed)) and name not in asked:
            assert interaction.guild
            asked.add(name)
            asking = interaction.guild.query_members(name, limit=20, cache=False)
            found = await asyncio.wait_for(asking, _SECONDS_TO_ASK)
            await entrants.rename(host, caller.server, {one.id: one.display_name for one in found})


async def _stranger(interaction: Request, campaign_id: int, typed: str) -> str | None:
    if not typed:
        return None
    campaign = await load(interaction.client.host.db.read, campaign_id)
    with suppress(RefusedError):
        try:
            campaign.read_players(typed, caller_of(interaction))
        except UnknownPlayerError as unknown:
            return unknown.name.removeprefix("@")
    return None
