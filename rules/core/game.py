"""What a game offers to the bot, which knows no rules of its own."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from random import Random
from typing import Annotated, Any, Generic, Union

from pydantic import Field, TypeAdapter

from rules.core.decisions import Decision, Option, Place, Plan, Steer
from rules.core.dice import Roll
from rules.core.events import CORE_EVENTS, Event
from rules.core.model import Model, Names, RefusedError, Seat
from rules.core.planner import Planner
from rules.core.plans import Drafter
from rules.core.rulebook import Rulebook
from rules.core.scene import Scene
from rules.core.setup import AS_PRINTED, Entrant, Mode, Ride, Setting, Setup, on_offer, settled
from rules.core.table import C, S, Step, View
from rules.core.teams import Garage

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True)
class Luck:
    seat: Seat
    what: str
    rolled: float
    expected: float


class Game(ABC, Generic[S, C]):
    key: str
    title: str
    credit: str
    legend: str = ""
    """How to read its dice and its board, in a line or two."""
    is_battle: bool = True
    """False for paperwork, such as a post-game: it has no board, rounds or winner, and takes no substitutes."""
    force: str = "mob"
    """What a player brings to it, as the lobby calls that."""
    state_type: type[S]
    content_type: type[C]
    steps: Sequence[type[Step]]
    events: Sequence[type[Event]]
    upgrades: Sequence[Upgrade] = ()
    """Each takes a stored state to the next format. The first format is 1."""
    autopilots: Sequence[str]
    orders: Sequence[Setting] = ()
    """Standing orders. A decision names the one that covers it."""
    reactions: Sequence[str] = ()
    """The keys of orders that come up in someone else's go. Autopilots follow them too, so as not to break it."""

    @cached_property
    def rulebook(self) -> Rulebook:
        """From `content/rulebook.toml` in the game's folder."""
        folder = files(type(self).__module__.rpartition(".")[0])
        return Rulebook.read((folder / "content" / "rulebook.toml").read_text(encoding="utf-8"))

    # Setting up

    @abstractmethod
    def stock(self) -> C:
        """The content that ships with the bot."""

    @abstractmethod
    def modes(self, content: C) -> list[Mode]: ...

    @abstractmethod
    def table_settings(self, mode: str, content: C) -> list[Setting]:
        """At most 17. Each says which of its options depart from print."""

    @abstractmethod
    def seat_settings(self, setup: Setup, seat: Seat, content: C) -> list[Setting]:
        """What this entrant may pick. At most 18."""

    @abstractmethod
    def usual_waits(self, setup: Setup, content: C) -> int:
        """About how often such a game stops for someone, to estimate its length."""

    @abstractmethod
    def begin(self, setup: Setup, content: C) -> S:
        """A state with its first step on the stack. Every setting and pick has a value."""

    def fixed_departures(self, setup: Setup, content: C) -> list[str]:
        """How such a game differs from print in ways that no setting turns off, in a few words each."""
        return []

    def table_options(self, mode: str, content: C) -> list[Setting]:
        """The game's table settings, after As printed if that has anything to turn off."""
        settings = self.table_settings(mode, content)
        return [AS_PRINTED, *settings] if any(setting.departs for setting in settings) else settings

    def departures(self, setup: Setup, content: C) -> list[str]:
        """Every way in which this set-up differs from print, defaults included. It need not be settled."""
        offered = on_offer(self.table_settings(setup.mode, content), setup.settings)
        chosen = (setting.departs.get(setting.chosen(setup.settings).key) for setting in offered)
        return [*filter(None, chosen), *self.fixed_departures(setup, content)]

    def settle(self, setup: Setup, content: C) -> Setup:
        mode = self.mode(setup.mode, content)
        if not mode.fewest <= len(setup.entrants) <= mode.most:
            players = mode.fewest if mode.fewest == mode.most else f"{mode.fewest} to {mode.most}"
            raise RefusedError(f"{mode.title} takes {players} players.")
        setup = setup.model_copy(deep=True)
        setup.settings = settled(self.table_options(setup.mode, content), setup.settings)
        for seat, entrant in enumerate(setup.entrants):
            entrant.picks = settled(self.seat_settings(setup, seat, content), entrant.picks)
        return setup

    def mode(self, key: str, content: C) -> Mode:
        modes = self.modes(content)
        for mode in modes:
            if mode.key == key:
                return mode
        raise RefusedError(f"Pick one of these modes: {', '.join(m.key for m in modes if m.listed)}.")

    # Playing

    @abstractmethod
    def concession(self, seat: Seat) -> Step:
        """The step that takes a seat out. It can run between any two others."""

    def planner(self, view: View[S, C], decision: Steer | Place) -> Planner:
        """Needed only by a game that asks these."""
        raise NotImplementedError

    def drafter(self, view: View[S, C], decision: Plan) -> Drafter:
        return Drafter(decision)

    @abstractmethod
    def autopilot(self, name: str, view: View[S, C], decision: Decision, rng: Random) -> str: ...

    def round_orders(self, view: View[S, C]) -> list[Setting]:
        """Orders that the viewer can give for this round alone. At most 18."""
        return []

    @abstractmethod
    def obey(self, view: View[S, C], decision: Decision, orders: Mapping[str, str]) -> str | None:
        """The answer that standing and round orders give, or None to ask. Missing orders are defaults."""

    # Showing

    @abstractmethod
    def scene(self, view: View[S, C], recent: Sequence[Event]) -> Scene:
        """The board, with the moves and shots of `recent` traced."""

    @abstractmethod
    def describe(self, view: View[S, C], names: Names) -> list[str]:
        """The position in words, a line a thing, well enough to play from."""

    @abstractmethod
    def datasheets(self, view: View[S, C]) -> list[Option]:
        """Every vehicle in play: its id, its name, and in `detail` its whole sheet as Markdown."""

    def show_roll(self, roll: Roll) -> str:
        """The faces, as symbols where the die has them."""
        return " ".join(map(str, roll.values))

    def luck(self, events: Sequence[Event]) -> list[Luck]:
        """By default, the pips on each seat's D6s."""
        pips: dict[Seat, list[int]] = {}
        for roll in (roll for event in events for roll in event.rolls):
            if roll.seat is not None:
                pips.setdefault(roll.seat, []).extend(draw.value for draw in roll.draws if draw.sides == 6)
        return [Luck(seat, "pips", sum(dice), 3.5 * len(dice)) for seat, dice in sorted(pips.items()) if dice]

    # Campaigns. By default nothing lasts from one battle to the next.

    def first_roster(self, entrant: Entrant, content: C) -> list[Ride]:
        """The mob that these picks start a campaign with."""
        return []

    def wagon(self, entrant: Entrant) -> str | None:
        """The datasheet that this entrant's record is kept by."""
        return None

    def recruits(self, content: C) -> list[Option]:
        """The datasheets that a roster can hold."""
        return []

    def jobs(self, content: C) -> list[Option]:
        return []

    def garage(self, content: C) -> Garage | None:
        """Given by a game whose players build teams."""
        return None

    def effects(self, content: C) -> dict[str, str]:
        """From a game that fields crews: what each key does in it. Any other does nothing."""
        return {}

    # Storing

    @property
    def format(self) -> int:
        return len(self.upgrades) + 1

    def save(self, state: S) -> str:
        return f'{{"format":{self.format},"state":{state.model_dump_json()}}}'

    def load(self, snapshot: str) -> S:
        stored = json.loads(snapshot)
        if stored["format"] > self.format:
            raise RefusedError("This game was saved by a newer Speedboss. Ask the host to upgrade.")
        data = stored["state"]
        for upgrade in self.upgrades[stored["format"] - 1 :]:
            data = upgrade(data)
        stack = [self.step_reader.validate_python(step) for step in data["stack"]]
        return self.state_type.model_validate({**data, "stack": stack})

    @cached_property
    def step_reader(self) -> TypeAdapter[Step]:
        return _by_kind(self.steps)

    @cached_property
    def event_reader(self) -> TypeAdapter[Event]:
        return _by_kind([*CORE_EVENTS, *self.events])


AnyGame = Game[Any, Any]


def _by_kind(shapes: Sequence[type[Model]]) -> TypeAdapter[Any]:
    tagged: Any = Annotated[Union[tuple(shapes)], Field(discriminator="kind")]  # noqa: UP007
    return TypeAdapter(tagged)


def content_hash(content: Model) -> str:
    return hashlib.sha256(content.model_dump_json().encode()).hexdigest()
