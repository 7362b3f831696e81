"""Setting up, what the scenario does, and the end."""

from rules.core.board.scene import Stance
from rules.core.engine.events import Event, Importance
from rules.core.model import Names, Seat
from rules.core.wording import listed


class ScenarioRolled(Event, kind="scenario_rolled"):
    RULES = ("SF-SCN-2",)

    scenario: str
    title: str
    goal: str

    def words(self, names: Names) -> str:
        return f"The dice pick **{self.title}**\n{self.goal}"


class RolledOff(Event, kind="rolled_off"):
    prize: str
    order: list[Seat]

    def words(self, names: Names) -> str:
        return f"Roll-off for {self.prize}: {', then '.join(names[seat] for seat in self.order)}."


class RolesTaken(Event, kind="roles_taken"):
    RULES = ("SF-SCN-SMASH-1", "SF-SCN-SMASH-2")

    attacker: Seat
    defender: Seat

    def words(self, names: Names) -> str:
        return f"{names[self.attacker]} **attacks** and {names[self.defender]} **defends**."


class Placed(Event, kind="placed"):
    seat: Seat
    subject: str
    pose: Stance | None
    """None if it was left off the board."""

    @property
    def importance(self) -> Importance:
        return "routine" if self.pose else "news"

    def words(self, names: Names) -> str | None:
        if self.round:
            return None
        return f"{names[self.seat]} {'places' if self.pose else 'has no room for'} {self.subject}."


class ClanDealt(Event, kind="clan_dealt"):
    RULES = ("SF-CLAN-1", "R-50")

    seat: Seat
    clan: str
    text: str

    def words(self, names: Names) -> str:
        return f"A rival has a clan, so {names[self.seat]} is dealt **{self.clan}**. {self.text}"


class JobsFitted(Event, kind="jobs_fitted"):
    seat: Seat
    jobs: dict[str, list[str]]
    """Their names, by what the vehicle is called."""

    def words(self, names: Names) -> str:
        fitted = " · ".join(f"{vehicle} gets {listed(jobs)}" for vehicle, jobs in self.jobs.items())
        return f"Kustom jobs for {names[self.seat]}: {fitted}"


class DunesShifted(Event, kind="dunes_shifted"):
    RULES = ("SF-SCN-SMASH-6", "SF-SCN-SMASH-7")

    side: str

    def words(self, names: Names) -> str:
        return f"**The dunes shift!** New ground opens to the {self.side}."


class Scrolled(Event, kind="scrolled"):
    RULES = ("SF-SCN-HORIZON-5",)

    tail: float
    """The x of the new tail edge."""

    def words(self, names: Names) -> str:
        if "R-40" in self.rules:
            return "House rule: nobody reached the east board, so **the west board falls away** anyway."
        return "**The west board falls away**, and new ground opens to the east."


class ScrollThreatened(Event, kind="scroll_threatened"):
    RULES = ("R-40",)

    def words(self, names: Names) -> str:
        return "⚠️ House rule: **the west board falls away by the end of this round.** Get off it."


class MarkersPassed(Event, kind="markers_passed"):
    RULES = ("SF-SCN-RACE-4", "R-41")

    vehicle: str
    markers: list[int]
    lap: int | None
    """The lap that this completed, if any."""

    def words(self, names: Names) -> str:
        lap = f" **Lap {self.lap} done!**" if self.lap else ""
        noun = "markers" if len(self.markers) > 1 else "marker"
        return f"{self.vehicle} passes {noun} {listed(map(str, self.markers))}.{lap}"


class Coached(Event, kind="coached"):
    """A word from the tutorial."""

    text: str
    new_board: bool = False
    """Vehicles have been put in new places, so earlier tracks lead nowhere."""

    def words(self, names: Names) -> str:
        return f"🎓 {self.text}"


class Conceded(Event, kind="conceded"):
    RULES = ("R-49",)

    seat: Seat

    def words(self, names: Names) -> str:
        return f"{names[self.seat]} gives up and drives off."


class Ended(Event, kind="ended"):
    """The last message of a game names the winners, so this has no words of its own."""

    winners: list[Seat]
    ending: str
