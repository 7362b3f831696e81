"""Step 2, retirements and succession, and the pit fights that step 4 can bring (MOB-15, MOB-18, MOB-37)."""

from rules.mobs import ranks
from rules.mobs.events import Crowned
from rules.mobs.roster import VETERAN_XP, Warrior
from rules.mobs.state import MobTable
from rules.mobs.steps.base import MobStep, bold
from rules.mobs.steps.injuries import Suffer


class Partings(MobStep, kind="partings"):
    def run(self, table: MobTable) -> None:
        for warrior in list(self.mob(table).warriors):
            hurts = len(warrior.serious_injuries)
            if warrior.id < 0:
                continue
            if warrior.special and hurts:
                if self.roll(table, "loyalty") - hurts <= 0:
                    self.lose(table, warrior, "quit", "MOB-63")
                else:
                    self.note(table, f"🤝 {bold(warrior)} stays, despite his injuries.", "MOB-63")
            elif warrior.xp >= VETERAN_XP:
                if self.roll(table, "retirement", 2) + hurts > warrior.stats["Ld"]:
                    self.lose(table, warrior, "retired", "MOB-15")
                else:
                    self.note(table, f"💪 {bold(warrior)} is not ready to retire.", "MOB-15")
        table.then(Succession(seat=self.seat))


class Succession(MobStep, kind="succession"):
    """Heirs who tie fight in turn, and the winner of each fight meets the next."""

    claimants: tuple[int, ...] = ()

    def run(self, table: MobTable) -> None:
        mob, content = self.mob(table), table.content
        if ranks.boss(mob, content):
            return
        standing = [w for id in self.claimants if (w := mob.find_warrior(id))] or ranks.heirs(mob, content)
        if len(standing) > 1:
            loser = pit_fight(self, table, *standing[:2])
            table.then(Succession(seat=self.seat, claimants=tuple(w.id for w in standing if w is not loser)))
        elif standing:
            ranks.crown(mob, standing[0], content)
            self.tell(table, Crowned, "MOB-18", who=standing[0].name)


class Dispute(MobStep, kind="dispute"):
    challenger: int

    def run(self, table: MobTable) -> None:
        mob, content = self.mob(table), table.content
        boss, rival = ranks.boss(mob, content), mob.find_warrior(self.challenger)
        if not boss or not rival or ranks.role(rival, content) not in ("specialist", "troop"):
            return
        if rival.stats["Ld"] <= boss.stats["Ld"] or (boss.captor, rival.captor) != (None, None):
            return
        if "oo-said-dat" in boss.skills:
            silenced = self.roll(table, "'Oo Said Dat?", 2) <= boss.stats["Ld"]
            verb = "silences" if silenced else "fails to silence"
            self.note(table, f"📣 {bold(boss)} {verb} {bold(rival)}.", "MOB-O11")
            if silenced:
                return
        if pit_fight(self, table, rival, boss) is boss:
            ranks.crown(mob, rival, content)
            self.tell(table, Crowned, "MOB-37", who=rival.name, beat=boss.name)


def pit_fight(step: MobStep, table: MobTable, one: Warrior, other: Warrior) -> Warrior:
    """Returns the loser, whose injury roll comes next if he is due one (MOB-O7)."""
    wounds = [max(1, one.stats["W"]), max(1, other.stats["W"])]
    while all(wounds):
        first, second = (step.roll(table, "pit fight") + fighter.stats["WS"] for fighter in (one, other))
        if first != second:
            wounds[first > second] -= 1
    winner, loser = (one, other) if wounds[0] else (other, one)
    step.note(table, f"🥊 {bold(winner)} beats {bold(loser)} in a pit fight for the lead.", "MOB-O7")
    if not step.skilled(table, "break-it-up"):
        if step.roll(table, "pit fight injury") <= 3:
            table.then(PitInjury(seat=step.seat, warrior=loser.id))
            step.note(table, f"🤕 {bold(loser)} is hurt.", "MOB-O7")
        else:
            step.note(table, f"🤕 {bold(loser)} walks it off.", "MOB-O7")
    return loser


class PitInjury(MobStep, kind="pit_injury"):
    warrior: int

    def run(self, table: MobTable) -> None:
        self.books(table).hurt.append(self.warrior)
        Suffer(seat=self.seat, warrior=self.warrior, d66_roll=self.d66(table, "injury"), pit_fight=True).run(
            table
        )
