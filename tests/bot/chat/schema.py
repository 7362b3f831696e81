"""Checks requests against Discord's own API schema, which is not part of this project."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema
import pytest

SCHEMA = Path(__file__).parents[4] / "shared" / "discord" / "openapi.json"
_IDS = ("id", "recipient_id", "users", "roles")


@cache
def _spec():
    if not SCHEMA.exists():
        pytest.skip("Discord's openapi.json is not beside the checkout, in shared/discord/")
    return json.loads(SCHEMA.read_text(encoding="utf-8"))


@cache
def _validator(method, route):
    content = _spec()["paths"][route][method].get("requestBody", {}).get("content", {})
    schema = content.get("application/json", {}).get("schema", {})
    return jsonschema.Draft202012Validator({**schema, "components": _spec()["components"]})


def _route(method, path):
    fitting = [
        route
        for route, methods in _spec()["paths"].items()
        if method in methods and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), path)
    ]
    assert fitting, f"Discord has no {method} {path}"
    return min(fitting, key=lambda route: route.count("{"))


def _snowflakes(value, key=None):
    """discord.py sends ids as numbers, which Discord takes but its schema does not."""
    if isinstance(value, dict):
        return {k: _snowflakes(v, k) for k, v in value.items()}
    if isinstance(value, list):
        return [_snowflakes(item, key) for item in value]
    return str(value) if key in _IDS and isinstance(value, int) else value


def check(requests):
    for request in requests:
        method = request.method.lower()
        validator = _validator(method, _route(method, request.path))
        if request.json is not None:
            validator.validate(_snowflakes(request.json))
