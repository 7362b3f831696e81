"""Visits to the Dok and the Mek (MOB-O8, MOB-O9), or to a special character who does their work."""

from typing import Literal, cast, get_args

from rules.core.engine.decisions import Choose
from rules.core.wording import option, plain
from rules.mobs import labels
from rules.mobs.content.parts import Area, Injury, VehicleJob, WeaponJob
from rules.mobs.roster import LAST_STRAW, UPGRADE, Item, Mob, Vehicle, Warrior, in_teef
from rules.mobs.state import MobTable
from rules.mobs.steps.base import BACK, NO, YES, MobChoice, MobStep, bold
from rules.mobs.steps.injuries import is_fatal
from rules.mobs.steps.leading import Succession

Who = Literal["dok", "surgery", "mek", "workshop"]
FREE: tuple[Who, ...] = ("surgery", "workshop")
BODGED, REROLL = "bodged", "reroll"

_AREAS: dict[Injury, Area] = {
    "chest": "body", "old-wound": "body", "head": "head", "eye": "eye",
    "left-arm": "arm", "right-arm": "arm", "left-leg": "leg", "right-leg": "leg",
}  # fmt: skip
_WEAPON_JOBS: dict[str, tuple[WeaponJob, ...]] = {
    "hand": ("kustom-strength",),
    **dict.fromkeys(("pistol", "gun", "big-gun"), get_args(WeaponJob)),
}

Subject = Warrior | Vehicle | Item


def repairs(subject: Subject) -> list[str]:
    """What is wrong with it that a visit can put right."""
    if isinstance(subject, Warrior):
        return list(dict.fromkeys(subject.serious_injuries))
    if isinstance(subject, Vehicle):
        return list(dict.fromkeys(one for one in subject.damage if one != "ard-looking"))
    return [BODGED] * subject.bodged


def _faults(subject: Subject, who: Who) -> list[str]:
    """A Deffkopta Mek repairs only his kopta (MOB-66)."""
    return [] if who == "workshop" and isinstance(subject, Item) else repairs(subject)


def _jobs(table: MobTable, mob: Mob, subject: Subject, who: Who) -> list[str]:
    """The paid Mek only mends a special character's weapon, whose kustom jobs are its owner's affair."""
    fixed = who == "mek" and any(one.special and subject in one.gear for one in mob.members)
    if isinstance(subject, Warrior) or fixed:
        return repairs(subject)
    kustom = (
        get_args(VehicleJob)
        if isinstance(subject, Vehicle)
        else _WEAPON_JOBS.get(table.content.gear[subject.key].kind, ())
    )
    return [*_faults(subject, who), *(job for job in kustom if job not in subject.kustom)]


def subjects(step: MobStep, table: MobTable, who: Who) -> list[tuple[Subject, str]]:
    """What can still be taken to him this post-game, each with its name. What needs mending comes first."""
    mob, content, visits = step.mob(table), table.content, step.books(table).visits
    here = [member for member in mob.members if member.captor is None]
    staff = [
        w for w in here if isinstance(w, Warrior) and w.special and content.specials[w.type].service == who
    ]
    if (not staff if who in FREE else not mob.hoard) or (who == "workshop" and who in visits.values()):
        return []
    found: list[tuple[Subject, str]]
    if who in ("dok", "surgery"):
        home = [one for one in here if one.id not in step.books(table).searchers]
        found = [(one, one.name) for one in home if isinstance(one, Warrior) and not one.special]
    else:
        ids = {one.id for one in staff}
        holders = [
            one
            for one in here
            if ({one.id, getattr(one, "owner", None)} & ids if who == "workshop" else not one.special)
        ]
        found = [(one, one.name) for one in holders if isinstance(one, Vehicle)]
        for item, holder in sorted(mob.items(), key=lambda held: -held[0].cost):
            tinkered = who == "mek" or (holder is not None and content.gear[item.key].kind != "hand")
            if tinkered and (holder is None or holder in (here if who == "mek" else holders)):
                whose = f"{holder.name}'s" if holder else "Spare"
                found.append((item, f"{whose} {content.gear[item.key].name.lower()}"))
    open_to = [(one, name) for one, name in found if one.id not in visits and _jobs(table, mob, one, who)]
    return sorted(open_to, key=lambda pair: not repairs(pair[0]))


class Visit(MobChoice, kind="visit"):
    who: Who

    def question(self, table: MobTable) -> Choose | None:
        if not (waiting := subjects(self, table, self.who)):
            return None
        odds = {
            "dok": "His fee is D6 teef, and you see it first. He cures 4 times in 6, and botches 1.",
            "surgery": "It is free. He cures 3 times in 6, and botches 2.",
            "mek": "His fee is D6 teef, and you see it first. He does the job 3 times in 6, and bodges 1.",
            "workshop": "It is free, once a battle. He does the job 2 times in 6, and bodges 2.",
        }
        options = [
            option(str(one.id), name, labels.mark_names(repairs(one), table.content)) for one, name in waiting
        ]
        task = "pick a patient" if self.who in ("dok", "surgery") else "pick something to work on"
        return self.choose(task, odds[self.who], [*options, option(BACK, "Back")])

    def unattended(self, decision: Choose) -> str:
        return BACK

    def answered(self, table: MobTable, answer: str) -> None:
        if answer != BACK:
            table.then(PickJob(seat=self.seat, who=self.who, subject=int(answer)))


