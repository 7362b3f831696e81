"""Rolls a dice expression, and remembers every die."""

from dataclasses import dataclass
from operator import attrgetter
from random import Random

from rules.notation.limits import ROLL_STEPS, StepCount
from rules.notation.pool import Pool
from rules.notation.reading import Reading, read
from rules.notation.terms import Group, Operation, Term, Wrapped, calculate, is_a_test

_TOO_MUCH = f"That is too much rolling: over {ROLL_STEPS:,} steps. Use fewer dice, rerolls or repeats."


@dataclass(slots=True)
class Die:
    faces: list[int]
    """What it showed: one face, or several if it exploded into itself."""
    value: int
    kept: bool = True
    exploded: bool = False


@dataclass(slots=True)
class Throw:
    total: int
    dice: list[list[Die]]
    """The dice of each pool, from left to right, with those that were rerolled or dropped."""
    tested: int | None = None
    """If the whole is a test, the sum that passed or failed."""


@dataclass(slots=True)
class OneRoll:
    """One roll, thrown as often as it repeats."""

    reading: Reading
    throws: list[Throw]


@dataclass(slots=True)
class RollResult:
    results: list[OneRoll]

    @property
    def read_as(self) -> str:
        return "; ".join(result.reading.read_as for result in self.results)

    @property
    def totals(self) -> list[int]:
        return [throw.total for result in self.results for throw in result.throws]


def roll(text: str, rng: Random) -> RollResult:
    throw = _Roller(rng).throw
    return RollResult([OneRoll(one, [throw(one.term) for _ in range(one.repeats)]) for one in read(text)])


class _Roller:
    def __init__(self, rng: Random) -> None:
        self._choose = rng.choice
        self._budget = StepCount(ROLL_STEPS, _TOO_MUCH)

    def throw(self, term: Term) -> Throw:
        dice: list[list[Die]] = []
        if is_a_test(term):
            tested = self._value(term.left, dice)
            return Throw(calculate(tested, term.sign, self._value(term.right, dice)), dice, tested)
        return Throw(self._value(term, dice), dice)

    def _value(self, term: Term, thrown: list[list[Die]]) -> int:
        match term:
            case Pool():
                thrown.append(dice := self._roll(term))
                return sum([term.score(die.value) for die in dice if die.kept])
            case Operation():
                return calculate(self._value(term.left, thrown), term.sign, self._value(term.right, thrown))
            case Wrapped():
                return term.factor * self._value(term.term, thrown)
            case Group():
                values = sorted([self._value(member, thrown) for member in term.members])
                return sum([values[rank] for rank in term.kept_ranks])
            case _:
                return term

    def _roll(self, pool: Pool) -> list[Die]:
        steps = 1 + len(pool.rerolls) + len(pool.selections)
        self._budget.spend(pool.count * steps)
        dice: list[Die] = []
        for _ in range(pool.count):
            face = self._settled_face(pool, dice, steps) if pool.rerolls else self._choose(pool.faces)
            dice.append(die := Die([face], pool.clamp(face)))
            while pool.explodes and pool.is_explosive(face):
                self._budget.spend(steps)
                die.exploded = True
                face = self._settled_face(pool, dice, steps)
                if pool.compounds:
                    die.faces.append(face)
                    die.value += pool.clamp(face)
                else:
                    dice.append(die := Die([face], pool.clamp(face)))
        if pool.spare:
            # Stars go first, as in a game.
            for die in sorted((d for d in dice if not pool.score(d.value)), key=attrgetter("value"))[
                : pool.spare
            ]:
                die.kept, face = False, self._choose(pool.faces)
                dice.append(Die([face], face))
        if pool.selections:
            ranked = sorted((die for die in dice if die.kept), key=attrgetter("value"))
            kept = pool.kept_ranks(len(ranked))
            for rank, die in enumerate(ranked):
                die.kept = rank in kept
        return dice

    def _settled_face(self, pool: Pool, dice: list[Die], steps: int) -> int:
        """One die after its rerolls. The faces that it lost join `dice`."""
        face = self._choose(pool.faces)
        while pool.rerolls and pool.is_rerolled(face):
            self._budget.spend(steps)
            dice.append(Die([face], face, kept=False))
            face = self._choose(pool.faces)
            if pool.reroll_once:
                break
        return face
