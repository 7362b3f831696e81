"""Routes that aim for a spot near a rival: to ram it, swipe it or draft it."""

from cmath import phase, rect
from collections.abc import Iterator
from dataclasses import replace
from math import ceil, degrees, radians

from rules.core.board.sight import wrapped
from rules.pit_race.handling import LEAST_SPEED, MOST_THRUSTS, STEER, STEERS_APART, most_gas, most_thrust
from rules.pit_race.notation import Route, Stretch
from rules.pit_race.planning.search import Search
from rules.pit_race.position import shape_of
from rules.pit_race.state import Car


def towards(search: Search, spot: complex, beyond: float) -> Iterator[Route]:
    """The surest first. Each goes `beyond` the spot."""
    car, start = search.car, search.start

    def last(z: complex, heading: float, most: int) -> Stretch | None:
        steer, far = round(wrapped(degrees(phase(spot - z)) - heading)), abs(spot - z)
        length = max(1, ceil(far + beyond))
        return Stretch(steer, length) if abs(steer) <= STEER and length <= most and far <= most + 1 else None

    gas = 0 if car.gassed else most_gas(car)
    if gas and (only := last(start.z, start.heading, gas)):
        yield Route((only,))
    for steer in (30, -30, STEER, -STEER) if gas > STEERS_APART else ():
        z = start.z + rect(STEERS_APART, radians(start.heading + steer))
        if (second := last(z, start.heading + steer, gas - STEERS_APART)) and second.steer:
            yield Route((Stretch(steer, STEERS_APART), second))
    for node in search.sure[:40:3] if car.thrusts < MOST_THRUSTS else ():
        thrust = None if node.over else last(node.z, node.heading, most_thrust(search.at, car, car.thrusts))
        if thrust and thrust.length >= LEAST_SPEED:
            yield Route(node.route.gas, (thrust,))


def _place(target: Car, along: float, across: float) -> complex:
    return complex(*target.pose[:2]) + complex(along, across) * rect(1, radians(target.pose[2]))


def rams(search: Search, target: Car) -> Iterator[Route]:
    return towards(search, _place(target, 0, 0), -1)


def swipes(search: Search, target: Car) -> Iterator[Route]:
    aside = shape_of(search.at, search.car).b + shape_of(search.at, target).b + 0.6
    for side in (aside, -aside):
        yield from (
            replace(route, swipe=target.seat) for route in towards(search, _place(target, 0, side), 1)
        )


def drafts(search: Search, target: Car) -> Iterator[Route]:
    behind = shape_of(search.at, search.car).a + shape_of(search.at, target).a + 1.3
    return towards(search, _place(target, -behind, 0), 0)
