"""Grand Prix, as the bot sees it."""

from rules.core.board.planner import Planner
from rules.core.board.view import Board
from rules.core.engine.decisions import Place, Steer
from rules.core.engine.game import Game
from rules.core.engine.setup import Mode, Setup
from rules.grand_prix import settings
from rules.grand_prix.content.model import MOST_RACERS, Content
from rules.grand_prix.garage import PrixGarage
from rules.grand_prix.orders import STANDING_ORDERS, obey, round_orders
from rules.grand_prix.phases import ending, muster
from rules.grand_prix.planning import danger
from rules.grand_prix.planning.placing import FanPlanner
from rules.grand_prix.planning.steering import RoutePlanner
from rules.grand_prix.position import RaceView
from rules.grand_prix.showing import descriptions, scenes
from rules.grand_prix.state import Racer, RaceState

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
    force = "team"
    state_type = RaceState
    content_type = Content
    concession = ending.Concede
    orders = STANDING_ORDERS
    reactions = tuple(order.key for order in STANDING_ORDERS)
    board = Board(scenes.scene, scenes.LEGEND, danger.threats, danger.reach)
    table_settings = staticmethod(settings.table_settings)
    seat_settings = staticmethod(settings.seat_settings)
    round_orders = staticmethod(round_orders)
    obey = staticmethod(obey)
    describe = staticmethod(descriptions.describe)
    datasheets = staticmethod(descriptions.datasheets)
    luck = staticmethod(descriptions.luck)

    def modes(self, content: Content) -> list[Mode]:
        return [MODE]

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

    def planner(self, view: RaceView, decision: Steer | Place) -> Planner:
        if isinstance(decision, Place):
            return FanPlanner(view, decision)
        return RoutePlanner(view, view.state.racers[decision.seat])

    def garage(self, content: Content) -> PrixGarage:
        return PrixGarage(content)
