"""Step 4: experience, advances and skills (MOB-30 to MOB-36)."""

from rules.core.engine.decisions import Choose
from rules.core.wording import listed, option
from rules.mobs import labels, ranks
from rules.mobs.content.parts import Advance, Stat
from rules.mobs.content.tables import row_for
from rules.mobs.events import Advanced, Gain, Learned
from rules.mobs.roster import Warrior
from rules.mobs.state import MobTable
from rules.mobs.steps.base import NO, YES, MobChoice, MobStep, bold
from rules.mobs.steps.leading import Dispute, Succession

_MOST_USEFUL: tuple[Stat, ...] = ("T", "W", "BS", "WS", "S", "A", "I", "M", "Ld")
_JUST_CHOOSE = 2
"""With no more than this many of a table's skills left, none is rolled for."""


def _faces(table: MobTable, warrior: Warrior, key: str) -> dict[int, str]:
    """The skills of this table that he can still take, by die face."""
    content = table.content
    skills = enumerate(content.skill_tables[key].skills, 1)
    return {face: one for face, one in skills if ranks.can_learn(warrior, one, content)}


class Experience(MobStep, kind="experience"):
    def run(self, table: MobTable) -> None:
        mob, books = self.mob(table), self.books(table)
        self.head(table, "experience and income")
        row = row_for(table.content.tables.underdog, table.state.gap(self.seat))
        bonus = row.win if books.side.result == "win" else row.lose
        for warrior in mob.warriors:
            if warrior.id in books.fielded and not warrior.special:
                books.learn(warrior.id, self.roll(table, "surviving") + bonus)
        Improve(seat=self.seat).grant(table, bonus)
        table.then(Improve(seat=self.seat))


class Improve(MobStep, kind="improve"):
    """Comes round until nothing is due, since a pit fight can earn XP and an advance can start one."""

    def run(self, table: MobTable) -> None:
        books = self.books(table)
        self.grant(table)
        if due := next((w for w in self.mob(table).warriors if w.advances_due and w.captor is None), None):
            due.advances_due -= 1
            table.then(RollAdvance(seat=self.seat, warrior=due.id), self)
        elif books.challengers:
            challenger = books.challengers[0]
            books.challengers = [id for id in books.challengers if id != challenger]
            table.then(Dispute(seat=self.seat, challenger=challenger), self)
        else:
            table.then(Succession(seat=self.seat))

    def grant(self, table: MobTable, underdog: int = 0) -> None:
        books, content = self.books(table), table.content
        earners = [w for w in self.mob(table).warriors if w.id in books.xp and not w.special]
        types, gains = [warrior.type for warrior in earners], []
        for warrior in earners:
            ranks.gain_xp(warrior, xp := max(0, books.xp[warrior.id]), content)
            gains.append(Gain(who=warrior.name, xp=xp, total=warrior.xp))
        books.xp = {}
        if gains:
            self.tell(table, Learned, *["MOB-32"] * bool(underdog), gains=gains, underdog=underdog)
        for warrior, was in zip(earners, types, strict=True):
            if warrior.type != was:
                self.note(
                    table, f"🎓 {bold(warrior)} is now a {labels.type_name(warrior, content)}.", "MOB-O3"
                )


class OfWarrior(MobStep):
    warrior: int

    def him(self, table: MobTable) -> Warrior | None:
        return self.mob(table).find_warrior(self.warrior)

    def raise_stat(self, table: MobTable, warrior: Warrior, stat: Stat, *rules: str) -> None:
        warrior.profile[stat] += 1
        if stat == "Ld":
            self.books(table).challengers.append(warrior.id)
        self.tell(table, Advanced, *rules, who=warrior.name, gained=f"+1 {stat}")

    def row(self, table: MobTable, total: int) -> Advance:
        return row_for(table.content.factions[self.mob(table).faction].advances, total)

    def advance(self, table: MobTable, warrior: Warrior, total: int) -> None:
        row, room = self.row(table, total), ranks.uncapped(warrior, table.content)
        if row.stats and room:
            stats = (
                row.stats[::-1] if len(row.stats) > 1 and self.roll(table, "which stat") > 3 else row.stats
            )
            if stat := next((one for one in stats if one in room), None):
                self.raise_stat(table, warrior, stat, *["MOB-35"] * (stat != stats[0]))
            else:
                self.note(table, f"📈 {bold(warrior)} can't raise {listed(stats, 'or')} further.", "MOB-35")
                table.then(PickStat(seat=self.seat, warrior=warrior.id))
        else:
            self.note(table, f"📈 {bold(warrior)} earns a skill.", "MOB-35" if row.stats else "MOB-34")
            table.then(PickTable(seat=self.seat, warrior=warrior.id, any_table=row.any_table))


