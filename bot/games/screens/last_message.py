"""The last message of a game."""

from collections.abc import Sequence

from bot.games.actions.loaded import Loaded
from bot.games.screens import prompts, story
from bot.games.screens.buttons import EXPORT, REMATCH, REPLAY
from bot.games.store.owed import Prompt
from bot.screens.screen import Component, Screen
from bot.screens.text import lines
from rules.core import wording
from rules.core.engine.luck import Luck


def winners(loaded: Loaded) -> str:
    outcome = loaded.state.outcome
    names = [loaded.names[seat] for seat in outcome.winners] if outcome else []
    if not names:
        return "Nobody wins"
    return f"{names[0]} wins" if len(names) == 1 else f"{wording.listed(names)} share the win"


def won(loaded: Loaded, prompt: Prompt, told: str, luck: Sequence[Luck]) -> Screen:
    row, outcome = loaded.row, loaded.state.outcome
    if not loaded.game.board:
        text = lines(f"**{row.name}** · done", told, story.verdict(loaded), _seed(loaded))
        return Screen(text, [[EXPORT.button("Check the dice", row.id), *prompts.why(prompt, told)]])
    lucky = {
        seat: ", ".join(f"{one.what} {one.rolled:g} ({one.expected:.0f})" for one in luck if one.seat == seat)
        for seat in sorted({one.seat for one in luck})
    }
    text = lines(
        f"**{row.name}** · game over",
        told,
        f"## 🏆 {winners(loaded)}!",
        outcome.summary if outcome else None,
        story.verdict(loaded),
        "-# Luck: rolled (expected)" if lucky else None,
        *(f"-# {loaded.names[seat]}: {figures}" for seat, figures in lucky.items()),
        _seed(loaded),
    )
    buttons = [EXPORT.button("Check the dice", row.id), REPLAY.button("Replay", row.id), _rematch(loaded)]
    return Screen(text, [[*buttons, *prompts.why(prompt, told)]])


def closed(loaded: Loaded) -> Screen:
    row = loaded.row
    text = lines(f"**{row.name}** is closed. {story.verdict(loaded)}", _seed(loaded))
    again = [_rematch(loaded)] if loaded.game.board else []
    return Screen(text, [[EXPORT.button("Check the dice", row.id), *again]])


def _rematch(loaded: Loaded) -> Component:
    return REMATCH.button("Rematch" if loaded.mode.listed else "Play a real game", loaded.row.id)


def _seed(loaded: Loaded) -> str:
    return f"-# Seed: `{loaded.row.seed.hex()}`"
