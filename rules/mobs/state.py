"""A pre-game or post-game in progress. It works on its own copies of the rosters."""

from pydantic import Field

from rules.core.engine.table import State, Table, View
from rules.core.model import Model, Seat
from rules.mobs import specials
from rules.mobs.battles.brief import Settled
from rules.mobs.battles.muster import Turnout
from rules.mobs.battles.report import ReportedSide
from rules.mobs.charter import Charter
from rules.mobs.content.model import Content
from rules.mobs.content.parts import Injury
from rules.mobs.roster import Mob, MobId
from rules.mobs.specials import Legends

PRE_GAME, POST_GAME = "pre-game", "post-game"


class Books(Model):
    """What one mob must remember from one step to a later one. The numbers are roster ids."""

    muster: Turnout
    side: ReportedSide
    fielded: list[int] = Field(default_factory=list)
    hurt: list[int] = Field(default_factory=list)
    """Those who went out of action, and so do no work (MOB-R6)."""
    wrecked: list[int] = Field(default_factory=list)
    second_roll: list[int] = Field(default_factory=list)
    """Those whom a Dok, a Fixer or a Brewboy has seen to."""
    d66: dict[int, int] = Field(default_factory=dict)
    """The roll that each of the fallen has kept. One from before an undo stands."""
    xp: dict[int, int] = Field(default_factory=dict)
    """Earned, and not yet on the roster."""
    challengers: list[int] = Field(default_factory=list)
    """Those whose Ld has risen."""
    income: dict[str, int] = Field(default_factory=dict)
    sought: str | None = None
    searchers: list[int] = Field(default_factory=list)
    visits: dict[int, str] = Field(default_factory=dict)
    """Whom each warrior, vehicle or weapon has been taken to."""

    def earn(self, source: str, teef: int) -> None:
        if teef:
            self.income[source] = self.income.get(source, 0) + teef

    def learn(self, warrior: int, xp: int) -> None:
        self.xp[warrior] = self.xp.get(warrior, 0) + xp


class MobState(State):
    mobs: list[Mob]
    books: list[Books]
    charter: Charter
    rescue: bool = False
    beasts: dict[str, int] = Field(default_factory=dict)
    beast_rating: int = 0
    hired_elsewhere: list[str] = Field(default_factory=list)
    special_injuries: dict[str, list[Injury]] = Field(default_factory=dict)

    @property
    def seats(self) -> range:
        return range(len(self.mobs))

    def seat_of(self, mob: MobId | None) -> Seat | None:
        return next((seat for seat in self.seats if self.mobs[seat].id == mob), None)

    def rivals(self, seat: Seat) -> list[Seat]:
        return [other for other in self.seats if other != seat]

    def gap(self, seat: Seat) -> int:
        """To the top rating before the battle. Beasts count as a mob (MOB-32, MOB-R20)."""
        top = max(self.beast_rating, *(books.muster.rating for books in self.books))
        return top - self.books[seat].muster.rating

    def hired(self) -> list[str]:
        return [*self.hired_elsewhere, *(key for mob in self.mobs for key in specials.hired_by(mob))]

    def for_hire(self, seat: Seat, content: Content) -> list[str]:
        mob = self.mobs[seat]
        taken = self.hired() if self.charter.unique_specials else specials.hired_by(mob)
        return [key for key in content.factions[mob.faction].specials if key not in taken]

    def old_injuries(self, special: str) -> list[Injury] | None:
        return self.special_injuries.get(special) if self.charter.lasting_specials else None

    def settled(self) -> Settled:
        """Once it is over."""
        return Settled(
            mobs=self.mobs,
            musters=[books.muster for books in self.books],
            legends=Legends(hired=self.hired(), injuries=self.special_injuries),
        )


MobTable = Table[MobState, Content]
MobView = View[MobState, Content]
