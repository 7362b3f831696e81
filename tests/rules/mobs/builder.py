"""Two small mobs and a battle between them, with dice scripted by what they are rolled for."""

from unittest.mock import patch

from rules.core.engine import runner
from rules.mobs import founding, opening, trading
from rules.mobs.battles.brief import Brief
from rules.mobs.battles.muster import unrolled
from rules.mobs.battles.report import (
    Cause,
    Report,
    ReportedCasualty,
    ReportedHit,
    ReportedSide,
    ReportedWreck,
)
from rules.mobs.charter import Charter
from rules.mobs.content.model import Content
from rules.mobs.game import MobGame
from rules.mobs.specials import Legends
from tests.rules.scripted import Script, ScriptedTable

GAME, CONTENT = MobGame(), Content.stock()
NOB, SPANNER, BOY, LAD, YOOF, TRUKK = range(1, 7)

# Unscripted dice: a Full Recovery, Fixed, +1 BS, and otherwise ones.
_USUAL = {"injury": [4], "damage": [4], "advance": [4], "pit_fight": [1, 6, 6], "skill": range(1, 7)}


def mob(id=1, faction="gorkers", hoard=0, content=CONTENT):
    """A Nob, a Spanner who drives, two Boyz, a Yoof and a trukk, none of them near an advance."""
    built = founding.draft(id, ("Reds", "Blues", "Greens")[id - 1], faction, 100, content)
    for name, kind in {
        "Nob": "nob",
        "Spanner": "spanner",
        "Boy": "boy",
        "Lad": "boy",
        "Yoof": "yoof",
    }.items():
        trading.hire(built, kind, content, None, name)
    trading.buy_vehicle(built, "trukk", content)
    founding.found(built, content, lambda: 1)
    built.hoard = hoard
    return built


def give(mob, holder, *keys):
    """Free of charge. Returns the last."""
    hoard, mob.hoard = mob.hoard, 99
    items = [trading.buy(mob, key, holder, CONTENT) for key in keys]
    mob.hoard = hoard
    return items[-1]


class Battle:
    """Set up `red` and `blue` and their sides, then `before` or `after` it, and answer what is asked."""

    def __init__(self, count=2, content=CONTENT, **charter):
        self.content, self.legends, self.ratings, self.musters = content, Legends(), None, []
        self.mobs = [mob(id, "morkers" if id == 2 else "gorkers") for id in range(1, count + 1)]
        self.report = Report(sides=[ReportedSide(mob=one.id) for one in self.mobs])
        self.charter = Charter.read({key.replace("_", "-"): value for key, value in charter.items()})
        self.table, self.standing = None, {}

    @property
    def red(self):
        return (self.table.state.mobs if self.table else self.mobs)[0]

    @property
    def blue(self):
        return (self.table.state.mobs if self.table else self.mobs)[1]

    @property
    def boy(self):
        return self.red.find_warrior(BOY)

    @property
    def trukk(self):
        return self.red.find_vehicle(TRUKK)

    @property
    def side(self):
        return self.report.sides[0]

    def fell(self, *warriors, seat=0, by=None, **more):
        self.report.sides[seat].casualties += [
            ReportedCasualty(warrior=id, by=by or Cause(), **more) for id in warriors
        ]
        return self

    def wrecked(self, vehicle=TRUKK, seat=0, by=None, **more):
        self.report.sides[seat].wrecks.append(ReportedWreck(vehicle=vehicle, by=by or Cause(), **more))
        return self

    def hit(self, warrior=BOY, seat=0, **more):
        self.report.sides[seat].hits.append(ReportedHit(warrior=warrior, **more))
        return self

    def result(self, outcome):
        for side in self.report.sides:
            side.result = {"win": "lose", "lose": "win", "draw": "draw"}[outcome]
        self.side.result = outcome
        return self

    def rated(self, *ratings):
        self.musters = [
            unrolled(one, self.content).model_copy(update={"rating": rating})
            for one, rating in zip(self.mobs, ratings, strict=True)
        ]
        return self

    def before(self, **rolls):
        return self._open(None, rolls)

    def after(self, **rolls):
        """A D66 is given whole."""
        for label in ("injury", "damage", "damage_reroll"):
            rolls[label] = [die for d66 in rolls.get(label, ()) for die in divmod(d66, 10)]
        return self._open(self.report, rolls)

    def _open(self, report, rolls):
        self.dice = Script(_USUAL).add(rolls)
        brief = Brief(
            mobs=self.mobs,
            charter=self.charter,
            report=report,
            musters=self.musters,
            legends=self.legends,
            standing=self.standing,
        )
        with patch.object(opening, "Table", ScriptedTable):
            self.table = GAME.open_table(brief, self.content, self.dice)
        return self

    @property
    def asked(self):
        return next(iter(self.table.state.owed()), None)

    @property
    def offered(self):
        return [option.key for option in self.asked.options]

    def answer(self, *texts):
        for text in texts:
            runner.answer(GAME, self.table, self.asked.id, str(text))
        return self

    def until(self, task, seat=0):
        """Absent players answer, until this seat is asked this."""
        while not (self.asked.task.startswith(task) and self.asked.seat == seat):
            self._pass()
        return self

    def shop(self):
        return self.until("spend")

    def finish(self):
        while self.asked:
            self._pass()
        assert not any(self.dice.left.values()), f"Never rolled: {self.dice.left}"
        return self

    def _pass(self):
        self.answer(GAME.autopilot("steady", self.table.view(self.asked.seat), self.asked, None))

    def events(self, kind, seat=0):
        return [one for one in self.table.events if one.kind == kind and getattr(one, "seat", seat) == seat]

    def income(self, seat=0):
        return self.events("earned", seat)[0].income

    def gained(self, warrior=BOY, seat=0):
        """XP, less the 1 that an unscripted die gives for surviving."""
        return self.table.state.mobs[seat].warrior(warrior).xp - self.mobs[seat].warrior(warrior).xp - 1

    def rolled(self, label):
        return [value for event in self.table.events for value in event.values(label)]

    @property
    def story(self):
        return "\n".join(event.words([]) for event in self.table.events)
