"""A roster as it enters a race in the bot, and the race's result as a battle report."""

from collections.abc import Iterator, Sequence

from rules.core.carry import crews
from rules.core.carry.crews import Aftermath, Arm, Blame, Crew, Fighter, Motor, Stats
from rules.core.engine.setup import Outcome
from rules.core.model import RefusedError, Seat
from rules.core.wording import plain
from rules.mobs import crewing, labels, ranks
from rules.mobs.battles.muster import Turnout, unrolled, with_guest
from rules.mobs.battles.report import (
    Cause,
    Report,
    ReportedCasualty,
    ReportedHit,
    ReportedSide,
    ReportedWreck,
    Result,
    eater,
)
from rules.mobs.content.model import Content
from rules.mobs.roster import Item, Mob, Vehicle, Warrior

MODE = "pit-race"
"""The race that mobs fight, which is also the key of its game."""
BEASTS = "beasts"
"""Its option that looses them."""
BORROWED = Vehicle(id=0, name="Borrowed trukk", type="trukk", cost=0)
"""Ours: a mob with nothing fit to race is lent this, so that it is never shut out. Its damage does not last."""

_PIT_CREW = 3
_ACCIDENT = "crash"
"""A race knows every cause, so a report never has to guess one from the hits."""
_WORN = ("armour", "shield")


def able(mob: Mob, muster: Turnout, content: Content) -> tuple[list[Warrior], list[Vehicle]]:
    """Who and what can race, a guest included."""
    out = unrolled(mob, content).out | muster.out
    mob = with_guest(mob, muster, content)
    vehicles = [one for one in mob.vehicles if one.id not in out and one.owner not in out]
    return [one for one in mob.warriors if one.id not in out], vehicles


def line_up(
    mob: Mob,
    muster: Turnout,
    content: Content,
    vehicle_id: int | None = None,
    riders: Sequence[int] | None = None,
    driver: int | None = None,
) -> tuple[Vehicle, list[Warrior], list[Warrior]]:
    """The vehicle, its riders from the driver down, and the pit crew.

    Whatever is not given is picked. A spare ork stands in for a driver or gunner who is not among the riders.
    """
    warriors, vehicles = able(mob, muster, content)
    vehicles.sort(key=lambda one: (one.special, -content.vehicles[one.type].seats, -one.worth))
    vehicle = next((one for one in vehicles or [BORROWED] if vehicle_id in (None, one.id)), None)
    if vehicle is None:
        raise RefusedError("That vehicle can't race this time. Pick another.")
    by_id, seats = {one.id: one for one in warriors}, content.vehicles[vehicle.type].seats
    if riders is not None and not set(riders) <= set(by_id):
        raise RefusedError("One of those riders sits this battle out. Pick from the rest.")
    if riders is not None and len(set(riders)) > seats:
        raise RefusedError(f"{plain(vehicle.name)} seats {seats}, counting the driver.")
    spare = warriors.copy() if riders is None else [by_id[id] for id in dict.fromkeys(riders)]
    seated = vehicle if driver is None else vehicle.model_copy(update={"driver": driver})
    aboard = [by_id[vehicle.owner]] if vehicle.owner is not None else list(_crew_of(seated, spare, content))
    if not aboard:
        raise RefusedError(f"{plain(mob.name)} needs one of its own orks aboard, fit to drive.")
    spare = [one for one in spare if one not in aboard]
    if riders is None:
        # The best fighters ride, so long as a pit crew is left.
        spare.sort(key=lambda one: (ranks.role(one, content) == "runt", -one.worth))
        spare = spare[: max(1, len(spare) - _PIT_CREW)]
    aboard = [*aboard, *spare][:seats]
    return vehicle, aboard, [one for one in warriors if one not in aboard]


def _crew_of(vehicle: Vehicle, spare: Sequence[Warrior], content: Content) -> Iterator[Warrior]:
    hands = list(spare)
    for post in crewing.posts(vehicle, content):
        suited = crewing.suited(hands, post, content)
        suited.sort(key=lambda one: (one.id != getattr(vehicle, post), one.id == vehicle.gunner))
        if suited:
            hands.remove(suited[0])
            yield suited[0]


def crew(
    mob: Mob,
    muster: Turnout,
    content: Content,
    vehicle_id: int | None = None,
    riders: Sequence[int] | None = None,
    driver: int | None = None,
) -> Crew:
    vehicle, aboard, pit = line_up(mob, muster, content, vehicle_id, riders, driver)
    gun = crewing.gun_of(vehicle, content)
    small = content.vehicles[vehicle.type].small
    fittings = [i.key for i in vehicle.gear if i is not gun and not (small and content.gear[i.key].bulky)]
    ammo = [key for key in fittings if content.gear[key].share_of_gun]
    return Crew(
        mob=mob.name,
        name=mob.name,
        faction=content.factions[mob.faction].name,
        vehicle=Motor(
            id=str(vehicle.id),
            name=vehicle.name,
            type=vehicle.type,
            gun=_arm(gun, ammo) if gun else None,
            traits=[*(key for key in fittings if key not in ammo), *vehicle.kustom, *vehicle.damage],
        ),
        riders=[_fighter(one, muster, content) for one in aboard],
        pit=[_fighter(one, muster, content) for one in pit],
    )


