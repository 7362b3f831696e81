"""Everything that a battle remembers."""

from typing import Literal

from pydantic import Field

from rules.core.board.scene import Box, Stance
from rules.core.engine.setup import Entrant, Outcome
from rules.core.engine.table import State
from rules.core.model import Model, Seat

Phase = Literal["Set-up", "Cunning", "Vroom", "Shooting", "Fight", "Over"]
Cause = Literal[
    "guns", "melee", "collision", "fire", "explosion", "hazard", "ability", "edge", "scroll", "conceded"
]

POOL, SHORT_POOL, MOST_VROOM, MOST_JOBS = 10, 8, 5, 3
OBSTACLE_ARMOUR, OBSTACLE_HITS = 3, 2


class KeptCard(Model):
    """A damage card that stays on a vehicle, or with no `card` a fire token."""

    card: str | None
    by: Seat | None = None
    due: bool = False
    """A fire that has yet to be rolled for this round."""


class Vehicle(Model):
    id: str
    seat: Seat
    sheet: str
    jobs: list[str] = Field(default_factory=list)
    ride: int | None = None
    """Its place in a campaign's roster."""
    pose: Stance = (0.0, 0.0, 0.0)
    """Until it is placed, where it would usually start."""
    placed: bool = False
    hits: int
    damage: int = 0
    kept: list[KeptCard] = Field(default_factory=list)
    lost: Cause | None = None
    last_rival: Seat | None = None
    spent: list[str] = Field(default_factory=list)
    """Its once-a-battle abilities that have been used."""
    klass_spent: bool = False
    passed: int = 0
    """Race markers, over all laps."""

    # This round. Dice are handed back as they are used.
    vroom: int = 0
    points: int = 0
    bolt: bool = False
    shooting: int = 0
    fought: bool = False

    @property
    def standing(self) -> bool:
        return self.placed and not self.lost

    @property
    def health(self) -> int:
        return self.hits - self.damage


class GroundFeature(Model):
    """A terrain feature."""

    id: str
    scenery: str
    pose: Stance


class Obstacle(GroundFeature):
    """Until it is placed, its pose is where it would usually go."""

    placed: bool = False
    damage: int = 0
    lost: bool = False

    @property
    def hits(self) -> int:
        return OBSTACLE_HITS

    @property
    def health(self) -> int:
        return self.hits - self.damage

    @property
    def standing(self) -> bool:
        return self.placed and not self.lost


Target = Vehicle | Obstacle


class Speedmob(Entrant):
    clan: str | None = None
    zone: int | None = None
    score: int = 0

    # This round
    cunning: int = 0
    vroom: int = 0
    shooting: int = 0
    trails_spent: list[str] = Field(default_factory=list)
    star_rerolled: bool = False
    targets_obstacles: bool = False


class BattleState(State):
    settings: dict[str, str]
    mobs: list[Speedmob]
    phase: Phase = "Set-up"
    boards: list[Box] = Field(default_factory=list)
    vehicles: dict[str, Vehicle] = Field(default_factory=dict)
    obstacles: dict[str, Obstacle] = Field(default_factory=dict)
    terrain: list[GroundFeature] = Field(default_factory=list)
    deck: dict[str, int] = Field(default_factory=dict)
    discards: dict[str, int] = Field(default_factory=dict)
    initiative: Seat | None = None
    moves_last: bool = False
    """The initiative holder has chosen to, under the house rule."""
    attacker: Seat | None = None
    dunes_shifted: bool = False
    last_scroll: int = 0
    scroll_due: bool = False
    """The players have been warned that the boards scroll at the end of this round (R-40)."""
    lifted: list[str] = Field(default_factory=list)
    """Obstacles that wait to be put on a board that has just been laid."""
    fallen: list[Seat] = Field(default_factory=list)
    """Who has lost a vehicle in the batch now being resolved (R-31)."""
    just_conceded: list[str] = Field(default_factory=list)
    """The vehicles that have left by a concession in this round."""
    result: Outcome | None = None
    """Settled, while a campaign's rewards are still being drawn."""

    @property
    def decided(self) -> bool:
        return self.result is not None or self.outcome is not None

    def mob_of(self, seat: Seat) -> list[Vehicle]:
        return [vehicle for vehicle in self.vehicles.values() if vehicle.seat == seat and not vehicle.lost]

    def enemies_of(self, seat: Seat) -> list[Vehicle]:
        return [vehicle for vehicle in self.vehicles.values() if vehicle.seat != seat and vehicle.standing]

    def standing_obstacles(self) -> list[Obstacle]:
        return [obstacle for obstacle in self.obstacles.values() if obstacle.standing]

    def standing(self) -> list[Target]:
        return [*(v for v in self.vehicles.values() if v.standing), *self.standing_obstacles()]

    def target(self, key: str) -> Target:
        return self.vehicles.get(key) or self.obstacles[key]

    def turn_order(self) -> list[Seat]:
        """Every seat, from the initiative holder round (SF-GEN-6)."""
        return [((self.initiative or 0) + step) % len(self.mobs) for step in range(len(self.mobs))]

    def in_play(self) -> list[Seat]:
        return [seat for seat in self.turn_order() if self.mob_of(seat)]

    def pool(self, seat: Seat) -> int:
        return SHORT_POOL if self.round == 1 and "short-pool" in self.mobs[seat].carry_overs else POOL
