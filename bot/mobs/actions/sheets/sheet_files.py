"""Exporting a mob, and importing one: it is read and shown first, and saved only when confirmed."""

from dataclasses import dataclass

from bot.campaigns.actions import noticeboard
from bot.mobs.actions.building import spare_name
from bot.mobs.actions.mob_campaign import MobCampaign, around
from bot.mobs.actions.roster_changes import put, require_at_rest, require_say
from bot.mobs.actions.sheets import cells, sheet_jobs
from bot.mobs.store import mob_rows
from bot.mobs.store.mob_rows import Import
from bot.runtime.database import Reader
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import sentence
from bot.runtime.workers import REPLAY, UPLOAD
from rules.core import wording
from rules.core.model import RefusedError
from rules.mobs import founding
from rules.mobs.rating import rating
from rules.mobs.roster import Mob


@dataclass(frozen=True)
class ImportPreview:
    id: int
    mob: Mob
    skipped: list[str]
    """Columns, rows and cells that were not used."""
    doubts: list[str]
    has_faction: bool
    """Whether the sheet or its sender said which."""


def mob_names(camp: MobCampaign) -> dict[int, str]:
    """A captor whose mob has disbanded goes by his player's number."""
    return {
        key: camp.rows[key].summary.name if key in camp.rows else f"Mob {key}"
        for key in camp.campaign.players
    }


async def export(host: Host, camp: MobCampaign, player: int) -> tuple[bytes, bytes]:
    """As xlsx, and as CSV."""
    owner, mob = camp.campaign.row.guild_id, camp.mob(player)
    return await host.workers.run(owner, REPLAY, sheet_jobs.write, mob, camp.content, mob_names(camp))


async def require_may_import(db: Reader, camp: MobCampaign, caller: Caller, player: int) -> None:
    await require_say(db, camp, caller, player)
    require_at_rest(camp, player)
    if camp.has_fought(player) and not await camp.campaign.is_organiser(db, caller):
        raise RefusedError(
            "Your mob has fought here, so only an organiser can replace it with a spreadsheet."
        )


async def preview(
    host: Host, caller: Caller, camp: MobCampaign, player: int, data: bytes, faction: str | None
) -> ImportPreview:
    content, old = camp.content, camp.rows.get(player)
    factions = {one.name: key for key, one in content.factions.items()}
    usual = old.mob.faction if old and old.mob.faction in content.factions else next(iter(content.factions))
    side = cells.look_up(faction, factions, "faction") if faction else usual
    blank = founding.draft(
        player, old.mob.name if old else spare_name(camp, player), side, camp.charter.budget, content
    )
    owner, mobs = camp.campaign.row.guild_id, mob_names(camp)
    mob, table = await host.workers.run(owner, UPLOAD, sheet_jobs.read, data, blank, content, mobs)
    camp.require_free_name(mob)
    if len(mob.warriors) > camp.charter.most_warriors:
        raise RefusedError(f"A mob in this campaign has at most {camp.charter.most_warriors} warriors.")
    offered = Import(0, player, caller.id, mob.model_dump_json(), old.body if old else "")
    async with host.db.write() as tx:
        await mob_rows.offer_import(tx, offered)
    return ImportPreview(offered.id, mob, table.skipped, table.doubts, table.has_faction or bool(faction))


async def settle(host: Host, caller: Caller, import_id: int, *, save: bool) -> int:
    """Returns whose mob it is."""
    async with host.db.write() as tx:
        offered = await mob_rows.find_import(tx, import_id)
        if offered is None or offered.user_id != caller.id:
            raise RefusedError("That import has been settled, or is not yours. Use `/mob import`.")
        player, mob = offered.player_id, Mob.model_validate_json(offered.body)
        camp = await around(tx, player, caller)
        await mob_rows.drop_import(tx, player)
        if not save:
            return player
        await require_may_import(tx, camp, caller, player)
        if offered.replaces != (camp.rows[player].body if player in camp.rows else ""):
            raise RefusedError("The mob has changed since that was read. Use `/mob import` again.")
        if player in camp.rows:
            camp.rows[player].crew, camp.rows[player].ransoms = [], {}
        # A spreadsheet can say anything, so everyone hears of it.
        name, who = wording.plain(mob.name), camp.campaign.who(player)
        told = f"**{name}** from a spreadsheet, rated {rating(mob).total} with a hoard of {mob.hoard}"
        if camp.owns(caller, player) and not camp.has_fought(player):
            news = camp.campaign.sentence("📥 {title} · {who} imported {mob}.", who=who, mob=told)
            await noticeboard.say(tx, camp.campaign, news)
        else:
            deed = sentence("imported {who}'s mob {mob}", who=who, mob=told)
            await noticeboard.proclaim(tx, camp.campaign, caller, deed)
        if not mob.draft:
            await camp.chronicle(tx, f"Imported {told}.")
        await put(host, tx, camp, mob, "")
    return player
