"""What a release promises: the shapes that it stores, and the commands and buttons that it offers."""

import typer.main
from pydantic import TypeAdapter

from bot.app import WIRING
from bot.cli import app
from bot.mobs.store.battle_rows import BattleRecord
from bot.runtime.hooks import TimerHook
from bot.screens.forms import FormHook
from bot.screens.mail import LetterHook
from bot.screens.taps import TapHook
from bot.settings import Settings
from cogs import commands
from rules.campaigns.history import Entry
from rules.core.engine.setup import Ride
from rules.grand_prix.team import Team
from rules.mobs.roster import Mob
from rules.registry import GAMES


def _typed(node, shapes, found, path):
    """Flatten a JSON schema to {path: type}. A field that stored data must hold ends in "!"."""
    if "$ref" in node:
        node = shapes[node["$ref"].rpartition("/")[2]]
    for option in node.get("anyOf", []) + node.get("oneOf", []):
        _typed(option, shapes, found, path)
    fields = node.get("properties", {})
    path += "".join(f"<{field['const']}>" for field in fields.values() if "const" in field)
    for kind in node.get("enum") or [node.get("type")]:
        if kind and kind not in found.setdefault(path, []):
            found[path].append(kind)
    for name, field in fields.items():
        if "const" not in field:
            _typed(field, shapes, found, f"{path}.{name}")
            if name in node.get("required", ()):
                found.setdefault(f"{path}.{name}", []).append("required")
    inner = [node.get("items"), node.get("additionalProperties"), *node.get("patternProperties", {}).values()]
    for index, item in [*(("", item) for item in inner), *enumerate(node.get("prefixItems", ()))]:
        if isinstance(item, dict):
            _typed(item, shapes, found, f"{path}[{index}]")


def stored(game):
    families = {"state": [game.state_type], "step": game.steps, "event": game.events}
    return _shapes(families | {"content": [game.content_type]})


def _shapes(families):
    found = {}
    for family, models in families.items():
        for model in models:
            schema = TypeAdapter(model).json_schema()
            _typed(schema, schema.get("$defs", {}), found, family)
    return {path: " ".join(map(str, kinds)) for path, kinds in found.items()}


def offered():
    found = {
        f"button {name}": " ".join(t.__name__ for t in hook.action.types)
        for name, hook in WIRING[TapHook].items()
    }
    kinds = {"letter": WIRING[LetterHook], "timer": WIRING[TimerHook], "form": WIRING[FormHook]}
    kinds["setting"] = Settings.model_fields
    found |= {f"{what} {name}": "" for what, names in kinds.items() for name in names}
    for top in commands(WIRING):
        for command in top.walk_commands() if hasattr(top, "walk_commands") else [top]:
            found[f"/{command.qualified_name}"] = ""
            for option in getattr(command, "parameters", ()):
                found[f"/{command.qualified_name}.{option.display_name}"] = (
                    option.type.name + " required" * option.required
                )
    pending = [("speedboss", typer.main.get_command(app))]
    while pending:
        name, command = pending.pop()
        found[name] = ""
        found |= {f"{name}.{option.opts[0]}": "required" * option.required for option in command.params}
        pending += [(f"{name} {key}", inner) for key, inner in getattr(command, "commands", {}).items()]
    return found


def today():
    return {
        "offered": offered(),
        "campaigns": _shapes(
            {"entry": [Entry], "ride": [Ride], "team": [Team], "mob": [Mob], "papers": [BattleRecord]}
        ),
        "games": {key: {"format": g.format, "shapes": stored(g)} for key, g in GAMES.items()},
    }


def broken(released, now):
    """What would stop the released data from loading, or the released calls from working."""
    faults = [f"{path} is gone" for path in released if path not in now]
    for path, kinds in now.items():
        was, has = released.get(path, "").split(), kinds.split()
        if "required" in has and "required" not in was and path.rpartition(".")[0] in released:
            faults.append(f"{path} is newly required")
        if path in released and not set(was) - {"required"} <= set(has):
            faults.append(f"{path} was {released[path]} and is {kinds}")
        if path.startswith("button ") and released.get(path, kinds) != kinds:
            faults.append(f"{path} takes other arguments")
    return faults
