"""Captives in a post-game: a rescue's result, swaps and ransoms. Nothing here waits for a rescue."""

from collections.abc import Iterator
from typing import Literal

from rules.core.engine.decisions import Choose, Option
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import option, plain
from rules.mobs import captives, labels, trading
from rules.mobs.events import Freed, Headed
from rules.mobs.roster import MOST_STASHED, MOST_VEHICLES, Member, Mob, Vehicle, Warrior, in_teef
from rules.mobs.state import MobTable
from rules.mobs.steps.base import NO, YES, MobChoice, MobStep, bold
from rules.mobs.steps.leading import Succession

GIVE_UP = "give-up"
_ROUND_SUMS = (1, 2, 3, 5, 8, 10, 15, 20, 30, 50)

Price = Literal["teef", "captive", "item", "vehicle"]


def _free(
    step: MobStep, table: MobTable, member: Member, captor: Mob, how: str, rule: str, price: str = ""
) -> None:
    member.captor = None
    step.tell(table, Freed, rule, who=member.name, how=how, captor=captor.name, price=price)


def _forfeit(step: MobStep, table: MobTable, member: Member, captor: Mob) -> None:
    captor.scrap_dice += captives.SCRAP_DICE * isinstance(member, Vehicle)
    step.lose(table, member, "executed" if isinstance(member, Warrior) else "scrapped", "MOB-22")


class Rescue(MobStep, kind="rescue"):
    def run(self, table: MobTable) -> None:
        mob, rescued = self.mob(table), self.books(table).side.rescued
        for member in mob.members:
            if (seat := table.state.seat_of(member.captor)) is not None and mob.find(member.id):
                if member.id in rescued:
                    _free(self, table, member, table.state.mobs[seat], "rescued", "MOB-22")
                else:
                    _forfeit(self, table, member, table.state.mobs[seat])


class Swaps(MobStep, kind="swaps"):
    def run(self, table: MobTable) -> None:
        for other in table.state.mobs[self.seat + 1 :]:
            for ours, theirs in captives.swaps(self.mob(table), other, table.content):
                theirs.captor = None
                _free(self, table, ours, other, "swapped", "MOB-20", f"{theirs.name} of {other.name}")


class Ransoms(Step, kind="ransoms"):
    def run(self, table: MobTable) -> None:
        mobs = table.state.mobs
        steps = [
            NameRansom(seat=captor, payer=payer, captive=member.id)
            for captor in table.state.seats
            for payer in table.state.rivals(captor)
            for member in mobs[payer].members
            if member.captor == mobs[captor].id and captives.talk(mobs[payer], mobs[captor], table.content)
        ]
        if steps:
            table.emit(Headed(title="Ransoms"))
        table.then(*steps)


def _held(table: MobTable, payer: Seat, captor: Seat, id: int) -> Member | None:
    member = table.state.mobs[payer].find(id)
    return member if member and member.captor == table.state.mobs[captor].id else None


def _goods(table: MobTable, payer: Mob, captor: Mob, captive: Member) -> Iterator[tuple[Price, int, str]]:
    """All but teef that a captor can ask for: never the payer's warriors (MOB-21)."""
    yield from (("captive", one.id, f"{one.name} back") for one in captor.members if one.captor == payer.id)
    if sum(one.owner is None for one in captor.vehicles) < MOST_VEHICLES:
        free = [one for one in payer.vehicles if one.captor is None and one.owner is None]
        yield from (("vehicle", one.id, one.name) for one in free)
    for item, holder in sorted(payer.items(), key=lambda held: -held[0].cost):
        own = holder is None or not holder.special
        at_hand = holder is None or holder is captive or holder.captor is None
        loose = item.cost and table.content.gear[item.key].kind != "gubbinz"
        if own and at_hand and loose and len(captor.stash) < MOST_STASHED:
            whose = f"{holder.name}'s" if holder else "a spare"
            yield "item", item.id, f"{whose} {labels.item_name(item, table.content).lower()}"


