"""Whole campaigns of random reports, with every invariant checked as they go."""

import hashlib
from collections import Counter
from contextlib import suppress
from math import ceil
from random import Random

from rules.core.engine import runner
from rules.core.engine.decisions import ANSWER_LENGTH
from rules.core.engine.dice import SeededDice
from rules.core.model import RefusedError
from rules.mobs import captives, charter, corrections, crewing, founding, limits, specials, trading
from rules.mobs.battles import chronicle, racing
from rules.mobs.battles.brief import Brief
from rules.mobs.battles.muster import with_guest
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
from rules.mobs.events import Departed, Traded
from rules.mobs.game import MobGame
from rules.mobs.rating import rating
from rules.mobs.specials import Legends

GAME, CONTENT = MobGame(), Content.stock()


def assert_sound(mob):
    """Worked out here again, and not by the code under test."""
    assert mob.hoard >= 0
    own = [one for one in mob.warriors + mob.vehicles if one.id > 0]
    items = [item for one in own for item in one.gear] + mob.stash
    assert len({one.id for one in own + items}) == len(own + items)
    for warrior in mob.warriors:
        if not warrior.special:
            caps = CONTENT.types[warrior.type].caps
            assert all(0 <= n <= cap for n, cap in zip(warrior.stats.values(), caps, strict=True))
            assert all(n <= cap for n, cap in zip(warrior.profile.values(), caps, strict=True))
    total = sum(one.cost for one in own + items) + ceil(sum(warrior.xp for warrior in mob.warriors) / 10)
    shown, _, parts = str(rating(mob)).partition(" (")[0].partition(" = ")
    assert int(shown) == total == sum(int(part.split()[-1]) for part in parts.split(" + ") if total)
    limits.check(mob, CONTENT)


def stock(mobs):
    """Every item that was paid for, by mob and id. A special character's own are his to bring and take."""
    return {
        (m.id, item.id): item.key
        for m in mobs
        for item, holder in m.items()
        if not (holder and holder.special)
    }


def random_report(rng, mobs, musters, rules, harshness):
    beasts = (
        {rng.choice(list(CONTENT.beasts)): rng.randint(1, 3)} if len(mobs) == 1 or rng.random() < 0.1 else {}
    )
    winner, ids = rng.choice([*mobs * 4, None]), [mob.id for mob in mobs]
    rescue = any(one.captor in ids for mob in mobs for one in mob.members) and rng.random() < 0.7

    def here(mob, kind):
        return [one for one in getattr(mob, kind) if one.id not in musters[ids.index(mob.id)].out]

    def cause():
        mob = rng.choice(mobs)
        by = rng.choice([*here(mob, "warriors"), None])
        known = Cause(mob=mob.id, warrior=by and by.id, weapon=rng.choice([""] * 9 + ["bone-saw"]))
        return rng.choice([known, known, Cause(), Cause(beast=next(iter(beasts), None))])

    def typed():
        return (
            10 * rng.randint(1, 6) + rng.randint(1, 6)
            if rules.physical_rolls and rng.random() < 0.5
            else None
        )

    sides = []
    for mob in mobs:
        result = "win" if mob is winner else "lose" if winner else "draw"
        side = ReportedSide(
            mob=mob.id,
            result=result,
            bottled=result == "lose" and rng.random() < 0.5,
            scrap=rng.randint(0, 3),
        )
        for warrior in here(mob, "warriors"):
            if rng.random() < harshness:
                state = rng.choice(["down", "out", "out"])
                side.casualties.append(
                    ReportedCasualty(warrior=warrior.id, state=state, by=cause(), roll=typed())
                )
            if rng.random() < 0.4:
                enemy = rng.choice(mobs)
                target = rng.choice([*enemy.members, None])
                hit = ReportedHit(warrior=warrior.id, wounds=rng.randint(1, 2), overkill=rng.randint(0, 1))
                side.hits.append(hit.model_copy(update={"mob": enemy.id, "target": target and target.id}))
        for vehicle in here(mob, "vehicles"):
            if rng.random() < harshness:
                state, aboard = rng.choice(["immobilised", "wrecked"]), rng.random() < 0.5
                side.wrecks.append(
                    ReportedWreck(
                        vehicle=vehicle.id, state=state, friend_aboard=aboard, by=cause(), roll=typed()
                    )
                )
        side.rescued = [one.id for one in mob.members if rescue and one.captor in ids and rng.random() < 0.5]
        sides.append(side)
    return Report(sides=sides, beasts=beasts, rescue=rescue)


