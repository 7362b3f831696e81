"""What can be looked up about a battle, by the rules and by anyone who has a view of it."""

from functools import lru_cache

from rules.core.board.ground import Ground, ground_of
from rules.core.board.scene import Stance
from rules.core.board.shapes import Shape
from rules.core.engine.table import Table, View
from rules.speed_freeks.content.abilities import Ability
from rules.speed_freeks.content.components import CardEffect
from rules.speed_freeks.content.model import Content
from rules.speed_freeks.content.scenario import Scenario
from rules.speed_freeks.profile import VehicleProfile, Weapon
from rules.speed_freeks.state import BattleState, GroundFeature, KeptCard, Vehicle

Battle = Table[BattleState, Content]
BattleView = View[BattleState, Content]
Position = Battle | BattleView
Solid = Vehicle | GroundFeature


def scenario_of(at: Position) -> Scenario:
    return at.content.scenario(at.state.mode)


def ground(at: Position) -> Ground:
    return ground_of(tuple(at.state.boards))


def profile_of(at: Position, vehicle: Vehicle) -> VehicleProfile:
    """Shared between like vehicles: do not change it."""
    return _profile(at.content, vehicle.sheet, tuple(vehicle.jobs), at.state.mobs[vehicle.seat].clan)


def abilities_of(content: Content, sheet: str, jobs: tuple[str, ...], clan: str | None) -> dict[str, Ability]:
    return {
        **{f"ability {key}": content.abilities[key] for key in content.sheets[sheet].abilities},
        **({f"clan {clan}": content.clans[clan]} if clan else {}),
        **{f"job {key}": content.jobs[key] for key in jobs},
    }


@lru_cache(maxsize=1024)
def _profile(content: Content, sheet_key: str, jobs: tuple[str, ...], clan: str | None) -> VehicleProfile:
    sheet = content.sheets[sheet_key]
    base = content.bases[sheet.kind]
    stats = sheet.model_dump(include={"name", "kind", "armour", "hits", "melee", "driving", "blast"})
    guns = [_weapon(content, key) for key in sheet.guns]
    profile = VehicleProfile(**stats, a=base.length / 2, b=base.width / 2, guns=guns)
    for key, ability in abilities_of(content, sheet_key, jobs, clan).items():
        ability.attach(profile, key)
    return profile


def _weapon(content: Content, key: str) -> Weapon:
    gun = content.guns[key]
    weapon = Weapon(key, gun.name, gun.arcs, gun.range, gun.shots, gun.damage)
    for ability in gun.abilities:
        content.gun_abilities[ability].attach(weapon)
    return weapon


def shape_of(at: Position, thing: Solid) -> Shape:
    # Pydantic's `isinstance` is slow to say no, and searches ask this hundreds of times.
    if type(thing) is Vehicle:
        return _base(at.content, thing.sheet, thing.pose)
    assert isinstance(thing, GroundFeature)
    return _footprint(at.content, thing.scenery, thing.pose)


@lru_cache(maxsize=256)
def _base(content: Content, sheet: str, pose: Stance) -> Shape:
    base = content.bases[content.sheets[sheet].kind]
    return Shape(*pose, base.length / 2, base.width / 2, True)


_footprint = lru_cache(maxsize=256)(Content.footprint)


def name_of(at: Position, thing: Solid) -> str:
    entry = (
        at.content.scenery[thing.scenery]
        if isinstance(thing, GroundFeature)
        else at.content.sheets[thing.sheet]
    )
    return f"{thing.id} {entry.name}"


def solids_round(at: Position, thing: Solid) -> list[Solid]:
    return [other for other in (*at.state.standing(), *at.state.terrain) if other.id != thing.id]


def kept_with(at: Position, vehicle: Vehicle, effect: CardEffect) -> list[KeptCard]:
    cards = at.content.cards
    return [kept for kept in vehicle.kept if (cards[kept.card].effect if kept.card else "fire") == effect]


def kept_name(at: Position, kept: KeptCard) -> str:
    return at.content.cards[kept.card].name if kept.card else "Fire token"


def penalty(at: Position, vehicle: Vehicle, effect: CardEffect) -> int:
    return sum(at.content.cards[kept.card].penalty for kept in kept_with(at, vehicle, effect) if kept.card)


def yet_to_move(at: Position, vehicle: Vehicle) -> bool:
    """Whether it moves before it next attacks."""
    before_moves = any(step.kind in ("start_vroom", "assign_vroom") for step in at.state.stack)
    return before_moves or at.state.phase == "Set-up" or vehicle.vroom > 0 or vehicle.points > 0
