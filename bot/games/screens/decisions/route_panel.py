"""Draws *steer* and *place* decisions: numbered suggestions, and a builder for everything else."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.actions import autopilots, jobs
from bot.games.actions.loaded import Loaded
from bot.games.screens import story
from bot.games.screens.buttons import ANSWER, DRAFT
from bot.runtime.host import Host
from bot.runtime.workers import ADVICE
from bot.screens.screen import Component, Screen, in_rows
from bot.screens.text import lines
from rules.core.board.planner import Preview
from rules.core.board.scene import Overlay
from rules.core.engine.decisions import Place, Steer

BUILT = "="
"""Starts a draft that is a route of the player's own. Any other draft is a suggestion's number."""


async def panel(
    host: Host, loaded: Loaded, decision: Steer | Place, draft: str | None, extras: Sequence[Component]
) -> Screen:
    if draft and draft.startswith(BUILT):
        return await _builder(host, loaded, decision, draft.removeprefix(BUILT))
    game_id = loaded.row.id
    offered = dict(enumerate(await autopilots.suggestions(host, loaded, decision), 1))
    number = next((n for n in offered if str(n) == draft), 1)
    chosen = offered[number]
    planner = loaded.game.planner(loaded.view(decision.seat), decision)
    preview = await _preview(host, loaded, decision, chosen.answer)
    # A ruinous route is never the green button while there may be a better one.
    go = not preview.warning or number == 1
    numbers: list[Component] = [
        DRAFT.button(str(n), game_id, decision.id, n, off=n == number, highlight=n == 1 and not go)
        for n in offered
    ]
    confirm = f"{'Lock in' if decision.secret else 'Go with'} {number}"
    last = [ANSWER.button(confirm, game_id, decision.id, chosen.answer, highlight=go, danger=not go)]
    if isinstance(decision, Steer):
        last.append(DRAFT.button("Build", game_id, decision.id, BUILT))
    text = lines(
        decision.hint,
        *(f"**{n} {one.label}**: {one.detail}" for n, one in offered.items()),
        f"\n**{'Route' if isinstance(decision, Steer) else 'Spot'} {number}** · {_details(preview)}",
        None if isinstance(decision, Steer) else f"-# Or use `/move`. {planner.notation}",
    )
    ends = Overlay(marks=tuple(replace(one.mark, label=str(n)) for n, one in offered.items() if one.mark))
    picture = await story.board(host, loaded, (), preview.overlay, ends)
    return Screen(text, [*in_rows(numbers, 4), [*last, *extras]], [picture])


async def locked(host: Host, loaded: Loaded, decision: Steer | Place) -> tuple[str, str]:
    """A secret answer in words, for its owner, and the draft that opens it again."""
    answer = decision.answer or ""
    offered = [one.answer for one in await autopilots.suggestions(host, loaded, decision)]
    preview = await _preview(host, loaded, decision, answer)
    return _details(preview), str(offered.index(answer) + 1) if answer in offered else BUILT + answer


async def _builder(host: Host, loaded: Loaded, decision: Steer | Place, draft: str) -> Screen:
    game_id = loaded.row.id
    planner = loaded.game.planner(loaded.view(decision.seat), decision)
    preview = await _preview(host, loaded, decision, draft)
    go = preview.complete and not preview.warning
    pieces: list[Component] = [
        DRAFT.button(p.label, game_id, decision.id, BUILT + p.key) for p in preview.pieces[:20]
    ]
    last: list[Component] = [
        ANSWER.button(
            "Lock in" if decision.secret else "Go",
            game_id,
            decision.id,
            draft,
            highlight=go,
            danger=preview.complete,
            off=not preview.complete,
        )
    ]
    if preview.shorter is not None:
        last.append(DRAFT.button("Take back", game_id, decision.id, BUILT + preview.shorter))
    last.append(DRAFT.button("Suggestions", game_id, decision.id, 1, highlight=not go))
    text = lines(
        "Tap the pieces in order. Left and right are the driver's."
        if pieces and not preview.complete
        else None,
        _details(preview),
        f"-# Or use `/move`. {planner.notation}" if not draft else None,
    )
    return Screen(text, [*in_rows(pieces), last], [await story.board(host, loaded, (), preview.overlay)])


async def _preview(host: Host, loaded: Loaded, decision: Steer | Place, answer: str) -> Preview:
    return await jobs.on_view(host, loaded, decision.seat, ADVICE, jobs.preview, decision, answer)


def _details(preview: Preview) -> str:
    return lines(*preview.lines, f"⚠️ **{preview.warning}**" if preview.warning else None)
