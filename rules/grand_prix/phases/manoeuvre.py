"""The manoeuvre test (GP-17), and the skill points that can save it (GP-5)."""

from typing import ClassVar

from rules.core.engine import combat
from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose
from rules.core.model import Seat
from rules.core.wording import counted, option
from rules.grand_prix import odds
from rules.grand_prix.asking import NO, SKILL, YES, small_choice
from rules.grand_prix.events.driving import TEST_DIE, SkillSpent, Tested, Why
from rules.grand_prix.position import Position, Race
from rules.grand_prix.state import Racer


class Manoeuvre(Asks):
    """It runs once to roll, and again with a `gap` if skill points could close that."""

    RULES: ClassVar[tuple[str, ...]] = ()
    WHY: ClassVar[Why]
    MODIFIER: ClassVar[int] = 0
    STAKE: ClassVar[str] = "you go out of control"

    seat: Seat
    gap: int = 0

    def passed(self, table: Race, racer: Racer) -> None:
        pass

    def failed(self, table: Race, racer: Racer) -> None:
        raise NotImplementedError

    def vital(self, at: Position) -> bool:
        """Whether failing it ends the race."""
        return False

    def worth_it(self, at: Position, limit: int) -> bool:
        return self.gap <= limit or self.vital(at)

    def throw(self, table: Race, racer: Racer) -> int:
        """Returns how far short it fell."""
        need = odds.need(table, racer, racer.gear, self.MODIFIER)
        if need <= 1:
            return 0
        [roll] = table.roll(TEST_DIE, 6, seat=self.seat)
        passed = bool(combat.confirmed(table, TEST_DIE, need, [roll], self.seat))
        rules = [*self.RULES, *(["GP-18", "GP-R4"] if need == odds.HARDEST else [])]
        table.emit(Tested(seat=self.seat, why=self.WHY, need=need, passed=passed, rules=rules))
        return 0 if passed else need - roll

    def run(self, table: Race) -> None:
        racer = table.state.racers[self.seat]
        if not racer.running:
            return
        if self.gap:
            super().run(table)
        elif not (gap := self.throw(table, racer)):
            self.passed(table, racer)
        elif gap <= racer.team.pools["skill"]:
            table.then(self.model_copy(update={"gap": gap}))
        else:
            self.failed(table, racer)

    def question(self, table: Race) -> Choose:
        racer = table.state.racers[self.seat]
        held = counted(racer.team.pools["skill"], "skill point")
        return small_choice(
            table,
            racer,
            SKILL,
            "save the roll or let it stand",
            f"The roll missed by {self.gap}, and you have {held}. If it stands, {self.STAKE}.",
            [option(YES, f"Spend {self.gap}"), option(NO, "Let it stand")],
            YES if self.worth_it(table, odds.USUAL_SPEND) else NO,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        racer = table.state.racers[seat]
        if answer == NO:
            self.failed(table, racer)
            return
        racer.team.pools["skill"] -= self.gap
        table.emit(SkillSpent(seat=seat, spent=self.gap, left=racer.team.pools["skill"]))
        self.passed(table, racer)
