"""The position and the datasheets, in words."""

from collections.abc import Iterator

from rules.core.board.shapes import gap
from rules.core.board.sight import arcs_holding
from rules.core.engine.decisions import Option, dice_count
from rules.core.model import SEAT_LETTERS, Names
from rules.core.wording import LABEL_LENGTH, clipped, compass, listed, tallied
from rules.speed_freeks.journey import next_marker
from rules.speed_freeks.position import (
    BattleView,
    abilities_of,
    ground,
    kept_name,
    name_of,
    profile_of,
    scenario_of,
    shape_of,
)
from rules.speed_freeks.showing.reference import gun_line, house_note
from rules.speed_freeks.showing.standings import caption, score_and_note
from rules.speed_freeks.spots import Site
from rules.speed_freeks.state import Vehicle


def describe(view: BattleView, names: Names) -> list[str]:
    state = view.state
    lines = [f"{scenario_of(view).name} · {caption(view)}", *_field(view)]
    for seat, mob in enumerate(state.mobs):
        notes = [
            *filter(None, score_and_note(view, seat)),
            *["has the initiative"] * (state.initiative == seat),
        ]
        if mob.vroom:
            notes.append(f"Cunning {mob.cunning}, Vroom {mob.vroom}, Shooting {mob.shooting}")
        lines.append(f"{SEAT_LETTERS[seat]}, {names[seat]}: {'; '.join(notes) or 'setting up'}.")
        lines += [_vehicle(view, vehicle) for vehicle in state.vehicles.values() if vehicle.seat == seat]
    for feature in (*state.standing_obstacles(), *state.terrain):
        scenery, (x, y, heading) = view.content.scenery[feature.scenery], feature.pose
        notes = [f'{scenery.length:g}" by {scenery.width:g}"', *[f"turned {heading:g}°"] * bool(heading)]
        if obstacle := state.obstacles.get(feature.id):
            notes.append(f"an obstacle with {obstacle.health} of {obstacle.hits} Hits left")
        else:
            notes.append("terrain that blocks sight" if scenery.tall else "terrain")
        lines.append(f"{name_of(view, feature)}: at {x:g}, {y:g}, {', '.join(notes)}.")
    return lines


def _field(view: BattleView) -> Iterator[str]:
    state, scenario, field = view.state, scenario_of(view), ground(view)
    voids = [Site.extent(void.bounds()) for void in field.voids]
    missing = f", less {'; '.join(voids)}" if voids else ""
    yield f"The field is {Site.extent(field.bounds)}{missing}, in inches. x runs east and y north."
    for index, zone in enumerate(scenario.zones if state.phase == "Set-up" else ()):
        yield f"Zone {index + 1}: {Site.extent(zone.box)}."
    if scenario.scroll:
        yield f"Everything west of x {state.boards[0][2]:g} falls away when anyone passes x {state.boards[-1][0]:g}."
    if state.scroll_due:
        yield "By our house rule, it falls away at the end of this round even if nobody does."
    if scenario.course:
        steps = [f"{number} at {x:g}, {y:g}" for number, (x, y) in enumerate(scenario.course.steps, 1)]
        yield f"Markers: {'; '.join(steps)}."
    for hazard in scenario.hazards:
        yield f'{hazard.name}: stopping within {hazard.reach:g}" of an {hazard.near} risks a damage card.'


def _vehicle(view: BattleView, vehicle: Vehicle) -> str:
    if not vehicle.standing:
        return f"{name_of(view, vehicle)}: {'lost' if vehicle.lost else 'not yet placed'}."
    base, (x, y, heading) = shape_of(view, vehicle), vehicle.pose
    notes = [
        f"at {x:.1f}, {y:.1f}, facing {compass(heading)} ({heading:.0f}°)",
        f"{vehicle.health} of {vehicle.hits} Hits left",
    ]
    notes += [tallied(kept_name(view, kept) for kept in vehicle.kept)] if vehicle.kept else []
    notes += [f"yet to move, with {dice_count(vehicle.vroom)}"] if vehicle.vroom else []
    notes.append(f'{max(0, ground(view).room(base)):.0f}" from the edge')
    gaps = {enemy.id: shape_of(view, enemy) for enemy in view.state.enemies_of(vehicle.seat)}
    for key in sorted(gaps, key=lambda key: gap(base, gaps[key]))[:2]:
        notes.append(
            f'{key} is {max(0, gap(base, gaps[key])):.0f}" to its {listed(arcs_holding(base, gaps[key]))}'
        )
    if course := scenario_of(view).course:
        notes.append("needs the marker at {:g}, {:g}".format(*next_marker(course, vehicle.passed)))
    return f"{name_of(view, vehicle)}: {'; '.join(notes)}."


def datasheets(view: BattleView) -> list[Option]:
    return [
        Option(key=v.id, label=clipped(name_of(view, v), LABEL_LENGTH), detail="\n".join(_sheet(view, v)))
        for v in view.state.vehicles.values()
        if not v.lost
    ]


def _sheet(view: BattleView, vehicle: Vehicle) -> Iterator[str]:
    content, profile = view.content, profile_of(view, vehicle)
    yield f"**{name_of(view, vehicle)}** · ♥{vehicle.health} left"
    yield f"Armour {profile.armour} · Hits {vehicle.hits} · Melee {profile.melee} · Driving {profile.driving}"
    for gun in profile.guns:
        yield f"- **{gun.name}**: {gun_line(content, gun, gun.key)}"
    clan = view.state.mobs[vehicle.seat].clan
    for key, ability in abilities_of(content, vehicle.sheet, tuple(vehicle.jobs), clan).items():
        yield f"- *{ability.name}*{' (spent)' * (key in vehicle.spent)}: {ability.text}"
    for kept in vehicle.kept:
        yield f"- Kept: {kept_name(view, kept)}, {content.cards[kept.card].text if kept.card else 'which burns'}."
    if profile.blast:
        yield f'When wrecked, it explodes on a star: a damage card for everything within {profile.blast:g}".'
    if vehicle.klass_spent:
        yield "Its Klass trail is spent."
    yield from house_note(content, content.sheets[vehicle.sheet])
