"""What a campaign needs to know of every mob at once, which is far less than their rosters."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules.mobs.captives import Captive, held
from rules.mobs.rating import rating
from rules.mobs.roster import Mob, MobId
from rules.mobs.specials import hired_by


class MobSummary(NamedTuple):
    name: str
    draft: bool
    rating: int
    captives: tuple[Captive, ...]
    """Those of it whom others hold."""
    specials: tuple[str, ...]


def summary(mob: Mob) -> MobSummary:
    return MobSummary(mob.name, mob.draft, rating(mob).total, tuple(held(mob)), tuple(hired_by(mob)))


def scores(entrants: Iterable[MobId], founded: Mapping[MobId, MobSummary]) -> dict[MobId, int]:
    """The top rating wins, whatever the count of battles won (MOB-80, MOB-85)."""
    return {key: founded[key].rating if key in founded else 0 for key in entrants}
