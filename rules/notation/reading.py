"""Reads a dice expression, wholly or not at all."""

import re
import string
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple, cast

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken

from rules.notation.errors import NotationError
from rules.notation.limits import MAX_BRACKETS, MAX_CHARACTERS, MAX_REPEATS
from rules.notation.modifiers import build_pool, comparison_in, give_advantage, number_in
from rules.notation.pool import Pool
from rules.notation.terms import Term, Wrapped, joined, pieces

_FULL_WIDTH = 0xFEE0
# One character for one, so that a place in the plain text is the same place in what was typed.
_PLAIN = str.maketrans(
    {
        chr(ord(plain) + _FULL_WIDTH): plain.lower()
        for plain in string.ascii_letters + string.digits + string.punctuation
    }
    | dict(zip(string.ascii_uppercase, string.ascii_lowercase, strict=True))
    | dict(zip("−–—‐‑➖➕×✕✖∗⋅·÷➗’", "------+******//'", strict=True))
)
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad"
    "\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_COMMAND = re.compile(r"^(?:[/!.]r(?:oll)?(?![a-ce-z])|roll\b) ?(?:dice: ?)?", re.IGNORECASE)
_LABEL = re.compile(r"(?<!\[)\[[^\[\]]*\]")

# What would have changed the roll, had it been understood, and so may not pass as an unmarked comment.
_DICE_LIKE = re.compile(
    r"""
      \b\d*d(\d+|%)|\b\d+\ ?(d\ \d|d?s?f\b|d\b)
    | (?<![a-z])-\ ?\d | [+*<>=^]\ ?\d | \ /\ ?\d | \d\+
    | \b(adv|advantage|disadv|disadvantage)\b | \bdis$
    | \b([kdp][hl]|r[or]|m[ia]|[kertx])\d
    | \b(keep|drop|take|re-?roll|explod|plus|minus|times|divided|add|subtract)\w*
      \ (the\ |by\ |on\ |all\ |any\ )?(\d|highest|lowest|best|worst|ones|sixes|misses|fail)
    | ^(?!<[@\#:a])\W*\d | ^(?![ad]c\d)[a-z]+\d
    | ^([dekrtx]|r[or]|m[ia]|sf|df|re-?roll|twice)$ | ^explod(e|ing)\ dice
    """,
    re.VERBOSE,
)
_EXAMPLES = "Try something like 2d6+3, 4d6kh3 or 4sf."


@dataclass(slots=True)
class Reading:
    term: Term
    pieces: tuple[str | Pool, ...]
    repeats: int
    comment: str
    read_as: str

    @property
    def pools(self) -> list[Pool]:
        return [piece for piece in self.pieces if isinstance(piece, Pool)]


class _Line(NamedTuple):
    repeat: Token | None
    term: Term
    advantage: Token | None
    repeat_after: Token | None
    comment: Token | None


class _Terms(Transformer[Token, _Line]):
    def start(self, parts: tuple[Token | None, Term, Token | None, Token | None, Token | None]) -> _Line:
        return _Line(*parts)

    def compare(self, parts: tuple[Term, Token]) -> Term:
        return joined(parts[0], *comparison_in(parts[1]))

    def operate(self, parts: tuple[Term, Token, Term]) -> Term:
        left, sign, right = parts
        return joined(left, sign.replace("x", "*"), right)

    def sign(self, parts: tuple[Token, Term]) -> Term:
        return Wrapped("-", parts[1], "") if parts[0] == "-" else parts[1]

    def label(self, parts: tuple[Term, Token]) -> Term:
        return Wrapped("", parts[0], str(parts[1]))

    def bracket(self, parts: tuple[Term]) -> Term:
        return Wrapped("(", parts[0], ")")

    def number(self, parts: tuple[Token]) -> Term:
        return number_in(parts[0])

    def pool(self, parts: list[Token]) -> Term:
        return build_pool(parts[0], parts[1:])


_PARSER = Lark(
    files("rules.notation").joinpath("grammar.lark").read_text("utf-8"), parser="lalr", transformer=_Terms()
)


def read(text: str) -> Reading:
    if len(text) > MAX_CHARACTERS:
        raise NotationError(f"That is too long. Use {MAX_CHARACTERS} characters or fewer.")
    typed = " ".join(_INVISIBLE.sub("", text).split())
    if typed.startswith("`") and typed.endswith("`"):
        typed = typed.strip("` ")
    typed = _COMMAND.sub("", typed).replace("≥", ">=").replace("≤", "<=")
    if not typed:
        raise NotationError(f"Say which dice to roll. {_EXAMPLES}")
    try:
        return read_tidy(typed)
    except NotationError as error:
        raise NotationError(error.reason, error.at, typed) from None


@lru_cache(maxsize=256)
def read_tidy(typed: str) -> Reading:
    plain = typed.translate(_PLAIN)
    if "[" in plain:
        plain = _LABEL.sub(lambda label: typed[label.start() : label.end()], plain)
    line = _parse(plain)
    written = tuple(pieces(line.term))
    if line.advantage:
        give_advantage(_favoured(written, line.advantage), line.advantage)
    repeats = _repeats(line)
    read_as = (f"{repeats}x " if repeats > 1 else "") + "".join(map(str, written))
    if read_as.count("(") > MAX_BRACKETS:
        raise NotationError(f"That is too many brackets. Use {MAX_BRACKETS} pairs or fewer.")
    return Reading(
        line.term, written, repeats, _comment(line.comment, typed) if line.comment else "", read_as
    )


def _parse(plain: str) -> _Line:
    try:
        return cast(_Line, _PARSER.parse(plain))
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            missing = "Close the bracket" if plain.count("(") > plain.count(")") else "Finish it"
            raise NotationError(f"The roll stops too soon. {missing}, as in (2d6+3)*2.", len(plain)) from None
        reason = f"I can't read the roll from the marked place. {_EXAMPLES} Put # before a comment."
        raise NotationError(reason, error.pos_in_stream) from None


def _favoured(written: tuple[str | Pool, ...], token: Token) -> Pool:
    """A closing `adv` belongs to the first d20, or else to the only dice."""
    pools = [piece for piece in written if isinstance(piece, Pool)]
    pool = next((pool for pool in pools if pool.die == "d20" or len(pools) == 1), None)
    if pool is None or pool.die == "sf":
        raise NotationError("Advantage needs a d20 or a lone die, as in 1d20+5 adv.", token.start_pos)
    return pool


def _repeats(line: _Line) -> int:
    if line.repeat and line.repeat_after:
        raise NotationError("Give the repeats only once, as in 3x 2d6.", line.repeat_after.start_pos)
    token = line.repeat or line.repeat_after
    if token is None:
        return 1
    if not 1 <= (repeats := number_in(token)) <= MAX_REPEATS:
        reason = f"Repeat a roll 1 to {MAX_REPEATS} times. To multiply, use *, as in 2d6*100."
        raise NotationError(reason, token.start_pos)
    return repeats


def _comment(token: Token, typed: str) -> str:
    start = len(typed) - len(token)
    if token.type == "MARKED_COMMENT":
        return typed[start + 1 :].strip()
    if doubt := _DICE_LIKE.search(token.partition("#")[0].strip()):
        reason = "This looks like dice, but I can't read it there. If it is a comment, put # before it."
        raise NotationError(reason, start + doubt.start())
    return typed[start:].lstrip(",;: ")
