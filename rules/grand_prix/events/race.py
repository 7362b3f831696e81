"""The grid, the laps and the flag."""

from typing import Literal

from rules.core.board.scene import Point
from rules.core.engine.events import Event
from rules.core.model import Model, Names, Seat
from rules.core.wording import ordinal


class Entered(Event):
    kind: Literal["entered"] = "entered"
    seat: Seat
    vehicle: str
    pools: str

    def words(self, names: Names) -> str:
        return f"{names[self.seat]}: **{self.vehicle}**, with {self.pools}."


class GridDrawn(Event):
    RULES = ("GP-10",)

    kind: Literal["grid_drawn"] = "grid_drawn"
    order: list[Seat]

    def words(self, names: Names) -> str:
        return f"The grid, from the front: {', '.join(names[seat] for seat in self.order)}."


class FanPlaced(Event):
    RULES = ("GP-9",)

    kind: Literal["fan_placed"] = "fan_placed"
    seat: Seat
    at: Point


class LapBegun(Event):
    RULES = ("GP-34",)

    kind: Literal["lap_begun"] = "lap_begun"
    seat: Seat
    lap: int

    def words(self, names: Names) -> str:
        return f"{names[self.seat]} starts lap {self.lap}."


class Finished(Event):
    RULES = ("GP-R18",)

    kind: Literal["finished"] = "finished"
    seat: Seat
    place: int

    def words(self, names: Names) -> str:
        return f"🏁 **{names[self.seat]} finishes {ordinal(self.place)}.**"


class GaveUp(Event):
    kind: Literal["gave_up"] = "gave_up"
    seat: Seat

    def words(self, names: Names) -> str:
        return f"{names[self.seat]} pulls out of the race."


class Result(Model):
    seat: Seat
    place: int | None
    prize: int
    bonus: int


class RaceEnded(Event):
    RULES = ("GP-R18",)

    kind: Literal["race_ended"] = "race_ended"
    results: list[Result]
    paid: bool
    """Prizes mean nothing outside a season."""

    def words(self, names: Names) -> str:
        def told(result: Result) -> str:
            bonus = f" + {result.bonus} bonus" if result.bonus else ""
            pay = f": {result.prize}{bonus} points" if self.paid else ""
            return f"**{ordinal(result.place) if result.place else 'Out'}** {names[result.seat]}{pay}"

        return ("\n" if self.paid else " · ").join(map(told, self.results))
