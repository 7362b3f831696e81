"""Pit Race, as the bot sees it."""

from rules.core.board.planner import Planner
from rules.core.board.view import Board
from rules.core.engine.decisions import Place, Steer
from rules.core.engine.game import Game
from rules.core.engine.setup import Mode, Setup
from rules.pit_race import settings
from rules.pit_race.content.model import Content
from rules.pit_race.muster import muster
from rules.pit_race.orders import DODGE, MELEE, STANDING_ORDERS, obey
from rules.pit_race.phases import ending, turns
from rules.pit_race.planning import danger
from rules.pit_race.planning.steering import RoutePlanner
from rules.pit_race.position import RaceView
from rules.pit_race.showing import descriptions, luck, scenes
from rules.pit_race.state import RaceState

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
    state_type = RaceState
    content_type = Content
    concession = ending.Concede
    orders = STANDING_ORDERS
    reactions = (DODGE, MELEE)
    board = Board(scenes.scene, scenes.LEGEND, danger.threats, danger.reach)
    table_settings = staticmethod(settings.table_settings)
    seat_settings = staticmethod(settings.seat_settings)
    obey = staticmethod(obey)
    describe = staticmethod(descriptions.describe)
    datasheets = staticmethod(descriptions.datasheets)
    luck = staticmethod(luck.luck)
    effects = staticmethod(descriptions.effects)

    def modes(self, content: Content) -> list[Mode]:
        blurb = "Push your luck round an oval, with pit stops and boarding."
        return [Mode(self.key, self.title, blurb, _GOAL, 2, len(content.track.grid))]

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

    def planner(self, view: RaceView, decision: Steer | Place) -> Planner:
        return RoutePlanner(view, view.state.cars[decision.seat])
