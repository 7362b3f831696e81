"""Mobs that last from battle to battle (SF-CAMP-1)."""

from collections.abc import Iterable, Mapping, Sequence

from rules.campaigns import linear
from rules.campaigns.history import Played, Player, Refit
from rules.core.engine.setup import Ride
from rules.core.model import RefusedError

Roster = dict[int, Ride]

MOST_JOBS = 3
MOST_RIDES = 12
FIRST_RECRUIT = 100
"""Keys below this are the vehicles that a mob started with."""


def refitted(first: Sequence[Ride], refits: Iterable[Refit]) -> Roster:
    """A refit that no longer fits, because an earlier one was voided or made meanwhile, does what it can."""
    roster = dict(enumerate(first))
    for refit in refits:
        ride = Ride(sheet=refit.sheet) if refit.sheet else roster.get(refit.ride)
        if ride:
            kept = [job for job in ride.jobs if job not in refit.lost]
            jobs = list(dict.fromkeys([*kept, *refit.gained]))[:MOST_JOBS]
            roster[refit.ride] = Ride(sheet=ride.sheet, jobs=jobs)
    return roster


def changes(player: Player, before: Mapping[int, Ride], after: Sequence[Ride]) -> list[Refit]:
    """What a battle did. Only the difference is kept, so that two battles at once lose nothing."""
    return [
        Refit(
            player=player,
            ride=key,
            gained=[job for job in new.jobs if job not in old.jobs],
            lost=[job for job in old.jobs if job not in new.jobs],
        )
        for (key, old), new in zip(before.items(), after, strict=False)
        if old.jobs != new.jobs
    ]


def jobs_owed(player: Player, result: Played, stages: Mapping[str, Played]) -> int:
    """One after a battle (SF-KUS-2) and the attacker's free one (R-45), less those that the result holds."""
    earned = linear.carry_overs(result.stage or "", stages).get(player)
    recorded = sum(len(refit.gained) for refit in result.refits if refit.player == player)
    return 1 + (earned == linear.FREE_JOB) - recorded


def how_to_draw(player: Player, result: Played) -> str:
    """SF-KUS-2."""
    return "The winner draws 2 and keeps 1." if player in result.winners else "Draw 1."


def has_room(ride: Ride) -> bool:
    return len(ride.jobs) < MOST_JOBS


def exploded(player: Player, key: int, ride: Ride) -> Refit:
    """SF-KUS-5."""
    return Refit(player=player, ride=key, lost=ride.jobs)


def fitted(player: Player, key: int, ride: Ride, job: str) -> Refit:
    """SF-KUS-4 and R-44."""
    if not has_room(ride):
        raise RefusedError(f"That vehicle has {MOST_JOBS} kustom jobs, the limit. Pick another vehicle.")
    if job in ride.jobs:
        raise RefusedError("That vehicle already has that job. Draw again.")
    return Refit(player=player, ride=key, gained=[job])