class Campaign:
    """A `typical` one has the default charter, two mobs a battle, and players who press what is highlighted."""

    def __init__(self, seed, *, typical=False, reloading=False):
        self.rng = rng = Random(seed)
        self.seed, self.typical, self.reloading = seed, typical, reloading
        picks = {one.key: rng.choice(one.options).key for one in charter.SETTINGS}
        self.charter = Charter.read({} if typical else picks)
        self.mobs = [self._found(id) for id in range(1, rng.randint(3, 5))]
        self.injuries, self.taps, self.seen, self.tables = {}, [], Counter(), 0

    def _d6(self):
        return self.rng.randint(1, 6)

    def _found(self, id):
        faction, plan = self.rng.choice(list(CONTENT.factions)), self.rng.choice(list(CONTENT.ready_made))
        budget, most = self.charter.budget, self.charter.most_warriors
        mob = founding.ready_made(id, f"Mob {id}", faction, plan, budget, CONTENT, most)
        founding.found(mob, CONTENT, self._d6)
        return mob

    def play(self, battles):
        for _ in range(battles):
            self.battle()
            if not self.typical:
                self._tinker(self.rng.choice(self.mobs))
            self.mobs = [self._found(m.id) if founding.may_restart(m, CONTENT) else m for m in self.mobs]
        return self

    def battle(self):
        rng = self.rng
        count = 2 if self.typical else min(len(self.mobs), rng.choice([1, 2, 2, 2, 2, 3, 4]))
        mobs = rng.sample(self.mobs, count)
        for mob in mobs:
            for one in captives.overdue(mob, [other.id for other in mobs], self.charter):
                if mob.find(one.id):
                    captives.give_up(mob, self.mobs[one.captor - 1], one.id, CONTENT)
        hired = [key for mob in self.mobs for key in specials.hired_by(mob)]
        brief = Brief(mobs=mobs, charter=self.charter, legends=Legends(hired=hired, injuries=self.injuries))
        before = self._run(brief).state.settled()
        assert before.mobs == mobs
        for mob, muster in zip(mobs, before.musters, strict=True):
            with suppress(RefusedError):
                racing.crew(mob, muster, CONTENT)
        fielded = [with_guest(mob, muster, CONTENT) for mob, muster in zip(mobs, before.musters, strict=True)]
        harshness = 0.3 if self.typical else rng.choice([0.1, 0.3, 0.7])
        brief.report, brief.musters = (
            random_report(rng, fielded, before.musters, self.charter, harshness),
            before.musters,
        )
        self.table = self._run(brief)
        after = self.table.state.settled()
        self.injuries = after.legends.injuries
        assert not self.charter.unique_specials or len(set(after.legends.hired)) == len(after.legends.hired)
        for mob in after.mobs:
            assert all(member.id > 0 for member in mob.members)
            self.mobs[mob.id - 1] = mob

    def _run(self, brief):
        self.tables += 1
        dice = SeededDice(hashlib.sha256(f"{self.seed} {self.tables}".encode()).digest())
        table, known, taps = GAME.open_table(brief, CONTENT, dice), stock(brief.mobs), Counter()
        pilots = ["highlighted" if self.typical else self.rng.choice(["random", "random", "steady", "highlighted"])
                  for _ in brief.mobs]  # fmt: skip
        while owed := table.state.owed():
            [decision] = owed
            known |= stock(table.state.mobs)
            keys = [one.key for one in decision.options]
            assert 2 <= len(set(keys)) == len(keys) <= 25 and decision.default in keys
            assert max(map(len, keys)) <= ANSWER_LENGTH
            assert all(mob.hoard >= 0 for mob in table.state.mobs)
            if self.reloading:
                saved, table.state = table.state, GAME.load(GAME.save(table.state))
                assert table.state == saved
            if not self.typical and brief.report and self.rng.random() < 0.03:
                self._interfere(table)
                continue
            pilot, view = pilots[decision.seat], table.view(decision.seat)
            text = (
                decision.default
                if pilot == "highlighted"
                else GAME.autopilot(pilot, view, decision, self.rng)
            )
            runner.answer(GAME, table, decision.id, text)
            taps[decision.seat] += 1
            assert taps.total() < 1000
        assert table.state.outcome
        self._audit(brief, table, known | stock(table.state.mobs))
        self.taps += [taps[seat] for seat in table.state.seats if brief.report]
        return table

    def _interfere(self, table):
        """A player walks away, or the organiser steps in, at any question."""
        seat = self.rng.choice(table.state.seats)
        mob = table.state.mobs[seat]
        if self.rng.random() < 0.2 and seat not in table.state.conceded:
            runner.concede(GAME, table, seat)
        elif (own := [one for one in mob.warriors if not one.special]) and self.rng.random() < 0.7:
            warrior = self.rng.choice(own)
            if self.rng.random() < 0.5:
                changed, _ = corrections.award_xp(mob, warrior.id, self.rng.choice([30, 400]), CONTENT)
            else:
                changed = corrections.corrected(mob, lambda m: _strip_and_strike(m, warrior.id), CONTENT)
            GAME.correct(table, seat, changed)
        else:
            GAME.correct(
                table, seat, corrections.award_teef(mob, self.rng.choice([-mob.hoard, 40]), CONTENT)[0]
            )

    def _audit(self, brief, table, known):
        expected, names = Counter(stock(brief.mobs).values()), [mob.name for mob in brief.mobs]
        for event in table.events:
            self.seen.update([event.kind, getattr(event, "how", None), *event.rules])
            assert event.words(names), event
            assert all(map(GAME.rulebook.rule, event.rules)), event.rules
            if isinstance(event, Traded | Departed):
                keys = [known[key] for id in event.gear if (key := (brief.mobs[event.seat].id, id)) in known]
                (expected.update if getattr(event, "deed", "") == "Bought" else expected.subtract)(keys)
        assert Counter(stock(table.state.mobs).values()) == expected
        draws = [draw.n for event in table.events for roll in event.rolls for draw in roll.draws]
        assert draws == list(range(table.state.drawn))
        assert chronicle.entries(table.events) or not brief.report
        for mob in table.state.mobs:
            assert_sound(mob)

    def _tinker(self, mob):
        """Whatever a player might try between battles. What is refused changes nothing."""
        rng = self.rng
        for _ in range(6):
            member = rng.choice([*(one.id for one in mob.members), 999])
            item = rng.choice([*(one.id for one, _ in mob.items()), 999])
            deed, *arguments = rng.choice([
                (trading.hire, rng.choice(list(CONTENT.types)), CONTENT, self._d6),
                (trading.buy, rng.choice(list(CONTENT.gear)), rng.choice([member, None]), CONTENT),
                (trading.buy_vehicle, rng.choice(list(CONTENT.vehicles)), CONTENT),
                (trading.move, item, rng.choice([member, None]), CONTENT),
                (trading.sell, item, CONTENT),
                (rng.choice([trading.fire, trading.sell_vehicle, *[captives.release] * 3]), member, CONTENT),
                (crewing.seat, member, rng.choice(["driver", "gunner"]), rng.randint(1, 9), CONTENT),
            ])  # fmt: skip
            before = mob.model_dump(), stock([mob])
            try:
                deed(mob, *arguments)
            except RefusedError:
                assert mob.model_dump() == before[0]
            else:
                assert deed not in (trading.move, trading.fire) or set(stock([mob])) <= set(before[1])
                assert deed is not trading.move or stock([mob]) == before[1]
                assert_sound(mob)


def _strip_and_strike(mob, id):
    mob.stash += mob.warrior(id).gear
    mob.strike_off(mob.warrior(id))
