"""Pit Race, as the bot sees it."""

from collections.abc import Mapping, Sequence
from random import Random

from rules.core.decisions import Decision, Option, Place, Steer
from rules.core.events import Event
from rules.core.game import Game, Luck
from rules.core.model import Names, Seat
from rules.core.planner import Planner
from rules.core.scene import Scene
from rules.core.setup import Mode, Setting, Setup
from rules.core.table import Step
from rules.pit_race import settings
from rules.pit_race.autopilots import haphazard, steady
from rules.pit_race.content.model import Content, stock_content
from rules.pit_race.events import driving as driving_events
from rules.pit_race.events import fighting, notes
from rules.pit_race.muster import muster
from rules.pit_race.orders import DODGE, MELEE, STANDING_ORDERS, obey
from rules.pit_race.phases import beasts, boarding, driving, ending, melee, pit, shooting, turns
from rules.pit_race.planning.steering import RoutePlanner
from rules.pit_race.position import RaceView
from rules.pit_race.showing import descriptions, luck, scenes
from rules.pit_race.state import RaceState

AUTOPILOTS = {"random": haphazard.answer, "steady": steady.answer}
_GOAL = (
    "Be first over the line. Stop in the pit on every lap but the last, or you will run out of gas. "
    "If you are wrecked, your pit crew come out to spoil it for the others."
)
_ROUNDS_A_LAP = 4.3
"""From races of `steady`."""


class PitRace(Game[RaceState, Content]):
    key = "pit-race"
    title = scenes.TITLE
    credit = (
        "The Gorka Morka Death Race is from the Big Orky World blog, for Games Workshop's Gorkamorka. "
        "This is unofficial, and its driving and damage rules are ours."
    )
    legend = "Drive anticlockwise. The pit is top left. Each mob's card shows its lap, fuel and riders."
    state_type = RaceState
    content_type = Content
    steps = (
        *turns.STEPS, *driving.STEPS, *pit.STEPS, *boarding.STEPS, *shooting.STEPS, *melee.STEPS, *beasts.STEPS,
        *ending.STEPS,
    )  # fmt: skip
    events = (*driving_events.EVENTS, *fighting.EVENTS, *notes.EVENTS)
    autopilots = tuple(AUTOPILOTS)
    orders = STANDING_ORDERS
    reactions = (DODGE, MELEE)

    def stock(self) -> Content:
        return stock_content()

    def modes(self, content: Content) -> list[Mode]:
        blurb = "Push your luck round an oval, with pit stops and boarding."
        return [Mode(self.key, self.title, blurb, _GOAL, 2, len(content.track.grid))]

    def table_settings(self, mode: str, content: Content) -> list[Setting]:
        return settings.table_settings(content)

    def seat_settings(self, setup: Setup, seat: Seat, content: Content) -> list[Setting]:
        return [] if setup.entrants[seat].crew else [settings.mob_setting(content)]

    def fixed_departures(self, setup: Setup, content: Content) -> list[str]:
        return ["our driving, damage and track", "a round limit"]

    def usual_waits(self, setup: Setup, content: Content) -> int:
        return round(
            _ROUNDS_A_LAP * int(settings.LAPS.chosen(setup.settings).key) * max(2, len(setup.entrants))
        )

    def begin(self, setup: Setup, content: Content) -> RaceState:
        state = muster(setup, content)
        state.stack.append(turns.Start())
        return state

    def concession(self, seat: Seat) -> Step:
        return ending.Concede(seat=seat)

    def planner(self, view: RaceView, decision: Steer | Place) -> Planner:
        return RoutePlanner(view, view.state.cars[decision.seat])

    def autopilot(self, name: str, view: RaceView, decision: Decision, rng: Random) -> str:
        return AUTOPILOTS[name](view, decision, rng)

    def obey(self, view: RaceView, decision: Decision, orders: Mapping[str, str]) -> str | None:
        return obey(view, decision, orders)

    def scene(self, view: RaceView, recent: Sequence[Event]) -> Scene:
        return scenes.scene(view, recent)

    def describe(self, view: RaceView, names: Names) -> list[str]:
        return descriptions.describe(view, names)

    def datasheets(self, view: RaceView) -> list[Option]:
        return descriptions.datasheets(view)

    def luck(self, events: Sequence[Event]) -> list[Luck]:
        return luck.luck(events)

    def effects(self, content: Content) -> dict[str, str]:
        return descriptions.effects(content)
