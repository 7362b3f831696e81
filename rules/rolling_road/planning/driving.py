"""Drafting a plan that moves units: typed moves, what they come to, and the picture."""

import re
from dataclasses import replace
from random import Random

from rules.core.board.aims import MET, how_near_spot, missed, read_goal
from rules.core.board.scene import Overlay, Scene, Trace
from rules.core.board.shapes import gap
from rules.core.engine.decisions import Choice, Option, Part, Picks, Plan
from rules.core.engine.plans import Drafter, Review
from rules.core.model import IllegalAnswerError
from rules.core.wording import option
from rules.rolling_road import moves
from rules.rolling_road.layout import Layout
from rules.rolling_road.moves import Move
from rules.rolling_road.orders import AUTO
from rules.rolling_road.planning.choices import ASSAULT, FLAT_OUT
from rules.rolling_road.planning.planned_turn import PlannedTurn
from rules.rolling_road.position import RaceView, pose_of
from rules.rolling_road.showing import scenes
from rules.rolling_road.state import Leg, Unit

_DEEDS = r"(?i:shoot|fire|flat|hold|board|charge|swing|no assault|move on|stay put)"
_AND_THEN = re.compile(rf"(?i)(?:[, ]|\band\b|\bthen\b)+(?={_DEEDS})(?<!hold )")
_RAM = re.compile(r"(?i)ram +([ab]\d\d?)\W*")
_UNIT = re.compile(r"(?i)([ab]\d\d?)[ :]+")


class DrivingDrafter(Drafter):
    def __init__(self, view: RaceView, plan: Plan, leg: Leg) -> None:
        super().__init__(plan)
        self.view, self.leg = view, leg
        self._turns: dict[str, PlannedTurn] = {}
        self._aims: dict[str, str] = {}
        """How near each unit's last typed aim comes."""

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
        unit, brakes = self.view.state.units[choice.key], self.leg != "hop"
        if ram := _RAM.fullmatch(text):
            enemy, layout = ram[1].upper(), Layout(self.view)
            course = layout.course(unit, move := self._at(unit, enemy))
            apart = gap(course.start.at(course.end), layout.shapes[enemy])
            self._aims[unit.id] = MET if course.met == enemy else missed(enemy, apart)
        elif goal := read_goal(text):
            start = pose_of(self.view, unit)
            move = moves.towards(start[:2], goal.spot, unit.speed, brakes=brakes)
            end = Layout(self.view).course(unit, move).end
            self._aims[unit.id] = how_near_spot(goal.spot, "It", start, end)
        else:
            move = moves.read(text, unit.speed, brakes=brakes)
        return option(str(move), move.label, "your own")

    def notes(self, text: str) -> list[str]:
        self._aims.clear()
        self.picks(text)
        return [f"{key}: {note}" for key, note in self._aims.items()]

    def _at(self, unit: Unit, enemy_id: str) -> Move:
        """A ram that is in reach is listed. This one only closes in."""
        enemy = next((one for one in self.view.state.on_table(1 - unit.seat) if one.id == enemy_id), None)
        if enemy is None:
            raise IllegalAnswerError(f"{enemy_id} is not an enemy on the road.")
        start, spot = (pose_of(self.view, one)[:2] for one in (unit, enemy))
        return moves.towards(start, spot, unit.speed, brakes=self.leg != "hop")

    def read(self, text: str) -> str:
        # Any moves that are legal alone are legal together, so there is nothing to review.
        return Plan.write(self.picks(text))

    def summary(self, part: Part, picks: Picks) -> str:
        orders = [self.chosen(c, picks)[0].label for c in part.choices if picks[c.key] != AUTO]
        return " · ".join([*orders, *self.turn(picks).prospects[part.key].risks])

    def weighed(self, part: Part, choice: Choice, picks: Picks) -> Choice:
        """Terrain is many targets of little weight, and they keep their plain descriptions."""

        def weigh(one: Option) -> Option:
            if one.key in self.view.state.terrain or choice.key.endswith(ASSAULT):
                return one
            turn = PlannedTurn(self.view, self.plan, {**picks, choice.key: one.key}, self.leg, brief=True)
            return option(one.key, one.label, str(turn.prospect(part, with_move=False)))

        return choice.model_copy(update={"options": list(map(weigh, choice.options))})

    def turn(self, picks: Picks) -> PlannedTurn:
        if (key := Plan.write(picks)) not in self._turns:
            self._turns[key] = PlannedTurn(self.view, self.plan, picks, self.leg)
        return self._turns[key]

    def review(self, picks: Picks) -> Review:
        return self.turn(picks).review()

    def scene(self, picks: Picks, part: str) -> Scene:
        turn = self.turn(picks)
        seat, traces, marks = self.plan.seat, [], []
        for course in turn.courses.values():
            if course.length:
                fatal = course.leaves == "left behind"
                traces.append(Trace("fatal" if fatal else "plan", (course.start[:2], course.end[:2]), seat))
                marks.append(course.start.at(course.end).ghost(seat))
        # With a unit in hand, its menus need the room.
        board = replace(scenes.scene(self.view, (), turn.layout, active=part), compact=bool(part))
        return board.under(Overlay(tuple(traces), tuple(marks)))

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
