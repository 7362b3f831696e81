"""The start of a round: repairs, then fires."""

from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose
from rules.core.engine.table import Step
from rules.core.model import SEAT_LETTERS, Seat
from rules.core.wording import option
from rules.speed_freeks.events.damage import Burned, Repaired
from rules.speed_freeks.faces import BOLT, SAVES
from rules.speed_freeks.phases.damage import discard, inflict
from rules.speed_freeks.position import Battle, kept_name, kept_with
from rules.speed_freeks.state import KeptCard
from rules.speed_freeks.turn_taking import SMALL_CHOICES

DAMAGE, TOKEN = "damage", "token"


class TryRepair(Step, kind="try_repair"):
    vehicle: str
    by: str

    def run(self, table: Battle) -> None:
        vehicle = table.state.vehicles[self.vehicle]
        if vehicle.lost or not (vehicle.damage or vehicle.kept):
            return
        if table.roll("repair", 6, seat=vehicle.seat) == [BOLT]:
            table.then(Repair(vehicle=self.vehicle, by=self.by))
        else:
            table.emit(Repaired(vehicle=self.vehicle, by=self.by, mended=None, rules=["C-8"]))


class Repair(Asks, kind="repair"):
    vehicle: str
    by: str

    def question(self, table: Battle) -> Choose | None:
        vehicle = table.state.vehicles[self.vehicle]
        if vehicle.lost:
            return None
        faults = {kept.card or TOKEN: kept_name(table, kept) for kept in kept_with(table, vehicle, "fire")}
        faults |= {DAMAGE: "1 damage"} if vehicle.damage else {}
        faults |= {kept.card or TOKEN: kept_name(table, kept) for kept in vehicle.kept}
        return Choose(
            seat=vehicle.seat,
            task=f"repair {vehicle.id}",
            hint=f"{self.by} rolled a bolt, and gets rid of one of these.",
            order=SMALL_CHOICES,
            options=[option(key, name) for key, name in faults.items()],
            default=next(iter(faults)),
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        vehicle = table.state.vehicles[self.vehicle]
        cards = [kept for kept in vehicle.kept if (kept.card or TOKEN) == answer][:1]
        discard(table, vehicle, cards)
        vehicle.damage -= answer == DAMAGE
        mended = kept_name(table, cards[0]) if cards else "1 damage"
        table.emit(Repaired(vehicle=vehicle.id, by=self.by, mended=mended, rules=["C-8"]))


def _starter(fire: KeptCard) -> str:
    return "nobody" if fire.by is None else SEAT_LETTERS[fire.by]


class Burn(Asks, kind="burn"):
    """Fires differ only in who started them, so that is all there is to choose (SF-DMG-4)."""

    vehicle: str

    def question(self, table: Battle) -> Choose | None:
        vehicle = table.state.vehicles[self.vehicle]
        # The last fire is the likeliest to get the kill, so the leading rival's goes first.
        fires = sorted(
            vehicle.kept, key=lambda kept: 1 if kept.by is None else -table.state.mobs[kept.by].score
        )
        starters = list(dict.fromkeys(_starter(kept) for kept in fires if kept.due))
        if not starters:
            return None
        return Choose(
            seat=vehicle.seat,
            task=f"pick which fire on {vehicle.id} burns next",
            hint="If a fire destroys the vehicle, whoever started that fire gets the kill.",
            order=SMALL_CHOICES,
            options=[option(starter, f"Started by {starter}") for starter in starters],
            default=starters[0],
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        vehicle = table.state.vehicles[self.vehicle]
        fire = next(kept for kept in vehicle.kept if kept.due and _starter(kept) == answer)
        fire.due = False
        if table.roll("fire", 6, seat=seat)[0] in SAVES:
            discard(table, vehicle, [fire])
            table.emit(Burned(vehicle=vehicle.id, harm=None))
        else:
            table.emit(Burned(vehicle=vehicle.id, harm=inflict(table, vehicle, 1, "fire", fire.by)))
        table.then(self)
