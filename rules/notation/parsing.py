"""From the grammar's words to terms."""

import re
from importlib.resources import files
from typing import NamedTuple, cast

from lark import Lark, Token, Transformer

from rules.notation import targets
from rules.notation.errors import NotationError
from rules.notation.limits import MAX_ATTACK_DICE, MAX_REPEATS
from rules.notation.modifiers import build_pool, give_advantage, number_in, selection_in
from rules.notation.pool import SPEED_FREEKS, Pool, Selection
from rules.notation.terms import (
    AGAINST,
    DIVISIONS,
    Group,
    Operation,
    Term,
    Wrapped,
    bracketed,
    joined,
    pieces,
    pools_in,
)

_SIGNS = {"x": "*", "//": "/", "plus": "+", "minus": "-"}
_SPARE = re.compile(r"re-?roll\w*? ?([0-9]+)|([0-9]+) re-?rolls?\b(?! ?[0-9])")
_DEFENCE = re.compile(r"(?:v|against)[a-z. ]*([0-9]*)")


class Line(NamedTuple):
    term: Term
    repeats: int


class _Terms(Transformer[Token, Line]):
    def __init__(self) -> None:
        super().__init__(visit_tokens=False)

    def start(self, parts: tuple[Token | None, Token | None, Term, Token | None, Token | None]) -> Line:
        repeat, before, term, after, repeat_after = parts
        if before and after:
            raise NotationError("Give the advantage only once, as in 1d20+5 adv.", after.start_pos)
        if advantage := before or after:
            give_advantage(_favoured(term, advantage), advantage)
        return Line(targets.settled(term), _repeats(repeat, repeat_after))

    def attack(self, parts: tuple[Token]) -> Term:
        text = parts[0]
        spare, defence = _SPARE.search(text), _DEFENCE.search(text)
        shots = int(text[: len(text) - len(text.lstrip("0123456789"))] or 1)
        armour = int(defence[1] or 1) if defence else 0
        rerolls = int(spare[1] or spare[2]) if spare else 0
        if max(shots, armour, rerolls) > MAX_ATTACK_DICE:
            raise NotationError(f"An attack has at most {MAX_ATTACK_DICE} dice a side.", text.start_pos)
        attack = Pool(shots, SPEED_FREEKS, counts="hit", spare=rerolls)
        return Operation(attack, AGAINST, Pool(armour, SPEED_FREEKS, counts="save"))

    def compare(self, parts: tuple[Term, Token]) -> Term:
        return targets.compared(*parts)

    def operate(self, parts: tuple[Term, Token, Term]) -> Term:
        left, token, right = parts
        sign, last = _SIGNS.get(token, str(token)), left.right if isinstance(left, Operation) else left
        if isinstance(last, Pool) and last.is_wargamers and sign in "+-" and isinstance(right, int):
            reason = "Is that for each die, or for the count? Write 8d6 4+ -1 to hit, or (8d6 4+)-1."
            raise NotationError(reason, token.start_pos)
        if token == "x" and isinstance(left, Operation) and left.sign in "+-" and isinstance(last, int):
            reason = "Is that for the number, the total, or repeats? Write d6+2*3, (d6+2)*3 or 3x d6+2."
            raise NotationError(reason, token.start_pos)
        if isinstance(left, Operation) and left.is_closed:
            raise NotationError("Put a total's target last, as in 2d6+1 9+.", token.start_pos)
        return joined(left, sign, right)

    def clamp(self, parts: tuple[Term, Token]) -> Term:
        term, token = parts
        return _extreme([bracketed(targets.settled(term)).term, number_in(token)], highest="mi" in token[:3])

    def round(self, parts: tuple[Term, Token]) -> Term:
        return _rounded(parts[0], "ceil" if "up" in parts[1] else "floor", parts[1])

    def function(self, parts: tuple[Token, list[Term]]) -> Term:
        token, members = parts
        name = token.rstrip("( ")
        if (name in DIVISIONS) != (len(members) == 1):
            raise NotationError("Write it like ceil(1d6/2) or max(1d8, 1d6).", token.start_pos)
        return (
            _rounded(members[0], name, token)
            if name in DIVISIONS
            else _extreme(members, highest=name == "max")
        )

    def members(self, parts: list[Term]) -> list[Term]:
        return list(map(targets.settled, parts))

    def group(self, parts: tuple[list[Term], *tuple[Token, ...]]) -> Term:
        members, *tokens = parts
        if len(members) == 1 and not tokens:
            return Wrapped("(", members[0], ")")
        group = Group(members, tuple(map(selection_in, tokens)))
        if tokens and (len(members) == 1 or not group.kept_ranks):
            reason = (
                "Keep or drop straight after the dice, as in 4d6kh3, or among rolls, as in (1d8, 1d6)kh1."
            )
            raise NotationError(reason, tokens[0].start_pos)
        return group

    def sign(self, parts: tuple[Token, Term]) -> Term:
        return Wrapped("-", parts[1], "") if parts[0] in ("-", "minus") else parts[1]

    def label(self, parts: tuple[Term, Token]) -> Term:
        return Wrapped("", parts[0], str(parts[1]))

    def bracket(self, parts: tuple[Term]) -> Term:
        return Wrapped("(", targets.settled(parts[0]), ")")

    def number(self, parts: tuple[Token]) -> Term:
        return number_in(parts[0])

    def pool(self, parts: list[Token]) -> Term:
        pool = build_pool(parts[0], parts[1:])
        if pool.total_bound:
            return self.clamp((pool, pool.total_bound))
        return pool


