"""What a split of the dice buys, and which to advise. Nothing secret is used."""

from cmath import rect
from collections.abc import Sequence
from itertools import pairwise, starmap
from math import dist, prod, radians
from random import Random

import numpy as np

from rules.core.board.batch import headings, places
from rules.core.board.prospects import chance_of, chance_to
from rules.core.board.shapes import Shape
from rules.core.engine.decisions import Preset, Split
from rules.core.model import Seat
from rules.core.wording import counted
from rules.speed_freeks import odds
from rules.speed_freeks.advice import TRAIL, usual_vroom, vroom_shares
from rules.speed_freeks.planning.reach import Bearing, stops
from rules.speed_freeks.position import Position, ground, penalty, profile_of, scenario_of, shape_of
from rules.speed_freeks.scenarios.victory import laps
from rules.speed_freeks.state import MOST_VROOM, Vehicle

_GOOD_RUN = 40
"""Inches that five lucky Vroom dice can cover."""
_ON_TARGET = 0.7
"""Of the guns that could be brought to bear on where the enemy is heading, the share that do find a target."""


def _rivals(at: Position, seat: Seat) -> list[Vehicle]:
    """With those that gave up in this round, so that a concession does not change a split already locked in."""
    state = at.state
    return [
        vehicle
        for vehicle in state.vehicles.values()
        if vehicle.seat != seat and (vehicle.standing or vehicle.id in state.just_conceded)
    ]


def _heading_for(at: Position, vehicle: Vehicle) -> Shape:
    base, (west, south, east, north) = shape_of(at, vehicle), ground(at).bounds
    trails = MOST_VROOM if scenario_of(at).course else 1
    end = complex(base.x, base.y) + rect(2 * base.a + TRAIL * trails, radians(base.heading))
    return base.at((min(max(end.real, west), east), min(max(end.imag, south), north), base.heading))


def _guns_in_reach(
    at: Position, mob: Sequence[Vehicle], shares: Sequence[int], targets: Sequence[Shape]
) -> int:
    if not targets:
        return 0
    total, centres, facings = 0, places(targets)[:, None], headings(targets)[:, None]
    smallest = min(targets, key=lambda shape: shape.a)
    for vehicle, dice in zip(mob, shares, strict=True):
        z, u = stops(at, vehicle, dice, ground(at))
        seen = Bearing(centres - z, u, facings, shape_of(at, vehicle), smallest)
        bearing = [seen.within(gun.arcs, gun.range).any(axis=0) for gun in profile_of(at, vehicle).guns]
        total += int(np.sum(bearing, axis=0).max()) if bearing else 0
    return total


def likely_guns(at: Position, seat: Seat, vroom: int) -> int:
    mob, targets = at.state.mob_of(seat), [_heading_for(at, rival) for rival in _rivals(at, seat)]
    targets += [
        shape_of(at, obstacle) for obstacle in at.state.standing_obstacles() if seat == at.state.attacker
    ]
    return round(_ON_TARGET * _guns_in_reach(at, mob, vroom_shares(at, mob, vroom), targets))


def finish_in_reach(at: Position, seat: Seat) -> bool:
    """Whether it and a rival could both finish a race in this round, so that the first to move may win."""
    course = scenario_of(at).course
    if not course:
        return False

    def nearly_home(vehicle: Vehicle) -> bool:
        left = (course.steps * laps(at))[vehicle.passed :]
        inches = sum(starmap(dist, pairwise([vehicle.pose[:2], *left]))) - course.reach * (len(left) + 1)
        return inches < _GOOD_RUN

    return any(map(nearly_home, at.state.mob_of(seat))) and any(map(nearly_home, _rivals(at, seat)))


def advised(at: Position, seat: Seat) -> tuple[int, int]:
    """Cunning and Vroom.

    Going first matters at a finish, and when guns will bear, since a wrecked vehicle never fires. Its price is
    that the enemy moves knowing where you have stopped.
    """
    state, mob, scenario = at.state, at.state.mob_of(seat), scenario_of(at)
    pool, rivals = state.pool(seat), _rivals(at, seat)
    vroom = max(len(mob), min(usual_vroom(at, mob), MOST_VROOM * len(mob), pool - 2))
    if finish_in_reach(at, seat):
        return min(3, pool - vroom), vroom
    racing = scenario.course or scenario.scroll
    # Nobody falls to one volley until someone is hurt, and a defender does better to see where the attack goes.
    if not racing and (state.attacker not in (None, seat) or not any(v.damage for v in (*mob, *rivals))):
        return 0, vroom
    guns = _guns_in_reach(at, mob, vroom_shares(at, mob, vroom), [_heading_for(at, one) for one in rivals])
    if racing and guns and pool - vroom - guns >= 4:
        return 2, vroom
    return int(bool(guns) and pool - vroom > 2), vroom


def split_presets(at: Position, seat: Seat) -> list[Preset]:
    """Cunning, Vroom and Shooting. The first is the default."""
    pool, least = at.state.pool(seat), len(at.state.mob_of(seat))
    most, (cunning, vroom) = min(pool, MOST_VROOM * least), advised(at, seat)
    plans = {
        (cunning, vroom): "Advised",
        (0, most): "Flat out",
        (0, least): "More dakka",
        (min(3, pool - least), max(least, min(vroom, pool - 5))): "Go first",
    }
    plans[cunning, vroom] = "Advised"
    return [Preset(label=label, counts=[*plan, pool - sum(plan)]) for plan, label in plans.items()]


def varied(counts: Sequence[int], rng: Random) -> str:
    """This split, or one a die away, so that a rival cannot foretell its bid for the initiative."""
    cunning, vroom, shooting = counts
    shift = rng.choice([0, 0, 0, *[-1] * (cunning > 0), *[1] * (shooting > 1)])
    return Split.write([cunning + shift, vroom, shooting - shift])


def stall_chance(at: Position, vehicle: Vehicle, dice: int) -> float:
    """Before any re-roll or boost."""
    engine = penalty(at, vehicle, "engine")
    return float(sum(chance for points, chance in odds.points(dice).items() if points <= engine))


def split_buys(at: Position, seat: Seat, counts: Sequence[int]) -> list[str]:
    state, mob, (cunning, vroom, shooting) = at.state, at.state.mob_of(seat), counts
    rivals = len(state.in_play()) - 1
    bonus = int(seat == state.attacker) * 2 - 1 if state.round == 1 and state.attacker is not None else 0
    first = chance_to(float(odds.first_chance(cunning, rivals, bonus)), "go first, against 1 die")
    used = max(len(mob), min(vroom, MOST_VROOM * len(mob)))
    shares = list(zip(mob, vroom_shares(at, mob, used), strict=True))
    inches = sorted({round(2 * profile_of(at, vehicle).a + TRAIL * dice) for vehicle, dice in shares})
    reach = f'{inches[0]}–{inches[-1]}"' if len(inches) > 1 else f'{inches[0]}"'
    stall = 1 - prod(1 - stall_chance(at, vehicle, dice) for vehicle, dice in shares)
    driving = [f"about {reach}", *chance_of(stall, "that one stalls" if len(mob) > 1 else "stall")]
    guns = likely_guns(at, seat, used)
    firing = f"about {counted(guns, 'gun')} on target" if guns else "no target likely"
    return [
        first if cunning else "first only if nobody takes any",
        ", ".join([*driving, *[f"{vroom - used} wasted"] * (vroom > used)]),
        f"{firing}, {shooting or 'none'} can fire" if shooting < guns else firing,
    ]
