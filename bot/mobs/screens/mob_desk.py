"""The organiser's view of a mob campaign: what is under way, and acting for whoever holds it up."""

from bot.campaigns.screens import organiser_desk
from bot.games.store import games, owed
from bot.mobs.actions import battles, rulings
from bot.mobs.actions.mob_campaign import MobCampaign
from bot.mobs.screens import campaign_pages, menus, report_panel
from bot.mobs.store import battle_rows
from bot.mobs.store.battle_rows import Battle
from bot.runtime.host import Caller, Host
from bot.screens import forms, markup, taps
from bot.screens.requests import Tap
from bot.screens.screen import Component, Rows, Screen
from bot.screens.taps import Action
from bot.screens.text import clipped, lines, pages
from rules.core import wording
from rules.core.engine.decisions import Choose, Option

DESK = Action("mob-desk", int)
PICK = Action("mob-desk-pick", int)
ACT = Action("mob-act", int, int)  # the player, and the decision


async def _matter(host: Host, camp: MobCampaign, battle: Battle) -> tuple[str, list[Option]]:
    db, sides = host.db.read, camp.names(battle.players)
    game = await games.get(db, battle.post_game_id or battle.race_id or 0)
    if game is None:
        if await battles.is_reported(db, battle):
            return f"📝 {sides}: the report is not confirmed yet", []
        label = " v ".join(camp.rows[player].summary.name for player in battle.players)
        return f"⚔️ {sides}: no report since {markup.when(battle.at)}", [
            Option(key=f"battle {battle.id}", label=label, detail="Report it, or call it off")
        ]
    where = markup.channel(game.thread_id or game.channel_id)
    if battle.state != "post-game":
        return f"🏁 {sides}: a race, in {where}", []
    waiting = {
        player.id: one
        for one in await owed.in_game(db, game.id)
        if (player := camp.campaign.find(one.user_id))
    }
    options = [
        Option(key=f"mob {key}", label=f"Act for {camp.rows[key].summary.name}", detail=one.task)
        for key, one in waiting.items()
        if key in battle.players
    ]
    return f"🎲 {where} waits for {camp.names(list(waiting)) or 'me'}", options


async def view(host: Host, caller: Caller, camp: MobCampaign, news: str | None = None) -> Screen:
    db, campaign = host.db.read, camp.campaign
    await campaign.require_organiser(db, caller)
    matters = [await _matter(host, camp, battle) for battle in await battle_rows.unfinished(db, camp.id)]
    founded = camp.founded
    mobless = [player.id for player in campaign.entered if player.id not in founded]
    taken = len(camp.captives)
    first, *rest = pages((clipped(line, 300) for line, _ in matters), 1000)
    text = lines(
        news,
        f"{campaign.title} · the desk",
        first or "No battle is under way.",
        "And more." if rest else None,
        clipped(f"No mob yet: {campaign.named(*mobless)}", 300) if mobless else None,
        f"⛓️ {wording.counted(taken, 'captive')}: see `/mob captives`." if taken else None,
        "-# To act for a player, give `player` to `/mob show`. See also `/mob correct`, `award`, `undo` and `deputy`. "
        "All of it is posted for the players.",
    )
    buttons: list[Component] = [
        forms.OPEN.button("Settings", "campaign", camp.id),
        campaign_pages.UNMET.button("Who has not met", camp.id, 0),
        organiser_desk.DESK.button("Disputes", 0),
    ]
    options = [option for _, listed in matters for option in listed]
    return Screen(text, [[PICK.menu("Move something on", options, camp.id)], buttons])


@DESK.handler
async def _desk(tap: Tap, campaign_id: int) -> None:
    await tap.show(await view(tap.host, tap.caller, await menus.by_id(tap, campaign_id)))


@PICK.handler
async def _pick(tap: Tap, campaign_id: int) -> None:
    camp = await menus.by_id(tap, campaign_id)
    await camp.campaign.require_organiser(tap.host.db.read, tap.caller)
    what, _, subject = tap.picked.partition(" ")
    if what == "battle":
        await tap.show(await report_panel.opened(tap.host, tap.caller, taps.number(subject)))
    else:
        player = taps.number(subject)
        camp = await menus.by_player(tap, player)
        _, decision = await rulings.owed_by(tap.host, tap.host.db.read, camp, tap.caller, player)
        options = decision.options if isinstance(decision, Choose) else []
        autopilot = ACT.button("Have an autopilot choose", player, decision.id, highlight=True)
        rows: Rows = [
            [ACT.menu("Choose for them", options, player, decision.id)],
            [autopilot, DESK.button("Back", campaign_id)],
        ]
        await tap.show(Screen(lines(f"{camp.name(player)} · {decision.task}", decision.hint), rows))


@ACT.handler
async def _act(tap: Tap, player: int, decision_id: int) -> None:
    await rulings.act(tap.host, tap.caller, player, decision_id, tap.picked or None, tap.id)
    await tap.show(await view(tap.host, tap.caller, await menus.by_player(tap, player), "✅ Done."))
