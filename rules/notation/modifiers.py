"""Turns the words of one pool, such as `4d6`, `ro1` and `kh3`, into a `Pool`."""

import re
from collections.abc import Callable, Iterable

from lark import Token

from rules.notation.errors import NotationError
from rules.notation.limits import MAX_NUMBER
from rules.notation.pool import SPEED_FREEKS, Comparison, Pool, Selection

_DIGITS = re.compile("[0-9]+")
_SIGN = re.compile("[<>]=?")
_DICE = re.compile("([0-9]*) ?d? ?(.+)")
_NAMED_DICE = {"sf": SPEED_FREEKS, "f": "dF", "%": "d100"}


def number_in(token: Token, default: int = 1) -> int:
    digits = _DIGITS.search(token)
    return _limited(digits[0], token) if digits else default


def _limited(digits: str, token: Token) -> int:
    if int(digits) > MAX_NUMBER:
        raise NotationError(f"That number is too big. Use {MAX_NUMBER:,} or less.", token.start_pos)
    return int(digits)


def comparison_in(token: Token, usual_sign: str = "=", usual_number: int = 1) -> Comparison:
    sign, number = _SIGN.search(token), number_in(token, usual_number)
    if token.type == "COMPARISON" and "-" in token:
        number = -number
    return Comparison(sign[0] if sign else "=" if "=" in token else usual_sign, number)


def build_pool(dice: Token, modifiers: Iterable[Token]) -> Pool:
    [(count, sides)] = _DICE.findall(dice)
    die = _NAMED_DICE.get(sides) or f"d{_limited(sides, dice)}"
    if die == "d0":
        raise NotationError("A die needs at least 1 side. Try d6.", dice.start_pos)
    pool = Pool(_limited(count or "1", dice), die)
    for token in modifiers:
        if die == SPEED_FREEKS:
            reason = "Speed Freeks dice take no modifiers. Roll them plain, as in 4sf."
            raise NotationError(reason, token.start_pos)
        _MODIFIERS[token.type](pool, token)
    if pool.rerolls or pool.explodes or pool.target:
        _check_faces(pool, dice)
    return pool


def give_advantage(pool: Pool, token: Token) -> None:
    # People who write "2d20 adv" have counted the second die already.
    if (pool.count != 1 and (pool.count, pool.die) != (2, "d20")) or pool.selections or pool.explodes:
        reason = "Advantage works on one plain die, as in 1d20 adv. For more, keep some: 3d6kh2."
        raise NotationError(reason, token.start_pos)
    pool.count = 2
    pool.selections = (Selection(keep=True, highest="dis" not in token, number=1),)


def _refuse_second(first: object, what: str, token: Token) -> None:
    if first is not None:
        raise NotationError(f"These dice already have {what}. Give only one.", token.start_pos)


def _reroll(pool: Pool, token: Token) -> None:
    # Wargames never reroll a die twice, and it is wargamers who write the word out.
    once = token.startswith(("ro", "re")) or token.endswith("once")
    if pool.rerolls and once != pool.reroll_once:
        raise NotationError("Reroll either once (ro) or until gone (rr), not both.", token.start_pos)
    pool.rerolls += (comparison_in(token),)
    pool.reroll_once = once


def _explode(pool: Pool, token: Token) -> None:
    _refuse_second(pool.explodes, "a way to explode", token)
    pool.explodes = comparison_in(token, "=", pool.faces[-1])
    pool.compounds = "!!" in token


def _clamp(pool: Pool, token: Token) -> None:
    if token.startswith("mi"):
        _refuse_second(pool.least, "a minimum", token)
        pool.least = number_in(token)
    else:
        _refuse_second(pool.most, "a maximum", token)
        pool.most = number_in(token)
    if pool.least is not None and pool.most is not None and pool.least > pool.most:
        raise NotationError("The minimum is above the maximum. Swap them.", token.start_pos)


def _select(pool: Pool, token: Token) -> None:
    keep = token.startswith("k")
    highest = "h" in token.replace("the", "") or (keep and "l" not in token)
    pool.selections += (Selection(keep, highest, number_in(token)),)
    if not pool.kept_ranks(pool.count):
        raise NotationError("That leaves no dice. Keep at least one.", token.start_pos)


def _target(pool: Pool, token: Token) -> None:
    _refuse_second(pool.target, "a target", token)
    pool.target = comparison_in(token, ">=")


_MODIFIERS: dict[str, Callable[[Pool, Token], None]] = {
    "REROLL": _reroll,
    "EXPLODE": _explode,
    "CLAMP": _clamp,
    "SELECT": _select,
    "TARGET": _target,
    "COMPARISON": _target,
    "INNER_ADVANTAGE": give_advantage,
}


def _telling_faces(pool: Pool) -> Iterable[int]:
    """Enough faces to meet every case of the pool's comparisons, without listing a million."""
    if not isinstance(pool.faces, range):
        return pool.faces
    numbers = [on.number for on in (*pool.rerolls, pool.explodes, pool.target) if on]
    near = {number + step for number in numbers for step in (-1, 0, 1)}
    return [face for face in {1, pool.faces[-1], *near} if face in pool.faces]


def _check_faces(pool: Pool, dice: Token) -> None:
    faces = _telling_faces(pool)
    standing = [face for face in faces if pool.reroll_once or not pool.is_rerolled(face)]
    if all(pool.is_explosive(face) for face in standing):
        reason = "These dice would never stop. Leave a face that is not rerolled and does not explode."
        raise NotationError(reason, dice.start_pos)
    if pool.target and not pool.compounds and not any(pool.target.holds(pool.clamp(f)) for f in faces):
        reason = (
            f"A target counts single dice, and no {pool.die} shows {pool.target.words}. "
            "To test a total, put it in brackets: (2d6)>=7."
        )
        raise NotationError(reason, dice.start_pos)
