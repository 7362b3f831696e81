"""Four battles between two players, each shaping the next."""

from collections.abc import Mapping, Sequence
from random import Random

from rules.campaigns.history import Played, Player

RACE, SMASH, HORIZON, BRAWL = BATTLES = ("big-race", "smash", "horizon", "brawl")
PLAYERS = 2
TITLE = "Speedboss"

ATTACKER, FREE_JOB, SHORT_POOL, BATTERED = "attacker", "free-job", "short-pool", "battered"


def carry_overs(battle: str, fought: Mapping[str, Played]) -> dict[Player, str]:
    """What earlier battles bring to this one: SF-CAMP-LINEAR-1 to 4, and R-45."""
    attacker = _attacker(fought)
    if battle == SMASH and attacker is not None:
        return {attacker: ATTACKER}
    if battle == HORIZON and attacker is not None and (smash := _decided(fought, SMASH)):
        return {attacker: FREE_JOB if smash.sole_winner == attacker else SHORT_POOL}
    if battle == BRAWL and (horizon := _decided(fought, HORIZON)):
        return dict.fromkeys(horizon.losers, BATTERED)
    return {}


def roll_off(battle: str, players: Sequence[Player], rng: Random) -> Player | None:
    """R-45: who attacks next if the race has no sole winner."""
    return rng.choice(players) if battle == RACE else None


def _attacker(fought: Mapping[str, Played]) -> Player | None:
    if race := _decided(fought, RACE):
        return race.sole_winner
    return fought[RACE].roll_off if RACE in fought else None


def _decided(fought: Mapping[str, Played], battle: str) -> Played | None:
    result = fought.get(battle)
    return result if result and result.sole_winner is not None else None


def champions(fought: Mapping[str, Played]) -> list[Player]:
    """SF-CAMP-LINEAR-5. A shared Brawl is a joint title (R-45)."""
    return fought[BRAWL].winners if BRAWL in fought else []