class RollAdvance(OfWarrior, kind="roll_advance"):
    def run(self, table: MobTable) -> None:
        if warrior := self.him(table):
            total = self.roll(table, "advance", 2)
            if "rizin-star" in warrior.skills:
                self.note(table, f"🌟 {bold(warrior)} rolls {total} for an advance.", "MOB-S66")
                table.then(RizinStar(seat=self.seat, warrior=warrior.id, total=total))
            else:
                self.advance(table, warrior, total)


class RizinStar(OfWarrior, MobChoice, kind="rizin_star"):
    total: int

    def question(self, table: MobTable) -> Choose | None:
        if not (warrior := self.him(table)):
            return None
        stats = self.row(table, self.total).stats
        gain = f"+1 {listed(stats, 'or')}" if stats else "a skill"
        hint = f"{bold(warrior)} is a Rizin' Star, and has rolled {gain}. A reroll is final."
        return self.choose("keep or reroll an advance", hint, [option(NO, "Keep it"), option(YES, "Reroll")])

    def answered(self, table: MobTable, answer: str) -> None:
        total = self.roll(table, "advance reroll", 2) if answer == YES else self.total
        self.advance(table, self.mob(table).warrior(self.warrior), total)


class PickStat(OfWarrior, MobChoice, kind="pick_stat"):
    def question(self, table: MobTable) -> Choose | None:
        if not (warrior := self.him(table)) or not (room := ranks.uncapped(warrior, table.content)):
            return None
        hint = f"Raise any stat of {bold(warrior)}: {labels.stat_line(warrior)}."
        options = [option(stat, f"+1 {stat}") for stat in room]
        return self.choose("raise a stat", hint, options, min(room, key=_MOST_USEFUL.index))

    def answered(self, table: MobTable, answer: str) -> None:
        stat = next(one for one in _MOST_USEFUL if one == answer)
        self.raise_stat(table, self.mob(table).warrior(self.warrior), stat, "MOB-35")


class PickTable(OfWarrior, MobChoice, kind="pick_table"):
    any_table: bool

    def _open(self, table: MobTable, warrior: Warrior) -> list[str]:
        content = table.content
        access = content.factions[self.mob(table).faction].types
        own = access[warrior.type]
        others = [key for keys in access.values() for key in keys if not content.skill_tables[key].optional]
        return [
            key
            for key in dict.fromkeys([*own, *(others if self.any_table else ())])
            if _faces(table, warrior, key)
            and (table.state.charter.boss_skills or not content.skill_tables[key].optional)
        ]

    def question(self, table: MobTable) -> Choose | None:
        if not (warrior := self.him(table)) or not (keys := self._open(table, warrior)):
            return None
        content = table.content
        options = [
            option(key, content.skill_tables[key].name, content.skill_tables[key].blurb) for key in keys
        ]
        drives = any(vehicle.driver == warrior.id for vehicle in self.mob(table).vehicles)
        default = next((key for key in ("driving" if drives else "dakka", "ferocity") if key in keys), None)
        hint = (
            f"{bold(warrior)} the {labels.type_name(warrior, content)} has earned a skill. "
            "Pick a table, and I'll roll two for you to choose from."
        )
        return self.choose("pick a skill table", hint, options, default)

    def answered(self, table: MobTable, answer: str) -> None:
        warrior = self.mob(table).warrior(self.warrior)
        faces = _faces(table, warrior, answer)
        offered = list(faces.values())
        if len(faces) > _JUST_CHOOSE:
            offered = [self._roll(table, faces), self._roll(table, faces)]
            if offered[0] == offered[1]:
                # Rerolling a double can only add to the choice, so nobody is asked.
                offered[1] = self._roll(table, faces)
            name = table.content.skill_tables[answer].name
            self.note(table, f"-# {bold(warrior)} rolls on {name}.", "MOB-36")
        table.then(PickSkill(seat=self.seat, warrior=warrior.id, skills=list(dict.fromkeys(offered))))

    def _roll(self, table: MobTable, faces: dict[int, str]) -> str:
        while (face := self.roll(table, "skill")) not in faces:
            pass
        return faces[face]


class PickSkill(OfWarrior, MobChoice, kind="pick_skill"):
    skills: list[str]

    def question(self, table: MobTable) -> Choose | None:
        if not (warrior := self.him(table)):
            return None
        known = table.content.skills
        keys = [key for key in self.skills if ranks.can_learn(warrior, key, table.content)]
        told = [f"**{known[key].name}**: {known[key].text}" for key in keys]
        hint = "\n".join([f"Pick a skill for {bold(warrior)}.", *told])
        return (
            self.choose("pick a skill", hint, [option(key, known[key].name) for key in keys])
            if keys
            else None
        )

    def answered(self, table: MobTable, answer: str) -> None:
        warrior = self.mob(table).warrior(self.warrior)
        warrior.skills.append(answer)
        self.tell(table, Advanced, "MOB-36", who=warrior.name, gained=table.content.skills[answer].name)
