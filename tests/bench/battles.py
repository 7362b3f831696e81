"""Seeded battles of Speed Freeks between autopilots, for the benchmarks that count their results."""

import os
from concurrent.futures import ProcessPoolExecutor

from rules.core.engine.match import Match
from rules.core.engine.setup import Entrant, Setup
from rules.speed_freeks.game import SpeedFreeks

GAME = SpeedFreeks()
GAMES = 200
FIRST_SEED = int(os.environ.get("SPEEDBOSS_BENCH_SEED", "200001"))
"""Tune on other seeds than these, so that the published figures are not flattered."""
PROCESSES = int(os.environ.get("SPEEDBOSS_BENCH_PROCESSES", "2"))


def battle(mode, seed, pilots=("steady", "steady"), wagons=(), **settings) -> Match:
    """Not yet played. Without `wagons`, each seat has the one that the lobby gives it."""
    entrants = [Entrant(picks={"wagon": wagon}) for wagon in wagons] or [Entrant() for _ in pilots]
    settings = {key.replace("_", "-"): value for key, value in settings.items()}
    return Match(GAME, Setup(mode=mode, entrants=entrants, settings=settings), GAME.stock(), pilots, seed)


def tally(play, games: int) -> dict[str, list]:
    """`play(number)` gives one game's figures by name. This gives each figure for every game."""
    with ProcessPoolExecutor(PROCESSES) as pool:
        rows = list(pool.map(play, range(games)))
    return {name: [row[name] for row in rows] for name in rows[0]}


def share_of_win(match: Match, seat: int) -> float:
    winners = match.table.state.outcome.winners
    return (seat in winners) / max(1, len(winners))


def percent(shares) -> float:
    shares = list(shares)
    return round(100 * sum(shares) / len(shares), 1)
