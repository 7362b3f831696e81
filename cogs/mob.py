"""/mob: a Gorkamorka campaign's rosters, battles and records."""

import discord
from bot.screens.requests import Request
from discord import app_commands

from bot.campaigns.actions import noticeboard
from bot.campaigns.screens import publishing
from bot.chat import permissions
from bot.chat.commands import share_option
from bot.mobs.actions import battles, chronicles, races, reports, rulings, workshop
from bot.mobs.actions.mob_campaign import Camp, meant
from bot.mobs.actions.sheets import sheet_files
from bot.mobs.screens import (
    campaign_pages,
    captive_list,
    crew_panel,
    gear_panels,
    mob_desk,
    report_panel,
    roster_panel,
)
from bot.runtime import spreadsheets
from bot.runtime.host import Caller, Host
from bot.screens.screen import reply, think
from bot.screens.taps import caller_of
from cogs.campaign import Line, Name, Number, Players
from cogs.game import human
from cogs.suggestions import (
    campaign_suggestions,
    mob_suggestions,  # noqa: F401
)
from rules.core.model import RefusedError
from rules.mobs.charter import TEXTS
from rules.mobs.roster import NAME_LENGTH

Amount = app_commands.Range[int, -999, 999]
Cell = app_commands.Range[str, 1, 1000]
Note = app_commands.Range[str, 1, chronicles.NOTE_LENGTH]
Text = app_commands.Range[str, 1, rulings.TEXT_LENGTH]
NewName = app_commands.Range[str, 1, NAME_LENGTH]

group = app_commands.Group(name="mob", description="Gorkamorka mobs and their campaign", guild_only=True)


async def _which(
    interaction: Request, typed: str | None, *, thinking: bool = True
) -> tuple[Host, Caller, Camp]:
    if thinking:
        await think(interaction)
    host, caller = interaction.client.host, caller_of(interaction)
    return host, caller, await meant(host.db.read, caller, typed)


@group.command(description="Start a mob: take a ready-made one, or build your own")
async def create(interaction: Request, campaign: Name | None = None) -> None:
    host, caller, camp = await _which(interaction, campaign)
    player = camp.me(caller)
    news = "You have a mob already." if player in camp.rows else None
    await reply(interaction, await roster_panel.panel(host, caller, camp, player, news))


@group.command(description="Your roster: hire, fire, buy, sell, move gear and seat crews")
async def show(interaction: Request, player: Line | None = None, campaign: Name | None = None) -> None:
    host, caller, camp = await _which(interaction, campaign)
    await reply(interaction, await roster_panel.panel(host, caller, camp, camp.player(caller, player)))


@group.command(name="name", description="Name your mob, or one of its warriors or vehicles")
@app_commands.describe(name="The new name", who="The warrior or vehicle. The mob itself unless you say")
async def rename(
    interaction: Request,
    name: NewName,
    who: Line | None = None,
    player: Line | None = None,
    campaign: Name | None = None,
) -> None:
    host, caller, camp = await _which(interaction, campaign)
    await reply(interaction, await workshop.rename(host, caller, camp.player(caller, player), who, name))


@group.command(description="A roster to print for the table, and as xlsx and CSV")
async def export(interaction: Request, player: Line | None = None, campaign: Name | None = None) -> None:
    _, caller, camp = await _which(interaction, campaign)
    await reply(interaction, await roster_panel.exported(camp, camp.player(caller, player)))


@group.command(name="import", description="Read a mob from a spreadsheet. You see it before it is saved")
@app_commands.describe(file="CSV or xlsx, of 1 MB at most", faction="Its faction, if the sheet does not say")
@app_commands.autocomplete(faction=mob_suggestions.faction)
async def import_mob(
    interaction: Request,
    file: discord.Attachment,
    faction: Name | None = None,
    player: Line | None = None,
    campaign: Name | None = None,
) -> None:
    host, caller, camp = await _which(interaction, campaign)
    whose = camp.player(caller, player)
    await sheet_files.require_may_import(host.db.read, camp, caller, whose)
    spreadsheets.check_size(file.size)
    read = await sheet_files.preview(host, caller, camp, whose, await file.read(), faction)
    await reply(interaction, await roster_panel.previewed(camp, read))


@group.command(description="Before a battle on a real table: note ratings, and roll for who turns out")
async def battle(
    interaction: Request,
    opponents: Players | None = None,
    beast: Name | None = None,
    without_me: bool = False,
    campaign: Name | None = None,
) -> None:
    host, caller, camp = await _which(interaction, campaign, thinking=False)
    channel_id = await publishing.results_channel(interaction)
    work = battles.at_a_table(
        host, caller, camp.id, opponents, beast, channel_id, others=without_me, rolled=True
    )
    await publishing.publicly(interaction, work)


@group.command(
    name="report", description="Report a battle from a real table, so that I can run its post-game"
)
async def report_battle(
    interaction: Request,
    opponents: Players | None = None,
    beast: Name | None = None,
    without_me: bool = False,
    campaign: Name | None = None,
) -> None:
    host, caller, camp = await _which(interaction, campaign)
    battle_id = await battles.under_way(host.db.read, camp, caller, opponents, others=without_me)
    if battle_id is None:
        channel_id = await publishing.results_channel(interaction)
        post = await battles.at_a_table(
            host, caller, camp.id, opponents, beast, channel_id, others=without_me, rolled=False
        )
        await noticeboard.send_now(host, post)
        battle_id = post.subject
    await reply(interaction, await report_panel.opened(host, caller, battle_id))


