"""A move given by its purpose: `ram B2`, `shoot B2`, `behind B1`, `to M3` or `to 20,10`."""

import re
from cmath import rect
from collections.abc import Callable
from math import radians

import numpy as np

from rules.core.board.aims import spot_in
from rules.core.board.batch import CLEAR, EDGE, Numbers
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


def aimed(finder: RouteFinder, text: str) -> Forecast | None:
    """The route that comes nearest to an aim without leaving the board, or None if the text is no aim."""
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
    return next(iter(meant or found), None) or finder.best()


def _solid(finder: RouteFinder, typed: str) -> Solid:
    solids = {solid.id: solid for solid in solids_round(finder.at, finder.vehicle)}
    if found := solids.get("".join(typed.upper().split()[:1])):
        return found
    raise IllegalAnswerError(f"Aim at one of {listed(solids, 'or')}, as in `ram {next(iter(solids), 'B1')}`.")


def _point(finder: RouteFinder, typed: str) -> complex:
    course = scenario_of(finder.at).course
    places = {f"M{n}": step for n, step in enumerate(course.steps if course else (), 1)}
    places |= {solid.id: solid.pose[:2] for solid in solids_round(finder.at, finder.vehicle)}
    if place := spot_in(typed) or places.get(typed.upper()):
        return complex(*place)
    raise IllegalAnswerError(
        "Say where, in inches east and north, as in `to 20,10`, or name something on the board."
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

    tail = centre - facing * (shape.a + own.a + _TAILING)
    return {
        "ram": lambda drafts: 2 * pointing(drafts) - abs(centre - drafts.z),
        "behind": lambda drafts: 2 * pointing(drafts) - abs(tail - drafts.z),
        "shoot": in_sights,
    }[verb]
