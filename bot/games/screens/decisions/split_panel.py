"""Draws a *split* decision."""

from collections.abc import Sequence

from bot.games.screens.buttons import ANSWER, DRAFT
from bot.screens.screen import Component, Screen, in_rows
from bot.screens.text import lines
from rules.core.engine.decisions import Split, dice_count


def summary(decision: Split, text: str) -> str:
    counts = decision.counts(text)
    return " · ".join(f"{pool.label} **{count}**" for pool, count in zip(decision.bins, counts, strict=True))


def _nudged(decision: Split, counts: Sequence[int], index: int, by: int) -> str | None:
    """With no die to spare, a plus takes one from the bin that has the most over its minimum."""
    after = list(counts)
    after[index] += by
    if sum(after) > decision.total:
        others = [i for i in range(len(after)) if i != index] or [index]
        after[max(others, key=lambda i: after[i] - decision.bins[i].least)] -= 1
    fits = all(pool.least <= count <= pool.most for pool, count in zip(decision.bins, after, strict=True))
    return Split.write(after) if fits else None


def panel(game_id: int, decision: Split, draft: str | None, extras: Sequence[Component]) -> Screen:
    counts = decision.counts(draft or decision.answer or decision.default)
    here, spare = Split.write(counts), decision.total - sum(counts)
    roomy = next((i for i, pool in enumerate(decision.bins) if counts[i] < pool.most), None)

    def nudge(index: int, by: int) -> Component:
        after = _nudged(decision, counts, index, by)
        label = f"{'+' if by > 0 else '−'} {decision.bins[index].label}"
        suggested = spare > 0 and by > 0 and index == roomy
        return DRAFT.button(label, game_id, decision.id, after or here, off=not after, highlight=suggested)

    nudges = [nudge(index, by) for index in range(len(counts)) for by in (-1, 1)]
    rows = in_rows(nudges, 2 if len(counts) <= 3 else 4)
    if len(rows) < 4:
        drafts = {preset.label: Split.write(preset.counts) for preset in decision.presets[:5]}
        rows.insert(
            0, [DRAFT.button(label, game_id, decision.id, d, off=d == here) for label, d in drafts.items()]
        )
    confirm = "Lock in" if decision.secret else "Confirm"
    rows.append(
        [ANSWER.button(confirm, game_id, decision.id, here, highlight=not spare, off=spare > 0), *extras]
    )
    text = lines(
        decision.hint,
        *(
            f"**{pool.label} {count}** {'🎲' * count}" + (f"\n-# {pool.detail}" if pool.detail else "")
            for pool, count in zip(decision.bins, counts, strict=True)
        ),
        f"**{dice_count(spare)} still to place.**" if spare else None,
    )
    return Screen(text, rows)
