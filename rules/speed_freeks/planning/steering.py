"""The planner for a route."""

from cmath import phase
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from math import degrees
from random import Random

import numpy as np

from rules.core.board.batch import CLEAR, EDGE, Numbers
from rules.core.board.planner import MOST_SUGGESTIONS, Preview, Suggestion
from rules.core.board.search import alike
from rules.core.board.shapes import overlap
from rules.core.engine.decisions import Option
from rules.core.model import IllegalAnswerError
from rules.core.wording import DETAIL_LENGTH, LABEL_LENGTH, clipped, compass, counted, option, percent
from rules.speed_freeks.notation import code, parse
from rules.speed_freeks.planning.appraisal import Appraisal
from rules.speed_freeks.planning.forecast import Forecast
from rules.speed_freeks.planning.search import Search
from rules.speed_freeks.position import Position, shape_of, solids_round
from rules.speed_freeks.routes import LEFT, RIGHT, SIDES, SKID, Kit, Laid, Route
from rules.speed_freeks.state import Obstacle, Vehicle

_TRIES = 6
_MOST_PIECES = 20
_UNWANTED = -np.inf
_ELSEWHERE = "Elsewhere"

Judge = Callable[[Search], Numbers]
"""Gives a merit to each route found."""


def _by_value(search: Search) -> Numbers:
    return search.value


