"""Sensible defaults for a round's dice. They use nothing secret."""

from cmath import rect
from math import dist, radians

from rules.core.board.scene import Point
from rules.core.board.shapes import rectangle
from rules.speed_freeks.combat import quarry
from rules.speed_freeks.position import Position, ground, profile_of, scenario_of
from rules.speed_freeks.state import MOST_VROOM, Vehicle

TRAIL = 3.5
"""About how far one Vroom die takes a vehicle."""


def _wanted_dice(at: Position, vehicle: Vehicle, action: list[Point]) -> float:
    scenario, profile = scenario_of(at), profile_of(at, vehicle)
    x, y, _ = vehicle.pose
    if scenario.course:
        return MOST_VROOM
    if scenario.scroll:
        # One runs for the head board, and the rest only have to keep off the tail board.
        runner = max(at.state.mob_of(vehicle.seat), key=lambda friend: friend.pose[0])
        if vehicle.id == runner.id and at.state.round > 1:
            return 4
        return 2.5 if x - profile.a < at.state.boards[0][2] + 4 else 1.5
    nearest = min((dist((x, y), place) for place in action), default=0)
    hurry = 0.6 if vehicle.seat == at.state.attacker else 0
    return hurry + min(2.4, 1.15 + max(0, nearest - 2 * profile.a - 6) / TRAIL / 5)


def usual_vroom(at: Position, mob: list[Vehicle]) -> int:
    """Where kills win, the guns get every die that they can use, and the enemy can come to them."""
    if scenario_of(at).victory == "kills":
        return len(mob) + (len(mob) <= 2 or at.state.round == 1)
    middle = rectangle(ground(at).bounds)
    return round(sum(_wanted_dice(at, vehicle, [(middle.x, middle.y)]) for vehicle in mob))


def vroom_shares(at: Position, vehicles: list[Vehicle], dice: int) -> list[int]:
    """Each spare die goes to whichever vehicle is shortest of what it could use."""
    shares, wanted = [1] * len(vehicles), []
    for vehicle in vehicles:
        targets = quarry(at, vehicle, obstacles=at.state.attacker == vehicle.seat)
        wanted.append(_wanted_dice(at, vehicle, [target.pose[:2] for target in targets]))
    for _ in range(dice - len(vehicles)):
        with_room = [index for index, share in enumerate(shares) if share < MOST_VROOM]
        shares[max(with_room, key=lambda index: wanted[index] - shares[index])] += 1
    return shares


def vroom_switch(at: Position, mob: list[Vehicle]) -> list[str]:
    """Who should give a die to whom, now that the enemies' dice show where they are going. Empty for nobody."""
    seat, short = mob[0].seat, {}
    action = [target.pose[:2] for target in at.state.standing_obstacles() if seat == at.state.attacker]
    for enemy in at.state.enemies_of(seat):
        end = complex(*enemy.pose[:2]) + rect(
            2 * profile_of(at, enemy).a + TRAIL * enemy.vroom, radians(enemy.pose[2])
        )
        action.append((end.real, end.imag))
    for vehicle in mob:
        short[vehicle.id] = _wanted_dice(at, vehicle, action) - vehicle.vroom
    givers, takers = [v.id for v in mob if v.vroom > 1], [v.id for v in mob if v.vroom < MOST_VROOM]
    if not givers or not takers:
        return []
    giver, taker = min(givers, key=short.__getitem__), max(takers, key=short.__getitem__)
    return [giver, taker] if short[taker] - short[giver] > 1 else []


def next_to_move(at: Position, vehicles: list[Vehicle]) -> Vehicle:
    """One with no friend waiting in its way, and the wagon last, when it can see where to aim."""

    def friends_ahead(vehicle: Vehicle) -> int:
        x, y, heading = vehicle.pose
        offsets = [complex(v.pose[0] - x, v.pose[1] - y) / rect(1, radians(heading)) for v in vehicles]
        return sum(1 < offset.real < 14 and abs(offset.imag) < 3 for offset in offsets)

    return min(vehicles, key=lambda v: (friends_ahead(v), profile_of(at, v).kind == "wagon"))
