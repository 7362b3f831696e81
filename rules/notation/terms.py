"""The arithmetic around the dice."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeGuard

from rules.notation.errors import NotationError
from rules.notation.limits import MAX_TOTAL
from rules.notation.pool import Comparison, Pool, Selection, kept_ranks


@dataclass(slots=True)
class Operation:
    left: "Term"
    sign: str
    right: "Term"
    is_closed: bool = False
    """A test written like `9+`, after which a sum could be for the dice or for the target."""


@dataclass(slots=True)
class Wrapped:
    """A term in brackets, with a label or after a sign. Only a minus before it changes its value."""

    before: str
    term: "Term"
    after: str

    @property
    def factor(self) -> int:
        return -1 if self.before == "-" else 1


@dataclass(slots=True)
class Group:
    """Several rolls, of which those kept are added."""

    members: list["Term"]
    selections: tuple[Selection, ...]

    @property
    def kept_ranks(self) -> range:
        return kept_ranks(self.selections, len(self.members))


Term = int | Pool | Operation | Wrapped | Group

AGAINST = "vs"
DIVISIONS = {"floor": "/", "ceil": "/up", "round": "/nearest"}

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "/up": lambda left, right: -(-left // right),
    "/nearest": lambda left, right: (2 * left + right) // (2 * right),
    AGAINST: lambda hits, saves: max(0, hits - saves),
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
_WORDS = {
    "/": "round down",
    "/up": "round up",
    "/nearest": "round to the nearest",
    AGAINST: "hits less saves",
}
_TESTS = frozenset({"=", "<", ">", "<=", ">="})
_PRECEDENCE = {"*": 2, "/": 2, "+": 1, "-": 1}


def joined(left: Term, sign: str, right: Term) -> Operation:
    """`left` with one more operation on its end. Products bind tightest, and comparisons least."""
    if isinstance(left, Operation) and _PRECEDENCE.get(sign, 0) > _PRECEDENCE.get(left.sign, 0):
        return Operation(left.left, left.sign, joined(left.right, sign, right))
    return Operation(left, sign, right)


def bracketed(term: Term) -> Wrapped:
    return term if isinstance(term, Wrapped) and term.before == "(" else Wrapped("(", term, ")")


def calculate(left: int, sign: str, right: int) -> int:
    if right == 0 and sign[0] == "/":
        raise NotationError("That can divide by zero. Divide by something that is never 0.")
    value = int(_OPERATORS[sign](left, right))
    if abs(value) > MAX_TOTAL:
        raise NotationError(f"That can go past {MAX_TOTAL:,}. Use smaller numbers.")
    return value


def pieces(term: Term) -> Iterator[str | Pool]:
    """The term as it is written, from left to right."""
    match term:
        case Pool():
            yield term
        case Operation():
            yield from pieces(term.left)
            yield " / " if term.sign[0] == "/" else f" {term.sign} "
            yield from pieces(term.right)
        case Wrapped():
            yield term.before
            yield from pieces(term.term)
            yield term.after
        case Group():
            for place, member in enumerate(term.members):
                yield ", " if place else "{"
                yield from pieces(member)
            yield "}" + "".join(map(str, term.selections))
        case _:
            yield str(term)


def pools_in(term: Term) -> list[Pool]:
    return [piece for piece in pieces(term) if isinstance(piece, Pool)]


def is_a_test(term: Term) -> TypeGuard[Operation]:
    """Whether it is 1 for a pass, and else 0."""
    return isinstance(term, Operation) and term.sign in _TESTS


def is_a_sum(term: Term) -> bool:
    """Whether it adds up its dice, and neither counts nor tests them."""
    return not any(
        piece.target or piece.counts if isinstance(piece, Pool) else piece.strip() in _TESTS
        for piece in pieces(term)
    )


def in_words(term: Term) -> Iterator[str]:
    """All that other bots might do differently."""
    match term:
        case Pool():
            yield from term.words
        case Operation():
            yield from in_words(term.left)
            yield from in_words(term.right)
            if term.sign in _WORDS:
                yield _WORDS[term.sign]
            elif is_a_test(term):
                test = Comparison(term.sign, term.right).words if isinstance(term.right, int) else "as tested"
                yield f"1 if the total is {test}, else 0"
        case Wrapped():
            yield from in_words(term.term)
        case Group():
            for member in term.members:
                yield from in_words(member)
            yield from (f"{selection.words} of the group" for selection in term.selections)
