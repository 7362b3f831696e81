"""Sets up a race in a few routes, and scripts its dice."""

from rules.core.carry.crews import Arm
from rules.core.engine import runner
from rules.core.engine.decisions import Steer
from rules.core.engine.setup import Entrant, Setup
from rules.core.model import SEAT_LETTERS
from rules.pit_race.game import PitRace
from rules.pit_race.gunnery import volleys
from rules.pit_race.phases.crashes import damage
from rules.pit_race.phases.driving import PickRoute
from rules.pit_race.phases.ending import judge
from rules.pit_race.phases.injuries import Hit, hit_body
from rules.pit_race.phases.melee import fight
from rules.pit_race.phases.shooting import PickTarget
from rules.pit_race.phases.turns import Turn
from rules.pit_race.planning.steering import RoutePlanner
from rules.pit_race.position import blame, target_of
from tests.rules.scripted import Script, ScriptedTable

GAME = PitRace()
STOCK = GAME.stock()
PASS, FAIL = [1, 1], [6, 6]
"""Dice for a test of Ld."""
DRIVER, GUNNER, NOB, BOY, GROT = "12345"
"""Places in a stock trukk mob: `A3` is A's Nob."""
_QUIET = {"dodge": 6, "location": 2, "forced move": 3, "melee": 3, "recovery": 3, "ammo": 6, "fire": 6, "burrows": 6,
          "swarm": 6, "zzap": 6, "altitude": 6, "shaft": 6, "pit stop": [1, 2]}  # fmt: skip
"""Unscripted dice are dull: tests pass, shots miss and damage does nothing."""
_PASSIVE = {"pick a target": "no", "board or not": "no", "move your crew on foot": "no"}


class Race(ScriptedTable):
    """It opens in round 2, on lap 1, with nothing to do: a test says what happens."""

    def __init__(self, *mobs, content=STOCK, dice=None, **settings):
        entrants = [
            Entrant(picks={"mob": mob}) if isinstance(mob, str) else Entrant(crew=mob)
            for mob in mobs or ["trukk"] * 2
        ]
        setup = Setup(
            mode="pit-race", entrants=entrants, settings={k.replace("_", "-"): v for k, v in settings.items()}
        )
        self.script, self.asked, self.answers = Script(_QUIET), [], dict(_PASSIVE)
        super().__init__(GAME.begin(GAME.settle(setup, content), content), content, self.script)
        self.rolling(**dice or {})
        self.state.stack.pop().run(self)
        self.end_step()
        self.state.stack.clear()
        self.state.round = 2
        for car in self.state.cars:
            car.passed = 1

    def __getitem__(self, key):
        return target_of(self, key)

    def rolling(self, **rolls):
        self.script.add(rolls)
        return self

    def put(self, **places):
        """A vehicle at a pose, or someone on foot at a point."""
        for key, place in places.items():
            if len(place) == 3:
                self[key].pose = place
            else:
                self[key].at, self[key].where, self[key].host = place, "foot", None
        return self

    def set(self, key, **fields):
        for name, value in fields.items():
            setattr(self[key], name, value)
        return self

    def give(self, key, *traits):
        (self[key].motor if len(key) == 1 else self[key].fighter).traits += traits
        return self

    def arm(self, key, *weapons, traits=()):
        arms = [Arm(key=weapon, traits=list(traits)) for weapon in weapons]
        if len(key) == 1:
            [self[key].motor.gun] = arms
        else:
            self[key].fighter.weapons = arms
        return self

    def board(self, key, host, charged=False):
        return self.set(key, where="aboard", host=self[host].seat, charged=charged)

    def answering(self, task, answer):
        """With None, the highlighted answer."""
        self.answers[task] = answer
        return self

    def do(self, *steps, routes=()):
        routes = list(routes)
        self.state.stack += reversed(steps)
        runner.advance(self)
        while self.state.owed():
            [decision] = self.state.owed()
            self.asked.append(decision)
            if isinstance(decision, Steer):
                answer = routes.pop(0) if routes else "stay"
            else:
                answer = self.answers.get(decision.task) or decision.default
            runner.answer(GAME, self, decision.id, answer)
        return self

    def drive(self, key, *routes):
        """Only the move."""
        self.set(key, gassed=False, thrusts=0)
        return self.do(PickRoute(seat=self[key].seat), routes=routes)

    def turn(self, key, *routes):
        self.asked = []
        return self.do(Turn(seat=self[key].seat), routes=routes)

    def drives(self, key):
        """Takes a turn, and says whether it had a move in it."""
        return any(isinstance(decision, Steer) for decision in self.turn(key).asked)

    def pit(self, key, service="gas-and-go"):
        self.put(**{key: (20, 40, 180)}).set(key, passed=self[key].passed // 4 * 4 + 3)
        return self.answering("pick your pit stop", service).drive(key, "/12" if self[key].dry else "6 /3")

    def shoot(self, key, target):
        [volley] = [one for one in volleys(self, self[key]) if one.target is self[target]]
        return self.answering("pick a target", volley.key).do(PickTarget(body=key))

    def volley(self, key, target):
        return next((one for one in volleys(self, self[key]) if one.target is self[target]), None)

    def damage(self, key, location, die, by="B2"):
        damage(self.rolling(damage_table=[die]), self[key], 1, Hit(blame(self[by], "ram")), location)
        return self.judged()

    def hit(self, key, by="B2", **hit):
        hit_body(self, self[key], Hit(blame(self[by], "slugga"), **hit))
        return self.judged()

    def fight(self, key, foe):
        fight(self, self[key], self[foe])
        return self.judged().seen("fought")[-1]

    def judged(self):
        judge(self)
        self.end_step()
        return self

    def planner(self, key="A"):
        return RoutePlanner(self.view(self[key].seat), self[key])

    def seen(self, kind):
        return [event for event in self.events if kind in (event.kind, getattr(event, "what", None))]

    def sides(self, label):
        """Scripted dice show what they are told to, so this is what tells a D3 from a D6."""
        rolls = [roll for event in self.events for roll in event.rolls if roll.label == label]
        return {draw.sides for roll in rolls for draw in roll.draws}

    def damage_rolls(self, key):
        return sum(
            e.who.seat == SEAT_LETTERS.index(key) and e.results is not None for e in self.seen("damaged")
        )


def race(*mobs, **settings):
    """A is on the home straight with the road clear, and B is out of its sight."""
    return Race(*mobs, **settings).put(A=(10, 10, 0), B=(50, 44, 180))
