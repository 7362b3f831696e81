"""The chronicle: players' notes in it."""

from collections.abc import Sequence

from bot.campaigns.actions import noticeboard
from bot.mobs.actions.mob_campaign import MobCampaign, load
from bot.mobs.store import chronicle_rows
from bot.mobs.store.chronicle_rows import ChronicleLine
from bot.runtime.database import Reader
from bot.runtime.host import Caller, Host
from rules.core import wording
from rules.core.model import RefusedError

NOTE_LENGTH = 500
NOTES_A_PERSON = 200


async def note(host: Host, caller: Caller, campaign_id: int, text: str) -> None:
    async with host.db.write() as tx:
        camp = await load(tx, campaign_id, caller)
        if not await camp.campaign.is_organiser(tx, caller):
            camp.me(caller)
        if not wording.plain(text):
            raise RefusedError("Write something for the note.")
        if len(await chronicle_rows.notes_by(tx, campaign_id, caller.id)) >= NOTES_A_PERSON:
            raise RefusedError(
                f"You have {NOTES_A_PERSON} notes here, the limit. Remove one in `/mob chronicle`."
            )
        await chronicle_rows.write(
            tx, ChronicleLine(0, campaign_id, tx.now, text, author_id=caller.id, author=caller.name)
        )


async def removable(
    db: Reader, camp: MobCampaign, caller: Caller, in_view: Sequence[ChronicleLine]
) -> list[ChronicleLine]:
    """Notes, the newest first: all the caller's own, and for an organiser those in view."""
    notes = await chronicle_rows.notes_by(db, camp.id, caller.id)
    if await camp.campaign.is_organiser(db, caller):
        notes += (line for line in in_view if line.author_id != caller.id)
    return sorted(notes, key=lambda line: -line.id)


async def remove(host: Host, caller: Caller, campaign_id: int, line_id: int) -> None:
    async with host.db.write() as tx:
        camp = await load(tx, campaign_id, caller)
        line = await chronicle_rows.note(tx, campaign_id, line_id)
        if line is None or not (line.author_id == caller.id or await camp.campaign.is_organiser(tx, caller)):
            raise RefusedError("That is not a note that you can remove.")
        await chronicle_rows.erase(tx, line)
        if line.author_id != caller.id:
            await noticeboard.proclaim(tx, camp.campaign, caller, "removed a note from the chronicle")
