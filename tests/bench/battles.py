"""Seeded battles of Speed Freeks between autopilots, for the benchmarks that count their results."""

from rules.core.match import Match
from rules.core.setup import Entrant, Setup
from rules.speed_freeks.game import SpeedFreeks

GAME = SpeedFreeks()
GAMES = 200


def battle(mode, seed, pilots=("steady", "steady"), wagons=(), **settings) -> Match:
    """Not yet played. Without `wagons`, each seat has the one that the lobby gives it."""
    entrants = [Entrant(picks={"wagon": wagon}) for wagon in wagons] or [Entrant() for _ in pilots]
    settings = {key.replace("_", "-"): value for key, value in settings.items()}
    return Match(GAME, Setup(mode=mode, entrants=entrants, settings=settings), GAME.stock(), pilots, seed)


def share_of_win(match: Match, seat: int) -> float:
    winners = match.table.state.outcome.winners
    return (seat in winners) / max(1, len(winners))


def percent(shares) -> float:
    shares = list(shares)
    return round(100 * sum(shares) / len(shares), 1)
