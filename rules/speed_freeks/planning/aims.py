"""A move given by its purpose: `ram B2`, `shoot B2`, `behind B1`, `to M3` or `to 20,10`."""

import re
from cmath import rect
from collections.abc import Callable
from math import dist, radians

import numpy as np

from rules.core.board.aims import MET, how_near, how_near_spot, missed, spot_in
from rules.core.board.batch import CLEAR, EDGE, Numbers
from rules.core.board.scene import Point
from rules.core.board.shapes import Shape, dot, gap
from rules.core.model import IllegalAnswerError
from rules.core.wording import listed
from rules.speed_freeks.planning.choosing import RouteFinder
from rules.speed_freeks.planning.forecast import Forecast
from rules.speed_freeks.planning.reach import Bearing
from rules.speed_freeks.planning.search import Drafts, Search
from rules.speed_freeks.position import Solid, scenario_of, shape_of, solids_round
from rules.speed_freeks.routes import Route

_AIM = re.compile(r"\s*(?:go\s+)?(ram|shoot|behind|to)\b[\s:]*(.*?)[\s.!]*", re.IGNORECASE | re.DOTALL)
_TRIES, _TAILING, _MISHAP = 12, 2.5, 30.0


def aims_on_offer(finder: RouteFinder) -> list[str]:
    targets, course = finder.crossfire.quarry, scenario_of(finder.at).course
    marker = [f"to M{finder.vehicle.passed % len(course.steps) + 1}"] if course else []
    return [*marker, *(f"{verb} {target.id}" for target in targets for verb in ("ram", "shoot", "behind"))]


def aimed(finder: RouteFinder, text: str) -> tuple[Forecast, str] | None:
    """The route that comes nearest to an aim without leaving the board and how near, or None if the text is no aim."""
    match = _AIM.fullmatch(text)
    if not match or match[1].casefold() in finder.kit.trails:
        return None
    verb, subject = match[1].casefold(), match[2]
    solid = None if verb == "to" else _solid(finder, subject)
    wish = _towards(_point(finder, subject)) if solid is None else _wish(finder, verb, solid)
    search = Search(finder.kit, finder.appraisal, Route(), wish)
    rammed = solid if verb == "ram" else None
    wanted = search.solids.index(rammed) if rammed else CLEAR
    merit = search.value - _MISHAP * (search.ends.met != wanted) - 10 * _MISHAP * (search.ends.met == EDGE)
    if rammed:
        merit -= _MISHAP * ((search.ends.met >= 0) & (search.ends.met != wanted))
    found = [forecast for _, forecast in finder.checked(search, merit, _TRIES)]
    meant = [forecast for forecast in found if forecast.journey.struck == ([rammed] if rammed else [])]
    nearest = next(iter(meant or found), None) or finder.best()
    return nearest, _against(nearest, verb, solid) if solid else _at_place(finder, nearest, subject)


def _against(forecast: Forecast, verb: str, solid: Solid) -> str:
    shape = shape_of(forecast.at, solid)
    apart = gap(forecast.base, shape)
    if verb == "ram":
        return MET if solid in forecast.journey.struck else missed(solid.id, apart)
    if verb == "behind":
        tail = _tail(forecast.base, shape)
        return how_near(f"{solid.id}'s tail", dist(forecast.base[:2], (tail.real, tail.imag)), _TAILING)
    if any(solid in targets for targets in forecast.chances.sights.values()):
        return MET
    beyond = min((apart - gun.range for gun in forecast.kit.profile.guns), default=0)
    if beyond > 0:
        return f'The nearest legal route **leaves {solid.id} {max(1, beyond):.0f}" out of range**.'
    return f"The nearest legal route **has no shot at {solid.id}**."


def _at_place(finder: RouteFinder, forecast: Forecast, typed: str) -> str:
    vehicle, name, course = finder.vehicle, typed.upper(), scenario_of(finder.at).course
    if spot := spot_in(typed):
        return how_near_spot(spot, vehicle.id, vehicle.pose, forecast.journey.pose)
    if not course or name not in (markers := _markers(finder)):
        return how_near(name, gap(forecast.base, shape_of(finder.at, _solid(finder, typed))), _TAILING)
    passed = [f"M{(vehicle.passed + n) % len(markers) + 1}" for n in range(forecast.journey.markers)]
    return MET if name in passed else how_near(name, gap(forecast.base, dot(markers[name])) - course.reach, 0)


def _markers(finder: RouteFinder) -> dict[str, Point]:
    course = scenario_of(finder.at).course
    return {f"M{n}": step for n, step in enumerate(course.steps if course else (), 1)}


def _tail(own: Shape, other: Shape) -> complex:
    return complex(other.x, other.y) - rect(1, radians(other.heading)) * (other.a + own.a + _TAILING)


def _solid(finder: RouteFinder, typed: str) -> Solid:
    solids = {solid.id: solid for solid in solids_round(finder.at, finder.vehicle)}
    if found := solids.get("".join(typed.upper().split()[:1])):
        return found
    raise IllegalAnswerError(f"Aim at one of {listed(solids, 'or')}, as in `ram {next(iter(solids), 'B1')}`.")


def _point(finder: RouteFinder, typed: str) -> complex:
    places = _markers(finder) | {
        solid.id: solid.pose[:2] for solid in solids_round(finder.at, finder.vehicle)
    }
    if place := spot_in(typed) or places.get(typed.upper()):
        return complex(*place)
    raise IllegalAnswerError(
        "Say where, in inches east (right) and north (up), as in `to 20,10`, or name something on the board."
    )


def _towards(point: complex) -> Callable[[Drafts], Numbers]:
    return lambda drafts: np.asarray(-abs(drafts.z - point))


def _wish(finder: RouteFinder, verb: str, solid: Solid) -> Callable[[Drafts], Numbers]:
    own, shape = shape_of(finder.at, finder.vehicle), shape_of(finder.at, solid)
    centre, facing = complex(shape.x, shape.y), rect(1, radians(shape.heading))

    def pointing(drafts: Drafts) -> Numbers:
        return np.asarray(np.cos(np.angle((centre - drafts.z) * drafts.heading.conj())))

    def in_sights(drafts: Drafts) -> Numbers:
        seen = Bearing(centre - drafts.z, drafts.heading, np.array(facing), own, shape)
        guns = sum(seen.within(gun.arcs, gun.range - 0.2) * 1.0 for gun in finder.kit.profile.guns)
        return np.asarray(10 * guns + 2 * pointing(drafts) - 0.1 * abs(centre - drafts.z))

    tail = _tail(own, shape)
    return {
        "ram": lambda drafts: 2 * pointing(drafts) - abs(centre - drafts.z),
        "behind": lambda drafts: 2 * pointing(drafts) - abs(tail - drafts.z),
        "shoot": in_sights,
    }[verb]
