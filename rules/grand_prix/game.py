"""Grand Prix, as the bot sees it."""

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
from rules.grand_prix import settings
from rules.grand_prix.autopilots import haphazard, steady
from rules.grand_prix.content.model import MOST_RACERS, Content, stock_content
from rules.grand_prix.events import damage as damage_events
from rules.grand_prix.events import driving as driving_events
from rules.grand_prix.events import race as race_events
from rules.grand_prix.garage import Garage
from rules.grand_prix.orders import STANDING_ORDERS, obey, round_orders
from rules.grand_prix.phases import damage, driving, ending, mishaps, muster, ramming, rounds, shooting
from rules.grand_prix.planning.placing import FanPlanner
from rules.grand_prix.planning.steering import RoutePlanner
from rules.grand_prix.position import RaceView
from rules.grand_prix.showing import descriptions, scenes
from rules.grand_prix.state import Racer, RaceState

AUTOPILOTS = {"random": haphazard, "steady": steady}
MODE = Mode(
    "grand-prix",
    "Grand Prix",
    "One vehicle each. Pick gears and routes, and be first over the line.",
    "Be first over the line, or the last one running. Each round, pick a gear and then a route to drive. "
    "Turning takes a test that gets harder with every gear, so shift down for the bends.",
    2,
    MOST_RACERS,
)
_ROUNDS_A_LAP, _ROUNDS_MORE = 8, 2
"""From races of `steady`."""


class GrandPrix(Game[RaceState, Content]):
    key = "grand-prix"
    title = "Grand Prix"
    credit = "Grand Prix is Death Race 40,000, by Yellowfish. This is unofficial, and its tables and tracks are ours."
    legend = (
        "A test is a D6 that must reach your gear. Rubble, wrecks and the rough beyond the track each take one.\n"
        "The infield is solid. The tracks behind each vehicle are its last move."
    )
    force = "team"
    state_type = RaceState
    content_type = Content
    steps = (
        *muster.STEPS, *rounds.STEPS, *driving.STEPS, *ramming.STEPS,
        *shooting.STEPS, *mishaps.STEPS, *damage.STEPS, *ending.STEPS,
    )  # fmt: skip
    events = (*race_events.EVENTS, *driving_events.EVENTS, *damage_events.EVENTS)
    autopilots = tuple(AUTOPILOTS)
    orders = STANDING_ORDERS
    reactions = tuple(order.key for order in STANDING_ORDERS)

    def stock(self) -> Content:
        return stock_content()

    def modes(self, content: Content) -> list[Mode]:
        return [MODE]

    def table_settings(self, mode: str, content: Content) -> list[Setting]:
        return settings.table_settings(content)

    def seat_settings(self, setup: Setup, seat: Seat, content: Content) -> list[Setting]:
        return settings.seat_settings(setup, seat, content)

    def fixed_departures(self, setup: Setup, content: Content) -> list[str]:
        return ["our tables and tracks", "a round limit"]

    def usual_waits(self, setup: Setup, content: Content) -> int:
        played = _ROUNDS_A_LAP * int(settings.LAPS.chosen(setup.settings).key) + _ROUNDS_MORE
        racers = max(2, len(setup.entrants))
        orders_given = 2 * racers if settings.DECLARING.agreed(setup.settings) else 2
        return played * (orders_given + racers * settings.ASKING.agreed(setup.settings))

    def begin(self, setup: Setup, content: Content) -> RaceState:
        return RaceState(
            mode=setup.mode,
            settings=setup.settings,
            racers=[
                Racer(seat=seat, team=settings.fielded(one, content))
                for seat, one in enumerate(setup.entrants)
            ],
            for_prizes=any(entrant.for_keeps for entrant in setup.entrants),
            stack=[muster.Muster()],
        )

    def concession(self, seat: Seat) -> Step:
        return ending.Concede(seat=seat)

    def planner(self, view: RaceView, decision: Steer | Place) -> Planner:
        if isinstance(decision, Place):
            return FanPlanner(view, decision)
        return RoutePlanner(view, view.state.racers[decision.seat])

    def autopilot(self, name: str, view: RaceView, decision: Decision, rng: Random) -> str:
        return AUTOPILOTS[name](view, decision, rng)

    def round_orders(self, view: RaceView) -> list[Setting]:
        return round_orders(view)

    def obey(self, view: RaceView, decision: Decision, orders: Mapping[str, str]) -> str | None:
        return obey(view, decision, orders)

    def scene(self, view: RaceView, recent: Sequence[Event]) -> Scene:
        return scenes.scene(view, recent)

    def describe(self, view: RaceView, names: Names) -> list[str]:
        return descriptions.describe(view, names)

    def datasheets(self, view: RaceView) -> list[Option]:
        return descriptions.datasheets(view)

    def luck(self, events: Sequence[Event]) -> list[Luck]:
        return descriptions.luck(events)

    def garage(self, content: Content) -> Garage:
        return Garage(content)
