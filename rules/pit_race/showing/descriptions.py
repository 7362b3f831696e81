"""The race in words, and each mob's datasheet."""

from collections.abc import Iterable, Iterator

from rules.core.board.track import GATES
from rules.core.carry.crews import Arm, Stats
from rules.core.engine.decisions import Option
from rules.core.model import SEAT_LETTERS, Names
from rules.core.wording import LABEL_LENGTH, clipped, compass, counted, listed, percent, plain, tallied
from rules.pit_race.advice import damage_taken
from rules.pit_race.content.components import LOCATIONS, Weapon
from rules.pit_race.content.model import Content
from rules.pit_race.course import lap_of, running_order
from rules.pit_race.handling import MOST_THRUSTS, most_gas, most_thrust, thrust_chance
from rules.pit_race.position import RaceView, armour_of, chassis_of, who, working
from rules.pit_race.settings import BEASTS
from rules.pit_race.showing.standings import caption, conditions, fuel, place
from rules.pit_race.state import Body, Car

_SHEET_LENGTH = 1900


def _condition(body: Body) -> list[str]:
    found = ["down"] * (body.state == "down") + ["out of action"] * (body.state == "out")
    if body.state != "out":
        found += [counted(body.flesh_wounds, "flesh wound")] * bool(body.flesh_wounds)
        found += ["burning"] * bool(body.burning) + ["entangled" if body.entangled else "dazed"] * body.dazed
    return found


def _named(body: Body) -> str:
    condition = _condition(body)
    return plain(body.fighter.name) + (f" ({', '.join(condition)})" if condition else "")


def describe(view: RaceView, names: Names) -> list[str]:
    state, track = view.state, view.content.track
    west, south, east, north = track.pit
    lines = [
        f'{caption(view)}. The board is {track.width:g}" east by {track.height:g}" north, run anticlockwise. '
        f"The line is at x {track.width / 2:g} on the south side, and the pit runs from {west:g}, {south:g} "
        f"to {east:g}, {north:g}."
    ]
    for car in (state.cars[seat] for seat in running_order(view)):
        facts = [
            place(view, car),
            f"lap {lap_of(view, car)}",
            *[f"fuel {fuel(car)}/{GATES}"] * (not car.out),
            *conditions(view, car),
            *damage_taken(view, car),
        ]
        x, y, heading = car.pose
        where = (
            ""
            if car.out == "conceded"
            else f" At {x:.0f}, {y:.0f} facing {compass(heading)} ({heading:.0f}°)."
        )
        aboard = [f"{names[body.seat or 0]}'s " * body.boarder + _named(body) for body in state.aboard(car)]
        crew = f" Aboard: {listed(aboard)}." if aboard else ""
        lines.append(f"**{SEAT_LETTERS[car.seat]}** {who(car).told(names)}: {tallied(facts)}.{where}{crew}")
    for body in state.on_foot():
        facts = [f"on foot at {body.at[0]:.0f}, {body.at[1]:.0f}", *_condition(body)]
        lines.append(f"{who(body).told(names)}: {', '.join(facts)}.")
    return lines


def weapon_line(weapon: Weapon) -> str:
    parts = []
    if shot := weapon.shot:
        reach = f'{shot.long:g}"' + (" plus S" if shot.thrown else "")
        parts += [reach, "entangles" if shot.entangles else f"S{'D6+' * shot.strength_die}{shot.strength}"]
        parts += ["one throw"] * shot.once + ["blast"] * shot.blast
        parts += [f"D{shot.damage_die} damage"] * (shot.damage_die > 1) + ["flame"] * shot.flame
        parts += [f"{shot.sustained} sustained"] * bool(shot.sustained) + [
            "fires every other turn"
        ] * shot.reloads
    if blow := weapon.blow:
        parts.append(f"melee at S{blow.strength}" if blow.own_strength else f"melee at {blow.strength:+} S")
    return ", ".join(parts)


