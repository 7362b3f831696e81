"""The Vroom phase, up to the route: assigning dice, picking a vehicle and rolling for it."""

from fractions import Fraction
from functools import cache, partial
from itertools import product

from pydantic import Field

from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Bin, Choose, Split, dice_count
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import LABEL_LENGTH, clipped, counted, option, percent
from rules.speed_freeks import faces
from rules.speed_freeks.advice import next_to_move, vroom_shares, vroom_switch
from rules.speed_freeks.events.driving import AbilityUsed, VroomAssigned, VroomRolled
from rules.speed_freeks.phases.damage import use_up
from rules.speed_freeks.phases.driving import Drive
from rules.speed_freeks.planning.safety import is_safe
from rules.speed_freeks.position import Battle, Position, name_of, profile_of
from rules.speed_freeks.routes import Kit
from rules.speed_freeks.settings import MOB_AT_ONCE, agreed
from rules.speed_freeks.state import MOST_VROOM, Vehicle
from rules.speed_freeks.turn_taking import ASSIGN, NO, PICK, SMALL_CHOICES, YES, TakesTurns

KEEP = "keep"


def moving_order(table: Position) -> list[Seat]:
    order = table.state.turn_order()
    return order[1:] + order[:1] if table.state.moves_last else order


class AssignVroom(Asks, kind="assign_vroom"):
    seat: Seat

    def question(self, table: Battle) -> Split | None:
        mob = table.state.mob_of(self.seat)
        if not mob:
            return None
        dice = min(table.state.mobs[self.seat].vroom, MOST_VROOM * len(mob))
        return Split(
            seat=self.seat,
            task="assign your Vroom dice",
            hint="More dice take a vehicle further, and it must use all that it rolls.",
            order=ASSIGN,
            total=dice,
            bins=[
                Bin(key=v.id, label=clipped(name_of(table, v), LABEL_LENGTH), least=1, most=MOST_VROOM)
                for v in mob
            ],
            default=Split.write(vroom_shares(table, mob, dice)),
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        mob = table.state.mob_of(seat)
        for vehicle, dice in zip(mob, answer.split(","), strict=True):
            vehicle.vroom = int(dice)
        wasted = table.state.mobs[seat].vroom - sum(vehicle.vroom for vehicle in mob)
        table.emit(
            VroomAssigned(seat=seat, dice={vehicle.id: vehicle.vroom for vehicle in mob}, wasted=wasted)
        )


class ReassignVroom(Asks, kind="reassign_vroom"):
    """One die at a time. Six vehicles holding ten dice have at most 20 such moves.

    No standing order covers it: the whole benefit is to choose after seeing the others' dice.
    """

    seat: Seat
    moved: int = 0

    def question(self, table: Battle) -> Choose | None:
        mob = table.state.mob_of(self.seat)
        left = max((profile_of(table, vehicle).reassigns for vehicle in mob), default=0) - self.moved
        if left <= 0:
            return None
        moves = [
            option(
                f"{a.id}>{b.id}", f"From {a.id} to {b.id}", f"Leaves them {a.vroom - 1} and {b.vroom + 1}."
            )
            for a, b in product(mob, mob)
            if a is not b and a.vroom > 1 and b.vroom < MOST_VROOM
        ]
        return Choose(
            seat=self.seat,
            task="switch Vroom dice",
            hint=f"You have seen everyone's Vroom dice, and may move {dice_count(left)} of yours.",
            options=[option(KEEP, "Keep them as they are"), *moves],
            default=">".join(vroom_switch(table, mob)) or KEEP,
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        if answer == KEEP:
            return
        giver, taker = (table.state.vehicles[key] for key in answer.split(">"))
        giver.vroom, taker.vroom = giver.vroom - 1, taker.vroom + 1
        dice = {vehicle.id: vehicle.vroom for vehicle in table.state.mob_of(seat)}
        rules = profile_of(table, giver).cites["assignment"]
        table.emit(VroomAssigned(seat=seat, dice=dice, again=True, rules=rules))
        table.then(ReassignVroom(seat=seat, moved=self.moved + 1))


class NextMove(TakesTurns, kind="next_move"):
    def order(self, table: Battle) -> list[Seat]:
        return moving_order(table)

    def ready(self, table: Battle, vehicle: Vehicle) -> bool:
        return vehicle.vroom > 0

    def pick(self, table: Battle, seat: Seat, vehicles: list[Vehicle]) -> Choose:
        return Choose(
            seat=seat,
            task="move a vehicle",
            lesson="Pick a vehicle to roll its Vroom dice. Then choose where it goes.",
            order=PICK,
            options=[
                option(v.id, f"{clipped(name_of(table, v), LABEL_LENGTH - MOST_VROOM - 1)} {'🎲' * v.vroom}")
                for v in vehicles
            ],
            default=next_to_move(table, vehicles).id,
        )

    def activation(self, vehicle: str) -> Step:
        return RollVroom(vehicle=vehicle)

    def keeps_turn(self, table: Battle) -> bool:
        return agreed(table.state, MOB_AT_ONCE)


def read_roll(table: Battle, vehicle: Vehicle, dice: list[int], penalty: int, rules: list[str]) -> None:
    vehicle.points, vehicle.bolt = faces.points(dice) - penalty, faces.BOLT in dice
    rules = [*rules, *(["SF-VRM-5"] if vehicle.points <= 0 else [])]
    table.emit(VroomRolled(vehicle=vehicle.id, points=vehicle.points, penalty=penalty, rules=rules))


class RollVroom(Step, kind="roll_vroom"):
    vehicle: str

    def run(self, table: Battle) -> None:
        vehicle = table.state.vehicles[self.vehicle]
        mob, profile = table.state.mobs[vehicle.seat], profile_of(table, vehicle)
        dice = table.roll("Vroom", 6, vehicle.vroom, vehicle.seat)
        vehicle.vroom = 0
        penalty = use_up(table, vehicle, "engine")
        read_roll(table, vehicle, dice, penalty, [])
        rerolls = RerollVroom(vehicle=vehicle.id, fresh=dice, penalty=penalty, left=profile.vroom_rerolls)
        if profile.rerolls_first_star and faces.STAR in dice and not mob.star_rerolled:
            mob.star_rerolled = rerolls.first_star = True
        table.then(rerolls, Unstall(vehicle=vehicle.id), Drive(vehicle=vehicle.id))


class RerollVroom(Asks, kind="reroll_vroom"):
    """The standing order re-rolls a star, unless the number of trails decides whether the vehicle is safe."""

    vehicle: str
    fresh: list[int]
    final: list[int] = Field(default_factory=list)
    """Dice that have had their one re-roll (SF-GEN-5)."""
    penalty: int
    left: int
    first_star: bool = False
    """Its clan's re-roll is on offer (R-42), before those that are `left`."""

    def question(self, table: Battle) -> Choose | None:
        vehicle = table.state.vehicles[self.vehicle]
        if vehicle.lost or not self.fresh or not (self.left or self.first_star):
            return None
        by_points = {
            faces.points([face]): face for face in ([faces.STAR] if self.first_star else sorted(self.fresh))
        }
        safe = cache(partial(is_safe, table, vehicle))
        safety = {KEEP: Fraction(safe(vehicle.points))}
        options = [option(KEEP, "Keep the roll", "" if safety[KEEP] else "It has no clear route.")]
        for worth, face in by_points.items():
            chance = Fraction(
                sum(safe(vehicle.points - worth + faces.points([new])) for new in faces.FACES), 6
            )
            safety[str(face)] = chance
            risk = f" {percent(1 - chance)} to be left with no clear route." if chance < 1 else ""
            options.append(
                option(
                    str(face),
                    f"Re-roll a {faces.symbols([face])}",
                    f"It is worth {counted(worth, 'trail')}.{risk}",
                )
            )
        usual = str(faces.STAR) if faces.STAR in self.fresh else KEEP
        return Choose(
            seat=vehicle.seat,
            task=f"re-roll a die for {vehicle.id}",
            hint=f"It rolled {faces.symbols(self.fresh + self.final)}. A new die averages 1 trail.",
            order=SMALL_CHOICES if safety[usual] == 1 else None,
            options=options,
            default=max(safety, key=lambda key: (safety[key], key == usual)),
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        vehicle, by_clan = table.state.vehicles[self.vehicle], self.first_star
        self.first_star = False
        if answer == KEEP:
            table.then(*[self] * by_clan)
            return
        self.fresh.remove(int(answer))
        self.final += table.roll("Vroom re-roll", 6, seat=seat)
        self.left -= not by_clan
        rules = [*profile_of(table, vehicle).cites["vroom"], "R-42"] if by_clan else ["C-8"]
        read_roll(table, vehicle, self.fresh + self.final, self.penalty, rules)
        table.then(self)


class Unstall(Asks, kind="unstall"):
    """Extra points are otherwise taken as part of a route, but a stalled vehicle has none."""

    vehicle: str

    def question(self, table: Battle) -> Choose | None:
        vehicle = table.state.vehicles[self.vehicle]
        if vehicle.lost or vehicle.points > 0:
            return None
        boosts = Kit(table, vehicle).boosts
        if vehicle.points + sum(boost.points for boost in boosts) <= 0:
            return None
        safe = is_safe(table, vehicle, max(1, vehicle.points + boosts[0].points))
        gain = f"+{counted(boosts[0].points, 'trail')}"
        return Choose(
            seat=vehicle.seat,
            task=f"restart {vehicle.id}",
            hint=f"It has stalled. Its {boosts[0].name} works once a battle.",
            order=SMALL_CHOICES if safe else None,
            options=[
                option(YES, f"Use {boosts[0].name}", f"{gain}." if safe else f"{gain}, and no clear route."),
                option(NO, "Stay stalled"),
            ],
            default=YES if safe else NO,
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        if answer == YES:
            vehicle = table.state.vehicles[self.vehicle]
            boost = Kit(table, vehicle).boosts[0]
            vehicle.spent.append(boost.key)
            vehicle.points += boost.points
            table.emit(AbilityUsed(vehicle=vehicle.id, ability=boost.name, rules=["SF-VRM-5"]))
            table.then(self)
