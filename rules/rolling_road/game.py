"""Rolling Road, as the bot sees it."""

from collections.abc import Mapping, Sequence
from random import Random

from rules.core.decisions import Decision, Option, Plan
from rules.core.events import Event
from rules.core.game import Game, Luck
from rules.core.model import Names, Seat
from rules.core.plans import Drafter
from rules.core.scene import Scene
from rules.core.setup import Mode, Setting, Setup
from rules.core.table import Step
from rules.rolling_road import forces
from rules.rolling_road.autopilots import AUTOPILOTS
from rules.rolling_road.content.model import Content, stock_content
from rules.rolling_road.events import combat, race
from rules.rolling_road.orders import BOARDERS, STANDING_ORDERS, obey
from rules.rolling_road.phases import assault, driving, muster, shooting, turns
from rules.rolling_road.planning.drafters import drafter
from rules.rolling_road.position import RaceView
from rules.rolling_road.settings import FULL, SET_UP, TABLE_SETTINGS
from rules.rolling_road.showing import descriptions, luck, scenes
from rules.rolling_road.state import RoadState, Side


class RollingRoad(Game[RoadState, Content]):
    key = "rolling-road"
    title = "Rolling Road"
    credit = (
        "Rolling Road follows Deathrace 40k, a fan scenario from the DakkaDakka forums, on Games Workshop's "
        "Warhammer 40,000. This is unofficial, and its table, terrain and stock forces are ours."
    )
    legend = (
        "Race left to right. Each outline is where a piece will be after this turn's scroll.\n"
        "A warning marks a unit that the scroll will hit. A racer's left is up. Points are as if the game ended now."
    )
    force = "force"
    state_type = RoadState
    content_type = Content
    steps = (*muster.STEPS, *turns.STEPS, *driving.STEPS, *shooting.STEPS, *assault.STEPS)
    events = (*race.EVENTS, *combat.EVENTS)
    autopilots = tuple(AUTOPILOTS)
    orders = STANDING_ORDERS
    reactions = (BOARDERS.key,)

    def stock(self) -> Content:
        return stock_content()

    def modes(self, content: Content) -> list[Mode]:
        goal = (
            f"Race for the far edge while the terrain rolls back at you. After {content.rounds} rounds, each unit "
            "that got there scores 2 and each still running 1. The side with more kills scores 2."
        )
        return [
            Mode(self.key, self.title, "Two forces race down a road that rolls back at them.", goal, 2, 2)
        ]

    def table_settings(self, mode: str, content: Content) -> list[Setting]:
        return list(TABLE_SETTINGS)

    def seat_settings(self, setup: Setup, seat: Seat, content: Content) -> list[Setting]:
        return [forces.force_setting(content, setup.settings, seat)]

    def fixed_departures(self, setup: Setup, content: Content) -> list[str]:
        return ["our terrain and combat rules", f"{content.rounds} rounds"]

    def usual_waits(self, setup: Setup, content: Content) -> int:
        builds = any(
            entrant.picks.get(forces.FORCE, "").startswith(forces.BUILD) for entrant in setup.entrants
        )
        return 2 * content.rounds + builds + (setup.settings.get(SET_UP.key) == FULL) * 2

    def begin(self, setup: Setup, content: Content) -> RoadState:
        return RoadState(
            mode=setup.mode,
            settings=setup.settings,
            sides=[Side(force=entrant.picks[forces.FORCE]) for entrant in setup.entrants],
            stack=[turns.BeginTurn(), muster.Muster(), muster.BuildForces()],
        )

    def concession(self, seat: Seat) -> Step:
        return turns.Concede(seat=seat)

    def drafter(self, view: RaceView, decision: Plan) -> Drafter:
        return drafter(view, decision)

    def autopilot(self, name: str, view: RaceView, decision: Decision, rng: Random) -> str:
        return AUTOPILOTS[name](view, decision, rng)

    def obey(self, view: RaceView, decision: Decision, orders: Mapping[str, str]) -> str | None:
        return obey(decision, orders)

    def scene(self, view: RaceView, recent: Sequence[Event]) -> Scene:
        return scenes.scene(view, recent)

    def describe(self, view: RaceView, names: Names) -> list[str]:
        return descriptions.describe(view, names)

    def datasheets(self, view: RaceView) -> list[Option]:
        return descriptions.datasheets(view)

    def luck(self, events: Sequence[Event]) -> list[Luck]:
        return luck.luck(events)
