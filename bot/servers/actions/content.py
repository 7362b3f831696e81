"""The content that a server's next game is played with: what ships, under the server's packs."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, cast

from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Mention, sentence
from bot.runtime.workers import UPLOAD
from bot.servers.actions import logbook
from bot.servers.store import packs, servers
from bot.servers.store.packs import Pack
from rules.core.content.packs import merging
from rules.core.content.packs.reading import PackError
from rules.core.engine.game import Game
from rules.core.engine.table import C
from rules.core.model import Model, RefusedError
from rules.registry import GAMES, read_pack, with_packs

MOST_PACKS = 10


def _layers(held: Sequence[Pack], game: str) -> tuple[str, ...]:
    return tuple(pack.changes for pack in held if pack.game == game)


@lru_cache(maxsize=64)
def _merged(game: str, layers: tuple[str, ...]) -> Model:
    return merging.merged(GAMES[game], [json.loads(layer) for layer in layers])


async def for_server(db: Reader, guild_id: int, game: Game[Any, C]) -> C:
    return cast(C, _merged(game.key, _layers(await packs.on_server(db, guild_id), game.key)))


def pack_name(typed: str) -> str:
    """As a file is named, less its endings and the "(1)" of a second download."""
    bare = re.sub(r"(\s*\(\d+\)|\.toml|\.txt)+$", "", typed.strip().casefold())
    return "-".join(re.findall(r"[^\W_]+", bare))[:40] or "pack"


def _check(data: bytes, new: Pack, held: list[Pack]) -> tuple[Pack, list[str]]:
    game, changes = read_pack(data)
    place = next((index for index, pack in enumerate(held) if pack.name == new.name), len(held))
    before, after = (
        [json.loads(c) for c in _layers(part, game.key)] for part in (held[:place], held[place + 1 :])
    )
    content = with_packs(game, [*before, changes, *after])
    new.id, new.game, new.changes = (
        held[place].id if held[place:] else 0,
        game.key,
        json.dumps(changes, default=str),
    )
    if held[place:] and held[place].game != game.key:
        raise PackError("A pack of this name is for another game. Give this file another name.")
    return new, merging.changes(_merged(game.key, _layers(held, game.key)), content)


async def add(host: Host, caller: Caller, file_name: str, data: bytes) -> tuple[str, list[str]]:
    """A pack of the same name is replaced. Returns the name, and the entries that have changed."""
    await logbook.require_organiser(host.db.read, caller)
    held = await packs.on_server(host.db.read, caller.server)
    name = pack_name(file_name)
    if len([pack for pack in held if pack.name != name]) >= MOST_PACKS:
        raise RefusedError(f"A server holds at most {MOST_PACKS} packs. Remove one, or merge two.")
    pack, changed = await host.workers.run(
        caller.owner, UPLOAD, _check, data, Pack(0, caller.server, name, "", ""), held
    )
    async with host.db.write() as tx:
        if await packs.on_server(tx, caller.server) != held:
            raise RefusedError("Someone changed the packs just now. Try again.")
        await servers.ensure(tx, caller.server)
        await packs.save(tx, pack)
        await _log(tx, caller, "{who} added the pack **{name}**.", name)
    return name, changed


async def remove(host: Host, caller: Caller, typed: str) -> str:
    async with host.db.write() as tx:
        await logbook.require_organiser(tx, caller)
        held = await packs.on_server(tx, caller.server)
        pack = next((pack for pack in held if pack.name == pack_name(typed)), None)
        if pack is None:
            raise RefusedError("There is no pack of that name here. See `/pack list`.")
        try:
            _merged(pack.game, _layers([other for other in held if other is not pack], pack.game))
        except PackError as error:
            raise PackError(f"A later pack builds on this one, so remove that first.\n{error}") from None
        await packs.remove(tx, pack)
        await _log(tx, caller, "{who} removed the pack **{name}**.", pack.name)
    return pack.name


async def _log(tx: Transaction, caller: Caller, template: str, name: str) -> None:
    await logbook.log(tx, caller.server, sentence(template, who=Mention(user=caller.id), name=name))
