"""The end of a battle, by its rules or by concession."""

from rules.core.engine.setup import Outcome
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.speed_freeks.events.battle import Conceded, Ended
from rules.speed_freeks.phases.damage import remove
from rules.speed_freeks.position import Battle
from rules.speed_freeks.scenarios.kustom import EarnJob
from rules.speed_freeks.scenarios.victory import Verdict, contenders, final_score, scores, verdict


def _end(table: Battle, found: Verdict) -> None:
    state = table.state
    state.stack.clear()
    state.phase = "Over"
    winners, ending = found.winners, found.ending.value
    summary = f"{found.summary} {final_score(table, winners)}"
    state.result = Outcome(winners=winners, ending=ending, summary=summary, scores=scores(table))
    table.emit(Ended(winners=winners, ending=ending, rules=list(found.rules)))
    table.then(*(EarnJob(seat=seat, draws=1 + (seat in winners)) for seat in contenders(table)), EndBattle())


class CheckEnd(Step, kind="check_end"):
    """Closes a batch of things that happen at once (R-31)."""

    round_over: bool = False

    def run(self, table: Battle) -> None:
        if found := verdict(table, self.round_over):
            _end(table, found)
        table.state.fallen = []


class EndBattle(Step, kind="finish"):
    def run(self, table: Battle) -> None:
        if result := table.state.result:
            table.finish(result.model_copy(update={"rosters": [mob.roster for mob in table.state.mobs]}))


class Concede(Step, kind="concede"):
    seat: Seat

    def run(self, table: Battle) -> None:
        state = table.state
        if state.result:
            # The battle is decided, so all that is given up is the reward.
            return
        for vehicle in state.mob_of(self.seat):
            remove(table, vehicle, "conceded")
            state.just_conceded.append(vehicle.id)
        table.emit(Conceded(seat=self.seat))
        if found := verdict(table, round_over=False):
            _end(table, found)
