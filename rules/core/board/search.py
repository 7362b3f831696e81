"""Looking for good routes, and offering ones that really differ."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from math import dist
from typing import TypeVar

from rules.core.board.planner import MOST_SUGGESTIONS
from rules.core.board.scene import Stance
from rules.core.board.sight import wrapped

R = TypeVar("R")


def alike(here: Stance, there: Stance, scale: float = 1.0) -> bool:
    """Whether two routes end so near each other that a picture could not tell them apart."""
    apart = dist(here[:2], there[:2]) / scale
    return apart < 1.2 or (apart < 2.5 and abs(wrapped(here[2] - there[2])) < 40)


def cell(pose: Stance, size: float = 2.0) -> Hashable:
    """The same for poses that are much alike."""
    return round(pose[0] / size), round(pose[1] / size), round(pose[2] / 30) % 12


def beam(
    starts: Iterable[R],
    extend: Callable[[R], Iterable[R]],
    merit: Callable[[R], float],
    place: Callable[[R], Hashable],
    width: int,
) -> list[R]:
    """Every route that `extend` cannot lengthen, best first.

    After each piece only the best `width` go on, and only the best of those in one `place`.
    """
    routes, whole = list(starts), []
    while routes:
        longer: list[R] = []
        for route in routes:
            if more := list(extend(route)):
                longer += more
            else:
                whole.append(route)
        best: dict[Hashable, R] = {}
        for route in sorted(longer, key=merit, reverse=True):
            best.setdefault(place(route), route)
        routes = list(best.values())[:width]
    return sorted(whole, key=merit, reverse=True)


def different(
    intents: Iterable[tuple[str, Iterable[R]]],
    same: Callable[[R, R], bool],
    most: int = MOST_SUGGESTIONS,
) -> Sequence[tuple[str, R]]:
    """For each intent, its first route that is not the `same` as one already taken, under its label."""
    taken: list[tuple[str, R]] = []
    for label, routes in intents:
        fresh = (route for route in routes if not any(same(route, other) for _, other in taken))
        if (route := next(fresh, None)) is not None:
            taken.append((label, route))
        if len(taken) == most:
            break
    return taken
