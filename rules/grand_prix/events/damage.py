"""Shots, collisions, and the harm that they do."""

from typing import Literal

from rules.core.board.scene import Point
from rules.core.engine.events import Event
from rules.core.model import Names, Seat
from rules.core.wording import counted, listed
from rules.grand_prix.events.driving import SMALL, thrown

Shooter = Literal["driver", "passenger", "fan"]


class Shot(Event, kind="shot"):
    RULES = ("GP-B7",)

    seat: Seat
    target: Seat
    by: Shooter
    weapon: str
    hits: int
    line: tuple[Point, Point]

    def words(self, names: Names) -> str:
        who = names[self.seat] if self.by == "driver" else f"{names[self.seat]}'s {self.by}"
        if not self.hits:
            return f"{SMALL}{who} shoots at {names[self.target]} and misses."
        return f"🔫 {who} hits {names[self.target]} with the {self.weapon.lower()}{f' ×{self.hits}' * (self.hits > 1)}."


class Collided(Event, kind="collided"):
    RULES = ("GP-30", "GP-B4", "GP-R11", "GP-R12")

    seat: Seat
    other: Seat
    closing: int
    point: Point

    def words(self, names: Names) -> str:
        return f"💥 {names[self.seat]} runs into {names[self.other]} at a closing speed of {self.closing}."


class Struck(Event, kind="struck"):
    RULES = ("GP-32",)

    seat: Seat
    strength: int
    armour: int
    jinked: bool
    rattled: bool
    through: int

    def words(self, names: Names) -> str | None:
        if self.strength + 6 < self.armour:
            return None
        results = [counted(self.through, "damage roll")] * bool(self.through) + [
            "out of control"
        ] * self.rattled
        dice = f"{thrown(self, 'penetration')} + Strength {self.strength}{' − 1' * self.jinked}"
        against = f"↳ {dice} against {names[self.seat]}'s Armour {self.armour}"
        return f"{against}: {listed(results)}." if results else f"{SMALL}{against}: no harm."


class DamageRolled(Event, kind="damage_rolled"):
    """Told only when mechanic points may still change it."""

    RULES = ("GP-33",)

    seat: Seat
    result: str

    def words(self, names: Names) -> str:
        return f"{names[self.seat]} rolls for damage ({_damage_dice(self)}): {self.result}, unless it is patched."


class Patched(Event, kind="patched"):
    RULES = ("GP-6", "GP-R7")

    seat: Seat
    spent: int
    left: int
    worked: bool
    clean: bool = False

    def words(self, names: Names) -> str:
        points = f"{counted(self.spent, 'mechanic point')} ({self.left} left)"
        deed = f"lowers it with {points}" if self.worked else f"wastes {points}"
        return f"↳ {names[self.seat]} {deed}{': no harm done' * self.clean}."


def _damage_dice(event: Event) -> str:
    return thrown(event, "damage") + ", a skimmer keeps the higher" * (len(event.values("damage")) > 1)


def _dice(event: Event) -> str:
    return f" ({_damage_dice(event)})" if event.values("damage") else ""


class Damaged(Event, kind="damaged"):
    RULES = ("GP-33", "GP-B3")

    seat: Seat
    result: str

    def words(self, names: Names) -> str:
        return f"🔧 {names[self.seat]} is damaged{_dice(self)}. **{self.result}**."


class Destroyed(Event, kind="destroyed"):
    RULES = ("GP-33",)

    seat: Seat
    by: Seat | None

    def words(self, names: Names) -> str:
        credit = "" if self.by is None else f" The kill is {names[self.by]}'s."
        return f"☠️ **{names[self.seat]} is destroyed**{_dice(self)}.{credit}"


class FanFlattened(Event, kind="fan_flattened"):
    RULES = ("GP-R17",)

    seat: Seat
    owner: Seat

    def words(self, names: Names) -> str:
        whose = "their own" if self.owner == self.seat else f"{names[self.owner]}'s"
        return f"{names[self.seat]} runs over {whose} fan."
