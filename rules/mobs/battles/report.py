"""What happened in a battle, as its players report it or a race fills it in (MOB-10, MOB-30)."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.core.model import Model, RefusedError
from rules.core.wording import plain
from rules.mobs import captives
from rules.mobs.charter import Charter, XpMethod
from rules.mobs.content.model import Content
from rules.mobs.content.parts import Beast
from rules.mobs.limits import refuse
from rules.mobs.roster import Mob, MobId

MOST_MOBS = 8
BONE_SAW = "bone-saw"

Small = Annotated[int, Field(ge=0, le=99)]
Result = Literal["win", "draw", "lose"]


class Cause(Model):
    """Who did it. With nothing set it is put down to the opponent, or a random one (MOB-R8)."""

    mob: MobId | None = None
    warrior: int | None = None
    weapon: str = ""
    """A key among the content's gear, or any word."""
    beast: str | None = None


class ReportedCasualty(Model):
    warrior: int
    state: Literal["down", "out"] = "out"
    by: Cause = Field(default_factory=Cause)
    was_down: bool = False
    """He was finished off while Down, which pays no bounty."""
    roll: int | None = None
    """A D66 rolled at the table, where the charter allows."""


class ReportedWreck(Model):
    vehicle: int
    state: Literal["immobilised", "wrecked"] = "wrecked"
    friend_aboard: bool = True
    by: Cause = Field(default_factory=Cause)
    roll: int | None = None


Fallen = ReportedCasualty | ReportedWreck


class ReportedHit(Model):
    """What one warrior did to one target. Only Bounty needs the target to be named."""

    warrior: int
    wounds: Small = 1
    """Unsaved wounds or penetrating hits, up to the one that put the target out."""
    overkill: Small = 0
    """Any more from the same attack."""
    mob: MobId | None = None
    target: int | None = None
    already_down: bool = False
    slew_beast: bool = False
    accident: bool = False
    """It came of no deliberate act, such as a missed ram that hit scenery, and pays nothing (MOB-31)."""
    order: int = 0
    """Its place among all the battle's hits, from 1. A report from a table does not know it."""


class ReportedSide(Model):
    mob: MobId
    result: Result = "draw"
    bottled: bool = False
    absent: list[int] = Field(default_factory=list)
    """Warriors and vehicles that never reached the table, beyond those that the muster left out."""
    casualties: list[ReportedCasualty] = Field(default_factory=list)
    wrecks: list[ReportedWreck] = Field(default_factory=list)
    hits: list[ReportedHit] = Field(default_factory=list, max_length=2000)
    scrap: Small = 0
    """Scrap counters carried off."""
    income: Small = 0
    """Any other income that the scenario awards."""
    xp: dict[int, Annotated[int, Field(ge=-99, le=99)]] = Field(default_factory=dict)
    """Any other XP that the scenario awards a warrior, or takes from his gain."""
    rescued: list[int] = Field(default_factory=list)
    """In a rescue game, its captives who got away."""
    eaten: list[int] = Field(default_factory=list)
    """Its warriors' items that a beast swallowed and never gave up (MOB-73)."""

    @property
    def fallen(self) -> dict[int, Fallen]:
        """By roster id."""
        return {**{one.warrior: one for one in self.casualties}, **{one.vehicle: one for one in self.wrecks}}


class Report(Model):
    sides: list[ReportedSide]
    beasts: dict[str, Small] = Field(default_factory=dict)
    """How many of each took part."""
    rescue: bool = False
    """The one rescue game for all the captives that these mobs hold of each other. The unrescued are lost."""

    def ended_in(self, result: Result) -> list[MobId]:
        return [side.mob for side in self.sides if side.result == result]

    @property
    def winners(self) -> list[MobId]:
        """A draw is shared."""
        return self.ended_in("win") or self.ended_in("draw")

    def overrule(self, winners: Collection[MobId]) -> None:
        shared = len(winners) == len(self.sides) > 1
        for side in self.sides:
            side.result = "draw" if shared else "win" if side.mob in winners else "lose"


def read_d66(typed: str) -> int:
    """As people write one: "43", "4 3", "4, 3" or "4-3"."""
    digits = "".join(c for c in typed if not c.isspace() and c not in ",-/+&.")
    if len(digits) != 2 or any(digit not in "123456" for digit in digits):
        raise RefusedError("A D66 is two dice from 1 to 6, tens first, such as 43.")
    return int(digits)


def eater(beasts: Iterable[str], content: Content) -> Beast | None:
    """The one among these that swallows gear."""
    return next((content.beasts[key] for key in beasts if content.beasts[key].eats), None)


