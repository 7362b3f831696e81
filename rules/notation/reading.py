"""Reads a dice expression, wholly or not at all."""

import re
import string
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lark import UnexpectedInput, UnexpectedToken

from rules.notation.checks import ADVANTAGE, as_a_check
from rules.notation.comments import doubt_in, is_a_story_word
from rules.notation.errors import NotationError
from rules.notation.limits import MAX_BRACKETS, MAX_CHARACTERS, MAX_REPEATS, MAX_ROLLS
from rules.notation.parsing import Line, parse
from rules.notation.pool import Pool, Selection
from rules.notation.terms import AGAINST, Operation, Term, in_words, pieces, pools_in

_FULL_WIDTH = 0xFEE0
# One character for one, so that a place in the plain text is the same place in what was typed.
_SIGNS = str.maketrans(
    {chr(ord(plain) + _FULL_WIDTH): plain for plain in string.digits + string.punctuation}
    | dict(zip("−–—‐‑➖➕×✕✖∗⋅·÷➗’“”″", "------+******//'" + '"' * 3, strict=True))
)
_PLAIN = _SIGNS | {
    ord(letter) + width: letter.lower() for letter in string.ascii_letters for width in (0, _FULL_WIDTH)
}
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad"
    "\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_COMMAND = re.compile(r"^(?:[/!.]r(?:oll)?(?![a-ce-z])|roll\b) ?(?:dice: ?)?", re.IGNORECASE)
_ARTICLE = re.compile(r"^an? (?=d[0-9%])", re.IGNORECASE)
_LABEL = re.compile(r"(?<!\[)\[[^\[\]]*\]")
_DICE = r"(?:\d* ?(?:[dw] ?[\d%]|d?sf\b|df\b))"
_HAS_DICE = re.compile(rf"(?<![a-z]){_DICE}", re.IGNORECASE)
_MORE_DICE = re.compile(r"(?:(?:and|then|&) )?[0-9]*d[0-9%]", re.IGNORECASE)
_SEMICOLON = re.compile(r";(?![^\[\]]*\])")
# The # of 3#2d6 repeats, and that of <#123> names a channel.
_MARK = re.compile(r"\[[^\[\]]*\]|^\d+ ?#(?= ?[(\[{\d dw])|<#|(#|(?<= )!(?! ?(?:\d+$|[<>=!]|$)))")
_LEADING_LABEL = re.compile(
    rf"(?!{_DICE}|{ADVANTAGE} {_DICE}|[(\[{{ +-]*(?:{_DICE}|\d|(?:ceil|floor|round|min|max) ?\())"
    rf"(?:\[([^\[\]]+)\]:? ?|\(([^()]+)\):? ?|([^:]+): ?|([^\d(]+?) )(?=[({{]*(?:\d|{_DICE})|(?:ceil|floor)\()"
)
_LEADING_SIGN = re.compile(r"[-+] ?d\d|\+ ?\d+ *$")
_COMMENT_START = re.compile(r"[,;:]? |[,;:]$")
_USUAL = re.compile(r"([1-9][0-9]?)?(d[1-9][0-9]{0,2})(?:k([hl])([1-9]))?(?: ?([-+]) ?([0-9]{1,3}))?")
"""Most rolls are like `2d6+3` or `2d20kh1`, and the parser takes ten times as long over them."""
_STOPS_TRIED = 6
_EXAMPLES = "Try something like 2d6+3, 4d6kh3 or 4sf."


@dataclass
class Reading:
    term: Term
    repeats: int = 1
    comment: str = ""

    @cached_property
    def pieces(self) -> tuple[str | Pool, ...]:
        return tuple(pieces(self.term))

    @property
    def read_as(self) -> str:
        return (f"{self.repeats}x " if self.repeats > 1 else "") + "".join(map(str, self.pieces))

    @property
    def pools(self) -> list[Pool]:
        return [piece for piece in self.pieces if isinstance(piece, Pool)]

    @property
    def words(self) -> list[str]:
        repeats = [f"{self.repeats} separate rolls"] * (self.repeats > 1)
        no_dice = ["no dice are thrown: for a die, write d6 or d20"] * (not self.pools)
        return [*dict.fromkeys(in_words(self.term)), *repeats, *no_dice]

    @property
    def is_attack(self) -> bool:
        return isinstance(self.term, Operation) and self.term.sign == AGAINST