class PickJob(MobChoice, kind="pick_job"):
    who: Who
    subject: int

    def _found(self, table: MobTable) -> tuple[Subject, str] | None:
        return next((pair for pair in subjects(self, table, self.who) if pair[0].id == self.subject), None)

    def question(self, table: MobTable) -> Choose | None:
        if not (found := self._found(table)):
            return None
        marks, (subject, name) = table.content.marks, found
        mend = "Cure" if isinstance(subject, Warrior) else "Repair"
        options = [
            option(
                job,
                f"{mend} {marks[job].name}" if job in repairs(subject) else marks[job].name,
                marks[job].text,
            )
            for job in _jobs(table, self.mob(table), subject, self.who)
        ]
        back = [option(BACK, "Back")] * (len(options) > 1)
        return self.choose("pick the job", f"What does **{plain(name)}** need?", [*options, *back])

    def unattended(self, decision: Choose) -> str:
        return BACK

    def answered(self, table: MobTable, answer: str) -> None:
        if answer != BACK and (found := self._found(table)):
            self.books(table).visits[self.subject] = self.who
            work = Operate(seat=self.seat, who=self.who, subject=self.subject, name=found[1], job=answer)
            table.then(work if self.who in FREE else PayFee.quoted(table, work))


class Operate(MobStep, kind="operate"):
    who: Who
    subject: int
    name: str
    job: str
    fee: int = 0

    def run(self, table: MobTable) -> None:
        mob = self.mob(table)
        subject = mob.find(self.subject) or next((i for i, _ in mob.items() if i.id == self.subject), None)
        if subject is None or self.job not in _jobs(table, mob, subject, self.who) or self.fee > mob.hoard:
            return
        roll = max(1, self.roll(table, "the outcome") - (self.who in FREE))
        if isinstance(subject, Warrior):
            mob.pay(self.fee, "The Dok")
            self.note(table, f"🩺 {bold(subject)}: {self._surgery(table, subject, roll)}", "MOB-O8")
            if is_fatal(subject):
                self.lose(table, subject, "died", "MOB-13", by="the Dok")
                table.then(Succession(seat=self.seat))
        else:
            mob.pay(0 if roll == 3 else self.fee, "The Mek")
            self.note(table, f"🔩 **{plain(self.name)}**: {self._tinkering(table, subject, roll)}", "MOB-O9")
            if isinstance(subject, Vehicle) and subject.damage.count("unreliable") >= LAST_STRAW:
                self.lose(table, subject, "destroyed", "MOB-27", by="the Mek")

    def _surgery(self, table: MobTable, warrior: Warrior, roll: int) -> str:
        if roll == 1:
            warrior.injuries.append("old-wound")
            return "Botched. He has a new Old Battle Wound."
        area = next(area for injury, area in _AREAS.items() if injury == self.job)
        if roll == 3:
            others = [one for one in get_args(Area) if one != area]
            area = others[self.pick(table, "which part", len(others))]
        part = table.content.bioniks[area].names[self.pick(table, "bionik", 6)]
        warrior.bioniks += [part] * (part not in warrior.bioniks)
        if roll == 3:
            return f"The wrong part. He gets {part}, and no cure."
        warrior.injuries = [injury for injury in warrior.injuries if injury != self.job]
        warrior.cost += UPGRADE
        warrior.recovering = warrior.recovering or roll == 2
        return f"{table.content.marks[self.job].name} cured with {part}.{' He misses a battle.' if roll == 2 else ''}"

    def _tinkering(self, table: MobTable, subject: Vehicle | Item, roll: int) -> str:
        marks, faults = table.content.marks, _faults(subject, self.who)
        if roll == 1:
            if isinstance(subject, Item):
                subject.bodged = True
                return f"Bodged. {marks[BODGED].text}"
            subject.damage.append("unreliable")
            return "Bodged. It is Unreliable."
        if roll == 3 or (roll == 2 and not faults):
            return (
                "Nothing gets done, and there is no fee." if roll == 3 else "He repairs what was not broken."
            )
        job = faults[self.pick(table, "which repair", len(faults))] if roll == 2 else self.job
        if job not in faults:
            cast(list[str], subject.kustom).append(job)
            subject.cost += UPGRADE
            return f"{marks[job].name} fitted. {marks[job].text}"
        if isinstance(subject, Item):
            subject.bodged = False
        else:
            subject.damage = [one for one in subject.damage if one != job]
        return f"{marks[job].name} repaired."


class PayFee(MobChoice, kind="pay_fee"):
    work: Operate
    haggled: bool = False

    @classmethod
    def quoted(cls, table: MobTable, work: Operate, *, haggled: bool = False) -> "PayFee":
        fee, is_dok = work.roll(table, "the fee"), work.who == "dok"
        text = f"-# The {'Dok' if is_dok else 'Mek'} wants {in_teef(fee)} for {plain(work.name)}."
        work.note(table, text, "MOB-O8" if is_dok else "MOB-O9")
        return cls(seat=work.seat, work=work.model_copy(update={"fee": fee}), haggled=haggled)

    def question(self, table: MobTable) -> Choose:
        fee, hoard = self.work.fee, self.mob(table).hoard
        options = [option(YES, f"Pay {in_teef(fee)}")] if fee <= hoard else []
        if not self.haggled and fee > 1 and self.skilled(table, "ow-much"):
            haggle = option(REROLL, "'Ow much!?", "Reroll the fee. The new one stands.")
            options.insert(0 if fee > 3 else len(options), haggle)
        hint = f"You have {in_teef(hoard)}. Whether or not you pay, this is the only visit until the next battle."
        return self.choose("pay or walk away", hint, [*options, option(NO, "Walk away")])

    def unattended(self, decision: Choose) -> str:
        return NO

    def answered(self, table: MobTable, answer: str) -> None:
        if answer == NO:
            self.note(table, "-# The fee goes unpaid, and nothing is done.")
        else:
            table.then(self.work if answer == YES else PayFee.quoted(table, self.work, haggled=True))
