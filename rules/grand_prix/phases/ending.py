"""The flag, the places and the prizes."""

from enum import Enum

from rules.core.engine.setup import Outcome
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.grand_prix.events.race import Finished, GaveUp, RaceEnded, Result
from rules.grand_prix.position import Position, Race, laps_of, placed

CLOSES_AFTER, ROUNDS_A_LAP = 3, 30


class Ending(Enum):
    LINE = "First over the line."
    SURVIVOR = "The last one still running."
    CONCEDED = "Everyone else pulled out."
    WRECKED = "Nobody is left running."
    TIME = "Time ran out, and the leader takes it."


def last_round(at: Position) -> int:
    homes = [racer.home[0] for racer in at.state.racers if racer.home]
    return min(homes) + CLOSES_AFTER if homes else ROUNDS_A_LAP * laps_of(at)


def closing_round(at: Position) -> int | None:
    """The last round, once it is near enough to matter."""
    last = last_round(at)
    return last if at.state.round + CLOSES_AFTER >= last else None


class WaveFlag(Step, kind="wave_flag"):
    """Places within a phase are known only when everyone has had it (GP-R18)."""

    def run(self, table: Race) -> None:
        for place, racer in enumerate(placed(table), 1):
            if racer.home and racer.home[:2] == (table.state.round, table.state.phase):
                table.emit(Finished(seat=racer.seat, place=place))


class CheckEnd(Step, kind="check_end"):
    round_over: bool = False

    def run(self, table: Race) -> None:
        racers = table.state.racers
        running = sum(racer.running for racer in racers)
        closed = self.round_over and table.state.round >= last_round(table)
        if any(racer.home for racer in racers):
            if closed or not running:
                _finish(table, Ending.LINE)
        elif running == 1:
            wrecks = any(racer.lost == "destroyed" for racer in racers)
            _finish(table, Ending.SURVIVOR if wrecks else Ending.CONCEDED)
        elif closed or not running:
            _finish(table, Ending.TIME if running else Ending.WRECKED)


def _finish(table: Race, ending: Ending) -> None:
    state, prices, order = table.state, table.content.prices, placed(table)
    places = {racer.seat: place for place, racer in enumerate(order, 1)}
    alone = len(order) == 1 and any(racer.lost == "destroyed" for racer in state.racers)
    results = []
    for racer in state.racers:
        place, bonus = places.get(racer.seat), racer.kills * prices.kill
        if place and alone and state.for_prizes:
            bonus += prices.survivor * table.roll("survivor's bonus", 3, seat=racer.seat)[0]
        results.append(
            Result(seat=racer.seat, place=place, prize=prices.places[place - 1] if place else 0, bonus=bonus)
        )
        racer.team.points += results[-1].prize + bonus
        racer.team.races += 1
    rules = ["GP-35", "GP-36", "GP-B5"] if state.for_prizes else []
    ranked = sorted(results, key=lambda result: result.place or len(results) + 1)
    table.emit(RaceEnded(results=ranked, paid=state.for_prizes, rules=rules))
    table.finish(
        Outcome(
            winners=[racer.seat for racer in order[:1]],
            ending=ending.name.lower(),
            summary=ending.value,
            scores=[result.prize + result.bonus for result in results],
            places=[result.place for result in results],
            teams=[racer.team.stored() for racer in state.racers] if state.for_prizes else [],
        )
    )


class Concede(Step, kind="concede"):
    seat: Seat

    def run(self, table: Race) -> None:
        racer = table.state.racers[self.seat]
        if racer.running:
            racer.lost = "conceded"
            table.emit(GaveUp(seat=self.seat))
            table.then(CheckEnd())
