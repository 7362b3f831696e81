"""A team's panel: its card, its running total, and all that can be done to it."""

from bot.campaigns.actions.campaign import Campaign, addressed
from bot.campaigns.actions.loading import load
from bot.campaigns.screens import forces
from bot.campaigns.store.campaigns import PlayerRow
from bot.render.cards.team import draw_team
from bot.runtime.host import Caller, Host
from bot.screens import markup
from bot.screens.markup import shown
from bot.screens.pictures import drawn
from bot.screens.requests import Tap
from bot.screens.screen import Component, Screen, in_rows
from bot.screens.taps import Action
from bot.screens.text import lines
from bot.teams.actions import kept_teams
from bot.teams.actions.kept_teams import SEASON, KeptTeam
from rules.core import wording
from rules.registry import TEAM_GAME

# Each takes a season's id, or 0 for the tapper's own team.
OPEN = Action("team", int)
DO = Action("team-do", int, str)
PICK = Action("team-pick", int)

_OTHERS_SHOWN = 4


async def _card(
    host: Host, caller: Caller, kept: KeptTeam, heading: str, owner: str, *, lasting: bool
) -> Screen:
    if kept.team is None:
        return Screen(lines(heading, "There is none yet."))
    card, told = kept.garage.card(kept.team), kept.garage.describe(kept.team, lasting=lasting)
    alt = f"A team card. {card.vehicle}. {', '.join(f'{name} {value}' for name, value in card.figures)}."
    picture = await drawn(host, caller.owner, "team.png", alt, draw_team, card, owner)
    return Screen(lines(heading, *told), files=[picture])


async def _controls(host: Host, caller: Caller, kept: KeptTeam, campaign_id: int) -> list[list[Component]]:
    places = {row.id: row.name for row in await kept_teams.seasons_of(host.db.read, caller.server, caller.id)}
    others = [(key, name) for key, name in {0: "My own team", **places}.items() if key != campaign_id]
    last: list[Component] = [OPEN.button(name, key) for key, name in others[:_OTHERS_SHOWN]]
    if kept.frozen:
        return [last]
    if advice := kept.garage.advice(kept.team):
        last.insert(0, DO.button(advice.label, campaign_id, advice.key, highlight=True))
    menus: list[Component] = [
        PICK.menu(one.label, one.options, campaign_id) for one in kept.garage.shelves(kept.team)
    ]
    return [*in_rows(menus, 1), last]


@forces.force(SEASON, "team")
async def in_season(host: Host, caller: Caller, campaign: Campaign, player: PlayerRow) -> Screen:
    kept, mine = await kept_teams.in_season(host.db.read, campaign, player), player.user_id == caller.id
    heading = (
        f"**Your team** in {campaign.title}"
        if mine
        else f"The team of {shown(addressed(player))} in {campaign.title}"
    )
    message = await _card(host, caller, kept, heading, player.name, lasting=True)
    if mine:
        message.text = lines(message.text, markup.shown(kept.frozen or ""))
        message.rows = await _controls(host, caller, kept, campaign.row.id)
    return message


async def panel(host: Host, caller: Caller, campaign_id: int) -> Screen:
    if campaign_id:
        campaign = await load(host.db.read, campaign_id, caller)
        return await in_season.panel(host, caller, campaign, campaign.entrant(caller.id, caller))
    kept = await kept_teams.own(host.db.read, caller.server, caller.id)
    heading = lines(
        f"**Your own team** for {wording.plain(TEAM_GAME.title)}",
        "-# You race it in one-off games, which leave no mark on it, and start each season with a copy.",
    )
    message = await _card(host, caller, kept, heading, caller.name, lasting=False)
    message.rows = await _controls(host, caller, kept, 0)
    return message


_open = OPEN.runs(panel)


@DO.handler
async def _do(tap: Tap, campaign_id: int, deed: str) -> None:
    await kept_teams.change(tap.host, tap.caller, campaign_id, deed)
    await _open(tap, campaign_id)


@PICK.handler
async def _pick(tap: Tap, campaign_id: int) -> None:
    await _do(tap, campaign_id, tap.picked)
