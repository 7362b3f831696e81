"""The effects that a datasheet, gun, clan or kustom job can have, and the moments that they attach at."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.core.board.sight import ARCS
from rules.core.content.fields import Arcs, Entry, Name, Reach
from rules.core.engine.decisions import dice_count
from rules.core.wording import counted, listed
from rules.speed_freeks.profile import Boost, Once, Spikes, Trap, VehicleProfile

Few = Annotated[int, Field(ge=1, le=3)]


class Ability(Entry):
    name: Name
    SAYS: ClassVar[str]
    """What it does, with its fields' names in braces."""

    @property
    def text(self) -> str:
        return self.SAYS.format(**dict(self))

    def attach(self, profile: VehicleProfile, key: str) -> None:
        raise NotImplementedError


class Ram(Ability):
    effect: Literal["ram"]
    dice: Few = Field(description="Extra collision dice against the other party.")
    arcs: Arcs = Field(default=ARCS, description="Where the collision point must lie.")
    as_mover: bool = Field(default=True, description="Whether it works only on its own move.")

    @property
    def text(self) -> str:
        where = "" if set(self.arcs) == set(ARCS) else f" with its {listed(self.arcs, 'or')}"
        when = "rams" if self.as_mover else "collides"
        return f"When it {when}{where}: +{dice_count(self.dice)} against the other party."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.spikes.append(Spikes(self.dice, self.arcs, self.as_mover))


class Cage(Ability):
    effect: Literal["cage"]
    dice: Few = Field(description="Collision dice taken off those against it.")

    @property
    def text(self) -> str:
        return f"Faces {dice_count(self.dice)} fewer in a collision."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.padding += self.dice


class Tunnel(Ability):
    effect: Literal["tunnel"]
    SAYS = "Once a battle, on a Vroom roll with a bolt: drives through anything, ending clear."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.tunnels.append(Once(key, self.name))


class Fumes(Ability):
    effect: Literal["fumes"]
    armour: Few = Field(description="Extra Armour.")
    beyond: Reach = Field(description="Inches that the shooter must be further off than.")
    SAYS = '+{armour} Armour against shots from more than {beyond:g}" away.'

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.cover.append((self.beyond, self.armour))


class Mine(Ability):
    effect: Literal["mine"]
    reach: Reach = Field(description="Inches within which an enemy must end its move.")
    arcs: Arcs = Field(description="Where that enemy must be.")
    dice: int = Field(default=0, ge=0, le=6, description="Dice rolled: each hit is a damage card.")
    cards: int = Field(default=0, ge=0, le=3, description="Damage cards dealt with no roll.")

    @property
    def text(self) -> str:
        harm = [f"faces {dice_count(self.dice)}"] if self.dice else []
        harm += [f"draws {counted(self.cards, 'card')}"] if self.cards or not harm else []
        where = f'within {self.reach:g}" of its {listed(self.arcs, "or")}'
        return f"Once a battle: an enemy that stops {where} {listed(harm)}."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.traps.append(Trap(key, self.name, self.reach, self.arcs, self.dice, self.cards))


class Booster(Ability):
    effect: Literal["booster"]
    points: Few = Field(description="Extra Vroom points.")

    @property
    def text(self) -> str:
        return f"Once a battle, after its Vroom roll: +{counted(self.points, 'trail')}."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.boosts.append(Boost(key, self.name, self.points))


class SpareTrail(Ability):
    effect: Literal["spare-trail"]
    SAYS = "Once a round, a vehicle may lay a Spé trail that the mob has already spent."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.spare_trails = 1
        profile.cites["route"].append("SF-CLAN-EVILSUNZ")


class ShowOff(Ability):
    effect: Literal["show-off"]
    SAYS = "Re-rolls every star when shooting."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.rerolls_stars = True
        profile.cites["shooting"].append("SF-CLAN-BADMOONS")


class LootAbility(Ability):
    effect: Literal["loot"]
    reach: Reach = Field(description="Inches from the wreck.")
    SAYS = 'When any vehicle is destroyed, one of the mob within {reach:g}" repairs 1 damage.'

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.loots_within = max(self.reach, profile.loots_within or 0)
        profile.cites["wreck"].append("SF-CLAN-DEATHSKULLS")


