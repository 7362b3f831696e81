"""Starting, moving and stopping."""

from typing import Literal

from rules.core.board.scene import Point
from rules.core.engine.events import Event, Importance
from rules.core.model import Names, Seat
from rules.core.wording import counted
from rules.pit_race.events.who import Who
from rules.pit_race.state import PitMishap, Service

How = Literal["gas", "thrust", "crawl", "forced"]
SERVICES = {"gas-and-go": "Gas and Go", "full-repair": "Full Repair"}


class RaceBegan(Event, kind="race_began"):
    RULES = ("PIT-1", "PIT-22", "PIT-B3")

    order: list[Seat]
    laps: int
    beasts: str = ""

    def words(self, names: Names) -> str:
        loose = f"\n🦂 Loose on the track: {self.beasts}" if self.beasts else ""
        order = ", ".join(names[seat] for seat in self.order)
        return f"🏁 {counted(self.laps, 'lap')}, anticlockwise. Turn order: {order}.{loose}"


class RoundBegan(Event, kind="round_began"):
    RULES = ("PIT-B3",)

    @property
    def importance(self) -> Importance:
        return "routine"

    def words(self, names: Names) -> str:
        return f"**Round {self.round}**"


class Moved(Event, kind="moved"):
    RULES = ("PIT-B4",)

    who: Who
    how: How
    distance: float
    track: list[Point]
    stopped_by: str = ""
    """Scenery, in words. A vehicle in the way has an event of its own."""

    @property
    def importance(self) -> Importance:
        return "news" if self.stopped_by else "routine"

    def words(self, names: Names) -> str | None:
        if self.how == "thrust" or self.distance < 0.5:
            return f"🛑 {self.who.told(names)} stops at {self.stopped_by}." if self.stopped_by else None
        verb = {"gas": "drives", "crawl": "crawls", "forced": "careers on"}[self.how]
        stop = f" and stops at {self.stopped_by}" if self.stopped_by else ""
        return f'{self.who.told(names)} {verb} {self.distance:.0f}"{stop}.'


class Drafted(Event, kind="drafted"):
    RULES = ("PIT-21", "PIT-R7")

    who: Who
    gas: int
    thrust: int

    def words(self, names: Names) -> str:
        gas = f'{self.gas}" more gas, and ' if self.gas else ""
        return f'{self.who.told(names)} has the draft: {gas}{self.thrust}" more on its first thrust.'


class ThrustTested(Event, kind="thrust_tested"):
    RULES = ("PIT-B4",)

    who: Who
    length: int
    chance: float
    needing: str
    passed: bool
    why: str = ""
    """What went wrong, in words."""

    @property
    def importance(self) -> Importance:
        return "passing" if self.passed else "news"

    def words(self, names: Names) -> str:
        totals = [str(sum(roll.values)) for roll in self.rolls if roll.label in ("thrust", "thrust re-roll")]
        dice = f" (🎲 {' then '.join(totals)}, needing {self.needing})" if totals else ""
        if self.passed:
            return f'🚀 {self.who.told(names)} thrusts {self.length}"{dice}.'
        why = "the steering jams" if self.values("steering") else self.why
        return f"💨 {self.who.told(names)} fails a thrust{dice}: {why}."


class Walked(Event, kind="walked"):
    RULES = ("PIT-B9",)

    seat: Seat
    goal: Who
    ran: bool
    tracks: list[tuple[Point, Point]]

    @property
    def importance(self) -> Importance:
        return "routine"

    def words(self, names: Names) -> str:
        return f"{names[self.seat]}'s crew on foot {'run' if self.ran else 'walk'} towards {self.goal.told(names)}."


class Pitted(Event, kind="pitted"):
    RULES = ("PIT-13", "PIT-R3")

    who: Who
    service: Service
    mishap: PitMishap | None
    repaired: bool

    def words(self, names: Names) -> str:
        dice = " ".join(map(str, self.values("pit stop")))
        if self.mishap:
            what = {"fire": "the fuel catches fire", "accident": "an accident", "slow": "slow work"}[
                self.mishap
            ]
            gets = "is repaired" if self.repaired else "gets only fuel"
            result = f"a double, and {what}! It {gets}, and misses a turn."
        else:
            result = "as good as new after one missed turn." if self.repaired else "away next turn."
        return f"⛽ {self.who.told(names)} pits for {SERVICES[self.service]} (🎲 {dice}): {result}"
