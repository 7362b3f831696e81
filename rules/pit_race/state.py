"""Everything that a race remembers."""

from typing import Literal

from pydantic import Field

from rules.core.board.scene import Point, Stance
from rules.core.carry.crews import Blame, Fighter, Harm, Motor
from rules.core.engine.table import State
from rules.core.model import Model, Seat
from rules.pit_race.content.components import Location

Service = Literal["gas-and-go", "full-repair"]
PitMishap = Literal["fire", "accident", "slow"]


class Body(Model):
    """A warrior or, with no seat, a beast."""

    id: str
    seat: Seat | None
    fighter: Fighter
    borrowed: bool = False
    """He makes up a short pit crew, and is on no roster."""
    where: Literal["aboard", "pit", "foot", "buried", "gone"]
    host: Seat | None = None
    """Whose vehicle he is aboard."""
    at: Point = (0.0, 0.0)
    state: Literal["up", "down", "out"] = "up"
    wounds: int = 0
    flesh_wounds: int = 0
    burning: Blame | None = None
    felled_by: Blame | None = None
    empty: list[int] = Field(default_factory=list)
    """The places of his weapons that failed an ammo roll."""
    eaten: dict[int, str] = Field(default_factory=dict)
    """The places of his weapons that a beast holds, and which beast."""
    reloading: int = 0
    """The round that he spends on it."""
    has_thrown: bool = False
    entangled: bool = False
    """He stays dazed, and cannot walk, until he breaks free."""

    # Since his last turn began
    moved: Literal["", "walked", "ran"] = ""
    charged: bool = False
    dazed: bool = False
    surge: int = 0

    @property
    def up(self) -> bool:
        return self.state == "up"

    @property
    def mobile(self) -> bool:
        """On foot, and able to walk."""
        return self.where == "foot" and self.up and not self.entangled

    @property
    def boarder(self) -> bool:
        return self.where == "aboard" and self.host != self.seat


class Stay(Model):
    """A stop in the pit."""

    waits: bool
    """It misses its next turn."""
    swaps: bool
    failed: bool


class Car(Model):
    """A mob's vehicle, and so its place in the race."""

    seat: Seat
    mob: str
    faction: str
    motor: Motor
    driver: str
    gunner: str | None
    pose: Stance
    passed: int = 0
    """Gates, over all laps."""
    out: Literal["crippled", "driverless", "conceded"] | None = None
    wrecked_by: Blame | None = None

    # Fuel and the pit
    dry: bool = False
    stopped: bool = False
    """It has used this lap's stop."""
    skipped: bool = False
    stay: Stay | None = None

    # Damage
    cog_links: int = 0
    misfires: int = 0
    jammed: bool = False
    """Its gun is jammed or out of ammo."""
    shaken: bool = False
    broken: list[str] = Field(default_factory=list)
    halted: bool = False
    """Its next turn is lost."""
    gammy_shaft: Blame | None = None
    owes_repair: bool = False
    limping: bool = False
    burning: Blame | None = None
    bitten: list[Location] = Field(default_factory=list)

    # Since its last turn began
    began_out: bool = False
    drafting: bool = False
    chasing: bool = False
    gas_bonus: int = 0
    thrust_bonus: int = 0
    gassed: bool = False
    thrusts: int = 0
    thrusted: bool = False
    moved: bool = False
    attacked: bool = False

    @property
    def racing(self) -> bool:
        """In the race and on the track, so it can be attacked."""
        return not self.out and not self.stay

    @property
    def just_out(self) -> bool:
        """Sore losers act only from their next turn (PIT-R12)."""
        return bool(self.out) and not self.began_out

    @property
    def damage(self) -> int:
        marks = (self.jammed, self.shaken, self.owes_repair)
        return self.cog_links + self.misfires + len(self.broken) + sum(marks)


class RaceState(State):
    settings: dict[str, str]
    laps: int
    cars: list[Car]
    bodies: dict[str, Body]
    order: list[Seat] = Field(default_factory=list)
    turn: Seat | None = None
    lurches: int = 0
    """Forced moves in this turn."""
    first_home: Seat | None = None
    beasts_roused: bool = False
    """One of them has fought."""
    harms: list[Harm] = Field(default_factory=list)

    def mob_of(self, seat: Seat | None) -> list[Body]:
        return [b for b in self.bodies.values() if b.seat == seat and b.state != "out" and b.where != "gone"]

    def aboard(self, car: Car) -> list[Body]:
        """Its own riders and any boarders."""
        return [
            b for b in self.bodies.values() if b.host == car.seat and b.state != "out" and b.where != "gone"
        ]

    def riders(self, car: Car) -> list[Body]:
        return [body for body in self.aboard(car) if body.seat == car.seat]

    def pit_crew(self, seat: Seat) -> list[Body]:
        return [body for body in self.mob_of(seat) if body.where == "pit"]

    def on_foot(self) -> list[Body]:
        return [body for body in self.bodies.values() if body.where == "foot" and body.state != "out"]

    def rivals(self, seat: Seat | None) -> list[Car]:
        return [car for car in self.cars if car.seat != seat and car.racing]

    def manned(self, car: Car, post: str | None) -> Body | None:
        """The driver or the gunner, if he is standing and at his post."""
        body = self.bodies.get(post or "")
        return body if body and body.up and body.host == car.seat else None
