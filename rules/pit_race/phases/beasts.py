"""Beasts on the track. Each moves by its habit, and attacks as it arrives."""

from itertools import pairwise
from math import atan2, degrees, dist
from typing import Literal

from rules.core.board.scene import Point
from rules.core.engine.combat import successes
from rules.core.model import Seat
from rules.pit_race.content.components import Location
from rules.pit_race.events.fighting import Collided
from rules.pit_race.handling import driving_modifier
from rules.pit_race.muster import loose
from rules.pit_race.nerve import initiative, ld_test, stat_test
from rules.pit_race.phases.crashes import DAMAGE_ROLLS, damage, knock, rolls_for, strike
from rules.pit_race.phases.damage import any_location, any_of, fittings
from rules.pit_race.phases.ending import Acts
from rules.pit_race.phases.injuries import Hit, hit_body, recover
from rules.pit_race.phases.melee import BEAST_REACH, blow_of, defenders, fight
from rules.pit_race.position import Race, Target, apart, armour_of, blame, foes_of, note, shape_of, who
from rules.pit_race.state import Body, Car
from rules.pit_race.travel import ahead, contact_of, footing, near_track, walk

When = Literal["round", "before", "after"]
_ACTS: dict[str, When] = {
    "hunts": "after", "burrows": "round", "wanders": "before", "grazes": "round", "swarms": "round",
}  # fmt: skip
_STRIDE, _BRISTLE, _MOST_BEASTS = 6, 4, 12


def _habit(table: Race, beast: Body) -> str:
    return table.content.beasts[beast.fighter.type].habit


class Stir(Acts, kind="stir"):
    """At the start of a round, before a turn, or after a player's move."""

    when: When

    def act(self, table: Race) -> None:
        beasts = [beast for beast in table.state.mob_of(None) if beast.where == "foot"]
        if self.when == "round":
            for beast in beasts:
                recover(table, beast)
            _multiply(table, [beast for beast in beasts if beast.up and _habit(table, beast) == "swarms"])
        table.then(*(Prowl(beast=beast.id) for beast in beasts if _ACTS[_habit(table, beast)] == self.when))


def _multiply(table: Race, swarm: list[Body]) -> None:
    room = _MOST_BEASTS - len(table.state.mob_of(None))
    if swarm and room > 0 and table.state.beasts_roused and table.roll("swarm", 6)[0] <= 2:
        [parent], count = any_of(table, swarm), min(room, table.roll("swarm size", 3)[0])
        for _ in range(count):
            young = loose(table.state, table.content, parent.fighter.type, parent.at)
            young.at = footing(table, shape_of(table, young), young.id)
        note(table, "swarmed", parent, amount=count)


class Prowl(Acts, kind="prowl"):
    beast: str

    def _prey(self, table: Race, beast: Body) -> Target | None:
        foes = [foe for foe in foes_of(table, beast) if isinstance(foe, Car) or foe.up]
        metal = _habit(table, beast) == "grazes"
        return min(
            foes, key=lambda foe: (metal and isinstance(foe, Body), apart(table, beast, foe)), default=None
        )

    def act(self, table: Race) -> None:
        beast = table.state.bodies[self.beast]
        if not beast.up or not (prey := self._prey(table, beast)):
            return
        habit, pace, start = _habit(table, beast), beast.fighter.stats.m, beast.at
        away = apart(table, beast, prey)
        if habit == "wanders":
            [pace] = table.roll("wander", max(2, pace))
        if habit == "grazes" or (habit == "wanders" and table.state.beasts_roused) or away <= BEAST_REACH:
            beast.at = walk(table, beast, prey, pace)
        elif habit == "hunts" or (habit == "swarms" and away <= 2 * pace + BEAST_REACH):
            beast.at = walk(table, beast, prey, 2 * pace, over=True)
        elif habit != "swarms":
            beast.at = walk(table, beast, ahead((*start, table.roll("direction", 360)[0]), pace)[:2], pace)
        if (prey := self._prey(table, beast)) and apart(table, beast, prey) <= BEAST_REACH:
            beast.charged = away > BEAST_REACH
            if isinstance(prey, Car) and habit == "grazes":
                if beast.charged:
                    _ram(table, beast, prey, start)
                _bite(table, beast, prey)
            else:
                _maul(table, beast, prey)


