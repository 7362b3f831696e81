"""Grand Prix sprints between `steady` autopilots, with ready-made teams drawn at random."""

from collections import Counter
from random import Random
from time import process_time

import numpy as np

from rules.core.engine.decisions import Steer
from rules.core.engine.match import Match
from rules.core.engine.setup import Entrant, Setup
from rules.grand_prix.game import GrandPrix

GAME = GrandPrix()
TABLES = (("dust-bowl", 2, 200), ("dust-bowl", 6, 60), ("long-drag", 2, 100))
"""A track, the racers, and how many races."""


def sprint(track, racers, seed):
    rng, content = Random(seed), GAME.stock()
    entrants = [Entrant(picks={"team": rng.choice(list(content.teams))}) for _ in range(racers)]
    setup = Setup(mode="grand-prix", entrants=entrants, settings={"track": track})
    return Match(GAME, setup, content, ["steady"] * racers, seed)


def figures(track, racers, races) -> dict:
    totals, shares, wins, start = Counter(), Counter(), Counter(), process_time()
    for seed in range(races):
        match = sprint(track, racers, seed).play()
        state = match.table.state
        totals.update(rounds=state.round, waits=match.waits, line=state.outcome.ending == "line")
        for racer in state.racers:
            chassis = racer.team.sheet(GAME.stock()).chassis
            shares[chassis] += 1 / racers
            wins[chassis] += racer.seat in state.outcome.winners
            totals["destroyed"] += racer.lost == "destroyed"
    return {
        "won_at_the_line": round(totals["line"] / races, 2),
        "wins_over_share": {chassis: round(wins[chassis] / shares[chassis], 2) for chassis in sorted(shares)},
        "destroyed": round(totals["destroyed"] / races / racers, 2),
        "rounds": round(totals["rounds"] / races, 1),
        "waits_a_round": round(totals["waits"] / totals["rounds"], 2),
        "cpu_s": round((process_time() - start) / races, 2),
    }


def suggestion_times():
    for seed, (track, racers, _) in enumerate(TABLES * 2):
        match = sprint(track, racers, seed)
        for _ in match.stops():
            for decision in match.table.state.owed():
                if isinstance(decision, Steer):
                    start = process_time()
                    GAME.planner(match.table.view(decision.seat), decision).suggest()
                    yield 1000 * (process_time() - start)


def run() -> dict:
    p95, worst = np.percentile(list(suggestion_times()), [95, 100]).round(1).tolist()
    found = {f"{track}, {racers} racers": figures(track, racers, races) for track, racers, races in TABLES}
    return found | {"suggest_p95_ms": p95, "suggest_max_ms": worst}