def tidy(text: str) -> str:
    """Without what comes along when it is pasted."""
    if len(text) > MAX_CHARACTERS:
        raise NotationError(f"That is too long. Use {MAX_CHARACTERS} characters or fewer.")
    typed = " ".join(_INVISIBLE.sub("", text).split())
    if typed.startswith("`") and typed.endswith("`"):
        typed = typed.strip("` ")
    return _ARTICLE.sub("", _COMMAND.sub("", typed)).replace("≥", ">=").replace("≤", "<=")


def read(text: str) -> tuple[Reading, ...]:
    """One for each roll, with `;` between them."""
    return read_tidy(tidy(text))


@lru_cache(maxsize=256)
def read_tidy(typed: str) -> tuple[Reading, ...]:
    if usual := _USUAL.fullmatch(typed):
        return (Reading(_usual_term(usual)),)
    rolls = _rolls(typed) if ";" in typed else [typed]
    if not any(rolls):
        raise NotationError(f"Say which dice to roll. {_EXAMPLES}")
    if len(rolls) > MAX_ROLLS:
        raise NotationError(f"That is too many rolls. Make {MAX_ROLLS} or fewer at once.")
    readings, errors, offers = [], [], []
    for roll in rolls:
        try:
            readings.append(_read_one(roll))
            offers.append(roll)
        except NotationError as error:
            errors.append(NotationError(error.reason, error.at, roll))
            offers.append(error.offer)
    if errors:
        offer = "; ".join(offers)
        errors[0].offer = offer if all(offers) and len(offer) <= MAX_CHARACTERS else ""
        raise errors[0]
    if sum([reading.repeats for reading in readings]) > MAX_REPEATS:
        raise NotationError(f"That is too many totals. Ask for {MAX_REPEATS} or fewer at once.")
    return tuple(readings)


def _usual_term(usual: re.Match[str]) -> Term:
    count, die, end, kept, sign, number = usual.groups()
    keeping = (Selection(True, end == "h", int(kept)),) if kept else ()
    pool = Pool(int(count or 1), die, selections=keeping, at=0)
    return Operation(pool, sign, int(number)) if sign else pool


def _rolls(typed: str) -> list[str]:
    """A semicolon with no dice after it is part of a comment."""
    rolls: list[str] = []
    for part in _SEMICOLON.split(typed.strip("; ")):
        if rolls and not _HAS_DICE.search(part.partition("#")[0]):
            rolls[-1] += f";{part}"
        else:
            rolls.append(part)
    return [roll.strip() for roll in rolls]


def _read_one(typed: str) -> Reading:
    plain = typed.translate(_PLAIN)
    mark = len(plain)
    if "#" in plain or " !" in plain:
        mark = next((found.start() for found in _MARK.finditer(plain) if found[1]), mark)
    if "[" in plain:
        for bracketed in _LABEL.finditer(plain, endpos=mark):
            _require_label(bracketed)
        plain = _LABEL.sub(lambda label: typed[label.start() : label.end()], plain)
    label = _LEADING_LABEL.match(plain, endpos=mark)
    start = label.end() if label else 0
    if _LEADING_SIGN.match(plain, start, mark):
        reason = "Other bots differ on a sign at the start. Write it like 1d20 adv, 1d20 dis or 1d20+5."
        raise NotationError(reason, start)
    # Spaces in place of the label keep every place the same.
    line, stop, stuck = _longest(" " * start + plain[start:mark].rstrip())
    name = typed[slice(*label.span(label.lastindex or 0))] if label else ""
    term, unread, marked = line.term, typed[stop:mark], typed[mark:]
    if stuck and (check := as_a_check(term, unread.rstrip(), plain[stop:mark].rstrip(), stop)):
        term, unread = check.term, f"{check.comment} "
    if stuck or label:
        try:
            _require_comment(
                line.term,
                label,
                (typed[:stop] + unread).rstrip().translate(_SIGNS),
                stop,
                stuck if unread.strip() else None,
            )
        except NotationError as error:
            offer = f"{typed[start:stop].strip()} # {_comment(name, typed[stop:mark], marked)}"
            error.offer = offer if pools_in(term) else ""
            raise
    if plain.count("(", start, stop) + plain.count("{", start, stop) > MAX_BRACKETS:
        raise NotationError(f"That is too many brackets. Use {MAX_BRACKETS} pairs or fewer.")
    return Reading(term, line.repeats, _comment(name, unread, marked))


