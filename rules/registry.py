"""The games that the bot runs. A new game is one line here."""

from collections.abc import Mapping
from typing import Any

from rules.core.game import AnyGame
from rules.core.model import RefusedError
from rules.core.packs import reading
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
    key = "-".join(str(named[0]).casefold().replace("_", " ").split()) if named else MAIN_GAME.key
    if key not in GAMES:
        raise reading.PackError(f"game: it should be one of {', '.join(GAMES)} (it is {key[:40]})")
    if not pack:
        raise reading.PackError("This pack is empty. Start from the template, and keep what you change.")
    return GAMES[key], pack
