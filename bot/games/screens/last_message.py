"""The last message of a game."""

from collections.abc import Sequence

from bot.games.actions.loaded import Loaded
from bot.games.screens import prompts, story
from bot.games.screens.buttons import EXPORT, REMATCH, REPLAY
from bot.games.store.owed import Prompt
from bot.screens import markup
from bot.screens.screen import Attachment, Component, Screen
from bot.screens.text import lines
from rules.core import wording
from rules.core.engine.luck import Luck
from rules.core.engine.setup import Outcome


def winners(loaded: Loaded) -> str:
    outcome = loaded.state.outcome
    names = [loaded.names[seat] for seat in outcome.winners] if outcome else []
    if not names:
        return "Nobody wins"
    if len(names) == len(loaded.seats) > 1:
        return "It's a draw"
    return f"{names[0]} wins" if len(names) == 1 else f"{wording.listed(names)} tie for first"


def _finishing_order(loaded: Loaded, outcome: Outcome) -> str:
    placed = sorted((place, seat) for seat, place in enumerate(outcome.places) if place)
    out = [loaded.names[seat] for seat, place in enumerate(outcome.places) if not place]
    return lines(
        " · ".join(f"**{wording.ordinal(place)}** {loaded.names[seat]}" for place, seat in placed),
        f"Did not finish: {wording.listed(out)}." if out else None,
    )


def _pings(loaded: Loaded) -> list[int]:
    """Those who resigned too, since only now do they have a result."""
    return [seat.user_id for seat in loaded.seats if seat.user_id] if loaded.game.board else []


def won(
    loaded: Loaded, prompt: Prompt, told: str, luck: Sequence[Luck], files: Sequence[Attachment]
) -> Screen:
    row, outcome = loaded.row, loaded.state.outcome
    assert outcome
    if not loaded.game.board:
        text = lines(f"**{row.name}** · done", told, story.verdict(loaded), _seed(loaded))
        return Screen(text, [[EXPORT.button("Check the dice", row.id), *prompts.why(prompt)]])
    lucky = {
        seat: ", ".join(f"{one.what} {one.rolled:g} ({one.expected:.0f})" for one in luck if one.seat == seat)
        for seat in sorted({one.seat for one in luck})
    }
    pings = _pings(loaded)
    text = lines(
        story.dotted(f"**{row.name}**", "game over", " ".join(map(markup.mention, pings))),
        told,
        f"## 🏆 {winners(loaded)}!",
        outcome.summary,
        _finishing_order(loaded, outcome),
        story.verdict(loaded),
        "-# Luck: rolled (expected)" if lucky else None,
        *(f"-# {story.seat_name(loaded, seat)}: {figures}" for seat, figures in lucky.items()),
        _seed(loaded),
    )
    buttons = [EXPORT.button("Check the dice", row.id), REPLAY.button("Replay", row.id), _rematch(loaded)]
    return Screen(text, [[*buttons, *prompts.why(prompt)]], files, pings)


def closed(loaded: Loaded) -> Screen:
    row, pings = loaded.row, _pings(loaded) if loaded.mode.listed else []
    text = lines(
        f"**{row.name}** is closed. {story.verdict(loaded)}",
        " ".join(map(markup.mention, pings)),
        _seed(loaded),
    )
    again = [REPLAY.button("Replay", row.id), _rematch(loaded)] if loaded.game.board else []
    return Screen(text, [[EXPORT.button("Check the dice", row.id), *again]], pings=pings)


def _rematch(loaded: Loaded) -> Component:
    return REMATCH.button("Rematch" if loaded.mode.listed else "Play a real game", loaded.row.id)


def _seed(loaded: Loaded) -> str:
    return f"-# Seed: `{loaded.row.seed.hex()}`"
