"""The games that the bot runs. A new game is one line here."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.game import AnyGame
from rules.core.model import Model, RefusedError
from rules.core.packs import merging, reading
from rules.core.setup import Mode
from rules.core.wording import as_key
from rules.grand_prix.game import GrandPrix
from rules.mobs.game import MobCampaign
from rules.pit_race.game import PitRace
from rules.rolling_road.game import RollingRoad
from rules.speed_freeks.game import SpeedFreeks

MAIN_GAME = SpeedFreeks()
TEAM_GAME: AnyGame = GrandPrix()
GAMES: dict[str, AnyGame] = {
    game.key: game
    for game in (
        MAIN_GAME,
        TEAM_GAME,
        PitRace(),
        MobCampaign(),
        RollingRoad(),
    )
}


def game_with(mode: str) -> AnyGame:
    """The game that ships this mode of battle."""
    modes = {one: game for game in GAMES.values() if game.is_battle for one in game.modes(game.stock())}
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
    taken = {spelling(name): other for other in others for name in _names(other.modes(other.stock()))}
    for mode in game.modes(content):
        for name in _names([mode]):
            if other := taken.get(spelling(name)):
                raise reading.PackError(f"{mode.key}: {name} is taken by {other.title}, so pick another")
    return content


def _names(modes: Sequence[Mode]) -> list[str]:
    return [name for mode in modes for name in (mode.key, mode.title)]


def spelling(name: str) -> str:
    """What is left of a mode's id or title however it is typed."""
    return "".join(filter(str.isalnum, name.strip().casefold().removeprefix("the ")))
