"""What is said of a d20 among other words: its advantage, and the number to beat, as in `stealth adv DC 15`."""

import re
from typing import NamedTuple

from lark import Token

from rules.notation.comments import only_names_a_roll
from rules.notation.modifiers import give_advantage, number_in
from rules.notation.terms import Operation, Term, bracketed, is_a_sum, pools_in

ADVANTAGE = r"(?:disadv(?:antage)?|disad|adv(?:antage)?|dis)"
_LAST_ADVANTAGE = re.compile(rf",? (?:((?:with|at) ){ADVANTAGE}|(?:disadv|adv|dis)|\({ADVANTAGE}\))$")
_DIFFICULTY = re.compile(
    r",? (?:(?:vs?\.?|versus|against) )?(?:(?:dc|ac) ?[0-9]+|\((?:dc|ac) ?[0-9]+\))(?=,? |$)"
)


class Check(NamedTuple):
    term: Term
    comment: str


def as_a_check(term: Term, typed: str, plain: str, at: int) -> Check | None:
    """`typed` is what follows the dice, from the place `at`. Beside damage, a DC is someone else's to roll."""
    d20s = [pool for pool in pools_in(term) if pool.die == "d20"]
    if len(d20s) != 1 or len(d20s[0].kept_ranks(d20s[0].count)) != 1 or not is_a_sum(term):
        return None
    difficulty = _DIFFICULTY.search(plain)
    if difficulty:
        typed, plain = (text[: difficulty.start()] + text[difficulty.end() :] for text in (typed, plain))
        term = Operation(bracketed(term), ">=", number_in(Token("NUMBER", difficulty[0], at)))
    advantage = _LAST_ADVANTAGE.search(plain)
    # "Hide to get adv" is about some later roll.
    if (
        advantage
        and not d20s[0].selections
        and (advantage[1] or only_names_a_roll(plain[: advantage.start()]))
    ):
        give_advantage(d20s[0], Token("ADVANTAGE", advantage[0], at))
        return Check(term, typed[: advantage.start()])
    return Check(term, typed) if difficulty else None
