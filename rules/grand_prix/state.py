"""Everything that a race remembers."""

from typing import Literal

from pydantic import Field

from rules.core.board.scene import Point, Stance
from rules.core.engine.table import State
from rules.core.model import SEAT_LETTERS, Model, Seat
from rules.grand_prix.routes import Stretch
from rules.grand_prix.team import Team

PHASE_LENGTH, PHASES, TURBO_PHASE = 6, 6, 0
FIRST_ATTACKS = 3
"""The round from which anyone may attack on purpose (GP-28)."""

Gunner = Literal["driver", "passenger"]


class Racer(Model):
    seat: Seat
    team: Team
    pose: Stance = (0.0, 0.0, 0.0)
    gates: int = 0
    """Passed so far, over all laps. The first is the start line."""
    gear: int = 1
    stopped: bool = False
    home: tuple[int, int, float] | None = None
    """The round and phase in which it finished, and the share of that phase's move that it needed."""
    lost: Literal["destroyed", "conceded"] | None = None
    kills: int = 0
    trail: list[Point] = Field(default_factory=list)
    """Where it has been since the phases last began."""

    # This round
    speed: int = 0
    turbo: int = 0
    left: float = 0.0
    """Its unspent move."""
    route: list[Stretch] = Field(default_factory=list)
    """What is left of it."""
    jump: bool = False
    face: int | None = None
    astray: bool = False
    """It has been knocked off its route."""
    picked_up: int = 0
    """How often the bot has chosen a new route for it."""
    grip: int = 0
    """The turn test that it has passed, as `Stretch.grip`."""
    airborne: bool = False
    crossed: list[str] = Field(default_factory=list)
    """The difficult terrain that it has tested for."""
    collided: list[Seat] = Field(default_factory=list)
    fired: dict[Gunner, int] = Field(default_factory=dict)
    """The place on the vehicle of the weapon that each has used."""
    last_hit_by: Seat | None = None

    # This phase
    share: float = 0.0
    """How far it was to go."""
    stint: float = 0.0
    """How far it has still to go."""
    moved: bool = False
    shaken: bool = False
    """It has been out of control, and runs straight."""

    # This attack
    jinking: bool = False
    rattled: bool = False
    """It is owed one roll for going out of control (GP-R12)."""

    @property
    def running(self) -> bool:
        return not (self.home or self.lost)

    @property
    def letter(self) -> str:
        return SEAT_LETTERS[self.seat]


class Spectator(Model):
    seat: Seat
    fan: str
    at: Point


class RaceState(State):
    settings: dict[str, str]
    racers: list[Racer]
    for_prizes: bool = False
    fans: list[Spectator] = Field(default_factory=list)
    order: list[Seat] = Field(default_factory=list)
    """This round's play order."""
    phase: int = TURBO_PHASE

    def running(self) -> list[Racer]:
        """In play order."""
        return [self.racers[seat] for seat in self.order if self.racers[seat].running]

    def slowest_first(self) -> list[Racer]:
        return sorted(self.running(), key=lambda racer: racer.speed)

    def rivals(self, seat: Seat) -> list[Racer]:
        return [racer for racer in self.racers if racer.running and racer.seat != seat]