def _maul(table: Race, beast: Body, prey: Target) -> None:
    for foe in any_of(table, defenders(table, prey)) if isinstance(prey, Car) else [prey]:
        fight(table, beast, foe)


def _ram(table: Race, beast: Body, car: Car, start: Point) -> None:
    heading = degrees(atan2(beast.at[1] - start[1], beast.at[0] - start[0]))
    contact, driver = (
        contact_of((*beast.at, heading), car.pose, passing=False),
        table.state.manned(car, car.driver),
    )
    dodged = driver is not None and ld_test(table, driver, "dodge", driving_modifier(table, car))
    dealt, taken = (0 if dodged else rolls_for(table, need, None) for need in DAMAGE_ROLLS[contact])
    table.emit(Collided(who=who(beast), target=who(car), contact=contact, point=beast.at, dodged=dodged))
    if not dodged:
        damage(table, car, dealt, Hit(blame(beast, "ram")))
        knock(table, car, contact)
        for _ in range(taken):
            hit_body(table, beast, Hit(blame(beast, "ram")))


def _bite(table: Race, beast: Body, car: Car) -> None:
    if not beast.up or not car.racing or apart(table, beast, car) > BEAST_REACH:
        return
    by = blame(beast, "melee")
    parts: list[Location] = [
        part for part in ("gubbinz", "gun") if _has(table, car, part) and part not in car.bitten
    ]
    [location] = any_of(table, parts, "location") or [any_location(table, by)]
    need = armour_of(table, car, location) - beast.fighter.stats.s
    through = need <= 6 and successes(table, "penetration", need, beast.fighter.stats.a, None)
    if through and location not in car.bitten:
        car.bitten.append(location)
    note(table, "bit" if through else "gnawed", beast, car)


def _has(table: Race, car: Car, part: str) -> bool:
    return bool(car.motor.gun if part == "gun" else fittings(table, car))


class Disturb(Acts, kind="disturb"):
    """What a move on wheels or on foot stirs up."""

    seat: Seat
    track: list[Point]
    body: str | None = None

    def act(self, table: Race) -> None:
        state = table.state
        mover: Target = state.bodies[self.body] if self.body else state.cars[self.seat]
        beasts = [beast for beast in state.mob_of(None) if beast.up]
        for beast in beasts:
            reach = BEAST_REACH + shape_of(table, beast).a + shape_of(table, mover).b
            passer = _habit(table, beast) == "hunts" and near_track(self.track, beast.at) <= reach
            if passer and mover in foes_of(table, beast):
                self._lash(table, beast, mover)
        buried = [beast for beast in beasts if beast.where == "buried"]
        strides = int(sum(dist(*pair) for pair in pairwise(self.track)) + 0.01) // _STRIDE if buried else 0
        for beast in buried[: table.roll("burrows", 6, strides, self.seat).count(1)]:
            if mover in foes_of(table, beast):
                self._emerge(table, beast, mover)

    def _lash(self, table: Race, beast: Body, mover: Target) -> None:
        body = table.state.manned(mover, mover.driver) if isinstance(mover, Car) else mover
        if not body or not stat_test(table, body, "back off", initiative(body)):
            note(table, "lashed", beast, mover)
            strike(table, mover, blow_of(table, beast))

    def _emerge(self, table: Race, beast: Body, mover: Target) -> None:
        beast.at = shape_of(table, mover)[:2]
        beast.at, beast.where = footing(table, shape_of(table, beast), beast.id), "foot"
        note(table, "emerged", beast, mover)
        if isinstance(mover, Body) and mover.up and stat_test(table, mover, "react", initiative(mover)):
            fight(table, beast, mover)
        else:
            strike(table, mover, Hit(blame(beast, "melee"), _BRISTLE))
