"""Sets up a position in a few lines, and scripts its dice."""

from rules.core.content.packs import merging
from rules.core.engine import runner
from rules.core.engine.setup import Entrant, Setup
from rules.rolling_road.game import RollingRoad
from rules.rolling_road.phases.assault import StartAssaults
from rules.rolling_road.phases.driving import StartMoves
from rules.rolling_road.phases.losses import end_phase
from rules.rolling_road.phases.scroll import Scroll
from rules.rolling_road.phases.shooting import StartShooting
from rules.rolling_road.phases.spawning import lay
from rules.rolling_road.phases.turns import BeginTurn
from rules.rolling_road.state import Unit
from tests.rules.scripted import Script, ScriptedTable

GAME = RollingRoad()
STOCK = GAME.stock()


def packed(**changes):
    return merging.merged(GAME, [changes])


def setup(forces=("orks", "marines"), **settings):
    settings = {key.replace("_", "-"): value for key, value in settings.items()}
    return Setup(mode=GAME.key, entrants=[Entrant(picks={"force": f}) for f in forces], settings=settings)


class Game(ScriptedTable):
    """As begun: it stops at the first decision. Unscripted dice are 1s: misses, no terrain, morale that holds."""

    def __init__(self, forces=("orks", "marines"), content=STOCK, dice=None, **settings):
        self.script = Script().replace({"roll_off": [6, 1]} | (dice or {}))
        state = GAME.begin(GAME.settle(setup(forces, **settings), content), content)
        super().__init__(state, content, self.script)
        runner.advance(self)

    def scripted_as(self, label):
        return "speed" if label.endswith(" speed") else label

    def __getitem__(self, key):
        return self.state.units.get(key) or self.state.terrain[key]

    @property
    def asked(self):
        [decision] = self.state.owed()
        return decision

    def answer(self, text="ok", seat=None):
        decision = next(d for d in self.state.decisions if seat in (None, d.seat))
        runner.answer(GAME, self, decision.id, text)
        return self

    def drafter(self):
        return GAME.drafter(self.view(self.asked.seat), self.asked)

    def rolling(self, **rolls):
        self.script.replace(rolls)
        return self

    def x(self, key):
        return round(self[key].pose[0], 1)

    def at(self, key):
        return tuple(round(number, 1) for number in self[key].pose[:2])

    def run(self, *steps):
        self.state.decisions, self.state.stack = [], list(reversed(steps))
        runner.advance(self)
        return self

    def obeying(self):
        runner.follow_orders(GAME, self, {0: {}, 1: {}})
        return self

    # One phase at a time

    def move(self, plan, *speed):
        """Units that `plan` leaves out stay still."""
        self.rolling(speed=speed).run(StartMoves())
        still = [f"{c.key}=stay" for c in self.asked.choices if c.notation]
        return self.answer(";".join([*still, plan]))

    def shoot(self, plan):
        """Units that `plan` leaves out hold their fire."""
        self.run(StartShooting())
        return self.answer(";".join([*(f"{c.key}=hold" for c in self.asked.choices), plan]))

    def assault(self, plan=""):
        self.run(StartAssaults())
        if self.state.owed():
            self.answer(";".join([*(f"{c.key}=none" for c in self.asked.choices), plan]))
        return self

    def scroll(self):
        self.run(Scroll())
        end_phase(self)
        return self

    def next_turn(self):
        """To its first decision."""
        return self.run(BeginTurn())


class Road(Game):
    """A bare road in A's first turn."""

    def __init__(self, content=STOCK, **settings):
        super().__init__(content=content, **settings)
        state = self.state
        state.units, state.terrain, state.objectives, state.spawned = {}, {}, [], 0
        state.stack, state.decisions = [], []
        self.events.clear()

    def unit(self, key, sheet, x, y=24, heading=0, models=None, carrying=None, riders=None, **fields):
        """Passengers take their transport's number plus 5."""
        seat, squads = "AB".index(key[0]), self.content.squads
        models = models or (squads[sheet].fewest if sheet in squads else 1)
        self.state.units[key] = Unit(
            id=key, seat=seat, sheet=sheet, size=models, models=models, pose=(x, y, heading), **fields
        )
        if carrying:
            inside, riders = f"{key[0]}{int(key[1:]) + 5}", riders or squads[carrying].fewest
            self.state.units[inside] = Unit(
                id=inside, seat=seat, sheet=carrying, size=riders, models=riders, aboard=key
            )
        return self

    def piece(self, scenery, x, y=24):
        """They are T1, T2 and so on."""
        lay(self, scenery, (x, y))
        return self
