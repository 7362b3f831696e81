"""Roll-offs, and placing obstacles and vehicles."""

from collections.abc import Callable, Mapping
from itertools import cycle

from rules.core.board.scene import Stance
from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose, Place
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import option
from rules.speed_freeks.events.battle import Placed, RolesTaken, RolledOff
from rules.speed_freeks.faces import BOLT
from rules.speed_freeks.position import Battle, name_of, scenario_of
from rules.speed_freeks.settings import FULL_SET_UP, agreed
from rules.speed_freeks.spots import Site, facing_the_middle
from rules.speed_freeks.state import POOL, Target, Vehicle
from rules.speed_freeks.turn_taking import SMALL_CHOICES


def ranked(seats: list[Seat], score: Callable[[Seat], int]) -> list[Seat]:
    """Lowest first. Each tied group rolls again, for its own places only (R-08)."""
    if len(seats) < 2:
        return seats
    scores = {seat: score(seat) for seat in seats}
    groups = [[seat for seat in seats if scores[seat] == value] for value in sorted(set(scores.values()))]
    return [seat for group in groups for seat in ranked(group, score)]


def by_bolts(table: Battle) -> list[Seat]:
    return ranked(table.state.in_play(), lambda seat: table.roll("roll-off", 6, POOL, seat).count(BOLT))


def put(thing: Target, pose: Stance | None) -> None:
    """With no pose it stays off the board for good."""
    if pose:
        thing.pose, thing.placed = pose, True
    elif isinstance(thing, Vehicle):
        thing.lost = "edge"
    else:
        thing.lost = True


def _take_roles(table: Battle, attacker: Seat) -> None:
    table.state.attacker = attacker
    table.emit(RolesTaken(attacker=attacker, defender=1 - attacker))


class RollForRoles(Step, kind="roll_for_roles"):
    def run(self, table: Battle) -> None:
        earned = [seat for seat, mob in enumerate(table.state.mobs) if "attacker" in mob.carry_overs]
        if len(earned) == 1:
            _take_roles(table, earned[0])
        elif agreed(table.state, FULL_SET_UP):
            order = by_bolts(table)[::-1]
            table.emit(RolledOff(prize="roles", order=order, rules=["SF-SCN-SMASH-2"]))
            table.then(ChooseRole(seat=order[0]))
        else:
            _take_roles(table, by_bolts(table)[-1])


class ChooseRole(Asks, kind="choose_role"):
    seat: Seat

    def question(self, table: Battle) -> Choose:
        return Choose(
            seat=self.seat,
            task="choose to attack or defend",
            hint="You won the roll-off.",
            options=[
                option("attack", "Attack", "Smash every obstacle before time runs out."),
                option("defend", "Defend", "Place the obstacles, and keep one standing."),
            ],
            default="attack",
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        _take_roles(table, seat if answer == "attack" else 1 - seat)


class DraftObstacles(Step, kind="draft_obstacles"):
    def run(self, table: Battle) -> None:
        state, scenario = table.state, scenario_of(table)
        obstacles = list(state.obstacles.values())[: len(scenario.obstacles)]
        if scenario.fixed_obstacles or not obstacles or not agreed(state, FULL_SET_UP):
            for obstacle in obstacles:
                obstacle.placed = True
            return
        if state.attacker is None:
            order = ranked(state.in_play(), lambda seat: -table.roll("roll-off", 8, seat=seat)[0])
            table.emit(RolledOff(prize="placing obstacles", order=order, rules=["SF-SCN-5", "R-08"]))
        else:
            order = [1 - state.attacker]
        table.then(*(PlaceThing(seat=seat, subject=o.id) for seat, o in zip(cycle(order), obstacles)))


class DraftZones(Step, kind="draft_zones"):
    def run(self, table: Battle) -> None:
        if (attacker := table.state.attacker) is None:
            order = by_bolts(table)
            table.emit(RolledOff(prize="starting places", order=order, rules=["SF-SCN-6", "R-08"]))
        else:
            order = [1 - attacker, attacker]
        table.then(*(TakeZone(seat=seat) for seat in order))


class TakeZone(Asks, kind="take_zone"):
    seat: Seat

    def question(self, table: Battle) -> Choose | None:
        state = table.state
        if not state.mob_of(self.seat):
            return None
        taken = [mob.zone for mob in state.mobs]
        free = [
            option(str(index + 1), f"Zone {index + 1}", Site.extent(zone.box))
            for index, zone in enumerate(scenario_of(table).zones)
            if index not in taken
        ]
        return Choose(
            seat=self.seat,
            task="pick a starting zone",
            hint="Your whole mob starts inside it.",
            options=free if agreed(state, FULL_SET_UP) and state.attacker is None else free[:1],
            default=free[0].key,
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        table.state.mobs[seat].zone = int(answer) - 1
        zone = scenario_of(table).zones[int(answer) - 1]
        for index, vehicle in enumerate(table.state.mob_of(seat)):
            vehicle.pose = (
                zone.spots[index] if index < len(zone.spots) else facing_the_middle(table, zone.box)
            )
            if agreed(table.state, FULL_SET_UP):
                table.then(PlaceThing(seat=seat, subject=vehicle.id))
            else:
                put(vehicle, Site(table, vehicle.id).usual())


class PlaceThing(Step, kind="place_thing"):
    seat: Seat
    subject: str

    def run(self, table: Battle) -> None:
        thing = table.state.target(self.subject)
        if thing.lost:
            return
        if self.seat in table.state.conceded:
            put(thing, Site(table, self.subject).usual())
            return
        if isinstance(thing, Vehicle):
            hint = "Anywhere wholly inside your zone, facing any way. Leave it room to drive off."
        elif table.state.round:
            hint = 'On the new board, more than 8" from other obstacles.'
        else:
            hint = 'More than 2" from every starting zone and more than 8" from other obstacles.'
        # Only the quick set-up has agreed that obstacles go in their usual places.
        task, order = (
            f"place {name_of(table, thing)}",
            None if agreed(table.state, FULL_SET_UP) else SMALL_CHOICES,
        )
        table.ask(Place(seat=self.seat, task=task, hint=hint, order=order, subject=self.subject))

    def resume(self, table: Battle, answers: Mapping[Seat, str]) -> None:
        thing, pose = table.state.target(self.subject), Site(table, self.subject).read(answers[self.seat])
        put(thing, pose)
        rules = ["SF-SCN-6", "R-48"] if isinstance(thing, Vehicle) else ["SF-SCN-4", "R-36"]
        table.emit(Placed(seat=self.seat, subject=self.subject, pose=pose, rules=rules))
