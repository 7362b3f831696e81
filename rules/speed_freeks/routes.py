"""What a route is, which are legal, and the path that one makes (C-3)."""

from cmath import phase
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import degrees, hypot, radians, sqrt
from typing import NamedTuple

from rules.core.board.paths import Leg, Path
from rules.core.wording import counted
from rules.speed_freeks.content.model import Content
from rules.speed_freeks.odds import spin_chance
from rules.speed_freeks.position import Position, penalty, profile_of
from rules.speed_freeks.settings import NOSE_ON_END, REVERSE_THEN_ON, SKIDS_TEST, STOP_SHORT, agreed
from rules.speed_freeks.state import Vehicle

LEFT, RIGHT = 1, -1
SIDES = {LEFT: " left", RIGHT: " right", 0: ""}
SKID = 45
TEST_MODIFIERS = {"basic": 0, "reverse": 0, "spe": 1, "klass": 2}


class Laid(NamedTuple):
    trail: str
    side: int = 0

    def __str__(self) -> str:
        return self.trail + SIDES[self.side]


@dataclass(frozen=True)
class Route:
    trails: tuple[Laid, ...] = ()
    skid: int = 0
    tunnel: bool = False
    boosts: int = 0

    def plus(self, laid: Laid) -> "Route":
        return replace(self, trails=(*self.trails, laid))

    def __str__(self) -> str:
        """As a player would type it."""
        first = (
            ["tunnel"] * self.tunnel + ["extra"] * self.boosts + [f"skid{SIDES[self.skid]}"] * abs(self.skid)
        )
        return ", ".join([*first, *map(str, self.trails)])


