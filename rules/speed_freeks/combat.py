"""Who can attack whom, with what dice and what prospects. Nothing here changes the battle."""

from collections.abc import Sequence
from fractions import Fraction

from rules.core.board.shapes import Shape, dot, touch_point, within
from rules.core.board.sight import arcs_holding, in_arcs, in_sight
from rules.core.wording import percent
from rules.speed_freeks import odds
from rules.speed_freeks.odds import Attack, Odds
from rules.speed_freeks.position import Position, Solid, penalty, profile_of, scenario_of, shape_of
from rules.speed_freeks.profile import Trap, Weapon
from rules.speed_freeks.settings import ALL_BLOCK_SIGHT, RAMMER_SAFE, agreed
from rules.speed_freeks.state import OBSTACLE_ARMOUR, Obstacle, Target, Vehicle

FIGHT_REACH = 2.0


def quarry(at: Position, vehicle: Vehicle, obstacles: bool | None = None) -> list[Target]:
    """What it may attack. Unless told, obstacles count if its mob has opted in (SF-OBS-2)."""
    if obstacles is None:
        obstacles = at.state.mobs[vehicle.seat].targets_obstacles
    return [*at.state.enemies_of(vehicle.seat), *(at.state.standing_obstacles() if obstacles else [])]


def gun_targets(at: Position, shooter: Vehicle, gun: Weapon, among: Sequence[Target]) -> list[Target]:
    return _targets_by_gun(at, shooter, [gun], among).get(0, [])


def _targets_by_gun(
    at: Position, shooter: Vehicle, guns: Sequence[Weapon], among: Sequence[Target]
) -> dict[int, list[Target]]:
    """SF-SHO-1."""
    base, shapes = shape_of(at, shooter), [(target, shape_of(at, target)) for target in among]
    found: dict[int, list[Target]] = {}
    for place, gun in enumerate(guns):
        for target, shape in shapes:
            if (
                within(base, shape, gun.range)
                and in_arcs(base, shape, gun.arcs)
                and (not gun.needs_sight or in_sight(base, shape, _blockers(at, shooter, target)))
            ):
                found.setdefault(place, []).append(target)
    return found


def _blockers(at: Position, shooter: Vehicle, target: Target) -> list[Shape]:
    things: list[Solid] = [f for f in at.state.terrain if at.content.scenery[f.scenery].tall]
    if agreed(at.state, ALL_BLOCK_SIGHT):
        things += [thing for thing in at.state.standing() if thing.id not in (shooter.id, target.id)]
    return [shape_of(at, thing) for thing in things]


def loaded_guns(at: Position, shooter: Vehicle, among: Sequence[Target]) -> dict[int, list[Target]]:
    """The targets of each gun that has any, by its place on the datasheet."""
    return _targets_by_gun(at, shooter, profile_of(at, shooter).guns, among)


def fight_targets(at: Position, fighter: Vehicle, among: Sequence[Target]) -> list[Target]:
    base = shape_of(at, fighter)
    return [target for target in among if within(base, shape_of(at, target), FIGHT_REACH)]


def in_trap(at: Position, owner: Vehicle, trap: Trap, victim: Vehicle) -> bool:
    base, shape = shape_of(at, owner), shape_of(at, victim)
    near = trap.key not in owner.spent and within(base, shape, trap.reach)
    return near and in_arcs(base, shape, trap.arcs)


def _defence(at: Position, target: Target) -> tuple[int, int]:
    if isinstance(target, Obstacle):
        return OBSTACLE_ARMOUR, 0
    profile = profile_of(at, target)
    return profile.armour, profile.defence_rerolls


