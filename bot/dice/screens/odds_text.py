"""Odds in Discord's Markdown. A worker does this, because the exact chances can be too many to hand back."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from bot.dice.screens.roll_text import as_text, fits, gloss
from bot.screens.text import clipped, lines
from rules import notation
from rules.core.wording import counted
from rules.notation import Odds
from rules.notation.terms import is_a_test

_CHART_ROWS = 21
_BAR_WIDTH = 10
_MOST_BARS = 40
_UNSEEN = 0.0005
"""A long chart folds the totals at either end, up to this chance, into its first and last rows."""

Bars = list[tuple[str, float]]


def worked_out(dice: str) -> tuple[str, str, Bars]:
    """The reply, and the title and bars of its picture. Several rolls have no picture."""
    first, *others = found = notation.odds(dice)
    return odds_reply(found), _title(first), [] if others else _bars(first.chances)


def odds_reply(found: Sequence[Odds]) -> str:
    """Totals of many digits make wide rows, and several rolls share a message, so charts can give way."""
    fullest_first = (
        lines(*(_account(one, rows) for one in found)) for rows in [*range(_CHART_ROWS, 0, -4), 0]
    )
    brief = (f"📊 {as_text(clipped(_title(one), 40))}: average **{float(one.mean):.2f}**" for one in found)
    return next(filter(fits, fullest_first), None) or lines(*brief)


def _title(odds: Odds) -> str:
    if not odds.reading.is_attack:
        return odds.reading.read_as
    shots, armour = odds.reading.pools
    title = f"{counted(shots.count, 'shot')} against Armour {armour.count}"
    return f"{title}, {counted(shots.spare, 're-roll')}" if shots.spare else title


def _account(odds: Odds, rows: int) -> str:
    title, mean = f"📊 **{as_text(_title(odds))}**", f"**{float(odds.mean):.2f}**"
    each = "-# These are the odds of each roll." if odds.reading.repeats > 1 else None
    if odds.reading.is_attack:
        at_least = [f"{n} or more: **{chance:.1%}**" for n, chance in _or_more(odds.chances).items()]
        return lines(title, each, f"Hits that get through: {mean} on average", *at_least[:rows])
    lowest, highest = min(odds.chances), max(odds.chances)
    reach = f"{lowest} and up" if odds.tail else f"{lowest} to {highest}"
    return lines(
        title,
        gloss(odds.reading),
        each,
        f"Totals {reach}, average {mean}",
        f"It passes **{float(odds.mean):.1%}** of the time" if is_a_test(odds.reading.term) else None,
        "-# Very long runs of explosions are left out: under one roll in a million." if odds.tail else None,
        _chart(odds, rows) if rows > 1 else None,
    )


def _or_more(chances: Mapping[int, Fraction]) -> dict[int, float]:
    at_least = {n: float(sum(p for total, p in chances.items() if total >= n)) for n in chances if n}
    return {n: chance for n, chance in at_least.items() if chance >= _UNSEEN}


def _bars(chances: Mapping[int, Fraction]) -> Bars:
    """Totals too rare to see are left off the ends, and a wide range is shown in bands."""
    floats = {total: float(chance) for total, chance in chances.items()}
    least = max(floats.values()) / 1000
    seen = [total for total, chance in floats.items() if chance >= least]
    low, high = min(seen), max(seen)
    band = (high - low) // _MOST_BARS + 1
    bands = dict.fromkeys(range(low, high + 1, band), 0.0)
    for total, chance in floats.items():
        if low <= total <= high:
            bands[total - (total - low) % band] += chance
    return [(str(start) if band == 1 else f"{start}–{start + band - 1}", p) for start, p in bands.items()]


def _chart(odds: Odds, most_rows: int) -> str:
    rows = _rows({total: float(chance) for total, chance in odds.chances.items()}, most_rows)
    width = max(len("Total"), *(len(label) for label in rows))
    tallest = max(rows.values())
    or_more = reversed(list(accumulate(reversed(rows.values()))))
    table = [f"{'Total':>{width}} Chance  Or more"]
    for (label, chance), at_least in zip(rows.items(), or_more, strict=True):
        bar = "█" * round(_BAR_WIDTH * chance / tallest)
        # Only the first row is certain, however the others round.
        reached = "100%" if len(table) == 1 else _percent(at_least)
        exactly = _percent(chance) if len(rows) > 1 else reached
        table.append(f"{label:>{width}} {exactly:>6} {reached:>8} {bar}".rstrip())
    return "```\n" + "\n".join(table) + "\n```"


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
