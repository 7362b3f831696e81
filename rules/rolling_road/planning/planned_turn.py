"""What a plan that moves units comes to: where each ends, and what each stands to win and to lose."""

from dataclasses import replace
from functools import cached_property

from rules.core.board.prospects import Prospect, chance_to
from rules.core.engine.decisions import Part, Picks, Plan
from rules.core.engine.plans import Review
from rules.core.wording import listed
from rules.rolling_road import moves
from rules.rolling_road.aiming import Aim, aim, assault_targets, can_assault, can_fire
from rules.rolling_road.layout import Layout, Passage
from rules.rolling_road.moves import Move
from rules.rolling_road.orders import AUTO
from rules.rolling_road.planning import danger
from rules.rolling_road.planning.chances import of_assault, of_shots
from rules.rolling_road.planning.choices import BEST, FLAT_OUT, GUNS
from rules.rolling_road.planning.odds import best_shot
from rules.rolling_road.planning.outcomes import Told, outcome
from rules.rolling_road.position import Position, movers, party
from rules.rolling_road.state import Leg, Thing, Unit


def moves_in(at: Position, picks: Picks, leg: Leg) -> dict[str, Move]:
    """In the order that they are made."""
    able = [unit for unit in movers(at, at.state.active) if unit.id in picks]
    return {unit.id: moves.read(picks[unit.id], unit.speed, brakes=leg != "hop") for unit in able}


class PlannedTurn:
    """So that it fits a phone, a unit whose orders are as suggested is told briefly, and a changed one in full."""

    def __init__(self, at: Position, plan: Plan, picks: Picks, leg: Leg, *, brief: bool = False) -> None:
        self.at, self.plan, self.picks, self.leg = at, plan, picks, leg
        self.layout = Layout(at)
        self.courses: dict[str, Passage] = {}
        self._told: dict[str, Told] = {}
        self._usual = [
            p.key for p in plan.parts if brief or all(picks[c.key] == c.default for c in p.choices)
        ]
        self._racing = [part.key for part in plan.parts if picks.get(part.key + GUNS) == FLAT_OUT]
        for key, move in moves_in(at, picks, leg).items():
            unit, more, usual = at.state.units[key], key in self._racing, key in self._usual
            course = self.courses[key] = self.layout.course(unit, move)
            deeds, hazards = outcome(self.layout, unit, move, course, leg, more_to_come=more, brief=usual)
            # The picture shows the way that it goes.
            label = (
                f'{move.distance:g}"' if usual and move.distance and abs(move.bearing) < 90 else move.label
            )
            self._told[key] = Told([label, *deeds], hazards)
            self.layout.put(unit, course)

    @cached_property
    def prospects(self) -> dict[str, Prospect]:
        return {part.key: self.prospect(part) for part in self.plan.parts}

    @cached_property
    def _later(self) -> Layout:
        return danger.enemys_turn(self.layout, self._racing)

    def prospect(self, part: Part, *, with_move: bool = True) -> Prospect:
        unit, racing = self.at.state.units[part.key], part.key in self._racing
        deeds, hazards = self._told.get(unit.id, Told([], []))
        gain = " · ".join([*deeds[not with_move :], *self._afterwards(unit, part)]) or "clear road"
        risks = danger.prospect(
            self.layout, self._later, unit, self.courses.get(unit.id), self.leg, racing=racing
        )
        return replace(risks, gain=gain, mishaps=tuple(hazards))

    def review(self) -> Review:
        """Units that just race on as suggested share a line."""
        prospects = self.prospects
        plain = [key for key in self._racing if key in self._usual and len(self._told[key].deeds) == 1]
        plain = [key for key in plain if not prospects[key].wreck]
        together = plain if len(plain) > 1 else []
        lines = [f"**{' '.join(together)}** {self._together(together)}"] if together else []
        lines += [f"**{key}** {stakes}" for key, stakes in prospects.items() if key not in together]
        # A unit that can only drift is lost whatever the plan, so only those that move are warned of.
        if doomed := [key for key in self.courses if prospects[key].wreck == 1]:
            return Review(lines, warning=f"{listed(doomed)} would be lost off the back.")
        rash = [f"{key}: {prospects[key].warning}" for key in self.courses if prospects[key].reckless]
        return Review(lines, warning=" ".join(rash))

    def _together(self, keys: list[str]) -> str:
        """Those with terrain to dodge, and the one in most danger."""
        dodging = [key for key in keys if self.prospects[key].mishaps]
        key, worst = max(
            ((key, self.prospects[key]) for key in keys),
            key=lambda pair: (pair[1].lost, bool(pair[1].attackers), pair[1].reachers),
        )
        risks = [f"{listed(dodging)} must dodge"] if dodging else []
        if worst.lost:
            risks.append(f"{key} {chance_to(worst.lost, 'be lost')}")
        elif worst.attackers or worst.reachers or not dodging:
            risks += replace(worst, mishaps=()).risks
        return " · ".join(["flat out", *risks])

    def _afterwards(self, unit: Unit, part: Part) -> list[str]:
        """What it does once it has moved."""
        said = []
        for choice in part.choices if unit.id in self.layout.shapes else ():
            pick = self.picks[choice.key]
            if choice.key == unit.id or pick == AUTO:
                continue
            label, target = next(o.label for o in choice.options if o.key == pick), self.at.state.find(pick)
            deed = label[0].lower() + label[1:]
            if choice.key.endswith(GUNS) and (pick == BEST or target):
                said.append(self._shots(unit, target))
            else:
                said.append(f"{deed} ({self._assault(unit, target)})" if target else deed)
            if pick == FLAT_OUT:
                break
        return said

    def _shots(self, carrier: Unit, named: Thing | None) -> str:
        aims: dict[str, tuple[Thing, list[Aim]]] = {}
        for unit in (unit for unit in party(self.at, carrier) if can_fire(self.at, unit)):
            target = named if named and aim(self.layout, unit, named) else best_shot(self.layout, unit)[1]
            if target and (aimed := aim(self.layout, unit, target)):
                aims.setdefault(target.id, (target, []))[1].append(aimed)
        odds = {key: of_shots(self.at, target, *fired) for key, (target, fired) in aims.items()}
        if carrier.id in self._usual or not odds:
            said = ", ".join(chances.against(key) for key, chances in odds.items()) or "no shot"
        else:
            said = f"shoot {listed(f'{key} ({chances})' for key, chances in odds.items())}"
        return f"{named.id} is out of reach: {said}" if named and named.id not in aims else said

    def _assault(self, carrier: Unit, target: Thing) -> str:
        for unit in reversed(party(self.at, carrier)):
            if can_assault(self.at, unit) and target in assault_targets(self.layout, unit):
                return of_assault(self.layout, unit, target)
        return "out of reach"
