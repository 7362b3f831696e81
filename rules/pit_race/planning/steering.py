"""The planner for a route."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import islice
from math import dist
from random import Random

from rules.core.board.aims import MET, completed, how_near_spot, missed, read_goal
from rules.core.board.planner import Aimed, Preview, Suggestion
from rules.core.board.scene import Overlay, Point, Trace
from rules.core.board.search import alike, different
from rules.core.board.shapes import Shape, gap, rectangle
from rules.core.board.sight import bearing
from rules.core.board.track import finished
from rules.core.engine.decisions import Option
from rules.core.model import SEAT_LETTERS, IllegalAnswerError
from rules.core.spelling import folded
from rules.core.wording import option
from rules.pit_race.advice import pit_ahead, should_pit
from rules.pit_race.course import pit_open
from rules.pit_race.handling import CRAWL, LEAST_SPEED, may_attack, most_gas, most_thrust
from rules.pit_race.notation import STAY, Route, Stretch, code, parse
from rules.pit_race.planning import attacks
from rules.pit_race.planning.forecast import Forecast, faults
from rules.pit_race.planning.prospects import prospect
from rules.pit_race.planning.search import Node, Search
from rules.pit_race.position import Position, apart, key_of, shape_of
from rules.pit_race.state import Car
from rules.pit_race.travel import ahead

_TRIES, _MOST_PIECES, _MOST_OFFERED = 5, 20, 6
_NEAR, _ASIDE, _POINTER = 26, 2.5, 7
_AIMS: dict[str, tuple[Callable[[Search, Car], Iterator[Route]], Callable[[Forecast], object]]] = {
    "ram": (attacks.rams, lambda forecast: forecast.rams),
    "swipe": (attacks.swipes, lambda forecast: forecast.swipes),
    "behind": (attacks.drafts, lambda forecast: forecast.drafts),
    "draft": (attacks.drafts, lambda forecast: forecast.drafts),
}


class RoutePlanner:
    def __init__(self, at: Position, car: Car, *, pitting: bool | None = None) -> None:
        self.at, self.car = at, car
        self._pitting = should_pit(at, car) if pitting is None else pitting
        self._forecast = cache(partial(Forecast, at, car))

    @property
    def notation(self) -> str:
        thrust = f"thrust left 15 {most_thrust(self.at, self.car, self.car.thrusts)}"
        example = thrust if self.car.gassed or self.car.dry else f"{most_gas(self.car)} {thrust}"
        return f"Give inches and steers, such as `{example}`, or an aim: `ram B`, `to the pit`."

    # Reading

    def _draft(self, text: str) -> Route:
        route = parse(text)
        if (self.car.gassed or self.car.dry) and len(route.gas) == 1 and not route.crawl:
            route = Route((), (*route.gas, *route.thrusts), swipe=route.swipe)
        if fault := next(faults(self.at, self.car, route), None):
            raise IllegalAnswerError(fault)
        return route

    def _lacking(self, route: Route) -> str | None:
        if route.thrusts and route.thrusts[-1].length < LEAST_SPEED:
            return f'A thrust is at least {LEAST_SPEED}".'
        return self._forecast(route).forbidden

    def read(self, text: str) -> str:
        if not text.strip():
            raise IllegalAnswerError(self.notation)
        route = self._draft(text)
        if lacking := self._lacking(route):
            raise IllegalAnswerError(lacking)
        return code(route)

    # Building

    def preview(self, draft: str) -> Preview:
        route = self._draft(draft)
        forecast, lacking = self._forecast(route), self._lacking(route)
        complete = bool(draft) and not lacking
        stakes, pieces = prospect(forecast) if complete else None, self.pieces(draft)
        warning = stakes.warning if stakes else ""
        if forecast.runs_over_own:
            warning = "This runs over your own rider."
        elif forecast.crashes:
            warning = "That thrust ends in a crash, which costs a damage roll."
        elif forecast.skips_pit and not lacking:
            warning = "This skips the pit, so you will have no gas next lap."
        missed = route.swipe is not None and not forecast.swipes
        notes = [lacking, 'It never passes within 1" at the right angle for a swipe.' if missed else None]
        return Preview(
            lines=[*forecast.lines(), *map(str, filter(None, [stakes, *notes]))],
            overlay=forecast.overlay(),
            complete=complete,
            warning=warning,
            pieces=pieces,
            shorter=_shorter(route),
            prospect=stakes,
            leads=Overlay(tuple(self._leads(forecast, pieces))),
        )

    def _leads(self, so_far: Forecast, pieces: Iterable[Option]) -> Iterator[Trace]:
        """A steer goes nowhere by itself, so it is drawn as the way that it would point."""
        for piece in pieces:
            end = self._forecast(parse(piece.key)).pose
            if end != so_far.pose:
                steers = piece.label.endswith("°")
                tip = ahead(end, _POINTER) if steers else end
                label = piece.label[0] * steers + piece.label.split()[-1].rstrip("°")
                yield Trace("lead", (so_far.pose[:2], tip[:2]), self.car.seat, label)

    def pieces(self, draft: str) -> list[Option]:
        route = self._draft(draft)
        car, so_far = self.car, "" if route == Route() else code(route)
        if route.thrusts:
            left = most_thrust(self.at, car, car.thrusts + len(route.thrusts) - 1) - route.thrusts[-1].length
        else:
            left = (CRAWL if route.crawl else most_gas(car)) - sum(stretch.length for stretch in route.gas)
        pieces = {
            f"{side} {angle}°": f"{side} {angle}" for side in ("Left", "Right") for angle in (45, 30, 15)
        }
        pieces |= {f'Ahead {inches}"': str(inches) for inches in sorted({1, 3, 6, max(1, left)})}
        pieces |= {"Thrust": "/", "Crawl": "crawl", "Stay": STAY} if route == Route() else {"Thrust": "/"}
        if route.swipe is None and route != Route():
            pieces |= {f"Swipe {key_of(rival)}": f"swipe {key_of(rival)}" for rival in self._near}
        found: list[Option] = []
        for label, piece in pieces.items():
            try:
                longer = parse(f"{so_far} {piece}")
            except IllegalAnswerError:
                continue
            if not any(faults(self.at, car, longer)) and code(longer) not in [one.key for one in found]:
                found.append(option(code(longer), label))
        return found[:_MOST_PIECES]

    # Suggesting

    @cached_property
    def _near(self) -> list[Car]:
        gaps = {rival.seat: apart(self.at, self.car, rival) for rival in self.at.state.rivals(self.car.seat)}
        return [self.at.state.cars[seat] for seat in sorted(gaps, key=gaps.__getitem__) if gaps[seat] < _NEAR]

    @cached_property
    def _search(self) -> Search:
        return Search(self.at, self.car, pitting=self._pitting)

    @cached_property
    def _routes(self) -> list[Node]:
        return self._search.routes()

    def _checked(self, routes: Iterable[Route], wanted: Callable[[Forecast], object]) -> Iterator[Forecast]:
        """The search is rough, so the first few of its routes are driven exactly."""
        for route in islice(routes, _TRIES):
            if not any(faults(self.at, self.car, route)):
                forecast = self._forecast(parse(code(route)))
                if not (forecast.forbidden or forecast.crashes or forecast.runs_over_own) and wanted(
                    forecast
                ):
                    yield forecast

    def _clean(self, nodes: Iterable[Node]) -> Iterator[Forecast]:
        return self._checked(
            (node.route for node in nodes), lambda forecast: forecast.met is None or forecast.pits
        )

    def best(self) -> Forecast:
        """With a sideswipe, if one comes free."""
        # A failed thrust usually runs on over the line too, so the search can rate one level with a sure win.
        wins = (node.route for node in self._search.sure if finished(node.passed, self.at.state.laps))
        if won := next(self._checked(wins, lambda forecast: forecast.home), None):
            return won
        sure = self._checked((node.route for node in self._search.sure), lambda forecast: True)
        best = next(self._clean(self._routes), None) or next(sure, None) or self._forecast(Route())
        swiping = (replace(best.route, swipe=rival.seat) for rival in self._near)
        return next(self._checked(swiping, lambda f: f.swipes and f.swipes.startswith("side")), best)

    def _intents(self) -> Iterator[tuple[str, Iterable[Forecast]]]:
        at, car, search, best = self.at, self.car, self._search, self.best()
        if best.pose == car.pose:
            yield "Stay put", [best]
            yield "Drive on", self._regardless()
        else:
            yield "For the win" if best.home else "To the pit" if best.pits else "Racing line", [best]
        if pit_ahead(car) and (best.pits or best.passed > car.passed or pit_open(car, car.passed)):
            other = self._clean(Search(at, car, pitting=not self._pitting).routes())
            if self._pitting:
                yield "Skip the pit", (forecast for forecast in other if forecast.skips_pit)
            else:
                yield "To the pit", (forecast for forecast in other if forecast.pits)
        yield "Stop here" if car.gassed else "No thrust", self._clean(search.sure[:2])
        for rival in self._near[:2]:
            letter = SEAT_LETTERS[rival.seat]
            drafts = self._checked(attacks.drafts(search, rival), lambda f: f.drafts and not f.met)
            yield f"Draft {letter}", (forecast for forecast in drafts if forecast.drafts is rival)
            if may_attack(at, car, rival) and not car.attacked:
                rams = self._checked(attacks.rams(search, rival), lambda f: f.rams)
                yield f"Ram {letter}", (forecast for forecast in rams if forecast.rams is rival)
                yield f"Swipe {letter}", self._checked(attacks.swipes(search, rival), lambda f: f.swipes)
        yield "Wider", self._aside(best, 1)
        yield "Tighter", self._aside(best, -1)

    def _regardless(self) -> Iterator[Forecast]:
        """The way on for one that is hemmed in by its own fallen riders."""
        for node in Search(self.at, self.car, pitting=self._pitting, spares_own=False).routes()[:_TRIES]:
            if not any(faults(self.at, self.car, node.route)):
                forecast = self._forecast(parse(code(node.route)))
                if forecast.runs_over_own and not forecast.forbidden:
                    yield forecast

    def _aside(self, best: Forecast, side: int) -> Iterator[Forecast]:
        """Routes that end further from the infield than the best does, or with `side` -1 nearer."""

        def beyond(point: Sequence[float]) -> float:
            return side * (self.at.content.track.offset(point) - self.at.content.track.offset(best.pose))

        def keeps(node: Node) -> bool:
            return beyond((node.z.real, node.z.imag)) > _ASIDE and not node.route.crawl

        nodes = [node for node in self._routes if keeps(node)] or self._search.keeping(keeps)
        yield from (forecast for forecast in self._clean(nodes) if beyond(forecast.pose) > 1)

    def _offers(self) -> list[tuple[str, Forecast]]:
        def same(one: Forecast, other: Forecast) -> bool:
            does = [(f.swipes, f.rams, f.drafts, f.pits, f.chance == 1) for f in (one, other)]
            return does[0] == does[1] and (
                alike(one.pose, other.pose) or one.pits or one.home == other.home is True
            )

        return list(different(self._intents(), same, _MOST_OFFERED))

    def suggest(self) -> list[Suggestion]:
        return [
            Suggestion(code(forecast.route), label, str(stakes), forecast.mark(), forecast.trace(), stakes)
            for label, forecast in self._offers()
            for stakes in [prospect(forecast)]
        ]

    # Typing an aim

    def aim(self, text: str) -> Aimed | None:
        if folded(text).strip(".").removeprefix("go ") in ("pit", "to pit", "to the pit"):
            return self._aim_for_pit()
        if not (goal := read_goal(text, _AIMS)):
            return None
        if not goal.rival:
            best = self._nearest(goal.spot)
            return Aimed(
                code(best.route), how_near_spot(goal.spot, key_of(self.car), self.car.pose, best.pose)
            )
        rival = next((one for one in self.at.state.rivals(self.car.seat) if key_of(one) == goal.rival), None)
        if rival is None:
            raise IllegalAnswerError(f"{goal.rival} is not a rival on the track.")
        routes, does = _AIMS[goal.deed]
        shape = shape_of(self.at, rival)
        found = next(self._checked(routes(self._search, rival), does), None)
        best = found or self._nearest(ahead(rival.pose, -2 * shape.a)[:2])
        # A swipe names its rival, but a ram or a draft falls on whoever is there.
        met = found if goal.deed == "swipe" else does(best) is rival
        return Aimed(code(best.route), MET if met else self._missed(best, goal.rival, shape))

    def _missed(self, forecast: Forecast, what: str, shape: Shape) -> str:
        return missed(what, gap(shape_of(self.at, self.car).at(forecast.pose), shape))

    def _nearest(self, spot: Point) -> Forecast:
        search = self._search
        nodes = sorted([*search.sure, *self._routes], key=lambda node: abs(node.z - complex(*spot)))
        here = shape_of(self.at, self.car)
        crawl = Stretch(round(bearing(here, spot)), min(CRAWL, round(dist(here[:2], spot))))
        near = [
            *self._checked([Route((crawl,), crawl=True)], bool),
            *self._checked(attacks.towards(search, complex(*spot), -0.5), bool),
            *self._checked((node.route for node in nodes), bool),
        ]
        # Of routes that end within an inch of each other, the surest.
        best = min(near, key=lambda one: (round(dist(one.pose[:2], spot)), -one.chance), default=None)
        return best or self._forecast(Route())

    def _aim_for_pit(self) -> Aimed:
        if not pit_ahead(self.car):
            raise IllegalAnswerError("The pit is not open to you until you next come round to it.")
        best = RoutePlanner(self.at, self.car, pitting=True).best()
        pit = rectangle(self.at.content.track.pit)
        return Aimed(code(best.route), MET if best.pits else self._missed(best, "the pit", pit))

    def completions(self, text: str) -> list[Option]:
        aims = [f"{deed} {key_of(rival)}" for rival in self._near for deed in ("ram", "swipe", "behind")]
        aims += ["to the pit"] * pit_ahead(self.car)
        return completed(text, aims, lambda draft: [piece.label for piece in self.pieces(draft)])

    def best_answer(self) -> str:
        return code(self.best().route)

    def any_answer(self, rng: Random) -> str:
        # Without some suggested routes it would never reach the pit.
        if rng.random() < 0.4:
            return code(rng.choice(self._offers())[1].route)
        draft = ""
        for _ in range(rng.randint(1, 12)):
            if pieces := self.pieces(draft):
                draft = rng.choice(pieces).key
        while draft and not (preview := self.preview(draft)).complete:
            draft = preview.shorter or ""
        return draft or STAY


def _shorter(route: Route) -> str | None:
    if route == Route():
        return None
    moves = route.thrusts or route.gas
    if route.swipe is not None or not moves:
        shorter = replace(route, swipe=None) if moves else Route()
    else:
        steer, length = moves[-1]
        kept = (*moves[:-1], *([Stretch(steer, 0)] if length and (steer or route.thrusts) else []))
        shorter = replace(route, thrusts=kept) if route.thrusts else replace(route, gas=kept)
    return "" if shorter == Route() else code(shorter)
