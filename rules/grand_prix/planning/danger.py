"""What a route stands to win and to lose, and the guns that bear on the track."""

from collections.abc import Iterator
from math import dist, prod
from statistics import fmean

from rules.core.board.prospects import Prospect, chance_of
from rules.core.board.scene import Fan, Overlay, Stance
from rules.core.board.shapes import gap
from rules.core.model import SEAT_LETTERS, Seat
from rules.grand_prix import odds
from rules.grand_prix.gears import Shift, shifts
from rules.grand_prix.ground import fan_base, first_met, sees
from rules.grand_prix.planning.forecast import Forecast, with_skill
from rules.grand_prix.planning.shifting import heads_for_a_crash
from rules.grand_prix.position import Position, base_of, to_flag
from rules.grand_prix.routes import Stretch
from rules.grand_prix.state import FIRST_ATTACKS, Racer


def cornered(at: Position, racer: Racer, seen: Forecast) -> bool:
    """Whether it ends where every gear is likely to crash in the next round."""
    if seen.home or seen.stop:
        return False
    there = racer.model_copy(update={"pose": seen.end, "stopped": False})
    gears = range(max(1, racer.gear - 2), racer.gear + 1)
    return all(heads_for_a_crash(at, there, Shift(gear)) for gear in gears)


def _out_of_control(at: Position, racer: Racer, plus: int = 0, *, runs_on: bool = False) -> float:
    """The chance that the roll destroys it. With `runs_on`, any result but a spin also ends in a crash."""
    rows = [at.content.mishap(die + plus) for die in range(1, 7)]
    rolls = [row.damage_rolls + racer.gear * (runs_on and not row.spin) for row in rows]
    return fmean(odds.loss(at, racer, count) if count else 0 for count in rolls)


def _wreck(at: Position, racer: Racer, seen: Forecast) -> float:
    """By the roll for a failed test and the straight run that follows it, or by the crash that ends the route."""
    skill, wreck, going = racer.team.pools["skill"], 0.0, 1.0
    for count, (test, (pose, ahead)) in enumerate(zip(seen.tests, seen.tested_at, strict=True), 1):
        before, going = going, float(with_skill(seen.tests[:count], skill))
        if test.name != "take-off" and going < before:
            runs_on = first_met(at, racer, pose, Stretch(ahead).leg(racer.speed), None, traffic=False).solid
            wreck += (before - going) * _out_of_control(at, racer, test.name == "landing", runs_on=runs_on)
    return wreck + going * odds.loss(at, racer, racer.gear) if seen.stop and seen.stop.solid else wreck


def _fans(at: Position, racer: Racer, pose: Stance) -> tuple[float, tuple[str, ...]]:
    """The chance of being destroyed if every rival fan in range fires, and whose those are."""
    base, spared = base_of(at, racer).at(pose), dict[str, float]()
    rivals = [fan for fan in at.state.fans if fan.seat != racer.seat and at.state.round >= FIRST_ATTACKS]
    for spectator in rivals:
        fan, spot = at.content.fans[spectator.fan], fan_base(spectator.at)
        weapon, apart = at.content.weapons[fan.weapon], gap(spot, base)
        rattles, damages = odds.penetration(weapon.strength, racer.team.chassis(at.content).armour)
        if apart <= weapon.range and rattles + damages and sees(at, spot, base):
            harm = damages * odds.loss(at, racer, 1) + rattles * _out_of_control(at, racer)
            survives = (1 - odds.hit_chance(weapon, fan.aim) * harm) ** weapon.shots_at(apart)
            name = f"{SEAT_LETTERS[spectator.seat]}'s fans"
            spared[name] = spared.get(name, 1.0) * survives
    return 1 - prod(spared.values()), tuple(spared)


def _gunners(at: Position, racer: Racer, pose: Stance) -> Iterator[Seat]:
    """Rivals fire on the move, by routes that are secret: these could bring a gun that can damage it into range."""
    armour = racer.team.chassis(at.content).armour
    for rival in at.state.rivals(racer.seat) if at.state.round >= FIRST_ATTACKS else ():
        guns = rival.team.weapons(at.content).values()
        ranges = [gun.range for gun in guns if odds.penetration(gun.strength, armour)[1]]
        if ranges and rival.left and dist(rival.pose[:2], pose[:2]) <= max(ranges) + rival.left + rival.turbo:
            yield rival.seat


def prospect(at: Position, racer: Racer, seen: Forecast, in_the_way: list[Seat]) -> Prospect:
    """Skill and mechanic points are spent as the usual standing orders spend them."""
    gain = "🏁 finishes" if seen.home else f'{to_flag(at, seen.gates, seen.end):.0f}" to go'
    fails = float(1 - with_skill(seen.tests, racer.team.pools["skill"]))
    mishaps = list(chance_of(fails, "to fail") or chance_of(float(1 - seen.chance), "to spend skill"))
    if seen.stop:
        mishaps.append("hits the fence" if seen.stop.what == "fence" else "crashes")
    elif cornered(at, racer, seen):
        mishaps.append("likely to crash next round")
    wreck = _wreck(at, racer, seen)
    shot, fans = (0.0, ()) if seen.home else _fans(at, racer, seen.end)
    near = tuple(SEAT_LETTERS[seat] for seat in sorted({*in_the_way, *_gunners(at, racer, seen.end)}))
    return Prospect(gain, tuple(mishaps), wreck, wreck + (1 - wreck) * shot, fans, near)


def _guns(at: Position, racer: Racer, *, moving: bool) -> Iterator[Fan]:
    ranges = [gun.range for gun in racer.team.weapons(at.content).values()]
    if ranges and racer.running:
        spread, radius = 360 if racer.team.carries(at.content) else 90, max(ranges) + base_of(at, racer).a
        yield Fan("unmoved" if moving else "guns", racer.pose, spread, radius, racer.seat)


def threats(at: Position, seat: Seat) -> Overlay:
    if at.state.round < FIRST_ATTACKS:
        return Overlay()
    fans = [fan for rival in at.state.rivals(seat) for fan in _guns(at, rival, moving=True)]
    for spectator in (one for one in at.state.fans if one.seat != seat):
        weapon = at.content.weapons[at.content.fans[spectator.fan].weapon]
        fans.append(Fan("guns", (*spectator.at, 0), 360, weapon.range, spectator.seat))
    return Overlay(fans=tuple(fans))


def reach(at: Position, vehicle: str) -> Overlay:
    """Its guns, and the move that it has rolled or else the longest that it could roll."""
    racer = next((racer for racer in at.state.running() if racer.letter == vehicle), None)
    if racer is None:
        return Overlay()
    fastest = max(racer.team.speed_range(at.content, shift.gear)[1] for shift in shifts(at, racer))
    # A whole move of tight turning ends one radian off the nose.
    drive = Fan(
        "reach", racer.pose, 360 if racer.stopped else 115, racer.left + racer.turbo or fastest, racer.seat
    )
    return Overlay(fans=(*_guns(at, racer, moving=False), drive))
