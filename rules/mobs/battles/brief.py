"""What goes into a pre-game or a post-game, and what comes out."""

from pydantic import Field

from rules.core.model import Model
from rules.mobs.battles.muster import Turnout
from rules.mobs.battles.report import Report
from rules.mobs.charter import Charter
from rules.mobs.roster import Mob, MobId
from rules.mobs.specials import Legends


class Brief(Model):
    """Seat n is `mobs[n]`. With a report it opens a post-game, and without one a pre-game."""

    mobs: list[Mob]
    charter: Charter
    report: Report | None = None
    musters: list[Turnout] = Field(default_factory=list)
    """From the pre-game. A mob without one is taken as it stands, with nothing rolled."""
    legends: Legends = Field(default_factory=Legends)
    standing: dict[MobId, dict[int, int]] = Field(default_factory=dict)
    """The injury and damage rolls of an undone post-game of this battle, by mob and member (MOB-H5)."""


class Settled(Model):
    """Seat by seat. A pre-game changes no roster. Captives still held are marked on theirs."""

    mobs: list[Mob]
    musters: list[Turnout]
    legends: Legends
