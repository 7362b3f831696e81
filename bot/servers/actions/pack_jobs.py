"""What workers do with packs: read, merge, check and write them. Each job takes and returns stored text."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from bot.servers.actions.content import of_body
from bot.servers.store.packs import MergedPacks, Pack
from rules.core.content.packs import merging
from rules.core.content.packs import template as templates
from rules.core.content.packs.reading import PackError
from rules.core.engine.game import content_hash
from rules.core.model import Model
from rules.registry import GAMES, read_pack, with_packs


@dataclass(frozen=True)
class CheckedPack:
    pack: Pack
    merged: MergedPacks
    changed: list[str]
    """The entries that differ from what the server had."""


@cache
def stock_hash(game: str) -> str:
    return content_hash(GAMES[game].stock())


def _layers(held: Sequence[Pack], game: str) -> list[dict[str, Any]]:
    return [json.loads(pack.changes) for pack in held if pack.game == game]


def _stored(guild_id: int, game: str, content: Model) -> MergedPacks:
    return MergedPacks(guild_id, game, stock_hash(game), content.model_dump_json())


def merged(guild_id: int, game: str, held: Sequence[Pack]) -> MergedPacks:
    return _stored(guild_id, game, merging.merged(GAMES[game], _layers(held, game)))


def _checked(pack: Pack, game: str, changes: Mapping[str, Any], held: Sequence[Pack]) -> tuple[Pack, Model]:
    """`pack` takes the place of the one with its id, or else comes last."""
    if pack.id and pack.game != game:
        raise PackError(f"The pack {pack.name} is for another game. Remove it, or use another name.")
    new = replace(pack, game=game, changes=json.dumps(changes, default=str))
    after = [new if one.id == new.id else one for one in held] if new.id else [*held, new]
    return new, with_packs(GAMES[game], _layers(after, game))


def with_file(data: bytes, pack: Pack, held: Sequence[Pack], bodies: Mapping[str, str | None]) -> CheckedPack:
    game, changes = read_pack(data)
    new, content = _checked(pack, game.key, changes, held)
    changed = merging.changes(of_body(game.key, bodies.get(game.key)), content)
    return CheckedPack(new, _stored(new.guild_id, game.key, content), changed)


def with_entry(
    game: str, table: str, key: str, values: Mapping[str, Any], pack: Pack, held: Sequence[Pack]
) -> CheckedPack:
    changes = merging.laid_over(json.loads(pack.changes), {table: {key: dict(values)}})
    new, content = _checked(pack, game, changes, held)
    entry = getattr(content, table)[key].model_dump(mode="json")
    if any(entry[name] != value for name, value in values.items()):
        raise PackError("A later pack sets that entry too, and would win. Remove that pack first.")
    return CheckedPack(new, _stored(new.guild_id, game, content), [f"{table}.{key}"])


def template(game: str, body: str | None) -> str:
    return templates.template(GAMES[game], of_body(game, body))
