"""How games of Rolling Road between `steady` autopilots turn out. Orks are seat 0, and Marines seat 1."""

from collections import Counter
from time import process_time

from rules.core.engine.match import Match
from tests.bench.battles import GAMES, share_of_win
from tests.rules.rolling_road.builder import GAME, STOCK, setup


def run() -> dict:
    seen, start = Counter(), process_time()
    for seed in range(1, GAMES + 1):
        match = Match(GAME, setup(), STOCK, ("steady", "steady"), seed).play()
        state = match.table.state
        exits = sum(unit.fate == "exited" for unit in state.units.values())
        seen.update(
            orks_win=100 * share_of_win(match, 0),
            marines_win=100 * share_of_win(match, 1),
            first_player_wins=100 * share_of_win(match, state.first),
            drawn=100 * (len(state.outcome.winners) > 1),
            with_an_exit=100 * bool(exits),
            exits=exits,
            rounds=state.round,
            waits=match.waits,
        )
        seen["most_waits_a_round"] = max(seen["most_waits_a_round"], GAMES * match.waits / state.round)
    seen["cpu_s"] = process_time() - start
    return {"games": GAMES} | {key: round(total / GAMES, 2) for key, total in seen.items()}
