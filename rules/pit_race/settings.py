"""What a table agrees before a race, and what each player picks."""

from rules.core.engine.setup import Setting, Setup, switch
from rules.core.model import Seat
from rules.core.wording import counted, option
from rules.pit_race.content.model import NO_BEASTS, Content

BEASTS, MOB = "beasts", "mob"
LAPS = Setting(
    "laps",
    "Race length",
    "How long the race is.",
    (
        option("1", "1 lap", "A sprint, in which nobody needs the pit."),
        option("2", "2 laps", "One pit stop."),
        option("3", "3 laps", "Two pit stops."),
    ),
    "2",
)
SHAFTS = switch(
    "exploding-shafts",
    "Exploding shafts",
    "A Gammy Shaft wrecks its vehicle 1 time in 6 (PIT-R14).",
    house=True,
    departs="Gammy Shafts can explode",
)


def table_settings(mode: str, content: Content) -> list[Setting]:
    beasts = (option(key, beast.name, beast.blurb) for key, beast in content.beasts.items())
    about = "Wild things to loose on the track."
    options, departs = (
        (option(NO_BEASTS, "None"), *beasts),
        dict.fromkeys(content.beasts, "beasts on the track"),
    )
    return [LAPS, Setting(BEASTS, "Beasts", about, options, NO_BEASTS, departs=departs), SHAFTS]


def seat_settings(setup: Setup, seat: Seat, content: Content) -> list[Setting]:
    if setup.entrants[seat].crew:
        return []
    options = []
    for key, mob in content.mobs.items():
        vehicle, gun = content.vehicles[mob.vehicle].name, content.weapons[mob.gun].name
        options.append(
            option(key, mob.name, f"{vehicle} with {gun.lower()} and {counted(len(mob.riders), 'rider')}.")
        )
    return [Setting(MOB, "Mob", "Your vehicle and its crew.", tuple(options), options[0].key)]
