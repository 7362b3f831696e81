"""Short names that tell one game from another."""

import secrets
from collections.abc import Container
from itertools import count

_FIRST = (
    "Rusty Smoky Loud Wonky Greasy Red Dusty Snarly Lucky Spiky Sooty Rowdy Crooked Sneaky Mighty Burnt "
    "Dented Grumpy Speedy Scrappy Howling Leaky Toothy Wobbly"
)
_SECOND = (
    "Squig Piston Grot Axle Spanner Rokkit Gasket Fang Wheel Choppa Sprocket Gulch Exhaust Tusk Bolt Dune "
    "Rivet Skull Throttle Gob Crank Bumper Chain Drum"
)
_NAMES = [f"{first} {second}" for first in _FIRST.split() for second in _SECOND.split()]


def fresh_name(taken: Container[str]) -> str:
    if free := [name for name in _NAMES if name not in taken]:
        return secrets.choice(free)
    return next(name for n in count(2) if (name := f"{secrets.choice(_NAMES)} {n}") not in taken)
