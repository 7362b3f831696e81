"""The arithmetic around the dice."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.notation.errors import NotationError
from rules.notation.limits import MAX_TOTAL
from rules.notation.pool import Pool


@dataclass(slots=True)
class Operation:
    left: "Term"
    sign: str
    right: "Term"


@dataclass(slots=True)
class Wrapped:
    """A term in brackets, with a label or after a sign. Only a minus before it changes its value."""

    before: str
    term: "Term"
    after: str

    @property
    def factor(self) -> int:
        return -1 if self.before == "-" else 1


Term = int | Pool | Operation | Wrapped

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
_PRECEDENCE = {"*": 2, "/": 2, "+": 1, "-": 1}


def joined(left: Term, sign: str, right: Term) -> Operation:
    """`left` with one more operation on its end. Products bind tightest, and comparisons least."""
    if isinstance(left, Operation) and _PRECEDENCE.get(sign, 0) > _PRECEDENCE.get(left.sign, 0):
        return Operation(left.left, left.sign, joined(left.right, sign, right))
    return Operation(left, sign, right)


def calculate(left: int, sign: str, right: int) -> int:
    if sign == "/" and right == 0:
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
            yield f" {term.sign} "
            yield from pieces(term.right)
        case Wrapped():
            yield term.before
            yield from pieces(term.term)
            yield term.after
        case _:
            yield str(term)
