"""The planner for a route: reading one, building one, and suggesting some."""

import re
from dataclasses import replace
from random import Random

from rules.core.board.planner import Aimed, Preview, Suggestion
from rules.core.board.prospects import chance_of
from rules.core.board.scene import Overlay, Trace
from rules.core.engine.decisions import Option
from rules.core.model import IllegalAnswerError
from rules.core.wording import DETAIL_LENGTH, LABEL_LENGTH, MOST_OPTIONS, clipped, counted, option, percent
from rules.speed_freeks.notation import LONGEST_TEXT, code, parse
from rules.speed_freeks.planning.aims import aimed, aims_on_offer
from rules.speed_freeks.planning.choosing import Judge, RouteFinder
from rules.speed_freeks.planning.forecast import Forecast
from rules.speed_freeks.planning.suggestions import different_routes, named
from rules.speed_freeks.position import Position
from rules.speed_freeks.routes import LEFT, RIGHT, SIDES, SKID, Laid, Route

_MOST_PIECES = 20


class RoutePlanner:
    def __init__(self, at: Position, vehicle: str) -> None:
        self.at, self.vehicle = at, at.state.vehicles[vehicle]
        self.finder = RouteFinder(at, self.vehicle)
        self.kit = self.finder.kit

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
            f"You have: {', '.join(names)}. A route can start with {', or '.join(tricks)}. "
            "Or give an aim, such as `ram B2`, `shoot B2`, `behind B1` or `to 20,10`."
        )

    # Reading

    def _draft(self, text: str) -> Route:
        profile = self.kit.profile
        tricks = {
            **{boost.name: "extra" for boost in profile.boosts},
            **{t.name: "tunnel" for t in profile.tunnels},
        }
        route = parse(text, self.at.content.trails, tricks)
        if missing := [laid.trail for laid in route.trails if laid.trail not in self.kit.trails]:
            raise IllegalAnswerError(f"This game's set has no {missing[0]} trail.")
        if fault := self.kit.fault(route):
            raise IllegalAnswerError(fault)
        return route

    def _completed(self, route: Route) -> Route:
        kit = self.kit
        if not kit.whole(route):
            if not route.trails or not self.finder.forecast(route, finished=False).stopped:
                wanted = counted(kit.lengths(route.boosts)[0], "trail")
                raise IllegalAnswerError(
                    f"{self.vehicle.id} must lay {wanted}, and that is {len(route.trails)}."
                )
            route = kit.filled(route)
        if route.tunnel and (blocker := self.finder.forecast(route).blocker):
            raise IllegalAnswerError(f"A tunnel must end in the clear, and this one ends on {blocker}.")
        return route

    def read(self, text: str) -> str:
        return self._code(self._completed(self._draft(text)))

    # Building

    def preview(self, draft: str) -> Preview:
        route = self._draft(draft)
        try:
            forecast, lacking = self.finder.forecast(self._completed(route)), None
        except IllegalAnswerError as error:
            forecast = self.finder.forecast(route, finished=self.kit.whole(route))
            to_go = self.kit.lengths(route.boosts)[0] - len(route.trails)
            lacking = str(error) if self.kit.whole(route) else f"Add {counted(to_go, 'trail')}."
        lines = [f"{self.vehicle.id}: {forecast.route}"] if route != Route() else []
        lines += forecast.on_the_way()
        prospect = None if lacking else forecast.prospect
        lines.append(" · ".join([lacking, *chance_of(forecast.spin, "spin")]) if lacking else str(prospect))
        warning = prospect.warning if prospect else ""
        if forecast.journey.off_edge and not forecast.finishes:
            warning = f"This goes off the board and destroys {self.vehicle.id}."
        return Preview(
            lines=lines,
            overlay=forecast.overlay(whole=not lacking),
            complete=not lacking,
            warning=warning,
            pieces=[option(self._code(longer), label) for longer, label in self._longer(route)],
            shorter=self._shorter(route),
            prospect=prospect,
            leads=self._leads(route),
        )

    def _shorter(self, route: Route) -> str | None:
        shorter = [
            replace(route, trails=route.trails[:-1]),
            replace(route, skid=0),
            replace(route, tunnel=False),
            replace(route, boosts=max(0, route.boosts - 1)),
        ]
        return next((self._code(draft) for draft in shorter if draft != route), None)

    def _longer(self, route: Route) -> list[tuple[Route, str]]:
        """Tricks are offered before the first trail, and later too where there is room."""
        kit = self.kit
        drafts = [(route.plus(laid), self._label(route, laid)) for laid in kit.pieces]
        for side in () if route.trails or route.skid else (LEFT, RIGHT):
            drafts.append((replace(route, skid=side), f"Skid{SIDES[side]} {SKID}°"))
        for boost in kit.boosts[route.boosts :][:1]:
            drafts.append((replace(route, boosts=route.boosts + 1), f"{boost.name} +{boost.points}"))
        for tunnel in () if route.tunnel else kit.tunnels[:1]:
            drafts.append((replace(route, tunnel=True), tunnel.name))
        return [(draft, label) for draft, label in drafts if not kit.fault(draft)][:_MOST_PIECES]

    def _label(self, route: Route, laid: Laid) -> str:
        """Its name and size, and the chance of a spin if laying it raises that."""
        kit, trail = self.kit, self.kit.trails[laid.trail]
        turn = abs(sum(trail.turns))
        size = f" {turn:g}°" if turn else f' {trail.length:g}"' if trail.length else ""
        before, after = (kit.spin_chance(kit.test(draft)) for draft in (route, route.plus(laid)))
        return f"{str(laid).capitalize()}{size}" + (f", {percent(after)} spin" if after > before else "")

    def _leads(self, route: Route) -> Overlay:
        """Each trail that could come next, from the end of the route so far."""
        kit, leads = self.kit, []
        for laid in kit.pieces:
            if not kit.fault(longer := route.plus(laid)):
                path = kit.path(longer, finished=False)
                first = kit.path(route, finished=False).end if route.trails else 0
                points = path.points(path.end)[len(path.points(first)) - 1 :]
                leads.append(Trace("lead", tuple(points), self.vehicle.seat, laid.trail))
        return Overlay(tuple(leads))

    # Typing

    def aim(self, text: str) -> Aimed | None:
        found = aimed(self.finder, text[:LONGEST_TEXT])
        return Aimed(self._code(found[0].route), found[1]) if found else None

    def completions(self, text: str) -> list[Option]:
        """The route so far if it is whole, each piece that could follow or finish its last word, and the aims."""
        typed = " ".join(text[:LONGEST_TEXT].casefold().split())
        words, found = re.split("(?<=[ ,])", typed), {}
        for count in range(len(words), max(-1, len(words) - 4), -1):
            rest = "".join(words[count:]).strip(" ,")
            try:
                route = self._draft("".join(words[:count]))
            except IllegalAnswerError:
                continue
            if route.trails and not rest and self.kit.whole(route):
                found[str(route)] = ""
            for draft, _ in self._longer(route):
                added = str(draft.trails[-1]) if draft.trails != route.trails else str(draft)
                if added.startswith(rest):
                    found[str(draft)] = "" if self.kit.whole(draft) else ", …"
        aims = [aim for aim in aims_on_offer(self.finder) if aim.casefold().startswith(typed)]
        texts = dict.fromkeys(aims[: 6 if found else None], "") | found
        return [
            Option(key=key, label=key + more)
            for key, more in texts.items()
            if len(key + more) <= DETAIL_LENGTH
        ][:MOST_OPTIONS]

    # Suggesting

    def best(self, judge: Judge | None = None) -> Forecast:
        return self.finder.best(judge)

    def best_answer(self, judge: Judge | None = None) -> str:
        return self._code(self.best(judge).route)

    def routes(self) -> list[Forecast]:
        return different_routes(self.finder, self.best())

    def suggest(self) -> list[Suggestion]:
        return [
            Suggestion(
                self._code(f.route),
                clipped(name, LABEL_LENGTH),
                str(f.under(name)),
                f.ghost(),
                f.trace(),
                f.prospect,
            )
            for name, f in named(self.finder.appraisal, self.routes()).items()
        ]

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
