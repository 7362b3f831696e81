"""Step 1: injuries (MOB-10 to MOB-14)."""

from typing import Any

from rules.core.engine.table import Step
from rules.core.wording import plain
from rules.mobs import labels, ranks
from rules.mobs.battles.report import BONE_SAW, Cause, eater
from rules.mobs.content.parts import Injury
from rules.mobs.content.tables import InjuryResult, row_for
from rules.mobs.events import Eaten, Harmed
from rules.mobs.roster import LAST_STRAW, Member, Warrior
from rules.mobs.state import MobTable
from rules.mobs.steps.base import MobStep, bold
from rules.mobs.steps.harm import Keep, Tend, blamed_name, can_be_captured, culprit, standing_roll, title

ODDS_XP = 5
_MULTIPLE: tuple[tuple[InjuryResult, InjuryResult], ...] = (
    ("chest-wound", "leg-wound"),
    ("arm-wound", "head-wound"),
    ("blinded-in-one-eye", "gobsmacked"),
)
_WOUNDS: dict[InjuryResult, tuple[Injury, ...]] = {
    "chest-wound": ("chest",),
    "leg-wound": ("left-leg", "right-leg"),
    "arm-wound": ("left-arm", "right-arm"),
    "head-wound": ("head",),
    "blinded-in-one-eye": ("eye",),
    "old-battle-wound": ("old-wound",),
}


def result_of(table: MobTable, warrior: Warrior, roll: int, *, captors: bool) -> InjuryResult:
    result = row_for(table.content.tables.injuries, roll).result
    gets_away = "sneak-off" in warrior.skills or not captors
    return "full-recovery" if result == "captured" and gets_away else result


def is_fatal(warrior: Warrior) -> bool:
    """Armour stands in for the T of one who never had any (MOB-68)."""
    crushed = "chest" in warrior.injuries and warrior.stats["T"] == 0 < warrior.profile["T"]
    return crushed or warrior.injuries.count("old-wound") >= LAST_STRAW


class Injuries(MobStep, kind="injuries"):
    def run(self, table: MobTable) -> None:
        mob, books = self.mob(table), self.books(table)
        if books.side.fallen or books.side.eaten:
            self.head(table, "the fallen")
        self._lose_eaten_gear(table)
        for casualty in books.side.casualties:
            if not (warrior := mob.find_warrior(casualty.warrior)):
                continue
            # A D66 from the table shows that the players found him out of action there.
            if casualty.state == "down" and casualty.roll is None:
                out = self.roll(table, "down") <= 3
                self.note(table, f"🤕 {bold(warrior)} was Down, and {'stays' if out else 'gets'} "
                          f"{'down' if out else 'up'}.", "MOB-10")  # fmt: skip
                if not out:
                    continue
            books.hurt.append(warrior.id)
        table.then(DokTends(seat=self.seat), *(RollInjury(seat=self.seat, warrior=id) for id in books.hurt))

    def _lose_eaten_gear(self, table: MobTable) -> None:
        """A special character's gear is replaced (MOB-73, MOB-62)."""
        if not (beast := eater(table.state.beasts, table.content)):
            return
        for warrior in self.mob(table).warriors:
            if eaten := [item for item in warrior.gear if item.id in self.books(table).side.eaten]:
                warrior.hates += [beast.name] * (beast.name not in warrior.hates)
                lost = [] if warrior.special else eaten
                warrior.gear = [item for item in warrior.gear if item not in lost]
                what, gear = labels.gear_names(eaten, table.content), [item.id for item in lost]
                self.tell(table, Eaten, who=warrior.name, beast=beast.name, what=what, gear=gear)


class DokTends(Tend, kind="dok_tends"):
    SKILL, RULE = "Dok", "MOB-S61"

    def helpers(self, table: MobTable) -> int:
        return sum(dok.id not in self.books(table).hurt for dok in self.skilled(table, "dok"))

    def fallen(self, table: MobTable) -> list[int]:
        return self.books(table).hurt


class RollInjury(MobStep, kind="roll_injury"):
    warrior: int

    def run(self, table: MobTable) -> None:
        books = self.books(table)
        if not (warrior := self.mob(table).find_warrior(self.warrior)):
            return
        casualty, tended = books.side.fallen[warrior.id], warrior.id in books.second_roll
        sawn = casualty.by.weapon == BONE_SAW
        if casualty.roll is not None:
            Suffer(seat=self.seat, warrior=warrior.id, d66_roll=casualty.roll).run(table)
        elif tended == sawn:  # A Dok and a bone saw cancel out (MOB-R14).
            Suffer(seat=self.seat, warrior=warrior.id, d66_roll=self.d66(table, "injury")).run(table)
        else:
            rolls = self.d66(table, "injury"), self.d66(table, "injury")
            if sawn:
                self.note(table, f"🪚 The bone saw leaves {bold(warrior)} the lower of two rolls.", "MOB-65")
                table.then(Suffer(seat=self.seat, warrior=warrior.id, d66_roll=min(rolls)))
            else:
                self.note(table, f"🩹 {bold(warrior)} rolls twice.", "MOB-S61")
                table.then(KeepInjury(seat=self.seat, member=warrior.id, rolls=rolls))


