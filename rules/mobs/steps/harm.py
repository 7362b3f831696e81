"""What injuries and vehicle damage have in common: a D66, who is to blame, and a second roll to choose from."""

from typing import ClassVar

from rules.core.engine.decisions import Choose
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import option
from rules.mobs import labels
from rules.mobs.battles.report import Cause
from rules.mobs.roster import Member
from rules.mobs.state import MobTable
from rules.mobs.steps.base import MobChoice, MobStep, bold


def title(result: str) -> str:
    small = {"in", "the", "against"}
    words = " ".join(word if word in small else word.capitalize() for word in result.split("-"))
    return words.replace("Ard ", "'Ard ")


def culprit(step: MobStep, table: MobTable, cause: Cause | None) -> Seat | None:
    """The mob responsible, else the only opponent, else a random one. None for a pit fight or a beast (MOB-R8)."""
    rivals = table.state.rivals(step.seat)
    if cause is None or cause.beast or not rivals:
        return None
    blamed = table.state.seat_of(cause.mob)
    return blamed if blamed in rivals else rivals[step.pick(table, "who is blamed", len(rivals))]


def can_be_captured(step: MobStep, table: MobTable, id: int) -> bool:
    """Only a mob takes captives (MOB-R8)."""
    return bool(table.state.rivals(step.seat)) and not step.books(table).side.fallen[id].by.beast


def standing_roll(step: MobStep, table: MobTable, member: Member, roll: int) -> int:
    """The D66 that counts. An undo is for mending a report, and never wins a second try (MOB-H5)."""
    books = step.books(table)
    if books.side.fallen[member.id].roll is not None:
        books.d66[member.id] = roll
    if (stands := books.d66.setdefault(member.id, roll)) != roll:
        step.note(table, f"↩️ {bold(member)} rolled {stands} before the undo, and that stands.", "MOB-H5")
    return stands


def blamed_name(table: MobTable, cause: Cause | None) -> str:
    seat = table.state.seat_of(cause.mob) if cause else None
    if cause is None or seat is None:
        return f"the {table.content.beasts[cause.beast].name}" if cause and cause.beast else ""
    mob = table.state.mobs[seat]
    warrior = mob.find_warrior(cause.warrior)
    return f"{warrior.name} of {mob.name}" if warrior else mob.name


class Tend(MobChoice):
    """A skill gives some of the fallen a second roll, declared first. With enough to go round, nobody is asked."""

    SKILL: ClassVar[str]
    RULE: ClassVar[str]

    def helpers(self, table: MobTable) -> int:
        raise NotImplementedError

    def fallen(self, table: MobTable) -> list[int]:
        raise NotImplementedError

    def question(self, table: MobTable) -> Choose | None:
        mob, books, fallen = self.mob(table), self.books(table), self.fallen(table)
        left = self.helpers(table) - sum(id in books.second_roll for id in fallen)
        waiting = [
            member
            for id in fallen
            if id not in books.second_roll and books.side.fallen[id].roll is None and (member := mob.find(id))
        ]
        if left <= 0 or not waiting:
            return None
        waiting.sort(key=lambda one: one.worth + getattr(one, "xp", 0) / 10, reverse=True)
        return self.choose(
            f"put your {self.SKILL} to work",
            f"Your {self.SKILL} lets one of these roll twice, and you keep either result.",
            [
                option(str(one.id), one.name, f"{labels.type_name(one, table.content)}, worth {one.worth}")
                for one in (waiting[:1] if len(waiting) <= left else waiting)
            ],
        )

    def answered(self, table: MobTable, answer: str) -> None:
        self.books(table).second_roll.append(int(answer))
        self.note(
            table, f"🩹 The {self.SKILL} sees to {bold(self.mob(table).member(int(answer)))}.", self.RULE
        )
        table.then(self)


class Keep(MobChoice):
    """One of two D66."""

    RANKING: ClassVar[tuple[str, ...]]
    """Every result, from the best to the worst."""

    member: int
    rolls: tuple[int, int]

    def result(self, table: MobTable, member: Member, roll: int) -> str:
        raise NotImplementedError

    def kept(self, roll: int) -> Step:
        raise NotImplementedError

    def question(self, table: MobTable) -> Choose | None:
        if not (member := self.mob(table).find(self.member)):
            return None
        stands = self.books(table).d66.get(member.id)
        rolls = self.rolls if stands is None else (stands,)
        results = {self.result(table, member, roll): roll for roll in rolls}
        best_first = sorted(results, key=self.RANKING.index)
        options = [option(str(results[result]), title(result)) for result in best_first]
        return self.choose("keep one roll", f"Pick what happens to {bold(member)}.", options)

    def answered(self, table: MobTable, answer: str) -> None:
        table.then(self.kept(int(answer)))
