"""The replies to /roll and /odds, in Discord's Markdown."""

import re
from collections.abc import Callable
from itertools import accumulate

from bot.screens.text import TEXT_LIMIT, size
from rules.core.wording import counted, plain
from rules.notation import NotationError, Odds, RollResult
from rules.notation.pool import SPEED_FREEKS, SYMBOLS, Pool
from rules.notation.reading import Reading
from rules.notation.rolling import Die, Throw

_CHART_ROWS = 21
_BAR_WIDTH = 10
_UNSEEN = 0.0005
"""A long chart folds the totals at either end, up to this chance, into its first and last rows."""


def roll_reply(rolled: RollResult) -> str:
    """The fullest account that fits in one message. Dice give way first, and totals never do."""
    reading = rolled.reading
    title = f"🎲 **{_as_text(reading.read_as)}**"
    if reading.comment:
        title += f" · {plain(reading.comment)}"
    words = dict.fromkeys(words for pool in reading.pools for words in pool.words)
    gloss = [f"-# {', '.join(words)}"] if words else []

    def lines(describe: Callable[[Reading, Throw], str]) -> list[str]:
        return [
            f"{describe(reading, throw)}**{throw.total}**{_tally(reading, throw)}" for throw in rolled.throws
        ]

    if sum(len(dice) for throw in rolled.throws for dice in throw.dice) < TEXT_LIMIT:
        full = "\n".join([title, *gloss, *lines(_working)])
        if _fits(full):
            return full
    totals = [*lines(lambda *_: "= "), "-# Too many dice to show each one."]
    brief = "\n".join([title, *gloss, *totals])
    if _fits(brief):
        return brief
    return "\n".join([f"🎲 **{_as_text(reading.read_as[:100])}…**", *totals])


def odds_reply(odds: Odds) -> str:
    lowest, highest = min(odds.chances), max(odds.chances)
    reach = f"{lowest} and up" if odds.tail else f"{lowest} to {highest}"
    lines = [f"📊 **{_as_text(odds.read_as)}**", f"Totals {reach}, average **{float(odds.mean):.2f}**"]
    if odds.tail:
        lines.append("-# Very long runs of explosions are left out: under one roll in a million.")
    # Totals of many digits make wide rows, so there is room for fewer.
    replies = ("\n".join([*lines, _chart(odds, rows)]) for rows in range(_CHART_ROWS, 0, -4))
    return next(filter(_fits, replies))


def refusal_reply(error: NotationError) -> str:
    # Nothing can be escaped inside a code block, so a look-alike stands in for the backtick.
    pointer = error.pointer.replace("`", "ˋ").replace("@", "@\u200b")
    return plain(error.reason) + (f"\n```\n{pointer}\n```" if pointer else "")


def _as_text(notation: str) -> str:
    """Of a roll as it was read, only its labels and two signs could pass for Markdown."""
    return re.sub(r"\[[^\]]*\]?|[*<]", lambda found: plain(found[0]), notation)


def _fits(message: str) -> bool:
    return size(message) <= TEXT_LIMIT


def _working(reading: Reading, throw: Throw) -> str:
    thrown = iter(throw.dice)
    shown = [_handful(p, next(thrown)) if isinstance(p, Pool) else _as_text(p) for p in reading.pieces]
    return "".join(shown) + " = "


def _handful(pool: Pool, dice: list[Die]) -> str:
    if pool.die == SPEED_FREEKS and dice:
        return " ".join(SYMBOLS[die.value].emoji for die in dice)
    return f"({', '.join(_die(pool, die) for die in dice)})"


def _die(pool: Pool, die: Die) -> str:
    shown = "+".join(map(str, die.faces))
    if sum(die.faces) != die.value:
        shown += f"→{die.value}"
    if die.exploded:
        shown += "!"
    if not die.kept:
        return f"~~{shown}~~"
    return f"**{shown}**" if pool.target and pool.score(die.value) else shown


def _tally(reading: Reading, throw: Throw) -> str:
    """What follows the total: hits and saves, if there are Speed Freeks dice."""
    pools = zip(reading.pools, throw.dice, strict=True)
    symbols = [SYMBOLS[die.value] for pool, dice in pools if pool.die == SPEED_FREEKS for die in dice]
    if not symbols:
        return ""
    hits, saves = sum(symbol.hit for symbol in symbols), sum(symbol.save for symbol in symbols)
    return f" {'point' if throw.total == 1 else 'points'} · {counted(hits, 'hit')} · {counted(saves, 'save')}"


def _chart(odds: Odds, most_rows: int) -> str:
    rows = _rows({total: float(chance) for total, chance in odds.chances.items()}, most_rows)
    width = max(len("Total"), *(len(label) for label in rows))
    tallest = max(rows.values())
    or_more = reversed(list(accumulate(reversed(rows.values()))))
    lines = [f"{'Total':>{width}} Chance  Or more"]
    for (label, chance), at_least in zip(rows.items(), or_more, strict=True):
        bar = "█" * round(_BAR_WIDTH * chance / tallest)
        # Only the first row is certain, however the others round.
        reached = "100%" if len(lines) == 1 else _percent(at_least)
        exactly = _percent(chance) if len(rows) > 1 else reached
        lines.append(f"{label:>{width}} {exactly:>6} {reached:>8} {bar}".rstrip())
    return "```\n" + "\n".join(lines) + "\n```"


def _rows(chances: dict[int, float], most_rows: int) -> dict[str, float]:
    if len(chances) <= most_rows:
        return {str(total): chance for total, chance in chances.items()}
    below = dict(zip(chances, accumulate(chances.values()), strict=True))
    first = next(total for total in chances if below[total] > _UNSEEN)
    last = next(total for total in chances if below[total] >= 1 - _UNSEEN)
    step = (last - first) // most_rows + 1
    groups: dict[int, list[int]] = {}
    for total in chances:
        groups.setdefault((min(max(total, first), last) - first) // step, []).append(total)
    return {
        f"{group[0]}..{group[-1]}" if len(group) > 1 else str(group[0]): sum(chances[t] for t in group)
        for group in groups.values()
    }


def _percent(chance: float) -> str:
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"
