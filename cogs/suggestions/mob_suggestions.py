"""Autocomplete for mobs and what is in them."""

from collections.abc import Callable, Iterable

from bot.chat.commands import Suggester, suggester
from bot.mobs.actions import mob_campaign
from bot.mobs.actions.mob_campaign import MobCampaign, member_called
from bot.mobs.actions.sheets import corrections
from bot.screens.requests import Request
from cogs.suggestions.campaign_suggestions import choices
from rules.mobs.roster import Mob

Lister = Callable[[Request, MobCampaign], Iterable[str]]


def _suggesting(lister: Lister, *, several: bool = False) -> Suggester:
    @suggester
    async def suggest(request: Request, typed: str) -> list[tuple[str, str]]:
        earlier, comma, last = typed.rpartition(",") if several else ("", "", typed)
        camp = await mob_campaign.meant(request.host.db.read, request.caller, request.option("campaign"))
        names = [(name, name) for name in lister(request, camp) if name]
        return choices(names, last, f"{earlier}, " if comma else "")

    return suggest


def _mob(request: Request, camp: MobCampaign) -> Mob:
    return camp.mob(camp.player(request.caller, request.option("player")))


def _players(request: Request, camp: MobCampaign) -> list[str]:
    return [one.name for one in camp.campaign.entered] + [mob.name for mob in camp.founded.values()]


def _cell(request: Request, camp: MobCampaign) -> list[str]:
    """What is there now, to edit."""
    mob, who = _mob(request, camp), request.option("who")
    cells = corrections.cells_of(camp, mob, member_called(mob, who) if who else None)
    return [cells.get(request.option("field") or "", "")]


player = _suggesting(_players)
players = _suggesting(_players, several=True)
member = _suggesting(lambda request, camp: [one.name for one in _mob(request, camp).members])
beast = _suggesting(lambda _, camp: [one.name for one in camp.content.beasts.values()])
faction = _suggesting(lambda _, camp: [one.name for one in camp.content.factions.values()])
field = _suggesting(lambda _, camp: corrections.FIELDS)
cell = _suggesting(_cell)
