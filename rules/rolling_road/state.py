"""Everything that a game remembers. Lengths are inches: x runs down the road, and y across it."""

from typing import Literal

from pydantic import Field

from rules.core.board.scene import Box, Point, Stance
from rules.core.engine.table import State
from rules.core.model import Model, Seat
from rules.rolling_road.content.sheets import Hire

LENGTH, WIDTH, SCROLL = 72.0, 48.0, 12.0
ZONES: tuple[Box, Box] = ((0, 0, 18, 18), (0, 30, 18, 48))
FAR_STRIP: Box = (60, 0, LENGTH, WIDTH)

Fate = Literal["exited", "destroyed", "left behind", "conceded"]
Leg = Literal["move", "flat-out", "hop"]
"""A move in the movement phase, in place of shooting, or an Eldar jetbike's in the assault phase."""


class Unit(Model):
    id: str
    seat: Seat
    sheet: str
    upgrades: list[str] = Field(default_factory=list)
    size: int = 1
    """The models that it started with."""
    models: int = 1
    damage: int = 0
    """Hull points lost, or the wounds of a squad's nearest model."""
    pose: Stance | None = None
    """None while it is off the table or aboard."""
    aboard: str | None = None
    wave: bool = False
    fate: Fate | None = None

    guns_lost: list[int] = Field(default_factory=list)
    immobilised: bool = False
    stunned_until: int = 0
    """The last turn for which it lasts."""
    shaken_until: int = 0
    falling_back: bool = False

    # Until its owner's next turn
    speed: int = 0
    """The inches rolled for the move in hand."""
    flat_out: bool = False
    rammed: bool = False
    # This turn, and this phase
    overwatched: bool = False
    slain: int = 0


class Terrain(Model):
    id: str
    name: str
    scenery: str | None = None
    wreck_of: str | None = None
    pose: Stance
    length: float
    width: float
    armour: int
    hull: int
    damage: int = 0
    blocks_sight: bool = False


Thing = Unit | Terrain


class Side(Model):
    force: str
    """As picked in the lobby."""
    hires: list[Hire] = Field(default_factory=list)
    zone: int = 0
    objectives: int = 0


class RoadState(State):
    settings: dict[str, str]
    sides: list[Side]
    first: Seat = 0
    turn: int = 0
    """Player turns, from 1."""
    units: dict[str, Unit] = Field(default_factory=dict)
    terrain: dict[str, Terrain] = Field(default_factory=dict)
    spawned: int = 0
    objectives: list[Point] = Field(default_factory=list)
    fights: list[tuple[str, str]] = Field(default_factory=list)
    """Passengers locked in a boarding fight: the boarders, then the defenders."""
    intents: dict[str, str] = Field(default_factory=dict)
    """This turn's plan, which the later phases carry out."""

    @property
    def active(self) -> Seat:
        return (self.first + max(0, self.turn - 1)) % 2

    def next_turn_of(self, seat: Seat) -> int:
        return self.turn + (2 if seat == self.active else 1)

    def on_table(self, seat: Seat | None = None) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.pose and seat in (None, unit.seat)]

    def things(self) -> list[Thing]:
        return [*self.on_table(), *self.terrain.values()]

    def find(self, key: str) -> Thing | None:
        """What has this id, if it is still on the table."""
        unit = self.units.get(key)
        return unit if unit and unit.pose else self.terrain.get(key)

    def passengers(self, vehicle: Thing) -> Unit | None:
        return next((u for u in self.units.values() if u.aboard == vehicle.id and not u.fate), None)

    def carrier(self, unit: Unit) -> Unit:
        """Its transport, or else itself."""
        return self.units[unit.aboard] if unit.aboard else unit

    def stunned(self, unit: Unit) -> bool:
        return unit.stunned_until >= max(1, self.turn)

    def shaken(self, unit: Unit) -> bool:
        return unit.shaken_until >= max(1, self.turn) or self.stunned(unit)

    def fighting(self, unit: Unit) -> bool:
        return any(unit.id in fight for fight in self.fights)
