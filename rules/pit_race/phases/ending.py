"""Who is out, who has won, and what goes back to a roster."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum

from rules.core.carry.crews import Aftermath, Blame, Casualty, Return
from rules.core.engine.asking import Asks
from rules.core.engine.setup import Outcome
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.pit_race.course import running_order
from rules.pit_race.phases.damage import abandon, cripple
from rules.pit_race.phases.injuries import credit, set_down
from rules.pit_race.position import Race, blame, knack, note
from rules.pit_race.state import Car


class Ending(Enum):
    LINE = "First over the line."
    WRECKED = "No vehicle is left in the race."
    LIMIT = "Time ran out, so the leader wins."
    CONCEDED = "Everyone else resigned."


class Acts(Step):
    """Any step may end the race, or a mob's part in it."""

    def act(self, table: Race) -> None:
        raise NotImplementedError

    def run(self, table: Race) -> None:
        self.act(table)
        judge(table)


class AsksAndJudges(Asks):
    def resume(self, table: Race, answers: Mapping[Seat, str]) -> None:
        super().resume(table, answers)
        judge(table)


def judge(table: Race) -> None:
    state = table.state
    if state.outcome:
        return
    if state.first_home is not None:
        finish(table, Ending.LINE)
        return
    # One wreck can hurt a boarder who was another vehicle's last hope.
    while any([_fall_out(table, car) for car in state.cars if not car.out]):  # noqa: C419
        pass
    if all(car.out for car in state.cars):
        finish(table, Ending.WRECKED)
    elif len(state.conceded) == len(state.cars) - 1:
        finish(table, Ending.CONCEDED)


def _fall_out(table: Race, car: Car) -> bool:
    state = table.state
    riders = state.riders(car)
    invaders = [b for b in state.aboard(car) if b.boarder and b.up and not knack(table, b, "wrecka")]
    if invaders and not any(body.up for body in riders):
        by = blame(invaders[0], "melee")
        note(table, "overrun", car)
        credit(table, by, car)
        cripple(table, car, by)
    elif not riders and not (car.stay and state.pit_crew(car.seat)):
        abandon(table, car)
    return bool(car.out)


def finish(table: Race, ending: Ending) -> None:
    state, order = table.state, running_order(table)
    beasts = Counter(body.fighter.type for body in state.bodies.values() if body.seat is None)
    crews = [_return(table, car) for car in state.cars]
    table.finish(
        Outcome(
            winners=[] if ending == Ending.WRECKED else order[:1],
            ending=ending.name.lower(),
            summary=ending.value,
            places=[None if car.out else order.index(car.seat) + 1 for car in state.cars],
            aftermath=Aftermath(crews=crews, harms=state.harms, beasts=dict(beasts)),
        )
    )


def _return(table: Race, car: Car) -> Return:
    mob = [body for body in table.state.bodies.values() if body.seat == car.seat and not body.borrowed]
    return Return(
        fielded=[body.fighter.id for body in mob],
        casualties=[
            Casualty(fighter=body.fighter.id, state=body.state, by=body.felled_by or Blame())
            for body in mob
            if body.state != "up"
        ],
        vehicle=car.motor.id,
        vehicle_state="wrecked" if car.wrecked_by else "immobilised" if car.halted else "fine",
        wrecked_by=car.wrecked_by,
        friend_aboard=any(body.host == car.seat and body.state != "out" for body in mob),
        bottled=car.seat in table.state.conceded,
        eaten={b.fighter.id: [b.fighter.weapons[place].key for place in b.eaten] for b in mob if b.eaten},
    )


class Concede(Acts, kind="concede"):
    seat: Seat

    def act(self, table: Race) -> None:
        state, car = table.state, table.state.cars[self.seat]
        car.out = "conceded"
        for body in list(state.bodies.values()):
            if body.seat == self.seat:
                body.where, body.host = "gone", None if body.boarder else body.host
            elif body.host == self.seat:
                set_down(table, body)
        note(table, "conceded", car)
