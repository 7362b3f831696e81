"""CPU time to suggest routes with their risks and map the threats, for 1 to 10 Vroom points."""

from time import process_time

import numpy as np

from rules.core.engine.decisions import Steer
from rules.core.engine.match import Match
from rules.core.engine.setup import Entrant, Setup
from rules.core.engine.table import view_of
from rules.speed_freeks.game import SpeedFreeks

TABLES = (("brawl", 2), ("brawl", 4), ("smash", 2), ("horizon", 4), ("big-race", 8))


def run() -> dict:
    game = SpeedFreeks()
    times = []
    for seed, (mode, players) in enumerate(TABLES):
        setup = Setup(mode=mode, entrants=[Entrant() for _ in range(players)])
        match = Match(game, setup, game.stock(), ["steady"] * players, seed)
        for _ in match.stops():
            decision = match.table.state.owed()[0]
            if isinstance(decision, Steer):
                state = game.load(game.save(match.table.state))
                state.vehicles[decision.subject].points = len(times) % 10 + 1
                start = process_time()
                view = view_of(state, game.stock(), decision.seat)
                game.planner(view, decision).suggest()
                game.board.threats(view, decision.seat)
                times.append(1000 * (process_time() - start))
    median, p95, worst = np.percentile(times, [50, 95, 100]).round(1).tolist()
    return {"positions": len(times), "median_ms": median, "p95_ms": p95, "max_ms": worst}
