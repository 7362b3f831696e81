"""Skills, gear, gubbinz and lasting harm. Each adds a number at named moments, and no phase knows its name."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.content.fields import Entry, Name, Prose

Moment = Literal[
    # Driving: from the vehicle or its driver
    "driving", "thrust-test", "steer-test", "thrust-length", "first-steer", "stiff-steering", "sure-thrust", "chase",
    "flying-start", "stunt", "emergency-stop", "aloft",
    # A vehicle
    "armour", "plates", "rough-ride", "leadership", "boarding-reach", "repel", "ram-damage", "swipe-damage",
    "grab",
    # Shooting: from the firer or the weapon
    "aim", "strength", "sustained", "range", "throw", "ammo-reroll", "ammo-save", "first-grenade",
    "pick-location", "on-the-move", "sustained-reroll", "rapid-fire", "injury-dice", "zzap",
    # Being hit
    "hard-to-hit", "save", "template-save", "dodge-save", "flesh-wound", "play-dead", "plating", "melee-taken",
    # Boarding and melee
    "board-test", "board-on-dodge", "pick-foe", "pounce", "wrecka", "attacks", "charge-attacks", "double-attacks",
    "double-on-charge", "charge", "critical", "win-draws", "melee-strength", "bare-strength", "daze", "fear",
    "chuck", "swarm", "eat", "hated",
    # At the start of a turn, and all the time
    "stupid", "surge", "rally",
]  # fmt: skip


class Trait(Entry):
    name: Name
    effect: Prose = Field(max_length=200, description="What it does in a race, for players.")
    adds: dict[Moment, Annotated[int, Field(ge=-12, le=180)]] = Field(
        default_factory=dict, description="What it adds at each moment."
    )
    save: int | None = Field(default=None, ge=2, le=6, description="Armour. Only the best counts.")
    fitting: bool = Field(default=False, description="Gubbinz, which a hit can break.")
