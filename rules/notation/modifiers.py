"""Turns the words of one pool, such as `4d6`, `ro1` and `kh3`, into a `Pool`."""

import re
from collections.abc import Callable, Sequence

from lark import Token

from rules.notation.errors import NotationError
from rules.notation.limits import MAX_NUMBER
from rules.notation.pool import SPEED_FREEKS, Comparison, Pool, Selection

_SPELLED = {
    word: number
    for number, words in enumerate(
        ("one ones", "two twos twice", "three threes thrice", "four fours", "five fives", "six sixes"), 1
    )
    for word in words.split()
} | {"ten": 10, "tens": 10}
_NUMBER = re.compile(rf"[0-9]+|\b(?:{'|'.join(_SPELLED)})\b")
_SIGN = re.compile("[<>]=?|=")
_DICE = re.compile("([0-9]*) ?[dw]? ?([0-9]+|sf|f|%)")
_NAMED_DICE = {"sf": SPEED_FREEKS, "f": "dF", "%": "d100"}
_SIGN_WORDS = {
    "<=": re.compile("or (less|lower|under|below)"),
    "<": re.compile("under"),
    ">": re.compile("over"),
    "=": re.compile("count"),
}
_TO_HIT = re.compile("[-+][0-9]+(?= to )")
_HIGH = re.compile("high|best|top|largest|^[kdp]h")
_LOW = re.compile("low|worst|bottom|smallest|^[kdp]l")
_DROP = re.compile("d|remov|ignor|p[hl]")


def number_in(token: Token, default: int = 1) -> int:
    found = _NUMBER.search(token)
    return (_SPELLED.get(found[0]) or _limited(found[0], token)) if found else default


def _limited(digits: str, token: Token) -> int:
    if int(digits) > MAX_NUMBER:
        raise NotationError(f"That number is too big. Use {MAX_NUMBER:,} or less.", token.start_pos)
    return int(digits)


def comparison_in(token: Token, usual_sign: str = "=", usual_number: int = 1) -> Comparison:
    sign, number = _SIGN.search(token), number_in(token, usual_number)
    if token.type == "COMPARISON" and "-" in token:
        number = -number
    return Comparison(sign[0] if sign else usual_sign, number)


def target_in(token: Token) -> tuple[Comparison, int]:
    """With what is added to each die, as in `4+ -1 to hit`."""
    sign = next((sign for sign, words in _SIGN_WORDS.items() if words.search(token)), ">=")
    modifier = _TO_HIT.search(token)
    return comparison_in(token, sign), int(modifier[0]) if modifier else 0


def selection_in(token: Token) -> Selection:
    keep = not _DROP.match(token)
    return Selection(keep, bool(_HIGH.search(token)) or (keep and not _LOW.search(token)), number_in(token))


def build_pool(dice: Token, modifiers: Sequence[Token]) -> Pool:
    [(count, sides)] = _DICE.findall(dice)
    die = _NAMED_DICE.get(sides) or f"d{_limited(sides, dice)}"
    if die == "d0":
        raise NotationError("A die needs at least 1 side. Try d6.", dice.start_pos)
    if dice.start_pos and " " in dice and re.fullmatch("[0-9]+ d[12]", dice):
        raise NotationError("To drop dice, say so straight after them, as in 2d12dl1+3.", dice.start_pos)
    pool = Pool(_limited(count or "1", dice), die, at=dice.start_pos)
    for token in modifiers:
        if pool.total_bound:
            raise NotationError("Put a total's minimum or maximum last, and give only one.", token.start_pos)
        if die == SPEED_FREEKS:
            reason = "Roll Speed Freeks dice plain, as in 4sf, or as an attack, as in 5sf reroll 2 vs 3sf."
            raise NotationError(reason, token.start_pos)
        _MODIFIERS[token.type](pool, token)
    if modifiers:
        _finish(pool, dice)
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
    if (pool.rerolls or pool.rerolls_misses) and once != pool.reroll_once:
        raise NotationError("Reroll either once (ro) or until gone (rr), not both.", token.start_pos)
    pool.reroll_once, faces = once, _NUMBER.findall(token)
    if not faces:
        pool.rerolls_misses = True
    elif token.startswith("re") and re.fullmatch("re-?roll(ing)? ?([2-9]|[0-9]{2,})( once)?", token):
        reason = (
            f"Is that {faces[0]} dice, or a face? For a face, write reroll {faces[0]}s, or ro<={faces[0]}."
        )
        raise NotationError(reason, token.start_pos)
    elif len(faces) > 1:
        pool.rerolls += tuple(Comparison("=", _SPELLED.get(face) or _limited(face, token)) for face in faces)
    else:
        # Only Dice Maiden has ir and ie, so they mean what they do there.
        pool.rerolls += (comparison_in(token, "<=" if token.startswith("ir") and faces != ["1"] else "="),)


