"""What a route stands to win, and what it risks."""

from collections.abc import Iterator

from rules.core.board.prospects import Prospect, chance_of, chance_to
from rules.pit_race.handling import dodge_chance
from rules.pit_race.planning import danger
from rules.pit_race.planning.danger import Knock
from rules.pit_race.planning.forecast import Forecast
from rules.pit_race.position import RaceView, key_of
from rules.pit_race.travel import contact_of, plot

_USUAL_LURCH = 7
_SLIGHT = 0.005
"""A smaller chance of damage is not worth its words."""


def _gain(forecast: Forecast) -> str:
    at, car, odds = forecast.at, forecast.car, float(forecast.chance)
    swiped = (
        at.state.cars[forecast.route.swipe] if forecast.swipes and forecast.route.swipe is not None else None
    )

    def deed(chance: float, verb: str, thing: str = "") -> str:
        return (f"{verb}s {thing}" if chance == 1 else chance_to(chance, f"{verb} {thing}")).strip()

    sure = sum(segment.trip.distance for segment in forecast.segments if segment.chance is None)
    if forecast.home or forecast.pits:
        return f'{sure:.0f}" sure, ' * (sure > 0 and odds < 1) + deed(odds, "win" if forecast.home else "pit")
    if target := forecast.rams:
        return deed(odds * (1 - dodge_chance(at, car, target)), "ram", key_of(target))
    if forecast.drafts:
        return deed(odds, "draft", key_of(forecast.drafts))
    total = sum(segment.trip.distance for segment in forecast.segments)
    if odds == 1:
        ground = f'{total:.0f}"' if forecast.segments else "no move"
    elif len(forecast.segments) == 1:
        ground = chance_to(odds, f'go {total:.0f}"')
    else:
        # Each thrust is chosen afresh, and the odds of them all make the best route look hopeless.
        ground = f'{sure:.0f}–{total:.0f}"'
    return f"{ground}, swipes {key_of(swiped)}" if swiped else ground


def _knock(forecast: Forecast) -> Knock:
    """If every thrust is tried until one fails, and every attack is dodged if it can be."""
    at, car, knock, going = forecast.at, forecast.car, Knock(), 1.0
    for segment in forecast.segments:
        if segment.chance is not None:
            failed = danger.failed_thrust(at, car, segment.start, steers=bool(segment.stretches[0].steer))
            knock, going = knock.plus(going * (1 - segment.chance), failed), going * segment.chance
        if segment.swipes and forecast.swipe_contact and forecast.route.swipe is not None:
            lands = going * (1 - dodge_chance(at, car, at.state.cars[forecast.route.swipe]))
            knock = knock.plus(lands, danger.attack(at, car, forecast.swipe_contact))
    if target := forecast.rams:
        contact = contact_of(forecast.pose, target.pose, passing=False)
        knock = knock.plus(going * (1 - dodge_chance(at, car, target)), danger.attack(at, car, contact))
    return knock.plus(going * forecast.crashes, danger.crash(at, car))


def _endings(forecast: Forecast) -> Iterator[tuple[float, RaceView]]:
    """Where it could be left in the open, and the chance of each. Most long routes end at a failed thrust."""
    going = 1.0
    thrusts = [segment for segment in forecast.segments if segment.chance is not None]
    for made, thrust in enumerate(thrusts):
        failed, going = going * (1 - (thrust.chance or 0)), going * (thrust.chance or 0)
        # PIT-B4: half of thruster busters stall, and every other failure runs on.
        stalls = 0.0 if thrust.stretches[0].steer else failed / 2
        if stalls:
            yield stalls, forecast.ending_at(thrust.start, thrusted=made > 0)
        if failed:
            ran_on = plot(forecast.at, forecast.car, thrust.start, [(0, _USUAL_LURCH)])
            yield failed - stalls, forecast.ending_at(ran_on.pose, thrusted=True)
    if not (forecast.pits or forecast.home):
        yield going, forecast.after


def prospect(forecast: Forecast) -> Prospect:
    """The reachers are those of the spot where it ends if no thrust fails."""
    knock, mishaps = _knock(forecast), []
    if forecast.runs_over_own:
        mishaps.append("runs over your rider")
    if forecast.skips_pit:
        mishaps.append("no gas next lap")
    mishaps += chance_of(min(1.0, knock.damage) * (knock.damage >= _SLIGHT), "damage")
    if len(forecast.route.thrusts) == 1 and not forecast.route.thrusts[0].steer:
        # PIT-B4: on a thruster buster's 6.
        mishaps += chance_of(float(1 - forecast.chance) / 6, "spin")
    seat, shot, attackers = forecast.car.seat, 0.0, set[str]()
    for share, there in _endings(forecast):
        chance, firing = danger.under_fire(there, there.state.cars[seat])
        shot, attackers = shot + share * chance, attackers.union(firing)
    after, clear = forecast.after, forecast.pits or forecast.home
    reachers = () if clear else danger.reachers(after, after.state.cars[seat], attackers)
    lost = knock.fatal + (1 - knock.fatal) * shot
    return Prospect(_gain(forecast), tuple(mishaps), knock.fatal, lost, tuple(sorted(attackers)), reachers)
