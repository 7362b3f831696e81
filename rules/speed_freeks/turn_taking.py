"""Steps that ask players in turn, and the standing orders that can answer for them."""

from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose, Option
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import option
from rules.speed_freeks.position import Battle, Position, name_of
from rules.speed_freeks.state import Target, Vehicle

ASSIGN, SPREAD, AIM, FIGHT, SMALL_CHOICES, OBSTACLES = (
    "vroom",
    "shooting",
    "aim",
    "fight",
    "abilities",
    "obstacles",
)
PICK = "pick"
YES, NO = "yes", "no"


class TakesTurns(Asks):
    """Players alternate picking a vehicle, and anyone with none left is skipped (R-01)."""

    turn: int = 0
    """The place in the order of whoever is next."""

    def order(self, table: Battle) -> list[Seat]:
        return table.state.turn_order()

    def ready(self, table: Battle, vehicle: Vehicle) -> bool:
        raise NotImplementedError

    def pick(self, table: Battle, seat: Seat, vehicles: list[Vehicle]) -> Choose:
        raise NotImplementedError

    def activation(self, vehicle: str) -> Step:
        raise NotImplementedError

    def keeps_turn(self, table: Battle) -> bool:
        return False

    def question(self, table: Battle) -> Choose | None:
        order = self.order(table)
        for seat in order[self.turn :] + order[: self.turn]:
            if vehicles := [v for v in table.state.mob_of(seat) if self.ready(table, v)]:
                return self.pick(table, seat, vehicles)
        return None

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        turn = self.order(table).index(seat) + (not self.keeps_turn(table))
        table.then(self.activation(answer), self.model_copy(update={"turn": turn}))


def target_option(at: Position, target: Target, detail: str = "") -> Option:
    health = f"♥{target.health} left"
    return option(target.id, name_of(at, target), f"{detail} ({health})" if detail else health)