def blamed(report: Report, method: XpMethod) -> Report:
    """A copy in which whoever hit a casualty last put him out, unless the report says otherwise."""
    report = report.model_copy(deep=True)
    for side in report.sides:
        hits = [(other.mob, hit) for other in report.sides if other is not side for hit in other.hits]
        hits = [(mob, hit) for mob, hit in hits if hit.wounds and not hit.accident]
        # A hit with no victim named can only have been on this mob if nobody else was there.
        sure = method == "bounty" and len(report.sides) == 2 and not any(report.beasts.values())
        for victim, one in side.fallen.items():
            if one.by != Cause(mob=one.by.mob):
                continue
            theirs = [(mob, hit) for mob, hit in hits if one.by.mob in (None, mob)]
            named = [(mob, hit) for mob, hit in theirs if (hit.mob, hit.target) == (side.mob, victim)]
            unnamed = [(mob, hit) for mob, hit in theirs if sure and hit.target is None]
            if named or len({hit.warrior for _, hit in unnamed}) == 1:
                mob, hit = (named or unnamed)[-1]
                one.by = Cause(mob=mob, warrior=hit.warrior)
                if isinstance(one, ReportedCasualty):
                    one.was_down |= hit.already_down
    return report


def check(report: Report, mobs: Sequence[Mob], charter: Charter, content: Content) -> None:
    """`mobs` are in the order of the sides, and each has its guest (`muster.with_guest`)."""
    refuse(_battle_faults(report, mobs, content))
    for side, mob in zip(report.sides, mobs, strict=True):
        refuse(_side_faults(report, side, mob, mobs))
        if side.eaten and not eater((key for key, count in report.beasts.items() if count), content):
            raise RefusedError("Gear is reported as eaten, but no beast in the battle eats any.")
        for fallen in side.fallen.values():
            if fallen.roll is not None:
                if not charter.physical_rolls:
                    raise RefusedError(
                        "This campaign's charter has the bot roll every die. Leave the rolls out."
                    )
                read_d66(str(fallen.roll))
            if fallen.by.beast and not report.beasts.get(fallen.by.beast):
                raise RefusedError("A beast is blamed that was not in the battle. Add it to the report.")


def _battle_faults(report: Report, mobs: Sequence[Mob], content: Content) -> Iterator[str]:
    ids, results = [side.mob for side in report.sides], {side.result for side in report.sides}
    beasts = any(report.beasts.values())
    if ids != [mob.id for mob in mobs] or len(set(ids)) < len(ids):
        yield "A report covers each of its mobs once."
    if not (1 if beasts else 2) <= len(ids) <= MOST_MOBS:
        yield f"A battle takes 2 to {MOST_MOBS} mobs, or one against beasts."
    yield from (f"{plain(mob.name)} is still being built." for mob in mobs if mob.draft)
    yield from (
        f"There is no beast called {plain(key)}." for key in report.beasts if key not in content.beasts
    )
    if results == {"win"} and not beasts:
        yield "Not every mob can win. Report a draw instead."
    if report.rescue and not captives.could_rescue(mobs):
        yield "These mobs hold no captives of each other, so this was not a rescue."


def _side_faults(report: Report, side: ReportedSide, mob: Mob, mobs: Sequence[Mob]) -> Iterator[str]:
    by_id = {one.id: one for one in mobs}
    hurt, wrecked = [one.warrior for one in side.casualties], [one.vehicle for one in side.wrecks]
    fought = [*hurt, *(hit.warrior for hit in side.hits), *side.xp]
    if not (all(map(mob.find_warrior, fought)) and all(map(mob.find_vehicle, wrecked))):
        yield f"The report names someone who is no longer in {plain(mob.name)}. Report the battle again."
    for id in (*fought, *wrecked):
        member = mob.member(id)
        if id in side.absent or (member.captor is not None and id not in side.rescued):
            yield f"{plain(member.name)} was not in the battle, so can't have scored or been hurt."
        if (hurt + wrecked).count(id) > 1:
            yield f"{plain(member.name)} is listed as a casualty twice."
    for id in side.rescued:
        if not report.rescue or mob.member(id).captor not in by_id:
            yield f"{plain(mob.member(id).name)} can be rescued only in a rescue game against the captor."
    named = [(one.by.mob, one.by.warrior) for one in side.fallen.values()]
    for other, id_there in (*named, *((hit.mob, hit.target) for hit in side.hits)):
        if other is not None and (
            other not in by_id or (id_there is not None and not by_id[other].find(id_there))
        ):
            yield "The report names an enemy who was not in the battle."
