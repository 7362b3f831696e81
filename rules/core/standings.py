"""Who is ahead, in a game or a campaign. A merit is anything that compares, and more is better."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, TypeVar

K = TypeVar("K")


def places(merits: Mapping[K, Any]) -> dict[K, int]:
    """From the top, which is 1. Equal merits share a place, and keep their order."""
    found: dict[K, int] = {}
    for _, level in groupby(sorted(merits, key=merits.__getitem__, reverse=True), merits.get):
        found |= dict.fromkeys(level, len(found) + 1)
    return found


def leaders(merits: Mapping[K, Any]) -> list[K]:
    """All who share first place."""
    return [key for key, place in places(merits).items() if place == 1]
