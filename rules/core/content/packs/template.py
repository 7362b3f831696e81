"""A game's content as commented TOML, ready to edit."""

from collections.abc import Iterator
from typing import Any

import tomlkit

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
        lines += ["", tomlkit.dumps({name: _typed(value)})]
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


def _typed(value: Any, *, inline: bool = False) -> Any:
    """As people write it: whole numbers without a point, and a list of tables a line each."""
    if isinstance(value, dict):
        table: dict[str, Any] = tomlkit.inline_table() if inline else {}
        table.update({key: _typed(inner, inline=inline) for key, inner in value.items()})
        return table
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(_typed(item, inline=True) for item in value)
        return items.multiline(not inline and any(isinstance(item, dict) for item in value))
    return int(value) if isinstance(value, float) and value.is_integer() else value
