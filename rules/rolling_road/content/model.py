"""All of the game's content: tables keyed by id, so that a pack holds only what it changes."""

from collections.abc import Iterator

from pydantic import Field

from rules.core.content.fields import Slug, missing
from rules.core.engine.plans import NOTHING
from rules.rolling_road.content.armies import ArmyLists
from rules.rolling_road.content.sheets import Scenery
from rules.rolling_road.forces import EVERY_OPTION, fault

MOST_HIRES = 23
"""With "None", an army's units fill one menu."""
MOST_A_SQUAD = 150


class Content(ArmyLists):
    scenery: dict[Slug, Scenery] = Field(max_length=24, description="Kinds of terrain.")
    spawns: tuple[Slug, ...] = Field(
        min_length=6, max_length=6, description="The scenery for each face of a lane's D6, or none."
    )
    opening: Slug = Field(description="The scenery that starts between the two sides.")
    rounds: int = Field(ge=1, le=20, description="The length of a game.")

    def missing_ids(self) -> Iterator[str]:
        for table, sheets in {"squads": self.squads, "vehicles": self.vehicles}.items():
            for key, sheet in sheets.items():  # type: ignore[attr-defined]
                yield from missing(f"{table}.{key}.army", [sheet.army], self.armies, "armies")
                yield from missing(f"{table}.{key}.guns", sheet.guns, self.guns, "guns")
        for key, upgrade in self.upgrades.items():
            yield from missing(f"upgrades.{key}.fits", upgrade.fits, self.vehicles, "vehicles")
            yield from missing(f"upgrades.{key}.gun", filter(None, [upgrade.gun]), self.guns, "guns")
        for key, force in self.forces.items():
            where = f"forces.{key}.units"
            yield from missing(f"forces.{key}.army", [force.army], self.armies, "armies")
            for hire in force.units:
                yield from missing(where, [hire.sheet], [*self.squads, *self.vehicles], "squads or vehicles")
                yield from missing(where, filter(None, [hire.transport]), self.vehicles, "vehicles")
                yield from missing(where, hire.upgrades, self.upgrades, "upgrades")
        yield from missing("spawns", self.spawns, [*self.scenery, NOTHING], "scenery")
        yield from missing("opening", [self.opening], self.scenery, "scenery")

    def faults(self) -> Iterator[str]:
        taken = {
            "squads": [NOTHING, *self.vehicles],
            "vehicles": [NOTHING],
            "upgrades": [NOTHING],
            "scenery": [NOTHING],
        }
        for table, keys in taken.items():
            yield from (
                f"{table}.{key}: that id is taken, so pick another"
                for key in keys
                if key in getattr(self, table)
            )
        for key, squad in self.squads.items():
            if squad.slot == "transport":
                yield f"squads.{key}.slot: only a vehicle can be a transport"
        for key in self.armies:
            if len(self.hires_of(key)) > MOST_HIRES:
                yield f"armies.{key}: at most {MOST_HIRES} units fit in the builder, counting each transport apart"
            if not any(force.army == key for force in self.forces.values()):
                yield f"armies.{key}: add a force of this army, for its builder to start from"
        for key, force in self.forces.items():
            if why := fault(self, force.army, force.units, EVERY_OPTION):
                yield f"forces.{key}: {why}"
        if not any(f.stock and not fault(self, f.army, f.units, {}) for f in self.forces.values()):
            yield "forces: there must be a stock force that needs no option"
        if self.scenery[self.opening].width > 12:
            yield "opening: it must be at most 12 inches wide, to fit between the zones"

    def excesses(self) -> Iterator[str]:
        """Every die is rolled, stored and shown. A vehicle has too few guns to come near these."""
        for key, squad in self.squads.items():
            shots = sum(gun.shots * (1 + gun.rapid_fire) for gun in map(self.guns.__getitem__, squad.guns))
            totals = {"shots": shots, "attacks on the charge": squad.attacks + 1, "Wounds": squad.wounds}
            for what, each in totals.items():
                if squad.most * each > MOST_A_SQUAD:
                    yield (
                        f"squads.{key}: its {squad.most} models would have {squad.most * each:,} {what}, and a squad "
                        f"can have at most {MOST_A_SQUAD}. Give it fewer models, or each of them less"
                    )
