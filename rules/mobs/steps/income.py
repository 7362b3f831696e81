"""Step 5: income and profit, and the special characters who are sought or kept (MOB-50 to MOB-53, MOB-60)."""

from collections.abc import Collection, Iterable
from math import prod

from rules.core.engine.decisions import Choose, Option
from rules.core.wording import counted, listed, option, plain
from rules.mobs import labels, ranks, specials
from rules.mobs.content.model import Content
from rules.mobs.content.tables import row_for
from rules.mobs.events import CharacterJoined, Earned
from rules.mobs.rating import size
from rules.mobs.roster import Warrior, in_teef
from rules.mobs.state import MobTable
from rules.mobs.steps.base import BACK, NO, YES, MobChoice, MobStep, bold

_USUAL_PARTY = 2
_ADD, _SET_OFF = "add:", "go"


def special_option(key: str, content: Content) -> Option:
    special = content.specials[key]
    return option(key, special.title, f"{special.name}, +{special.rating} rating")


def _workers(step: MobStep, table: MobTable) -> list[Warrior]:
    books = step.books(table)
    idle = {*books.hurt, *books.searchers}
    return [
        one for one in step.mob(table).warriors if one.id > 0 and one.id not in idle and one.captor is None
    ]


def _troops(step: MobStep, table: MobTable, party: Collection[int] = ()) -> list[Warrior]:
    """Those who could still join this search party, the best first. A searcher does nothing else (MOB-60)."""
    books = step.books(table)
    troops = [one for one in _workers(step, table) if ranks.role(one, table.content) == "troop"]
    troops = [one for one in troops if one.id not in party]
    for skill, fallen in (("dok", books.hurt), ("fixer", books.wrecked)):
        tended = sum(id in books.second_roll for id in fallen)
        at_home = [one for one in step.skilled(table, skill) if one.id not in (*party, *books.hurt)]
        if tended and len(at_home) <= tended:
            troops = [one for one in troops if skill not in one.skills]
    return sorted(troops, key=lambda one: (-one.stats["I"], "loota" in one.skills))


def _has_room(step: MobStep, table: MobTable) -> bool:
    return sum(one.id > 0 for one in step.mob(table).warriors) < table.state.charter.most_warriors


class SeekCharacter(MobChoice, kind="search"):
    def question(self, table: MobTable) -> Choose | None:
        sought = table.state.for_hire(self.seat, table.content)
        if not (sought and _troops(self, table) and _has_room(self, table)):
            return None
        return self.choose(
            "set your boyz to work",
            "Your boyz can mine for income, or some can search for a special character to hire for 2D6 teef.",
            [option(NO, "Everyone mines"), *(special_option(key, table.content) for key in sought)],
        )

    def answered(self, table: MobTable, answer: str) -> None:
        if answer != NO:
            table.then(SearchParty(seat=self.seat, special=answer))


class SearchParty(MobChoice, kind="search_party"):
    """The player picks searchers one at a time, or sends the best few with one tap."""

    special: str
    party: tuple[int, ...] = ()

    def _picked(self, table: MobTable) -> list[Warrior]:
        return [one for one in _workers(self, table) if one.id in self.party]

    def _best(self, table: MobTable, count: int) -> list[Warrior]:
        best: list[Warrior] = []
        for _ in range(count):
            best += _troops(self, table, [one.id for one in best])[:1]
        return best

    def question(self, table: MobTable) -> Choose | None:
        picked, troops = self._picked(table), _troops(self, table, self.party)
        if not (party := picked or self._best(table, _USUAL_PARTY)):
            return None
        names = listed(one.name for one in party)
        send = option(_SET_OFF if picked else str(len(party)), f"Send {names}", _chance(party))
        others = [
            option(
                f"{_ADD}{one.id}", f"{'Add' if picked else 'Pick'} {one.name}", _searcher(one, table.content)
            )
            for one in troops
            if picked or len(troops) > 1
        ]
        special = table.content.specials[self.special]
        hint = f"**{special.name}**: {special.text}\nThose who search for him do nothing else this time."
        return self.choose("pick a search party", hint, [send, *others, option(BACK, "Back")])

    def answered(self, table: MobTable, answer: str) -> None:
        if answer == BACK:
            table.then(
                SearchParty(seat=self.seat, special=self.special)
                if self.party
                else SeekCharacter(seat=self.seat)
            )
        elif answer.startswith(_ADD):
            table.then(self.model_copy(update={"party": (*self.party, int(answer.removeprefix(_ADD)))}))
        elif party := self._picked(table) if answer == _SET_OFF else self._best(table, int(answer)):
            books, name = self.books(table), table.content.specials[self.special].name
            books.sought, books.searchers = self.special, [one.id for one in party]
            self.note(table, f"🔭 {listed(plain(one.name) for one in party)} set off after {name}.", "MOB-60")


def _chance(party: Iterable[Warrior]) -> str:
    return f"{1 - prod(1 - min(6, one.stats['I']) / 6 for one in party):.0%} to find him"


