"""How a mob took the field: what a pre-game settles, and a report and a post-game go by (MOB-04)."""

from typing import Literal

from pydantic import Field

from rules.core.model import Model
from rules.mobs import crewing, specials
from rules.mobs.content.model import Content
from rules.mobs.content.parts import Injury
from rules.mobs.rating import rating
from rules.mobs.roster import Mob, MobId

Mood = Literal["frenzy", "stupidity"]


class Turnout(Model):
    mob: MobId
    rating: int
    out: dict[int, str] = Field(default_factory=dict)
    """The warriors and vehicles that sit out, each with a few words on why."""
    moods: dict[int, Mood] = Field(default_factory=dict)
    guest: str | None = None
    """A special character met by chance."""
    guest_injuries: list[Injury] | None = None


def unrolled(mob: Mob, content: Content) -> Turnout:
    """All that can be said without dice. It stands in for a pre-game that was rolled at the table."""
    out = {vehicle.id: "no mechanic" for vehicle in crewing.untended(mob, content)}
    out |= {vehicle.id: "being fixed" for vehicle in mob.vehicles if "fixer-upper" in vehicle.damage}
    out |= {warrior.id: "recovering" for warrior in mob.warriors if warrior.recovering}
    out |= {warrior.id: "blind" for warrior in mob.warriors if warrior.blind}
    out |= {member.id: "captive" for member in mob.members if member.captor is not None}
    return Turnout(mob=mob.id, rating=rating(mob).total, out=out)


def with_guest(mob: Mob, muster: Turnout, content: Content) -> Mob:
    """A copy of the roster with any guest on it. This is the roster that a report speaks of."""
    copy = mob.copied()
    if muster.guest and muster.guest not in specials.hired_by(mob):
        specials.visit(copy, muster.guest, content, muster.guest_injuries)
    return copy
