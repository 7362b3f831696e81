"""Sets up a position in a few routes, and scripts its dice."""

from rules.core.content.packs import merging
from rules.core.engine import runner
from rules.core.engine.decisions import Steer
from rules.core.engine.setup import Entrant, Setup
from rules.grand_prix.game import GrandPrix
from rules.grand_prix.phases.rounds import EndRound, GiveRoutes, StartPhase, StartRound
from rules.grand_prix.planning.steering import RoutePlanner
from rules.grand_prix.team import LastingDamage, Team
from tests.rules.scripted import ANY, Script, ScriptedTable

GAME = GrandPrix()
STOCK = GAME.stock()
FIELD = {
    "name": "Field",
    "about": "Room to test in.",
    "width": 200,
    "height": 200,
    "straight": 6,
    "infield": 1,
}
FIELD["grid"] = [[x, y] for x in (95, 89, 83) for y in (17, 11)]
OPEN = merging.merged(GAME, [{"tracks": {"field": FIELD}}])
"""Stock content, and a track with nothing in the way."""
PACIFIST = {"shoot": "never", "ram": "never", "jink": "never", "skill": "never", "mechanic": "never"}
_QUIET = {"test": 6, "speed": 3, "turbo": 3, "play order": ANY}
"""Unscripted dice are dull: passed tests, misses and wobbles."""
_SHORT = {"ooc": "out of control", "second": "test, second die", "reroll": "to hit re-roll"}


def team(vehicle, skill=0, mechanic=0, turbo=0, damage=(), **fields):
    pools = {"skill": skill, "mechanic": mechanic, "turbo": turbo}
    harms = [LastingDamage(result=result) for result in damage]
    return Team(**{"vehicle": vehicle, "pools": pools, "damage": harms, "new": False, "races": 1, **fields})


class Race(ScriptedTable):
    """Racers are A, B and so on. Nobody attacks or spends anything unless given `orders`."""

    def __init__(self, *teams, content=OPEN, dice=None, **settings):
        teams = [team(one) if isinstance(one, str) else one for one in teams]
        teams += [team("marine-bike")] * (2 - len(teams))
        entrants = [Entrant(team=one.stored(), for_keeps=True) for one in teams]
        setup = Setup(mode="grand-prix", entrants=entrants, settings={"track": "field", **settings})
        self.script, self.given = Script(_QUIET), {seat: dict(PACIFIST) for seat in range(len(teams))}
        super().__init__(GAME.begin(GAME.settle(setup, content), content), content, self.script)
        self.rolling(**dice or {})
        runner.advance(self)

    def __getitem__(self, letter):
        return self.state.racers["ABCDEF".index(letter)]

    def rolling(self, **rolls):
        self.script.add({_SHORT.get(label, label): values for label, values in rolls.items()})
        return self

    def orders(self, letter, **orders):
        self.given[self[letter].seat] |= orders
        return self

    def put(self, letter, x, y, heading=0, *, gear=3, speed=0, **fields):
        """In the middle of the race, with its speed rolled."""
        self.state.round = max(3, self.state.round)
        fields = {"pose": (x, y, heading), "gear": gear, "speed": speed, "left": speed, "gates": 1, **fields}
        for name, value in fields.items():
            setattr(self[letter], name, value)
        return self

    def run(self, *steps):
        """These steps and nothing after them."""
        self.state.decisions, self.state.stack = [], list(reversed(steps))
        runner.advance(self)
        return self.obey()

    def obey(self):
        runner.follow_orders(GAME, self, self.given)
        return self

    def answer(self, **answers):
        for letter, text in answers.items():
            runner.answer(GAME, self, self.asked(letter).id, text)
        return self.obey()

    def asked(self, letter):
        return next(decision for decision in self.state.decisions if decision.seat == self[letter].seat)

    def options(self, letter):
        return [option.key for option in self.asked(letter).options]

    def drive(self, phases=6, **routes):
        """The routes, the turbos and the phases of one round. Those with no route given have no move."""
        for racer in self.state.racers:
            racer.left = racer.left if racer.letter in routes else 0
        steps = [GiveRoutes(seats=[self[letter].seat for letter in routes])]
        self.run(*steps, *(StartPhase(phase=n) for n in range(phases + 1)), *[EndRound()] * (phases == 6))
        return self.answer(**routes)

    def next_round(self):
        return self.run(StartRound())

    def straight_round(self):
        """Everyone keeps their gear and goes straight on."""
        number = self.state.round
        while self.state.round == number and (owed := self.state.owed()):
            racer = self.state.racers[owed[0].seat]
            self.answer(**{racer.letter: "straight" if isinstance(owed[0], Steer) else str(racer.gear)})
        return self

    def planner(self, letter):
        return RoutePlanner(self, self[letter])

    def tests(self, letter=None):
        """Each that was rolled, as what it was for and what it needed."""
        return [(e.why, e.need) for e in self.told("tested") if not letter or e.seat == self[letter].seat]

    def damage(self, letter):
        return [harm.result for harm in self[letter].team.damage]
