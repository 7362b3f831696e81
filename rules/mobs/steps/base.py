"""What every step of one mob has to hand."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.engine.decisions import Choose, Option
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import MOST_OPTIONS, option, plain
from rules.mobs.events import D66, Departed, Headed, Noted, OfMob, Parting
from rules.mobs.roster import Member, Mob, Warrior
from rules.mobs.state import Books, MobTable

YES, NO, BACK, _MORE = "yes", "no", "back", "more"


def bold(member: Member) -> str:
    return f"**{plain(member.name)}**"


class MobStep(Step):
    """An organiser may correct the roster between any two steps, so none takes a warrior for granted."""

    seat: Seat

    def mob(self, table: MobTable) -> Mob:
        return table.state.mobs[self.seat]

    def books(self, table: MobTable) -> Books:
        return table.state.books[self.seat]

    def roll(self, table: MobTable, label: str, count: int = 1, sides: int = 6) -> int:
        return sum(table.roll(label, sides, count, self.seat))

    def d66(self, table: MobTable, label: str) -> int:
        tens, units = table.roll(f"{label} {D66}", 6, 2, self.seat)
        return 10 * tens + units

    def pick(self, table: MobTable, label: str, count: int) -> int:
        """One of `count` things at random, from 0."""
        return self.roll(table, label, sides=count) - 1 if count > 1 else 0

    def tell(self, table: MobTable, event: type[OfMob], *rules: str, **fields: Any) -> None:
        table.emit(event(seat=self.seat, mob=self.mob(table).name, rules=list(rules), **fields))

    def note(self, table: MobTable, text: str, *rules: str) -> None:
        self.tell(table, Noted, *rules, text=text)

    def head(self, table: MobTable, title: str) -> None:
        table.emit(Headed(title=f"{self.mob(table).name} · {title}"))

    def skilled(self, table: MobTable, skill: str) -> list[Warrior]:
        """Those who have it and are not captives."""
        return [one for one in self.mob(table).warriors if skill in one.skills and one.captor is None]

    def lose(self, table: MobTable, member: Member, how: Parting, *rules: str, by: str = "") -> None:
        mob = self.mob(table)
        before, held = mob.members, [item.id for item, _ in mob.items()]
        if isinstance(member, Warrior) and how in ("died", "executed"):
            mob.bury(member)
        else:
            mob.strike_off(member)
        kept = {item.id for item, _ in mob.items()}
        self.tell(
            table, Departed, *rules, who=member.name, how=how, by=by, gear=[i for i in held if i not in kept]
        )
        for owner in before:
            if isinstance(owner, Warrior) and owner is not member and not mob.find(owner.id):
                self.tell(table, Departed, "MOB-66", who=owner.name, how="quit")


class MobChoice(MobStep):
    """One question to the mob's player. It is worked out afresh after a correction, and may have lapsed."""

    page: int = 0

    def question(self, table: MobTable) -> Choose | None:
        raise NotImplementedError

    def answered(self, table: MobTable, answer: str) -> None:
        raise NotImplementedError

    def unattended(self, decision: Choose) -> str:
        """The answer for a player who is away. It never spends their teef."""
        return decision.default

    def choose(self, task: str, hint: str, options: Sequence[Option], default: str | None = None) -> Choose:
        """The default is the first, unless named. A long list comes in pages, each with the default on it."""
        default = default or options[0].key
        shown = list(options)
        if len(shown) > MOST_OPTIONS:
            always = [one for one in shown if one.key in (default, BACK)]
            rest, room = [one for one in shown if one not in always], MOST_OPTIONS - 1 - len(always)
            pages = [rest[start : start + room] for start in range(0, len(rest), room)]
            shown = [*pages[self.page % len(pages)], option(_MORE, "More…"), *always]
        return Choose(seat=self.seat, task=task, hint=hint, options=shown, default=default)

    def run(self, table: MobTable) -> None:
        if decision := self.question(table):
            if self.seat in table.state.conceded:
                self.answered(table, decision.only_answer() or self.unattended(decision))
            else:
                table.ask(decision)

    def resume(self, table: MobTable, answers: Mapping[Seat, str]) -> None:
        if answers[self.seat] == _MORE:
            table.then(self.model_copy(update={"page": self.page + 1}))
        else:
            self.answered(table, answers[self.seat])
