"""The public message of a battle: its ratings and pre-game rolls, and the way to its report."""

from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.screens.publishing import drawer
from bot.mobs.actions import battles, cancellations, races, report_text
from bot.mobs.store.battle_rows import Battle
from bot.runtime.host import Host
from bot.screens.markup import shown
from bot.screens.requests import Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action, paged_text
from bot.screens.text import clipped, lines, pages
from rules.core.wording import plain

REPORT = Action("mob-report", int)
CALL_OFF = Action("mob-call-off", int)
CREW = Action("mob-crew", int)
ROLLS = Action("mob-rolls", int, int)  # page

_ROLLS_SHOWN = 1000
_LOCKED = "-# These rosters are locked until the post-game ends."
_STATES = {
    "racing": "🏁 The race is under way.",
    "post-game": "🎲 It has been fought, and is in its post-game.",
    "done": "It has been fought.",
    "called-off": "It was called off.",
}


def _rolls(battle: Battle) -> list[str]:
    return (
        ["-# The pre-game was rolled at the table."] if battle.record.rolls is None else battle.record.rolls
    )


@drawer(battles.POST)
async def _post(host: Host, campaign: Campaign, battle_id: int) -> Screen:
    camp, battle = await battles.find(host.db.read, battle_id, None)
    first, *rest = pages(_rolls(battle), _ROLLS_SHOWN)
    sent = await battles.is_reported(host.db.read, battle)
    # A race's lobby does its pinging.
    pings = campaign.users(battle.players) if battle.state == "open" and not (battle.race_id or sent) else []
    sides = " v ".join(f"{camp.name(one)} ({shown(campaign.who(one), pings)})" for one in battle.players)
    row: list[Component] = [ROLLS.button("All the rolls", battle.id, 0)] if rest else []
    told = [f"⚔️ {campaign.title} · {sides}", *report_text.beasts(camp, battle.record.report), first]
    if battle.state != "open":
        return Screen(lines(*told, _STATES[battle.state]), [row])
    told.append(clipped(lines(*report_text.stakes(camp, battle)), 400))
    if battle.race_id:
        crews = [races.crew(camp, battle, player) for player in battle.players]
        entered = [
            f"🏁 {plain(one.name)}: {plain(one.vehicle.name)}, {len(one.riders)} aboard" for one in crews
        ]
        ask = "-# Change your vehicle and riders before the race starts, or leave them to me."
        row = [CREW.button("My crew", battle.id), CALL_OFF.button("Call off", battle.id), *row]
        return Screen(lines(*told, *entered, ask), [row])
    row = [
        REPORT.button("Report", battle.id, highlight=not sent),
        CALL_OFF.button("Call off", battle.id),
        *row,
    ]
    ask = "📝 A report has been sent." if sent else "Fight it out, then tap **Report**."
    return Screen(lines(*told, ask, _LOCKED), [row], pings=pings)


@ROLLS.handler
async def _all_rolls(tap: Tap, battle_id: int, page: int) -> None:
    _, battle = await battles.find(tap.host.db.read, battle_id, tap.caller)
    await tap.show(paged_text(ROLLS, _rolls(battle), page, battle_id))


@CALL_OFF.handler
async def _call_off(tap: Tap, battle_id: int) -> None:
    await cancellations.ask(tap.host, tap.caller, battle_id)
    if not tap.is_public:
        await tap.edit("The battle is called off.")
