"""Autocomplete for campaigns and what is in them."""

from collections import Counter
from collections.abc import Iterable

from discord.app_commands import Choice

from bot.chat.message import size
from bot.chat.taps import Interaction, caller_of
from bot.play import words
from bot.play.campaigns import rosters
from bot.play.campaigns.campaign import folded, meant
from bot.play.campaigns.naming import GUEST
from bot.store.campaigns import campaigns as stored
from bot.store.campaigns.campaigns import CampaignRow
from rules.core.decisions import Option
from rules.core.model import RefusedError


def choices(offered: Iterable[tuple[str, str]], typed: str, before: str = "") -> list[Choice[str]]:
    """Discord shows 25, so the closest come first: typing more of any name brings it up."""
    wanted = folded(typed)
    fitting = [
        (name, value)
        for name, value in offered
        if wanted in folded(name) and max(size(before + name), size(before + value)) <= 100
    ]
    fitting.sort(key=lambda one: (folded(one[0]) != wanted, not folded(one[0]).startswith(wanted)))
    return [Choice(name=before + name, value=before + value) for name, value in fitting[:25]]


async def _campaign(interaction: Interaction) -> CampaignRow | None:
    db = interaction.client.host.db.read
    try:
        return await stored.get(
            db, await meant(db, caller_of(interaction), interaction.namespace.campaign or None)
        )
    except RefusedError:
        return None


async def campaigns(interaction: Interaction, typed: str) -> list[Choice[str]]:
    rows = await stored.on_server(interaction.client.host.db.read, interaction.guild_id or 0)
    return choices(((row.name, row.name) for row in rows), typed)


async def players(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Completes the last of several names. Until the campaign is known, it offers those of every live one."""
    db, row = interaction.client.host.db.read, await _campaign(interaction)
    rows = (
        [row]
        if row
        else [one for one in await stored.on_server(db, interaction.guild_id or 0) if not one.ended_at]
    )
    known = {
        (player.name, player.user_id): None
        for one in rows
        for player in (await stored.players(db, one.id)).values()
        if player.entered
    }
    namesakes = Counter(folded(name) for name, _ in known)
    earlier, comma, last = typed.rpartition(",")
    offered = []
    for name, user in known:
        if namesakes[folded(name)] == 1:
            offered.append((name, name))
        else:
            offered.append((name, words.mention(user)) if user else (name + GUEST, name + GUEST))
    return choices(offered, last, f"{earlier}, " if comma else "")


async def _from_garage(interaction: Interaction, typed: str, *, jobs: bool) -> list[Choice[str]]:
    options: list[Option] = []
    if row := await _campaign(interaction):
        garage = await rosters.garage(interaction.client.host.db.read, row)
        options = garage.jobs if jobs else garage.sheets
    return choices(((option.label, option.key) for option in options), typed)


async def jobs(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _from_garage(interaction, typed, jobs=True)


async def sheets(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _from_garage(interaction, typed, jobs=False)