def _arm(content: Content, arm: Arm, working: bool) -> str:
    weapon = content.weapons[arm.key]
    extras = [content.traits[key].name for key in arm.traits if key in content.traits] + ["useless"] * (
        not working
    )
    return f"{weapon.name} ({', '.join([weapon_line(weapon), *extras])})"


def _profile(stats: Stats) -> str:
    return f"WS{stats.ws} BS{stats.bs} S{stats.s} T{stats.t} W{stats.w} I{stats.i} A{stats.a} Ld{stats.ld}"


def _warrior(view: RaceView, car: Car, body: Body) -> str:
    content = view.content
    post = {"pit": "pit crew", "foot": "on foot"}.get(body.where, "boarding" if body.boarder else "rider")
    if post == "rider":
        post = "driver" if body.id == car.driver else "gunner" if body.id == car.gunner else post
    kit = [
        content.weapons[arm.key].name + " (useless)" * (slot in body.empty or slot in body.eaten)
        for slot, arm in enumerate(body.fighter.weapons)
        if arm.key in content.weapons
    ]
    kit += [content.traits[key].name for key in body.fighter.traits if key in content.traits]
    return f"- {_named(body)}, {post}: {_profile(body.fighter.stats)}{'. ' * bool(kit)}{tallied(kit)}"


def _legend(content: Content, keys: Iterable[str]) -> Iterator[str]:
    for key in dict.fromkeys(keys):
        if trait := content.traits.get(key):
            yield f"-# {trait.name}: {trait.effect}"


def _sheet(view: RaceView, car: Car) -> Iterator[str]:
    content, motor = view.content, car.motor
    yield f"**{SEAT_LETTERS[car.seat]} {plain(motor.name)}** · {counted(chassis_of(view, car).seats, 'seat')}"
    odds = ", ".join(percent(thrust_chance(view, car, made, False)) for made in range(MOST_THRUSTS))
    yield f'Gas {most_gas(car)}", thrusts {most_thrust(view, car, 1)}" at {odds}'
    yield f"Armour: {', '.join(f'{location} {armour_of(view, car, location)}' for location in LOCATIONS)}"
    if motor.gun and motor.gun.key in content.weapons:
        yield f"Gun: {_arm(content, motor.gun, not car.jammed)}"
    if trouble := [*conditions(view, car), *damage_taken(view, car)]:
        yield f"Now: {tallied(trouble)}"
    mob = [body for body in view.state.bodies.values() if body.seat == car.seat]
    yield from (_warrior(view, car, body) for body in mob)
    yield from _legend(content, [*working(car), *(key for body in mob for key in body.fighter.traits)])


def datasheets(view: RaceView) -> list[Option]:
    sheets = []
    for car in (car for car in view.state.cars if car.out != "conceded"):
        letter, text = SEAT_LETTERS[car.seat], "\n".join(_sheet(view, car))
        label = clipped(f"{letter} {car.motor.name}", LABEL_LENGTH)
        sheets.append(Option(key=letter, label=label, detail=clipped(text, _SHEET_LENGTH)))
    if beast := view.content.beasts.get(view.state.settings[BEASTS]):
        left = f"**{beast.name}** · {len(view.state.mob_of(None))} in action"
        text = "\n".join([left, beast.blurb, _profile(beast.line), *_legend(view.content, beast.traits)])
        sheets.append(Option(key=BEASTS, label=beast.name, detail=clipped(text, _SHEET_LENGTH)))
    return sheets


def effects(content: Content) -> dict[str, str]:
    found = {
        key: f"It races with {counted(chassis.seats, 'seat')}." for key, chassis in content.vehicles.items()
    }
    found |= {key: f"{weapon_line(weapon)}." for key, weapon in content.weapons.items()}
    found |= {key: trait.effect for key, trait in content.traits.items()}
    return found | {key: " ".join(found[trait] for trait in traits) for key, traits in content.powers.items()}
