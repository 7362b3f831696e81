"""Attacks, crashes and what they cost."""

from pydantic import Field

from rules.core.board.scene import Point
from rules.core.engine.decisions import dice_count
from rules.core.engine.events import Event
from rules.core.model import Model, Names, Seat
from rules.core.wording import counted, tallied
from rules.speed_freeks.faces import STAR, hits, saves, symbols
from rules.speed_freeks.state import Cause


class CardsDrawn(Model):
    """The cards that one thing drew, and its damage afterwards."""

    target: str
    cards: list[str] = Field(default_factory=list)
    dodged: int = 0
    dealt: int = 0
    damage: int
    hits: int

    def __str__(self) -> str:
        dodged = [f"{self.dodged} dodged"] if self.dodged else []
        if not self.dealt and not self.cards:
            return ", ".join(["no damage", *dodged])
        drawn = ", ".join([tallied(self.cards) or f"{self.dealt} damage", *dodged])
        return f"{drawn} (♥{max(0, self.hits - self.damage)} left)"


def thrown(event: Event, label: str) -> str:
    again = symbols(event.values(f"{label} re-roll"))
    return (symbols(event.values(label)) or "no dice") + (f" ↻{again}" if again else "")


def _attack(event: Event, harm: CardsDrawn) -> str:
    """The dice, how many hits beat the saves, and what they did."""
    scored = hits(event.values("attack") + event.values("attack re-roll"))
    through = scored - saves(event.values("defence") + event.values("defence re-roll"))
    result = (
        f"{counted(through, 'hit')} through: {harm}" if through > 0 else "all saved" if scored else "missed"
    )
    return f"{thrown(event, 'attack')} vs {thrown(event, 'defence')}, {result}"


def _shooting_dice(count: int) -> str:
    return "1 Shooting die" if count == 1 else f"{count} Shooting dice"


class Shot(Event, kind="shot"):
    RULES = ("SF-SHO-5", "SF-SHO-7", "SF-SHO-8")

    seat: Seat
    vehicle: str
    gun: str
    line: tuple[Point, Point]
    harm: CardsDrawn
    ignited: bool = False
    jammed: int = 0
    """The attack dice that a jam cost it."""

    def words(self, names: Names) -> str:
        fire = ", set alight 🔥" if self.ignited else ""
        jam = f" (jammed: {dice_count(self.jammed)} fewer)" if self.jammed else ""
        return f"{self.vehicle} {self.gun}{jam} → {self.harm.target}: {_attack(self, self.harm)}{fire}"


class DiceUnused(Event, kind="dice_unused"):
    """Shooting dice with nothing to fire at: a whole mob's, or a vehicle's whose target went first."""

    RULES = ("R-26",)

    seat: Seat
    vehicle: str | None = None
    dice: int
    wrecked: bool = False
    """It was the shooter that went, between one gun and the next."""

    def words(self, names: Names) -> str:
        if self.wrecked:
            return f"{self.vehicle} takes {_shooting_dice(self.dice)} with it."
        if self.vehicle:
            return f"{self.vehicle} has no target left, and loses {_shooting_dice(self.dice)}."
        return f"{names[self.seat]} has no target for {_shooting_dice(self.dice)}."


class Fought(Event, kind="fought"):
    RULES = ("SF-FIG-2", "SF-FIG-3")

    seat: Seat
    vehicle: str
    harm: CardsDrawn

    def words(self, names: Names) -> str:
        return f"{self.vehicle} clobbers {self.harm.target}: {_attack(self, self.harm)}"


class Collided(Event, kind="collided"):
    RULES = ("SF-COL-1", "SF-COL-6")

    vehicle: str
    struck: str
    point: Point
    head_on: bool
    spun: bool
    harms: list[CardsDrawn]

    def words(self, names: Names) -> str:
        verb = "spins into" if self.spun else "rams"
        sides = [f"{h.target} takes {symbols(self.values(f'against {h.target}'))}: {h}" for h in self.harms]
        told = f"{self.vehicle} {verb} {self.struck}{' head-on' if self.head_on else ''}!"
        return " ".join([told, *(f"{side}." for side in sides)])


class Suffered(Event, kind="suffered"):
    """Harm from a hazard, an ability or an earlier battle."""

    source: str
    harm: CardsDrawn

    def words(self, names: Names) -> str | None:
        if (hazard := self.values("hazard")) and STAR not in hazard:
            return None
        dice = symbols(hazard + self.values("attack"))
        return " ".join(filter(None, [f"{self.source} → {self.harm.target}:", dice, str(self.harm)]))


class Burned(Event, kind="burned"):
    RULES = ("SF-DMG-4", "R-32")

    vehicle: str
    harm: CardsDrawn | None
    """None if the fire went out."""

    def words(self, names: Names) -> str:
        die = symbols(self.values("fire"))
        return (
            f"🔥 {self.vehicle} burns: {die} {self.harm}"
            if self.harm
            else f"{self.vehicle} puts out a fire {die}"
        )


class Repaired(Event, kind="repaired"):
    vehicle: str
    by: str
    mended: str | None
    """None if the attempt failed."""

    def words(self, names: Names) -> str | None:
        return f"{self.by} rids {self.vehicle} of {self.mended}." if self.mended else None


class Destroyed(Event, kind="destroyed"):
    vehicle: str
    seat: Seat
    cause: Cause
    credit: Seat | None
    points: int
    exploded: bool
    blast: list[CardsDrawn]
    unfired: int = 0
    """The Shooting dice that are lost with it."""

    def words(self, names: Names) -> str:
        fates = {"edge": "goes over the edge", "scroll": "is left in the dust", "fire": "burns out"}
        fate = f"explodes {symbols([STAR])}" if self.exploded else fates.get(self.cause, "is wrecked")
        score = f" +{self.points} to {names[self.credit]}." if self.points and self.credit is not None else ""
        blast = " ".join(f"The blast hits {harm.target}: {harm}." for harm in self.blast)
        unfired = f" It takes {_shooting_dice(self.unfired)} with it." if self.unfired else ""
        return f"**{self.vehicle} {fate}!**{score}{unfired} {blast}".rstrip()


class Smashed(Event, kind="smashed"):
    RULES = ("SF-OBS-3", "SF-OBS-4")

    obstacle: str
    left: int | None
    """How many the attacker has yet to destroy, where that is the goal."""

    def words(self, names: Names) -> str:
        return f"**{self.obstacle} is smashed!**" + (f" {self.left} to go." if self.left else "")