def _arm(item: Item, fittings: Sequence[str] = ()) -> Arm:
    return Arm(key=item.key, traits=[*labels.item_marks(item), *fittings])


def _fighter(warrior: Warrior, muster: Turnout, content: Content) -> Fighter:
    worn = [item for item in warrior.gear if content.gear[item.key].kind in _WORN]
    traits = [*(item.key for item in worn), *warrior.skills]
    traits += [labels.RACE_KEYS[injury] for injury in warrior.injuries if injury in labels.RACE_KEYS]
    traits += content.specials[warrior.type].traits if warrior.special else ()
    traits += [muster.moods[warrior.id]] if warrior.id in muster.moods else []
    if ranks.role(warrior, content) != "leader":
        traits = [trait for trait in traits if trait != "black-ork"]
    return Fighter(
        id=str(warrior.id),
        name=warrior.name,
        type=warrior.type,
        stats=Stats.model_validate({stat.lower(): value for stat, value in warrior.stats.items()}),
        weapons=[_arm(item) for item in warrior.gear if item not in worn],
        traits=traits,
        hates=warrior.hates,
    )


def report(outcome: Outcome, mobs: Sequence[Mob], content: Content, *, rescue: bool = False) -> Report:
    """`mobs` are in seat order, each with its guest. In a rescue, a winner gets all its captives back."""
    if outcome.aftermath is None:
        raise RefusedError("That game fielded no mobs, so it has no battle report.")
    race = _Race(outcome.aftermath, mobs, content)
    sides = [race.side(seat, outcome.winners) for seat in range(len(mobs))]
    ids = {mob.id for mob in mobs}
    held = [[member.id for member in mob.members if member.captor in ids] for mob in mobs]
    for side, captives in zip(sides, held, strict=True):
        side.rescued = captives if rescue and side.result == "win" else []
    return Report(sides=sides, beasts=race.beasts, rescue=rescue and any(held))


class _Race:
    """Whatever was borrowed, or has left its roster since the start, drops out of the report."""

    def __init__(self, aftermath: Aftermath, mobs: Sequence[Mob], content: Content) -> None:
        self.aftermath, self.mobs, self.content = aftermath, mobs, content
        self.beasts = {key: count for key, count in aftermath.beasts.items() if key in content.beasts}

    def side(self, seat: Seat, winners: Sequence[Seat]) -> ReportedSide:
        mob, home = self.mobs[seat], self.aftermath.crews[seat]
        result: Result = "win" if seat in winners else "lose" if winners else "draw"
        side = ReportedSide(mob=mob.id, result=result, bottled=home.bottled, hits=self._hits(seat))
        side.absent = [one.id for one in mob.members if str(one.id) not in (*home.fielded, home.vehicle)]
        finished_off = {
            h.victim for h in self.aftermath.harms if h.seat == seat and h.finished and h.already_down
        }
        side.casualties = [
            ReportedCasualty(
                warrior=id, state=one.state, by=self._cause(one.by), was_down=one.fighter in finished_off
            )
            for one in home.casualties
            if (id := self._id(seat, one.fighter)) is not None
        ]
        if home.vehicle_state != "fine" and (id := self._id(seat, home.vehicle)) is not None:
            by = self._cause(home.wrecked_by or Blame())
            side.wrecks = [
                ReportedWreck(vehicle=id, state=home.vehicle_state, friend_aboard=home.friend_aboard, by=by)
            ]
        for fighter, keys in home.eaten.items():
            warrior = mob.find_warrior(self._id(seat, fighter))
            gear = warrior.gear if warrior and eater(self.beasts, self.content) else []
            for key in keys:
                side.eaten += [i.id for i in gear if i.key == key and i.id not in side.eaten][:1]
        return side

    def _id(self, seat: Seat | None, key: str | None) -> int | None:
        members = self.mobs[seat].members if seat is not None else []
        return next((one.id for one in members if str(one.id) == key), None)

    def _cause(self, blame: Blame) -> Cause:
        return Cause(
            mob=None if blame.seat is None else self.mobs[blame.seat].id,
            warrior=self._id(blame.seat, blame.fighter),
            weapon=blame.weapon or _ACCIDENT,
            beast=blame.beast if blame.beast in self.content.beasts else None,
        )

    def _hits(self, seat: Seat) -> list[ReportedHit]:
        return [
            self._hit(id, harm, order)
            for order, harm in enumerate(self.aftermath.harms, 1)
            if harm.by.seat == seat != harm.seat and (id := self._id(seat, harm.by.fighter)) is not None
        ]

    def _hit(self, warrior: int, harm: crews.Harm, order: int) -> ReportedHit:
        return ReportedHit(
            warrior=warrior,
            wounds=int(not harm.overkill),
            overkill=int(harm.overkill),
            mob=None if harm.seat is None else self.mobs[harm.seat].id,
            target=self._id(harm.seat, harm.victim),
            already_down=harm.already_down,
            slew_beast=harm.seat is None and harm.finished,
            order=order,
        )
