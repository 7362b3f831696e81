"""The chronicle: players' notes in it, and the whole of it in words."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import groupby

from bot.campaigns.actions import noticeboard
from bot.mobs.actions.mob_campaign import MobCampaign, load
from bot.mobs.store import battle_rows, chronicle_rows
from bot.mobs.store.chronicle_rows import ChronicleLine
from bot.runtime.database import Reader
from bot.runtime.host import Caller, Host
from rules.core import wording
from rules.core.model import RefusedError
from rules.mobs.rating import rating

NOTE_LENGTH = 500
NOTES_A_PERSON = 200


async def note(host: Host, caller: Caller, campaign_id: int, text: str) -> None:
    async with host.db.write() as tx:
        camp = await load(tx, campaign_id, caller)
        if not await camp.campaign.is_organiser(tx, caller):
            camp.me(caller)
        if not wording.plain(text):
            raise RefusedError("Write something for the note.")
        if (
            sum(line.author_id == caller.id for line in await chronicle_rows.chronicle(tx, campaign_id))
            >= NOTES_A_PERSON
        ):
            raise RefusedError(
                f"You have {NOTES_A_PERSON} notes here, the limit. Remove one in `/mob chronicle`."
            )
        await chronicle_rows.write(
            tx, ChronicleLine(0, campaign_id, tx.now, text, author_id=caller.id, author=caller.name)
        )


async def removable(db: Reader, camp: MobCampaign, caller: Caller) -> list[ChronicleLine]:
    """Notes, the newest first: the caller's own, or anyone's for an organiser."""
    any_of_them = await camp.campaign.is_organiser(db, caller)
    lines = reversed(await chronicle_rows.chronicle(db, camp.id))
    return [line for line in lines if line.author_id == caller.id or (line.author_id and any_of_them)]


async def remove(host: Host, caller: Caller, campaign_id: int, line_id: int) -> None:
    async with host.db.write() as tx:
        camp = await load(tx, campaign_id, caller)
        line = next((line for line in await removable(tx, camp, caller) if line.id == line_id), None)
        if line is None:
            raise RefusedError("That is not a note that you can remove.")
        await chronicle_rows.erase(tx, line)
        if line.author_id != caller.id:
            await noticeboard.proclaim(tx, camp.campaign, caller, "removed a note from the chronicle")


async def told(db: Reader, camp: MobCampaign, day: Callable[[int], str]) -> list[str]:
    """Markdown lines, the oldest first, under a heading for each battle and for each day between them."""
    numbers = await battle_rows.numbers(db, camp.id)

    def parts(lines: list[ChronicleLine]) -> Iterator[str]:
        for (battle_id, _), group in groupby(lines, lambda line: (line.battle_id, _date(line.at))):
            first, *rest = group
            yield f"### {f'Battle {numbers[battle_id]} · ' if battle_id in numbers else ''}{day(first.at)}"
            for line in (first, *rest):
                note = f"*{wording.plain(line.author)} writes:* {wording.plain(line.text)}"
                yield f"- {note if line.author_id else line.text}"

    return list(parts(await chronicle_rows.chronicle(db, camp.id)))


def _date(moment: int) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


async def markdown(db: Reader, camp: MobCampaign) -> bytes:
    campaign, mobs = camp.campaign, camp.founded
    ranks = (await campaign.kind.table(db, campaign)).ranks
    standings = [
        f"| {rank} | {camp.name(player)} | {campaign.named(player)} | {rating(mobs[player]).total} |"
        for player, rank in ranks.items()
        if player in mobs
    ]
    story = [f"\n{line[1:]}\n" if line.startswith("###") else line for line in await told(db, camp, _date)]
    ending = "Final standings" if campaign.row.ended_at else "Standings"
    table = ["| Rank | Mob | Player | Rating |", "|---|---|---|---|", *standings]
    return "\n".join(
        [f"# {wording.plain(campaign.row.name)}", *story, f"\n## {ending}\n", *table, ""]
    ).encode()
