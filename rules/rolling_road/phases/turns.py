"""A player turn: spawn, move, shoot, assault, scroll (ROAD-B2). And the end of the game."""

from enum import StrEnum

from rules.core.engine.setup import Outcome
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.standings import leaders
from rules.rolling_road.events.race import Conceded, Ended, TurnBegan
from rules.rolling_road.phases.assault import StartAssaults
from rules.rolling_road.phases.driving import StartMoves
from rules.rolling_road.phases.losses import check_morale, end_phase, remove
from rules.rolling_road.phases.muster import Deploy
from rules.rolling_road.phases.scroll import Scroll
from rules.rolling_road.phases.shooting import StartShooting
from rules.rolling_road.phases.spawning import spawn_objective, spawn_terrain
from rules.rolling_road.position import Race, name_of
from rules.rolling_road.settings import OBJECTIVES
from rules.rolling_road.state import Unit
from rules.rolling_road.victory import racers_left, tally


class Ending(StrEnum):
    TIME = "time"
    EMPTY_ROAD = "empty-road"
    CONCEDED = "conceded"


class BeginTurn(Step, kind="begin_turn"):
    def run(self, table: Race) -> None:
        state = table.state
        state.turn += 1
        state.round, state.intents = (state.turn + 1) // 2, {}
        spawned = [name_of(table, piece) for piece in spawn_terrain(table)]
        objective = OBJECTIVES.agreed(state.settings) and state.active == state.first
        if objective:
            spawn_objective(table)
        rules = ["ROAD-25"] * objective
        table.emit(TurnBegan(seat=state.active, spawned=spawned, objective=objective, rules=rules))
        for unit in list(state.units.values()):
            unit.overwatched = False
            if unit.seat != state.active:
                continue
            unit.flat_out = unit.rammed = False
            if unit.wave and unit.fate:
                state.units[unit.id] = Unit(
                    id=unit.id, seat=unit.seat, sheet=unit.sheet, size=unit.size, models=unit.size, wave=True
                )
            elif unit.falling_back:
                check_morale(table, unit, rallying=True)
        table.then(
            Deploy(seat=state.active),
            *(
                step
                for phase in (StartMoves(), StartShooting(), StartAssaults())
                for step in (phase, EndPhase())
            ),
            Scroll(),
            EndPhase(),
            EndTurn(),
        )


class EndPhase(Step, kind="end_phase"):
    def run(self, table: Race) -> None:
        end_phase(table)
        if not racers_left(table):
            _finish(table, Ending.EMPTY_ROAD, "No racer is left on the road.")


class EndTurn(Step, kind="end_turn"):
    def run(self, table: Race) -> None:
        if table.state.turn < 2 * table.content.rounds:
            table.then(BeginTurn())
        else:
            _finish(table, Ending.TIME, "The last round is over.")


def _finish(table: Race, ending: Ending, why: str) -> None:
    tallies = [tally(table, seat) for seat in (0, 1)]
    scores = [one.total for one in tallies]
    winners = leaders(dict(enumerate(scores)))
    table.emit(Ended(tallies=tallies))
    result = (
        f"It is a draw at {scores[0]} points each."
        if len(winners) > 1
        else f"{max(scores)} points to {min(scores)}."
    )
    table.finish(Outcome(winners=winners, ending=ending, summary=f"{why} {result}", scores=scores))


class Concede(Step, kind="concede"):
    seat: Seat

    def run(self, table: Race) -> None:
        for unit in reversed(table.state.units.values()):
            if unit.seat == self.seat and not unit.fate:
                remove(table, unit, "conceded")
        table.emit(Conceded(seat=self.seat, rules=["ROAD-B2"]))
        scores = [tally(table, seat).total for seat in (0, 1)]
        summary = "The other side gave up."
        table.finish(Outcome(winners=[1 - self.seat], ending=Ending.CONCEDED, summary=summary, scores=scores))
