"""The replies to /odds, each with a small chart."""

from collections.abc import Mapping
from fractions import Fraction

from bot.dice.screens import rolls
from bot.render.cards.bars import draw_bars
from bot.runtime.painters import paint
from bot.screens.screen import Attachment, Screen
from bot.screens.text import lines
from rules.core import wording
from rules.notation import Odds

_MOST_BARS = 40
_UNSEEN = Fraction(1, 1000)


async def _chart(title: str, chances: Mapping[int, Fraction]) -> Attachment:
    """Totals too rare to see are left off the ends, and a wide range is shown in bands."""
    seen = [total for total, chance in chances.items() if chance >= max(chances.values()) * _UNSEEN]
    low, high = min(seen), max(seen)
    band = (high - low) // _MOST_BARS + 1
    bands = dict.fromkeys(range(low, high + 1, band), 0.0)
    for total, chance in chances.items():
        if low <= total <= high:
            bands[total - (total - low) % band] += float(chance)
    bars = [(str(start) if band == 1 else f"{start}–{start + band - 1}", p) for start, p in bands.items()]
    alt = "A bar chart of chances. " + ", ".join(f"{label}: {chance:.1%}" for label, chance in bars)
    return Attachment("odds.png", await paint(lambda: draw_bars(title, bars)), alt)


async def of_dice(odds: Odds) -> Screen:
    return Screen(rolls.odds_reply(odds), files=[await _chart(odds.read_as, odds.chances)])


async def of_attack(shots: int, armour: int, rerolls: int, hits: Mapping[int, Fraction]) -> Screen:
    title = f"{wording.counted(shots, 'shot')} against Armour {armour}"
    title += f", {wording.counted(rerolls, 're-roll')}" if rerolls else ""
    at_least = {n: sum(chance for total, chance in hits.items() if total >= n) for n in sorted(hits) if n}
    text = lines(
        f"📊 **{title}**",
        f"Hits that get through: **{float(sum(n * chance for n, chance in hits.items())):.2f}** on average",
        *(f"{n} or more: **{float(chance):.1%}**" for n, chance in at_least.items() if chance >= _UNSEEN),
    )
    return Screen(text, files=[await _chart(title, hits)])
