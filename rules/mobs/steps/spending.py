"""Step 6: spending, in any order (MOB-54, MOB-55)."""

from collections.abc import Iterable, Iterator
from typing import get_args

from rules.core.engine.decisions import Choose, Option
from rules.core.wording import option
from rules.mobs import crewing, labels, limits, ranks, trading
from rules.mobs.events import Traded
from rules.mobs.roster import MOST_STASHED, Member, Vehicle, in_teef
from rules.mobs.state import MobTable
from rules.mobs.steps import visits
from rules.mobs.steps.base import BACK, MobChoice, MobStep, bold

DONE, STASH = "done", "stash"
_TOP_FEE = 6
_KEEP_GUN = "bare:"
_VISITS = {
    "dok": option("dok", "See the Dok", "Cure an injury."),
    "surgery": option("surgery", "Use your Painboy", "Free surgery, with worse odds."),
    "mek": option("mek", "See the Mek", "A repair or a kustom job."),
    "workshop": option("workshop", "Use your Deffkopta Mek", "One free job on his own kit."),
}


def regroup(step: MobStep, table: MobTable) -> None:
    """Seats that captives hold are given up, and spare orks take the empty ones."""
    mob = step.mob(table)
    for member in mob.members:
        if member.captor is not None and not member.special:
            mob.unseat(member.id)
            if isinstance(member, Vehicle):
                member.driver = member.gunner = None
    for warrior, post, vehicle in crewing.fill_seats(mob, table.content):
        step.note(table, f"-# {bold(warrior)} is the new {post} of {bold(vehicle)}.", "MOB-54")


def _recruits(step: MobStep, table: MobTable) -> Iterator[Option]:
    mob, content = step.mob(table), table.content
    for key in content.factions[mob.faction].types:
        kind, most = content.types[key], table.state.charter.most_warriors
        if kind.cost <= mob.hoard and not any(trading.hiring_faults(mob, key, content, most)):
            yield option(f"warrior:{key}", f"Hire a {kind.name}", in_teef(kind.cost))
    for key, chassis in content.vehicles.items():
        if chassis.cost <= mob.hoard and not any(trading.vehicle_faults(mob, key, content)):
            yield option(f"vehicle:{key}", f"Buy a {chassis.name.lower()}", in_teef(chassis.cost))


def _recruit(step: MobStep, table: MobTable, answer: str) -> None:
    mob, content = step.mob(table), table.content
    what, key = answer.split(":")
    if what == "warrior":
        warrior = trading.hire(mob, key, content, lambda: step.roll(table, "starting XP"))
        name = f"{warrior.name} the {content.types[key].name}"
        step.tell(table, Traded, "MOB-54", deed="Hired", what=name, teef=warrior.cost)
    else:
        vehicle = trading.buy_vehicle(mob, key, content)
        step.tell(table, Traded, "MOB-54", deed="Bought", what=vehicle.name, teef=vehicle.cost)


def _takers(step: MobStep, table: MobTable, key: str) -> Iterator[Member | None]:
    mob, content = step.mob(table), table.content
    holders: list[Member | None] = [*mob.members, None]
    for holder in holders:
        affordable = trading.price(key, holder, content) <= mob.hoard
        if affordable and not any(trading.buying_faults(mob, key, holder, content)):
            yield holder


def _wares(step: MobStep, table: MobTable) -> Iterator[Option]:
    for key, gear in table.content.gear.items():
        for holder in _takers(step, table, key):
            yield option(
                key, f"{gear.name} · {in_teef(trading.price(key, holder, table.content))}", gear.text
            )
            break


def _saleable(step: MobStep, table: MobTable) -> Iterator[Option]:
    mob = step.mob(table)
    for item, holder in mob.items():
        if (teef := trading.sale_price(mob, item.cost)) and not any(limits.fixed_faults(holder)):
            whose = f"{holder.name}'s" if holder else "Spare"
            yield option(str(item.id), f"{whose} {table.content.gear[item.key].name.lower()}", in_teef(teef))
    for vehicle in mob.vehicles:
        if not any(limits.fixed_faults(vehicle)):
            teef = trading.sale_price(mob, vehicle.worth)
            yield option(str(vehicle.id), vehicle.name, f"{in_teef(teef)}, with all that is on it")
            if (gun := crewing.gun_of(vehicle, table.content)) and len(mob.stash) < MOST_STASHED:
                teef = trading.sale_price(mob, vehicle.worth - gun.cost)
                yield option(f"{_KEEP_GUN}{vehicle.id}", f"{vehicle.name}, keeping its gun", in_teef(teef))


class Regroup(MobStep, kind="regroup"):
    def run(self, table: MobTable) -> None:
        regroup(self, table)


