"""Speed Freeks, as the bot sees it."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from rules.core.board.planner import Planner
from rules.core.board.view import Board
from rules.core.carry.rosters import Rosters
from rules.core.engine.decisions import Decision, Place, Split, Steer
from rules.core.engine.game import Autopilot, Game
from rules.core.engine.setup import Mode, Setting, Setup
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.speed_freeks import mobs, odds, settings, splitting
from rules.speed_freeks.autopilots import sharp
from rules.speed_freeks.content.guns import MOST_DAMAGE
from rules.speed_freeks.content.model import RANDOM, Content
from rules.speed_freeks.content.printed import PRINTED_TABLES
from rules.speed_freeks.content.scenario import FEWEST_PLAYERS
from rules.speed_freeks.content.tutorial import PRACTICE, TUTORIAL
from rules.speed_freeks.orders import STANDING_ORDERS, obey, round_orders
from rules.speed_freeks.planning.lessons import LessonPlanner
from rules.speed_freeks.planning.placing import SpotPlanner
from rules.speed_freeks.planning.steering import RoutePlanner
from rules.speed_freeks.position import BattleView
from rules.speed_freeks.scenarios import ending, muster, tutorial
from rules.speed_freeks.showing import damage_deck, descriptions, luck, reference, scenes, threats
from rules.speed_freeks.state import BattleState, Speedmob
from rules.speed_freeks.waits import usual_waits


class SpeedFreeks(Game[BattleState, Content]):
    key = "speed-freeks"
    title = "Speed Freeks"
    credit = "Speed Freeks is by Games Workshop. This is unofficial, and its datasheets, cards and trails are ours."
    state_type = BattleState
    content_type = Content
    concession = ending.Concede
    orders = STANDING_ORDERS
    printed_tables = PRINTED_TABLES
    damages = range(1, MOST_DAMAGE + 1)
    board = Board(scenes.scene, scenes.LEGEND, threats=threats.threats, reach=threats.reach)
    rosters = Rosters(mobs.first_roster, mobs.wagon_of, mobs.recruits, mobs.job_options)
    fixed_departures = staticmethod(settings.fixed_departures)
    usual_waits = staticmethod(usual_waits)
    round_orders = staticmethod(round_orders)
    obey = staticmethod(obey)
    describe = staticmethod(descriptions.describe)
    datasheets = staticmethod(descriptions.datasheets)
    reference = staticmethod(reference.entries)
    draw_cards = staticmethod(damage_deck.draw_cards)
    show_roll = staticmethod(luck.show_roll)
    luck = staticmethod(luck.luck)

    def modes(self, content: Content) -> list[Mode]:
        modes = [
            Mode(
                key, scenario.name, scenario.blurb, scenario.how_to_win, FEWEST_PLAYERS, scenario.most_players
            )
            for key, scenario in content.scenarios.items()
        ]
        most = max(scenario.most_players for scenario in settings.scenarios_in(RANDOM, content))
        goal = (
            "The dice pick a scenario that fits the players when the game starts, and tell you how to win it."
        )
        return [
            *modes,
            Mode(RANDOM, "Random scenario", "Let the dice pick.", goal, FEWEST_PLAYERS, most),
            Mode(TUTORIAL, PRACTICE.name, PRACTICE.blurb, PRACTICE.goal, 2, 2, listed=False),
        ]

    def table_settings(self, mode: str, content: Content) -> list[Setting]:
        return settings.table_settings(self.mode(mode, content).key, content)

    def seat_settings(self, setup: Setup, seat: Seat, content: Content) -> list[Setting]:
        return [] if setup.mode == TUTORIAL else mobs.seat_settings(setup, seat, content)

    def begin(self, setup: Setup, content: Content) -> BattleState:
        first: list[Step] = [muster.Muster(), *([muster.RollScenario()] if setup.mode == RANDOM else [])]
        return BattleState(
            mode=setup.mode,
            settings=setup.settings,
            mobs=[Speedmob.model_validate(entrant.model_dump()) for entrant in setup.entrants],
            stack=[tutorial.SetStage(round=1)] if setup.mode == TUTORIAL else first,
        )

    def is_quick(self, state: BattleState) -> bool:
        return len(state.mobs) <= 2

    def planner(self, view: BattleView, decision: Steer | Place) -> Planner:
        if isinstance(decision, Place):
            return SpotPlanner(view, decision.subject)
        if view.state.mode == TUTORIAL and decision.seat == tutorial.PUPIL:
            return LessonPlanner(view, decision.subject)
        return RoutePlanner(view, decision.subject)

    def split_buys(self, view: BattleView, split: Split, counts: Sequence[int]) -> list[str]:
        return splitting.split_buys(view, split.seat, counts) if split.secret else []

    def attack_odds(self, shots: int, armour: int, rerolls: int) -> dict[int, Fraction]:
        return dict(odds.net_hits(odds.Attack(shots, armour, rerolls)))

    @property
    def autopilots(self) -> dict[str, Autopilot[BattleState, Content]]:
        return super().autopilots | {"sharp": self.sharp}

    def steady(self, view: BattleView, decision: Decision, rng: Random) -> str:
        if isinstance(decision, Split) and decision.secret:
            return splitting.varied(decision.counts(decision.default), rng)
        return super().steady(view, decision, rng)

    def sharp(self, view: BattleView, decision: Decision, rng: Random) -> str:
        answer = sharp.answer(view, decision, rng)
        return self.steady(view, decision, rng) if answer is None else answer
