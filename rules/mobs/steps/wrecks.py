"""Step 3: vehicles (MOB-25 to MOB-28)."""

from typing import Any

from rules.core.engine.table import Step
from rules.core.wording import plain
from rules.mobs import captives
from rules.mobs.content.tables import DamageResult, row_for
from rules.mobs.events import Harmed
from rules.mobs.roster import LAST_STRAW, Member, Vehicle
from rules.mobs.state import MobTable
from rules.mobs.steps.base import MobStep, bold
from rules.mobs.steps.harm import Keep, Tend, blamed_name, can_be_captured, culprit, standing_roll, title

_MANGLED: tuple[tuple[DamageResult, ...], ...] = (
    ("armour-weakened", "armour-weakened"),
    ("bent-chassis", "fixer-upper"),
    ("steering-jams", "boneshaker"),
    ("annoying-squeak", "unreliable"),
    ("captured", "ard-looking"),
    ("improved",),
)
# A pack's table could hold nothing but Steering Jams.
_MOST_REROLLS = 20


def result_of(step: MobStep, table: MobTable, vehicle: Member, roll: int) -> DamageResult:
    result = row_for(table.content.tables.damage, roll).result
    return "fixed" if result == "captured" and not can_be_captured(step, table, vehicle.id) else result


class Wrecks(MobStep, kind="wrecks"):
    def run(self, table: MobTable) -> None:
        mob, books = self.mob(table), self.books(table)
        bottled = books.side.bottled
        for wreck in books.side.wrecks:
            if not (vehicle := mob.find_vehicle(wreck.vehicle)):
                continue
            if wreck.state == "immobilised" and wreck.roll is None:
                abandoned = bottled and not wreck.friend_aboard
                wrecked = abandoned or self.roll(table, "immobilised") <= (3 if bottled else 1)
                fate = "is Wrecked" if wrecked else "gets going again"
                self.note(table, f"🛞 {bold(vehicle)} was immobilised, and {fate}.", "MOB-25")
                if not wrecked:
                    continue
            books.wrecked.append(vehicle.id)
        table.then(
            FixerTends(seat=self.seat),
            *(RollLastingDamage(seat=self.seat, vehicle=id) for id in books.wrecked),
        )


class FixerTends(Tend, kind="fixer_tends"):
    SKILL, RULE = "Fixer", "MOB-S33"

    def helpers(self, table: MobTable) -> int:
        return min(1, len(self.skilled(table, "fixer")))

    def fallen(self, table: MobTable) -> list[int]:
        return self.books(table).wrecked


class RollLastingDamage(MobStep, kind="roll_damage"):
    vehicle: int

    def run(self, table: MobTable) -> None:
        books = self.books(table)
        if not (vehicle := self.mob(table).find_vehicle(self.vehicle)):
            return
        roll = self._fresh(table, vehicle, books.side.fallen[vehicle.id].roll)
        if vehicle.id in books.second_roll:
            rolls = roll, self._fresh(table, vehicle)
            self.note(table, f"🩹 {bold(vehicle)} rolls twice.", "MOB-S33")
            table.then(KeepDamage(seat=self.seat, member=vehicle.id, rolls=rolls))
        else:
            TakeDamage(seat=self.seat, vehicle=vehicle.id, d66_roll=roll).run(table)

    def _fresh(self, table: MobTable, vehicle: Vehicle, typed: int | None = None) -> int:
        roll = typed or self.d66(table, "damage")
        for _ in range(_MOST_REROLLS):
            if result_of(self, table, vehicle, roll) == "steering-jams" and "steering-jams" in vehicle.damage:
                roll = self.d66(table, "damage reroll")
        return roll


class KeepDamage(Keep, kind="keep_damage"):
    RANKING = (
        "improved", "ard-looking", "fixed", "annoying-squeak", "boneshaker", "bent-chassis", "steering-jams",
        "armour-weakened", "unreliable", "fixer-upper", "badly-mangled", "captured", "destroyed",
    )  # fmt: skip

    def result(self, table: MobTable, member: Member, roll: int) -> str:
        return result_of(self, table, member, roll)

    def kept(self, roll: int) -> Step:
        return TakeDamage(seat=self.seat, vehicle=self.member, d66_roll=roll)


class TakeDamage(MobStep, kind="take_damage"):
    vehicle: int
    d66_roll: int

    def run(self, table: MobTable) -> None:
        state = table.state
        if not (vehicle := self.mob(table).find_vehicle(self.vehicle)):
            return
        wreck = self.books(table).side.fallen[vehicle.id]
        result = result_of(self, table, vehicle, standing_roll(self, table, vehicle, self.d66_roll))
        parts = self._mangled(table, vehicle) if result == "badly-mangled" else (result,)
        fields: dict[str, Any] = {"who": vehicle.name, "typed": wreck.roll}
        told = " ".join([self._apply(table, vehicle, part, fields) for part in parts])
        if result == "badly-mangled":
            told = f"{title(result)}. {told}"
        self.tell(table, Harmed, "MOB-26", is_vehicle=True, result=result, told=told, **fields)
        if result == "destroyed" or vehicle.damage.count("unreliable") >= LAST_STRAW:
            self.lose(table, vehicle, "destroyed", "MOB-28", by=blamed_name(table, wreck.by))
        elif vehicle.id < 0 and (captor := state.seat_of(vehicle.captor)) is not None:
            state.mobs[captor].scrap_dice += captives.SCRAP_DICE
            self.lose(table, vehicle, "scrapped", "MOB-22")

    def _mangled(self, table: MobTable, vehicle: Vehicle) -> tuple[DamageResult, ...]:
        while True:
            parts = _MANGLED[self.pick(table, "badly mangled", 6)]
            if not ("steering-jams" in parts and "steering-jams" in vehicle.damage):
                return parts

    def _apply(self, table: MobTable, vehicle: Vehicle, result: DamageResult, fields: dict[str, Any]) -> str:
        state = table.state
        match result:
            case "destroyed":
                if len(rivals := state.rivals(self.seat)) == 1:
                    teef = self.roll(table, "wreckage", 2)
                    state.books[rivals[0]].earn("wreckage", teef)
                    return f"Destroyed. {plain(state.mobs[rivals[0]].name)} gain {teef} income."
            case "captured":
                enemy = culprit(self, table, self.books(table).side.fallen[vehicle.id].by)
                if enemy is None:
                    return "Fixed."
                vehicle.captor, fields["captor"] = state.mobs[enemy].id, state.mobs[enemy].name
                return f"Captured by {plain(state.mobs[enemy].name)}."
            case "improved":
                vehicle.damage = [one for one in vehicle.damage if one == "ard-looking"]
                return "Improved. All its damage is gone."
            case "fixed" | "badly-mangled":
                pass
            case _:
                if result not in ("fixer-upper", "steering-jams") or result not in vehicle.damage:
                    vehicle.damage.append(result)
                return f"{table.content.marks[result].name}. {table.content.marks[result].text}"
        return f"{title(result)}."
