"""A few really different routes, each named for something that is true of it."""

from cmath import phase, rect
from collections.abc import Iterator
from functools import cache, reduce
from itertools import chain
from math import cos, degrees, radians
from operator import and_

import numpy as np

from rules.core.board.batch import CLEAR, EDGE, Numbers
from rules.core.board.planner import FIRST_SUGGESTIONS, MOST_SUGGESTIONS
from rules.core.board.search import alike
from rules.core.board.sight import wrapped
from rules.core.wording import compass
from rules.speed_freeks.planning.appraisal import Appraisal
from rules.speed_freeks.planning.choosing import UNWANTED, Judge, RouteFinder
from rules.speed_freeks.planning.forecast import Forecast
from rules.speed_freeks.planning.search import Search
from rules.speed_freeks.position import scenario_of

APART = 3.0
"""Inches between the ends of routes that share a picture, where the move allows it."""
_ALONGSIDE, _NEARER, _TRIES = 2.5, 1.3, 3
_STRAIGHT, _SWING = 20, 40
"""Degrees."""
_SLIGHT = 0.02
"""An edge in the appraisal that is too small to name a route for."""

Intent = tuple[Search, Numbers]


def _intents(finder: RouteFinder) -> Iterator[Intent]:
    """What a player might be after, the likeliest first."""
    search = finder.search
    ends, outlook, value = search.ends, search.outlook, search.value
    clear, start = ends.met == CLEAR, complex(*finder.vehicle.pose[:2])
    quarry = {target.id for target in finder.crossfire.quarry}
    # Indexed by what was met, so that EDGE and CLEAR fall on the last two.
    foes = np.array([*(solid.id in quarry for solid in search.solids), False, False])
    racing = bool(finder.appraisal.scenario.course or finder.appraisal.scenario.scroll)

    def among(wanted: np.typing.ArrayLike, merit: Numbers) -> Intent:
        return search, np.where(wanted, merit, UNWANTED)

    yield among(clear & (search.spin == 0), value - 8 * (outlook.threat + outlook.risk))
    yield among(clear & racing, value + 3 * outlook.goal)
    yield among(foes[ends.met], value)
    yield among(clear & (outlook.attack > 0), value + 4 * outlook.attack)
    yield among(clear, value + 2 * abs(ends.z - start))
    yield from ((trick, trick.value) for trick in finder.tricks)
    yield among(clear & ends.backwards, value)
    yield among(clear, value - 2 * abs(ends.z - start))


def _spare(finder: RouteFinder) -> Iterator[tuple[Intent, float]]:
    """To make up the numbers: clear routes, then ones that end nearer the others, then crashes."""
    search = finder.search
    for wanted, apart in (
        (search.ends.met == CLEAR, APART),
        (search.ends.met == CLEAR, _NEARER),
        (search.ends.met != EDGE, _NEARER),
    ):
        yield from [((search, np.where(wanted, search.value, UNWANTED)), apart)] * MOST_SUGGESTIONS


def _end(forecast: Forecast) -> complex:
    return complex(*forecast.there.pose[:2])


def _unlike(search: Search, taken: Forecast, apart: float) -> np.typing.NDArray[np.bool_]:
    """Routes that end nearer than usual must at least face another way."""
    distance = abs(search.ends.z - _end(taken))
    turned = (search.ends.heading * rect(1, -radians(taken.there.pose[2]))).real < cos(radians(_SWING))
    return np.asarray((distance >= apart) & (turned | (distance >= _ALONGSIDE)))


def different_routes(finder: RouteFinder, best: Forecast, bias: Judge | None = None) -> list[Forecast]:
    chosen = [best]
    unlike = cache(_unlike)
    for (search, merit), apart in chain(((intent, APART) for intent in _intents(finder)), _spare(finder)):
        if len(chosen) == MOST_SUGGESTIONS or (apart < APART and len(chosen) >= FIRST_SUGGESTIONS):
            break
        far = reduce(and_, [unlike(search, taken, apart) for taken in chosen])
        for _, forecast in finder.checked(
            search, np.where(far, merit + (bias(search) if bias else 0), UNWANTED), _TRIES
        ):
            if not any(alike(forecast.there.pose, taken.there.pose) for taken in chosen):
                chosen.append(forecast)
                break
    prospects = [str(one.prospect) for one in chosen]

    def dullness(place: int) -> tuple[bool, bool]:
        """A reckless route is worth showing first only for what it rams, and no prospect need be seen twice."""
        one = chosen[place]
        return one.prospect.reckless and not one.journey.struck, prospects[place] in prospects[:place]

    return [best, *(chosen[place] for place in sorted(range(1, len(chosen)), key=dullness))]


def _sighted(forecast: Forecast) -> int:
    return len({target.id for targets in forecast.chances.sights.values() for target in targets})


