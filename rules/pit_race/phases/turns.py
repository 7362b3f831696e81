"""Rounds, and the order of a turn."""

from rules.core.engine.combat import successes
from rules.core.engine.setup import ON
from rules.core.model import Seat
from rules.pit_race.course import progress
from rules.pit_race.events.driving import Drafted, RaceBegan, RoundBegan
from rules.pit_race.nerve import ld_test
from rules.pit_race.phases.beasts import Stir
from rules.pit_race.phases.boarding import Walk
from rules.pit_race.phases.crashes import hit_car
from rules.pit_race.phases.damage import cripple
from rules.pit_race.phases.driving import PickRoute
from rules.pit_race.phases.ending import Acts, Ending, finish
from rules.pit_race.phases.injuries import recover, still_burning
from rules.pit_race.phases.melee import Melee
from rules.pit_race.phases.pit import LeavePit, Swap, TakeTheWheel, hurt_riders
from rules.pit_race.phases.shooting import Shoot
from rules.pit_race.position import Position, Race, apart, handled, knack, note, who
from rules.pit_race.settings import BEASTS, SHAFTS
from rules.pit_race.state import Car
from rules.pit_race.travel import drafted


def last_round(at: Position) -> int:
    return at.state.laps * at.content.limits.rounds_a_lap


class Start(Acts, kind="start"):
    def act(self, table: Race) -> None:
        state, waiting = table.state, list(range(len(table.state.cars)))
        while waiting:
            state.order.append(table.pick("turn order", waiting))
            waiting.remove(state.order[-1])
        for seat, spot in zip(state.order, table.content.track.grid, strict=False):
            car = state.cars[seat]
            car.pose = (*spot, 0)
            car.drafting = any(knack(table, body, "flying-start") for body in state.riders(car))
        beast = table.content.beasts.get(state.settings[BEASTS])
        beasts = f"**{beast.name}**. {beast.blurb}" if beast else ""
        table.emit(RaceBegan(order=state.order, laps=state.laps, beasts=beasts))
        table.then(Round())


class Round(Acts, kind="round"):
    def act(self, table: Race) -> None:
        state = table.state
        if state.round >= last_round(table):
            finish(table, Ending.LIMIT)
            return
        state.round += 1
        table.emit(RoundBegan())
        table.then(Stir(when="round"), *(Turn(seat=seat) for seat in state.order), Round())


class Turn(Acts, kind="turn"):
    seat: Seat

    def act(self, table: Race) -> None:
        state, car, seat = table.state, table.state.cars[self.seat], self.seat
        if not (mob := state.mob_of(seat)):
            return
        state.turn, state.lurches, car.began_out = seat, 0, bool(car.out)
        car.gassed = car.thrusted = car.moved = car.attacked = False
        car.thrusts = car.gas_bonus = car.thrust_bonus = 0
        for body in mob:
            body.moved, body.dazed, body.surge = "", body.entangled, 0
            if body.up and body.where != "pit":
                if knack(table, body, "stupid") and not ld_test(table, body, "stupidity"):
                    body.dazed = True
                    note(table, "dazed", body)
                if (surge := knack(table, body, "surge")) and successes(table, "surge", 2, 1, seat):
                    body.surge = surge
        # Whoever falls off during the move has had his move.
        afoot = [Walk(seat=seat)] if any(body.where == "foot" for body in mob) else []
        table.then(Stir(when="before"), TakeMove(seat=seat), *afoot, Stir(when="after"))
        table.then(Shoot(seat=seat), Melee(seat=seat), Recover(seat=seat))


class TakeMove(Acts, kind="move"):
    seat: Seat

    def act(self, table: Race) -> None:
        car, seat = table.state.cars[self.seat], self.seat
        if car.out:
            return
        if car.stay and car.stay.waits:
            # A turn lost to damage is spent waiting too.
            car.stay.waits, car.halted, car.gammy_shaft = False, False, None
            note(table, "waiting", car)
            return
        if car.stay and (car.stay.swaps or not table.state.riders(car)):
            table.then(*(Swap(seat=seat, rider=rider.id) for rider in hurt_riders(table, car)))
        table.then(TakeTheWheel(seat=seat), LeavePit(seat=seat), SetOff(seat=seat))


class SetOff(Acts, kind="set_off"):
    seat: Seat

    def act(self, table: Race) -> None:
        state, car = table.state, table.state.cars[self.seat]
        if car.out:
            return
        _man_the_gun(table, car)
        drafting, car.drafting = car.drafting, False
        if car.halted:
            _lose_turn(table, car)
        elif not state.manned(car, car.driver):
            note(table, "no-driver", car)
        else:
            reach, behind = handled(table, car, "chase"), progress(table, car)
            leaders = [rival for rival in state.rivals(car.seat) if reach and progress(table, rival) > behind]
            car.chasing = any(apart(table, car, rival) <= reach for rival in leaders)
            if drafting:
                car.gas_bonus = sum(table.roll("draft, gas", 6, 2, car.seat))
                car.thrust_bonus = sum(table.roll("draft, thrust", 6, 2, car.seat))
                table.emit(
                    Drafted(who=who(car), gas=0 if car.dry else car.gas_bonus, thrust=car.thrust_bonus)
                )
            table.then(PickRoute(seat=self.seat), Draft(seat=self.seat))


def _man_the_gun(table: Race, car: Car) -> None:
    spare = [body for body in table.state.riders(car) if body.up and body.id != car.driver]
    if car.motor.gun and spare and not table.state.manned(car, car.gunner):
        gunner = max(spare, key=lambda body: body.fighter.stats.bs - body.flesh_wounds)
        car.gunner = gunner.id
        note(table, "new-gunner", gunner)


def _lose_turn(table: Race, car: Car) -> None:
    shaft, car.gammy_shaft, car.halted = car.gammy_shaft, None, False
    if shaft and table.state.settings.get(SHAFTS.key) == ON and table.roll("shaft", 6, 1, car.seat) == [1]:
        note(table, "exploded", car)
        cripple(table, car, shaft)
    else:
        note(table, "halted", car)


class Draft(Acts, kind="draft"):
    seat: Seat

    def act(self, table: Race) -> None:
        car = table.state.cars[self.seat]
        if car.racing and (leader := drafted(table, car, car.pose)):
            car.drafting = True
            note(table, "drafting", car, leader)


class Recover(Acts, kind="recover"):
    seat: Seat

    def act(self, table: Race) -> None:
        car = table.state.cars[self.seat]
        for body in table.state.mob_of(self.seat):
            body.charged = False
            recover(table, body)
        if not car.out and (hit := still_burning(table, car)):
            hit_car(table, car, hit)