class Spend(MobChoice, kind="spend"):
    def question(self, table: MobTable) -> Choose:
        mob, recruits = self.mob(table), {one.key: one for one in _recruits(self, table)}
        needed, why = self._needed(table, recruits)
        options = [recruits[needed]] if needed else []
        options += [_VISITS[who] for who in get_args(visits.Who) if visits.subjects(self, table, who)]
        for key, label, offers in (
            ("hire", "Recruit", recruits.values()),
            ("buy", "Buy gear", _wares(self, table)),
            ("sell", "Sell", _saleable(self, table)),
        ):
            options += [option(key, label)] if any(offers) else []
        hint = f"You have **{in_teef(mob.hoard)}**. {why}You can also shop later, with `/mob show`."
        return self.choose(
            "spend your teef", hint, [*options, option(DONE, "Done")], needed or self._mend(table)
        )

    def _needed(self, table: MobTable, recruits: Iterable[str]) -> tuple[str | None, str]:
        """What the mob cannot do without in its next battle, if it can be had now."""
        mob, content = self.mob(table), table.content
        types = content.factions[mob.faction].types
        mechanic = [f"warrior:{crewing.mechanic_type(mob, content)}"]
        troops = [f"warrior:{key}" for key in types if content.types[key].role == "troop"]
        rides = [f"vehicle:{key}" for key in content.vehicles]
        tended = any(not one.special and content.types[one.type].mechanic for one in mob.warriors)
        if not ranks.orks(mob, content):
            return None, "With no orks left, you may start a new mob. "
        if not any(vehicle.captor is None for vehicle in mob.vehicles):
            wanted, why = rides if tended else [*rides, *mechanic], "The mob has nothing to drive. "
        elif crewing.untended(mob, content):
            wanted, why = mechanic, "A vehicle has nobody to keep it running. "
        elif any(crewing.empty_seats(mob, content)) or len(mob.warriors) < limits.FEWEST_WARRIORS:
            wanted, why = troops, "The mob is short of hands. "
        else:
            return None, ""
        return next((key for key in wanted if key in recruits), None), why

    def _mend(self, table: MobTable) -> str:
        """One visit each is suggested, if there is something to mend and any fee can be met."""
        mob, been = self.mob(table), self.books(table).visits.values()
        saving = crewing.untended(mob, table.content) or not mob.vehicles
        paid: tuple[visits.Who, ...] = ("mek", "dok")
        for who in paid if mob.hoard >= _TOP_FEE and not saving else ():
            if who not in been and any(visits.repairs(one) for one, _ in visits.subjects(self, table, who)):
                return who
        return DONE

    def unattended(self, decision: Choose) -> str:
        return DONE

    def answered(self, table: MobTable, answer: str) -> None:
        menus = {"hire": Recruit, "buy": BuyGear, "sell": Sell}
        if answer == DONE:
            self.note(table, f"-# Done, with {in_teef(self.mob(table).hoard)} in the hoard.")
            return
        if answer in menus:
            table.then(menus[answer](seat=self.seat))
        elif answer in _VISITS:
            table.then(visits.Visit.model_validate({"seat": self.seat, "who": answer}))
        else:
            _recruit(self, table, answer)
        table.then(Regroup(seat=self.seat), self)


class ShopChoice(MobChoice):
    def menu(self, table: MobTable, task: str, offers: Iterable[Option]) -> Choose:
        hint = f"You have **{in_teef(self.mob(table).hoard)}**."
        return self.choose(task, hint, [*offers, option(BACK, "Back")], BACK)


class Recruit(ShopChoice, kind="recruit"):
    def question(self, table: MobTable) -> Choose:
        return self.menu(table, "recruit", _recruits(self, table))

    def answered(self, table: MobTable, answer: str) -> None:
        if answer != BACK:
            _recruit(self, table, answer)


class BuyGear(ShopChoice, kind="buy_gear"):
    def question(self, table: MobTable) -> Choose:
        wares = (one.model_copy(update={"key": f"gear:{one.key}"}) for one in _wares(self, table))
        return self.menu(table, "buy gear", wares)

    def answered(self, table: MobTable, answer: str) -> None:
        if answer != BACK:
            table.then(GiveGear(seat=self.seat, gear=answer.removeprefix("gear:")))


class GiveGear(ShopChoice, kind="give_gear"):
    gear: str

    def question(self, table: MobTable) -> Choose:
        content = table.content
        takers = [
            option(str(one.id), one.name, f"Has {labels.gear_names(one.gear, content).lower() or 'nothing'}")
            if one
            else option(STASH, "The stash")
            for one in _takers(self, table, self.gear)
        ]
        return self.menu(table, f"pick who gets the {content.gear[self.gear].name.lower()}", takers)

    def answered(self, table: MobTable, answer: str) -> None:
        if answer != BACK:
            item = trading.buy(
                self.mob(table), self.gear, None if answer == STASH else int(answer), table.content
            )
            whose = "a spare" if answer == STASH else f"{self.mob(table).member(int(answer)).name}'s"
            what = f"{whose} {table.content.gear[self.gear].name.lower()}"
            self.tell(table, Traded, "MOB-54", deed="Bought", what=what, teef=item.cost, gear=[item.id])


class Sell(ShopChoice, kind="sell"):
    def question(self, table: MobTable) -> Choose:
        return self.menu(table, "sell something at half price", _saleable(self, table))

    def answered(self, table: MobTable, answer: str) -> None:
        if answer == BACK:
            return
        mob, content = self.mob(table), table.content
        if vehicle := mob.find_vehicle(int(answer.removeprefix(_KEEP_GUN))):
            teef = trading.sell_vehicle(mob, vehicle.id, content, keep_gun=answer.startswith(_KEEP_GUN))
            what, gear = vehicle.name, [item for item in vehicle.gear if item not in mob.stash]
        else:
            item, _ = mob.item(int(answer))
            what, gear, teef = (
                labels.item_name(item, content).lower(),
                [item],
                trading.sell(mob, item.id, content),
            )
        self.tell(table, Traded, "MOB-55", deed="Sold", what=what, teef=teef, gear=[item.id for item in gear])
