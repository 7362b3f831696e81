"""What a game offers to the bot, which knows no rules of its own."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from random import Random
from typing import Any, Generic

from pydantic import TypeAdapter
from pydantic_core import from_json

from rules.core.board.planner import Planner
from rules.core.board.view import Board
from rules.core.carry.rosters import Rosters
from rules.core.carry.teams import Garage
from rules.core.content.printed import PrintedTable
from rules.core.content.rulebook import Rule, Rulebook
from rules.core.engine import kinds
from rules.core.engine.decisions import Decision, Option, Place, Plan, Split, Steer
from rules.core.engine.dice import Roll
from rules.core.engine.events import Event
from rules.core.engine.luck import Luck, pips
from rules.core.engine.plans import Drafter
from rules.core.engine.setup import AS_PRINTED, Mode, Setting, Setup, on_offer, settled
from rules.core.engine.table import C, S, Step, View
from rules.core.model import Model, Names, RefusedError, Seat
from rules.core.wording import listed

RANDOM, STEADY = "random", "steady"
"""The autopilots that every game has."""
Autopilot = Callable[[View[S, C], Decision, Random], str]
"""Answers a decision from a view, and from nothing else."""
StateUpgrade = Callable[[dict[str, Any]], dict[str, Any]]


class Game(ABC, Generic[S, C]):
    key: str
    title: str
    credit: str
    force: str = "mob"
    """What a player brings to it, as the lobby calls that."""
    state_type: type[S]
    content_type: type[C]
    concession: Callable[..., Step]
    """The step that takes a `seat` out. It can run between any two others."""
    upgrades: Sequence[StateUpgrade] = ()
    """Each takes a stored state to the next format. The first format is 1."""
    orders: Sequence[Setting] = ()
    """Standing orders. A decision names the one that covers it."""
    reactions: Sequence[str] = ()
    """The keys of orders that come up in someone else's go. Autopilots follow them too, so as not to break it."""
    printed_tables: Sequence[PrintedTable] = ()
    """The content that an owner of the box can type in."""

    board: Board[S, C] | None = None
    """None for paperwork, such as a post-game: it has no rounds or winner, and takes no substitutes."""
    rosters: Rosters[C] | None = None
    """Given by a game whose vehicles can last from one battle to the next."""

    @property
    def _home(self) -> str:
        """Its folder, whose `game.py` defines it."""
        return type(self).__module__.removesuffix(".game")

    @cached_property
    def rulebook(self) -> Rulebook:
        """From `content/rulebook.toml` in the game's folder."""
        folder = files(self._home)
        return Rulebook.read((folder / "content" / "rulebook.toml").read_text(encoding="utf-8"))

    # Setting up

    def stock(self) -> C:
        return self.content_type.stock()

    @cached_property
    def stock_hash(self) -> str:
        return content_hash(self.stock())

    @abstractmethod
    def modes(self, content: C) -> list[Mode]: ...

    def table_settings(self, mode: str, content: C) -> list[Setting]:
        """At most 17. Each says which of its options depart from print."""
        return []

    def seat_settings(self, setup: Setup, seat: Seat, content: C) -> list[Setting]:
        """What this entrant may pick. At most 18."""
        return []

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
        entered = [one.key for one in self.printed_tables if one.only_gains_print(self.stock(), content)]
        changed = [
            name.replace("_", " ")
            for name, table in self.stock()
            if name not in entered and getattr(content, name) != table
        ]
        packed = [f"a pack's changes to the {listed(changed)}"] if changed else []
        return [*filter(None, chosen), *self.fixed_departures(setup, content), *packed]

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

    def is_quick(self, state: S) -> bool:
        """Whether, with the stock content, any answer plays out in a few milliseconds, and so needs no worker."""
        return False

    def planner(self, view: View[S, C], decision: Steer | Place) -> Planner:
        """Needed only by a game that asks these."""
        raise NotImplementedError

    def drafter(self, view: View[S, C], decision: Plan, /) -> Drafter:
        return Drafter(decision)

    def steady(self, view: View[S, C], decision: Decision, rng: Random) -> str:
        """Plays as the highlighted buttons do: every default, and the first suggestion."""
        if isinstance(decision, Steer | Place):
            return self.planner(view, decision).best_answer()
        return self.hasty(view, decision, rng)

    def hasty(self, view: View[S, C], decision: Decision, rng: Random) -> str:
        """With no search, for when an autopilot has run out of time: the default, or else any legal answer."""
        if isinstance(decision, Steer | Place):
            return self.haphazard(view, decision, rng)
        return Plan.AS_IT_STANDS if isinstance(decision, Plan) else decision.default

    def haphazard(self, view: View[S, C], decision: Decision, rng: Random) -> str:
        """Any legal answer, to hunt for dead ends."""
        if isinstance(decision, Steer | Place):
            return self.planner(view, decision).any_answer(rng)
        return (self.drafter(view, decision) if isinstance(decision, Plan) else decision).any_answer(rng)

    @property
    def autopilots(self) -> dict[str, Autopilot[S, C]]:
        return {RANDOM: self.haphazard, STEADY: self.steady}

    def autopilot(self, name: str, view: View[S, C], decision: Decision, rng: Random) -> str:
        return self.autopilots[name](view, decision, rng)

    def round_orders(self, view: View[S, C]) -> list[Setting]:
        """Orders that the viewer can give for this round alone. At most 18."""
        return []

    def obey(self, view: View[S, C], decision: Decision, orders: Mapping[str, str]) -> str | None:
        """The answer that standing and round orders give, or None to ask. Missing orders are defaults."""
        return None

    # Showing

    @abstractmethod
    def describe(self, view: View[S, C], names: Names, /) -> list[str]:
        """The position in words, a line a thing, well enough to play from."""

    def datasheets(self, view: View[S, C], /) -> list[Option]:
        """Every vehicle in play: its id, its name, and in `detail` its whole sheet as Markdown."""
        return []

    def split_buys(self, view: View[S, C], split: Split, counts: Sequence[int], /) -> list[str]:
        """A few words for each bin on what these counts buy. They may not add up yet."""
        return []

    def reference(self, content: C, /) -> list[Rule]:
        """Its datasheets and cards, to look up beside the rules. Each has the id `table.key`."""
        return []

    def show_roll(self, roll: Roll) -> str:
        """The faces, as symbols where the die has them."""
        return " ".join(map(str, roll.values))

    def luck(self, events: Sequence[Event]) -> list[Luck]:
        return pips(events)

    # Campaigns. By default nothing lasts from one battle to the next.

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

    @cached_property
    def steps(self) -> list[type[Step]]:
        return kinds.kinds_in(self._home, Step)

    @cached_property
    def events(self) -> list[type[Event]]:
        return [*kinds.kinds_in(Event.__module__, Event), *kinds.kinds_in(self._home, Event)]

    @cached_property
    def step_reader(self) -> TypeAdapter[Step]:
        return kinds.reader(self.steps)

    @cached_property
    def event_reader(self) -> TypeAdapter[Event]:
        return kinds.reader(self.events)

    def save(self, state: S) -> str:
        return f'{{"format":{self.format},"state":{state.model_dump_json()}}}'

    def load(self, snapshot: str) -> S:
        stored = from_json(snapshot)
        if stored["format"] > self.format:
            raise RefusedError("This game was saved by a newer Speedboss. Ask the host to upgrade.")
        data = stored["state"]
        for upgrade in self.upgrades[stored["format"] - 1 :]:
            data = upgrade(data)
        stack = [self.step_reader.validate_python(step) for step in data["stack"]]
        return self.state_type.model_validate({**data, "stack": stack})


AnyGame = Game[Any, Any]


def content_hash(content: Model) -> str:
    return hashlib.sha256(content.model_dump_json().encode()).hexdigest()
