"""A round's first order: gear, braking and turbo."""

from typing import NamedTuple

from rules.grand_prix.position import Position
from rules.grand_prix.state import Racer


class Shift(NamedTuple):
    gear: int
    turbo: bool = False

    @classmethod
    def read(cls, key: str) -> "Shift":
        return cls(int(key[0]), key.endswith("t"))

    @property
    def key(self) -> str:
        return f"{self.gear}{'t' * self.turbo}"

    def brakes(self, racer: Racer) -> bool:
        return racer.gear - self.gear > 1


def shifts(at: Position, racer: Racer) -> list[Shift]:
    """GP-12, GP-21 and GP-R2."""
    held = at.state.round == 1 or racer.stopped
    top = 1 if held else min(racer.gear + 1, racer.team.top_gear(at.content))
    gears = range(max(1, racer.gear - 2), top + 1)
    return [
        Shift(gear, turbo) for turbo in (False, True)[: 1 + bool(racer.team.pools["turbo"])] for gear in gears
    ]
