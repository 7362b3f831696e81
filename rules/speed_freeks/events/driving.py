"""A round's dice, and the moves that they make."""

from rules.core.board.scene import Point, Stance
from rules.core.engine.events import Event, Importance
from rules.core.model import Names, Seat
from rules.core.wording import counted
from rules.speed_freeks.events.damage import thrown
from rules.speed_freeks.faces import symbols


class RoundBegan(Event, kind="round_began"):
    RULES = ("SF-GEN-8",)

    @property
    def importance(self) -> Importance:
        return "routine"

    def words(self, names: Names) -> str:
        return f"**Round {self.round}**"


class SplitsRevealed(Event, kind="splits_revealed"):
    RULES = ("SF-CUN-2", "SF-CUN-3")

    splits: dict[Seat, tuple[int, int, int]]

    def words(self, names: Names) -> str:
        return "\n".join(
            f"{names[seat]}: {cunning} Cunning, {vroom} Vroom, {shooting} Shooting"
            for seat, (cunning, vroom, shooting) in self.splits.items()
        )


class InitiativeWon(Event, kind="initiative_won"):
    seat: Seat
    favoured: Seat | None = None
    """Who added 1 to their roll."""

    def words(self, names: Names) -> str:
        last = {roll.seat: roll for roll in self.rolls}
        winner = last.pop(self.seat, None)
        if not winner or winner.label != "Cunning":
            return f"No Cunning dice, so {names[self.seat]} wins a roll-off for the initiative."
        dice = " vs ".join(
            symbols(roll.values) + " +1" * (roll.seat == self.favoured) for roll in (winner, *last.values())
        )
        return f"{names[self.seat]} has the initiative: {dice}"


class OrderChosen(Event, kind="order_chosen"):
    RULES = ("SF-CUN-5",)

    seat: Seat
    last: bool

    def words(self, names: Names) -> str:
        return f"{names[self.seat]} will move {'last' if self.last else 'first'}."


class VroomAssigned(Event, kind="vroom_assigned"):
    RULES = ("SF-VRM-1", "SF-VRM-2", "R-09")

    seat: Seat
    dice: dict[str, int]
    again: bool = False
    wasted: int = 0
    """Dice that no vehicle had room for."""

    @property
    def importance(self) -> Importance:
        return "news" if self.again or self.wasted else "routine"

    def words(self, names: Names) -> str | None:
        if len(self.dice) == 1 and not self.wasted:
            return None
        shares = " · ".join(f"{vehicle} {'🎲' * dice}" for vehicle, dice in self.dice.items())
        told = f"Vroom dice switched: {shares}" if self.again else f"Vroom dice: {shares}"
        return f"{told} · no room for {self.wasted} more" if self.wasted else told


class VroomRolled(Event, kind="vroom_rolled"):
    RULES = ("SF-VRM-4",)

    vehicle: str
    points: int
    penalty: int = 0

    @property
    def importance(self) -> Importance:
        return "passing" if self.points > 0 else "news"

    def words(self, names: Names) -> str:
        first = self.values("Vroom")
        dice = (
            f"rolls {thrown(self, 'Vroom')}" if first else f"re-rolls {symbols(self.values('Vroom re-roll'))}"
        )
        result = counted(self.points, "trail") if self.points > 0 else "stalled!"
        return f"{self.vehicle} {dice}{f' -{self.penalty} engine' if self.penalty else ''}: {result}"


class AbilityUsed(Event, kind="ability_used"):
    vehicle: str
    ability: str

    def words(self, names: Names) -> str:
        return f"{self.vehicle} uses its {self.ability}!"


class Moved(Event, kind="moved"):
    RULES = ("SF-VRM-6", "SF-VRM-8")

    seat: Seat
    vehicle: str
    route: str
    track: list[Point]
    end: Stance

    @property
    def importance(self) -> Importance:
        return "routine"

    def words(self, names: Names) -> str:
        return f"{self.vehicle} drives: {self.route}"


class Piloted(Event, kind="piloted"):
    RULES = ("SF-PIL-1", "SF-PIL-2")

    vehicle: str
    modifier: int
    driving: int
    pivot: int | None
    """Degrees to the left that it is thrown, or None if it kept control."""
    bent: int = 0
    """The part of the modifier that damaged steering added."""

    @property
    def importance(self) -> Importance:
        return "news" if self.pivot else "routine"

    def words(self, names: Names) -> str:
        bent = f" with {self.bent:+} for its steering" if self.bent else ""
        test = f"({self.values('piloting')[0]}{self.modifier:+} on a D8{bent}, safe up to {self.driving})"
        if not self.pivot:
            return f"{self.vehicle} {'keeps control' if self.pivot is None else 'wobbles but stays straight'} {test}"
        return f"{self.vehicle} spins {abs(self.pivot)}° {'left' if self.pivot > 0 else 'right'}! {test}"
