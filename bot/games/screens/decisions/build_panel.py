"""Draws a route or a spot of the player's own, whether built piece by piece or typed."""

from dataclasses import replace

from bot.games.actions import advice
from bot.games.actions.loaded import Loaded
from bot.games.screens import pictures
from bot.games.screens.buttons import ANSWER, DRAFT, DRAFT_FROM_MENU
from bot.games.screens.decisions.route_panel import RouteDraft, threats_button
from bot.runtime.host import Host
from bot.screens import phone
from bot.screens.screen import Component, Screen, in_rows
from bot.screens.text import lines
from rules.core.engine.decisions import Place, Steer

_MOST_BUTTONS, _LONGEST_BUTTON = 15, 16
"""A phone has room for pieces that sit two or three abreast. The rest go in a menu."""
_ROOM_FOR_PIECES = 190
"""In a phone's pixels: five lines of buttons."""


async def panel(
    host: Host, loaded: Loaded, decision: Steer | Place, draft: RouteDraft, *, teach: bool
) -> Screen:
    game_id, steers = loaded.row.id, isinstance(decision, Steer)
    (preview, notation), files = await pictures.advised(
        host, loaded, decision.seat, advice.built, decision, draft.built, shaded=draft.shaded
    )

    def to(label: str, built: str) -> Component:
        return DRAFT.button(label, game_id, decision.id, replace(draft, built=built))

    # A ruinous route is never green. The suggestions are, and they keep what has been built.
    go = preview.complete and not preview.warning
    last: list[Component] = [
        ANSWER.button(
            "Lock in" if decision.secret else "Go",
            game_id,
            decision.id,
            draft.built,
            highlight=go,
            danger=preview.complete,
            off=not preview.complete,
        ),
        *([to("Take back", preview.shorter)] if preview.shorter is not None else []),
        *([threats_button(game_id, decision, draft)] if steers else []),
        DRAFT.button("Suggestions", game_id, decision.id, replace(draft, number=1), highlight=not go),
    ]
    pieces = preview.pieces
    short = [piece for piece in pieces if len(piece.label) <= _LONGEST_BUTTON][:_MOST_BUTTONS]
    rows = in_rows([to(piece.label, piece.key) for piece in short])
    if sum(map(phone.row_height, rows)) > _ROOM_FOR_PIECES:
        short = short[: len(short) // 2]
        rows = in_rows([to(piece.label, piece.key) for piece in short])
    rest = [
        piece.model_copy(update={"key": str(replace(draft, built=piece.key))})
        for piece in pieces
        if piece not in short
    ]
    menu: list[Component] = [DRAFT_FROM_MENU.menu("More pieces", rest, game_id, decision.id)] if rest else []
    how = None
    if not draft.built and not pieces:
        how = f"-# Use `/move`. {notation}"
    elif not draft.built:
        how = "-# Tap the pieces in order, or use `/move`."
        how = lines(how, "-# Left and right are the driver's." if teach else None)
    text = lines(*preview.lines, f"⚠️ **{preview.warning}**" if preview.warning else None, how)
    return Screen(text, [*rows, menu, last], files)
