"""How games of Speed Freeks between `steady` autopilots turn out."""

from collections import Counter, defaultdict
from itertools import combinations
from statistics import mean
from time import process_time

from tests.bench.battles import GAME, GAMES, battle, percent, share_of_win

WAGONS = GAME.stock().sheets_of("wagon")
GAMES_A_PAIRING = 60


def swapped(mode, games=GAMES, pair=WAGONS[:2], first_seed=1, **settings):
    """The two wagons change seats from one game to the next."""
    for seed in range(first_seed, first_seed + games):
        yield battle(mode, seed, wagons=pair if seed % 2 else pair[::-1], **settings).play()


def _mean(figures) -> float:
    return round(mean(figures), 1)


def _tally(matches, **measures) -> dict:
    """Keeps the figures, and not the games, which are large."""
    rows = [{name: measure(match) for name, measure in measures.items()} for match in matches]
    return {name: [row[name] for row in rows] for name in measures}


def _rounds(match):
    return match.table.state.round


def brawls() -> dict:
    start = process_time()
    list(swapped("brawl", 20))
    seconds = process_time() - start
    seen = _tally(
        swapped("brawl"),
        rounds=_rounds,
        waits=lambda match: match.waits,
        tied=lambda match: len(match.table.state.outcome.winners) > 1,
        lost=lambda match: [v.lost for v in match.table.state.vehicles.values() if v.lost],
    )
    causes = Counter(cause for lost in seen["lost"] for cause in lost)
    return {
        "twenty_brawls_s": round(seconds, 1),
        "brawl_rounds": _mean(seen["rounds"]),
        "brawl_losses": _mean(map(len, seen["lost"])),
        "brawl_losses_by": {cause: round(100 * n / causes.total(), 1) for cause, n in causes.most_common()},
        "brawl_tied": percent(seen["tied"]),
        "waits": _mean(seen["waits"]),
    }


def whole_mobs() -> dict:
    fours = (battle("brawl", seed, ["steady"] * 4, whole_mob="on").play() for seed in range(1, GAMES + 1))
    return {
        "waits_whole_mob": _mean(match.waits for match in swapped("brawl", whole_mob="on")),
        "waits_whole_mob_of_four": _mean(match.waits for match in fours),
    }


def smashes() -> dict:
    wins = (share_of_win(match, match.table.state.attacker) for match in swapped("smash", 2 * GAMES))
    return {"smash_attacker": percent(wins)}


def horizons() -> dict:
    rounds = [_rounds(match) for match in swapped("horizon")]
    return {"horizon_rounds": _mean(rounds), "horizons_ended_in_round_1": rounds.count(1)}


def races() -> dict:
    figures = {}
    for length in ("sprint", "endurance", "full"):
        seen = _tally(
            swapped("big-race", race_length=length),
            rounds=_rounds,
            finished=lambda match: match.table.state.outcome.ending == "finish",
        )
        figures |= {
            f"{length}_finished": percent(seen["finished"]),
            f"{length}_rounds": _mean(seen["rounds"]),
        }
    return figures


def wagons() -> dict:
    shares = defaultdict(list)
    for number, pair in enumerate(combinations(WAGONS, 2)):
        for match in swapped("brawl", GAMES_A_PAIRING, pair, 1 + number * GAMES_A_PAIRING):
            for seat, mob in enumerate(match.table.state.mobs):
                shares[mob.picks["wagon"]].append(share_of_win(match, seat))
    return {"wagons": {wagon: percent(shares[wagon]) for wagon in WAGONS}}


def run() -> dict:
    return brawls() | whole_mobs() | smashes() | horizons() | races() | wagons()