class Brawler(Ability):
    effect: Literal["brawler"]
    dice: Few = Field(description="Attack dice re-rolled in a fight.")

    @property
    def text(self) -> str:
        return f"Re-rolls {dice_count(self.dice)} when attacking in a fight."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.melee_rerolls += self.dice
        profile.cites["fight"].append("SF-CLAN-GOFFS")


class FirstStar(Ability):
    effect: Literal["first-star"]
    SAYS = "Each round, the first star that the mob rolls for Vroom is re-rolled."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.rerolls_first_star = True
        profile.cites["vroom"].append("SF-CLAN-SNAKEBITES")


class Tactics(Ability):
    effect: Literal["tactics"]
    dice: int = Field(ge=1, le=5, description="Vroom dice that may be moved.")
    SAYS = "Once everyone has assigned Vroom dice, may move up to {dice} between vehicles."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.reassigns = max(self.dice, profile.reassigns)
        profile.cites["assignment"].append("SF-CLAN-BLOODAXES")


class DodgeAbility(Ability):
    effect: Literal["dodge"]
    SAYS = "Rolls a die before each damage card: a bolt cancels it."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.dodges = True


class Grip(Ability):
    effect: Literal["grip"]
    bonus: Few = Field(description="Taken off its piloting tests.")
    SAYS = "Spins less: -{bonus} on piloting tests."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.piloting -= self.bonus


class Plates(Ability):
    effect: Literal["plates"]
    bike: Few = Field(description="Extra Hits on a bike.")
    wagon: Few = Field(description="Extra Hits on a wagon.")
    SAYS = "Hits +{bike} on a bike, +{wagon} on a wagon."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.hits += self.bike if profile.kind == "bike" else self.wagon


class Shield(Ability):
    effect: Literal["shield"]
    dice: Few = Field(description="Failed defence dice re-rolled.")

    @property
    def text(self) -> str:
        return f"Re-rolls {dice_count(self.dice)} that failed to save, in every attack."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.defence_rerolls += self.dice


class Dakka(Ability):
    effect: Literal["dakka"]
    dice: Few = Field(description="Extra Shots, or free re-rolls, for its first gun.")

    @property
    def text(self) -> str:
        return f"First gun: +{self.dice} Shots at Damage 1, or else {counted(self.dice, 'free re-roll')}."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        for gun in profile.guns[:1]:
            if gun.damage == 1:
                gun.shots += self.dice
            else:
                gun.rerolls += self.dice


class Barrels(Ability):
    effect: Literal["barrels"]
    range: Reach = Field(description="Extra inches of Range.")
    SAYS = 'Every gun has +{range:g}" Range.'

    def attach(self, profile: VehicleProfile, key: str) -> None:
        for gun in profile.guns:
            gun.range += self.range


class Blades(Ability):
    effect: Literal["blades"]
    dice: Few = Field(description="Extra Melee.")
    SAYS = "Melee +{dice}."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.melee += self.dice


class Paint(Ability):
    effect: Literal["paint"]
    dice: Few = Field(description="Vroom dice that may be re-rolled.")

    @property
    def text(self) -> str:
        return f"May re-roll {dice_count(self.dice)} of its Vroom roll."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.vroom_rerolls += self.dice


class Brakes(Ability):
    effect: Literal["brakes"]
    trails: Few = Field(description="Trails that it may leave out.")

    @property
    def text(self) -> str:
        return f"May lay {counted(self.trails, 'trail')} fewer than it rolled, but at least 1."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.brakes += self.trails


class Mechanic(Ability):
    effect: Literal["mechanic"]
    SAYS = "Rolls a die each round: a bolt repairs 1 damage or removes a kept card."

    def attach(self, profile: VehicleProfile, key: str) -> None:
        profile.repairs.append(self.name)


AnyAbility = Annotated[
    Ram | Cage | Tunnel | Fumes | Mine | Booster | SpareTrail | ShowOff | LootAbility | Brawler | FirstStar
    | Tactics | DodgeAbility | Grip | Plates | Shield | Dakka | Barrels | Blades | Paint | Brakes | Mechanic,
    Field(discriminator="effect"),
]  # fmt: skip
