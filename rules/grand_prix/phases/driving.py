"""One vehicle's part of a phase: along its route, through turns and jumps."""

from math import ceil

from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Steer
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.grand_prix.events.driving import JumpRolled, RouteGiven
from rules.grand_prix.ground import JUMPED, can_jump, first_met, underneath
from rules.grand_prix.moving import SLACK, spend, swing, travel
from rules.grand_prix.phases.manoeuvre import Manoeuvre
from rules.grand_prix.phases.mishaps import LoseControl, Settle, meet
from rules.grand_prix.phases.ramming import OfferRam
from rules.grand_prix.planning.steering import RoutePlanner
from rules.grand_prix.position import Position, Race
from rules.grand_prix.routes import Stretch, read_route
from rules.grand_prix.settings import ASKING
from rules.grand_prix.state import PHASE_LENGTH, TURBO_PHASE, Racer


def steer(at: Position, racer: Racer, *, secret: bool) -> Steer:
    turbo = f', after {racer.turbo}" of turbo' if racer.turbo else ""
    return Steer(
        seat=racer.seat,
        subject=racer.letter,
        task="pick your route",
        hint=f'Drive {racer.left:.0f}" in gear {racer.gear}{turbo}.',
        lesson="You must drive your whole speed. A turn takes a test, and failing it puts you out of control.",
        secret=secret,
    )


def take_route(table: Race, racer: Racer, text: str) -> None:
    route = read_route(text, racer.speed, ceil(racer.left))
    racer.route, racer.jump, racer.face, racer.astray = list(route.stretches), route.jump, route.face, False
    table.emit(
        RouteGiven(
            seat=racer.seat,
            route=route.words(racer.speed),
            picked_up=racer.picked_up,
            rules=["GP-H2"] * bool(racer.picked_up),
        )
    )


class TakePhase(Step, kind="take_phase"):
    seat: Seat

    def run(self, table: Race) -> None:
        racer, turbo = table.state.racers[self.seat], table.state.phase == TURBO_PHASE
        racer.share = racer.stint = racer.turbo if turbo else min(PHASE_LENGTH, racer.left)
        if not racer.running or racer.stint < SLACK:
            return
        if racer.face is not None:
            swing(table, racer, racer.face)
        racer.stopped, racer.face, racer.turbo = False, None, 0
        if not (turbo or racer.shaken or racer.airborne):
            table.then(*([PickUpRoute(seat=self.seat)] if racer.astray else []), OfferRam(seat=self.seat))
        table.then(Drive(seat=self.seat))


class PickUpRoute(Asks, kind="pick_up_route"):
    seat: Seat

    def run(self, table: Race) -> None:
        racer = table.state.racers[self.seat]
        if racer.running and ASKING.agreed(table.state.settings) and racer.left >= 1:
            super().run(table)
        elif racer.running:
            racer.picked_up += 1
            take_route(table, racer, RoutePlanner(table, racer).best_answer())

    def question(self, table: Race) -> Steer:
        return steer(table, table.state.racers[self.seat], secret=False)

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        take_route(table, table.state.racers[seat], answer)


class Drive(Step, kind="drive"):
    """Goes as far as the next thing that happens, and then runs again."""

    seat: Seat

    def run(self, table: Race) -> None:
        racer, turbo = table.state.racers[self.seat], table.state.phase == TURBO_PHASE
        if not racer.running:
            return
        if racer.stint < SLACK:
            if racer.airborne and racer.left < SLACK:
                table.then(Land(seat=self.seat))
            return
        planned = racer.route[0] if racer.route and not turbo else Stretch(racer.stint)
        if racer.shaken and planned.bend:
            racer.astray, planned = True, Stretch(planned.length)
        if racer.jump and not (racer.route or turbo):
            racer.jump = False
            if not racer.astray and can_jump(table, racer, racer.pose):
                table.then(TakeOff(seat=self.seat))
        elif not planned.allowed_by(racer.grip):
            test = TurnTest if abs(planned.grip) == 1 else TightTurnTest
            table.then(test(seat=self.seat, grip=planned.grip))
        else:
            leg = Stretch(min(planned.length, racer.stint), planned.bend).leg(racer.speed)
            met = first_met(table, racer, racer.pose, leg, racer.crossed, airborne=racer.airborne)
            travel(table, racer, leg, met.share, driven=True)
            spend(table, racer, leg.length * met.share)
            meet(table, racer, met)
        table.then(self)


class _Turn(Manoeuvre):
    grip: int

    def passed(self, table: Race, racer: Racer) -> None:
        racer.grip = self.grip

    def failed(self, table: Race, racer: Racer) -> None:
        table.then(LoseControl(seat=self.seat, turning=1 if self.grip > 0 else -1))


class TurnTest(_Turn, kind="turn_test"):
    RULES, WHY = ("GP-19", "GP-R5"), "turn"


class TightTurnTest(_Turn, kind="tight_turn_test"):
    RULES, WHY, MODIFIER = ("GP-20", "GP-R5"), "tight turn", -1


class TakeOff(Manoeuvre, kind="take_off"):
    STAKE = "you stay on the ground"

    def throw(self, table: Race, racer: Racer) -> int:
        racer.crossed.append(JUMPED)
        gap = max(0, table.roll("jump", 6, seat=self.seat)[0] - racer.gear + 1)
        thrust = ["GP-24"] * racer.team.chassis(table.content).skims
        table.emit(JumpRolled(seat=self.seat, gear=racer.gear, passed=not gap, rules=thrust))
        return gap

    def passed(self, table: Race, racer: Racer) -> None:
        racer.airborne = True

    def failed(self, table: Race, racer: Racer) -> None:
        racer.astray = True


class Land(Step, kind="land"):
    seat: Seat

    def run(self, table: Race) -> None:
        racer = table.state.racers[self.seat]
        met = underneath(table, racer, racer.pose, racer.crossed)
        racer.airborne = False
        swing(table, racer, racer.pose[2])
        meet(table, racer, met, landing=True)
        table.then(LandingTest(seat=self.seat), Settle(seat=self.seat))


class LandingTest(Manoeuvre, kind="landing_test"):
    RULES, WHY = ("GP-23",), "landing"

    def failed(self, table: Race, racer: Racer) -> None:
        table.then(LoseControl(seat=self.seat, plus=1))
