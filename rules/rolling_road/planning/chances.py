"""True chances, for a player to read. `odds` has the rough values that the suggested plan goes by."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rules.core.board.prospects import chance_to
from rules.core.engine.combat import chance, to_wound
from rules.core.wording import percent
from rules.rolling_road.aiming import Aim, ball_of, charge_length
from rules.rolling_road.attacks import (
    BALL_HITS_ON,
    EXPLODES,
    Hit,
    blows,
    damage_bonus,
    melee_hit,
    save_against,
)
from rules.rolling_road.layout import Layout
from rules.rolling_road.planning.odds import fall_chance, passes, pierces
from rules.rolling_road.position import Position, guns_of, health, squad_of, vehicle_of
from rules.rolling_road.state import Terrain, Thing, Unit

Attack = tuple[int, Fraction, Hit]
"""How many tries, the chance that each hits, and the hit."""
SURE, _NEARLY, _GOOD_CHANCE = Fraction(1), 1 - 1e-12, 0.25


class Chances(NamedTuple):
    harm: float
    kill: float

    def __str__(self) -> str:
        if not self.harm:
            return "cannot harm it"
        harm, kill = chance_to(self.harm, "hurt"), chance_to(self.kill, "kill")
        return kill if percent(self.kill) == percent(self.harm) else f"{harm}, {kill}" if self.kill else harm

    def against(self, target: str) -> str:
        """In one figure: the kill, where that is worth hoping for."""
        kills = self.kill >= min(_GOOD_CHANCE, self.harm) > 0
        return chance_to(self.kill, f"kill {target}") if kills else chance_to(self.harm, f"hurt {target}")


class _Left(NamedTuple):
    """All that bears on whether the next hit destroys a target."""

    health: int
    guns: int = 0
    immobilised: bool = False


_GONE = _Left(0)


def chances(at: Position, target: Thing, attacks: Iterable[Attack]) -> Chances:
    start = _Left(health(at, target)[0])
    if isinstance(target, Unit) and vehicle_of(at, target):
        start = _Left(start.health, len(guns_of(at, target)), target.immobilised)
    # Alike attacks are pooled, and a run of them is one matrix raised to a power: a huge volley costs little more.
    tries = Counter[tuple[Fraction, Hit]]()
    for count, hits, hit in attacks:
        tries[hits, hit] += count
    states = [start, _GONE]
    places, moves = {start: 0, _GONE: 1}, []
    kinds = [(float(hits), hit) for hits, hit in tries]
    for place, left in enumerate(states):
        for number, (lands, hit) in enumerate(kinds if left.health else ()):
            for worse, odds in _outcomes(at, target, left, hit):
                key = worse if worse.health > 0 else _GONE
                if key not in places:
                    places[key] = len(states)
                    states.append(key)
                moves.append((number, place, places[key], lands * odds))
    return _spread(len(states), tuple(moves), tuple(tries.values()))


@lru_cache(maxsize=512)
def _spread(states: int, moves: tuple[tuple[int, int, int, float], ...], counts: tuple[int, ...]) -> Chances:
    """The options of a menu mostly meet the same attacks."""
    steps = np.tile(np.eye(states), (len(counts), 1, 1))
    for number, place, after, share in moves:
        steps[number, place, place] -= share
        steps[number, place, after] += share
    spread = np.eye(states)[0]
    for step, count in zip(steps, counts, strict=True):
        spread = spread @ np.linalg.matrix_power(step, count)
    # Rounding must not make a certainty of what is not one.
    return Chances(min(_NEARLY, 1 - float(spread[0])), min(_NEARLY, float(spread[1])))


def _outcomes(at: Position, target: Thing, left: _Left, hit: Hit) -> Iterator[tuple[_Left, float]]:
    """Each way that one hit can do harm."""
    squad = squad_of(at, target)
    unsaved = 1 - passes(save_against(squad, hit))
    if squad:
        outright = hit.strength >= 2 * squad.toughness
        lost = (left.health - 1) % squad.wounds + 1 if outright else 1
        yield _Left(left.health - lost), unsaved * passes(to_wound(hit.strength, squad.toughness))
        return
    dented = _Left(left.health - 1, left.guns, left.immobilised)
    yield dented, unsaved * (pierces(hit, 0) - pierces(hit))
    results = _results(dented, damage_bonus(at, target, hit), isinstance(target, Terrain))
    pierced = unsaved * pierces(hit)
    yield from ((worse, pierced * faces / 6) for worse, faces in results.items())


@lru_cache(maxsize=512)
def _results(left: _Left, bonus: int, terrain: bool) -> Counter[_Left]:
    """How many faces of the damage die leave it each way."""
    return Counter(_damaged(left, die + bonus, terrain=terrain) for die in range(1, 7))


def _damaged(left: _Left, result: int, *, terrain: bool) -> _Left:
    if result >= EXPLODES:
        return _GONE
    if result <= 3 or terrain:
        return left
    if result == 4 and left.guns:
        return left._replace(guns=left.guns - 1)
    return _Left(left.health - left.immobilised, left.guns, True)


def shots_of(*aims: Aim) -> list[Attack]:
    return [
        (shots, chance(aimed.hits_on, reroll=gun.twin_linked), hit)
        for aimed in aims
        for gun, shots, hit in aimed.volleys
    ]


def of_shots(at: Position, target: Thing, *aims: Aim) -> Chances:
    return chances(at, target, shots_of(*aims))


def of_ram(at: Position, unit: Unit, other: Thing, dealt: Hit, taken: Hit) -> str:
    risk = chances(at, unit, [(1, SURE, taken)]).harm
    return f"{chances(at, other, [(1, SURE, dealt)])}; {percent(risk)} harm to you"


def of_assault(layout: Layout, unit: Unit, target: Thing) -> str:
    at = layout.at
    if vehicle_of(at, unit):
        return str(chances(at, target, [(1, chance(BALL_HITS_ON), melee_hit(at, target, ball_of(at, unit)))]))
    if not unit.aboard:
        length = charge_length(layout, unit, target) or 0.0
        return f"{percent(Fraction(sum(die >= length for die in range(1, 7)), 6))} to reach"
    falls = fall_chance(at, unit)
    if at.state.passengers(target):
        return f"{percent(falls)} that one falls"
    count, need, hit = blows(at, unit, target, 1, charged=False)
    harm, kill = chances(at, target, [(count, chance(need), hit)])
    return f"{Chances((1 - falls) * harm, (1 - falls) * kill)}; {percent(falls)} that one falls"
