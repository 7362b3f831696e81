"""A mob's own panel: starting one, the roster with its card, hiring, and its files."""

from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.screens import forces
from bot.campaigns.store.campaigns import PlayerRow
from bot.mobs.actions import building, mob_campaign
from bot.mobs.actions.mob_campaign import MobCampaign
from bot.mobs.actions.sheets import sheet_files
from bot.mobs.screens import menus, roster_cards
from bot.runtime.host import Caller, Host
from bot.screens.requests import Tap
from bot.screens.screen import Attachment, Component, Rows, Screen
from bot.screens.taps import Action, paged_text
from bot.screens.text import lines
from rules.core.engine.decisions import Option
from rules.core.wording import counted, plain
from rules.mobs import founding, limits, trading
from rules.mobs.rating import rating
from rules.mobs.roster import Mob, in_teef

# Each takes a player's id first.
HOME = Action("mob", int)
CREATE = Action("mob-create", int, str)  # its faction and ready-made mob, or nothing in a menu
OPEN = Action("mob-open", int)
HIRE = Action("mob-hire", int)
FINISH = Action("mob-finish", int)
START_AGAIN = Action("mob-again", int, int)  # 1 once it is confirmed
HOPE = Action("mob-hope", int)
FILES = Action("mob-files", int)
IN_WORDS = Action("mob-words", int, int)  # page
IMPORT = Action("mob-import", int, int)  # the import, and 1 to save it

STASH = "0"


async def may_change(host: Host, camp: MobCampaign, caller: Caller, player: int) -> bool:
    if camp.campaign.row.ended_at or (player in camp.rows and camp.rows[player].battle_id):
        return False
    return camp.owns(caller, player) or await camp.campaign.is_organiser(host.db.read, caller)


def _starting(camp: MobCampaign, player: int, news: str | None) -> Screen:
    content = camp.content
    ready = [
        Option(
            key=f"{side}+{key}",
            label=f"{faction.name}: {content.ready_made[key].name}",
            detail=content.ready_made[key].blurb,
        )
        for side, faction in content.factions.items()
        for key in founding.ready_made_for(side, content)
    ]
    own = [Option(key=f"{side}+", label=faction.name) for side, faction in content.factions.items()]
    text = lines(
        news,
        f"{camp.campaign.title} · start a mob, on a budget of {in_teef(camp.charter.budget)}.",
        "Take a ready-made one, or build your own. Until its first battle you can start again.",
        "-# Have one in a spreadsheet? Use `/mob import`.",
    )
    quick: list[Component] = [CREATE.button(one.label, player, one.key, highlight=True) for one in ready[:1]]
    rows: Rows = [quick, [CREATE.menu("Another ready-made mob", ready[1:], player, "")]]
    return Screen(text, [*rows, [CREATE.menu("Build my own", own, player, "")]])


def _recruits(camp: MobCampaign, mob: Mob) -> list[Option]:
    content, most, offered = camp.content, camp.charter.most_warriors, []
    for key in content.factions[mob.faction].types:
        kind, faults = content.types[key], trading.hiring_faults(mob, key, content, most)
        offered.append(menus.priced(mob, f"hire {key}", kind.name, kind.cost, faults, kind.role.capitalize()))
    for key, chassis in content.vehicles.items():
        if chassis.sold:
            faults = trading.vehicle_faults(mob, key, content)
            offered.append(menus.priced(mob, f"buy {key}", chassis.name, chassis.cost, faults, chassis.text))
    return offered


def _standing(camp: MobCampaign, mob: Mob) -> list[str]:
    if not mob.draft:
        busy = "⚔️ It is in a battle or its post-game, and can be changed once that is over."
        return [
            f"Rating {rating(mob)}",
            f"Hoard: **{in_teef(mob.hoard)}**",
            *[busy] * bool(camp.rows[mob.id].battle_id),
        ]
    spent = sum(member.worth for member in mob.members) + sum(item.cost for item in mob.stash)
    return [
        f"Spent **{spent}** of {in_teef(spent + mob.hoard)}: **{mob.hoard}** left.",
        *(f"▫️ {fault}" for fault in limits.founding_faults(mob, camp.content)),
        "-# Until you finish, whatever you take off is refunded.",
    ]


async def panel(
    host: Host, caller: Caller, camp: MobCampaign, player: int, news: str | None = None
) -> Screen:
    mine = await may_change(host, camp, caller, player)
    if mine and player not in camp.rows:
        return _starting(camp, player, news)
    mob = camp.mob(player)
    stash = Option(key=STASH, label="The stash", detail=counted(len(mob.stash), "spare item"))
    buttons: list[Component] = [
        FILES.button("Print or export", player),
        IN_WORDS.button("In words", player, 0),
    ]
    rows: list[list[Component]] = [
        [OPEN.menu("A warrior: gear and rules", menus.members(camp, mob.warriors), player)],
        [OPEN.menu("A vehicle, or the stash", [*menus.members(camp, mob.vehicles), stash], player)],
    ]
    if mine:
        rows.append([HIRE.menu("Hire a warrior or buy a vehicle", _recruits(camp, mob), player)])
        if mob.draft:
            buttons.insert(0, FINISH.button("Finish the mob", player, highlight=True))
        else:
            rows.append(_hopes(camp, mob))
        if mob.draft or building.may_start_again(camp, mob):
            buttons.append(START_AGAIN.button("Start again", player, False))
    hint = "-# Name it and its warriors with `/mob name`. Fight with `/mob battle` or `/mob race`."
    text = lines(
        news,
        f"{camp.name(player)} · {camp.campaign.named(player)} · {camp.campaign.title}",
        *_standing(camp, mob),
        hint if mine and not camp.has_fought(player) else None,
    )
    return Screen(text, [*rows, buttons], [await roster_cards.card(host, camp, mob)] if mob.members else [])


