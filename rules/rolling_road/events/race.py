"""Setting up, turns, moves and the end."""

from rules.core.board.scene import Point
from rules.core.engine.events import Event, Importance
from rules.core.model import Model, Names, Seat
from rules.core.wording import listed
from rules.rolling_road.state import Fate, Leg


class Mustered(Event, kind="mustered"):
    RULES = ("ROAD-3", "ROAD-4", "ROAD-B1")

    seat: Seat
    army: str
    points: int
    units: list[str]

    def words(self, names: Names) -> str:
        return f"{names[self.seat]} fields **{self.army}**, {self.points} points."


class RolledOff(Event, kind="rolled_off"):
    RULES = ("ROAD-1", "ROAD-B2")

    winner: Seat

    def words(self, names: Names) -> str:
        return f"{names[self.winner]} wins the roll-off and goes first."


class TurnBegan(Event, kind="turn_began"):
    RULES = ("ROAD-13", "ROAD-B3")

    seat: Seat
    spawned: list[str]
    objective: bool = False

    @property
    def importance(self) -> Importance:
        return "news" if self.objective else "routine"

    def words(self, names: Names) -> str:
        new = [*self.spawned, *["an objective"] * self.objective]
        return f"**{names[self.seat]}'s turn.**" + (f" New on the road: {listed(new)}." if new else "")


class WaveEntered(Event, kind="entered"):
    RULES = ("ROAD-24", "ROAD-R13")

    unit: str

    def words(self, names: Names) -> str:
        return f"{self.unit} swarm in at the far edge."


class SpeedRolled(Event, kind="speed_rolled"):
    RULES = ("ROAD-5", "ROAD-6")

    speeds: dict[str, int]


class UnitTrack(Model):
    unit: str
    start: Point
    end: Point
    inches: float


class Moved(Event, kind="moved"):
    seat: Seat
    leg: Leg
    tracks: list[UnitTrack]

    @property
    def importance(self) -> Importance:
        return "routine"

    def words(self, names: Names) -> str:
        lead = {"move": "🏁 Moves", "flat-out": "💨 Flat out", "hop": "💨 Assault moves"}[self.leg]
        moves = [
            f'{t.unit} {round(t.inches, 1):g}"{" back" * (t.end[0] < t.start[0] - 0.1)}' for t in self.tracks
        ]
        return f"{lead}: {' · '.join(moves)}"


class LeftRoad(Event, kind="left"):
    seat: Seat
    units: list[str]
    fate: Fate
    points: int = 0

    def words(self, names: Names) -> str:
        if self.fate == "exited":
            return (
                f"🏆 **{listed(self.units)} reached the exit!** {self.points} points for {names[self.seat]}."
            )
        return f"☠️ **{listed(self.units)}**: off the back of the table, and lost."


class Claimed(Event, kind="claimed"):
    RULES = ("ROAD-25", "ROAD-R14")

    seat: Seat
    unit: str

    def words(self, names: Names) -> str:
        return f"💰 An objective for {self.unit}: 1 point for {names[self.seat]}."


class Scrolled(Event, kind="scrolled"):
    """It happens every turn, so only what it strikes is told."""

    RULES = ("ROAD-11", "ROAD-R6")


class Conceded(Event, kind="conceded"):
    seat: Seat

    def words(self, names: Names) -> str:
        return f"{names[self.seat]} gives up and drives off."


class Tally(Model):
    """Victory points, by where they come from."""

    exits: int
    running: int
    kills: int
    objectives: int

    @property
    def total(self) -> int:
        return self.exits + self.running + self.kills + self.objectives

    def __str__(self) -> str:
        sources = {
            "for exits": self.exits,
            "still running": self.running,
            "for most kills": self.kills,
            "for objectives": self.objectives,
        }
        return ", ".join(f"{points} {why}" for why, points in sources.items() if points) or "nothing"


class Ended(Event, kind="ended"):
    RULES = ("ROAD-2", "ROAD-R4", "ROAD-R5")

    tallies: list[Tally]

    def words(self, names: Names) -> str:
        return "\n".join(f"{names[seat]} scores **{t.total}**: {t}." for seat, t in enumerate(self.tallies))
