"""Who can shoot at what, and how likely it is to hurt."""

from dataclasses import dataclass
from fractions import Fraction

from rules.core.board.sight import in_arcs
from rules.core.carry.crews import Arm
from rules.core.engine.combat import chance, to_hit
from rules.pit_race.content.components import LOCATIONS, Location, ShotProfile
from rules.pit_race.content.traits import Moment
from rules.pit_race.phases.injuries import wound_needed
from rules.pit_race.position import (
    Position,
    Target,
    added,
    apart,
    armour_of,
    chassis_of,
    fitted,
    foes_of,
    in_pit,
    key_of,
    knack,
    shape_of,
    weapons_of,
)
from rules.pit_race.state import Body, Car

FIXED = -1
"""The place of a vehicle's own gun among a gunner's weapons."""
SUSTAINED = (1, 1, 2, 2, 3, 0)
_WORTH: dict[Location, float] = {
    "wheels": 2,
    "engine": 1.9,
    "driver": 1,
    "crew": 0.5,
    "gun": 0.4,
    "gubbinz": 0.1,
}


@dataclass(frozen=True)
class Volley:
    at: Position
    firer: Body
    place: int
    arm: Arm
    shot: ShotProfile
    target: Target
    distance: float

    @property
    def key(self) -> str:
        return f"{self.place + 1}:{key_of(self.target)}"

    @property
    def name(self) -> str:
        return self.at.content.weapons[self.arm.key].name

    def edge(self, moment: Moment) -> int:
        return added(self.at, [*self.arm.traits, *self.firer.fighter.traits], moment)

    @property
    def in_range(self) -> bool:
        thrown = self.firer.fighter.stats.s + self.edge("throw") if self.shot.thrown else 0
        return self.distance <= self.shot.long + self.edge("range") + thrown

    @property
    def can_hit(self) -> bool:
        """A net or bolas is only for a warrior who is up and free."""
        foe = self.target
        catchable = isinstance(foe, Body) and foe.seat is not None and foe.up and not foe.entangled
        return (catchable or not self.shot.entangles) and self.in_range and bool(chance(self.need))

    @property
    def need(self) -> int:
        if self.shot.flame:
            return 1
        at, firer, target = self.at, self.firer, self.target
        modifier = self.shot.to_hit[self.distance > self.shot.short] + self.edge("aim")
        modifier -= target.thrusted if isinstance(target, Car) else knack(at, target, "hard-to-hit")
        if firer.host is not None:
            ride = at.state.cars[firer.host]
            steady_hand = self.place != FIXED and self.edge("on-the-move")
            modifier -= (
                (ride.thrusted and not steady_hand)
                + ride.shaken
                + ride.moved * fitted(at, ride, "rough-ride")
            )
        return to_hit(firer.fighter.stats.bs - firer.flesh_wounds, modifier)

    @property
    def strength(self) -> int:
        return self.shot.strength + self.edge("strength")

    @property
    def sustained(self) -> int:
        return self.shot.sustained + self.edge("sustained")

    def _harms(self, location: Location | None) -> Fraction:
        if self.shot.entangles:
            return Fraction(1)
        strength = self.strength + 3 * self.shot.strength_die
        if isinstance(self.target, Body):
            return chance(wound_needed(self.at, self.target, strength))
        if location is None:
            return sum((self._harms(one) for one in LOCATIONS), Fraction(0)) / len(LOCATIONS)
        need = armour_of(self.at, self.target, location) - strength
        return chance(need) if need <= 6 else Fraction(0)

    @property
    def location(self) -> Location | None:
        """The one that a firer who may pick would pick."""
        if isinstance(self.target, Car) and self.edge("pick-location"):
            return max(_WORTH, key=lambda location: _WORTH[location] * self._harms(location))
        return None

    @property
    def harms(self) -> float:
        """The hits that can be expected to wound or penetrate."""
        shots = self.sustained * sum(SUSTAINED) / 6 or 1
        return shots * float(chance(self.need) * self._harms(self.location))

    @property
    def worth(self) -> float:
        """Stopping a vehicle wins races, and someone who is down can wait."""
        weight = 1 if isinstance(self.target, Car) else 0.4 if self.target.up else 0.05
        return weight * self.harms * (1 + self.shot.damage_die) / 2


def guns_of(at: Position, body: Body) -> dict[int, Arm]:
    if body.host is not None:
        car = at.state.cars[body.host]
        if body.id == car.gunner and car.motor.gun and not car.jammed:
            return {FIXED: car.motor.gun}
        if body.id == car.driver:
            return {}
    if body.moved == "ran" and not knack(at, body, "on-the-move"):
        return {}
    return {place: body.fighter.weapons[place] for place in weapons_of(at, body) if place not in body.empty}


def can_act(at: Position, body: Body) -> bool:
    placed = body.where in ("aboard", "foot") and not body.boarder and not in_pit(at, body)
    return placed and body.up and not body.dazed and not body.burning


def in_sight(at: Position, body: Body, only: Target | None = None) -> list[Target]:
    here, foes = shape_of(at, body)[:2], [foe for foe in foes_of(at, body) if only is None or foe is only]
    return [foe for foe in foes if not at.content.track.hides(here, shape_of(at, foe)[:2])]


def volleys(at: Position, body: Body, only: Target | None = None) -> list[Volley]:
    """Every shot that he could take and that could hit, at any foe or `only` at one, the best first."""
    if not can_act(at, body) or not (guns := guns_of(at, body)):
        return []
    targets = in_sight(at, body, only)
    if body.host is not None and chassis_of(at, at.state.cars[body.host]).seats == 1:
        targets = [foe for foe in targets if in_arcs(shape_of(at, body), shape_of(at, foe), ["front"])]
    found = []
    for place, arm in guns.items():
        weapon = at.content.weapons.get(arm.key)
        if weapon and weapon.shot and not (weapon.shot.reloads and body.reloading == at.state.round):
            found += [Volley(at, body, place, arm, weapon.shot, foe, apart(at, body, foe)) for foe in targets]
    found = [one for one in found if one.can_hit]
    return sorted(found, key=lambda one: -one.worth) if len(found) > 1 else found
