"""A game's content as commented TOML, ready to edit."""

import json
from collections.abc import Iterator
from typing import Any

from rules.core.engine.game import AnyGame
from rules.core.model import Model

_HEAD = """\
# A Speedboss pack for {title}. Edit it, then add it to your server with /pack add.
# Keep only what you change, under its [heading]: everything else stays as it is.
# A new heading adds an entry. A list replaces the old list whole.
# `house = true` marks values that are ours and not the printed game's.

game = "{key}"
"""


def template(game: AnyGame, content: Model) -> str:
    schema = content.model_json_schema()
    data = content.model_dump(mode="json", exclude_none=True)
    lines = [_HEAD.format(title=game.title, key=game.key)]
    # In TOML, plain values must come before the first heading.
    for name, value in sorted(data.items(), key=lambda item: isinstance(item[1], dict)):
        field = schema["properties"][name]
        lines.append(f"# ---- {name}: {field.get('description', '')}".rstrip(": "))
        lines += dict.fromkeys(_legend(field, schema.get("$defs", {}), ""))
        lines += [*(_table(name, value) if isinstance(value, dict) else [f"{name} = {_value(value)}"]), ""]
    return "\n".join(lines)


def _legend(node: Any, shapes: dict[str, Any], prefix: str) -> Iterator[str]:
    """A comment for each field of whatever `node` holds."""
    if isinstance(node, list):
        for inner in node:
            yield from _legend(inner, shapes, prefix)
    elif isinstance(node, dict) and "$ref" in node:
        fields = shapes[node["$ref"].rpartition("/")[2]].get("properties", {})
        variant = "".join(
            f'({name} = "{field["const"]}") ' for name, field in fields.items() if "const" in field
        )
        if variant:
            yield f"#   {variant}".rstrip()
        for name, field in fields.items():
            if "const" not in field and not (variant and name in ("name", "house")):
                yield f"#   {'  ' if variant else ''}{prefix}{name}: {_about(field)}".rstrip(": ")
                yield from _legend(field, shapes, f"{prefix}{name}.")
    elif isinstance(node, dict):
        yield from _legend([value for key, value in node.items() if key != "default"], shapes, prefix)


def _about(field: dict[str, Any]) -> str:
    bounds = f"{field['minimum']:g} to {field['maximum']:g}." if {"minimum", "maximum"} <= set(field) else ""
    choices = f"One of: {', '.join(map(str, field['enum']))}." if "enum" in field else ""
    return " ".join(filter(None, [field.get("description"), bounds, choices]))


def _table(path: str, table: dict[str, Any]) -> Iterator[str]:
    plain = {key: value for key, value in table.items() if not isinstance(value, dict)}
    if plain:
        yield f"\n[{path}]"
        yield from (f"{key} = {_value(value)}" for key, value in plain.items())
    for key, value in table.items():
        if key not in plain:
            yield from _table(f"{path}.{key}", value)


def _value(value: Any, *, inline: bool = False) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_value(inner, inline=True)}' for key, inner in value.items())} }}"
    if isinstance(value, list):
        items = [_value(item, inline=True) for item in value]
        if not inline and any(isinstance(item, dict) for item in value):
            return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
        return f"[{', '.join(items)}]"
    return json.dumps(
        int(value) if isinstance(value, float) and value.is_integer() else value, ensure_ascii=False
    )
