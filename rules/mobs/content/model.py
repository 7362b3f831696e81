"""All of a campaign's content: tables keyed by id, so that a pack holds only what it changes."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from rules.core.content.fields import Name, Slug, missing
from rules.core.content.tables import GameContent
from rules.mobs.content import parts
from rules.mobs.content.tables import Tables


class Content(GameContent):
    factions: dict[Slug, parts.Faction] = Field(max_length=12, description="What a mob can be.")
    types: dict[Slug, parts.WarriorType] = Field(max_length=60, description="Kinds of warrior.")
    gear: dict[Slug, parts.Gear] = Field(max_length=120, description="Weapons, armour and gubbinz.")
    vehicles: dict[Slug, parts.Chassis] = Field(max_length=12, description="Kinds of vehicle.")
    skill_tables: dict[Slug, parts.SkillTable] = Field(max_length=20, description="What an advance rolls on.")
    skills: dict[Slug, parts.Skill] = Field(max_length=140, description="Skills.")
    specials: dict[Slug, parts.Special] = Field(max_length=12, description="Special characters.")
    beasts: dict[Slug, parts.Beast] = Field(max_length=20, description="The bestiary.")
    marks: dict[Slug, parts.Note] = Field(
        max_length=40, description="The words for injuries, damage and jobs."
    )
    ready_made: dict[Slug, parts.ReadyMade] = Field(max_length=12, description="Mobs to take in one tap.")
    bioniks: dict[parts.Area, parts.Bioniks] = Field(description="The parts that a Dok fits.")
    tables: Tables = Field(description="The campaign's tables. A row holds from its least to the next.")
    names: tuple[Name, ...] = Field(min_length=1, max_length=200, description="For new recruits.")

    def leader_type(self, faction: str) -> str:
        return next(key for key in self.factions[faction].types if self.types[key].role == "leader")

    def _missing(self, where: str, used: Iterable[str | None], table: str) -> Iterator[str]:
        return missing(where, filter(None, used), getattr(self, table), table)

    def missing_ids(self) -> Iterator[str]:
        for key, faction in self.factions.items():
            yield from self._missing(f"factions.{key}.types", faction.types, "types")
            yield from self._missing(f"factions.{key}.specials", faction.specials, "specials")
            for kind, tables in faction.types.items():
                yield from self._missing(f"factions.{key}.types.{kind}", tables, "skill_tables")
        for key, one in self.types.items():
            yield from self._missing(
                f"types.{key}", [one.needs, one.grows.into if one.grows else None], "types"
            )
        for key, gear in self.gear.items():
            yield from self._missing(f"gear.{key}.only", gear.only, "types")
        for key, table in self.skill_tables.items():
            yield from self._missing(f"skill_tables.{key}.skills", table.skills, "skills")
        for key, special in self.specials.items():
            yield from self._missing(f"specials.{key}.gear", [*special.gear, special.vehicle_gun], "gear")
            yield from self._missing(f"specials.{key}.skills", special.skills, "skills")
            yield from self._missing(f"specials.{key}.vehicle", [special.vehicle], "vehicles")
        for key, mob in self.ready_made.items():
            for table_name, recruits in (("types", mob.warriors), ("vehicles", mob.vehicles)):
                for recruit in recruits:
                    yield from self._missing(f"ready_made.{key}", [recruit.type], table_name)
                    yield from self._missing(f"ready_made.{key}", recruit.gear, "gear")

    def faults(self) -> Iterator[str]:
        for key, one in self.types.items():
            if key in self.specials:
                yield f"types.{key}: a special character has that id, so pick another"
            if any(stat > cap for stat, cap in zip(one.stats, one.caps, strict=True)):
                yield f"types.{key}.stats: none may be above its cap"
        for key, faction in self.factions.items():
            if sum(self.types[kind].role == "leader" for kind in faction.types) != 1:
                yield f"factions.{key}.types: exactly one must be a leader"
            if faction.deposed not in faction.types or self.types[faction.deposed].role == "leader":
                yield f"factions.{key}.deposed: it must be one of the faction's other types"
            for kind in faction.types:
                if (grows := self.types[kind].grows) and grows.into not in faction.types:
                    yield f"factions.{key}.types: a {kind} grows into a {grows.into}, so list that too"
