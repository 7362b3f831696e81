"""Sets up a position in a few lines, and scripts its dice."""

from collections import defaultdict
from fractions import Fraction
from functools import partial

from rules.core.engine import runner
from rules.core.engine.setup import Entrant, Setup
from rules.speed_freeks.game import SpeedFreeks
from rules.speed_freeks.phases.driving import Drive
from rules.speed_freeks.phases.rounds import StartShooting
from rules.speed_freeks.planning.steering import RoutePlanner
from rules.speed_freeks.scenarios.kustom import refit
from rules.speed_freeks.state import GroundFeature, Obstacle
from tests.rules.scripted import ANY, Script, ScriptedTable

GAME = SpeedFreeks()
STOCK = GAME.stock()
STAR, SHIELD, TARGET, BOLT = 1, 2, 4, 6
BIKE, WAGON = 1.4764, 2.9528
"""Half the length of each base."""
_QUIET = {"defence": TARGET, "piloting": 1, "spin": 1, "kustom job": 1, "roll-off": ANY, "Cunning": ANY}
"""Unscripted dice are dull: misses, Dents and one Vroom point."""


class Game(ScriptedTable):
    def __init__(self, mode="brawl", players=2, entrants=None, content=STOCK, dice=None, **settings):
        settings = {key.replace("_", "-"): value for key, value in settings.items()}
        setup = Setup(mode=mode, entrants=entrants or [Entrant() for _ in range(players)], settings=settings)
        script = Script(_QUIET | {"card": partial(self._place_of, "dent")}, SHIELD)
        super().__init__(GAME.begin(GAME.settle(setup, content), content), content, script)
        self.rolling(**dice or {})
        runner.advance(self)

    def __getitem__(self, key):
        return self.state.target(key)

    def only(self, **poses):
        """Just these vehicles, on bare ground."""
        self.state.obstacles = {} if self.state.attacker is None else self.state.obstacles
        for key, vehicle in self.state.vehicles.items():
            vehicle.pose, vehicle.lost = (poses[key], None) if key in poses else (vehicle.pose, "conceded")
        return self

    def set(self, key, **fields):
        for name, value in fields.items():
            setattr(self[key], name, value)
        if fields.keys() & {"jobs", "sheet"}:
            refit(self, self[key])
        return self

    def mob(self, seat, **fields):
        for name, value in fields.items():
            setattr(self.state.mobs[seat], name, value)
        return self

    def obstacle(self, key, x, y, scenery="small-pile"):
        self.state.obstacles[key] = Obstacle(id=key, scenery=scenery, pose=(x, y, 0), placed=True)
        return self

    def feature(self, x, y, scenery="ruin"):
        self.state.terrain.append(GroundFeature(id="T1", scenery=scenery, pose=(x, y, 0)))
        return self

    def rolling(self, **rolls):
        """A damage card is given by its key."""
        cards = [
            partial(self._place_of, one) if isinstance(one, str) else one for one in rolls.get("card", ())
        ]
        self.script.replace(rolls | ({"card": cards} if "card" in rolls else {}))
        return self

    def _place_of(self, card):
        return 1 + sum(count for key, count in self.state.deck.items() if key < card)

    def do(self, *steps):
        self.state.stack, self.state.decisions, self.events = list(reversed(steps)), [], []
        runner.advance(self)
        return self

    @property
    def asked(self):
        return next(iter(self.state.owed()), None)

    @property
    def options(self):
        return [option.key for option in self.asked.options]

    def answer(self, *texts):
        for text in texts:
            runner.answer(GAME, self, self.asked.id, text)
        return self

    def obeying(self, **orders):
        orders = {key.replace("_", "-"): value for key, value in orders.items()}
        runner.follow_orders(GAME, self, dict.fromkeys(range(len(self.state.mobs)), orders))
        return self

    def planner(self, key, points, bolt=False):
        return RoutePlanner(self.set(key, points=points, bolt=bolt), key)

    def drive(self, key, route, points=None, bolt=False):
        trails = [part for part in route.split(", ") if part.split()[0] not in ("skid", "tunnel", "extra")]
        return self.set(key, points=points or len(trails), bolt=bolt).do(Drive(vehicle=key)).answer(route)

    def shoot(self, dice=1):
        return self.mob(0, shooting=dice).do(StartShooting())

    def told(self, kind):
        return [event for event in self.events if event.kind == kind]

    def rolled(self, label):
        return [value for event in self.events for value in event.values(label)]

    @property
    def winners(self):
        return self.state.result and self.state.result.winners


def brawl(**poses):
    """A Brawl on bare ground. A bike each, parked in a far corner, keeps it from ending."""
    settings = {key: poses.pop(key) for key in list(poses) if key.islower()}
    game = Game(**settings).only(**{"A4": (2, 31, 180), "B4": (42, 31, 0), **poses})
    game.state.initiative = 0
    return game


def every_way(play, weights):
    """The exact distribution of `play(roll)`, by running it for every way that its dice can fall.

    `weights(label)` gives the faces that such a roll tells apart, each with its number of ways.
    """
    odds, pending = defaultdict(Fraction), [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()

        def roll(label, sides, count=1, seat=None, left=iter(faces)):  # noqa: B008
            if None in (thrown := [next(left, None) for _ in range(count)]):
                raise _OutOfDiceError(weights(label), sides)
            return thrown

        try:
            odds[play(roll)] += chance
        except _OutOfDiceError as more:
            ways, sides = more.args
            pending += [((*faces, face), chance * Fraction(n, sides)) for face, n in ways.items()]
    return dict(odds)


class _OutOfDiceError(Exception):
    pass