class KeepInjury(Keep, kind="keep_injury"):
    RANKING = (
        "survives-against-the-odds", "impressive-scar", "full-recovery", "bitter-enmity", "gobsmacked",
        "old-battle-wound", "arm-wound", "leg-wound", "blinded-in-one-eye", "head-wound", "chest-wound",
        "multiple-injuries", "captured", "dead",
    )  # fmt: skip

    def result(self, table: MobTable, member: Member, roll: int) -> str:
        captors = can_be_captured(self, table, member.id)
        return result_of(table, self.mob(table).warrior(member.id), roll, captors=captors)

    def kept(self, roll: int) -> Step:
        return Suffer(seat=self.seat, warrior=self.member, d66_roll=roll)


class Suffer(MobStep, kind="suffer"):
    warrior: int
    d66_roll: int
    pit_fight: bool = False

    def run(self, table: MobTable) -> None:
        if not (warrior := self.mob(table).find_warrior(self.warrior)):
            return
        casualty = None if self.pit_fight else self.books(table).side.fallen[warrior.id]
        cause = casualty.by if casualty else None
        roll = self.d66_roll if self.pit_fight else standing_roll(self, table, warrior, self.d66_roll)
        captors = not self.pit_fight and can_be_captured(self, table, warrior.id)
        result = result_of(table, warrior, roll, captors=captors)
        parts = (
            _MULTIPLE[self.pick(table, "multiple injuries", 3)] if result == "multiple-injuries" else [result]
        )
        fields: dict[str, Any] = {"who": warrior.name, "typed": casualty.roll if casualty else None}
        told = " ".join([self._apply(table, warrior, part, cause, fields) for part in parts])
        if len(parts) > 1:
            told = f"{title(result)}. {told}"
        if result != row_for(table.content.tables.injuries, roll).result:
            told = f"He slips away. {told}"
        self.tell(table, Harmed, "MOB-11", is_vehicle=False, result=result, told=told, **fields)
        if warrior.special and table.state.charter.lasting_specials:
            table.state.special_injuries[warrior.type] = list(warrior.injuries)
        if result == "dead" or is_fatal(warrior):
            table.state.special_injuries.pop(warrior.type, None)
            self.lose(table, warrior, "died", "MOB-17", by=blamed_name(table, cause))
        elif warrior.id < 0 and warrior.captor is not None:
            self.lose(table, warrior, "quit", "MOB-61")

    def _apply(
        self,
        table: MobTable,
        warrior: Warrior,
        result: InjuryResult,
        cause: Cause | None,
        fields: dict[str, Any],
    ) -> str:
        """Returns its words, and adds to the event's `fields`."""
        state, content = table.state, table.content
        if wounds := _WOUNDS.get(result):
            wound = wounds[self.pick(table, "which side", len(wounds))]
            warrior.injuries.append(wound)
            return f"{content.marks[wound].name}. {content.marks[wound].text}"
        more = ""
        match result:
            case "gobsmacked":
                teef, enemy = self.roll(table, "gobsmacked"), culprit(self, table, cause)
                if enemy is not None:
                    state.books[enemy].earn("knocked-out teef", teef)
                    more += f" {plain(state.mobs[enemy].name)} gain {teef} income."
                if teef >= 4:
                    warrior.injuries.append("gobsmacked")
                    more += " He has -1 Ld."
            case "bitter-enmity":
                if hated := self._enemy(table, cause):
                    warrior.hates += [hated] * (hated not in warrior.hates)
                    fields["hates"], more = hated, f" He Hates {plain(hated)}."
            case "captured" if (enemy := culprit(self, table, cause)) is not None:
                warrior.captor, fields["captor"] = state.mobs[enemy].id, state.mobs[enemy].name
                return f"Captured by {plain(state.mobs[enemy].name)}."
            case "impressive-scar" if "Ld" in ranks.uncapped(warrior, content):
                warrior.profile["Ld"] += 1
                self.books(table).challengers.append(warrior.id)
                more = " He has +1 Ld."
            case "survives-against-the-odds" if not warrior.special:
                self.books(table).learn(warrior.id, ODDS_XP)
                more = f" He earns {ODDS_XP} XP."
        return f"{title(result)}.{more}"

    def _enemy(self, table: MobTable, cause: Cause | None) -> str | None:
        enemy = culprit(self, table, cause)
        if enemy is None:
            return table.content.beasts[cause.beast].name if cause and cause.beast else None
        mob = table.state.mobs[enemy]
        return mob.name if self.roll(table, "enmity") <= 3 else table.content.factions[mob.faction].name
