"""Before a battle: ratings, who sits out, Head Wounds and chance meetings (MOB-04)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core.engine import runner
from rules.core.engine.decisions import Choose
from rules.core.engine.dice import Dice
from rules.core.engine.setup import Outcome
from rules.core.engine.table import Step
from rules.core.wording import listed, option, plain
from rules.mobs import opening, specials
from rules.mobs.battles.brief import Brief
from rules.mobs.content.model import Content
from rules.mobs.content.tables import row_for
from rules.mobs.events import CharacterMet
from rules.mobs.roster import Member, Mob, MobId, Warrior
from rules.mobs.state import PRE_GAME, MobTable
from rules.mobs.steps.base import MobChoice, MobStep, bold
from rules.mobs.steps.income import special_option

OLD_WOUND, UNRELIABLE = "an old wound", "won't start"
_ALWAYS_STUPID = 4


class OpenPreGame(Step, kind="open_pre_game"):
    scenario: bool = True
    """Whether the battle's scenario is rolled for. A race has none."""

    def run(self, table: MobTable) -> None:
        for seat in table.state.seats:
            table.then(*(step(seat=seat) for step in (TurnOut, ChanceMeeting, Brew, Moods, LineUp)))
        if self.scenario and len(table.state.mobs) > 1:
            table.then(*(KnowsFings(seat=seat) for seat in table.state.seats))
        table.then(ClosePreGame())


class TurnOut(MobStep, kind="turn_out"):
    """Old Battle Wounds and Unreliable vehicles (MOB-13, MOB-27)."""

    def run(self, table: MobTable) -> None:
        self.head(table, f"rating {self.books(table).muster.rating}")
        for member in self.mob(table).members:
            if member.id not in self.books(table).muster.out:
                self.check(table, member)

    def check(self, table: MobTable, member: Member) -> None:
        is_warrior = isinstance(member, Warrior)
        count = (
            member.injuries.count("old-wound")
            if isinstance(member, Warrior)
            else member.damage.count("unreliable")
        )
        if count:
            what, rule = ("Old Battle Wound", "MOB-13") if is_warrior else ("Unreliable", "MOB-27")
            plays = self.roll(table, what) > count
            if not plays:
                self.books(table).muster.out[member.id] = OLD_WOUND if is_warrior else UNRELIABLE
            fate = "makes it" if plays else "misses the battle"
            self.note(table, f"{'✅' if plays else '🚫'} {bold(member)} {fate} ({what}, {count + 1}+).", rule)


class Brew(MobChoice, kind="brew"):
    """One reroll for each Brewboy, who never treats himself (MOB-S64).

    Two or more can always share out the patients so that none does, so only a lone one is ruled out.
    """

    poured: int = 0

    def question(self, table: MobTable) -> Choose | None:
        books, brewers = self.books(table), self.skilled(table, "brewboy")
        patients = [
            one
            for one in self.mob(table).warriors
            if books.muster.out.get(one.id) == OLD_WOUND
            and one.id not in books.second_roll
            and brewers != [one]
        ]
        left = len(brewers) - self.poured
        if not (patients and left):
            return None
        options = [option(str(one.id), one.name) for one in sorted(patients, key=lambda one: -one.xp)]
        hint = f"There is brew for {left}. Whoever has some rerolls his Old Battle Wound."
        return self.choose("share out the brew", hint, options[:1] if len(patients) <= left else options)

    def answered(self, table: MobTable, answer: str) -> None:
        books, warrior = self.books(table), self.mob(table).warrior(int(answer))
        books.second_roll.append(warrior.id)
        del books.muster.out[warrior.id]
        self.note(table, f"🍺 {bold(warrior)} has a brew, and tries again.", "MOB-S64")
        TurnOut(seat=self.seat).check(table, warrior)
        table.then(Brew(seat=self.seat, poured=self.poured + 1))


class Moods(MobStep, kind="moods"):
    """Head Wounds (MOB-12)."""

    def run(self, table: MobTable) -> None:
        muster = self.books(table).muster
        for warrior in self.mob(table).warriors:
            wounds = warrior.injuries.count("head")
            if wounds and warrior.id not in muster.out:
                frenzied = wounds < _ALWAYS_STUPID and self.roll(table, "Head Wound") >= 3 + wounds
                muster.moods[warrior.id] = "frenzy" if frenzied else "stupidity"
                mood = "😡 {} is Frenzied" if frenzied else "😵 {} is Stupid"
                self.note(table, f"{mood.format(bold(warrior))} for this battle (Head Wound).", "MOB-12")


