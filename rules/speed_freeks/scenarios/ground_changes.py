"""Ground that changes during play, and race markers."""

from rules.core.board.shapes import TOLERANCE, overlap, rectangle, within
from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose
from rules.core.engine.setup import ON
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import option
from rules.speed_freeks.content.scenario import Dunes
from rules.speed_freeks.events.battle import DunesShifted, MarkersPassed, Scrolled, ScrollThreatened
from rules.speed_freeks.journey import on_tail_board, scrolled
from rules.speed_freeks.phases.damage import destroy
from rules.speed_freeks.position import Battle, scenario_of, shape_of
from rules.speed_freeks.scenarios.drafts import PlaceThing
from rules.speed_freeks.scenarios.ending import CheckEnd
from rules.speed_freeks.settings import STALL_BREAKER
from rules.speed_freeks.spots import Site
from rules.speed_freeks.state import GroundFeature, Vehicle
from rules.speed_freeks.turn_taking import SMALL_CHOICES


class PassMarkers(Step, kind="pass_markers"):
    vehicle: str
    count: int

    def run(self, table: Battle) -> None:
        vehicle, course = table.state.vehicles[self.vehicle], scenario_of(table).course
        lap = len(course.steps) if course else 1
        markers = [(vehicle.passed + more) % lap + 1 for more in range(self.count)]
        vehicle.passed += self.count
        done, rules = (vehicle.passed // lap, ["SF-SCN-RACE-6"]) if lap in markers else (None, [])
        table.emit(MarkersPassed(vehicle=vehicle.id, markers=markers, lap=done, rules=rules))


class ScrollBoards(Step, kind="scroll_boards"):
    rule: str

    def run(self, table: Battle) -> None:
        state, boards = table.state, table.state.boards
        state.boards, state.last_scroll, state.scroll_due = scrolled(boards), state.round, False
        table.emit(Scrolled(tail=state.boards[0][0], rules=[self.rule]))
        for thing in [*state.standing(), *state.terrain]:
            if not on_tail_board(shape_of(table, thing), boards):
                continue
            if isinstance(thing, Vehicle):
                destroy(table, thing, "scroll")
                continue
            self._carry(table, thing, boards[-1][2] - boards[0][0])
            if thing.id in state.obstacles:
                state.obstacles[thing.id].placed, state.obstacles[thing.id].damage = False, 0
                state.lifted.append(thing.id)
        table.then(CheckEnd())

    def _carry(self, table: Battle, thing: GroundFeature, distance: float) -> None:
        """It keeps its place on its board, or if it straddled two, is nudged wholly onto that one."""
        x, y, heading = thing.pose
        overhang = shape_of(table, thing).bounds()[2] + distance - table.state.boards[-1][2]
        thing.pose = (x + distance - max(0, overhang), y, heading)


def _lay_lifted(table: Battle, seat: Seat) -> None:
    table.then(*(PlaceThing(seat=seat, subject=obstacle) for obstacle in table.state.lifted))
    table.state.lifted = []


class SettleGround(Step, kind="settle_ground"):
    """The last of a move (R-22), even one that the vehicle did not survive."""

    vehicle: str

    def run(self, table: Battle) -> None:
        state, scenario, vehicle = table.state, scenario_of(table), table.state.vehicles[self.vehicle]
        base = shape_of(table, vehicle)
        # Only where the table scrolls after the move can anyone still be on the head board.
        if scenario.scroll and not vehicle.lost and base.bounds()[2] > state.boards[-1][0] + TOLERANCE:
            table.then(ScrollBoards(rule="R-39"), self)
            return
        _lay_lifted(table, vehicle.seat)
        dunes = None if vehicle.lost or state.dunes_shifted else scenario.dunes
        if dunes and overlap(base, rectangle(state.boards[dunes.trigger - 1])):
            state.dunes_shifted = True
            defender = vehicle.seat if state.attacker is None else 1 - state.attacker
            side = (table.roll("dunes", 8, seat=defender)[0] - 1) // 2
            if side < len(dunes.sides):
                _shift(table, dunes, side, defender)
            else:
                table.then(PickDunes(seat=defender))


def _shift(table: Battle, dunes: Dunes, index: int, seat: Seat) -> None:
    state, side = table.state, dunes.sides[index]
    state.boards.append(side.board)
    table.emit(DunesShifted(side=side.name))
    late = list(state.obstacles.values())[len(scenario_of(table).obstacles) :]
    for obstacle, spot in zip(late, side.spots, strict=True):
        obstacle.pose = (*spot, 0.0)
        table.then(PlaceThing(seat=seat, subject=obstacle.id))


class PickDunes(Asks, kind="pick_dunes"):
    seat: Seat

    def question(self, table: Battle) -> Choose | None:
        dunes = scenario_of(table).dunes
        if not dunes:
            return None
        rivals = [shape_of(table, enemy) for enemy in table.state.enemies_of(self.seat)]
        nearby = [sum(within(rival, rectangle(side.board), 8) for rival in rivals) for side in dunes.sides]
        options = [
            option(str(i), side.name.title(), Site.extent(side.board)) for i, side in enumerate(dunes.sides)
        ]
        default = nearby.index(min(nearby))
        return Choose(
            seat=self.seat,
            task="pick where the dunes open",
            hint="The last obstacles go on the new board, so put it far from the enemy.",
            order=SMALL_CHOICES,
            # Nobody waits for a player who has left.
            options=[options[default]] if self.seat in table.state.conceded else options,
            default=str(default),
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        if dunes := scenario_of(table).dunes:
            _shift(table, dunes, int(answer), seat)


def warn_of_scroll(table: Battle) -> None:
    """At the start of a round, so that everyone has a split and a move in which to get clear."""
    state, scroll = table.state, scenario_of(table).scroll
    played = STALL_BREAKER.chosen(state.settings).key == ON
    if scroll and played and state.round - state.last_scroll >= scroll.idle_rounds:
        state.scroll_due = True
        table.emit(ScrollThreatened())


class ScrollIfIdle(Step, kind="scroll_if_idle"):
    def run(self, table: Battle) -> None:
        if table.state.scroll_due:
            table.then(ScrollBoards(rule="R-40"), self)
        else:
            _lay_lifted(table, table.state.turn_order()[0])
