"""The crews' shots at the end of each phase, and the fans' at the end of the round."""

from fractions import Fraction
from math import dist
from typing import NamedTuple

from rules.core.board.scene import Point
from rules.core.board.shapes import Shape, gap
from rules.core.board.sight import arcs_holding
from rules.core.engine import combat
from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import option, percent
from rules.grand_prix import odds
from rules.grand_prix.asking import FANS, NO, SHOOT, small_choice
from rules.grand_prix.content.parts import Weapon
from rules.grand_prix.events.damage import Shooter, Shot
from rules.grand_prix.ground import fan_base, sees
from rules.grand_prix.phases.damage import Penetrate
from rules.grand_prix.phases.mishaps import OfferJink, Risky, Settle
from rules.grand_prix.position import Race, base_of, name_of
from rules.grand_prix.state import FIRST_ATTACKS, Gunner, Racer


class Sighting(NamedTuple):
    harm: float
    place: int
    weapon: Weapon
    skill: int
    target: Racer
    shots: int

    def volley(self, seat: Seat, by: Shooter, origin: Point) -> "FireVolley":
        return FireVolley(
            seat=seat,
            target=self.target.seat,
            by=by,
            origin=origin,
            weapon=self.weapon,
            skill=self.skill,
            shots=self.shots,
        )

    def prospects(self, table: Race) -> str:
        name, armour = name_of(table, self.target), self.target.team.chassis(table.content).armour
        rattles, damages = odds.penetration(self.weapon.strength, armour)
        once = odds.hit_chance(self.weapon, self.skill) * (damages or rattles)
        deed = f"damage {name}" if damages else f"put {name} out of control"
        return f"{percent(1 - (1 - once) ** self.shots)} to {deed}"


def _aims(
    table: Race, seat: Seat, base: Shape, skill: int, weapons: dict[int, Weapon], *, front: bool
) -> list[Sighting]:
    """Every shot that could do something, the best first."""
    found = []
    for target in table.state.rivals(seat):
        shape = base_of(table, target)
        if dist(base[:2], shape[:2]) - base.a - shape.a > max(weapon.range for weapon in weapons.values()):
            continue
        if front and "front" not in arcs_holding(base, shape):
            continue
        apart, aims = gap(base, shape), []
        for place, weapon in weapons.items():
            shots = weapon.shots_at(apart)
            harm = odds.harm(table, target, weapon.strength, float(shots * odds.hit_chance(weapon, skill)))
            if harm and apart <= weapon.range:
                aims.append(Sighting(harm, place, weapon, skill, target, shots))
        if aims and sees(table, base, shape):
            found += aims
    return sorted(found, key=lambda aim: (-aim.harm, dist(base[:2], aim.target.pose[:2])))


class OfferShot(Asks, kind="offer_shot"):
    seat: Seat
    crew: Gunner

    def _aims(self, table: Race) -> dict[str, Sighting]:
        racer = table.state.racers[self.seat]
        loaded = {p: w for p, w in racer.team.weapons(table.content).items() if p not in racer.fired.values()}
        if not (loaded and racer.running and racer.moved) or self.crew in racer.fired:
            return {}
        skill = racer.team.sheet(table.content).aim
        aims = _aims(table, self.seat, base_of(table, racer), skill, loaded, front=self.crew == "driver")
        return {f"{aim.place}-{aim.target.letter}": aim for aim in aims}

    def question(self, table: Race) -> Choose | None:
        racer, aims = table.state.racers[self.seat], self._aims(table)
        if not aims:
            return None
        best = next(iter(aims))
        chance = odds.chance(table, racer) if self.crew == "driver" else Fraction(1)
        pays = (
            chance * aims[best].harm / len(table.state.rivals(self.seat)) > (1 - chance) * odds.OUT_OF_CONTROL
        )
        options = [
            option(key, f"{aim.weapon.name} at {aim.target.letter}", aim.prospects(table))
            for key, aim in aims.items()
        ]
        test = f"It takes a test ({percent(chance)})" if self.crew == "driver" else "It needs no test"
        return small_choice(
            table,
            racer,
            SHOOT,
            "shoot or hold fire",
            f"Your {self.crew} has a shot, and gets one a round. {test}.",
            [*options, option(NO, "Hold fire")],
            best if pays else NO,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        if answer == NO:
            return
        racer, aim = table.state.racers[seat], self._aims(table)[answer]
        racer.fired[self.crew] = aim.place
        volley = aim.volley(seat, self.crew, racer.pose[:2])
        table.then(*([ShotTest(seat=seat, volley=volley)] if self.crew == "driver" else volley.steps()))


class FireVolley(Step, kind="volley"):
    seat: Seat
    target: Seat
    by: Shooter
    origin: Point
    weapon: Weapon
    skill: int
    shots: int

    def steps(self) -> list[Step]:
        hits = float(self.shots * odds.hit_chance(self.weapon, self.skill))
        return [
            OfferJink(seat=self.target, by=self.seat, strength=self.weapon.strength, hits=hits),
            self,
            Settle(seat=self.target),
        ]

    def run(self, table: Race) -> None:
        target = table.state.racers[self.target]
        if not target.running:
            return
        need = 1 if self.weapon.always_hits else combat.to_hit(self.skill)
        hits = combat.successes(table, "to hit", need, self.shots, self.seat, reroll=self.weapon.twin)
        table.emit(
            Shot(
                seat=self.seat,
                target=self.target,
                by=self.by,
                weapon=self.weapon.name,
                hits=hits,
                line=(self.origin, target.pose[:2]),
                rules=[{"driver": "GP-29", "passenger": "GP-R13", "fan": "GP-R17"}[self.by]],
            )
        )
        table.then(Penetrate(seat=self.target, by=self.seat, strength=self.weapon.strength, hits=hits))


class ShotTest(Risky, kind="shot_test"):
    RULES, WHY = ("GP-29", "GP-R8"), "shot"

    volley: FireVolley

    def passed(self, table: Race, racer: Racer) -> None:
        table.then(*self.volley.steps())


class FanFires(Asks, kind="fan_fires"):
    """Its owner is asked only if it has more than one target."""

    at: Point

    def _aims(self, table: Race) -> tuple[Seat, dict[str, Sighting]]:
        spectator = next((one for one in table.state.fans if one.at == self.at), None)
        if spectator is None or table.state.round < FIRST_ATTACKS:
            return 0, {}
        fan = table.content.fans[spectator.fan]
        weapons = {0: table.content.weapons[fan.weapon]}
        aims = _aims(table, spectator.seat, fan_base(self.at), fan.aim, weapons, front=False)
        return spectator.seat, {aim.target.letter: aim for aim in aims}

    def run(self, table: Race) -> None:
        seat, aims = self._aims(table)
        if len(aims) > 1 and table.state.racers[seat].running:
            super().run(table)
        elif aims:
            self.answered(table, seat, next(iter(aims)))

    def question(self, table: Race) -> Choose:
        seat, aims = self._aims(table)
        options = [option(key, f"Shoot at {key}", aim.prospects(table)) for key, aim in aims.items()]
        hint = "One of your fans has a shot."
        return small_choice(
            table, table.state.racers[seat], FANS, "pick your fan's target", hint, options, options[0].key
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        table.then(*self._aims(table)[1][answer].volley(seat, "fan", self.at).steps())
