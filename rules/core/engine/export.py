"""A game as one JSON file, and the check of its dice."""

import json
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from rules.core.engine.dice import Roll, SeededDice, fingerprint
from rules.core.engine.game import AnyGame
from rules.core.engine.table import View
from rules.core.model import RefusedError

FORMAT = 1


class BadDiceError(Exception):
    """The export is readable, but its dice are not the seed's."""


def export(
    game: AnyGame,
    view: View[Any, Any],
    *,
    name: str,
    players: Sequence[str],
    events: Sequence[dict[str, Any]],
    seed: bytes,
    ended: bool,
) -> bytes:
    record = {
        "format": FORMAT,
        "game": game.key,
        "name": name,
        "players": list(players),
        "seed_sha256": fingerprint(seed),
        "seed": seed.hex() if ended else None,
        "draws": view.state.drawn,
        "events": list(events),
        "snapshot": json.loads(game.save(view.state)),
        "content": view.content.model_dump(mode="json"),
    }
    return json.dumps(record, ensure_ascii=False, indent=1).encode()


class _Rolls(BaseModel):
    rolls: list[Roll]


class _Dice(BaseModel):
    """The part of an export that the check needs, which is the same for every game."""

    format: int
    seed_sha256: str
    seed: str | None = Field(pattern="^[0-9a-f]{64}$")
    draws: int
    events: list[_Rolls]


def verify(text: str | bytes) -> tuple[int, str]:
    """Returns the number of dice checked and the seed's SHA-256."""
    try:
        record = _Dice.model_validate(json.loads(text))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file"
        raise RefusedError(f"This is not a Speedboss export ({place}: {first['msg']}).") from None
    except UnicodeDecodeError:
        raise RefusedError("This is not a Speedboss export: it is not text.") from None
    except (ValueError, RecursionError) as error:
        raise RefusedError(f"This is not a Speedboss export: it is not JSON ({error}).") from None
    if record.format > FORMAT:
        raise RefusedError("This export is from a newer Speedboss. Upgrade to check it.")
    if record.seed is None:
        raise RefusedError(
            "This game was still in play, so its seed is secret. Export it again once it has ended."
        )
    seed = bytes.fromhex(record.seed)
    if fingerprint(seed) != record.seed_sha256:
        raise BadDiceError("The seed is not the one whose SHA-256 was posted at the start.")
    dice = SeededDice(seed)
    draws = [draw for event in record.events for roll in event.rolls for draw in roll.draws]
    for n, draw in enumerate(draws):
        if draw.n != n:
            raise BadDiceError(f"Draw {n} is missing or out of place.")
        if not 0 < draw.sides < 2**64:
            raise BadDiceError(f"Draw {n} is of a die with {draw.sides} sides.")
        if draw.value != (true := dice.draw(n, draw.sides)):
            raise BadDiceError(f"Draw {n} is recorded as {draw.value}, but the seed gives {true}.")
    if len(draws) != record.draws:
        raise BadDiceError(f"The game made {record.draws} draws, but the file holds {len(draws)}.")
    return len(draws), record.seed_sha256
