"""The table and its datasheets, in words."""

from collections.abc import Iterator

from rules.core.engine.decisions import Option
from rules.core.model import SEAT_LETTERS, Names
from rules.core.wording import counted, listed
from rules.rolling_road.content.model import Content
from rules.rolling_road.content.sheets import NO_AP, NO_SAVE, Gun, Squad, Upgrade, VehicleSheet
from rules.rolling_road.layout import Layout
from rules.rolling_road.position import (
    Position,
    guns_of,
    health,
    name_of,
    speed_bonus,
    speed_dice,
    upgrades_of,
)
from rules.rolling_road.state import LENGTH, SCROLL, WIDTH, Unit
from rules.rolling_road.victory import kills, tally


def conditions(at: Position, unit: Unit) -> list[str]:
    """The gravest first."""
    state = at.state
    held = {
        "immobilised": unit.immobilised,
        "fleeing": unit.falling_back,
        "stunned": state.stunned(unit),
        "shaken": state.shaken(unit) and not state.stunned(unit),
        "boarded": any(state.fighting(one) for one in filter(None, [state.passengers(unit)])),
        "disarmed": bool(unit.guns_lost) and not guns_of(at, unit),
    }
    return [word for word, holds in held.items() if holds]


def describe(at: Position, names: Names) -> list[str]:
    state, layout = at.state, Layout(at)
    struck = layout.struck()
    lines = [
        f'The road is {LENGTH:g}" by {WIDTH:g}". The exit is at x {LENGTH:g}, and y rises to the racers\' left.'
    ]
    for seat in (0, 1):
        score = tally(at, seat)
        lines.append(
            f"**{SEAT_LETTERS[seat]}** {names[seat]}: {counted(score.total, 'point')} if it ended now ({score}), "
            f"and {counted(kills(at, seat), 'kill')}."
        )
        for unit in (unit for unit in state.units.values() if unit.seat == seat):
            danger = [f"in the path of {struck[unit.id]}"] if unit.id in struck else []
            if unit.pose and unit.id in layout.scrolling:
                danger = [f"scrolls to x {unit.pose[0] - SCROLL:.0f}"]
            lines.append(f"- {name_of(at, unit)}: {', '.join([*_standing(at, unit), *danger])}")
    for piece in state.terrain.values():
        x, y, _ = piece.pose
        effect = "blocks sight" if piece.blocks_sight else "gives cover"
        lines.append(
            f'{name_of(at, piece)}: {piece.length:g}" by {piece.width:g}" at x {x:.0f}, y {y:.0f}, '
            f"then x {x - SCROLL:.0f}. Armour {piece.armour}, ♥{health(at, piece)[0]}, {effect}."
        )
    return lines + [f"An objective at x {x:.0f}, y {y:.0f}." for x, y in state.objectives]


def _standing(at: Position, unit: Unit) -> list[str]:
    if unit.fate:
        return [unit.fate]
    where = f"x {unit.pose[0]:.0f}, y {unit.pose[1]:.0f}" if unit.pose else "waiting to come on"
    return [
        *([] if unit.aboard else [where]),
        f"♥{health(at, unit)[0]} left",
        *conditions(at, unit),
    ]


def datasheets(at: Position) -> list[Option]:
    units = [unit for unit in at.state.units.values() if not unit.fate]
    return [Option(key=u.id, label=name_of(at, u), detail="\n".join(_datasheet(at, u))) for u in units]


def _datasheet(at: Position, unit: Unit) -> Iterator[str]:
    sheet = at.content.sheet(unit.sheet)
    yield f"**{name_of(at, unit)}** · {', '.join(_standing(at, unit))}"
    yield _hull(sheet) if isinstance(sheet, VehicleSheet) else _profile(sheet, unit)
    if isinstance(sheet, VehicleSheet) or sheet.gait != "foot":
        dice, bonus = speed_dice(at, unit), speed_bonus(at, unit)
        yield f"Speed: {f'the best of {dice}' if dice > 1 else ''}D6{f' + {bonus}' if bonus else ''} inches"
    yield from (f"**{gun.name}**: {gun_text(gun)}" for gun in guns_of(at, unit).values())
    yield from (
        f"**{one.name}**: {upgrade_text(at.content, one)}" for one in upgrades_of(at, unit) if not one.gun
    )
    if sheet.house:
        yield "-# Some of these values are our house content."


def gist(content: Content, sheet: Squad | VehicleSheet) -> str:
    """Enough to choose by, in a menu's one line."""
    if isinstance(sheet, VehicleSheet):
        body = [*["fast"] * sheet.fast, f"armour {sheet.armour[0]}", f"♥{sheet.hull}"]
    else:
        body = [
            sheet.gait.replace("-", " "),
            f"T {sheet.toughness}",
            *[f"save {sheet.save}+"] * (sheet.save != NO_SAVE),
        ]
    guns = [
        f'{gun.name} ({gun.range:g}", S {gun.strength})' for gun in map(content.guns.__getitem__, sheet.guns)
    ]
    return ", ".join(body + guns)


def _hull(sheet: VehicleSheet) -> str:
    kinds = {
        "fast": sheet.fast,
        "skimmer": sheet.skimmer,
        "tank": sheet.tank,
        "open-topped": sheet.open_topped,
    }
    said = [word for word, holds in kinds.items() if holds] + [f"{sheet.seats} seats"] * bool(sheet.seats)
    armour = "Armour: front {}, side {}, rear {}".format(*sheet.armour)
    return " · ".join(
        filter(None, [armour, counted(sheet.hull, "hull point"), f"BS {sheet.bs}", ", ".join(said)])
    )


def _profile(s: Squad, unit: Unit) -> str:
    return (
        f"{counted(unit.models, 'model')}, {s.gait.replace('-', ' ')} · WS {s.ws} · BS {s.bs} · S {s.strength} · "
        f"T {s.toughness} · W {s.wounds} · I {s.initiative} · A {s.attacks} · Ld {s.leadership} · "
        + ("no save" if s.save == NO_SAVE else f"save {s.save}+")
        + (f" · krak grenades, S {s.krak}" if s.krak else "")
    )


def gun_text(gun: Gun) -> str:
    traits = {"twin-linked": gun.twin_linked, "rapid fire": gun.rapid_fire, "melta": gun.melta}
    figures = [
        f'{gun.range:g}"',
        f"S {gun.strength}",
        *[f"AP {gun.ap}"] * (gun.ap != NO_AP),
        counted(gun.shots, "shot"),
    ]
    return ", ".join(figures + [word for word, holds in traits.items() if holds])


def upgrade_text(content: Content, upgrade: Upgrade) -> str:
    effects = {
        f'+{upgrade.move}" on every move': upgrade.move,
        f"clears immobilised on {upgrade.repairs_on}+": upgrade.repairs_on,
        "stunned becomes shaken": upgrade.stops_stuns,
        f"+{upgrade.ram} front armour in collisions": upgrade.ram,
        "boarders never fall": upgrade.plank,
        f'one S {upgrade.ball} hit on 4+ within 2"': upgrade.ball,
    }
    swap = [f"swaps its gun for {gun_text(content.guns[upgrade.gun])}"] if upgrade.gun else []
    return listed(swap + [words for words, holds in effects.items() if holds])
