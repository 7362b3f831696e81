"""The Fight phase."""

from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import option
from rules.speed_freeks.combat import FIGHT_REACH, blow, fight_targets, quarry
from rules.speed_freeks.content.model import NONE
from rules.speed_freeks.events.damage import Fought
from rules.speed_freeks.phases.attack import roll_attack, target_options
from rules.speed_freeks.phases.damage import inflict
from rules.speed_freeks.position import Battle, profile_of
from rules.speed_freeks.scenarios.ending import CheckEnd
from rules.speed_freeks.state import Obstacle, Vehicle
from rules.speed_freeks.turn_taking import FIGHT, TakesTurns, target_option


class NextFighter(TakesTurns, kind="next_fighter"):
    def ready(self, table: Battle, vehicle: Vehicle) -> bool:
        return not vehicle.fought and bool(fight_targets(table, vehicle, quarry(table, vehicle)))

    def pick(self, table: Battle, seat: Seat, vehicles: list[Vehicle]) -> Choose:
        return Choose(
            seat=seat,
            task="pick a vehicle to fight",
            hint=f'Each vehicle within {FIGHT_REACH:g}" of an enemy strikes once, if it lasts until its turn.',
            order=FIGHT,
            options=[target_option(table, v, f"Melee {profile_of(table, v).melee}") for v in vehicles],
            default=min(vehicles, key=lambda vehicle: vehicle.health).id,
        )

    def activation(self, vehicle: str) -> Step:
        return Strike(vehicle=vehicle)


class Strike(Asks, kind="strike"):
    vehicle: str

    def question(self, table: Battle) -> Choose | None:
        fighter = table.state.vehicles[self.vehicle]
        targets = [] if fighter.lost else fight_targets(table, fighter, quarry(table, fighter))
        if not targets:
            return None
        options = target_options(table, fighter.seat, {t.id: blow(table, fighter, t) for t in targets})
        if all(isinstance(target, Obstacle) for target in targets):
            options.append(option(NONE, "Leave it alone"))
        return Choose(
            seat=fighter.seat,
            task=f"pick who {fighter.id} hits",
            hint="Each hit that the target's Armour does not save costs it a damage card.",
            order=FIGHT,
            options=options,
            default=options[0].key,
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        fighter = table.state.vehicles[self.vehicle]
        fighter.fought = True
        if answer == NONE:
            return
        target = table.state.target(answer)
        cards, _ = roll_attack(table, seat, target, blow(table, fighter, target))
        harm, rules = inflict(table, target, cards, "melee", seat), profile_of(table, fighter).cites["fight"]
        table.emit(Fought(seat=seat, vehicle=fighter.id, harm=harm, rules=rules))
        table.then(CheckEnd())
