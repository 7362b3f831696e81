"""Speed Freeks, as the bot sees it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random

from rules.core.decisions import Decision, Option, Place, Steer
from rules.core.dice import Roll
from rules.core.events import Event
from rules.core.game import Game, Luck
from rules.core.model import Names, Seat
from rules.core.planner import Planner
from rules.core.scene import Scene
from rules.core.setup import Entrant, Mode, Ride, Setting, Setup
from rules.core.table import Step
from rules.speed_freeks import mobs, odds, settings
from rules.speed_freeks.autopilots import haphazard, sharp, steady
from rules.speed_freeks.content.model import RANDOM, Content, stock_content
from rules.speed_freeks.content.scenario import FEWEST_PLAYERS
from rules.speed_freeks.content.tutorial import PRACTICE, TUTORIAL
from rules.speed_freeks.events import battle as battle_events
from rules.speed_freeks.events import damage as damage_events
from rules.speed_freeks.events import driving as driving_events
from rules.speed_freeks.orders import STANDING_ORDERS, obey, round_orders
from rules.speed_freeks.phases import cunning, damage, driving, fight, rounds, shooting, upkeep, vroom
from rules.speed_freeks.planning.placing import SpotPlanner
from rules.speed_freeks.planning.steering import RoutePlanner, StraightAhead
from rules.speed_freeks.position import BattleView
from rules.speed_freeks.scenarios import drafts, ending, features, kustom, muster, tutorial
from rules.speed_freeks.showing import descriptions, luck, scenes
from rules.speed_freeks.state import BattleState, Mob
from rules.speed_freeks.waits import usual_waits

AUTOPILOTS = {"random": haphazard.answer, "steady": steady.answer, "sharp": sharp.answer}


class SpeedFreeks(Game[BattleState, Content]):
    key = "speed-freeks"
    title = "Speed Freeks"
    credit = "Speed Freeks is by Games Workshop. This is unofficial, and its datasheets, cards and trails are ours."
    legend = (
        "Dice: ⚡ is 2 trails, a hit or a save. 🎯 is 1 trail or a hit. 🛡️ is 1 trail or a save. 💥 is nothing.\n"
        "A trail is one piece of a route. On the board, ♥ is the damage that a vehicle can still take, the "
        "arrow is its nose, and stopping on toothed ground risks a damage card. ⚡ by a score marks who goes first."
    )
    state_type = BattleState
    content_type = Content
    steps = (
        *muster.STEPS, *drafts.STEPS, *kustom.STEPS, *features.STEPS, *ending.STEPS, *rounds.STEPS, *upkeep.STEPS,
        *cunning.STEPS, *vroom.STEPS, *driving.STEPS, *shooting.STEPS, *fight.STEPS, *damage.STEPS, *tutorial.STEPS,
    )  # fmt: skip
    events = (*battle_events.EVENTS, *driving_events.EVENTS, *damage_events.EVENTS)
    autopilots = tuple(AUTOPILOTS)
    orders = STANDING_ORDERS

    def stock(self) -> Content:
        return stock_content()

    def modes(self, content: Content) -> list[Mode]:
        modes = [
            Mode(key, scenario.name, scenario.blurb, scenario.goal, FEWEST_PLAYERS, scenario.most_players)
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

    def fixed_departures(self, setup: Setup, content: Content) -> list[str]:
        return settings.fixed_departures(setup, content)

    def seat_settings(self, setup: Setup, seat: Seat, content: Content) -> list[Setting]:
        return [] if setup.mode == TUTORIAL else mobs.seat_settings(setup, seat, content)

    def usual_waits(self, setup: Setup, content: Content) -> int:
        return usual_waits(setup, content)

    def begin(self, setup: Setup, content: Content) -> BattleState:
        first: list[Step] = [muster.Muster(), *([muster.RollScenario()] if setup.mode == RANDOM else [])]
        return BattleState(
            mode=setup.mode,
            settings=setup.settings,
            mobs=[Mob.model_validate(entrant.model_dump()) for entrant in setup.entrants],
            stack=[tutorial.SetStage(round=1)] if setup.mode == TUTORIAL else first,
        )

    def concession(self, seat: Seat) -> Step:
        return ending.Concede(seat=seat)

    def planner(self, view: BattleView, decision: Steer | Place) -> Planner:
        if isinstance(decision, Place):
            return SpotPlanner(view, decision.subject)
        ramming = view.state.stack[-1:] == [tutorial.PractiseMove(ram=True)]
        return (StraightAhead if ramming else RoutePlanner)(view, decision.subject)

    def autopilot(self, name: str, view: BattleView, decision: Decision, rng: Random) -> str:
        return AUTOPILOTS[name](view, decision, rng)

    def round_orders(self, view: BattleView) -> list[Setting]:
        return round_orders(view)

    def obey(self, view: BattleView, decision: Decision, orders: Mapping[str, str]) -> str | None:
        return obey(view, decision, orders)

    def scene(self, view: BattleView, recent: Sequence[Event]) -> Scene:
        return scenes.scene(view, recent)

    def describe(self, view: BattleView, names: Names) -> list[str]:
        return descriptions.describe(view, names)

    def datasheets(self, view: BattleView) -> list[Option]:
        return descriptions.datasheets(view)

    def show_roll(self, roll: Roll) -> str:
        return luck.show_roll(roll)

    def luck(self, events: Sequence[Event]) -> list[Luck]:
        return luck.luck(events)

    def attack_odds(self, shots: int, armour: int, rerolls: int) -> dict[int, Fraction]:
        return dict(odds.net_hits(odds.Attack(shots, armour, rerolls)))

    def first_roster(self, entrant: Entrant, content: Content) -> list[Ride]:
        standard = content.scenarios.get(mobs.STANDARD_MOB) or next(iter(content.scenarios.values()))
        return mobs.fresh_mob(entrant, content, standard)

    def wagon(self, entrant: Entrant) -> str | None:
        return mobs.wagon_of(entrant)

    def recruits(self, content: Content) -> list[Option]:
        return [mobs.sheet_option(content, key) for key in content.sheets]

    def jobs(self, content: Content) -> list[Option]:
        return mobs.job_options(content)
