"""What happens between battles: a line for the thread and, if it is worth one, a sentence for the chronicle."""

from typing import Literal

from pydantic import Field

from rules.core.engine.dice import Roll
from rules.core.engine.events import Event
from rules.core.model import Model, Names, Seat
from rules.core.wording import listed, plain
from rules.mobs.battles.report import Result
from rules.mobs.roster import in_teef

D66 = "D66"
UPSET = 11
"""A win from this far behind is told as one against the odds."""


def faces(roll: Roll) -> str:
    return ("" if roll.label.endswith(D66) else "+").join(map(str, roll.values))


class Tale(Event):
    def chronicle(self) -> str | None:
        """A sentence of Markdown that stands alone (MOB-84)."""
        return None

    @property
    def dice(self) -> str:
        return f" 🎲 {', '.join(map(faces, self.rolls))}" if self.rolls else ""


class Headed(Tale, kind="headed"):
    title: str

    def words(self, names: Names) -> str:
        return f"__**{plain(self.title)}**__"


class BattleEntry(Model):
    mob: str
    rating: int
    result: Result
    bottled: bool


class BattleFought(Tale, kind="fought"):
    RULES = ("MOB-05",)

    entries: list[BattleEntry]
    beasts: str = ""
    beast_rating: int = 0
    rescue: bool = False

    def words(self, names: Names) -> str:
        ratings = [f"{plain(one.mob)} {one.rating}" for one in self.entries]
        ratings += [f"beasts {self.beast_rating}{self.dice}"] if self.beasts else []
        return f"⚔️ {self.chronicle()}\n-# Ratings before it: {', '.join(ratings)}"

    def chronicle(self) -> str:
        won = [one for one in self.entries if one.result == "win"]
        rest = [one for one in self.entries if one.result != "win"]
        others = listed([*(f"**{plain(one.mob)}**" for one in rest), *filter(None, [self.beasts])])
        if won:
            best = max([self.beast_rating, *(one.rating for one in rest)])
            odds = " against the odds" if best - max(one.rating for one in won) >= UPSET else ""
            told = f"{listed(f'**{plain(one.mob)}**' for one in won)} beat {others}{odds}"
        else:
            told = f"{others} fought, and {'no mob won' if self.beasts else 'nobody won'}"
        bottled = listed(plain(one.mob) for one in self.entries if one.bottled)
        told = f"In a rescue attempt, {told}." if self.rescue else f"{told}."
        return f"{told} {bottled} bottled out." if bottled else told


class OfMob(Tale):
    seat: Seat
    mob: str


class Noted(OfMob, kind="noted"):
    """A small roll or choice. Its text is Markdown."""

    text: str

    def words(self, names: Names) -> str:
        return f"{self.text}{self.dice}"


class OfMember(OfMob):
    who: str

    @property
    def name(self) -> str:
        return f"**{plain(self.who)}**"

    @property
    def full_name(self) -> str:
        return f"{plain(self.who)} of {plain(self.mob)}"


class Harmed(OfMember, kind="harmed"):
    """A roll on the injury or the damage table."""

    is_vehicle: bool
    result: str
    told: str
    """The result and what came of it, as Markdown."""
    typed: int | None = None
    """The D66, if it was rolled at the table."""
    captor: str | None = None
    hates: str | None = None

    def words(self, names: Names) -> str:
        by_hand = f" ✋ {self.typed}, rolled at the table" if self.typed else ""
        return f"{'🔧' if self.is_vehicle else '🩸'} {self.name}: {self.told}{by_hand}{self.dice}"

    def chronicle(self) -> str | None:
        if self.captor:
            return f"{self.full_name} was captured by {plain(self.captor)}."
        if self.hates:
            return f"{self.full_name} swore bitter enmity against {plain(self.hates)}."
        return f"{self.full_name} survived against the odds." if self.result.startswith("survives") else None


class Eaten(OfMember, kind="eaten"):
    RULES = ("MOB-73",)

    beast: str
    what: str
    gear: list[int] = Field(default_factory=list)
    """The ids of the items lost. A special character's are replaced, so he has none."""

    def words(self, names: Names) -> str:
        after = "He Hates it." if self.gear else "He Hates it, and finds more."
        return f"🦂 {self.name} loses gear to the {plain(self.beast)}: {plain(self.what)}. {after}"

    def chronicle(self) -> str:
        return f"The {plain(self.beast)} ate gear from {self.full_name}: {plain(self.what)}."


Parting = Literal["died", "retired", "quit", "destroyed", "executed", "scrapped"]
_PARTINGS: dict[Parting, tuple[str, str]] = {
    "died": ("💀", "died"),
    "retired": ("🏕️", "retired"),
    "quit": ("👋", "walked out"),
    "destroyed": ("💥", "was destroyed"),
    "executed": ("💀", "died a captive"),
    "scrapped": ("💥", "was broken up for scrap by its captors"),
}