def volley(at: Position, shooter: Vehicle, gun: Weapon, target: Target, dice: int) -> Attack:
    """With `dice` Shooting dice on the gun."""
    armour, defence_rerolls = _defence(at, target)
    for beyond, more in profile_of(at, target).cover if isinstance(target, Vehicle) else ():
        armour += 0 if within(shape_of(at, shooter), shape_of(at, target), beyond) else more
    shots = max(1, gun.shots - penalty(at, shooter, "jam"))
    stars = profile_of(at, shooter).rerolls_stars
    return Attack(shots, armour, dice - 1 + gun.rerolls, stars, defence_rerolls, gun.damage)


def blow(at: Position, fighter: Vehicle, target: Target) -> Attack:
    profile, (armour, defence_rerolls) = profile_of(at, fighter), _defence(at, target)
    return Attack(profile.melee, armour, profile.melee_rerolls, defence_rerolls=defence_rerolls)


def collision_dice(at: Position, mover: Vehicle, other: Solid, spun: bool) -> tuple[int, int, bool]:
    """The dice against the mover and against the other, and whether it is head-on."""
    base, shape = shape_of(at, mover), shape_of(at, other)
    point = dot(touch_point(base, shape))
    parties, arcs = (mover, other), (arcs_holding(base, point), arcs_holding(shape, point))
    head_on = isinstance(other, Vehicle) and all("front" in sides for sides in arcs)
    against = [3, 3] if head_on else [0, 3] if agreed(at.state, RAMMER_SAFE) else [1, 2]
    if spun:
        against.reverse()
    for side, party in enumerate(parties):
        if isinstance(party, Vehicle):
            profile = profile_of(at, party)
            against[side] -= profile.padding
            for spikes in profile.spikes:
                if set(spikes.arcs) & set(arcs[side]) and (not spikes.as_mover or not (side or spun)):
                    against[1 - side] += spikes.dice
    return max(0, against[0]), max(0, against[1]) if isinstance(other, Target) else 0, head_on


def prospects(at: Position, target: Target, due: Odds) -> tuple[Fraction, Fraction]:
    """The chances that these cards hurt the target, and that they destroy it."""
    if isinstance(target, Obstacle):
        return 1 - due[0], sum((p for cards, p in due.items() if cards >= target.health), Fraction())
    drawn = odds.after_dodges(due) if profile_of(at, target).dodges else due
    return 1 - drawn[0], odds.kill_chance(drawn, target.health, _pile(at))


def lethality(at: Position, target: Target, most: int) -> Sequence[float]:
    """The chance that each number of cards due, below `most`, destroys it."""
    if isinstance(target, Obstacle):
        return [float(cards >= target.health) for cards in range(most)]
    return odds.deadliness(most, target.health, _pile(at), profile_of(at, target).dodges)


def _pile(at: Position) -> odds.Pile:
    sorts: dict[tuple[int, bool], tuple[int, int]] = {}
    for key, card in at.content.cards.items():
        deck, discards = sorts.get(sort := (card.damage, bool(card.effect)), (0, 0))
        sorts[sort] = deck + at.state.deck.get(key, 0), discards + at.state.discards.get(key, 0)
    return tuple((*sort, *counts) for sort, counts in sorts.items())


def odds_words(at: Position, target: Target, due: Odds) -> str:
    hurt, kill = prospects(at, target, due)
    return f"{percent(hurt)} to hurt" + (f", {percent(kill)} to destroy" if kill else "")


def worth(at: Position, seat: int, target: Target) -> float:
    """Roughly what one card on this target does for this seat."""
    if isinstance(target, Obstacle):
        return 4.0 + 2.4 * target.damage if seat == at.state.attacker else 0.01
    return 1 + 1.5 / target.health


def promise(at: Position, seat: int, target: Target, attack: Attack) -> float:
    """Roughly what an attack is worth, to rank it against others."""
    return min(odds.mean_cards(attack), target.health) * worth(at, seat, target)


def kill_points(at: Position, vehicle: Vehicle) -> int:
    scenario = scenario_of(at)
    if scenario.victory != "kills":
        return 0
    return scenario.bike_points if profile_of(at, vehicle).kind == "bike" else scenario.wagon_points
