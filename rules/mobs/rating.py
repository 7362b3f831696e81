"""A mob's rating and size, always worked out from its roster (MOB-03, MOB-52)."""

from dataclasses import dataclass
from math import ceil

from rules.mobs.roster import Mob


@dataclass(frozen=True)
class MobRating:
    xp: int
    """The mob's whole XP, before it is divided."""
    parts: tuple[tuple[str, int], ...]

    @property
    def total(self) -> int:
        return sum(number for _, number in self.parts)

    def __str__(self) -> str:
        """Such as "118 = warriors 45 + gear 31 + vehicles 20 + XP 22 (213 ÷ 10)"."""
        added = " + ".join(f"{what} {n}" for what, n in self.parts if n) or "nothing yet"
        return f"{self.total} = {added} ({self.xp} ÷ 10)" if self.xp else f"{self.total} = {added}"


def rating(mob: Mob) -> MobRating:
    """Captives, absentees and the stash count. The hoard and a guest do not (MOB-R2, MOB-61)."""
    warriors = [warrior for warrior in mob.warriors if warrior.id > 0]
    xp = sum(warrior.xp for warrior in warriors)
    parts = (
        ("warriors", sum(warrior.cost for warrior in warriors if not warrior.special)),
        ("gear", sum(item.cost for item, _ in mob.items())),
        ("vehicles", sum(vehicle.cost for vehicle in mob.vehicles if vehicle.id > 0)),
        ("special characters", sum(warrior.cost for warrior in warriors if warrior.special)),
        ("XP", ceil(xp / 10)),
    )
    return MobRating(xp, parts)


def size(mob: Mob) -> int:
    hired = [warrior for warrior in mob.warriors if warrior.id > 0]
    return sum(1 + warrior.special for warrior in hired) + sum(vehicle.id > 0 for vehicle in mob.vehicles)