class Departed(OfMember, kind="departed"):
    how: Parting
    by: str = ""
    """Whose doing it was."""
    gear: list[int] = Field(default_factory=list)
    """The ids of the items that went too."""

    def words(self, names: Names) -> str:
        sign, verb = _PARTINGS[self.how]
        lost = " Its gear is lost." if self.how in ("destroyed", "scrapped") else " His gear is lost."
        return f"{sign} {self.name} {verb}.{lost if self.gear else ''}{self.dice}"

    def chronicle(self) -> str:
        by = f", thanks to {plain(self.by)}" if self.by else ""
        return f"{self.full_name} {_PARTINGS[self.how][1]}{by}."


class Freed(OfMember, kind="freed"):
    how: Literal["swapped", "ransomed", "rescued", "let go"]
    captor: str
    price: str = ""

    @property
    def _deed(self) -> str:
        link = "by" if self.how == "let go" else "from"
        captor = "" if self.how == "swapped" else f" {link} {plain(self.captor)}"
        return (
            f"was {self.how}{captor} for {plain(self.price)}." if self.price else f"was {self.how}{captor}."
        )

    def words(self, names: Names) -> str:
        return f"🔓 {self.name} {self._deed}"

    def chronicle(self) -> str:
        return f"{self.full_name} {self._deed}"


class Gain(Model):
    who: str
    xp: int
    total: int


class Learned(OfMob, kind="learned"):
    RULES = ("MOB-30",)

    gains: list[Gain]
    underdog: int = 0

    def words(self, names: Names) -> str:
        gains = ", ".join(f"{plain(one.who)} +{one.xp} ({one.total})" for one in self.gains)
        bonus = f", and {self.underdog} as the underdog" if self.underdog else ""
        return f"⭐ XP: {gains}" + (
            f"\n-# Each has a D6 for surviving{bonus}.{self.dice}" if self.rolls else ""
        )


class Advanced(OfMember, kind="advanced"):
    RULES = ("MOB-34",)

    gained: str

    def words(self, names: Names) -> str:
        return f"📈 {self.name} gains **{self.gained}**{self.dice}"


class Crowned(OfMember, kind="crowned"):
    beat: str = ""
    """The leader whom he deposed."""

    @property
    def _deed(self) -> str:
        return f"took over the mob from {plain(self.beat)}." if self.beat else "took over the mob."

    def words(self, names: Names) -> str:
        return f"👑 {self.name} {self._deed}"

    def chronicle(self) -> str:
        return f"{self.full_name} {self._deed}"


class Earned(OfMob, kind="earned"):
    RULES = ("MOB-50", "MOB-52", "MOB-53")

    income: dict[str, int]
    size: int
    profit: int
    hoard: int
    profit_step: bool = True

    def words(self, names: Names) -> str:
        parts = " + ".join(f"{teef} {source}" for source, teef in self.income.items())
        how = f"The profit for a mob of {self.size} on" if self.profit_step else "With no upkeep, all of"
        return (
            f"🦷 {plain(self.mob)} make **{in_teef(self.profit)}**, and have {self.hoard}.\n"
            f"-# {how} an income of {sum(self.income.values())}{parts and f' ({parts})'}.{self.dice}"
        )


class CharacterJoined(OfMember, kind="joined"):
    RULES = ("MOB-62",)

    fee: int

    def words(self, names: Names) -> str:
        return f"🤝 {self.name} joins for {in_teef(self.fee)}."

    def chronicle(self) -> str:
        return f"{plain(self.who)} joined {plain(self.mob)} for {in_teef(self.fee)}."


class CharacterMet(OfMember, kind="met"):
    RULES = ("MOB-61",)

    def words(self, names: Names) -> str:
        return f"🤝 {self.name} turns up, and fights this battle for free.{self.dice}"

    def chronicle(self) -> str:
        return f"{plain(self.mob)} ran into {plain(self.who)}, who rode with them."


class Traded(OfMob, kind="traded"):
    deed: Literal["Hired", "Bought", "Sold"]
    what: str
    teef: int
    gear: list[int] = Field(default_factory=list)
    """The ids of the items that came or went."""

    def words(self, names: Names) -> str:
        return f"🛒 {self.deed} {plain(self.what)} for {in_teef(self.teef)}.{self.dice}"


class Rated(OfMob, kind="rated"):
    RULES = ("MOB-03",)

    before: int
    after: int
    sum: str

    def words(self, names: Names) -> str:
        return f"📊 **{plain(self.mob)}**: {self.before} → **{self.after}**\n-# {self.sum}"
