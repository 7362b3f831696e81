"""Autocomplete for mobs and what is in them."""

from collections.abc import Callable, Iterable

from bot.screens.requests import Request
from discord.app_commands import Choice

from bot.chat.commands import Suggester
from bot.mobs.actions import mob_campaign
from bot.mobs.actions.mob_campaign import Camp, member_called
from bot.mobs.actions.sheets import corrections
from bot.screens.taps import caller_of
from cogs.suggestions.campaign_suggestions import choices
from rules.core.model import RefusedError
from rules.mobs.roster import Mob

Lister = Callable[[Request, Camp], Iterable[str]]


def _suggesting(lister: Lister, *, several: bool = False) -> Suggester:
    async def suggest(interaction: Request, typed: str) -> list[Choice[str]]:
        earlier, comma, last = typed.rpartition(",") if several else ("", "", typed)
        try:
            camp = await mob_campaign.meant(
                interaction.client.host.db.read,
                caller_of(interaction),
                interaction.namespace.campaign or None,
            )
            return choices(
                [(name, name) for name in lister(interaction, camp) if name],
                last,
                f"{earlier}, " * bool(comma),
            )
        except RefusedError:
            return []

    return suggest


def _mob(interaction: Request, camp: Camp) -> Mob:
    return camp.mob(camp.player(caller_of(interaction), interaction.namespace.player or None))


def _players(interaction: Request, camp: Camp) -> list[str]:
    return [one.name for one in camp.campaign.entered] + [mob.name for mob in camp.founded.values()]


def _cell(interaction: Request, camp: Camp) -> list[str]:
    """What is there now, to edit."""
    mob, typed = _mob(interaction, camp), interaction.namespace
    return [
        corrections.cells_of(camp, mob, member_called(mob, typed.who) if typed.who else None).get(
            typed.field, ""
        )
    ]


player = _suggesting(_players)
players = _suggesting(_players, several=True)
member = _suggesting(lambda interaction, camp: [one.name for one in _mob(interaction, camp).members])
beast = _suggesting(lambda _, camp: [one.name for one in camp.content.beasts.values()])
faction = _suggesting(lambda _, camp: [one.name for one in camp.content.factions.values()])
field = _suggesting(lambda _, camp: corrections.FIELDS)
cell = _suggesting(_cell)
