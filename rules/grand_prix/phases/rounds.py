"""The order of a round (GP-R1)."""

from collections.abc import Mapping
from statistics import mean

from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.grand_prix.content.parts import SLOWEST
from rules.grand_prix.events.driving import RoundBegan, SpeedRolled
from rules.grand_prix.gears import Shift
from rules.grand_prix.phases.driving import TakePhase, steer, take_route
from rules.grand_prix.phases.ending import CheckEnd, WaveFlag, closing_round
from rules.grand_prix.phases.manoeuvre import Manoeuvre
from rules.grand_prix.phases.mishaps import LoseControl
from rules.grand_prix.phases.shooting import FanFires, OfferShot
from rules.grand_prix.planning.shifting import gear_choice
from rules.grand_prix.position import Race, placed
from rules.grand_prix.settings import DECLARING
from rules.grand_prix.state import FIRST_ATTACKS, PHASES, TURBO_PHASE, Racer


def _play_order(table: Race, racers: list[Racer]) -> list[Seat]:
    """Those who tie roll again among themselves."""
    if len(racers) < 2:
        return [racer.seat for racer in racers]
    totals = {
        racer.seat: racer.team.sheet(table.content).initiative
        + table.roll("play order", 6, seat=racer.seat)[0]
        for racer in racers
    }
    return [
        seat
        for total in sorted(set(totals.values()), reverse=True)
        for seat in _play_order(table, [racer for racer in racers if totals[racer.seat] == total])
    ]


class StartRound(Step, kind="start_round"):
    def run(self, table: Race) -> None:
        state = table.state
        state.round, state.phase = state.round + 1, TURBO_PHASE
        for racer in state.racers:
            racer.route, racer.crossed, racer.collided, racer.fired = [], [], [], {}
            racer.grip, racer.jump, racer.astray, racer.last_hit_by = 0, False, False, None
            racer.picked_up = 0
        state.order = _play_order(table, [racer for racer in state.racers if racer.running])
        table.emit(
            RoundBegan(
                order=state.order, places=[r.seat for r in placed(table)], last_round=closing_round(table)
            )
        )
        table.then(*(DeclareGears(seats=seats) for seats in _sittings(table, state.order)), CheckEnd())
        table.then(CallForRoutes(), *(StartPhase(phase=phase) for phase in range(TURBO_PHASE, PHASES + 1)))
        table.then(EndRound(), WaveFlag(), CheckEnd(round_over=True), StartRound())


def _sittings(table: Race, seats: list[Seat]) -> list[list[Seat]]:
    return [[seat] for seat in seats] if DECLARING.agreed(table.state.settings) else [sorted(seats)]


class DeclareGears(Step, kind="declare_gears"):
    seats: list[Seat]

    def run(self, table: Race) -> None:
        racers = [table.state.racers[seat] for seat in self.seats]
        table.ask(*(gear_choice(table, r, secret=len(racers) > 1) for r in racers if r.running))

    def resume(self, table: Race, answers: Mapping[Seat, str]) -> None:
        for racer in table.state.running():
            if racer.seat in answers:
                shift = Shift.read(answers[racer.seat])
                if shift.brakes(racer):
                    table.then(BrakingTest(seat=racer.seat, turbo=shift.turbo))
                else:
                    table.then(RollSpeed(seat=racer.seat, gear=shift.gear, turbo=shift.turbo))


class BrakingTest(Manoeuvre, kind="braking_test"):
    RULES, WHY = ("GP-21", "GP-R3"), "braking"

    turbo: bool

    def passed(self, table: Race, racer: Racer) -> None:
        table.then(RollSpeed(seat=self.seat, gear=racer.gear - 2, turbo=self.turbo))

    def failed(self, table: Race, racer: Racer) -> None:
        table.then(
            RollSpeed(seat=self.seat, gear=racer.gear - 1, turbo=self.turbo), LoseControl(seat=self.seat)
        )


class RollSpeed(Step, kind="roll_speed"):
    seat: Seat
    gear: int
    turbo: bool

    def run(self, table: Race) -> None:
        racer = table.state.racers[self.seat]
        if not racer.running:
            return
        # A rival's locked brakes can stop it, or break its gearbox, after it has declared.
        racer.gear = 1 if racer.stopped else max(1, min(self.gear, racer.team.top_gear(table.content)))
        speed = racer.team.speed(table.content, racer.gear)
        racer.left = racer.speed = max(
            SLOWEST, speed.base + sum(table.roll("speed", 6, speed.dice, self.seat))
        )
        racer.team.pools["turbo"] -= self.turbo
        racer.turbo = sum(table.roll("turbo", 6, 2 * self.turbo, self.seat))
        table.emit(
            SpeedRolled(
                seat=self.seat,
                gear=racer.gear,
                speed=racer.speed,
                average=mean(max(SLOWEST, roll) for roll in speed.rolls()),
                turbo=racer.turbo,
                rules=["GP-8"] * self.turbo + ["GP-16"] * racer.team.carries(table.content),
            )
        )


class CallForRoutes(Step, kind="call_for_routes"):
    def run(self, table: Race) -> None:
        seats = [racer.seat for racer in table.state.slowest_first()]
        table.then(*(GiveRoutes(seats=sitting) for sitting in _sittings(table, seats)))


class GiveRoutes(Step, kind="give_routes"):
    seats: list[Seat]

    def run(self, table: Race) -> None:
        racers = [table.state.racers[seat] for seat in self.seats]
        table.ask(*(steer(table, r, secret=len(racers) > 1) for r in racers if r.running and r.left))

    def resume(self, table: Race, answers: Mapping[Seat, str]) -> None:
        for seat, answer in answers.items():
            take_route(table, table.state.racers[seat], answer)


class StartPhase(Step, kind="start_phase"):
    phase: int

    def run(self, table: Race) -> None:
        state, turbo = table.state, self.phase == TURBO_PHASE
        state.phase = self.phase
        for racer in state.racers:
            racer.moved = racer.shaken = False
            if turbo:
                racer.trail = [racer.pose[:2]]
        movers = (
            [r for r in state.running() if r.turbo] if turbo else [r for r in state.slowest_first() if r.left]
        )
        for racer in movers:
            table.then(TakePhase(seat=racer.seat), CheckEnd())
        for racer in movers if state.round >= FIRST_ATTACKS and not turbo else []:
            if racer.team.carries(table.content):
                table.then(OfferShot(seat=racer.seat, crew="passenger"), CheckEnd())
            table.then(OfferShot(seat=racer.seat, crew="driver"), CheckEnd())
        table.then(WaveFlag())


class EndRound(Step, kind="end_round"):
    def run(self, table: Race) -> None:
        table.state.phase = PHASES + 1
        for fan in table.state.fans:
            table.then(FanFires(at=fan.at), CheckEnd())
