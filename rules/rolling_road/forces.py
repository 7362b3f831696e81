"""What a force costs, and whether it is legal (ROAD-3, ROAD-4, ROAD-B1)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rules.core.engine.setup import ON, Setting
from rules.core.wording import listed, option, tallied
from rules.rolling_road.content.armies import ArmyLists
from rules.rolling_road.content.sheets import Force, Hire, Slot, Squad, VehicleSheet
from rules.rolling_road.settings import HARPY, ORK_UPGRADES, WAVES

POINTS, MOST_ENTRIES = 400, 10
MOST_ARMOUR, BEST_SAVE, NORMAL_MOVE = 33, 3, 12
SLOTS: dict[Slot, tuple[str, int, int]] = {
    "hq": ("HQ", 0, 1),
    "elites": ("Elites", 0, 2),
    "troops": ("Troops", 1, 6),
    "fast-attack": ("Fast Attack", 0, 6),
    "heavy-support": ("Heavy Support", 0, 1),
}
EVERY_OPTION = dict.fromkeys((ORK_UPGRADES.key, HARPY.key, WAVES.key), ON)
FORCE, BUILD = "force", "build:"

Settings = Mapping[str, str]


def cost(content: ArmyLists, *hires: Hire) -> int:
    return sum(
        content.sheet(hire.sheet).points * hire.models
        + (content.vehicles[hire.transport].points if hire.transport else 0)
        + sum(content.upgrades[key].points for key in hire.upgrades)
        for hire in hires
    )


def name_of(content: ArmyLists, hire: Hire) -> str:
    """ "12 Boyz in a Trukk with Red paint"."""
    count = f"{hire.models} " if hire.models > 1 else ""
    ride = f" in a {content.vehicles[hire.transport].name}" if hire.transport else ""
    bought = f" with {listed(content.upgrades[key].name for key in hire.upgrades)}" if hire.upgrades else ""
    return f"{count}{content.sheet(hire.sheet).name}{ride}{bought}"


def upgrades_for(content: ArmyLists, hire: Hire, settings: Settings) -> list[str]:
    key = hire.transport or hire.sheet
    if key not in content.vehicles:
        return []
    orky = content.armies[content.vehicles[key].army].ork_upgrades or ORK_UPGRADES.agreed(settings)
    return [name for name, one in content.upgrades.items() if (key in one.fits if one.fits else orky)]


def sizes_for(content: ArmyLists, hire: Hire) -> range:
    sheet = content.sheet(hire.sheet)
    return range(sheet.fewest, sheet.most + 1) if isinstance(sheet, Squad) else range(1, 2)


def is_wave(content: ArmyLists, hire: Hire) -> bool:
    sheet = content.sheet(hire.sheet)
    return isinstance(sheet, Squad) and sheet.gait == "foot" and not hire.transport


def fault(content: ArmyLists, army: str, hires: Sequence[Hire], settings: Settings) -> str:
    """The first reason that this force cannot be played, or "" if it can."""
    return next(_faults(content, army, hires, settings), "")


def fits(content: ArmyLists, army: str, hires: Sequence[Hire], settings: Settings) -> bool:
    """Whether these could be part of a legal force."""
    return not any(_excesses(content, army, hires, settings))


def _faults(content: ArmyLists, army: str, hires: Sequence[Hire], settings: Settings) -> Iterator[str]:
    yield from _excesses(content, army, hires, settings)
    filled = Counter(content.sheet(hire.sheet).slot for hire in hires)
    for slot, (name, fewest, _) in SLOTS.items():
        if filled[slot] < fewest:
            yield f"A force needs a {name} unit. Add one."
    if all(is_wave(content, hire) for hire in hires):
        yield "A force needs a unit that can race. Add one."


def _excesses(content: ArmyLists, army: str, hires: Sequence[Hire], settings: Settings) -> Iterator[str]:
    for hire in hires:
        yield from _hire_faults(content, army, hire, settings)
    filled = Counter(content.sheet(hire.sheet).slot for hire in hires)
    for slot, (name, _, most) in SLOTS.items():
        if filled[slot] > most:
            yield f"A force takes at most {most} {name}, and this has {filled[slot]}. Drop {filled[slot] - most}."
    if (over := cost(content, *hires) - POINTS) > 0:
        yield f"This is {over} over the {POINTS} points allowed. Drop something."


def _hire_faults(content: ArmyLists, army: str, hire: Hire, settings: Settings) -> Iterator[str]:
    sheet = content.sheet(hire.sheet)
    ride = content.vehicles[hire.transport] if hire.transport else None
    for one in filter(None, (sheet, ride)):
        if one.army != army:
            yield f"{one.name} is not in the {content.armies[army].name} army."
        yield from (f"{one.name} is banned: {why}." for why in bans(one, settings))
    if is_wave(content, hire):
        if not content.armies[army].waves:
            yield f"{sheet.name} are too slow on foot. They need a transport."
        elif not WAVES.agreed(settings):
            yield f"{sheet.name} on foot need the {WAVES.label} option."
    elif (hire.sheet, hire.transport) not in content.hires_of(army):
        yield f"Only infantry ride in a transport, and a transport needs them: check {sheet.name}."
    sizes = sizes_for(content, hire)
    if hire.models not in sizes:
        yield f"A unit of {sheet.name} has {sizes[0]} to {sizes[-1]} models."
    if ride and hire.models > ride.seats:
        yield f"A {ride.name} seats only {ride.seats}."
    offered = upgrades_for(content, hire, settings)
    for key, count in Counter(hire.upgrades).items():
        if key not in offered or count > 1:
            yield f"{(ride or sheet).name} cannot take {content.upgrades[key].name}{' twice' * (count > 1)}."
    if sum(bool(content.upgrades[key].gun) for key in hire.upgrades) > 1:
        yield f"{(ride or sheet).name} can swap its gun only once."


def bans(sheet: Squad | VehicleSheet, settings: Settings) -> Iterator[str]:
    if sheet.special_character:
        yield "it is a special character"
    if sheet.arrives != "deployed":
        yield f"it arrives by {sheet.arrives.replace('-', ' ')}"
    if isinstance(sheet, VehicleSheet):
        if sum(sheet.armour) > MOST_ARMOUR:
            yield f"its armour adds up to more than {MOST_ARMOUR}"
        if sheet.normal_move < NORMAL_MOVE:
            yield f"its normal move is under {NORMAL_MOVE}"
        return
    if sheet.save < BEST_SAVE:
        yield "it has a 2+ save"
    if sheet.harpy and not HARPY.agreed(settings):
        yield f"it needs the {HARPY.label} option"
    if not sheet.harpy and sheet.wounds > (cap := 2 if sheet.character else 3):
        yield f"it has more than {cap} Wounds"


def _playable(content: ArmyLists, settings: Settings) -> dict[str, Force]:
    return {key: f for key, f in content.forces.items() if not fault(content, f.army, f.units, settings)}


def force_setting(content: ArmyLists, settings: Settings, seat: int) -> Setting:
    forces = _playable(content, settings)
    stock = [
        option(key, force.name, f"{cost(content, *force.units)} points: {summary(content, force.units)}")
        for key, force in forces.items()
        if force.stock
    ]
    own = [
        option(BUILD + army, f"{content.armies[army].name}, my own", "Build it when the game starts.")
        for army in dict.fromkeys(force.army for force in forces.values())
    ]
    about = f"Take a stock force, or spend {POINTS} points yourself."
    return Setting(FORCE, "Force", about, (*stock, *own), stock[seat % len(stock)].key)


def picked(content: ArmyLists, settings: Settings, pick: str) -> Force:
    """The stock force, or the one that the builder starts from."""
    forces = _playable(content, settings)
    return forces.get(pick) or next(force for force in forces.values() if BUILD + force.army == pick)


def summary(content: ArmyLists, hires: Sequence[Hire]) -> str:
    return tallied(name_of(content, hire.model_copy(update={"upgrades": ()})) for hire in hires)
