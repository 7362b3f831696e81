"""An organiser's changes to a roster. Each returns the changed copy and what was done, or refuses."""

from collections.abc import Callable

from rules.core.model import RefusedError
from rules.core.wording import plain
from rules.mobs import limits, ranks
from rules.mobs.content.model import Content
from rules.mobs.roster import Mob, in_teef


def corrected(mob: Mob, change: Callable[[Mob], object], content: Content) -> Mob:
    """Any change at all, free of prices and hiring limits, so long as a sound roster comes of it."""
    copy = mob.model_copy(deep=True)
    change(copy)
    limits.check(copy, content)
    return copy


def award_teef(mob: Mob, teef: int, content: Content) -> tuple[Mob, str]:
    if mob.hoard + teef < 0:
        raise RefusedError(f"{plain(mob.name)} has only {in_teef(mob.hoard)} to lose.")
    deed = f"gave {in_teef(teef)} to" if teef >= 0 else f"took {in_teef(-teef)} from"
    return corrected(mob, lambda copy: copy.gain(teef), content), f"{deed} {plain(mob.name)}"


def award_xp(mob: Mob, warrior_id: int, xp: int, content: Content) -> tuple[Mob, str]:
    """Any advance that it earns is rolled in the mob's post-game, this one or the next."""
    warrior = mob.warrior(warrior_id)
    if warrior.special:
        raise RefusedError("A special character earns no XP.")
    if warrior.xp + xp < 0:
        raise RefusedError(f"{plain(warrior.name)} has only {warrior.xp} XP to lose.")
    changed = corrected(mob, lambda copy: ranks.gain_xp(copy.warrior(warrior_id), xp, content), content)
    deed = f"gave {xp} XP to" if xp >= 0 else f"took {-xp} XP from"
    return changed, f"{deed} {plain(warrior.name)} of {plain(mob.name)}"
