"""Drafting a plan that moves units: typed moves, what they come to, and the picture."""

import re
from dataclasses import replace
from random import Random

from rules.core.board.prospects import Prospect, chance_to
from rules.core.board.scene import Overlay, Scene, Trace
from rules.core.engine.decisions import Choice, Option, Part, Picks, Plan
from rules.core.engine.plans import Drafter, Review
from rules.core.model import IllegalAnswerError
from rules.core.wording import listed, option
from rules.rolling_road import moves
from rules.rolling_road.aiming import Aim, aim, assault_targets, can_assault, can_fire
from rules.rolling_road.layout import Layout, Passage
from rules.rolling_road.moves import Move
from rules.rolling_road.orders import AUTO
from rules.rolling_road.planning import danger
from rules.rolling_road.planning.chances import of_assault, of_shots
from rules.rolling_road.planning.choices import ASSAULT, BEST, FLAT_OUT, GUNS
from rules.rolling_road.planning.odds import best_shot
from rules.rolling_road.planning.outcomes import Hazard, outcome, reason
from rules.rolling_road.position import Position, RaceView, movers, party
from rules.rolling_road.showing import scenes
from rules.rolling_road.state import Leg, Thing, Unit

_DEEDS = r"(?i:shoot|fire|flat|hold|board|charge|swing|no assault|move on|stay put)"
_AND_THEN = re.compile(rf"(?i)(?:[, ]|\band\b|\bthen\b)+(?={_DEEDS})(?<!hold )")
_UNIT = re.compile(r"(?i)([ab]\d\d?)[ :]+")


def moves_in(at: Position, picks: Picks, leg: Leg) -> dict[str, Move]:
    """In the order that they are made."""
    able = [unit for unit in movers(at, at.state.active) if unit.id in picks]
    return {unit.id: moves.read(picks[unit.id], unit.speed, brakes=leg != "hop") for unit in able}


def _together(prospects: dict[str, Prospect]) -> str:
    """For units that go flat out: those with terrain to dodge, and the one in most danger."""
    dodging = [key for key, stakes in prospects.items() if stakes.mishaps]
    key, worst = max(
        prospects.items(), key=lambda pair: (pair[1].lost, bool(pair[1].attackers), pair[1].reachers)
    )
    risks = [f"{listed(dodging)} must dodge"] * bool(dodging)
    if worst.lost:
        risks.append(f"{key} {chance_to(worst.lost, 'be lost')}")
    elif worst.attackers or worst.reachers:
        risks += replace(worst, mishaps=()).risks
    return " · ".join(["flat out", *(risks or ["safe"])])


