"""Rams, shots and blows, and what they do."""

from typing import Literal

from rules.core.board.scene import Point
from rules.core.engine.events import Event, Importance
from rules.core.model import Names
from rules.core.wording import counted, listed
from rules.pit_race.content.components import Location, Result
from rules.pit_race.events.who import Who

Contact = Literal["head-on", "t-bone", "shunt", "sideswipe", "rake"]
Injury = Literal["unhurt", "saved", "wounded", "flesh-wound", "down", "out"]

_CONTACTS = {
    "head-on": "rams {} head-on", "t-bone": "T-bones {}", "shunt": "shunts {}", "sideswipe": "sideswipes {}",
    "rake": "rakes {}",
}  # fmt: skip
_RESULTS: dict[Result, str] = {
    "rider": "a rider is hit",
    "riders": "every rider is hit",
    "fitting": "something breaks",
    "gunner": "the gunner is hit",
    "jam": "the gun jams",
    "swerve": "it swerves",
    "lurch": "it lurches forward",
    "cog-links": 'Upper Cog Links, so every move is 3" shorter',
    "nob-pins": "Nob Pins, so it loses a turn",
    "driver": "the driver is hit",
    "misfire": "thrust tests are 1 harder",
    "gammy-shaft": "Gammy Shaft, so it loses a turn",
    "crippled": "it is crippled",
}


class Collided(Event, kind="collided"):
    RULES = ("PIT-B5",)

    who: Who
    target: Who
    contact: Contact
    point: Point
    dodged: bool = False

    def words(self, names: Names) -> str:
        if self.dodged:
            return f"{self.target.told(names)} dodges a {self.contact} from {self.who.told(names)}."
        return f"💥 {self.who.told(names)} {_CONTACTS[self.contact].format(self.target.told(names))}!"


class Shot(Event, kind="shot"):
    RULES = ("PIT-B6",)

    who: Who
    weapon: str
    target: Who
    line: tuple[Point, Point]
    shots: int
    hits: int
    expected: float
    emptied: bool

    @property
    def importance(self) -> Importance:
        """A whole crew may fire, and most of them miss."""
        return "news" if self.hits or self.emptied else "passing"

    def words(self, names: Names) -> str:
        result = counted(self.hits, "hit") if self.hits else "no hits"
        gun = " It is out of ammo." if self.emptied else ""
        lead = "🔫" if self.hits or self.emptied else "-#"
        fires = f"{self.who.told(names)} fires the {self.weapon.lower()}"
        return f"{lead} {fires} at {self.target.told(names)}: {result}.{gun}"


class Damaged(Event, kind="damaged"):
    RULES = ("PIT-B7",)

    who: Who
    location: Location
    results: list[Result] | None
    """None if the armour held."""

    def words(self, names: Names) -> str:
        if self.results is None:
            return f"-# ↳ It bounces off the {self.location} armour."
        what = listed(_RESULTS[result] for result in self.results) or "no harm done"
        return f"↳ {self.who.told(names)}, {self.location}: {what}."


class Broke(Event, kind="broke"):
    RULES = ("PIT-B7",)

    who: Who
    fitting: str | None
    """None if it had no gubbinz to lose."""

    def words(self, names: Names) -> str:
        loss = f"It loses its {self.fitting.lower()}" if self.fitting else "Its shots have -1 to hit"
        return f"↳ {loss} until a Full Repair."


class Hurt(Event, kind="hurt"):
    RULES = ("PIT-B8",)

    who: Who
    injury: Injury
    recovery: bool = False
    already_down: bool = False

    def words(self, names: Names) -> str | None:
        who = self.who.told(names)
        if self.recovery:
            return {"flesh-wound": f"{who} gets back up.", "out": f"{who} is out of action."}.get(self.injury)
        if self.already_down and self.injury != "out":
            return None
        return {
            "unhurt": None,
            "saved": None,
            "wounded": f"↳ {who} is wounded.",
            "flesh-wound": f"↳ {who} takes a flesh wound.",
            "down": f"↳ {who} is down.",
            "out": f"↳ {who} is out of action.",
        }[self.injury]


class Fought(Event, kind="fought"):
    RULES = ("PIT-B9",)

    who: Who
    foe: Who
    scores: tuple[int, int]
    winner: Literal[0, 1] | None

    def words(self, names: Names) -> str:
        one, other = (self.foe, self.who) if self.winner else (self.who, self.foe)
        verb = "draws with" if self.winner is None else "beats"
        return f"⚔️ {one.told(names)} {verb} {other.told(names)}, {max(self.scores)} to {min(self.scores)}."
