"""Steering into a rival on purpose (GP-30)."""

from math import dist, radians, sin

from rules.core.board.sight import bearing
from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose
from rules.core.model import Seat
from rules.core.wording import option, percent
from rules.grand_prix import odds
from rules.grand_prix.asking import NO, RAM, small_choice
from rules.grand_prix.ground import first_met
from rules.grand_prix.moving import forfeit, travel
from rules.grand_prix.phases.manoeuvre import Manoeuvre
from rules.grand_prix.phases.mishaps import LoseControl
from rules.grand_prix.position import Race, base_of, name_of
from rules.grand_prix.routes import FULL, Stretch
from rules.grand_prix.state import FIRST_ATTACKS, Racer

_JUST_SHORT = 0.1


def charge(table: Race, racer: Racer, target: Racer) -> Stretch | None:
    """The curve that reaches the target within this phase, if there is one."""
    base, apart = base_of(table, racer), dist(racer.pose[:2], target.pose[:2])
    if target.stopped or target.airborne or target.seat in racer.collided:
        return None
    if apart > racer.stint + base.a + base_of(table, target).a:
        return None
    bend = racer.speed * 2 * sin(radians(bearing(base, target.pose[:2]))) / apart
    stretch = Stretch(racer.stint, max(-FULL, min(FULL, bend)))
    met = first_met(table, racer, racer.pose, stretch.leg(racer.speed), None)
    return stretch if met.other == target.seat else None


class OfferRam(Asks, kind="offer_ram"):
    seat: Seat

    def question(self, table: Race) -> Choose | None:
        state, racer = table.state, table.state.racers[self.seat]
        if state.round < FIRST_ATTACKS or not racer.running:
            return None
        targets = [rival for rival in state.rivals(self.seat) if charge(table, racer, rival)]
        if not targets:
            return None
        gains = {target.seat: odds.ram_gain(table, racer, target) for target in targets}
        targets.sort(key=lambda target: -gains[target.seat])

        def blows(target: Racer) -> str:
            closing = odds.closing_speed(racer, target)
            dealt, taken = (odds.impact(table, one, closing) for one in (racer, target))
            return f"You deal Strength {dealt} and take {taken}."

        chance = percent(odds.chance(table, racer))
        return small_choice(
            table,
            racer,
            RAM,
            "ram or drive on",
            f"A ram takes a test ({chance}) and the rest of this phase's move. Then you both test for control.",
            [
                *(option(str(t.seat), f"Ram {name_of(table, t)}", blows(t)) for t in targets),
                option(NO, "Drive on"),
            ],
            str(targets[0].seat) if gains[targets[0].seat] > 0 else NO,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        if answer != NO:
            stretch = charge(table, table.state.racers[seat], table.state.racers[int(answer)])
            assert stretch
            table.then(RamTest(seat=seat, charge=stretch))


class RamTest(Manoeuvre, kind="ram_test"):
    RULES, WHY = ("GP-30", "GP-R11"), "ram"

    charge: Stretch

    def passed(self, table: Race, racer: Racer) -> None:
        racer.route, racer.jump, racer.astray = [self.charge], False, True
        if not self.charge.allowed_by(racer.grip):
            racer.grip = self.charge.grip

    def failed(self, table: Race, racer: Racer) -> None:
        leg = self.charge.leg(racer.speed)
        met = first_met(table, racer, racer.pose, leg, racer.crossed)
        travel(table, racer, leg, max(0, met.share - _JUST_SHORT / leg.length), driven=True)
        forfeit(table, racer)
        racer.astray = True
        table.then(LoseControl(seat=self.seat))
