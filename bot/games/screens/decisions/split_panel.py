"""Draws a *split* decision."""

from collections.abc import Sequence
from contextlib import suppress

from bot.games.actions import advice, jobs
from bot.games.actions.loaded import Loaded
from bot.games.screens.buttons import ANSWER, DRAFT, TURN
from bot.runtime.host import Host
from bot.runtime.workers import ADVICE, OverBudgetError
from bot.screens.screen import Component, Screen, in_rows
from bot.screens.text import lines
from rules.core.engine.decisions import Bin, Split, dice_count

_BINS_A_ROW, _PRESETS_A_ROW = 4, 3


def summary(decision: Split, text: str) -> str:
    counts = decision.counts(text)
    return " · ".join(f"{pool.label} **{count}**" for pool, count in zip(decision.bins, counts, strict=True))


def offer(game_id: int, decision: Split) -> Screen:
    """For the thread: the usual split, to take in one tap."""
    use = ANSWER.button("Use this", game_id, decision.id, decision.default, highlight=True)
    return Screen(
        f"Suggested: {summary(decision, decision.default)}", [[use, TURN.button("Change", game_id)]]
    )


def _nudged(decision: Split, counts: Sequence[int], index: int, by: int) -> str | None:
    """With no die to spare, a plus takes one from the bin that has the most over its minimum."""
    after = list(counts)
    after[index] += by
    if sum(after) > decision.total:
        others = [i for i in range(len(after)) if i != index] or [index]
        after[max(others, key=lambda i: after[i] - decision.bins[i].least)] -= 1
    fits = all(pool.least <= count <= pool.most for pool, count in zip(decision.bins, after, strict=True))
    return Split.write(after) if fits else None


async def panel(host: Host, loaded: Loaded, decision: Split, draft: str | None, *, teach: bool) -> Screen:
    game_id, counts = loaded.row.id, decision.counts(draft or decision.answer or decision.default)
    here, spare = Split.write(counts), decision.total - sum(counts)
    roomy = next((i for i, pool in enumerate(decision.bins) if counts[i] < pool.most), None)

    def nudge(index: int, by: int) -> Component:
        after = _nudged(decision, counts, index, by)
        label = f"{'+' if by > 0 else '−'} {decision.bins[index].label}"
        suggested = spare > 0 and by > 0 and index == roomy
        return DRAFT.button(label, game_id, decision.id, after or here, off=not after, highlight=suggested)

    groups = in_rows(range(len(counts)), _BINS_A_ROW)
    rows = [[nudge(index, by) for index in group] for group in groups for by in (1, -1)]
    if len(groups) == 1:
        drafts = {preset.label: Split.write(preset.counts) for preset in decision.presets}
        others: list[Component] = [
            DRAFT.button(label, game_id, decision.id, d) for label, d in drafts.items() if d != here
        ]
        rows.append(others[:_PRESETS_A_ROW])
    confirm = "Lock in" if decision.secret else "Confirm"
    rows.append([ANSWER.button(confirm, game_id, decision.id, here, highlight=not spare, off=spare > 0)])
    buys: list[str] = []
    with suppress(OverBudgetError):
        buys = await jobs.on_view(host, loaded, decision.seat, ADVICE, advice.split_buys, decision, counts)
    bins = zip(decision.bins, counts, buys or [""] * len(counts), strict=True)
    text = lines(
        *(_bin(pool, count, bought, teach=teach) for pool, count, bought in bins),
        f"**{dice_count(spare)} still to place.**" if spare else None,
    )
    return Screen(text, rows)


def _bin(pool: Bin, count: int, bought: str, *, teach: bool) -> str:
    beside = pool.detail if bought and teach else "🎲" * count
    below = bought or pool.detail
    return lines(f"**{pool.label} {count}** {beside}".rstrip(), f"-# {below}" if below else None)
