"""The part of the content that a force is picked from."""

from pydantic import Field

from rules.core.content.fields import Slug
from rules.core.content.tables import GameContent
from rules.rolling_road.content.sheets import Army, Force, Gun, Squad, Upgrade, VehicleSheet


class ArmyLists(GameContent):
    armies: dict[Slug, Army] = Field(max_length=12, description="A force is drawn from one army.")
    squads: dict[Slug, Squad] = Field(max_length=60, description="Units that are not vehicles.")
    vehicles: dict[Slug, VehicleSheet] = Field(max_length=60, description="Vehicles, and transports.")
    guns: dict[Slug, Gun] = Field(max_length=80, description="Guns that units carry.")
    upgrades: dict[Slug, Upgrade] = Field(max_length=24, description="What can be bought for a vehicle.")
    forces: dict[Slug, Force] = Field(max_length=12, description="Ready-made forces of up to 400 points.")

    def sheet(self, key: str) -> Squad | VehicleSheet:
        return self.vehicles.get(key) or self.squads[key]

    def hires_of(self, army: str) -> list[tuple[str, str | None]]:
        """Each unit of the army, with each transport that it could take."""
        sheets = {**self.squads, **self.vehicles}
        own = {key: sheet for key, sheet in sheets.items() if sheet.army == army}
        transports = [key for key, sheet in own.items() if sheet.slot == "transport"]
        found: list[tuple[str, str | None]] = []
        for key, sheet in own.items():
            if isinstance(sheet, Squad) and sheet.gait == "foot":
                found += [(key, transport) for transport in transports]
                found += [(key, None)] * (self.armies[army].waves or not transports)
            elif sheet.slot != "transport":
                found.append((key, None))
        return found