def _searcher(warrior: Warrior, content: Content) -> str:
    return ", ".join(filter(None, [f"I {warrior.stats['I']}", labels.skill_names(warrior, content)]))


class Income(MobStep, kind="income"):
    def run(self, table: MobTable) -> None:
        mob, books, content = self.mob(table), self.books(table), table.content
        books.earn("scrap", self.roll(table, "scrap", self._scrap(table)))
        books.earn("scenario", books.side.income)
        books.earn("'Ardboyz", self._ardboyz(table))
        books.earn("scrapped vehicles", self.roll(table, "scrapped vehicles", mob.scrap_dice))
        mob.scrap_dice = 0
        profit_step = content.factions[mob.faction].profit_step
        for worker in _workers(self, table):
            if not worker.special and (sides := content.types[worker.type].mines):
                books.earn("mining", self.roll(table, "mining", sides=sides))
            if "loota" in worker.skills:
                books.earn("loot", self.roll(table, "Loota") if profit_step else 1)
        income = sum(books.income.values())
        profit = content.tables.profit_on(income, size(mob)) if profit_step else income
        mob.gain(profit)
        self.tell(
            table,
            Earned,
            income=dict(books.income),
            size=size(mob),
            profit=profit,
            hoard=mob.hoard,
            profit_step=profit_step,
        )

    def _scrap(self, table: MobTable) -> int:
        counters = self.books(table).side.scrap
        for one in self.mob(table).warriors:
            here = one.special and one.id > 0 and one.captor is None
            if counters and here and table.content.specials[one.type].pilfers:
                stolen = sum(self.roll(table, "pilfering") == 1 for _ in range(counters))
                counters -= stolen
                self.note(table, f"🫳 {bold(one)} pockets {counted(stolen, 'scrap counter')}.", "MOB-64")
        return counters

    def _ardboyz(self, table: MobTable) -> int:
        """By the top rating beaten (MOB-51, MOB-R11)."""
        state, books = table.state, self.books(table)
        beaten = [other.muster.rating for other in state.books if other.side.result != "win"]
        gap = max([state.beast_rating, *beaten]) - books.muster.rating
        return row_for(table.content.tables.ardboyz, gap).amount if books.side.result == "win" else 0


class Visitors(MobStep, kind="visitors"):
    """A guest, and whoever the searchers find, names his price."""

    def run(self, table: MobTable) -> None:
        mob, books, content = self.mob(table), self.books(table), table.content
        self.head(table, "spending")
        if guest := mob.find_warrior(specials.GUEST):
            self._quote(table, guest.type, "would stay")
        if books.sought:
            party = [one for id in books.searchers if (one := mob.find_warrior(id))]
            found = [self.roll(table, "search") <= one.stats["I"] for one in party]
            name = content.specials[books.sought].name
            self.note(table, f"🔭 The search for {name} {'finds him' if any(found) else 'fails'}.", "MOB-60")
            if any(found):
                self._quote(table, books.sought, "would join")

    def _quote(self, table: MobTable, special: str, verb: str) -> None:
        fee = self.roll(table, "his price", 2)
        self.note(table, f"🤝 {table.content.specials[special].name} {verb} for {in_teef(fee)}.", "MOB-62")
        table.then(HireSpecial(seat=self.seat, special=special, fee=fee))


class HireSpecial(MobChoice, kind="hire_special"):
    special: str
    fee: int

    def _guest(self, table: MobTable) -> Warrior | None:
        guest = self.mob(table).find_warrior(specials.GUEST)
        return guest if guest and guest.type == self.special else None

    def question(self, table: MobTable) -> Choose:
        mob, special = self.mob(table), table.content.specials[self.special]
        free = self._guest(table) or self.special in table.state.for_hire(self.seat, table.content)
        able = free and self.fee <= mob.hoard and _has_room(self, table)
        upkeep = "three" if special.vehicle else "two"
        hint = (
            f"**{special.name}** wants {in_teef(self.fee)} of your {mob.hoard}. "
            f"He adds {special.rating} to your rating, and counts as {upkeep} for upkeep."
        )
        hire = [option(YES, "Hire him")] if able else []
        return self.choose("hire a special character", hint, [*hire, option(NO, "Let him go")])

    def unattended(self, decision: Choose) -> str:
        return NO

    def answered(self, table: MobTable, answer: str) -> None:
        mob, guest, name = self.mob(table), self._guest(table), table.content.specials[self.special].name
        if answer == NO:
            if guest:
                mob.strike_off(guest)
            self.note(table, f"👋 {name} goes on his way, unpaid.", "MOB-62")
            return
        mob.pay(self.fee, name)
        if guest:
            specials.keep(mob, guest)
        else:
            specials.join(mob, self.special, table.content, table.state.old_injuries(self.special))
        self.tell(table, CharacterJoined, who=name, fee=self.fee)