def _comment(label: str, unread: str, marked: str) -> str:
    rest = (unread + marked).strip().lstrip(",;: ") if unread.strip() else marked[1:].strip()
    return f"{label}: {rest}" if label and rest else label or rest


def _require_label(label: re.Match[str]) -> None:
    """Square brackets mark a label, but "[4+]" and "[adv]" were meant to be obeyed."""
    if (inside := label[0].strip("[ ]")) and not is_a_story_word(inside):
        with suppress(UnexpectedInput):
            with suppress(NotationError):
                parse(f"9d20 {label[0][1:-1]}")
            reason = "In square brackets that is only a label. Take them off, or put it after a #."
            raise NotationError(reason, label.start())


def _longest(plain: str) -> tuple[Line, int, NotationError | None]:
    """The most that can be read from the start, where that stops, and why, unless it is the whole."""
    try:
        return parse(plain), len(plain), None
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            missing = "Close the bracket" if plain.count("(") > plain.count(")") else "Finish it"
            at, reason = len(plain), f"The roll stops too soon. {missing}, as in (2d6+3)*2."
        else:
            at = error.pos_in_stream or 0
            reason = f"I can't read the roll from the marked place. {_EXAMPLES} Put # before a comment."
    stuck = NotationError(reason, at)
    gaps = [found.start() for found in _COMMENT_START.finditer(plain[: at + 2]) if found.start() <= at]
    for stop in [*reversed(gaps[-_STOPS_TRIED:]), at, max(0, at - 1)]:
        with suppress(UnexpectedInput):
            return parse(plain[:stop]), stop, stuck
    raise stuck


def _require_comment(
    term: Term, label: re.Match[str] | None, typed: str, stop: int, stuck: NotationError | None
) -> None:
    """What stands before and after the dice must say nothing about them."""
    pools, rest = pools_in(term), typed[stop:].lstrip(",;: ")
    if stuck and (not _COMMENT_START.match(typed, stop) or re.match(r"[-+*/)\]}]", rest)):
        raise stuck
    if stuck and (times := re.search(r" x\d+$", typed[:stop])):
        reason = "Is that for repeats, or to multiply? Write 3x 2d6, or 2d6*3."
        raise NotationError(reason, times.start() + 1)
    if not pools and stuck and _HAS_DICE.search(rest):
        raise NotationError("Put the dice first, and then what to do with them, as in 4d6 best 3.", 0)
    if not pools:
        raise NotationError("That throws no dice. Say which kind, as in 5d6 or 5sf.", stop)
    if _MORE_DICE.match(rest):
        reason = "Are those to be added, or rolled apart? Write 1d20+1d4, or 1d20; 1d4."
        raise NotationError(reason, len(typed) - len(rest))
    has_d20 = any(pool.die == "d20" for pool in pools)
    counts = any(pool.counts or (pool.target and pool.count > 1) for pool in pools)
    if label and not label[1]:
        # "Attack 2:" is numbered, not an instruction.
        name = re.sub(r"(?<=[a-z]{2}) \d+$", "", typed[slice(*label.span(label.lastindex or 0))])
        _refuse(doubt_in(name, has_d20=has_d20, is_label=not label[4]), 0)
    _refuse(doubt_in(rest, has_d20=has_d20, after_a_count=counts), len(typed) - len(rest))
    # In "8d6 t4 -1 to hit", the 1 was not meant to come off the count.
    if counts and isinstance(term, Operation) and term.sign in "+-" and rest.lower().startswith("to "):
        _refuse(rest, len(typed) - len(rest))


def _refuse(doubt: str | None, at: int) -> None:
    if doubt:
        reason = f"“{doubt[:30].strip()}” could be about the dice, and I can't read it there."
        raise NotationError(f"{reason} If it is only a comment, put it after a #.", at)