class RoutePlanner:
    def __init__(self, at: Position, vehicle: str) -> None:
        self.at, self.vehicle = at, at.state.vehicles[vehicle]
        self.kit = Kit(at, self.vehicle)
        self._forecast = cache(partial(Forecast, self.kit))

    def _code(self, route: Route) -> str:
        return "" if route == Route() else code(route, self.at.content.trails)

    @property
    def notation(self) -> str:
        kit = self.kit
        names = [f"{key} left/right" if t.turns else key for key, t in kit.trails.items() if kit.left(key)]
        tricks = [
            "`skid left` or `skid right`",
            *["`extra`"] * bool(kit.boosts),
            *["`tunnel`"] * bool(kit.tunnels),
        ]
        return (
            f"Name {counted(self.vehicle.points, 'trail')} in order, such as `{kit.filled(Route())}`. "
            f"You have: {', '.join(names)}. A route can start with {', or '.join(tricks)}."
        )

    # Reading

    def _draft(self, text: str) -> Route:
        route = parse(text, self.at.content.trails)
        if missing := [laid.trail for laid in route.trails if laid.trail not in self.kit.trails]:
            raise IllegalAnswerError(f"This game's set has no {missing[0]} trail.")
        if fault := self.kit.fault(route):
            raise IllegalAnswerError(fault)
        return route

    def _completed(self, route: Route) -> Route:
        kit = self.kit
        if not kit.whole(route):
            if not route.trails or not Forecast(kit, route, finished=False).stopped:
                wanted = counted(kit.lengths(route.boosts)[0], "trail")
                raise IllegalAnswerError(
                    f"{self.vehicle.id} must lay {wanted}, and that is {len(route.trails)}."
                )
            route = kit.filled(route)
        if route.tunnel and (blocker := self._blocker(Forecast(kit, route))):
            raise IllegalAnswerError(f"A tunnel must end in the clear, and this one ends on {blocker}.")
        return route

    def _blocker(self, forecast: Forecast) -> str | None:
        solids = [] if forecast.journey.off_edge else solids_round(self.at, self.vehicle)
        return next((s.id for s in solids if overlap(forecast.base, shape_of(self.at, s))), None)

    def read(self, text: str) -> str:
        return self._code(self._completed(self._draft(text)))

    # Building

    def preview(self, draft: str) -> Preview:
        route = self._draft(draft)
        try:
            forecast, lacking = Forecast(self.kit, self._completed(route)), None
        except IllegalAnswerError as error:
            forecast = Forecast(self.kit, route, finished=self.kit.whole(route))
            to_go = self.kit.lengths(route.boosts)[0] - len(route.trails)
            lacking = str(error) if self.kit.whole(route) else f"Add {counted(to_go, 'trail')}."
        lines = [f"{self.vehicle.id}: {forecast.route}"] if route != Route() else []
        lines += [*forecast.on_the_way(), *([lacking] if lacking else forecast.at_the_end())]
        fatal = f"This goes off the board and destroys {self.vehicle.id}."
        return Preview(
            lines=lines,
            overlay=forecast.overlay(whole=not lacking),
            complete=not lacking,
            warning=fatal if forecast.journey.off_edge else "",
            pieces=self._pieces(route),
            shorter=self._shorter(route),
        )

    def _shorter(self, route: Route) -> str | None:
        shorter = [
            replace(route, trails=route.trails[:-1]),
            replace(route, skid=0),
            replace(route, tunnel=False),
            replace(route, boosts=max(0, route.boosts - 1)),
        ]
        return next((self._code(draft) for draft in shorter if draft != route), None)

    def _pieces(self, route: Route) -> list[Option]:
        """Tricks are offered before the first trail, and later too where there is room."""
        kit = self.kit
        drafts = [(route.plus(laid), self._label(route, laid)) for laid in kit.pieces]
        for side in () if route.trails or route.skid else (LEFT, RIGHT):
            drafts.append((replace(route, skid=side), f"Skid{SIDES[side]} {SKID}°"))
        for boost in kit.boosts[route.boosts :][:1]:
            drafts.append((replace(route, boosts=route.boosts + 1), f"{boost.name} +{boost.points}"))
        for tunnel in () if route.tunnel else kit.tunnels[:1]:
            drafts.append((replace(route, tunnel=True), tunnel.name))
        legal = [option(self._code(draft), label) for draft, label in drafts if not kit.fault(draft)]
        return legal[:_MOST_PIECES]

    def _label(self, route: Route, laid: Laid) -> str:
        """Its name and size, and the chance of a spin if laying it raises that."""
        kit, trail = self.kit, self.kit.trails[laid.trail]
        turn = abs(sum(trail.turns))
        size = f" {turn:g}°" if turn else f' {trail.length:g}"' if trail.length else ""
        before, after = (kit.spin_chance(kit.test(draft)) for draft in (route, route.plus(laid)))
        return f"{str(laid).capitalize()}{size}" + (f", {percent(after)} spin" if after > before else "")

    # Suggesting

    @cached_property
    def _appraisal(self) -> Appraisal:
        return Appraisal(self.at, self.vehicle)

    @cached_property
    def _search(self) -> Search:
        return Search(self.kit, self._appraisal, Route())

    @cached_property
    def _tricks(self) -> list[tuple[str, Search]]:
        stems = [(boost.name, Route(boosts=1)) for boost in self.kit.boosts[:1]]
        stems += [(tunnel.name, Route(tunnel=True)) for tunnel in self.kit.tunnels[:1]]
        return [(name, Search(self.kit, self._appraisal, stem)) for name, stem in stems]

    def _checked(self, search: Search, merit: Numbers, tries: int = _TRIES) -> Iterator[tuple[int, Forecast]]:
        """The best rows, as they would really turn out, less any that cannot be driven or are fatal."""
        for row in np.argsort(-merit, kind="stable")[:tries]:
            if merit[row] == _UNWANTED:
                return
            forecast = self._forecast(search.route(row))
            if not forecast.journey.off_edge and not (forecast.route.tunnel and self._blocker(forecast)):
                yield row, forecast

    def _best_in(self, search: Search, merit: Numbers) -> tuple[float, Forecast] | None:
        """The first that goes as the search expected, or else the best once its crash is counted."""
        found = []
        for row, forecast in self._checked(search, merit):
            met = search.ends.met[row]
            expected = [search.solids[met]] if met >= 0 else []
            if forecast.journey.struck == expected and forecast.journey.markers >= search.ends.markers[row]:
                return float(merit[row]), forecast
            found.append(
                (float(merit[row]) + sum(map(self._appraisal.ram, forecast.journey.struck)) - 2, forecast)
            )
        return max(found, key=lambda pair: pair[0], default=None)

    def best(self, judge: Judge = _by_value) -> Forecast:
        """The most sensible route. A once-a-battle trick has to earn its use."""
        search = self._search
        found = [
            self._best_in(search, judge(search)),
            *(self._best_in(s, judge(s) - 2) for _, s in self._tricks),
        ]
        if choices := [pair for pair in found if pair]:
            return max(choices, key=lambda pair: pair[0])[1]
        survivors = (forecast for _, forecast in self._checked(search, search.value, 300))
        return next(survivors, None) or Forecast(self.kit, self.kit.filled(Route()))

    def best_answer(self, judge: Judge = _by_value) -> str:
        return self._code(self.best(judge).route)

    def _intents(self) -> Iterator[tuple[str, Search, Numbers]]:
        search = self._search
        ends, outlook, value = search.ends, search.outlook, search.value
        clear, start = ends.met == CLEAR, complex(*self.vehicle.pose[:2])
        turned = np.angle(ends.heading * np.exp(-1j * np.radians(self.vehicle.pose[2])), deg=True)
        foes = [i for i, solid in enumerate(search.solids) if self._is_foe(solid)]
        intents = [
            ("Next marker", ends.markers > 0, outlook.goal + value),
            ("Best shot", clear & (outlook.attack > 0), 4 * outlook.attack + value),
            ("Ram", np.isin(ends.met, foes), value),
            ("Safest", clear & (search.spin == 0), value - 8 * (outlook.threat + outlook.risk)),
            ("Furthest", clear, 2 * abs(ends.z - start) + value),
            ("Shortest", clear, value - 2 * abs(ends.z - start)),
            ("Swing left", clear & ~ends.backwards & (turned > 40), value),
            ("Swing right", clear & ~ends.backwards & (turned < -40), value),
            ("Back up", clear & ends.backwards, value),
            *[(_ELSEWHERE, clear, value)] * 3,
        ]
        for place, (label, wanted, merit) in enumerate(intents):
            if place == 5:
                yield from ((name, trick, trick.value) for name, trick in self._tricks)
            yield label, search, np.where(wanted & (ends.met != EDGE), merit, _UNWANTED)

    def _is_foe(self, solid: object) -> bool:
        if isinstance(solid, Vehicle):
            return solid.seat != self.vehicle.seat
        return isinstance(solid, Obstacle) and self.at.state.attacker == self.vehicle.seat

    def suggest(self) -> list[Suggestion]:
        best = self.best()
        ramming = self._lives_up_to("Ram", best)
        chosen = [("No way out" if best.journey.off_edge else "Ram" if ramming else "Best route", best)]
        for label, search, merit in self._intents():
            if len(chosen) == MOST_SUGGESTIONS:
                break
            if label == "Ram" and ramming:
                continue
            if label == _ELSEWHERE:
                for _, taken in chosen:
                    merit = np.where(
                        abs(search.ends.z - complex(*taken.journey.pose[:2])) < 3, _UNWANTED, merit
                    )
            found = (f for _, f in self._checked(search, merit, 3) if self._lives_up_to(label, f))
            if not (forecast := next(found, None)):
                continue
            twins = [
                index
                for index, (_, taken) in enumerate(chosen)
                if alike(forecast.journey.pose, taken.journey.pose)
            ]
            if not twins:
                chosen.append((self._bound(forecast) if label == _ELSEWHERE else label, forecast))
            elif (
                twins == [0]
                and chosen[0][0] == "Best route"
                and self._lives_up_to(label, best)
                and search is self._search
            ):
                chosen[0] = (label, best)
        return [
            Suggestion(
                self._code(f.route), clipped(label, LABEL_LENGTH), clipped(f.gist(), DETAIL_LENGTH), f.ghost()
            )
            for label, f in chosen
        ]

    def _bound(self, forecast: Forecast) -> str:
        """A route with no other merit is named for where it goes."""
        way = complex(*forecast.journey.pose[:2]) - complex(*self.vehicle.pose[:2])
        return f'Go {abs(way):.0f}" {compass(degrees(phase(way)))}'

    def _lives_up_to(self, label: str, forecast: Forecast) -> bool:
        journey = forecast.journey
        if label == "Ram":
            return any(map(self._is_foe, journey.struck))
        if label == "Next marker":
            return journey.markers > 0
        if label == "Best shot":
            return bool(forecast.in_sights)
        return not (journey.struck or (label == "Safest" and forecast.spin))

    def any_answer(self, rng: Random) -> str:
        kit = self.kit
        route = Route(skid=rng.choice((0, 0, LEFT, RIGHT)), boosts=rng.randint(0, len(kit.boosts)))
        for _ in range(rng.choice(kit.lengths(route.boosts))):
            longer = [route.plus(laid) for laid in kit.pieces if not kit.fault(route.plus(laid))]
            route = rng.choice(longer or [route])
        try:
            return self.read(str(replace(route, tunnel=bool(kit.tunnels) and rng.random() < 0.5)))
        except IllegalAnswerError:
            return self.read(str(route))


class StraightAhead(RoutePlanner):
    """For the tutorial's ram, where the plainest route is the one to take."""

    def best(self, judge: Judge = _by_value) -> Forecast:
        return self._forecast(self.kit.filled(Route()))