class NameRansom(MobChoice, kind="name_ransom"):
    payer: Seat
    captive: int

    def question(self, table: MobTable) -> Choose | None:
        if not (captive := _held(table, self.payer, self.seat, self.captive)):
            return None
        payer = table.state.mobs[self.payer]
        fair = min(payer.hoard, max(1, captive.worth // 2))
        sums = {teef for teef in (*_ROUND_SUMS, fair, captive.worth, payer.hoard) if 0 < teef <= payer.hoard}
        options = [option(f"teef:{teef}", in_teef(teef)) for teef in sorted(sums)]
        options.append(option(f"teef:{payer.hoard + 1}", "More than they have", "They must fight for it."))
        options.append(option("teef:0", "Nothing", "Let the captive go."))
        options += [
            option(f"{p}:{id}", name) for p, id, name in _goods(table, payer, self.mob(table), captive)
        ]
        hint = (
            f"You hold {bold(captive)}, a {labels.type_name(captive, table.content)} worth {captive.worth}. "
            f"{plain(payer.name)} have {in_teef(payer.hoard)}, and may refuse."
        )
        return self.choose("name a ransom", hint, options, f"teef:{fair or 1}")

    def answered(self, table: MobTable, answer: str) -> None:
        price, amount = answer.split(":")
        step = AnswerRansom.model_validate(
            {
                "seat": self.payer,
                "captor": self.seat,
                "captive": self.captive,
                "price": price,
                "amount": amount,
            }
        )
        captive = step.mob(table).member(self.captive)
        if answer == "teef:0":
            _free(step, table, captive, self.mob(table), "let go", "MOB-21")
            table.then(Succession(seat=self.payer))
        else:
            asked = plain(step.asked(table, captive) or "")
            self.note(table, f"⛓️ {plain(self.mob(table).name)} want {asked} for {bold(captive)}.", "MOB-21")
            table.then(step)


class AnswerRansom(MobChoice, kind="answer_ransom"):
    captor: Seat
    captive: int
    price: Price
    amount: int
    """The teef, or the id of what is wanted."""

    def asked(self, table: MobTable, captive: Member) -> str | None:
        """None if it is no longer there to give."""
        if self.price == "teef":
            return in_teef(self.amount)
        goods = _goods(table, self.mob(table), table.state.mobs[self.captor], captive)
        return next((name for price, id, name in goods if (price, id) == (self.price, self.amount)), None)

    def question(self, table: MobTable) -> Choose | None:
        if not (captive := _held(table, self.seat, self.captor, self.captive)):
            return None
        asked, hoard = self.asked(table, captive), self.mob(table).hoard
        fate = "He dies, and his gear is lost." if isinstance(captive, Warrior) else "They scrap it."
        options: list[Option] = [
            option(NO, "Plan a rescue", "You get one rescue battle against them."),
            option(GIVE_UP, "Give up", fate),
        ]
        can_pay = asked is not None and (self.price != "teef" or self.amount <= hoard)
        cheap = can_pay and (self.price in ("teef", "captive") or self._worth(table) <= captive.worth)
        hint = f"They want {plain(asked or 'what you no longer have')} for {bold(captive)}. You have {in_teef(hoard)}."
        pay = [option(YES, "Pay")] if can_pay else []
        return self.choose("answer a ransom", hint, [*pay, *options], YES if cheap else NO)

    def unattended(self, decision: Choose) -> str:
        return NO

    def answered(self, table: MobTable, answer: str) -> None:
        mob, captor = self.mob(table), table.state.mobs[self.captor]
        captive = mob.member(self.captive)
        if answer == YES:
            asked = self.asked(table, captive) or ""
            self._hand_over(table, mob, captor)
            _free(self, table, captive, captor, "ransomed", "MOB-21", asked)
        elif answer == GIVE_UP:
            _forfeit(self, table, captive, captor)
        else:
            self.note(table, f"⛓️ No deal. {bold(captive)} stays a captive until a rescue.", "MOB-22")
        table.then(Succession(seat=self.seat), Succession(seat=self.captor))

    def _worth(self, table: MobTable) -> int:
        mob = self.mob(table)
        return mob.item(self.amount)[0].cost if self.price == "item" else mob.vehicle(self.amount).worth

    def _hand_over(self, table: MobTable, mob: Mob, captor: Mob) -> None:
        match self.price:
            case "teef":
                mob.pay(self.amount, "The ransom")
                captor.gain(self.amount)
            case "captive":
                captor.member(self.amount).captor = None
            case "item":
                item = trading.take(mob, self.amount, table.content)
                captor.stash.append(item.model_copy(update={"id": captor.new_id()}))
            case "vehicle":
                vehicle = mob.vehicle(self.amount)
                mob.strike_off(vehicle)
                vehicle.id, vehicle.name = captor.new_id(), trading.spare_name(captor, [vehicle.name])
                vehicle.driver = vehicle.gunner = None
                for item in vehicle.gear:
                    item.id = captor.new_id()
                captor.vehicles.append(vehicle)
