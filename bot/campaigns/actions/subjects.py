"""What a campaign is for: all our modes, some of them, or an outside game."""

from difflib import get_close_matches
from typing import NamedTuple

from bot.campaigns.store.campaigns import CampaignRow, Scope
from bot.games.actions.lobby import lobbies
from bot.runtime.database import Reader
from rules.core import wording
from rules.core.engine.game import AnyGame
from rules.core.engine.setup import Mode
from rules.core.model import RefusedError
from rules.core.spelling import as_title, folded
from rules.registry import GAMES, MAIN_GAME

EVERY_MODE = "all"
_FOR_EVERY_MODE = (EVERY_MODE, "any", "all modes", "any mode", "all games", "any game")


class GameSubject(NamedTuple):
    scope: Scope
    game: str
    mode: str
    """What is played unless someone says."""
    outside_game: str | None = None

    def is_same(self, other: "GameSubject") -> bool:
        return self[:3] == other[:3] and folded(self.outside_game or "") == folded(other.outside_game or "")


def of(row: CampaignRow) -> GameSubject:
    return GameSubject(row.scope, row.game, row.mode, row.outside_game)


async def read(db: Reader, guild_id: int, typed_game: str | None, typed_mode: str | None) -> GameSubject:
    """A title that is none of ours is an outside game's."""
    title, usual = " ".join((typed_game or "").split()), MAIN_GAME.modes(MAIN_GAME.stock())[0].key
    if not wording.plain(title) or folded(title) in _FOR_EVERY_MODE:
        game, mode = await _for_rivals(db, guild_id, typed_mode or usual)
        return GameSubject("all", game.key, mode.key)
    try:
        game, _, mode = await lobbies.find_mode(db, guild_id, title, listed_only=True)
    except RefusedError:
        if typed_mode:
            raise RefusedError(f"I don't run {wording.plain(title)}, so leave `mode` out.") from None
        await _require_no_slip(db, guild_id, title)
        return GameSubject("outside", "", "", title)
    whole_game = as_title(title) == as_title(game.title)
    chosen_game, chosen = await _for_rivals(db, guild_id, typed_mode or mode.key)
    if chosen_game is not game or (chosen.key != mode.key and not whole_game):
        raise RefusedError(f"{chosen.title} is not {wording.plain(title)}. Give `game` or `mode`, not both.")
    return GameSubject("game" if whole_game else "mode", game.key, chosen.key)


async def _require_no_slip(db: Reader, guild_id: int, title: str) -> None:
    """A slip of the thumb would open a campaign in which none of our games counts."""
    ours = {
        as_title(spelling): meant
        for game, _, mode in await lobbies.modes(db, guild_id)
        for spelling, meant in ((mode.key, mode.title), (mode.title, mode.title), (game.title, game.title))
        if mode.listed
    }
    for near in get_close_matches(as_title(title), ours, 1, cutoff=0.9):
        raise RefusedError(
            f"Did you mean **{wording.plain(ours[near])}**? If it is another game, add a word to its title."
        )


async def _for_rivals(db: Reader, guild_id: int, typed: str) -> tuple[AnyGame, Mode]:
    game, _, mode = await lobbies.find_mode(db, guild_id, typed)
    if not mode.listed or mode.fewest > 2:
        raise RefusedError(f"{mode.title} is not a mode for two rivals. Pick another.")
    return game, mode


async def title(db: Reader, guild_id: int, subject: GameSubject) -> str | None:
    """As it was typed, so not yet fit for a message. None for all our modes."""
    if subject.scope == "mode":
        modes = await lobbies.modes(db, guild_id)
        return next((mode.title for _, _, mode in modes if mode.key == subject.mode), subject.mode)
    return GAMES[subject.game].title if subject.scope == "game" else subject.outside_game


async def mode_in(db: Reader, row: CampaignRow, typed: str | None, *, for_two: bool = False) -> str | None:
    """The key of a mode that someone has named, if it counts in this campaign."""
    if not typed or (row.outside_game and folded(typed) == folded(row.outside_game)):
        return None
    if row.scope != "outside":
        game, _, mode = await lobbies.find_mode(db, row.guild_id, typed)
        if for_two:
            await _for_rivals(db, row.guild_id, typed)
        if row.takes(game.key, mode.key):
            return mode.key
    only = wording.plain(await title(db, row.guild_id, of(row)) or "")
    raise RefusedError(f"**{wording.plain(row.name)}** is only for {only}. Leave `mode` out.")


async def mode_titles(db: Reader, guild_id: int) -> dict[str, str]:
    return {mode.key: mode.title for _, _, mode in await lobbies.modes(db, guild_id)}
