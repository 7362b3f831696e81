"""A move, in the order of R-22: travel, collision, test, spin, and what happens where it ends."""

from rules.core.board.paths import Leg, Path
from rules.core.board.shapes import touch_point
from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose, Steer
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import option
from rules.speed_freeks import faces, odds
from rules.speed_freeks.combat import collision_dice, in_trap, odds_words
from rules.speed_freeks.events.damage import Collided, Suffered
from rules.speed_freeks.events.driving import AbilityUsed, Moved, Piloted
from rules.speed_freeks.journey import PIVOTS, Journey, hazards_at, travel
from rules.speed_freeks.notation import parse
from rules.speed_freeks.phases.damage import destroy, inflict, use_up
from rules.speed_freeks.position import Battle, Solid, profile_of, shape_of, solids_round
from rules.speed_freeks.profile import Trap
from rules.speed_freeks.routes import Kit, Route
from rules.speed_freeks.scenarios.ending import CheckEnd
from rules.speed_freeks.scenarios.ground_changes import PassMarkers, ScrollBoards, SettleGround
from rules.speed_freeks.state import Target, Vehicle
from rules.speed_freeks.turn_taking import NO, SMALL_CHOICES, YES

_TRAIL_RULES = {"basic": "SF-TRL-2", "spe": "SF-TRL-3", "klass": "SF-TRL-4", "reverse": "SF-TRL-5"}
_HAZARD_RULES = {"obstacle": "SF-SCN-BRAWL-4", "edge": "SF-SCN-RACE-7"}


