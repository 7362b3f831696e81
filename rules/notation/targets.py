"""Whether a target is for each die or for the total."""

from collections.abc import Iterator

from lark import Token

from rules.notation.errors import NotationError
from rules.notation.modifiers import aim, target_in
from rules.notation.pool import Comparison, Pool
from rules.notation.terms import Group, Operation, Term, Wrapped, bracketed, joined, pools_in

_EITHER = "For the total, write it like (2d6+1d8)>=9. To count dice, give each kind its own target."


def leaves(term: Term) -> Iterator[Term]:
    """What a sum is made of, without looking inside its brackets."""
    if isinstance(term, Operation):
        yield from leaves(term.left)
        yield from leaves(term.right)
    elif isinstance(term, Wrapped) and not term.before.endswith("("):
        yield from leaves(term.term)
    else:
        yield term


def settled(term: Term) -> Term:
    """A target that cannot tell one die from another, or that closes a sum of unlike dice, tests the total."""
    if isinstance(term, Pool) and term.target is None:
        return term
    parts = list(leaves(term))
    pools = [part for part in parts if isinstance(part, Pool)]
    for pool in pools:
        if pool.target is None:
            continue
        others = [other for other in pools if other is not pool]
        closes_a_sum = pool is parts[-1] and any(other.target is None for other in others)
        if pool.tells_apart(pool.target):
            if not closes_a_sum:
                continue
            if pool.count > 1:
                raise NotationError(f"I can't tell which dice that target is for. {_EITHER}", pool.at)
        if pool is not parts[-1] or pool.failure or pool.rerolls_misses or any(o.target for o in others):
            reason = (
                "That target is for a total. Put it last, as in 2d6+1>=9, with nothing else for single dice."
            )
            raise NotationError(reason, pool.at)
        target, pool.target = pool.target, None
        return Operation(bracketed(term), *target)
    return term


def compared(term: Term, token: Token) -> Term:
    """A target after a sum. In `8d6+1 4+`, the 1 is added to each die."""
    target, modifier = target_in(token)
    if isinstance(term, Group) and len(term.kept_ranks) > 1:
        reason = "A target after a group could be for each roll or for all. For all, write ({d8, d6})>=7."
        raise NotationError(reason, token.start_pos)
    match term:
        case Operation(Pool(count=count, target=None) as pool, "+" | "-" as sign, int(number)) if count > 1:
            bonus = number if sign == "+" else -number
            on_a_die = Comparison(target.sign, target.number - bonus)
            is_for_each = token.type == "TARGET" or (
                _is_foregone(pool, bonus, target) and pool.tells_apart(on_a_die)
            )
            if is_for_each and pool.die != "sf" and pool.tells_apart(target):
                aim(pool, token, bonus)
                return pool
    if token.type == "COMPARISON":
        return joined(term, *target)
    pools = pools_in(term)
    if modifier or not pools or (len(pools) > 1 and all(pool.tells_apart(target) for pool in pools)):
        raise NotationError(f"I can't tell which dice that target is for. {_EITHER}", token.start_pos)
    return Operation(bracketed(term), *target, is_closed=True)


def _is_foregone(pool: Pool, bonus: int, target: Comparison) -> bool:
    kept = len(pool.kept_ranks(pool.count))
    ends = [kept * pool.clamp(face) + bonus for face in (pool.faces[0], pool.faces[-1])]
    return target.sign != "=" and not pool.explodes and target.holds(ends[0]) == target.holds(ends[1])
