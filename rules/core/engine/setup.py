"""What goes into a game, and what comes out of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import Field

from rules.core.carry.crews import Aftermath, Crew
from rules.core.engine.decisions import Option
from rules.core.model import Model, Seat

StoredTeam = dict[str, Any]
"""A lasting team, as its game's own JSON."""

ON, OFF = "on", "off"
WHOLE_MOB = "whole-mob"
"""The table setting by which a player moves all their vehicles in one go."""


@dataclass(frozen=True)
class Setting:
    """A lobby option, a pick for a mob, or a standing order. Keys are at most 24 characters."""

    key: str
    label: str
    about: str
    options: tuple[Option, ...]
    default: str
    house: bool = False
    """A house rule, which a server can make its default and a game shows at its top."""
    departs: Mapping[str, str] = field(default_factory=dict)
    """The options that are not the printed rule, each with a few words for how: "1 lap, not 3"."""
    for_slow_crowds: bool = False
    """A switch that saves waits, and so starts on for three or more players who are not live."""

    def as_printed(self) -> "Setting":
        """With only the options that the printed rules allow, if there are any."""
        options = tuple(option for option in self.options if option.key not in self.departs)
        if not options:
            return self
        default = options[0].key if self.default in self.departs else self.default
        return replace(self, options=options, default=default)

    def chosen(self, values: Mapping[str, str]) -> Option:
        by_key = {option.key: option for option in self.options}
        return by_key.get(values.get(self.key, self.default), by_key[self.default])

    def agreed(self, values: Mapping[str, str]) -> bool:
        """Whether a table's settled values turn away from the default."""
        return values.get(self.key, self.default) != self.default


def switch(
    key: str, label: str, about: str, *, on: bool = False, house: bool = False, departs: str = ""
) -> Setting:
    """`departs` says how the game differs from print while it is on."""
    options = (Option(key=ON, label="On"), Option(key=OFF, label="Off"))
    return Setting(key, label, about, options, ON if on else OFF, house, {ON: departs} if departs else {})


AS_PRINTED = switch("as-printed", "As printed", "Turn off every house rule that can be turned off.")
COMPUTER = Setting(
    "computer",
    "Computer players",
    "How well the computer seats play.",
    (
        Option(key="steady", label="Steady", detail="Sensible, and good for a first game"),
        Option(key="sharp", label="Sharp", detail="Looks ahead and plays to win"),
    ),
    "steady",
)
"""Offered in a game that has all of these autopilots."""


def standing_order(key: str, label: str, about: str) -> Setting:
    return Setting(key, label, about, (Option(key=ON, label="For me"), Option(key=OFF, label="Ask me")), ON)


def on_offer(settings: Iterable[Setting], values: Mapping[str, str]) -> list[Setting]:
    """The settings, less the options that As printed takes away while it is on."""
    return [setting.as_printed() if AS_PRINTED.agreed(values) else setting for setting in settings]


def settled(settings: Iterable[Setting], values: Mapping[str, str]) -> dict[str, str]:
    """A value for every setting: the one given if it is on offer, else the default."""
    return {setting.key: setting.chosen(values).key for setting in on_offer(settings, values)}


@dataclass(frozen=True)
class Mode:
    key: str
    title: str
    blurb: str
    """A line of at most 70 characters."""
    goal: str
    """How to win, in two or three sentences."""
    fewest: int
    most: int
    listed: bool = True


class Ride(Model):
    """A vehicle that lasts from battle to battle."""

    sheet: str
    jobs: list[str] = Field(default_factory=list)


class Entrant(Model):
    picks: dict[str, str] = Field(default_factory=dict)
    roster: list[Ride] = Field(default_factory=list)
    """A campaign's mob, to field vehicles from. Empty in a one-off game."""
    carry_overs: list[str] = Field(default_factory=list)
    """What an earlier battle earned or cost: "attacker", "free-job", "short-pool", "battered"."""
    crew: Crew | None = None
    """What a mob campaign's roster fields. Without one, a game that needs it uses a stock crew."""
    team: StoredTeam | None = None
    """Their own team or a season's, in a game that has a `Garage`."""
    for_keeps: bool = False
    """The team is a season's: it earns prizes, and keeps its damage."""


class Setup(Model):
    mode: str
    entrants: list[Entrant]
    settings: dict[str, str] = Field(default_factory=dict)


class Outcome(Model):
    winners: list[Seat]
    ending: str
    """A key that the game's own enum gives."""
    summary: str
    """Why it ended, in a sentence without names."""
    scores: list[int] = Field(default_factory=list)
    rosters: list[list[Ride]] = Field(default_factory=list)
    """Each entrant's roster after the battle and its rewards."""
    aftermath: Aftermath | None = None
    """From a game that fields crews: all that a battle report needs."""
    places: list[int | None] = Field(default_factory=list)
    """From a race: each seat's place, or None if it did not last the race."""
    teams: list[StoredTeam] = Field(default_factory=list)
    """Each team that raced for keeps, afterwards. It has earned its seat's score."""