class Kit:
    """The trails and tricks that a vehicle has for the move that it has just rolled."""

    def __init__(self, at: Position, vehicle: Vehicle) -> None:
        self.at, self.vehicle = at, vehicle
        self.profile = profile = profile_of(at, vehicle)
        self.trails = {key: trail for key, trail in at.content.trails.items() if trail.count}
        self.boosts = [boost for boost in profile.boosts if boost.key not in vehicle.spent]
        self.tunnels = [t for t in profile.tunnels if vehicle.bolt and t.key not in vehicle.spent]
        self.pieces = [
            Laid(key, side) for key, t in self.trails.items() for side in ((LEFT, RIGHT) if t.turns else (0,))
        ]
        self._spent = Counter(at.state.mobs[vehicle.seat].trails_spent)
        self._nose_on_end = agreed(at.state, NOSE_ON_END)
        self._lead = profile.a if self._nose_on_end else 0

    # Which routes are legal

    def kind(self, laid: Laid) -> str:
        return self.trails[laid.trail].kind

    def lengths(self, boosts: int) -> range:
        """How many trails make a whole route."""
        most = self.vehicle.points + sum(boost.points for boost in self.boosts[:boosts])
        return range(1 if agreed(self.at.state, STOP_SHORT) else max(1, most - self.profile.brakes), most + 1)

    def left(self, trail: str) -> int:
        """Pieces that it can lay without borrowing one that the mob has spent."""
        if self.trails[trail].kind == "klass":
            return int(self.vehicle.bolt and not self.vehicle.klass_spent)
        return max(0, self.trails[trail].count - self._spent[trail])

    def borrowed(self, route: Route) -> int:
        """Spent Spé trails that the mob will have laid again this round."""
        laid = self._spent + Counter(piece.trail for piece in route.trails if self.kind(piece) == "spe")
        return sum(max(0, count - self.trails[trail].count) for trail, count in laid.items())

    def fault(self, route: Route) -> str | None:
        """Why this is not even the start of a legal route."""
        name, kinds = self.vehicle.id, [self.kind(laid) for laid in route.trails]
        if route.tunnel and not self.tunnels:
            return f"{name} cannot tunnel now: that takes the ability, unspent, and a bolt in the roll."
        if route.boosts > len(self.boosts):
            return f"{name} has no ability left that gives extra trails."
        if len(kinds) > (most := self.lengths(route.boosts)[-1]):
            return f"{name} can lay {counted(most, 'trail')}, and that is {len(kinds)}."
        if "reverse" in kinds[1:]:
            return "A reverse must be the first trail."
        if "klass" in kinds and (self.vehicle.klass_spent or kinds.count("klass") > 1):
            return "A vehicle gets only one Klass trail a battle."
        if "klass" in kinds and not self.vehicle.bolt:
            return (
                f"A Klass trail such as {route.trails[kinds.index('klass')].trail} needs a bolt in the roll."
            )
        counts = Counter(laid.trail for laid in route.trails)
        for trail, count in counts.items():
            if count > self.trails[trail].count:
                return f"Your set has only {counted(self.trails[trail].count, f'{trail} trail')}."
        again = [trail for trail, count in counts.items() if count > self.left(trail)]
        if again and self.borrowed(route) > self.profile.spare_trails:
            return f"Your mob has already spent its {again[0]} this round: each Spé trail works once a round."
        return None

    def spare_basics(self, route: Route) -> list[Laid]:
        used = Counter(laid.trail for laid in route.trails)
        basics = [laid for laid in self.pieces if self.kind(laid) == "basic" and laid.side != RIGHT]
        return [laid for laid in basics for _ in range(self.trails[laid.trail].count - used[laid.trail])]

    def whole(self, route: Route) -> bool:
        """R-10."""
        return len(route.trails) in self.lengths(route.boosts) or not self.spare_basics(route)

    def filled(self, route: Route) -> Route:
        """Made whole with basic trails (R-12)."""
        wanted = self.lengths(route.boosts)[0] - len(route.trails)
        if wanted <= 0:
            return route
        return replace(route, trails=(*route.trails, *self.spare_basics(route)[:wanted]))

    def test(self, route: Route) -> int | None:
        """The modifier of the piloting test that follows, if one does, before any kept cards."""
        return self.modifier(max((TEST_MODIFIERS[self.kind(t)] for t in route.trails), default=0), route.skid)

    def modifier(self, for_trails: int, skid: int) -> int | None:
        if not for_trails and not (skid and agreed(self.at.state, SKIDS_TEST)):
            return None
        return for_trails + abs(skid) + self.profile.piloting

    def spin_chance(self, modifier: int | None) -> Fraction:
        bent = penalty(self.at, self.vehicle, "steering")
        return Fraction() if modifier is None else spin_chance(self.profile.driving, modifier + bent)

    # The path that a route makes

    def path(self, route: Route, finished: bool = True) -> Path:
        """Unless `finished`, it stops where the next trail would start."""
        reverse = route.trails[0] if route.trails and self.kind(route.trails[0]) == "reverse" else None
        legs, backwards = self.opening(route.skid, reverse, len(route.trails) > 1 or not finished)
        for laid in route.trails[bool(reverse) :]:
            legs += self.legs(laid, backwards)
        return Path(self.vehicle.pose, legs + (self.lead_out(backwards) if finished else []))

    def opening(self, skid: int, reverse: Laid | None, more: bool) -> tuple[list[Leg], bool]:
        """The legs before the first ordinary trail, and whether that is driven backwards."""
        if not reverse:
            return self._lead_in(skid, False), False
        legs = self._lead_in(skid, True) + self.legs(reverse, True)
        if more and agreed(self.at.state, REVERSE_THEN_ON):
            return legs + self.lead_out(True) + self._lead_in(0, False), False
        return legs, True

    def legs(self, laid: Laid, backwards: bool) -> list[Leg]:
        return list(_trail_legs(self.at.content, laid, backwards, self._lead))

    def lead_out(self, backwards: bool) -> list[Leg]:
        return [] if self._nose_on_end else [_leg(self.profile.a, 0, 0, 0, backwards, self._lead)]

    def _lead_in(self, skid: int, backwards: bool) -> list[Leg]:
        if not skid:
            return self.lead_out(backwards)
        a, b = self.profile.a, self.profile.b
        rim = a * b * sqrt(2) / hypot(a, b)
        if not self._nose_on_end:
            return [_leg(rim, 0, SKID * skid, SKID * skid, backwards, self._lead)]
        # The nose slews from where it is to the point of the rim where the first trail starts.
        slew = complex(rim / sqrt(2) - a, skid * rim / sqrt(2))
        return [_leg(abs(slew), 0, SKID * skid, degrees(phase(slew)), backwards, self._lead)]


def _leg(length: float, curve: float, swing: float, slant: float, backwards: bool, lead: float) -> Leg:
    return Leg(length, curve, swing, slant + 180 * backwards, -lead if backwards else lead)


@lru_cache(maxsize=1024)
def _trail_legs(content: Content, laid: Laid, backwards: bool, lead: float) -> tuple[Leg, ...]:
    trail = content.trails[laid.trail]
    arcs = [(trail.radius * abs(radians(turn)), turn * laid.side) for turn in trail.turns]
    return tuple(_leg(length, turn, turn, 0, backwards, lead) for length, turn in arcs or [(trail.length, 0)])
