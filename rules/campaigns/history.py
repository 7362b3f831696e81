"""What a campaign remembers. Everything else about its standings is derived from these, in order."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from rules.core.model import Model

Player = int
DAY = 86400


class Refit(Model):
    """A change to one vehicle of a roster."""

    player: Player
    ride: int
    """Its key in the roster, which no other vehicle of that player ever has."""
    sheet: str | None = None
    """Given for a new vehicle."""
    gained: list[str] = Field(default_factory=list)
    lost: list[str] = Field(default_factory=list)


class Joined(Model):
    kind: Literal["joined"] = "joined"
    players: list[Player]


class Left(Model):
    kind: Literal["left"] = "left"
    players: list[Player]


class Played(Model):
    kind: Literal["played"] = "played"
    players: list[Player]
    winners: list[Player]
    at: int
    source: Literal["bot", "table", "walkover"] = "table"
    mode: str | None = None
    stage: str | None = None
    """The ladder's final, a battle of the linear campaign, or a tie of a knockout."""
    roll_off: Player | None = None
    """Who comes first if a tie must be broken."""
    wagons: dict[Player, str] = Field(default_factory=dict)
    refits: list[Refit] = Field(default_factory=list)
    points: dict[Player, int] | None = None
    """What each player earned, where that is not R-47's 3, 1 and 0."""
    details: dict[str, Any] = Field(default_factory=dict)
    """Whatever else its kind of campaign keeps, which has a model of its own to read it."""
    # The house limits as they stood, so that changing one leaves the past alone.
    repeat_days: int = 0
    quitters: list[Player] = Field(default_factory=list)
    """Who resigned in round 1, if that promoted nobody."""
    unfinished: list[Player] = Field(default_factory=list)
    """Those of a reported race who were not placed."""
    departed: list[Player] = Field(default_factory=list)
    """Who withdrew between the game and its counting. They count at the rank that they left."""
    departures: dict[Player, int] = Field(default_factory=dict)
    """For each who left in that time, whether or not they came back: how often they had left before."""
    begun: bool = False
    """For a walkover: whether it ended a game that was under way."""
    score: dict[Player, str] = Field(default_factory=dict)
    reporter: Player | None = None
    """0 for an organiser who did not play."""

    @property
    def losers(self) -> list[Player]:
        return [player for player in self.players if player not in self.winners]

    @property
    def sole_winner(self) -> Player | None:
        return self.winners[0] if len(self.winners) == 1 else None


class Dropped(Model):
    kind: Literal["dropped"] = "dropped"
    players: list[Player]
    places: int
    why: Literal["idle", "refusals"]


class Awarded(Model):
    """A side objective or a reward, in the organiser's words."""

    kind: Literal["awarded"] = "awarded"
    players: list[Player]
    reason: str
    points: int = 0
    refits: list[Refit] = Field(default_factory=list)


class Recruited(Model):
    kind: Literal["recruited"] = "recruited"
    players: list[Player]
    refits: list[Refit]


class Paired(Model):
    """A round of a Swiss has been drawn."""

    kind: Literal["paired"] = "paired"
    players: list[Player]
    """Who has its bye, if anyone."""
    round: int


class Seeded(Model):
    """A knockout begins."""

    kind: Literal["seeded"] = "seeded"
    players: list[Player]
    """The top seed first."""
    size: int = 2
    """The most players in one game."""
    through: int = 1
    """How many of a heat go on."""


Entry = Joined | Left | Played | Dropped | Awarded | Recruited | Paired | Seeded
ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="kind")])
