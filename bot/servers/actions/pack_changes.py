"""Adding, changing and removing a server's packs. A worker merges them first, and the writer only stores that."""

import logging
import re
from collections.abc import Mapping
from typing import Any

from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import Listener
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Mention, sentence
from bot.runtime.workers import REPLAY, UPLOAD, OverBudgetError
from bot.servers.actions import content, logbook, pack_jobs
from bot.servers.actions.pack_jobs import CheckedPack
from bot.servers.store import packs, servers
from bot.servers.store.packs import MergedPacks, Pack
from rules.core.content.packs.reading import PackError
from rules.core.model import RefusedError

log = logging.getLogger(__name__)

MOST_PACKS = 10
PRINTED = "printed"
"""The pack that holds what was typed into the form."""


def pack_name(typed: str) -> str:
    """As a file is named, less its endings and the "(1)" of a second download."""
    bare = re.sub(r"(\s*\(\d+\)|\.toml|\.txt)+$", "", typed.strip().casefold())
    return "-".join(re.findall(r"[^\W_]+", bare))[:40] or "pack"


async def listed(db: Reader, guild_id: int) -> list[tuple[Pack, str]]:
    """Each with the reason, if there is one, why its game's packs do not fit this release."""
    held = [
        (pack, await packs.merged(db, guild_id, pack.game)) for pack in await packs.on_server(db, guild_id)
    ]
    return [(pack, merged.fault if merged else "") for pack, merged in held]


async def template(host: Host, caller: Caller, game: str) -> str:
    body = await content.body(host.db.read, caller.server, game)
    return await host.workers.run(caller.server, REPLAY, pack_jobs.template, game, body)


async def _to_change(db: Reader, caller: Caller, name: str) -> tuple[Pack, list[Pack]]:
    """The pack of that name, or an empty one if there is room; and all that the server holds."""
    await logbook.require_organiser(db, caller)
    held = await packs.on_server(db, caller.server)
    pack = next((pack for pack in held if pack.name == name), Pack(0, caller.server, name, "", "{}"))
    if not pack.id and len(held) >= MOST_PACKS:
        raise RefusedError(f"A server holds at most {MOST_PACKS} packs. Remove one, or merge two.")
    return pack, held


async def add(host: Host, caller: Caller, file_name: str, data: bytes) -> tuple[str, list[str]]:
    """A pack of the same name is replaced. Returns the name, and the entries that have changed."""
    db = host.db.read
    pack, held = await _to_change(db, caller, pack_name(file_name))
    bodies = {game: await content.body(db, caller.server, game) for game in {one.game for one in held}}
    checked = await host.workers.run(caller.server, UPLOAD, pack_jobs.with_file, data, pack, held, bodies)
    await _save(host, caller, held, checked, "{who} added the pack **{name}**.", pack.name)
    return pack.name, checked.changed


async def enter(
    host: Host, caller: Caller, game: str, table: str, key: str, values: Mapping[str, Any]
) -> None:
    """Sets some of one entry's values in the server's pack of printed ones."""
    pack, held = await _to_change(host.db.read, caller, PRINTED)
    job = pack_jobs.with_entry
    checked = await host.workers.run(caller.server, UPLOAD, job, game, table, key, values, pack, held)
    await _save(
        host, caller, held, checked, "{who} entered printed values for **{name}**.", checked.changed[0]
    )


async def _save(
    host: Host, caller: Caller, held: list[Pack], checked: CheckedPack, said: str, name: str
) -> None:
    async with host.db.write() as tx:
        await _require_unchanged(tx, caller, held)
        await servers.ensure(tx, caller.server)
        await packs.save(tx, checked.pack)
        await packs.save_merged(tx, checked.merged)
        await logbook.log(
            tx, caller.server, sentence(said, who=Mention(user=caller.id, name=caller.name), name=name)
        )


async def remove(host: Host, caller: Caller, typed: str) -> str:
    await logbook.require_organiser(host.db.read, caller)
    held = await packs.on_server(host.db.read, caller.server)
    pack = next((pack for pack in held if pack.name == pack_name(typed)), None)
    if pack is None:
        raise RefusedError("There is no pack of that name here. See `/pack list`.")
    was = await packs.merged(host.db.read, caller.server, pack.game)
    merged = await _merged_anew(host, caller.server, pack.game, [one for one in held if one is not pack])
    # Packs that are at fault already can be taken out in any order.
    if merged.fault and not (was and was.fault):
        raise PackError(f"A later pack builds on this one, so remove that first.\n{merged.fault}")
    async with host.db.write() as tx:
        await _require_unchanged(tx, caller, held)
        await packs.remove(tx, pack)
        await packs.save_merged(tx, merged)
        said = sentence(
            "{who} removed the pack **{name}**.",
            who=Mention(user=caller.id, name=caller.name),
            name=pack.name,
        )
        await logbook.log(tx, caller.server, said)
    return pack.name


async def _require_unchanged(tx: Transaction, caller: Caller, held: list[Pack]) -> None:
    if await packs.on_server(tx, caller.server) != held:
        raise RefusedError("Someone changed the packs just now. Try again.")


async def _merged_anew(host: Host, guild_id: int, game: str, held: list[Pack]) -> MergedPacks:
    """If they do not hold together, the server keeps the content that it has."""
    try:
        return await host.workers.run(guild_id, UPLOAD, pack_jobs.merged, guild_id, game, held)
    except (PackError, OverBudgetError) as fault:
        body = await content.body(host.db.read, guild_id, game)
        return MergedPacks(guild_id, game, pack_jobs.stock_hash(game), body, str(fault))


class NewStock(Listener):
    """After an upgrade, lays each server's packs over the new release's content."""

    key = "packs"

    async def opened(self, host: Host) -> None:
        for guild_id, game, stock in await packs.stocks_merged_with(host.db.read):
            if stock != pack_jobs.stock_hash(game):
                merged = await _merged_anew(
                    host, guild_id, game, await packs.on_server(host.db.read, guild_id)
                )
                if merged.fault:
                    log.warning("The %s packs of server %d no longer fit: %s", game, guild_id, merged.fault)
                async with host.db.write() as tx:
                    await packs.save_merged(tx, merged)
