"""The way to whatever a player keeps from game to game: a mob, or a team."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import load
from bot.campaigns.actions.players import lasting_mobs
from bot.campaigns.store.campaigns import PlayerRow
from bot.runtime.host import Caller, Host
from bot.runtime.wiring import Hook
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action

MINE = Action("campaign-force", int)
ROSTERS = "rosters"
"""Stands for every kind that keeps rosters."""

Panel = Callable[[Host, Caller, Campaign, PlayerRow], Awaitable[Screen]]


@dataclass
class ForcePanel(Hook):
    key: str
    noun: str
    panel: Panel


def force(kind: str, noun: str) -> Callable[[Panel], ForcePanel]:
    """Draw a player's force in a kind of campaign. The caller may be someone else, who only looks."""
    return lambda panel: ForcePanel(kind, noun, panel)


def of(campaign: Campaign) -> ForcePanel | None:
    return campaign.wiring[ForcePanel].get(ROSTERS if campaign.keeps_rosters else campaign.row.kind)


def buttons(campaign: Campaign) -> list[Component]:
    kept = of(campaign)
    return [MINE.button(f"My {kept.noun}", campaign.row.id)] if kept else []


async def panel(host: Host, caller: Caller, campaign_id: int, typed: str | None = None) -> Screen:
    campaign = await load(host.db.read, campaign_id, caller)
    kept = of(campaign)
    if kept is None:
        lasting_mobs.require_mobs(campaign)
    assert kept
    player = campaign.read_player(typed, caller) if typed else campaign.entrant(caller.id, caller)
    return await kept.panel(host, caller, campaign, player)


_mine = MINE.runs(panel)
