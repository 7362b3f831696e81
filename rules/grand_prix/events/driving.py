"""Gears, speeds, tests, and what comes of failing them."""

from typing import Literal

from rules.core.board.scene import Point
from rules.core.engine.events import Event, Importance
from rules.core.model import Names, Seat
from rules.core.wording import counted, ordinal

Why = Literal["turn", "tight turn", "braking", "ground", "landing", "jink", "shot", "ram", "control", "patch"]
Obstacle = Literal["wall", "boulder", "vehicle"]

TEST_DIE = "test"
SMALL = "-# "
"""Starts a line on which nothing went wrong, so that the mishaps stand out."""
_DEEDS: dict[Why, tuple[str, str]] = {
    "turn": ("takes the turn", "misses the turn"),
    "tight turn": ("takes the tight turn", "misses the tight turn"),
    "braking": ("brakes hard", "locks the brakes"),
    "ground": ("rides out the bad ground", "is thrown by the bad ground"),
    "landing": ("lands cleanly", "lands badly"),
    "jink": ("jinks", "botches a jink"),
    "shot": ("takes aim", "fumbles the gun"),
    "ram": ("goes in for a ram", "botches a ram"),
    "control": ("keeps control", "loses control"),
    "patch": ("gets the spanners out", "drops the spanners"),
}


def thrown(event: Event, label: str) -> str:
    """A second die for a 7 is among them."""
    return (
        f"🎲 {' '.join(str(n) for roll in event.rolls if roll.label.startswith(label) for n in roll.values)}"
    )


class RoundBegan(Event, kind="round_began"):
    RULES = ("GP-11", "GP-R1")

    order: list[Seat]
    places: list[Seat]
    last_round: int | None
    """Given once it is near."""

    @property
    def importance(self) -> Importance:
        return "news" if self.last_round else "routine"

    def words(self, names: Names) -> str | None:
        if self.round == 1:
            return None
        places = " · ".join(f"{ordinal(n)} {names[seat]}" for n, seat in enumerate(self.places, 1))
        closing = f"\nThe race closes after round {self.last_round}." if self.last_round else ""
        return f"**After round {self.round - 1}**: {places}{closing}"


class SpeedRolled(Event, kind="speed_rolled"):
    RULES = ("GP-12", "GP-14", "GP-B1")

    seat: Seat
    gear: int
    speed: int
    average: float
    turbo: int = 0

    def words(self, names: Names) -> str:
        dice = f" ({thrown(self, 'speed')})" if self.values("speed") else ""
        turbo = f', after a turbo of **{self.turbo}"**' if self.turbo else ""
        return f'⚙️ {names[self.seat]}: gear {self.gear}, speed **{self.speed}"**{dice}{turbo}'


class RouteGiven(Event, kind="route_given"):
    seat: Seat
    route: str
    picked_up: int
    """0 for the racer's own route. Otherwise, how often the bot has now chosen one this round."""

    @property
    def importance(self) -> Importance:
        return "news" if self.picked_up else "routine"

    def words(self, names: Names) -> str | None:
        if self.picked_up == 1:
            return f"{SMALL}{names[self.seat]} is knocked off route, so I steer for the rest of the round."
        return None if self.picked_up else f"{SMALL}{names[self.seat]}'s route: {self.route}."


class Tested(Event, kind="tested"):
    """A roll that skill points could still make good is told before they are spent."""

    RULES = ("GP-17",)

    seat: Seat
    why: Why
    need: int
    passed: bool

    @property
    def importance(self) -> Importance:
        return "routine" if self.passed else "news"

    def words(self, names: Names) -> str:
        deed = _DEEDS[self.why][not self.passed]
        return f"{SMALL * self.passed}{names[self.seat]} {deed} ({thrown(self, TEST_DIE)} for {self.need}+)."


class SkillSpent(Event, kind="skill_spent"):
    RULES = ("GP-5", "GP-R6")

    seat: Seat
    spent: int
    left: int

    def words(self, names: Names) -> str:
        return f"↳ {names[self.seat]} saves it with {counted(self.spent, 'skill point')} ({self.left} left)."


class JumpRolled(Event, kind="jump_rolled"):
    RULES = ("GP-22", "GP-R8")

    seat: Seat
    gear: int
    passed: bool

    def words(self, names: Names) -> str:
        deed = "takes off" if self.passed else "fails to take off"
        return f"{names[self.seat]} {deed} ({thrown(self, 'jump')} for under {self.gear})."


class LostControl(Event, kind="lost_control"):
    RULES = ("GP-B2",)

    seat: Seat
    result: str
    effect: str

    def words(self, names: Names) -> str:
        return f"🌀 **{self.result}** ({thrown(self, 'out of control')}): {names[self.seat]} {self.effect}."


class Crashed(Event, kind="crashed"):
    RULES = ("GP-27", "GP-R10")

    seat: Seat
    into: Obstacle
    point: Point
    gear: int
    other: Seat | None = None

    def words(self, names: Names) -> str:
        what = f"the {self.into}" if self.other is None else f"{names[self.other]}, who has stopped,"
        return f"💥 {names[self.seat]} crashes into {what} and rebounds: {counted(self.gear, 'damage roll')}."


class Stopped(Event, kind="stopped"):
    RULES = ("GP-R9",)

    seat: Seat
    by: Literal["fence", "second crash"]

    def words(self, names: Names) -> str:
        return f"🛑 {names[self.seat]} is stopped by {'the' if self.by == 'fence' else 'a'} {self.by}."


class Blocked(Event, kind="blocked"):
    RULES = ("GP-R11",)

    seat: Seat
    by: Seat

    def words(self, names: Names) -> str:
        return f"{SMALL}{names[self.seat]} is held up by {names[self.by]}."