class Drive(Asks, kind="drive"):
    vehicle: str

    def question(self, table: Battle) -> Steer | None:
        vehicle = table.state.vehicles[self.vehicle]
        if vehicle.lost or vehicle.points <= 0:
            return None
        return Steer(
            seat=vehicle.seat,
            task=f"pick {vehicle.id}'s route",
            lesson="Each route gives its gain, then its risk.",
            subject=vehicle.id,
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        vehicle = table.state.vehicles[self.vehicle]
        kit, route = Kit(table, vehicle), parse(answer, table.content.trails)
        journey, modifier = travel(table, vehicle, kit.path(route), route.tunnel), kit.test(route)
        rules = _spend(table, kit, route)
        track, end = journey.track, journey.pose
        table.emit(Moved(seat=seat, vehicle=vehicle.id, route=str(route), track=track, end=end, rules=rules))
        _arrive(table, vehicle, journey, spun=False)
        if modifier is not None:
            struck = [solid.id for solid in journey.struck]
            table.then(PilotingTest(vehicle=vehicle.id, modifier=modifier, struck=struck))
        table.then(EndMove(vehicle=vehicle.id), SettleGround(vehicle=vehicle.id))


def _spend(table: Battle, kit: Kit, route: Route) -> list[str]:
    """Every trail laid is spent, even beyond a crash (R-12). Gives the rules that the route drew on."""
    vehicle, kinds = kit.vehicle, [kit.kind(laid) for laid in route.trails]
    rules = [*dict.fromkeys(_TRAIL_RULES[kind] for kind in kinds), *(["SF-SKD-1"] if route.skid else [])]
    if kit.borrowed(route) > kit.borrowed(Route()):
        rules += kit.profile.cites["route"]
    for ability in (*kit.boosts[: route.boosts], *kit.tunnels[: route.tunnel]):
        vehicle.spent.append(ability.key)
        table.emit(AbilityUsed(vehicle=vehicle.id, ability=ability.name, rules=["SF-DAT-3"]))
    table.state.mobs[vehicle.seat].trails_spent += [t.trail for t in route.trails if kit.kind(t) == "spe"]
    vehicle.klass_spent |= "klass" in kinds
    vehicle.points = 0
    return rules


def _arrive(table: Battle, vehicle: Vehicle, journey: Journey, spun: bool) -> None:
    vehicle.pose = journey.pose
    table.then(*(ScrollBoards(rule="SF-SCN-HORIZON-4") for _ in range(journey.scrolls)))
    if journey.markers:
        table.then(PassMarkers(vehicle=vehicle.id, count=journey.markers), CheckEnd())
    if journey.off_edge:
        table.then(GoOverEdge(vehicle=vehicle.id), CheckEnd())
    elif journey.struck:
        table.then(Collide(vehicle=vehicle.id, struck=[s.id for s in journey.struck], spun=spun), CheckEnd())


class GoOverEdge(Step, kind="go_over_edge"):
    vehicle: str

    def run(self, table: Battle) -> None:
        if not (vehicle := table.state.vehicles[self.vehicle]).lost:
            destroy(table, vehicle, "edge")


class Collide(Step, kind="collide"):
    vehicle: str
    struck: list[str]
    spun: bool

    def run(self, table: Battle) -> None:
        mover = table.state.vehicles[self.vehicle]
        for other in [] if mover.lost else solids_round(table, mover):
            if other.id in self.struck:
                self._crash(table, mover, other)

    def _crash(self, table: Battle, mover: Vehicle, other: Solid) -> None:
        against_mover, against_other, head_on = collision_dice(table, mover, other, self.spun)
        rival = other.seat if isinstance(other, Vehicle) else None
        blows: list[tuple[Target, int, Seat | None]] = [(mover, against_mover, rival)]
        if isinstance(other, Target):
            blows.insert(0, (other, against_other, mover.seat))
        rolled = [(t, table.roll(f"against {t.id}", 6, dice, by), by) for t, dice, by in blows if dice]
        rules = ["SF-COL-5"] if head_on else ["SF-COL-3" if isinstance(other, Target) else "SF-COL-4", "R-18"]
        table.emit(
            Collided(
                vehicle=mover.id,
                struck=other.id,
                point=touch_point(shape_of(table, mover), shape_of(table, other)),
                head_on=head_on,
                spun=self.spun,
                harms=[inflict(table, t, faces.hits(dice), "collision", by) for t, dice, by in rolled],
                rules=rules + ["SF-PIL-4", "R-24"] * self.spun,
            )
        )


class PilotingTest(Step, kind="piloting_test"):
    vehicle: str
    modifier: int
    struck: list[str]
    """What it has already hit in this move."""

    def run(self, table: Battle) -> None:
        vehicle = table.state.vehicles[self.vehicle]
        if vehicle.lost:
            return
        driving = profile_of(table, vehicle).driving
        bent = use_up(table, vehicle, "steering")
        modifier = self.modifier + bent
        held = table.roll("piloting", 8, seat=vehicle.seat)[0] + modifier <= driving
        pivot = None if held else PIVOTS[table.roll("spin", 8, seat=vehicle.seat)[0] - 1]
        rules = [] if held else ["SF-PIL-3"]
        table.emit(
            Piloted(
                vehicle=vehicle.id, modifier=modifier, driving=driving, pivot=pivot, bent=bent, rules=rules
            )
        )
        if pivot:
            journey = travel(table, vehicle, Path(vehicle.pose, [Leg(0, swing=pivot)]))
            journey.struck = [solid for solid in journey.struck if solid.id not in self.struck]
            _arrive(table, vehicle, journey, spun=True)


class EndMove(Step, kind="end_move"):
    vehicle: str

    def run(self, table: Battle) -> None:
        vehicle = table.state.vehicles[self.vehicle]
        if vehicle.lost:
            return
        for hazard in hazards_at(table, shape_of(table, vehicle)):
            cards = table.roll("hazard", 6, seat=vehicle.seat).count(faces.STAR)
            harm = inflict(table, vehicle, cards, "hazard")
            table.emit(Suffered(source=hazard.name, harm=harm, rules=[_HAZARD_RULES[hazard.near], "R-38"]))
        table.then(CheckEnd())
        for enemy in table.state.enemies_of(vehicle.seat):
            traps = profile_of(table, enemy).traps
            table.then(*(SpringTrap(vehicle=enemy.id, trap=trap.key, victim=vehicle.id) for trap in traps))


class SpringTrap(Asks, kind="spring_trap"):
    vehicle: str
    trap: str
    victim: str

    def _parties(self, table: Battle) -> tuple[Vehicle, Trap, Vehicle]:
        owner = table.state.vehicles[self.vehicle]
        trap = next(trap for trap in profile_of(table, owner).traps if trap.key == self.trap)
        return owner, trap, table.state.vehicles[self.victim]

    def question(self, table: Battle) -> Choose | None:
        owner, trap, victim = self._parties(table)
        if owner.lost or victim.lost or not in_trap(table, owner, trap, victim):
            return None
        due = odds.trap_cards(trap.cards, trap.dice)
        return Choose(
            seat=owner.seat,
            task=f"spring a trap on {victim.id}",
            hint=f"{victim.id} has stopped in reach of {owner.id}'s {trap.name}, which works once a battle.",
            order=SMALL_CHOICES,
            options=[option(YES, f"Use {trap.name}", odds_words(table, victim, due)), option(NO, "Save it")],
            default=YES,
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        if answer == YES:
            owner, trap, victim = self._parties(table)
            owner.spent.append(trap.key)
            cards = trap.cards + faces.hits(table.roll("attack", 6, trap.dice, seat))
            harm = inflict(table, victim, cards, "ability", seat)
            table.emit(Suffered(source=f"{owner.id} {trap.name}", harm=harm, rules=["SF-DAT-3", "SF-ARC-2"]))
            table.then(CheckEnd())
