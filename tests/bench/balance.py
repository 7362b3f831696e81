"""How games of Speed Freeks between `steady` autopilots turn out."""

from collections import Counter
from functools import partial
from itertools import combinations
from statistics import mean
from time import process_time

from tests.bench.battles import FIRST_SEED, GAME, GAMES, battle, percent, share_of_win, tally

WAGONS = GAME.stock().sheets_of("wagon")
PAIRINGS = list(combinations(WAGONS, 2))
GAMES_A_PAIRING = 60


def _figures(match) -> dict:
    start = process_time()
    state = match.play().table.state
    scrolls = [event for event in match.table.events if event.kind == "scrolled"]
    return {
        "seconds": process_time() - start,
        "rounds": state.round,
        "waits": match.waits,
        "scrolls_by_players": ["R-40" not in scroll.rules for scroll in scrolls],
        "ending": state.outcome.ending,
        "tied": len(state.outcome.winners) > 1,
        "lost": [vehicle.lost for vehicle in state.vehicles.values() if vehicle.lost],
        "attacker": share_of_win(match, state.attacker),
        "shares": {mob.picks["wagon"]: share_of_win(match, seat) for seat, mob in enumerate(state.mobs)},
    }


def _duel(mode, number, pair=WAGONS[:2], **settings) -> dict:
    """The two wagons change seats from one game to the next."""
    return _figures(battle(mode, FIRST_SEED + number, wagons=pair[::-1] if number % 2 else pair, **settings))


def _four_whole_mobs(number) -> dict:
    return _figures(battle("brawl", FIRST_SEED + number, ["steady"] * 4, whole_mob="on"))


def _round_robin(number) -> dict:
    return _duel("brawl", number, PAIRINGS[number // GAMES_A_PAIRING])


def _duels(mode, games=GAMES, **settings) -> dict:
    return tally(partial(_duel, mode, **settings), games)


def _mean(figures) -> float:
    return round(mean(figures), 1)


def brawls() -> dict:
    seen = _duels("brawl")
    causes = Counter(cause for lost in seen["lost"] for cause in lost)
    return {
        "twenty_brawls_s": round(sum(seen["seconds"][:20]), 1),
        "brawl_rounds": _mean(seen["rounds"]),
        "brawl_losses": _mean(map(len, seen["lost"])),
        "brawl_losses_by": {cause: round(100 * n / causes.total(), 1) for cause, n in causes.most_common()},
        "brawl_tied": percent(seen["tied"]),
        "waits": _mean(seen["waits"]),
    }


def whole_mobs() -> dict:
    return {
        "waits_whole_mob": _mean(_duels("brawl", whole_mob="on")["waits"]),
        "waits_whole_mob_of_four": _mean(tally(_four_whole_mobs, GAMES)["waits"]),
    }


def smashes() -> dict:
    return {"smash_attacker": percent(_duels("smash", 2 * GAMES)["attacker"])}


def horizons() -> dict:
    seen = _duels("horizon")
    scrolls = [scroll for game in seen["scrolls_by_players"] for scroll in game]
    return {
        "horizon_rounds": _mean(seen["rounds"]),
        "horizons_ended_in_round_1": seen["rounds"].count(1),
        "horizon_endings": dict(Counter(seen["ending"])),
        "horizon_scrolls": len(scrolls),
        "horizon_scrolls_by_players": percent(scrolls),
    }


def sprints() -> dict:
    seen = _duels("big-race", race_length="sprint")
    return {
        "sprint_finished": percent(ending == "finish" for ending in seen["ending"]),
        "sprint_rounds": _mean(seen["rounds"]),
    }


def wagons() -> dict:
    games = tally(_round_robin, len(PAIRINGS) * GAMES_A_PAIRING)["shares"]
    return {"wagons": {wagon: percent(game[wagon] for game in games if wagon in game) for wagon in WAGONS}}


def run() -> dict:
    return brawls() | whole_mobs() | smashes() | horizons() | sprints() | wagons()
