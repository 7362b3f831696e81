"""The order of a round (SF-GEN-8)."""

from rules.core.engine.table import Step
from rules.speed_freeks.events.driving import RoundBegan
from rules.speed_freeks.phases.cunning import ChooseOrder, RollCunning, SplitDice
from rules.speed_freeks.phases.fight import NextFighter
from rules.speed_freeks.phases.repairs_and_fires import Burn, TryRepair
from rules.speed_freeks.phases.shooting import EyeObstacles, NextShooter, SpreadOverVehicles
from rules.speed_freeks.phases.vroom import AssignVroom, NextMove, ReassignVroom, moving_order
from rules.speed_freeks.position import Battle, kept_with, profile_of
from rules.speed_freeks.scenarios.ending import CheckEnd
from rules.speed_freeks.scenarios.ground_changes import ScrollIfIdle, warn_of_scroll
from rules.speed_freeks.state import BattleState


def _refresh(state: BattleState) -> None:
    state.moves_last, state.just_conceded = False, []
    for mob in state.mobs:
        mob.cunning = mob.vroom = mob.shooting = 0
        mob.trails_spent, mob.star_rerolled, mob.targets_obstacles = [], False, False
    for vehicle in state.vehicles.values():
        vehicle.points, vehicle.bolt, vehicle.shooting, vehicle.fought = 0, False, 0, False


class StartRound(Step, kind="start_round"):
    def run(self, table: Battle) -> None:
        state = table.state
        state.round, state.phase = state.round + 1, "Cunning"
        _refresh(state)
        table.emit(RoundBegan())
        warn_of_scroll(table)
        vehicles = [vehicle for seat in state.turn_order() for vehicle in state.mob_of(seat)]
        for vehicle in vehicles:
            table.then(*(TryRepair(vehicle=vehicle.id, by=by) for by in profile_of(table, vehicle).repairs))
            for fire in kept_with(table, vehicle, "fire"):
                fire.due = True
        table.then(*(Burn(vehicle=vehicle.id) for vehicle in vehicles if vehicle.kept), CheckEnd())
        table.then(SplitDice(), RollCunning(), ChooseOrder(), StartVroom(), StartShooting(), StartFight())
        table.then(ScrollIfIdle(), CheckEnd(round_over=True), StartRound())


class StartVroom(Step, kind="start_vroom"):
    def run(self, table: Battle) -> None:
        table.state.phase = "Vroom"
        table.then(*(AssignVroom(seat=seat) for seat in moving_order(table)))
        table.then(*(ReassignVroom(seat=seat) for seat in moving_order(table)), NextMove())


class StartShooting(Step, kind="start_shooting"):
    def run(self, table: Battle) -> None:
        table.state.phase = "Shooting"
        for seat in table.state.in_play():
            table.then(EyeObstacles(seat=seat), SpreadOverVehicles(seat=seat))
        table.then(NextShooter())


class StartFight(Step, kind="start_fight"):
    def run(self, table: Battle) -> None:
        table.state.phase = "Fight"
        table.then(NextFighter())
