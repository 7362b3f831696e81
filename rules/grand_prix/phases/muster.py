"""Before the flag: free points, the grid and the fans."""

from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Place
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.grand_prix.asking import FANS, covered_by
from rules.grand_prix.content.parts import POOLS
from rules.grand_prix.events.race import Entered, FanPlaced, GridDrawn
from rules.grand_prix.phases.rounds import StartRound
from rules.grand_prix.planning.placing import read_spot
from rules.grand_prix.position import Race, track_of
from rules.grand_prix.showing.sheets import pool_words, vehicle_words
from rules.grand_prix.state import Spectator


class Muster(Step, kind="muster"):
    def run(self, table: Race) -> None:
        state = table.state
        for racer in state.racers:
            team = racer.team
            rules = ["GP-R20" if team.races else "GP-4"] if team.new else ["GP-37"]
            for pool in POOLS if team.new else ():
                team.pools[pool] += table.roll(f"free {pool}", 3, seat=racer.seat)[0]
            team.new = False
            vehicle = vehicle_words(team, table.content)
            table.emit(Entered(seat=racer.seat, vehicle=vehicle, pools=pool_words(team), rules=rules))
        waiting = list(state.racers)
        for x, y in track_of(table).grid[: len(waiting)]:
            racer = waiting.pop(table.pick("grid", range(len(waiting))))
            racer.pose = (x, y, 0.0)
            state.order.append(racer.seat)
        table.emit(GridDrawn(order=list(state.order)))
        table.then(
            *(PlaceFan(seat=racer.seat, fan=fan) for racer in state.running() for fan in racer.team.fans)
        )
        table.then(StartRound())


class PlaceFan(Asks, kind="place_fan"):
    seat: Seat
    fan: str

    def question(self, table: Race) -> Place | None:
        if not table.state.racers[self.seat].running:
            return None
        fan = table.content.fans[self.fan]
        return Place(
            seat=self.seat,
            subject=self.fan,
            task="place a fan",
            hint=f'Your {fan.name} shoots at rivals within {table.content.weapons[fan.weapon].range}", '
            "from round 3, until someone runs them over.",
            order=covered_by(table, FANS),
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        at = read_spot(answer)
        table.state.fans.append(Spectator(seat=seat, fan=self.fan, at=at))
        table.emit(FanPlaced(seat=seat, at=at))
