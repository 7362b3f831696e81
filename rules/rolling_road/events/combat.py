"""Shots, crashes and blows, and the harm that they do."""

from typing import Literal

from pydantic import Field

from rules.core.board.scene import Point
from rules.core.engine.events import Event, Importance
from rules.core.model import Model, Names, Seat
from rules.core.wording import listed

Ruin = Literal["wrecked", "explodes", "smashed", "wiped out"]
_FAR_BACK = 6


class Toll(Model):
    """What one attack or collision did to one unit or piece of terrain."""

    target: str
    name: str
    lost: int = 0
    """Hull points or wounds."""
    left: int = 0
    slain: int = 0
    pierced: bool = False
    results: list[str] = Field(default_factory=list)
    ruin: Ruin | None = None

    @property
    def loss(self) -> str:
        if self.ruin:
            return f"**{self.target} {'explodes!' if self.ruin == 'explodes' else self.ruin}**"
        if not self.lost:
            return ""
        loss = f"{self.slain} slain" if self.slain else f"{self.lost} damage"
        return f"{listed([loss, *dict.fromkeys(self.results)])} (♥{self.left} left)"

    @property
    def told(self) -> str:
        """Saying whose it is."""
        if self.ruin or not self.lost:
            return self.loss
        return f"{self.target} {'has' if self.slain else 'takes'} {self.loss}"


def _told(*harms: Toll) -> str:
    return ", ".join(filter(None, (harm.told for harm in harms))) or "no harm"


class Shot(Event, kind="shot"):
    RULES = ("ROAD-B4",)

    seat: Seat
    shooter: str
    line: tuple[Point, Point]
    overwatch: bool = False
    hits: int
    expected: float
    """The hits that such dice give on average."""
    harm: Toll

    def words(self, names: Names) -> str:
        verb = "overwatch" if self.overwatch else "→"
        return f"{self.shooter} {verb} {self.harm.name}: {self.harm.loss or 'no harm'}"


class Collided(Event, kind="collided"):
    how: Literal["rams", "hits", "struck"]
    point: Point
    unit: Toll
    other: Toll
    through: bool
    pushed: float = 0.0

    @property
    def importance(self) -> Importance:
        """A mere bump shows in the picture."""
        harms = self.unit.told or self.other.slain or self.other.ruin or self.other.results
        return "news" if harms or self.how == "rams" or self.pushed > _FAR_BACK else "routine"

    def words(self, names: Names) -> str:
        meets = {"rams": "rams", "hits": "into", "struck": "struck by"}[self.how]
        held = f', pushed {round(self.pushed, 1):g}" back' if self.pushed else ""
        after = "" if self.unit.ruin else ", breaking through" if self.through else held
        return f"💥 {self.unit.name} {meets} {self.other.name}{after}: {_told(self.unit, self.other)}"


class Shoved(Event, kind="shoved"):
    RULES = ("ROAD-R7",)

    unit: str
    inches: float

    def words(self, names: Names) -> str:
        return f'That shoves {self.unit} {round(self.inches, 1):g}" back too.'


class Shocked(Event, kind="shocked"):
    RULES = ("ROAD-16", "ROAD-B7")

    tank: str
    squad: str

    def words(self, names: Names) -> str:
        return f"{self.tank} ploughs through {self.squad}."


class Blasted(Event, kind="blasted"):
    RULES = ("ROAD-B5",)

    point: Point
    harms: list[Toll]

    def words(self, names: Names) -> str | None:
        return f"The blast: {_told(*self.harms)}" if any(harm.lost for harm in self.harms) else None


class Stranded(Event, kind="stranded"):
    RULES = ("ROAD-10", "ROAD-B5")

    unit: str

    def words(self, names: Names) -> str:
        return f"{self.unit} are left on foot."


class Repaired(Event, kind="repaired"):
    RULES = ("ROAD-B10",)

    unit: str
    fixed: bool

    def words(self, names: Names) -> str:
        return f"🔧 {self.unit} {'is running again' if self.fixed else 'is still immobilised'}."


class Charged(Event, kind="charged"):
    RULES = ("ROAD-9",)

    unit: str
    target: str
    reached: bool

    def words(self, names: Names) -> str | None:
        return None if self.reached else f"{self.unit} charge {self.target}, but fall short."


class Leapt(Event, kind="leapt"):
    """The hazards of boarding, before any blow."""

    RULES = ("ROAD-17", "ROAD-18", "ROAD-R11")

    target: str
    fell: bool
    harm: Toll

    def words(self, names: Names) -> str:
        fall = " One falls under the wheels." if self.fell else ""
        toll = f" {self.harm.told}" if self.harm.lost else ""
        return f"{self.harm.name} board {self.target}.{fall}{toll}"


class Fought(Event, kind="fought"):
    RULES = ("ROAD-B6",)

    attacker: str
    target: Toll
    reply: Toll | None = None

    def words(self, names: Names) -> str:
        harms = filter(None, (self.target, self.reply))
        return f"{self.attacker} against {self.target.name}: {_told(*harms)}"


class MoraleTested(Event, kind="tested"):
    RULES = ("ROAD-B8",)

    unit: str
    passed: bool
    rallying: bool = False

    def words(self, names: Names) -> str | None:
        if self.rallying:
            return f"{self.unit} {'rally' if self.passed else 'are still fleeing'}."
        return None if self.passed else f"🏳️ **{self.unit} are fleeing**, and fall back with the road."