def _explode(pool: Pool, token: Token) -> None:
    _refuse_second(pool.explodes, "a way to explode", token)
    or_more = (token.startswith("ie") or token.endswith("+")) and number_in(
        token, pool.faces[-1]
    ) < pool.faces[-1]
    pool.explodes = comparison_in(token, ">=" if or_more else "=", pool.faces[-1])
    pool.compounds = "!!" in token
    if _SIGN.search(token) and not any(map(pool.is_explosive, pool.telling_faces())):
        reason = f"No {pool.die} shows {pool.explodes.words}. For a target, leave a space, as in 3d6! >=8."
        raise NotationError(reason, token.start_pos)


def _clamp(pool: Pool, token: Token) -> None:
    is_least, number = "mi" in token[:3], number_in(token)
    if " " in token and token[2] != " " and (dice := len(pool.kept_ranks(pool.count))) > 1:
        # Spelled out, it is for whichever of the total and the single die it could change.
        if number >= pool.faces[-1] + is_least:
            pool.total_bound = token
            return
        if number > dice - (not is_least):
            reason = (
                "Is that for each die, or the total? Write 2d6mi5 for each, or (2d6) min 5 for the total."
            )
            raise NotationError(reason, token.start_pos)
    if is_least:
        _refuse_second(pool.least, "a minimum", token)
        pool.least = number
    else:
        _refuse_second(pool.most, "a maximum", token)
        pool.most = number
    if pool.least is not None and pool.most is not None and pool.least > pool.most:
        raise NotationError("The minimum is above the maximum. Swap them.", token.start_pos)


def _select(pool: Pool, token: Token) -> None:
    pool.selections += (selection_in(token),)
    kept = pool.kept_ranks(pool.count)
    if not kept:
        raise NotationError("That leaves no dice. Keep at least one.", token.start_pos)
    if len(kept) == pool.count and re.search("[a-z]{3}", token) and not pool.explodes:
        raise NotationError("That keeps every die. Roll more than you keep, as in 2d20kh1.", token.start_pos)


def aim(pool: Pool, token: Token, bonus: int = 0) -> None:
    """Gives it a target. What is added to each die comes off that."""
    _refuse_second(pool.target, "a target", token)
    target, modifier = target_in(token)
    if token.startswith("cs") and (len(pool.kept_ranks(pool.count)) == 1 or not pool.tells_apart(target)):
        reason = (
            "Is cs a critical range, or a target? Leave a critical range out. For a target, write 1d20>=15."
        )
        raise NotationError(reason, token.start_pos)
    pool.target = Comparison(target.sign, target.number - modifier - bonus)
    pool.is_wargamers = bool(re.search(r"\+| |up", token)) and token.type == "TARGET" and token[:2] != "t "
    if (modifier or bonus) and not pool.tells_apart(pool.target):
        reason = (
            f"That needs {pool.target.words} on a {pool.die}, and games differ on it. Give the number needed."
        )
        raise NotationError(reason, token.start_pos)
    # "2d6 needing 5" is as often a total. "Needing 5s" and "5+" are not.
    is_bare = re.fullmatch(r"(need|under|roll|over)[a-z ]* [0-9]+|[0-9]+ or \w+", token)
    if is_bare and 1 < pool.count <= target.number and pool.tells_apart(target):
        reason = f"Is that for each die, or the total? Write {pool}, or ({pool.count}{pool.die}){target}."
        raise NotationError(reason, token.start_pos)


def _failure(pool: Pool, token: Token) -> None:
    _refuse_second(pool.failure, "a failure", token)
    pool.failure = comparison_in(token, "<=")


_MODIFIERS: dict[str, Callable[[Pool, Token], None]] = {
    "REROLL": _reroll,
    "EXPLODE": _explode,
    "CLAMP": _clamp,
    "SELECT": _select,
    "TARGET": aim,
    "COMPARISON": aim,
    "FAILURE": _failure,
    "INNER_ADVANTAGE": give_advantage,
}


def _finish(pool: Pool, dice: Token) -> None:
    if (pool.failure or pool.rerolls_misses) and not pool.target:
        raise NotationError("Misses and failures need a target, as in 8d6 4+ or 5d10 t7 f1.", dice.start_pos)
    if pool.target and pool.rerolls_misses:
        pool.rerolls += pool.target.opposites
    if pool.explodes or (pool.rerolls and not pool.reroll_once):
        faces = pool.telling_faces()
        standing = [face for face in faces if pool.reroll_once or not pool.is_rerolled(face)]
        if all(pool.is_explosive(face) for face in standing):
            reason = "These dice would never stop. Leave a face that is not rerolled and does not explode."
            raise NotationError(reason, dice.start_pos)
