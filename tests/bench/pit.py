"""How Pit Races between autopilots turn out."""

from collections import Counter
from statistics import mean, quantiles
from time import process_time

from rules.core.engine.decisions import Steer
from rules.core.engine.match import Match
from rules.core.engine.setup import Entrant, Setup
from rules.pit_race.game import PitRace
from rules.pit_race.notation import code
from rules.pit_race.planning.steering import RoutePlanner
from tests.bench.battles import percent


class WithSkipper(PitRace):
    """`skipper` is `steady`, but for never pitting."""

    def autopilot(self, name, view, decision, rng):
        if name == "skipper" and isinstance(decision, Steer):
            return code(RoutePlanner(view, view.state.cars[decision.seat], pitting=False).best().route)
        return super().autopilot("steady" if name == "skipper" else name, view, decision, rng)


GAME = WithSkipper()


def races(games, pilots, mobs=None):
    entrants = [Entrant(picks={"mob": mob}) for mob in mobs] if mobs else [Entrant() for _ in pilots]
    for seed in range(1, games + 1):
        yield Match(GAME, Setup(mode="pit-race", entrants=entrants), GAME.stock(), pilots, seed)


def steady(players, games) -> dict:
    start, rows = process_time(), []
    for match in races(games, ["steady"] * players):
        state = match.play().table.state
        out = mean(bool(car.out) for car in state.cars)
        rows.append(
            (
                state.outcome.ending == "line",
                state.outcome.winners == state.order[:1],
                out,
                state.round,
                match.waits,
            )
        )
    at_line, pole, out, rounds, waits = zip(*rows, strict=True)
    return {
        "won_at_line": percent(at_line),
        "won_from_pole": percent(pole),
        "knocked_out": percent(out),
        "rounds": round(mean(rounds), 1),
        "waits": round(mean(waits), 1),
        "cpu_s": round((process_time() - start) / games, 2),
    }


def wins(games, pilots, mobs=None) -> dict:
    names = mobs or pilots
    won = Counter(
        seat for match in races(games, pilots, mobs) for seat in match.play().table.state.outcome.winners
    )
    return {name: round(100 * won[seat] / games, 1) for seat, name in enumerate(names)}


def suggestions() -> dict:
    times = []
    for match in races(5, ["steady"] * 6):
        for _ in match.stops():
            if isinstance(decision := match.table.state.owed()[0], Steer):
                start = process_time()
                GAME.planner(match.table.view(decision.seat), decision).suggest()
                times.append(1000 * (process_time() - start))
    return {"mean_ms": round(mean(times), 1), "p95_ms": round(quantiles(times, n=20)[-1], 1)}


def run() -> dict:
    return {
        "two": steady(2, 200),
        "four": steady(4, 60),
        "six": steady(6, 40),
        "pitting": wins(200, ["steady", "skipper"]),
        "mobs": wins(150, ["steady"] * 3, list(GAME.stock().mobs)),
        "suggestions": suggestions(),
    }
