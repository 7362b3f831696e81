"""A team, and what its vehicle can do with the damage that it has."""

from pydantic import Field

from rules.core.engine.setup import StoredTeam
from rules.core.model import Model
from rules.grand_prix.content import parts
from rules.grand_prix.content.model import Content

LOWEST_TOP_GEAR = 2


class LastingDamage(Model):
    result: int
    """Its row of the damage table."""
    weapon: int | None = None
    """The place on the vehicle of the weapon that it took."""


class Team(Model):
    vehicle: str
    upgraded: bool = False
    passenger: bool = False
    pools: dict[parts.PoolName, int] = Field(default_factory=lambda: dict.fromkeys(parts.POOLS, 0))
    fans: list[str] = Field(default_factory=list)
    damage: list[LastingDamage] = Field(default_factory=list)
    points: int = 0
    """Unspent."""
    new: bool = True
    """Its vehicle has not raced, so its free D3s are still to be rolled."""
    races: int = 0
    wrecked: bool = False

    @classmethod
    def built(cls, build: parts.Build) -> "Team":
        return cls(
            vehicle=build.vehicle,
            upgraded=build.upgraded,
            passenger=build.passenger,
            pools=build.pools,
            fans=list(build.fans),
        )

    @classmethod
    def read(cls, stored: StoredTeam, content: Content) -> "Team":
        """If a pack has gone, its fans are dropped and the first vehicle stands in for its own."""
        team = cls.model_validate(stored)
        team.fans = [fan for fan in team.fans if fan in content.fans]
        if team.vehicle not in content.vehicles:
            team.vehicle = next(iter(content.vehicles))
        team.damage = [harm for harm in team.damage if (harm.weapon or 0) < len(team.mounted(content))]
        return team.priced(content)

    def stored(self) -> StoredTeam:
        return self.model_dump(mode="json")

    def priced(self, content: Content) -> "Team":
        """Until its first race, what it has left follows from today's prices."""
        left = self.points if self.races else content.prices.budget - self.worth(content)
        return self.model_copy(update={"points": left})

    def can_rebuy(self, content: Content) -> bool:
        return self.points >= self.sheet(content).price

    def is_out(self, content: Content) -> bool:
        return self.wrecked and not self.can_rebuy(content)

    def rebought(self, content: Content) -> "Team":
        """GP-38 and GP-R20."""
        left = max(0, self.points - self.sheet(content).price)
        return Team(
            vehicle=self.vehicle, passenger=self.passenger, fans=self.fans, points=left, races=self.races
        )

    def sheet(self, content: Content) -> parts.VehicleSheet:
        return content.vehicles[self.vehicle]

    def chassis(self, content: Content) -> parts.VehicleClass:
        return content.classes[self.sheet(content).chassis]

    def carries(self, content: Content) -> bool:
        seat = self.sheet(content).passenger
        return seat == "always" or (seat == "optional" and self.passenger)

    def mounted(self, content: Content) -> list[parts.Weapon]:
        sheet = self.sheet(content)
        first = sheet.upgrade.weapon if self.upgraded and sheet.upgrade else sheet.weapons[0]
        return [content.weapons[key] for key in (first, *sheet.weapons[1:])]

    def weapons(self, content: Content) -> dict[int, parts.Weapon]:
        """Those that still work, by their place on the vehicle."""
        lost = {harm.weapon for harm in self.damage}
        return {place: weapon for place, weapon in enumerate(self.mounted(content)) if place not in lost}

    def harms(self, content: Content) -> list[parts.Damage]:
        return [content.damage_row(harm.result) for harm in self.damage]

    def handling(self, content: Content) -> int:
        """Added to manoeuvre rolls."""
        return self.carries(content) - sum(row.handling for row in self.harms(content))

    def top_gear(self, content: Content) -> int:
        return max(LOWEST_TOP_GEAR, parts.TOP_GEAR - sum(row.top_gear for row in self.harms(content)))

    def speed(self, content: Content, gear: int) -> parts.Speed:
        """With its modifiers, but before the floor."""
        base, dice = parts.Speed.read(self.chassis(content).speeds[gear - 1])
        drag = sum(row.speed for row in self.harms(content)) + (gear > 1 and self.carries(content))
        return parts.Speed(base - drag, dice)

    def speed_range(self, content: Content, gear: int) -> tuple[int, int]:
        base, dice = self.speed(content, gear)
        return max(parts.SLOWEST, base + dice), max(parts.SLOWEST, base + 6 * dice)

    def worth(self, content: Content) -> int:
        """What it would cost new (GP-2, GP-4, GP-9)."""
        return content.price(self.vehicle, self.pools, self.fans, upgraded=self.upgraded)
