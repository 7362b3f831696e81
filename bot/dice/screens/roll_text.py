"""A roll, or its refusal, in Discord's Markdown."""

import re
from collections.abc import Iterator

from bot.screens.text import TEXT_LIMIT, clipped, lines, size
from rules.core.wording import counted, plain
from rules.notation import NotationError, RollResult
from rules.notation.pool import SPEED_FREEKS, SYMBOLS, Pool
from rules.notation.reading import Reading
from rules.notation.rolling import Die, Throw
from rules.notation.terms import Term, bracketed, is_a_test, pieces

_TOO_MANY = "-# Too many dice to show each one."


def roll_reply(rolled: RollResult, note: str = "") -> str:
    """The fullest account that fits in one message. Dice give way first, and totals never do."""
    return next(filter(fits, (lines(*account, note) for account in _accounts(rolled))))


def _accounts(rolled: RollResult) -> Iterator[list[str]]:
    results = [(one.reading, one.throws) for one in rolled.results]
    if sum(len(dice) for _, throws in results for throw in throws for dice in throw.dice) < TEXT_LIMIT // 2:
        yield [lines(_heading(one), *(_working(one, t) for t in throws)) for one, throws in results]
    totals = [(one, lines(*(f"= {_total(one, t)}" for t in throws))) for one, throws in results]
    yield [*(lines(_heading(one), told) for one, told in totals), _TOO_MANY]
    room = 100 // len(totals)
    yield [*(lines(f"🎲 **{as_text(clipped(one.read_as, room))}**", told) for one, told in totals), _TOO_MANY]


def _heading(reading: Reading) -> str:
    title = f"🎲 **{as_text(reading.read_as)}**"
    return lines(f"{title} · {plain(reading.comment)}" if reading.comment else title, gloss(reading))


def gloss(reading: Reading) -> str | None:
    """In words, whatever other bots might do differently."""
    return f"-# {', '.join(reading.words)}" if reading.words else None


def refusal_reply(error: NotationError) -> str:
    # Nothing can be escaped inside a code block, so a look-alike stands in for the backtick.
    pointer = error.pointer.replace("`", "ˋ").replace("@", "@\u200b")
    return plain(error.reason) + (f"\n```\n{pointer}\n```" if pointer else "")


def as_text(notation: str) -> str:
    """Of a roll as it was read, only its labels and two signs could pass for Markdown."""
    return re.sub(r"\[[^\]]*\]?|[*<]", lambda found: plain(found[0]), notation)


def fits(message: str) -> bool:
    return size(message) <= TEXT_LIMIT


def _working(reading: Reading, throw: Throw) -> str:
    if reading.is_attack:
        return lines(*map(_side, reading.pools, throw.dice), _total(reading, throw))
    thrown = iter(throw.dice)

    def shown(term: Term) -> str:
        return "".join(_handful(p, next(thrown)) if isinstance(p, Pool) else as_text(p) for p in pieces(term))

    if is_a_test(test := reading.term):
        summed = f"{shown(bracketed(test.left).term)} → **{throw.tested}**"
        return f"{summed} {as_text(test.sign)} {shown(test.right)} = {_total(reading, throw)}"
    return f"{shown(reading.term)} = {_total(reading, throw)}"


def _side(pool: Pool, dice: list[Die]) -> str | None:
    """One handful of an attack. A die that was rolled again is followed by what it became."""
    again = (SYMBOLS[die.value].emoji for die in dice[pool.count :])
    shown = [SYMBOLS[die.value].emoji + ("" if die.kept else f"→{next(again)}") for die in dice[: pool.count]]
    scored = counted(sum(pool.score(die.value) for die in dice if die.kept), pool.counts or "")
    return (
        f"{'Attack' if pool.counts == 'hit' else 'Defence'}: {' '.join(shown)} · {scored}" if dice else None
    )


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


def _total(reading: Reading, throw: Throw) -> str:
    """With hits and saves, if there are Speed Freeks dice."""
    total = f"**{throw.total}**"
    if reading.is_attack:
        return f"{total} {'hit gets' if throw.total == 1 else 'hits get'} through"
    if throw.tested is not None:
        return f"{total} · {'✅ passes' if throw.total else '❌ fails'}"
    pools = zip(reading.pools, throw.dice, strict=True)
    symbols = [SYMBOLS[die.value] for pool, dice in pools if pool.die == SPEED_FREEKS for die in dice]
    if not symbols:
        return total
    hits, saves = sum(symbol.hit for symbol in symbols), sum(symbol.save for symbol in symbols)
    points = "point" if throw.total == 1 else "points"
    return f"{total} {points} · {counted(hits, 'hit')} · {counted(saves, 'save')}"
