"""Rolling Road, as the bot sees it."""

from typing import get_args

from rules.core.board.view import Board
from rules.core.engine.decisions import Plan
from rules.core.engine.game import Game
from rules.core.engine.plans import Drafter
from rules.core.engine.setup import Mode, Setting, Setup
from rules.core.model import Seat
from rules.rolling_road import forces
from rules.rolling_road.content.model import Content
from rules.rolling_road.orders import BOARDERS, STANDING_ORDERS, obey
from rules.rolling_road.phases import muster, turns
from rules.rolling_road.planning import building, danger, placing
from rules.rolling_road.planning.choices import GunsDrafter
from rules.rolling_road.planning.driving import DrivingDrafter
from rules.rolling_road.position import RaceView
from rules.rolling_road.settings import FULL, SET_UP, TABLE_SETTINGS
from rules.rolling_road.showing import descriptions, luck, scenes
from rules.rolling_road.state import Leg, RoadState, Side


class RollingRoad(Game[RoadState, Content]):
    key = "rolling-road"
    title = "Rolling Road"
    credit = (
        "Rolling Road follows Deathrace 40k, a fan scenario from the DakkaDakka forums, on Games Workshop's "
        "Warhammer 40,000. This is unofficial, and its table, terrain and stock forces are ours."
    )
    force = "force"
    state_type = RoadState
    content_type = Content
    concession = turns.Concede
    orders = STANDING_ORDERS
    reactions = (BOARDERS.key,)
    board = Board(scenes.scene, scenes.LEGEND, danger.threats, danger.reach)
    obey = staticmethod(obey)
    describe = staticmethod(descriptions.describe)
    datasheets = staticmethod(descriptions.datasheets)
    luck = staticmethod(luck.luck)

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

    def drafter(self, view: RaceView, plan: Plan) -> Drafter:
        if plan.subject == building.SUBJECT:
            return building.ForceDrafter(view, plan.seat)
        if plan.subject == placing.SUBJECT:
            return placing.PlacingDrafter(view, plan)
        if plan.subject == GunsDrafter.SUBJECT:
            return GunsDrafter(view, plan)
        leg = next((leg for leg in get_args(Leg) if leg == plan.subject), None)
        return DrivingDrafter(view, plan, leg) if leg else Drafter(plan)
