"""Hits, damage rolls and mechanic points."""

from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import counted, option, percent
from rules.grand_prix import odds
from rules.grand_prix.asking import MECHANIC, NO, small_choice
from rules.grand_prix.events.damage import Damaged, DamageRolled, Destroyed, Patched, Struck
from rules.grand_prix.phases.manoeuvre import Manoeuvre
from rules.grand_prix.position import Position, Race
from rules.grand_prix.showing.sheets import damage_words, harm_words
from rules.grand_prix.state import Racer
from rules.grand_prix.team import LastingDamage

BODYWORK = 1


class Penetrate(Step, kind="penetrate"):
    seat: Seat
    by: Seat
    strength: int
    hits: int = 1

    def run(self, table: Race) -> None:
        racer = table.state.racers[self.seat]
        jinked, racer.jinking = racer.jinking, False
        if not (racer.running and self.hits):
            return
        racer.last_hit_by = self.by
        armour = racer.team.chassis(table.content).armour
        totals = [die + self.strength - jinked for die in table.roll("penetration", 6, self.hits, self.by)]
        through = sum(total > armour for total in totals)
        racer.rattled |= armour in totals
        table.emit(
            Struck(
                seat=self.seat,
                strength=self.strength,
                armour=armour,
                jinked=jinked,
                rattled=armour in totals,
                through=through,
                rules=["GP-25"] * jinked,
            )
        )
        table.then(*(RollDamage(seat=self.seat) for _ in range(through)))


class RollDamage(Step, kind="roll_damage"):
    seat: Seat

    def run(self, table: Race) -> None:
        racer = table.state.racers[self.seat]
        if not racer.running:
            return
        result = max(table.roll("damage", 6, 1 + racer.team.chassis(table.content).skims, self.seat))
        if racer.team.pools["mechanic"]:
            table.emit(DamageRolled(seat=self.seat, result=table.content.damage_row(result).name.lower()))
            table.then(OfferPatch(seat=self.seat, result=result))
        else:
            suffer(table, racer, result)


class OfferPatch(Asks, kind="offer_patch"):
    seat: Seat
    result: int

    def _spends(self, at: Position) -> range:
        return range(min(self.result, at.state.racers[self.seat].team.pools["mechanic"]), 0, -1)

    def to_survive(self, at: Position) -> str:
        """The answer that spends the fewest points and keeps the vehicle, if it is at stake."""
        row = at.content.damage_row
        saving = [n for n in self._spends(at) if n == self.result or not row(self.result - n).destroys]
        return str(saving[-1]) if saving and row(self.result).destroys else NO

    def question(self, table: Race) -> Choose | None:
        racer, content = table.state.racers[self.seat], table.content
        if not racer.running:
            return None
        spends, chance = self._spends(table), odds.chance(table, racer)

        def outcome(spent: int) -> str:
            return (
                damage_words(content.damage_row(self.result - spent)) if spent < self.result else "No damage"
            )

        best = min([0, *spends], key=lambda spent: odds.patch_cost(content, self.result, spent))
        held = counted(racer.team.pools["mechanic"], "mechanic point")
        return small_choice(
            table,
            racer,
            MECHANIC,
            "patch the damage or take it",
            f"You have {held}. They work if you pass a test ({percent(chance)}), and are gone either way.",
            [*(option(str(n), f"Spend {n}", outcome(n)) for n in spends), option(NO, "Take it", outcome(0))],
            str(best) if best else NO,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        racer = table.state.racers[seat]
        if answer == NO:
            suffer(table, racer, self.result)
        else:
            racer.team.pools["mechanic"] -= int(answer)
            table.then(PatchTest(seat=seat, result=self.result, spent=int(answer)))


class PatchTest(Manoeuvre, kind="patch_test"):
    RULES, WHY, STAKE = ("GP-6",), "patch", "the damage is not lowered"

    result: int
    spent: int

    def vital(self, at: Position) -> bool:
        return at.content.damage_row(self.result).destroys

    def passed(self, table: Race, racer: Racer) -> None:
        left, result = racer.team.pools["mechanic"], self.result - self.spent
        table.emit(Patched(seat=self.seat, spent=self.spent, left=left, worked=True, clean=not result))
        if result:
            suffer(table, racer, result)

    def failed(self, table: Race, racer: Racer) -> None:
        table.emit(Patched(seat=self.seat, spent=self.spent, left=racer.team.pools["mechanic"], worked=False))
        suffer(table, racer, self.result)


def suffer(table: Race, racer: Racer, result: int) -> None:
    content, team = table.content, racer.team
    row, harm = content.damage_row(result), LastingDamage(result=result)
    if row.destroys:
        racer.lost, racer.airborne, team.wrecked = "destroyed", False, True
        by = racer.last_hit_by
        if by is not None:
            table.state.racers[by].kills += 1
        table.emit(Destroyed(seat=racer.seat, by=by, rules=[] if by is None else ["GP-R19"]))
        return
    if row.weapon and (places := list(team.weapons(content))):
        harm.weapon = table.pick("weapon", places, racer.seat)
    elif row.weapon:
        harm = LastingDamage(result=BODYWORK)
    team.damage.append(harm)
    racer.gear = min(racer.gear, team.top_gear(content))
    instead = ", as it has no weapon to lose" * (harm.result != result)
    table.emit(Damaged(seat=racer.seat, result=harm_words(team, harm, content) + instead))