def _hopes(camp: MobCampaign, mob: Mob) -> list[Component]:
    specials = {key: camp.content.specials[key] for key in camp.content.factions[mob.faction].specials}
    options = [
        Option(key=key, label=f"Hope to meet {one.label}", detail=one.title) for key, one in specials.items()
    ]
    placeholder = "As the underdog, hope to meet…"
    return [HOPE.menu(placeholder, options, mob.id, chosen=camp.rows[mob.id].wanted)]


@forces.force(mob_campaign.KEY, "mob")
async def _force(host: Host, caller: Caller, campaign: Campaign, player: PlayerRow) -> Screen:
    return await panel(host, caller, await mob_campaign.of(host.db.read, campaign), player.id)


@HOME.handler
async def home(tap: Tap, player: int, news: str | None = None) -> None:
    camp = await menus.by_player(tap, player)
    await tap.show(await panel(tap.host, tap.caller, camp, player, news))


@CREATE.handler
async def _create(tap: Tap, player: int, picked: str) -> None:
    faction, _, ready_made = (picked or tap.picked).partition("+")
    await building.create(tap.host, tap.caller, player, faction, ready_made)
    await home(tap, player, "✅ Your mob is ready to fight." if ready_made else None)


@HIRE.handler
async def _hire(tap: Tap, player: int) -> None:
    verb, _, key = tap.picked.partition(" ")
    act = building.hire if verb == "hire" else building.buy_vehicle
    await home(tap, player, await building.do(tap.host, tap.caller, player, act, key))


@FINISH.handler
async def _finish(tap: Tap, player: int) -> None:
    await building.finish(tap.host, tap.caller, player)
    await home(tap, player, "✅ Your mob is ready to fight. Its starting XP has been rolled.")


@START_AGAIN.handler
async def _start_again(tap: Tap, player: int, confirmed: int) -> None:
    if confirmed:
        await building.start_again(tap.host, tap.caller, player)
        await home(tap, player)
        return
    camp = await menus.by_player(tap, player)
    row = [
        START_AGAIN.button("Disband it", player, True, danger=True),
        HOME.button("Keep it", player, highlight=True),
    ]
    await tap.show(Screen(f"Disband {camp.name(player)} and start again? It cannot be undone.", [row]))


@HOPE.handler
async def _hope(tap: Tap, player: int) -> None:
    await building.hope_for(tap.host, tap.caller, player, tap.picked)
    await home(tap, player, "If you are far enough behind in rating, I'll roll for him before each battle.")


@IN_WORDS.handler
async def _in_words(tap: Tap, player: int, page: int) -> None:
    camp = await menus.by_player(tap, player)
    shown = roster_cards.roster(camp, camp.mob(player))
    members = [lines(*roster_cards.in_words(one)) for one in shown.members]
    parts = [camp.name(player), plain(shown.subtitle), shown.total, *members]
    await tap.show(paged_text(IN_WORDS, parts, page, player, rows=[[HOME.button("Back", player)]]))


async def exported(host: Host, camp: MobCampaign, player: int) -> Screen:
    sheet = await roster_cards.printable(host, camp, camp.mob(player))
    xlsx, csv = await sheet_files.export(host, camp, player)
    text = f"{camp.name(player)}: a sheet to print for the table, and spreadsheets that `/mob import` reads back."
    return Screen(text, files=[sheet, Attachment("mob.xlsx", xlsx), Attachment("mob.csv", csv)])


@FILES.handler
async def _files(tap: Tap, player: int) -> None:
    await tap.reply(await exported(tap.host, await menus.by_player(tap, player), player))


async def previewed(host: Host, camp: MobCampaign, read: sheet_files.ImportPreview) -> Screen:
    mob = read.mob
    kind = "a new mob on the budget, which you then finish" if mob.draft else "a mob that has already fought"
    lists = {title: items for title, items in (("Not used", read.skipped), ("Check", read.doubts)) if items}
    notes = [f"⚠️ {title}: {plain('; '.join(items))}." for title, items in lists.items()]
    too_long = len("".join(notes)) > 1200
    listing = "\n\n".join("\n".join([f"{title}:", *items]) for title, items in lists.items())
    text = lines(
        f"I read **{plain(mob.name)}** of the {plain(camp.content.factions[mob.faction].name)}, as {kind}.",
        f"{counted(len(mob.warriors), 'warrior')}, {counted(len(mob.vehicles), 'vehicle')}, {in_teef(mob.hoard)}.",
        f"Rating {rating(mob)}",
        *(["⚠️ Much was not used, or needs a check. The text file lists it all."] if too_long else notes),
        None
        if read.has_faction
        else "⚠️ I found no faction. If mine is wrong, import it again with `faction:`.",
        f"⚠️ It replaces {camp.name(mob.id)}." if mob.id in camp.rows else None,
        "-# Nothing is saved yet. Saving it is announced to the campaign.",
    )
    row = [IMPORT.button("Save it", read.id, True, highlight=True), IMPORT.button("Cancel", read.id, False)]
    attached = [Attachment("not-used.txt", listing.encode())] if too_long else []
    return Screen(text, [row], [await roster_cards.card(host, camp, mob), *attached])


@IMPORT.handler
async def _import(tap: Tap, import_id: int, save: int) -> None:
    player = await sheet_files.settle(tap.host, tap.caller, import_id, save=bool(save))
    await (home(tap, player, "✅ Saved.") if save else tap.show("Nothing was saved."))
