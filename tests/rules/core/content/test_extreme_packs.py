"""Whatever pack is accepted can be played. SPEEDBOSS_SOAK sets how many are tried for each race."""

from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from itertools import islice
from operator import getitem
from random import Random

import pytest
from pydantic import ValidationError

from rules.core.content.packs import merging
from rules.core.engine.decisions import Place, Plan, Steer
from rules.core.engine.match import Match
from rules.core.engine.setup import Entrant, Setup
from rules.core.model import SEAT_LETTERS
from rules.registry import GAMES
from tests.rules.soak import how_many, picks

STOPS = 8


def bounds(value, schema, definitions, path=()):
    """Each number's place, and the least and the most that it may be."""
    schema = definitions.get(schema.get("$ref", "").rpartition("/")[2], schema)
    if isinstance(value, dict):
        entry = next(iter(schema.get("patternProperties", {}).values()), schema.get("additionalProperties"))
        for key, part in value.items():
            yield from bounds(
                part, schema.get("properties", {}).get(key) or entry or {}, definitions, (*path, key)
            )
    elif isinstance(value, list) and "items" in schema:
        for place, part in enumerate(value):
            yield from bounds(part, schema["items"], definitions, (*path, place))
    elif "maximum" in schema:
        yield path, (schema.get("minimum", 1), schema["maximum"])


def extreme_pack(game, rng):
    """Some fields are put at one end of their range in every entry, unless the pack would then be refused."""
    pack, schema = game.stock().model_dump(mode="json"), game.content_type.model_json_schema()
    fields = defaultdict(list)
    for path, ends in bounds(pack, schema, schema["$defs"]):
        fields[path[:1] + path[2:]].append((path, ends))
    for field in rng.sample(list(fields), 20):
        tried, end = deepcopy(pack), rng.choice([0, 1, 1])
        for path, ends in fields[field]:
            reduce(getitem, path[:-1], tried)[path[-1]] = ends[end]
        with suppress(ValidationError):
            pack = pack if any(game.content_type.model_validate(tried).excesses()) else tried
    return pack


@pytest.mark.parametrize("key", ["grand-prix", "pit-race", "rolling-road"])
def test_a_pack_of_extreme_values_is_played_and_advised_on(key):
    game = GAMES[key]
    for seed in range(how_many(2)):
        rng = Random(seed)
        content = merging.playable(game, [extreme_pack(game, rng)])
        assert content != game.stock()
        settings = picks(game.table_settings(key, content), rng)
        setup = Setup(mode=key, entrants=[Entrant(), Entrant()], settings=settings)
        match = Match(game, setup, content, ["steady", "random"], seed)
        for _ in islice(match.stops(), STOPS):
            decision = match.table.state.owed()[0]
            view = match.table.view(decision.seat)
            assert game.board.scene(view, []).alt and game.describe(view, SEAT_LETTERS)
            if isinstance(decision, Steer | Place):
                assert game.planner(view, decision).suggest()
            elif isinstance(decision, Plan):
                drafter = game.drafter(view, decision)
                assert drafter.review(drafter.picks("")).lines
        assert match.table.state.round
        assert game.load(game.save(match.table.state)) == match.table.state
