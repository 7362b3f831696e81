"""A route's consequences in words, worked out by the rules' own code on a copy of the vehicle."""

from functools import cached_property

from rules.core.board.scene import Mark, Overlay, Trace
from rules.core.board.shapes import dot, gap, touch_point
from rules.core.board.sight import bearing
from rules.core.wording import listed, percent
from rules.speed_freeks import odds
from rules.speed_freeks.combat import (
    blow,
    collision_dice,
    fight_targets,
    loaded_guns,
    odds_words,
    quarry,
    volley,
)
from rules.speed_freeks.journey import hazards_at, next_marker, on_tail_board, travel
from rules.speed_freeks.position import ground, name_of, scenario_of, shape_of
from rules.speed_freeks.routes import Kit, Route
from rules.speed_freeks.state import Target

_MOST_LISTED = 3
_SIDES = ("ahead", "to its left", "behind", "to its right")


def _few(ids: list[str]) -> str:
    return ", ".join(ids[:_MOST_LISTED]) + " and more" * (len(ids) > _MOST_LISTED)


class Forecast:
    def __init__(self, kit: Kit, route: Route, finished: bool = True) -> None:
        self.kit, self.at, self.route = kit, kit.at, route
        self.journey = travel(kit.at, kit.vehicle, kit.path(route, finished), route.tunnel)
        self.there = kit.vehicle.model_copy(update={"pose": self.journey.pose})
        self.base = shape_of(kit.at, self.there)
        self.spin = kit.spin_chance(kit.test(route))

    @property
    def stopped(self) -> bool:
        return self.journey.off_edge or bool(self.journey.struck)

    @cached_property
    def _quarry(self) -> list[Target]:
        return quarry(self.at, self.there, obstacles=self.at.state.attacker == self.there.seat)

    @cached_property
    def _sights(self) -> dict[int, list[Target]]:
        armed = self.at.state.mobs[self.there.seat].shooting and not self.journey.off_edge
        return loaded_guns(self.at, self.there, self._quarry) if armed else {}

    @property
    def in_sights(self) -> list[str]:
        return sorted({target.id for targets in self._sights.values() for target in targets})

    def ghost(self) -> Mark:
        return Mark(
            "ghost", self.journey.pose, seat=self.there.seat, length=2 * self.base.a, width=2 * self.base.b
        )

    def overlay(self, whole: bool) -> Overlay:
        crashes = [touch_point(self.base, shape_of(self.at, solid)) for solid in self.journey.struck]
        marks = [self.ghost(), *(Mark("crash", (*point, 0)) for point in crashes)]
        marks += [Mark("sights", self.at.state.target(key).pose) for key in (self.in_sights if whole else [])]
        track = Trace(
            "fatal" if self.journey.off_edge else "plan", tuple(self.journey.track), self.there.seat
        )
        return Overlay(traces=(track,), marks=tuple(marks))

    def gist(self) -> str:
        journey = self.journey
        if journey.off_edge:
            return "Off the board: destroyed"
        parts = [f"rams {listed(solid.id for solid in journey.struck)}"] if journey.struck else []
        parts += [f"passes {self._markers()}"] if journey.markers else []
        parts += ["scrolls the boards"] if journey.scrolls else []
        parts += [f"can shoot {_few(self.in_sights)}"] if self.in_sights else []
        parts = parts or [self._outlook()]
        parts += [f"under fire from {_few(threats)}"] if (threats := self._threats()) else []
        parts += [f"{percent(self.spin)} spin"] if self.spin else []
        parts += [f"{hazard.name} risk" for hazard in hazards_at(self.at, self.base)]
        text = "; ".join(parts)
        return text[0].upper() + text[1:]

    def _outlook(self) -> str:
        """For a route that achieves nothing yet, where it leaves the vehicle against what matters."""
        at, base, scenario = self.at, self.base, scenario_of(self.at)
        if scenario.scroll:
            gain = base.x - self.kit.vehicle.pose[0]
            doomed = ", still on the west board" * on_tail_board(base, at.state.boards)
            return f'{"gains" if gain >= 0 else "drops back"} {abs(gain):.0f}"{doomed}'
        if course := scenario.course:
            name = f"marker {self.there.passed % len(course.steps) + 1}"
            shapes = {name: dot(next_marker(course, self.there.passed))}
        else:
            shapes = {target.id: shape_of(at, target) for target in self._quarry}
        name = min(shapes, key=lambda key: gap(base, shapes[key]))
        side = _SIDES[round(bearing(base, shapes[name][:2]) / 90) % 4]
        return f'{"" if course else "no shot, "}{name} is {max(0, gap(base, shapes[name])):.0f}" {side}'

    def _threats(self) -> list[str]:
        """Enemies that have made their move and could shoot it there."""
        at, mobs = self.at, self.at.state.mobs
        armed = [e for e in at.state.enemies_of(self.there.seat) if not e.vroom and mobs[e.seat].shooting]
        return [enemy.id for enemy in armed if loaded_guns(at, enemy, [self.there])]

    def _markers(self) -> str:
        course = scenario_of(self.at).course
        lap = len(course.steps) if course else 1
        return "marker " + listed(str((self.there.passed + n) % lap + 1) for n in range(self.journey.markers))

    def on_the_way(self) -> list[str]:
        kit, route = self.kit, self.route
        used = [*kit.boosts[: route.boosts], *kit.tunnels[: route.tunnel]]
        lines = [f"Spends its {ability.name}." for ability in used]
        lines += [f"Passes {self._markers()}."] if self.journey.markers else []
        lines += self._scroll() if self.journey.scrolls else []
        for solid in self.journey.struck:
            own, other, head_on = collision_dice(self.at, self.there, solid, spun=False)
            parties = [(solid, other), (self.there, own)]
            risks = [
                f"{party.id}: {odds_words(self.at, party, odds.binomial(dice))}."
                for party, dice in parties
                if dice and isinstance(party, Target)
            ]
            lines.append(" ".join([f"Rams {name_of(self.at, solid)}{' head-on' * head_on}.", *risks]))
        if not self.journey.off_edge:
            close = self.spin and not self.journey.scrolls and self._could_spin_off()
            edge = " A spin here could take it off the board." if close else ""
            lines.append(
                f"{percent(self.spin)} chance of a spin, to face a random way.{edge}"
                if self.spin
                else "No risk of a spin."
            )
        return lines

    def _could_spin_off(self) -> bool:
        return ground(self.at).room(self.base._replace(b=self.base.a)) < 0

    def _scroll(self) -> list[str]:
        state = self.at.state
        others = [v for v in state.vehicles.values() if v.standing and v.id != self.there.id]
        doomed = [
            v.id
            for v in others
            if on_tail_board(shape_of(self.at, v), state.boards[self.journey.scrolls - 1 :])
        ]
        return [f"The west board falls away{f', with {listed(doomed)}' if doomed else ''}."]

    def at_the_end(self) -> list[str]:
        if self.journey.off_edge:
            return []
        at, me, lines = self.at, self.there, []
        for index, targets in self._sights.items():
            gun = self.kit.profile.guns[index]
            shots = [(target, volley(at, me, gun, target, 1)) for target in targets[:_MOST_LISTED]]
            aims = [f"{t.id} ({odds_words(at, t, odds.cards_due(attack))})" for t, attack in shots]
            more = [f"{len(targets) - _MOST_LISTED} more"] if len(targets) > _MOST_LISTED else []
            lines.append(f"{gun.name} could fire at {listed(aims + more)}, before re-rolls.")
        if not lines:
            armed = at.state.mobs[me.seat].shooting
            lines.append(
                "Nobody is in its sights there." if armed else "You have no Shooting dice this round."
            )
        for target in fight_targets(at, me, self._quarry)[:_MOST_LISTED]:
            chances = odds_words(at, target, odds.cards_due(blow(at, me, target)))
            lines.append(f"Close enough to fight {target.id} ({chances}).")
        if not self.journey.scrolls:
            lines += [f"{h.name}: a 1 in 6 chance of a damage card." for h in hazards_at(at, self.base)]
        if scenario_of(at).scroll and on_tail_board(self.base, at.state.boards):
            lines.append("Still on the board that falls away next.")
        return lines