class ChanceMeeting(MobChoice, kind="meeting"):
    def _needs(self, table: MobTable) -> int:
        return row_for(table.content.tables.meeting, table.state.gap(self.seat)).amount

    def question(self, table: MobTable) -> Choose | None:
        state = table.state
        here = [key for mob in state.mobs for key in specials.hired_by(mob)]
        keys = [key for key in state.for_hire(self.seat, table.content) if key not in here]
        if self._needs(table) > 6 or not keys:
            return None
        hint = f"You are the underdog. On {self._needs(table)}+, the character you name fights for you, free."
        return self.choose(
            "name a character to meet", hint, [special_option(key, table.content) for key in keys]
        )

    def answered(self, table: MobTable, answer: str) -> None:
        name, muster = table.content.specials[answer].name, self.books(table).muster
        if self.roll(table, "chance meeting") < self._needs(table):
            self.note(table, f"🔭 No sign of {name} ({self._needs(table)}+).", "MOB-61")
            return
        muster.guest, muster.guest_injuries = answer, table.state.old_injuries(answer)
        self.tell(table, CharacterMet, who=name)
        guest = specials.visit(self.mob(table), answer, table.content, muster.guest_injuries)
        TurnOut(seat=self.seat).check(table, guest)


class LineUp(MobStep, kind="line_up"):
    def run(self, table: MobTable) -> None:
        mob, out = self.mob(table), self.books(table).muster.out
        out |= {one.id: "no pilot" for one in mob.vehicles if one.owner in out and one.id not in out}
        away = listed(f"{plain(one.name)} ({out[one.id]})" for one in mob.members if one.id in out)
        self.note(table, f"🪑 Sitting out: {away}." if away else "👍 Everyone turns out.", "MOB-04")


class KnowsFings(MobStep, kind="knows_fings"):
    """A Weirdboy who takes the field settles who rolls the scenario (MOB-64)."""

    def seer(self, table: MobTable) -> Warrior | None:
        out, known = self.books(table).muster.out, table.content.specials
        here = (one for one in self.mob(table).warriors if one.special and one.id not in out)
        return next((one for one in here if known[one.type].knows_fings), None)

    def run(self, table: MobTable) -> None:
        if not (seer := self.seer(table)):
            return
        name = plain(self.mob(table).name)
        if any(KnowsFings(seat=seat).seer(table) for seat in table.state.rivals(self.seat)):
            told = "but so does a rival. Roll the scenario as usual"
        elif self.roll(table, "Knows Fings", 2) <= seer.stats["Ld"]:
            told = f"and passes his Ld test. {name} pick who rolls the scenario"
        else:
            told = f"but fails his Ld test. An opponent of {name} rolls the scenario"
        self.note(table, f"🔮 {bold(seer)} Knows Fings, {told}.", "MOB-64")


class ClosePreGame(Step, kind="close_pre_game"):
    def run(self, table: MobTable) -> None:
        for mob in table.state.mobs:
            mob.see_off_guest()
        scores = [books.muster.rating for books in table.state.books]
        table.finish(
            Outcome(winners=[], ending=PRE_GAME, summary="The mobs are ready to fight.", scores=scores)
        )


class Wishes(NamedTuple):
    """What a player has said beforehand, since a pre-game is rolled at once."""

    meet: str | None = None
    brew_first: Sequence[int] = ()


def roll(
    brief: Brief, content: Content, dice: Dice, wishes: Mapping[MobId, Wishes], *, scenario: bool = True
) -> MobTable:
    """A whole pre-game at once. Where a mob has no wish that can be met, it takes the default."""
    table = opening.laid(brief, content, dice, OpenPreGame(scenario=scenario))
    while owed := table.state.owed():
        [decision] = owed
        assert isinstance(decision, Choose)
        wish = wishes.get(table.state.mobs[decision.seat].id, Wishes())
        offered, wanted = {one.key for one in decision.options}, (wish.meet, *map(str, wish.brew_first))
        decision.answer = next((key for key in wanted if key in offered), decision.default)
        decision.answered = True
        runner.advance(table)
    return table


def brew_queue(mob: Mob) -> list[Warrior]:
    """Those whose order for the brew matters: none unless there is a Brewboy, and several to treat."""
    wounded = [one for one in mob.warriors if "old-wound" in one.injuries]
    return wounded if len(wounded) > 1 and any("brewboy" in one.skills for one in mob.warriors) else []