def _purpose(appraisal: Appraisal, best: Forecast, others: list[Forecast]) -> str | None:
    """What the advised route is for, where another's figures look as good: the appraisal's reason."""
    rivals = [other for other in others if other.figures.match(best.figures)]
    if not rivals:
        return None
    routes, course = [best, *rivals], appraisal.scenario.course
    outlook = appraisal.outlook(
        np.array([_end(one) for one in routes]),
        np.array([rect(1, radians(one.there.pose[2])) for one in routes]),
        np.array([one.journey.markers for one in routes]),
    )
    ahead = "Set up next round"
    if course:
        ahead = f"Line up M{(best.there.passed + best.journey.markers) % len(course.steps) + 1}"
    elif appraisal.scenario.scroll:
        ahead = "Line up east"
    merits = {ahead: outlook.goal, "Room to drive": -outlook.risk}
    # A name must not gainsay the figures beside it.
    if not any(one.chances.target for one in routes):
        merits["Lie in wait"] = outlook.attack
    elif all(_sighted(best) > _sighted(rival) for rival in rivals):
        merits["More targets"] = outlook.attack
    if all(str(best.prospect) == str(rival.prospect) for rival in rivals):
        merits["Less exposed"] = -outlook.threat
    edges = {name: merit[0] - merit[1:].mean() for name, merit in merits.items()}
    name = max(edges, key=edges.__getitem__)
    return name if edges[name] > _SLIGHT else None


def _true_names(
    forecast: Forecast, rest: list[Forecast], purpose: str | None, *, echo: bool
) -> Iterator[str]:
    """An `echo` has the figures of an earlier route, so only where it goes can tell it apart."""
    kit, route, journey, prospect = forecast.kit, forecast.route, forecast.journey, forecast.prospect
    target, start = forecast.chances.target, complex(*kit.vehicle.pose[:2])
    way, turn = _end(forecast) - start, wrapped(journey.pose[2] - kit.vehicle.pose[2])
    distances = [abs(_end(other) - start) for other in rest]
    if forecast.finishes:
        yield "Finish"
    if journey.off_edge:
        yield "No way out"
    yield from (ability.name for ability in (*kit.boosts[: route.boosts], *kit.tunnels[: route.tunnel]))
    for solid in journey.struck:
        crash = f"Ram {solid.id}" if solid is target else f"Stop at {solid.id}"
        yield crash
        yield f"{crash} from the {compass(degrees(phase(_end(forecast) - complex(*solid.pose[:2]))))}"
    if journey.scrolls:
        yield "Scroll"
    if purpose:
        yield purpose
    racing = bool(scenario_of(kit.at).course or scenario_of(kit.at).scroll)
    if racing and rest and all(forecast.progress > other.progress for other in rest):
        yield "Fastest"
    if target and not journey.struck and not echo:
        shoots = any(one is target for targets in forecast.chances.sights.values() for one in targets)
        if (
            shoots
            and any(enemy is target for enemy in forecast.crossfire.parked)
            and target.id not in prospect.attackers
        ):
            yield f"Flank {target.id}"
        yield f"{'Shoot' if shoots else 'Fight'} {target.id}"
    exposed = any(other.prospect.attackers or other.prospect.reachers for other in rest)
    if prospect.risks == ["safe"] and exposed and not echo:
        yield "Keep clear"
    if not racing and distances and abs(way) > max(distances):
        yield "Furthest"
    if racing and not (forecast.spin or journey.struck or echo) and any(other.spin for other in rest):
        yield "No stunts"
    if kit.kind(route.trails[0]) == "reverse":
        yield "Back up"
    elif abs(turn) > _SWING:
        yield f"Swing {'left' if turn > 0 else 'right'}"
    elif abs(turn) < _STRAIGHT and abs(wrapped(degrees(phase(way)) - kit.vehicle.pose[2])) < _STRAIGHT:
        yield "Straight on"
    foes = [complex(*foe.pose[:2]) for foe in forecast.crossfire.quarry if not racing]
    if foes:
        closer = min(abs(foe - start) for foe in foes) - min(abs(foe - _end(forecast)) for foe in foes)
        if abs(closer) >= APART:
            yield "Close in" if closer > 0 else "Pull away"
    if distances and abs(way) < min(distances):
        yield "Shortest"
    yield f'{compass(degrees(phase(way))).capitalize()} {abs(way):.0f}"'
    yield f"To {journey.pose[0]:.0f}, {journey.pose[1]:.0f}"
    yield f"To {journey.pose[0]:.1f}, {journey.pose[1]:.1f}"


def named(appraisal: Appraisal, routes: list[Forecast]) -> dict[str, Forecast]:
    """The first is the advised one."""
    purpose = _purpose(appraisal, routes[0], routes[1:FIRST_SUGGESTIONS])
    names: dict[str, Forecast] = {}
    for forecast in routes:
        rest = [other for other in routes if other is not forecast]
        echo = any(str(forecast.prospect) == str(earlier.prospect) for earlier in names.values())
        true = _true_names(forecast, rest, None if names else purpose, echo=echo)
        names[next(name for name in true if name not in names)] = forecast
    return names
