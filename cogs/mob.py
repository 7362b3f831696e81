"""/mob: a Gorkamorka campaign's rosters, battles and records."""

import discord
from discord import app_commands

from bot.campaigns.actions import noticeboard
from bot.campaigns.screens import publishing
from bot.chat.commands import command, share_option
from bot.mobs.actions import battles, building, chronicles, races, reports, rulings
from bot.mobs.actions.mob_campaign import MobCampaign, meant
from bot.mobs.actions.sheets import sheet_files
from bot.mobs.screens import campaign_pages, captive_list, mob_desk, report_panel, roster_panel
from bot.runtime import spreadsheets
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Mention
from bot.screens.requests import Request
from bot.screens.screen import Reply
from bot.servers.screens import channels
from cogs.campaign import Line, Name, Number, Players
from cogs.game import human
from cogs.suggestions import campaign_suggestions, mob_suggestions
from rules.core.model import RefusedError
from rules.mobs.charter import TEXTS
from rules.mobs.roster import NAME_LENGTH

Amount = app_commands.Range[int, -999, 999]
Cell = app_commands.Range[str, 1, 1000]
Note = app_commands.Range[str, 1, chronicles.NOTE_LENGTH]
Text = app_commands.Range[str, 1, rulings.TEXT_LENGTH]
NewName = app_commands.Range[str, 1, NAME_LENGTH]

group = app_commands.Group(name="mob", description="Gorkamorka mobs and their campaign", guild_only=True)


async def _which(request: Request, typed: str | None) -> tuple[Host, Caller, MobCampaign]:
    host, caller = request.host, request.caller
    return host, caller, await meant(host.db.read, caller, typed)


@command("Start a mob: take a ready-made one, or build your own", group)
async def create(request: Request, campaign: Name | None = None) -> Reply:
    host, caller, camp = await _which(request, campaign)
    player = camp.me(caller)
    news = "You have a mob already." if player in camp.rows else None
    return await roster_panel.panel(host, caller, camp, player, news)


@command("Your roster: hire, fire, buy, sell, move gear and seat crews", group)
async def show(request: Request, player: Line | None = None, campaign: Name | None = None) -> Reply:
    host, caller, camp = await _which(request, campaign)
    return await roster_panel.panel(host, caller, camp, camp.player(caller, player))


@command("Name your mob, or one of its warriors or vehicles", group, name="name")
@app_commands.describe(name="The new name", who="The warrior or vehicle. The mob itself unless you say")
async def rename(
    request: Request,
    name: NewName,
    who: Line | None = None,
    player: Line | None = None,
    campaign: Name | None = None,
) -> Reply:
    host, caller, camp = await _which(request, campaign)
    return await building.rename(host, caller, camp.player(caller, player), who, name)


@command("A roster to print for the table, and as xlsx and CSV", group)
async def export(request: Request, player: Line | None = None, campaign: Name | None = None) -> Reply:
    _, caller, camp = await _which(request, campaign)
    return await roster_panel.exported(request.host, camp, camp.player(caller, player))


@command("Read a mob from a spreadsheet. You see it before it is saved", group, name="import")
@app_commands.describe(file="CSV or xlsx, of 1 MB at most", faction="Its faction, if the sheet does not say")
@app_commands.autocomplete(faction=mob_suggestions.faction)
async def import_mob(
    request: Request,
    file: discord.Attachment,
    faction: Name | None = None,
    player: Line | None = None,
    campaign: Name | None = None,
) -> Reply:
    host, caller, camp = await _which(request, campaign)
    whose = camp.player(caller, player)
    await sheet_files.require_may_import(host.db.read, camp, caller, whose)
    spreadsheets.check_size(file.size)
    read = await sheet_files.preview(host, caller, camp, whose, await file.read(), faction)
    return await roster_panel.previewed(request.host, camp, read)


@command("Before a battle on a real table: note ratings, and roll for who turns out", group, answer="public")
async def battle(
    request: Request,
    opponents: Players | None = None,
    beast: Name | None = None,
    without_me: bool = False,
    campaign: Name | None = None,
) -> None:
    host, caller, camp = await _which(request, campaign)
    channel_id = await channels.results_channel(request)
    work = battles.at_a_table(
        host, caller, camp.id, opponents, beast, channel_id, others=without_me, rolled=True
    )
    await publishing.publicly(request, work)


@command("Report a battle from a real table, so that I can run its post-game", group, name="report")
async def report_battle(
    request: Request,
    opponents: Players | None = None,
    beast: Name | None = None,
    without_me: bool = False,
    campaign: Name | None = None,
) -> Reply:
    host, caller, camp = await _which(request, campaign)
    battle_id = await battles.under_way(host.db.read, camp, caller, opponents, others=without_me)
    if battle_id is None:
        channel_id = await channels.results_channel(request)
        post = await battles.at_a_table(
            host, caller, camp.id, opponents, beast, channel_id, others=without_me, rolled=False
        )
        await noticeboard.send_now(host, post)
        battle_id = post.subject
    return await report_panel.opened(host, caller, battle_id)


