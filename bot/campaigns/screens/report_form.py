"""Reporting a game with a button and a short form."""

from collections.abc import Sequence
from dataclasses import replace

from bot.campaigns.actions import fixture_lobbies, schedule
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import load
from bot.campaigns.actions.real_tables.reported_games import Claim
from bot.campaigns.actions.tournaments import brackets
from bot.campaigns.screens import result_posts
from bot.campaigns.store import fixtures
from bot.campaigns.store.fixtures import Fixture
from bot.screens import taps
from bot.screens.requests import Tap
from bot.screens.screen import Component, Menu, Modal, Screen, TextBox
from bot.screens.taps import Action
from rules.core.engine.decisions import Option
from rules.core.model import RefusedError
from rules.core.wording import ordinal

REPORT = Action("fixture-report", int, int, modal=True)  # 1 for the tapper's own on that fixture's bill
PICK = Action("fixture-report-pick", modal=True)
SEND = Action("report-form", int, str)  # campaign, players

_SHARED = "shared"
_MOST_PLACES = 4
"""A form has five fields, and one is the score."""


def buttons(
    campaign: Campaign, label: str, fixture_id: int, *, on_its_bill: bool = False, first: bool = False
) -> list[Component]:
    """None for a kind that has a report of its own. `first` highlights it where there is nothing to play here."""
    button = REPORT.button(label, fixture_id, on_its_bill, highlight=first and campaign.is_outside)
    return [] if campaign.kind.reported_with else [button]


def form(campaign: Campaign, players: Sequence[int], places: int = 1) -> Modal:
    """It asks who took the first `places`."""
    named = [Option(key=str(one), label=campaign.players[one].name) for one in players]
    shared = [Option(key=_SHARED, label="A draw: they share the win")]
    fields: list[Menu | TextBox] = [Menu("winner", "Who won?", named + shared)]
    fields += [Menu(f"place-{n}", f"Who came {ordinal(n)}?", named) for n in range(2, places + 1)]
    if campaign.kind.places_everyone:
        hint = ", ".join(option.label for option in named)
        fields += [
            TextBox("losers", "The other finishers, in order", hint=hint, required=False, length=400),
            TextBox("unfinished", "Who did not finish", required=False, length=400),
        ]
    else:
        hint = "12-7" if len(players) == 2 else "Then those placed, then the rest as they are listed"
        fields.append(TextBox("score", "Score, the winner's first", hint=hint, required=False, length=80))
    return Modal(
        SEND.id(campaign.row.id, ",".join(map(str, players))), f"Report: {campaign.row.name}", fields
    )


async def _ask(tap: Tap, campaign: Campaign, listed: Sequence[Fixture]) -> None:
    """A player gets their own fixture's form. An organiser with none picks from the others."""
    waiting = [one for one in listed if one.state == "open"]
    mine = [one for one in waiting if campaign.includes(one.players, tap.caller)]
    if not mine and await campaign.is_organiser(tap.host.db.read, tap.caller):
        if waiting[1:]:
            options = [
                Option(key=str(one.id), label=" v ".join(campaign.players[p].name for p in one.players))
                for one in waiting
            ]
            await tap.reply(Screen("Which game are you entering?", [[PICK.menu("Pick a game", options)]]))
            return
        mine = waiting
    if not mine:
        raise RefusedError("You have nothing left to report here. See `/campaign fixtures`.")
    await schedule.require_its_turn(tap.host.db.read, campaign, mine[0])
    tie = brackets.tie_of(campaign, mine[0])
    # A final's places are the standings.
    places = 1 if tie is None else tie.takes if tie.feeds else min(len(tie.players) - 1, _MOST_PLACES)
    await tap.ask(form(campaign, mine[0].players, places))


@REPORT.handler
async def _report(tap: Tap, fixture_id: int, on_its_bill: int) -> None:
    db = tap.host.db.read
    campaign, fixture = await fixture_lobbies.find(db, fixture_id, tap.caller)
    await _ask(tap, campaign, await fixtures.on_bill(db, fixture_id) if on_its_bill else [fixture])


@PICK.handler
async def _pick(tap: Tap) -> None:
    await _report(tap, taps.number(tap.picked), False)


@SEND.handler
async def _send(tap: Tap, campaign_id: int, packed: str) -> None:
    campaign, said = await load(tap.host.db.read, campaign_id, tap.caller), tap.fields
    players, winner = list(map(taps.number, packed.split(","))), said.get("winner", _SHARED)
    winners = players if winner == _SHARED else [taps.number(winner)]
    asked = [key for key in sorted(said) if key.startswith("place-")] if winner != _SHARED else []
    placed = [taps.number(said[key]) for key in asked]
    others = [one for one in players if one not in winners + placed]
    claim = Claim(winners, placed + others, None, None, said.get("unfinished"), score=said.get("score"))
    if campaign.kind.places_everyone and len(others) > 1:
        claim = replace(claim, losers=said.get("losers", ""))
    await result_posts.report(tap, campaign_id, claim)
