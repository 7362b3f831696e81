"""The games that the bot runs. A new game is one line here."""

from collections.abc import Mapping, Sequence
from pkgutil import resolve_name
from typing import Any

from rules.core.content.packs import merging, reading
from rules.core.engine.game import AnyGame
from rules.core.engine.setup import Mode
from rules.core.model import Model, RefusedError
from rules.core.spelling import as_key, as_title
from rules.speed_freeks.game import SpeedFreeks

_CLASSES = (
    "rules.speed_freeks.game:SpeedFreeks",
    "rules.grand_prix.game:GrandPrix",
    "rules.pit_race.game:PitRace",
    "rules.mobs.game:MobGame",
    "rules.rolling_road.game:RollingRoad",
)
GAMES: dict[str, AnyGame] = {game.key: game for game in (resolve_name(name)() for name in _CLASSES)}
MAIN_GAME = next(game for game in GAMES.values() if isinstance(game, SpeedFreeks))
TUTORIAL_MODE = next(mode.key for mode in MAIN_GAME.modes(MAIN_GAME.stock()) if not mode.listed)
TEAM_GAME = GAMES["grand-prix"]


def game_with(mode: str) -> AnyGame:
    """The game that ships this mode of battle."""
    modes = {one: game for game in GAMES.values() if game.board for one in game.modes(game.stock())}
    for one, game in modes.items():
        if one.key == mode:
            return game
    raise RefusedError(
        f"There is no mode {mode!r}. Pick one of: {', '.join(m.key for m in modes if m.listed)}."
    )


def read_pack(data: bytes) -> tuple[AnyGame, Mapping[str, Any]]:
    """The game that a pack is for, and its changes. A pack that names no game is for the main one."""
    pack = reading.read(data)
    named = [pack.pop(key) for key in list(pack) if key.casefold() == "game"]
    key = as_key(str(named[0])) if named else MAIN_GAME.key
    if key not in GAMES:
        raise reading.PackError(f"game: it should be one of {', '.join(GAMES)} (it is {key[:40]})")
    if not pack:
        raise reading.PackError("This pack is empty. Start from the template, and keep what you change.")
    tables = {name.casefold() for name in pack}
    if not named and tables.isdisjoint(MAIN_GAME.content_type.model_fields):
        meant = [
            f'game = "{k}"' for k, game in GAMES.items() if tables <= set(game.content_type.model_fields)
        ]
        if meant:
            raise reading.PackError(
                f"This is not a {MAIN_GAME.title} pack. Begin it with {' or '.join(meant)}"
            )
    return GAMES[key], pack


def with_packs(game: AnyGame, packs: Sequence[Mapping[str, Any]]) -> Model:
    """Its content, if that can be played. One list holds every game's modes, so none may hide another's."""
    content = merging.playable(game, packs)
    others = [other for other in GAMES.values() if other is not game]
    taken = {as_title(name): other for other in others for name in _names(other.modes(other.stock()))}
    for mode in game.modes(content):
        for name in _names([mode]):
            if other := taken.get(as_title(name)):
                raise reading.PackError(f"{mode.key}: {name} is taken by {other.title}, so pick another")
    return content


def _names(modes: Sequence[Mode]) -> list[str]:
    return [name for mode in modes for name in (mode.key, mode.title)]