@group.command(description="Put an injury or damage roll from the table into your battle's report")
@app_commands.describe(d66="The two dice, tens first, such as 43")
async def roll(
    interaction: Request, who: Line, d66: Name, player: Line | None = None, campaign: Name | None = None
) -> None:
    host, caller, camp = await _which(interaction, campaign)
    battle_id, place = await reports.type_roll(host, caller, camp, camp.player(caller, player), who, d66)
    await reply(interaction, await report_panel.opened(host, caller, battle_id, place))


@group.command(description="Race your mob here on Discord. The post-game follows by itself")
@app_commands.describe(
    beast="Organisers: a beast to loose on the track",
    rescue="Whether captives are at stake. Yes unless you say",
)
async def race(
    interaction: Request,
    opponents: Players,
    beast: Name | None = None,
    rescue: bool = True,
    without_me: bool = False,
    campaign: Name | None = None,
) -> None:
    host, caller, camp = await _which(interaction, campaign)
    channel_id = await permissions.games_channel(interaction)
    await reply(
        interaction,
        await races.open_race(
            host, caller, camp.id, opponents, beast, channel_id, others=without_me, rescue=rescue
        ),
    )


@group.command(
    name="captives", description="Who holds whom. Name or pay a ransom, free a captive, or give one up"
)
async def list_captives(interaction: Request, campaign: Name | None = None) -> None:
    await reply(interaction, await captive_list.listing(*await _which(interaction, campaign)))


@group.command(description="Mobs by rating, with a chart, and who has not met whom")
async def standings(interaction: Request, campaign: Name | None = None) -> None:
    host, _, camp = await _which(interaction, campaign)
    await reply(interaction, await campaign_pages.standings(host, camp))


@group.command(description="The story of the campaign so far")
async def chronicle(interaction: Request, campaign: Name | None = None) -> None:
    await reply(interaction, await campaign_pages.chronicle(*await _which(interaction, campaign)))


@group.command(description="Add your own words to the chronicle")
@app_commands.describe(text="What should be remembered")
async def note(interaction: Request, text: Note, campaign: Name | None = None) -> None:
    host, caller, camp = await _which(interaction, campaign)
    await chronicles.note(host, caller, camp.id, text)
    await reply(interaction, await campaign_pages.chronicle(host, caller, camp))


@group.command(description="The campaign's rules, limits and dates")
@app_commands.describe(part="Organisers: a part to write", text="What it says, or - to remove it")
@app_commands.choices(part=[app_commands.Choice(name=title, value=key) for key, title in TEXTS.items()])
async def charter(
    interaction: Request, part: str | None = None, text: Text | None = None, campaign: Name | None = None
) -> None:
    host, caller, camp = await _which(interaction, campaign)
    if part and text:
        await rulings.write_charter(host, caller, camp.id, part, text)
        camp = await meant(host.db.read, caller, campaign)
    elif part or text:
        raise RefusedError("To write a part of the charter, give both `part` and `text`.")
    await reply(interaction, await campaign_pages.charter(host, caller, camp))


@group.command(name="desk", description="Organisers: see what is under way, and act for an absent player")
async def open_desk(interaction: Request, campaign: Name | None = None) -> None:
    await reply(interaction, await mob_desk.view(*await _which(interaction, campaign)))


@group.command(description="Organisers: make someone a deputy of this campaign, or stand them down")
@app_commands.describe(person="Who")
async def deputy(interaction: Request, person: discord.Member, campaign: Name | None = None) -> None:
    host, caller, camp = await _which(interaction, campaign)
    await reply(interaction, await rulings.deputise(host, caller, camp.id, human(person).id))


@group.command(description="Organisers: give or take XP or teef")
@app_commands.describe(reason="What for", teef="For the hoard", xp="For the warrior", who="The warrior")
async def award(
    interaction: Request,
    player: Line,
    reason: Line,
    teef: Amount = 0,
    xp: Amount = 0,
    who: Line | None = None,
    campaign: Name | None = None,
) -> None:
    host, caller, camp = await _which(interaction, campaign)
    await reply(
        interaction, await rulings.award(host, caller, camp.player(caller, player), reason, who, xp, teef)
    )


@group.command(description="Organisers: change anything on a roster, even during its post-game")
@app_commands.describe(
    field="What to change",
    who="The warrior or vehicle. The mob itself unless you say",
    value="All that it should now be, as in a spreadsheet, or - for nothing. To add someone, his type",
)
@app_commands.autocomplete(field=mob_suggestions.field, value=mob_suggestions.cell)
async def correct(
    interaction: Request,
    player: Line,
    field: Name,
    who: Line | None = None,
    value: Cell | None = None,
    campaign: Name | None = None,
) -> None:
    host, caller, camp = await _which(interaction, campaign)
    await reply(
        interaction, await rulings.correct(host, caller, camp.player(caller, player), who, field, value or "")
    )


@group.command(description="Organisers: undo a post-game for every mob in it, unless one has changed since")
@app_commands.describe(battle="Its number. The latest unless you say")
async def undo(interaction: Request, battle: Number | None = None, campaign: Name | None = None) -> None:
    host, caller, camp = await _which(interaction, campaign)
    await reply(interaction, await rulings.undo(host, caller, camp.id, battle))


share_option(group, "campaign", "Which one, if there are several", campaign_suggestions.campaigns)
share_option(group, "player", "Whose mob", mob_suggestions.player)
share_option(group, "who", "The warrior or vehicle", mob_suggestions.member)
share_option(group, "opponents", "Players or mobs, with commas between", mob_suggestions.players)
share_option(group, "beast", "A beast that takes part", mob_suggestions.beast)
share_option(group, "without_me", "Organisers: it is between the opponents alone")
