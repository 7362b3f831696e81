"""From entrants to the grid."""

from collections import Counter
from collections.abc import Sequence

from rules.core.board.scene import Point
from rules.core.carry.crews import Arm, Crew, Fighter, Motor
from rules.core.engine.setup import Setup
from rules.core.model import SEAT_LETTERS, RefusedError, Seat
from rules.core.wording import plain
from rules.pit_race.content.components import FighterProfile, Member
from rules.pit_race.content.model import BORROWED, NO_BEASTS, Content
from rules.pit_race.settings import BEASTS, LAPS, MOB
from rules.pit_race.state import Body, Car, RaceState

FEWEST_PIT_CREW = 3


def _fighter(
    id: str, name: str, key: str, profile: FighterProfile, weapons: Sequence[str], traits: Sequence[str]
) -> Fighter:
    arms = [Arm(key=weapon) for weapon in weapons]
    return Fighter(
        id=id, name=name, type=key, stats=profile.line, weapons=arms, traits=[*profile.traits, *traits]
    )


def _fighters(members: Sequence[Member], content: Content) -> list[Fighter]:
    totals, seen, found = Counter(member.type for member in members), Counter[str](), []
    for place, member in enumerate(members, 1):
        profile = content.profiles[member.type]
        seen[member.type] += 1
        name = f"{profile.name} {seen[member.type]}" if totals[member.type] > 1 else profile.name
        found.append(_fighter(str(place), name, member.type, profile, member.weapons, member.traits))
    return found


def stock_crew(key: str, content: Content) -> Crew:
    mob = content.mobs[key]
    fighters = _fighters([*mob.riders, *mob.pit], content)
    motor = Motor(id="0", name=content.vehicles[mob.vehicle].name, type=mob.vehicle, gun=Arm(key=mob.gun))
    return Crew(
        name=mob.name, vehicle=motor, riders=fighters[: len(mob.riders)], pit=fighters[len(mob.riders) :]
    )


def _enter(state: RaceState, content: Content, seat: Seat, crew: Crew) -> None:
    if not (chassis := content.vehicles.get(crew.vehicle.type)):
        raise RefusedError(
            f"{plain(crew.vehicle.name)} is not a kind of vehicle that can race here. Pick another."
        )
    fighters, riding = [*crew.riders, *crew.pit], min(len(crew.riders), chassis.seats)
    borrowed = _fighters([Member(type=BORROWED)] * (FEWEST_PIT_CREW - len(fighters) + riding), content)
    ids = [f"{SEAT_LETTERS[seat]}{place + 1}" for place in range(len(fighters) + len(borrowed))]
    for place, fighter in enumerate([*fighters, *borrowed]):
        traits = [*fighter.traits, *content.powers.get(fighter.type, ())]
        state.bodies[ids[place]] = Body(
            id=ids[place],
            seat=seat,
            fighter=fighter.model_copy(update={"traits": traits}),
            borrowed=place >= len(fighters),
            where="aboard" if place < riding else "pit",
            host=seat if place < riding else None,
            at=content.track.bays[seat],
        )
    gunner = ids[0] if chassis.seats == 1 else ids[1] if riding > 1 else None
    state.cars.append(
        Car(
            seat=seat,
            mob=crew.mob,
            faction=crew.faction,
            motor=crew.vehicle.model_copy(update={"traits": [*crew.vehicle.traits, *chassis.traits]}),
            driver=ids[0],
            gunner=gunner if crew.vehicle.gun else None,
            pose=(*content.track.grid[seat], 0),
        )
    )


def loose(state: RaceState, content: Content, key: str, at: Point) -> Body:
    beast, id = content.beasts[key], f"X{1 + sum(body.seat is None for body in state.bodies.values())}"
    fighter = _fighter(id, beast.label or beast.name, key, beast, beast.weapons, ())
    state.bodies[id] = Body(
        id=id, seat=None, fighter=fighter, at=at, where="buried" if beast.habit == "burrows" else "foot"
    )
    return state.bodies[id]


def muster(setup: Setup, content: Content) -> RaceState:
    laps = int(LAPS.chosen(setup.settings).key)
    state = RaceState(mode=setup.mode, settings=setup.settings, laps=laps, cars=[], bodies={})
    for seat, entrant in enumerate(setup.entrants):
        _enter(state, content, seat, entrant.crew or stock_crew(entrant.picks[MOB], content))
    if (key := setup.settings[BEASTS]) != NO_BEASTS:
        track = content.track
        offset = (track.infield + track.reach) / 2
        for number in range(content.beasts[key].count):
            # Along the back straight, so that the first turn is clear of them.
            station = track.length(offset) / 2 + 4 * ((number + 1) // 2) * (-1) ** number
            loose(state, content, key, track.pose(station, offset - 2 * (number % 2))[:2])
    return state