_PARSER = Lark(
    files("rules.notation").joinpath("grammar.lark").read_text("utf-8"), parser="lalr", transformer=_Terms()
)


def parse(plain: str) -> Line:
    """Raises lark's `UnexpectedInput` where the words are not dice, and `NotationError` where they are bad dice."""
    return cast(Line, _PARSER.parse(plain))


def _extreme(members: list[Term], *, highest: bool) -> Group:
    return Group(members, (Selection(keep=True, highest=highest, number=1),))


def _rounded(term: Term, how: str, token: Token) -> Term:
    """Only where rounding the one division is the same as rounding the whole."""
    division = _added_division(term)
    if division is None or list(pieces(term)).count(" / ") > 1 or division.sign != "/":
        raise NotationError("Rounding needs one division, as in ceil(1d6/2)+1.", token.start_pos)
    division.sign = DIVISIONS[how]
    return Wrapped(f"{how}(", bracketed(term).term, ")")


def _added_division(term: Term) -> Operation | None:
    match term:
        case Operation(sign=sign) if sign in DIVISIONS.values():
            return term
        case Operation(left, "+", right):
            return _added_division(left) or _added_division(right)
        case Operation(left, "-", _) | Wrapped("" | "(", left, _):
            return _added_division(left)
    return None


def _favoured(term: Term, token: Token) -> Pool:
    """A closing `adv` belongs to the first d20, or else to the only dice."""
    pools = pools_in(term)
    pool = next((pool for pool in pools if pool.die == "d20" or len(pools) == 1), None)
    if pool is None or pool.die == SPEED_FREEKS:
        raise NotationError("Advantage needs a d20 or a lone die, as in 1d20+5 adv.", token.start_pos)
    return pool


def _repeats(before: Token | None, after: Token | None) -> int:
    if before and after:
        raise NotationError("Give the repeats only once, as in 3x 2d6.", after.start_pos)
    token = before or after
    if token is None:
        return 1
    if not 1 <= (repeats := number_in(token)) <= MAX_REPEATS:
        reason = f"Repeat a roll 1 to {MAX_REPEATS} times. To multiply, use *, as in 2d6*100."
        raise NotationError(reason, token.start_pos)
    return repeats
