"""The planner for a line."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import islice

from rules.core.decisions import Option
from rules.core.model import SEAT_LETTERS, IllegalAnswerError
from rules.core.planner import Preview, Suggestion
from rules.core.search import alike, different
from rules.core.wording import DETAIL_LENGTH, clipped, option
from rules.pit_race.advice import pit_ahead, should_pit
from rules.pit_race.handling import CRAWL, LEAST_SPEED, may_attack, most_gas, most_thrust
from rules.pit_race.notation import STAY, Line, Stretch, code, parse
from rules.pit_race.planning import attacks
from rules.pit_race.planning.forecast import Forecast, faults
from rules.pit_race.planning.search import Node, Search
from rules.pit_race.position import Position, apart, key_of
from rules.pit_race.state import Car

_TRIES, _MOST_PIECES, _NEAR, _MOST_OFFERED = 5, 20, 26, 6


class LinePlanner:
    def __init__(self, at: Position, car: Car, *, pitting: bool | None = None) -> None:
        self.at, self.car = at, car
        self._pitting = should_pit(at, car) if pitting is None else pitting
        self._forecast = cache(partial(Forecast, at, car))

    @property
    def notation(self) -> str:
        thrust = f"thrust left 15 {most_thrust(self.at, self.car, self.car.thrusts)}"
        example = thrust if self.car.gassed or self.car.dry else f"{most_gas(self.car)} {thrust}"
        return (
            f"Give inches and steers in order, with `thrust` before each thrust, such as `{example}`. "
            "Add `swipe B` to sideswipe or rake. There is also `crawl right 120 3`, and `stay`."
        )

    # Reading

    def _draft(self, text: str) -> Line:
        line = parse(text)
        if (self.car.gassed or self.car.dry) and len(line.gas) == 1 and not line.crawl:
            line = Line((), (*line.gas, *line.thrusts), swipe=line.swipe)
        if fault := next(faults(self.at, self.car, line), None):
            raise IllegalAnswerError(fault)
        return line

    def _lacking(self, line: Line) -> str | None:
        if line.thrusts and line.thrusts[-1].length < LEAST_SPEED:
            return f'A thrust is at least {LEAST_SPEED}".'
        return self._forecast(line).forbidden

    def read(self, text: str) -> str:
        if not text.strip():
            raise IllegalAnswerError(self.notation)
        line = self._draft(text)
        if lacking := self._lacking(line):
            raise IllegalAnswerError(lacking)
        return code(line)

    # Building

    def preview(self, draft: str) -> Preview:
        line = self._draft(draft)
        forecast, lacking = self._forecast(line), self._lacking(line)
        warning = ""
        if forecast.crashes:
            warning = "That thrust ends in a crash, which costs a damage roll."
        elif forecast.skips_pit and not lacking:
            warning = "This skips the pit, so you will have no gas next lap."
        missed = line.swipe is not None and not forecast.swipes
        notes = [lacking, 'It never passes within 1" at the right angle for a swipe.' if missed else None]
        return Preview(
            lines=[*(forecast.lines() if draft else []), *filter(None, notes)],
            overlay=forecast.overlay(),
            complete=bool(draft) and not lacking,
            warning=warning,
            pieces=self.pieces(draft),
            shorter=_shorter(line),
        )

    def pieces(self, draft: str) -> list[Option]:
        line = self._draft(draft)
        car, so_far = self.car, "" if line == Line() else code(line)
        if line.thrusts:
            left = most_thrust(self.at, car, car.thrusts + len(line.thrusts) - 1) - line.thrusts[-1].length
        else:
            left = (CRAWL if line.crawl else most_gas(car)) - sum(stretch.length for stretch in line.gas)
        pieces = {
            f"{side} {angle}°": f"{side} {angle}" for side in ("Left", "Right") for angle in (45, 30, 15)
        }
        pieces |= {f'Ahead {inches}"': str(inches) for inches in sorted({1, 3, 6, max(1, left)})}
        pieces |= {"Thrust": "/", "Crawl": "crawl", "Stay": STAY} if line == Line() else {"Thrust": "/"}
        if line.swipe is None and line != Line():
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
    def _lines(self) -> list[Node]:
        return self._search.lines()

    def _checked(self, lines: Iterable[Line], wanted: Callable[[Forecast], object]) -> Iterator[Forecast]:
        """The search is rough, so the first few of its lines are driven exactly."""
        for line in islice(lines, _TRIES):
            if not any(faults(self.at, self.car, line)):
                forecast = self._forecast(parse(code(line)))
                if not forecast.forbidden and not forecast.crashes and wanted(forecast):
                    yield forecast

    def _clean(self, nodes: Iterable[Node]) -> Iterator[Forecast]:
        return self._checked(
            (node.line for node in nodes), lambda forecast: forecast.met is None or forecast.pits
        )

    def best(self) -> Forecast:
        """With a sideswipe, if one comes free."""
        sure = self._checked((node.line for node in self._search.sure), lambda forecast: True)
        best = next(self._clean(self._lines), None) or next(sure, None) or self._forecast(Line())
        swiping = (replace(best.line, swipe=rival.seat) for rival in self._near)
        return next(self._checked(swiping, lambda f: f.swipes and f.swipes.startswith("side")), best)

    def _intents(self) -> Iterator[tuple[str, Iterable[Forecast]]]:
        at, car, search, best = self.at, self.car, self._search, self.best()
        yield "For the win" if best.home else "To the pit" if best.pits else "Racing line", [best]
        if pit_ahead(car) and (best.pits or best.passed > car.passed or car.passed % 4 == 3):
            other = self._clean(Search(at, car, pitting=not self._pitting).lines())
            if self._pitting:
                yield "Skip the pit", (forecast for forecast in other if forecast.skips_pit)
            else:
                yield "To the pit", (forecast for forecast in other if forecast.pits)
        yield "Stop here" if car.gassed else "No risks", self._clean(search.sure[:2])
        for rival in self._near[:2]:
            letter = SEAT_LETTERS[rival.seat]
            yield (
                f"Draft {letter}",
                self._checked(attacks.drafts(search, rival), lambda f: f.drafts and not f.met),
            )
            if may_attack(at, car, rival) and not car.attacked:
                rams = self._checked(attacks.rams(search, rival), lambda f: f.rams)
                yield f"Ram {letter}", (forecast for forecast in rams if forecast.rams is rival)
                yield f"Swipe {letter}", self._checked(attacks.swipes(search, rival), lambda f: f.swipes)
        others = [
            node for node in self._lines if not alike((node.z.real, node.z.imag, node.heading), best.pose, 2)
        ]
        yield "Another way", self._clean(others)

    def suggest(self) -> list[Suggestion]:
        def same(one: Forecast, other: Forecast) -> bool:
            does = [(f.swipes, f.rams, f.drafts, f.pits, f.chance == 1) for f in (one, other)]
            return does[0] == does[1] and (
                alike(one.pose, other.pose) or one.pits or one.home == other.home is True
            )

        return [
            Suggestion(
                code(forecast.line), label, clipped(forecast.summary(), DETAIL_LENGTH), forecast.mark()
            )
            for label, forecast in different(self._intents(), same, _MOST_OFFERED)
        ]


def _shorter(line: Line) -> str | None:
    if line == Line():
        return None
    moves = line.thrusts or line.gas
    if line.swipe is not None or not moves:
        shorter = replace(line, swipe=None) if moves else Line()
    else:
        steer, length = moves[-1]
        kept = (*moves[:-1], *([Stretch(steer, 0)] if length and (steer or line.thrusts) else []))
        shorter = replace(line, thrusts=kept) if line.thrusts else replace(line, gas=kept)
    return "" if shorter == Line() else code(shorter)