@command("Put an injury or damage roll from the table into your battle's report", group)
@app_commands.describe(d66="The two dice, tens first, such as 43")
async def roll(
    request: Request, who: Line, d66: Name, player: Line | None = None, campaign: Name | None = None
) -> Reply:
    host, caller, camp = await _which(request, campaign)
    battle_id, place = await reports.type_roll(host, caller, camp, camp.player(caller, player), who, d66)
    return await report_panel.opened(host, caller, battle_id, place)


@command("Race your mob here on Discord. The post-game follows by itself", group)
@app_commands.describe(
    beast="Organisers: a beast to loose on the track",
    rescue="Whether captives are at stake. Yes unless you say",
)
async def race(
    request: Request,
    opponents: Players,
    beast: Name | None = None,
    rescue: bool = True,
    without_me: bool = False,
    campaign: Name | None = None,
) -> Reply:
    host, caller, camp = await _which(request, campaign)
    channel_id = await channels.games_channel(request)
    return await races.open_race(
        host, caller, camp.id, opponents, beast, channel_id, others=without_me, rescue=rescue
    )


@command("Who holds whom. Name or pay a ransom, free a captive, or give one up", group, name="captives")
async def list_captives(request: Request, campaign: Name | None = None) -> Reply:
    return await captive_list.listing(*await _which(request, campaign))


@command("Mobs by rating, with a chart, and who has not met whom", group)
async def standings(request: Request, campaign: Name | None = None) -> Reply:
    host, _, camp = await _which(request, campaign)
    return await campaign_pages.standings(host, camp)


@command("The story of the campaign so far", group)
async def chronicle(request: Request, campaign: Name | None = None) -> Reply:
    return await campaign_pages.chronicle(*await _which(request, campaign))


@command("Add your own words to the chronicle", group)
@app_commands.describe(text="What should be remembered")
async def note(request: Request, text: Note, campaign: Name | None = None) -> Reply:
    host, caller, camp = await _which(request, campaign)
    await chronicles.note(host, caller, camp.id, text)
    return await campaign_pages.chronicle(host, caller, camp)


@command("The campaign's rules, limits and dates", group)
@app_commands.describe(part="Organisers: a part to write", text="What it says, or - to remove it")
@app_commands.choices(part=[app_commands.Choice(name=title, value=key) for key, title in TEXTS.items()])
async def charter(
    request: Request, part: str | None = None, text: Text | None = None, campaign: Name | None = None
) -> Reply:
    host, caller, camp = await _which(request, campaign)
    if part and text:
        await rulings.write_charter(host, caller, camp.id, part, text)
        camp = await meant(host.db.read, caller, campaign)
    elif part or text:
        raise RefusedError("To write a part of the charter, give both `part` and `text`.")
    return await campaign_pages.charter(host, caller, camp)


@command("Organisers: see what is under way, and act for an absent player", group, name="desk")
async def open_desk(request: Request, campaign: Name | None = None) -> Reply:
    return await mob_desk.view(*await _which(request, campaign))


@command("Organisers: make someone a deputy of this campaign, or stand them down", group)
@app_commands.describe(person="Who")
async def deputy(request: Request, person: discord.Member, campaign: Name | None = None) -> Reply:
    host, caller, camp = await _which(request, campaign)
    return await rulings.deputise(
        host, caller, camp.id, Mention(user=human(person).id, name=person.display_name)
    )


@command("Organisers: give or take XP or teef", group)
@app_commands.describe(reason="What for", teef="For the hoard", xp="For the warrior", who="The warrior")
async def award(
    request: Request,
    player: Line,
    reason: Line,
    teef: Amount = 0,
    xp: Amount = 0,
    who: Line | None = None,
    campaign: Name | None = None,
) -> Reply:
    host, caller, camp = await _which(request, campaign)
    return await rulings.award(host, caller, camp.player(caller, player), reason, who, xp, teef)


@command("Organisers: change anything on a roster, even during its post-game", group)
@app_commands.describe(
    field="What to change",
    who="The warrior or vehicle. The mob itself unless you say",
    value="All that it should now be, as in a spreadsheet, or - for nothing. To add someone, his type",
)
@app_commands.autocomplete(field=mob_suggestions.field, value=mob_suggestions.cell)
async def correct(
    request: Request,
    player: Line,
    field: Name,
    who: Line | None = None,
    value: Cell | None = None,
    campaign: Name | None = None,
) -> Reply:
    host, caller, camp = await _which(request, campaign)
    return await rulings.correct(host, caller, camp.player(caller, player), who, field, value or "")


@command("Organisers: undo a post-game for every mob in it, unless one has changed since", group)
@app_commands.describe(battle="Its number. The latest unless you say")
async def undo(request: Request, battle: Number | None = None, campaign: Name | None = None) -> Reply:
    host, caller, camp = await _which(request, campaign)
    return await rulings.undo(host, caller, camp.id, battle)


share_option(group, "campaign", "Which one, if there are several", campaign_suggestions.campaigns)
share_option(group, "player", "Whose mob", mob_suggestions.player)
share_option(group, "who", "The warrior or vehicle", mob_suggestions.member)
share_option(group, "opponents", "Players or mobs, with commas between", mob_suggestions.players)
share_option(group, "beast", "A beast that takes part", mob_suggestions.beast)
share_option(group, "without_me", "Organisers: it is between the opponents alone")
