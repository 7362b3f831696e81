"""The grid, the laps and the flag."""

from rules.core.board.scene import Point
from rules.core.engine.events import Event, Importance
from rules.core.model import Model, Names, Seat
from rules.core.wording import ordinal


class Entered(Event, kind="entered"):
    seat: Seat
    vehicle: str
    pools: str

    def words(self, names: Names) -> str:
        return f"{names[self.seat]}: **{self.vehicle}**, with {self.pools}."


class GridDrawn(Event, kind="grid_drawn"):
    RULES = ("GP-10",)

    order: list[Seat]

    def words(self, names: Names) -> str:
        return f"The grid, from the front: {', '.join(names[seat] for seat in self.order)}."


class FanPlaced(Event, kind="fan_placed"):
    RULES = ("GP-9",)

    seat: Seat
    at: Point


class LapBegun(Event, kind="lap_begun"):
    RULES = ("GP-34",)

    seat: Seat
    lap: int

    def words(self, names: Names) -> str:
        return f"{names[self.seat]} starts lap {self.lap}."


class Finished(Event, kind="finished"):
    RULES = ("GP-R18",)

    seat: Seat
    place: int

    def words(self, names: Names) -> str:
        return f"🏁 **{names[self.seat]} finishes {ordinal(self.place)}.**"


class GaveUp(Event, kind="gave_up"):
    seat: Seat

    def words(self, names: Names) -> str:
        return f"{names[self.seat]} pulls out of the race."


class Result(Model):
    seat: Seat
    place: int | None
    prize: int
    bonus: int


class RaceEnded(Event, kind="race_ended"):
    RULES = ("GP-R18",)

    results: list[Result]
    paid: bool
    """Prizes mean nothing outside a season."""

    @property
    def importance(self) -> Importance:
        """The outcome has the finishing order."""
        return "news" if self.paid else "routine"

    def words(self, names: Names) -> str:
        def told(result: Result) -> str:
            bonus = f" + {result.bonus} bonus" if result.bonus else ""
            pay = f": {result.prize}{bonus} points" if self.paid else ""
            return f"**{ordinal(result.place) if result.place else 'Out'}** {names[result.seat]}{pay}"

        return ("\n" if self.paid else " · ").join(map(told, self.results))
