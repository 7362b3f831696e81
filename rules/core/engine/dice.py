"""Dice that anyone can check once the seed is out."""

import hashlib
import hmac
from random import Random
from typing import Protocol

from rules.core.model import Model, Seat

SEED_BYTES = 32
_DIGESTS = 1 << 256


class Draw(Model):
    n: int
    sides: int
    value: int


class Roll(Model):
    """Dice thrown together. `label` says what for, in the rulebook's words."""

    label: str
    seat: Seat | None = None
    draws: list[Draw]

    @property
    def values(self) -> list[int]:
        return [draw.value for draw in self.draws]


class Dice(Protocol):
    def draw(self, n: int, sides: int) -> int:
        """The game's draw number `n`, from 1 to `sides`."""
        ...


class SeededDice:
    def __init__(self, seed: bytes) -> None:
        self._seed = seed

    def draw(self, n: int, sides: int) -> int:
        digest = hmac.digest(self._seed, n.to_bytes(8, "big"), "sha256")
        # The top sliver of the range would favour low faces, so it is hashed again.
        while (number := int.from_bytes(digest, "big")) >= _DIGESTS - _DIGESTS % sides:
            digest = hmac.digest(self._seed, digest, "sha256")
        return number % sides + 1


def fingerprint(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def whim(seed: bytes, decision: int) -> Random:
    """An autopilot's randomness for one decision. No die can be worked out from it."""
    return Random(hmac.digest(seed, f"autopilot {decision}".encode(), "sha256"))