class DrivingDrafter(Drafter):
    def __init__(self, view: RaceView, plan: Plan, leg: Leg) -> None:
        super().__init__(plan)
        self.view, self.leg = view, leg
        self._known: dict[str, dict[str, Prospect]] = {}

    def picks(self, text: str) -> dict[str, str]:
        """People say a unit's whole turn in one breath: "A1 3 ahead, then shoot B2"."""
        changes = []
        for entry in self.entries(re.sub(r"(?i)\bflat-?out\b", FLAT_OUT, text)):
            unit = _UNIT.match(entry)
            changes += [unit[0] + one for one in _AND_THEN.split(entry[unit.end() :])] if unit else [entry]
        return super().picks(";".join(changes))

    def own_option(self, choice: Choice, text: str) -> Option:
        if re.match(_DEEDS, text):
            part = next(part for part in self.plan.parts if choice in part.choices)
            deeds = [one.label for other in part.choices if other is not choice for one in other.options]
            raise IllegalAnswerError(f"It can: {', '.join(deeds)}." if deeds else "It can only move now.")
        move = moves.read(text, self.view.state.units[choice.key].speed, brakes=self.leg != "hop")
        return option(str(move), move.label, "your own")

    def read(self, text: str) -> str:
        # Any moves that are legal alone are legal together, so there is nothing to review.
        return Plan.write(self.picks(text))

    def summary(self, part: Part, picks: Picks) -> str:
        orders = [self.chosen(c, picks)[0].label for c in part.choices if picks[c.key] != AUTO]
        return " · ".join([*orders, *self.prospects(picks)[part.key].risks])

    def _driven(self, picks: Picks) -> tuple[Layout, dict[str, tuple[list[str], Passage]]]:
        """Where everything ends, and each move in words and on the ground."""
        layout, driven = Layout(self.view), {}
        usual = Plan.picks(self.plan.default)
        for key, move in moves_in(self.view, picks, self.leg).items():
            unit = self.view.state.units[key]
            course, more = layout.course(unit, move), picks.get(key + GUNS) == FLAT_OUT
            why = reason(layout, unit, move) if picks[key] == usual[key] and not course.leaves else []
            comes_to = outcome(layout, unit, move, course, self.leg, more_to_come=more)
            driven[key] = [" ".join([move.label, *why]), *comes_to], course
            layout.put(unit, course)
        return layout, driven

    def prospects(self, picks: Picks) -> dict[str, Prospect]:
        """Each unit's turn in words, and what it risks."""
        if (key := Plan.write(picks)) not in self._known:
            layout, driven = self._driven(picks)
            racing = [part.key for part in self.plan.parts if picks.get(part.key + GUNS) == FLAT_OUT]
            later, found = danger.enemys_turn(layout, racing), {}
            for part in self.plan.parts:
                unit = self.view.state.units[part.key]
                said, course = driven.get(unit.id, ([], None))
                if unit.id in layout.shapes:
                    said += self._afterwards(layout, unit, part, picks)
                found[unit.id] = replace(
                    danger.prospect(layout, later, unit, course, self.leg, racing=unit.id in racing),
                    gain=" · ".join(words for words in said if not isinstance(words, Hazard)),
                    mishaps=tuple(words for words in said if isinstance(words, Hazard)),
                )
            self._known[key] = found
        return self._known[key]

    def review(self, picks: Picks) -> Review:
        """Units that just race on as suggested share a line, so that the plan fits a phone."""
        prospects, usual = self.prospects(picks), Plan.picks(self.plan.default)
        racing = [
            part.key
            for part in self.plan.parts
            if all(picks[choice.key] == usual[choice.key] for choice in part.choices)
            and picks.get(part.key + GUNS) == FLAT_OUT
            and not prospects[part.key].wreck
            and not prospects[part.key].gain.endswith("!")
        ]
        racing = racing if len(racing) > 1 else []
        lines = [f"**{key}** {stakes}" for key, stakes in prospects.items() if key not in racing]
        if racing:
            lines.insert(0, f"**{' '.join(racing)}** {_together({key: prospects[key] for key in racing})}")
        # A unit that can only drift is lost whatever the plan.
        moving = moves_in(self.view, picks, self.leg)
        doomed = [key for key in moving if prospects[key].wreck == 1]
        rash = [f"{key}: {prospects[key].warning}" for key in moving if prospects[key].reckless]
        return Review(
            lines, warning=f"{listed(doomed)} would be lost off the back." if doomed else " ".join(rash)
        )

    def _afterwards(self, layout: Layout, unit: Unit, part: Part, picks: Picks) -> list[str]:
        said = []
        for choice in part.choices:
            pick, label = picks[choice.key], self.chosen(choice, picks)[0].label
            if choice.key.endswith(GUNS) and (pick == BEST or self.view.state.find(pick)):
                said.append(self._shots(layout, unit, pick))
            elif target := self.view.state.find(pick):
                said.append(f"{label[0].lower()}{label[1:]} ({self._assault(layout, unit, target)})")
            elif choice.key.endswith(GUNS) or (choice.key.endswith(ASSAULT) and pick != AUTO):
                said.append(label[0].lower() + label[1:])
            if pick == FLAT_OUT:
                break
        return said

    def _shots(self, layout: Layout, carrier: Unit, pick: str) -> str:
        shooters = [unit for unit in party(self.view, carrier) if can_fire(self.view, unit)]
        named = self.view.state.find(pick)
        aims: dict[str, tuple[Thing, list[Aim]]] = {}
        for unit in shooters:
            target = named if named and aim(layout, unit, named) else best_shot(layout, unit)[1]
            if target and (aimed := aim(layout, unit, target)):
                aims.setdefault(target.id, (target, []))[1].append(aimed)
        shots = [f"{key} ({of_shots(self.view, target, *fired)})" for key, (target, fired) in aims.items()]
        said = f"shoot {listed(shots)}" if shots else "nothing to shoot"
        return f"{pick} is out of reach: {said}" if named and pick not in aims else said

    def _assault(self, layout: Layout, carrier: Unit, target: Thing) -> str:
        for unit in reversed(party(self.view, carrier)):
            if can_assault(self.view, unit) and target in assault_targets(layout, unit):
                return of_assault(layout, unit, target)
        return "out of reach"

    def scene(self, picks: Picks, part: str) -> Scene:
        layout, driven = self._driven(picks)
        seat, traces, marks = self.plan.seat, [], []
        for _, course in driven.values():
            if course.length:
                fatal = course.leaves == "left behind"
                traces.append(Trace("fatal" if fatal else "plan", (course.start[:2], course.end[:2]), seat))
                marks.append(course.start.at(course.end).ghost(seat))
        return scenes.scene(self.view, (), layout, active=part).under(Overlay(tuple(traces), tuple(marks)))

    def any_answer(self, rng: Random) -> str:
        typed = [
            f"{c.key}={self._any_move(c, rng)}"
            for c in self.plan.choices
            if c.notation and rng.random() < 0.3
        ]
        return ";".join([self.plan.any_answer(rng), *typed])

    def _any_move(self, choice: Choice, rng: Random) -> Move:
        bearing = rng.randint(-179, 180)
        most = moves.furthest(self.view.state.units[choice.key].speed, bearing, brakes=self.leg != "hop")
        return Move(rng.randint(1, 10 * most) / 10, bearing, rng.choice((0, bearing)))
