"""Suggests, builds, reads and previews a route."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, takewhile
from math import ceil, dist
from random import Random
from typing import Literal

import numpy as np

from rules.core.board.aims import completed, how_near, how_near_spot, read_goal
from rules.core.board.planner import Aimed, Preview, Suggestion
from rules.core.board.prospects import Prospect
from rules.core.board.scene import Mark, Overlay, Trace
from rules.core.board.shapes import gap
from rules.core.engine.decisions import ANSWER_LENGTH, Option
from rules.core.model import IllegalAnswerError, Seat
from rules.core.wording import COMPASS, listed, percent
from rules.grand_prix import odds
from rules.grand_prix.ground import JUMPED, can_jump
from rules.grand_prix.planning import danger
from rules.grand_prix.planning.forecast import Forecast, forecast
from rules.grand_prix.planning.search import Search
from rules.grand_prix.planning.traffic import crowding
from rules.grand_prix.position import Position, base_of, name_of
from rules.grand_prix.routes import EASY, FULL, TIGHT, Route, Stretch, read_route
from rules.grand_prix.state import Racer

_PIECE, _AIMS = 3, ("ram", "behind")
_FACING = re.compile(r"(?ia)keep my heading|face +((?:north|south)(?:[ -]?(?:east|west))?|east|west)")
_BENDS = {EASY: "EL", 0.0: "S", -EASY: "ER", FULL: "L", -FULL: "R", TIGHT: "TL", -TIGHT: "TR"}


class RoutePlanner:
    def __init__(self, at: Position, racer: Racer) -> None:
        self.at, self.racer = at, racer
        self.move = ceil(racer.left)
        """A collision can leave part of an inch, which a route need not spell out."""

    @cached_property
    def _search(self) -> Search:
        return Search(self.at, self.racer)

    @property
    def notation(self) -> str:
        face = "Start with a heading if you like: `face 90` is north. " * self.racer.stopped
        return (
            f"{face}Give pieces in inches, such as `straight {self.move // 3}, left`, or an aim: `behind B`."
        )

    def _written(self, route: Route) -> str:
        return route.written(self.racer.speed)

    def best_answer(self) -> str:
        return self._written(self._search.best().route)

    def suggest(self) -> list[Suggestion]:
        return [
            Suggestion(
                self._written(seen.route), label, str(stakes), self._ghost(seen), self._trace(seen), stakes
            )
            for label, seen in self._search.offers()
            for stakes in [self._prospect(seen)]
        ]

    def aim(self, text: str) -> Aimed | None:
        """Routes are driven at the same time, so a rival is aimed at where driving straight on would leave it."""
        if not (goal := read_goal(text, _AIMS)):
            return None
        racer = self.racer
        if not goal.rival:
            seen = self._search.nearest(goal.spot)
            return Aimed(
                self._written(seen.route), how_near_spot(goal.spot, racer.letter, racer.pose, seen.end)
            )
        rival = next((one for one in self.at.state.rivals(racer.seat) if one.letter == goal.rival), None)
        if rival is None:
            raise IllegalAnswerError(f"{goal.rival} is not a rival on the track.")
        base, behind = base_of(self.at, rival), goal.deed == "behind"
        there = Stretch(rival.left + rival.turbo - 2 * base.a * behind).leg(1).pose(rival.pose, 1)
        seen = self._search.nearest(there[:2])
        apart = gap(base_of(self.at, racer).at(seen.end), base.at(there))
        note = how_near(f"{goal.rival}'s tail" if behind else goal.rival, apart, 0)
        return Aimed(self._written(seen.route), f"{note} That is if {goal.rival} drives straight on.")

    def completions(self, text: str) -> list[Option]:
        def pieces_after(draft: str) -> list[str]:
            route = self.draft(draft)
            return [] if self._complete(route) else [piece.label for piece in self.pieces(route)]

        rivals = self.at.state.rivals(self.racer.seat)
        return completed(text, [f"{deed} {one.letter}" for one in rivals for deed in _AIMS], pieces_after)

    def _complete(self, route: Route) -> bool:
        return route.jump or route.length >= self.move

    def draft(self, text: str) -> Route:
        racer = self.racer
        route = read_route(_FACING.sub(self._heading, text), racer.speed, self.move)
        if route.face is not None and not racer.stopped:
            raise IllegalAnswerError(
                "Only a vehicle that has stopped can face a new way. Turn left or right instead."
            )
        if route.jump and (fault := self._jump_fault(route)):
            raise IllegalAnswerError(fault)
        return route

    def _heading(self, said: re.Match[str]) -> str:
        """The builder's words for a heading, in degrees."""
        way = COMPASS.index(re.sub(r"(?<=h)[ -]?(?=[ew])", "-", said[1].casefold())) if said[1] else None
        return f"face {round(self.racer.pose[2]) % 360 if way is None else 45 * way} "

    def _jump_fault(self, route: Route) -> str | None:
        if JUMPED in self.racer.crossed:
            return "You have had your one roll to take off this round."
        if route.length >= self.move:
            return "That leaves no distance to jump. Give each piece before it a length."
        if not can_jump(self.at, self.racer, forecast(self.at, self.racer, replace(route, jump=False)).end):
            return "You can jump only with the middle of your vehicle on a ramp."
        return None

    def route(self, text: str) -> Route:
        """What it leaves out is driven straight."""
        route = self.draft(text)
        return route if route.jump else route.plus(Stretch(self.move - route.length))

    def read(self, text: str) -> str:
        if not text.strip():
            raise IllegalAnswerError(f"Type a route. {self.notation}")
        return self._written(self.route(text))

    def preview(self, draft: str) -> Preview:
        route = self.draft(draft)
        seen, complete = forecast(self.at, self.racer, route), self._complete(route)
        words = route.words(self.racer.speed).capitalize()
        to_lay = f'{self.move - route.length:.0f}" still to lay.'
        told = [words if complete else f"{words}. {to_lay}", *self._tests(seen)] if words else [to_lay]
        stakes, pieces = (self._prospect(seen), []) if complete else (None, self.pieces(route))
        marks = (self._ghost(seen), *([Mark("crash", seen.end)] if seen.stop else []))
        return Preview(
            [*told, str(stakes)] if stakes else told,
            Overlay(tuple(filter(None, [self._trace(seen)])), marks),
            complete,
            self._warning(seen) or (stakes.warning if stakes else ""),
            pieces,
            self._shorter(route),
            stakes,
            Overlay(tuple(self._leads(route, seen))) if pieces else Overlay(),
        )

    def _leads(self, route: Route, seen: Forecast) -> Iterator[Trace]:
        """Each bend held for the rest of the move. The short pieces are the starts of these."""
        for bend, label in _BENDS.items() if not (seen.stop or seen.home) else ():
            longer = forecast(self.at, self.racer, route.plus(Stretch(self.move - route.length, bend)))
            ahead = takewhile(lambda point: dist(point, seen.end[:2]) > _PIECE / 2, reversed(longer.points))
            yield Trace("lead", (seen.end[:2], *reversed(list(ahead))), self.racer.seat, label)

    def _prospect(self, seen: Forecast) -> Prospect:
        return danger.prospect(self.at, self.racer, seen, self._in_the_way(seen))

    def _trace(self, seen: Forecast) -> Trace | None:
        look: Literal["fatal", "plan"] = "fatal" if seen.stop else "plan"
        return Trace(look, tuple(seen.points), self.racer.seat) if seen.points[1:] else None

    def pieces(self, route: Route) -> list[Option]:
        left, speed = self.move - route.length, self.racer.speed
        longer = {
            stretch.words(speed).capitalize(): route.plus(stretch)
            for length in (min(_PIECE, left), left)
            for stretch in (Stretch(length, bend) for bend in sorted(_BENDS, key=abs))
        }
        if self.racer.stopped and route == Route():
            longer = {f"Face {way}": Route(face=45 * index) for index, way in enumerate(COMPASS)}
            longer["Keep my heading"] = Route(face=round(self.racer.pose[2]) % 360)
        elif not self._jump_fault(replace(route, jump=True)):
            longer["Jump"] = replace(route, jump=True)
        # There must always be room left to finish with a straight.
        drafts = {label: self._written(one) for label, one in longer.items()}
        finish = {f"Straight {left:.0f}"}
        return [
            Option(key=d, label=n) for n, d in drafts.items() if len(d) <= ANSWER_LENGTH - 10 or n in finish
        ]

    def _shorter(self, route: Route) -> str | None:
        if route.jump:
            return self._written(replace(route, jump=False))
        if not route.stretches:
            return None if route.face is None else ""
        *kept, (length, bend) = route.stretches
        return self._written(replace(route, stretches=tuple(kept)).plus(Stretch(length - _PIECE, bend)))

    def _ghost(self, seen: Forecast) -> Mark:
        return base_of(self.at, self.racer).at(seen.end).ghost(self.racer.seat)

    def _tests(self, seen: Forecast) -> list[str]:
        return [f"Tests: {listed(f'{test.name} ({test.roll})' for test in seen.tests)}."] * bool(seen.tests)

    def _warning(self, seen: Forecast) -> str:
        if not seen.stop:
            return "From there, every gear is likely to crash." * danger.cornered(self.at, self.racer, seen)
        if seen.stop.what == "fence":
            return "This route ends in the fence, which stops you."
        other = seen.stop.other
        what = f"the {seen.stop.what}" if other is None else name_of(self.at, self.at.state.racers[other])
        risk = percent(odds.loss(self.at, self.racer, self.racer.gear))
        return f"This route crashes into {what}: a {risk} chance of being destroyed."

    def _in_the_way(self, seen: Forecast) -> list[Seat]:
        if seen.route.jump or not seen.points[1:]:
            return []
        along = np.cumsum([0, *(dist(*pair) for pair in pairwise(seen.points))])
        distances = np.linspace(0, along[-1], ceil(along[-1] / 1.5) + 2)[1:]
        points = np.interp(distances, along, [complex(*point) for point in seen.points])
        near = crowding(self.at, self.racer, points, distances)
        return [seat for seat, risk in near.items() if risk.max() > 0.4]

    def any_answer(self, rng: Random) -> str:
        draft = ""
        while not self._complete(route := self.draft(draft)):
            draft = rng.choice(self.pieces(route)).key
        return draft
