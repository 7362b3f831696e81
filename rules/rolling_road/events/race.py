"""Setting up, turns, moves and the end."""

from typing import Literal

from rules.core.board.scene import Point
from rules.core.engine.events import Event
from rules.core.model import Model, Names, Seat
from rules.core.wording import listed
from rules.rolling_road.state import Fate, Leg


class Mustered(Event):
    RULES = ("ROAD-3", "ROAD-4", "ROAD-B1")

    kind: Literal["mustered"] = "mustered"
    seat: Seat
    army: str
    points: int
    units: list[str]

    def words(self, names: Names) -> str:
        return f"{names[self.seat]} fields **{self.army}**, {self.points} points."


class RolledOff(Event):
    RULES = ("ROAD-1", "ROAD-B2")

    kind: Literal["rolled_off"] = "rolled_off"
    winner: Seat

    def words(self, names: Names) -> str:
        return f"{names[self.winner]} wins the roll-off and goes first."


class TurnBegan(Event):
    RULES = ("ROAD-13", "ROAD-B3")

    kind: Literal["turn_began"] = "turn_began"
    seat: Seat
    spawned: list[str]
    objective: bool = False

    def words(self, names: Names) -> str:
        new = [*self.spawned, *["an objective"] * self.objective]
        return f"**{names[self.seat]}'s turn.**" + (f" New on the road: {listed(new)}." if new else "")


class WaveEntered(Event):
    RULES = ("ROAD-24", "ROAD-R13")

    kind: Literal["entered"] = "entered"
    unit: str

    def words(self, names: Names) -> str:
        return f"{self.unit} swarm in at the far edge."


class SpeedRolled(Event):
    RULES = ("ROAD-5", "ROAD-6")

    kind: Literal["speed_rolled"] = "speed_rolled"
    speeds: dict[str, int]


class UnitTrack(Model):
    unit: str
    start: Point
    end: Point
    inches: float


class Moved(Event):
    kind: Literal["moved"] = "moved"
    seat: Seat
    leg: Leg
    tracks: list[UnitTrack]

    def words(self, names: Names) -> str:
        lead = {"move": "🏁 Moves", "flat-out": "💨 Flat out", "hop": "💨 Assault moves"}[self.leg]
        moves = [
            f'{t.unit} {round(t.inches, 1):g}"{" back" * (t.end[0] < t.start[0] - 0.1)}' for t in self.tracks
        ]
        return f"{lead}: {' · '.join(moves)}"


class LeftRoad(Event):
    kind: Literal["left"] = "left"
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


class Claimed(Event):
    RULES = ("ROAD-25", "ROAD-R14")

    kind: Literal["claimed"] = "claimed"
    seat: Seat
    unit: str

    def words(self, names: Names) -> str:
        return f"💰 An objective for {self.unit}: 1 point for {names[self.seat]}."


class Scrolled(Event):
    """It happens every turn, so only what it strikes is told."""

    RULES = ("ROAD-11", "ROAD-R6")

    kind: Literal["scrolled"] = "scrolled"


class Conceded(Event):
    kind: Literal["conceded"] = "conceded"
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


class Ended(Event):
    RULES = ("ROAD-2", "ROAD-R4", "ROAD-R5")

    kind: Literal["ended"] = "ended"
    tallies: list[Tally]

    def words(self, names: Names) -> str:
        return "\n".join(f"{names[seat]} scores **{t.total}**: {t}." for seat, t in enumerate(self.tallies))
