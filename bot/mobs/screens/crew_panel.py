"""Picking the vehicle, driver, riders and pit crew that a mob enters in a race."""

from collections.abc import Mapping
from dataclasses import replace

from bot.mobs.actions import races
from bot.mobs.screens import menus
from bot.mobs.screens.battle_post import CREW
from bot.screens.requests import Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import lines
from rules.core.engine.decisions import Option
from rules.core.wording import counted, listed, plain
from rules.mobs import crewing
from rules.mobs.battles import racing
from rules.mobs.roster import Warrior

VEHICLE = Action("mob-crew-vehicle", int)
RIDERS = Action("mob-crew-riders", int)
DRIVER = Action("mob-crew-driver", int)


def _at_the_wheel(warrior: Warrior, moods: Mapping[int, str]) -> str:
    stupid = moods.get(warrior.id) == "stupidity"
    return f"Ld {warrior.stats['Ld']}, Stupid this time" if stupid else f"Ld {warrior.stats['Ld']}"


@CREW.handler
async def _panel(tap: Tap, battle_id: int) -> None:
    camp, battle, player = await races.entry(tap.host.db.read, tap.caller, battle_id)
    entered = camp.mob(player), races.muster_of(battle, player), camp.content
    warriors, vehicles = racing.able(*entered)
    vehicle, riders, pit = racing.line_up(*entered, *races.picks(camp, battle, player))
    seats = camp.content.vehicles[vehicle.type].seats
    moods = races.muster_of(battle, player).moods
    driver, *others = riders
    gunner = others.pop(0) if others and crewing.needs_gunner(vehicle, camp.content) else None
    text = lines(
        f"🏁 {camp.name(player)} races **{plain(vehicle.name)}**, with {counted(seats, 'seat')}.",
        f"Driver: {plain(driver.name)} ({_at_the_wheel(driver, moods)})",
        f"Gunner: {plain(gunner.name)} (BS {gunner.stats['BS']})" if gunner else None,
        f"Riders: {listed(plain(one.name) for one in others)}" if others else None,
        f"Pit crew: {listed(plain(one.name) for one in pit) or 'none'}",
        "-# A driver with more Ld goes faster. Whoever does not ride is pit crew, and borrowed grots make that up "
        "to three. Each change is saved at once, and kept for next time.",
    )
    rows: list[list[Component]] = []
    if len(vehicles) > 1:
        rows.append(
            [VEHICLE.menu("Vehicle", menus.members(camp, vehicles), battle_id, chosen=str(vehicle.id))]
        )
    aboard = RIDERS.menu("Who rides", menus.members(camp, warriors), battle_id)
    rows.append([replace(aboard, chosen=[str(one.id) for one in riders], most=seats)])
    drivers = [
        Option(key=str(one.id), label=f"{one.name} drives", detail=_at_the_wheel(one, moods))
        for one in crewing.suited(riders, "driver", camp.content)
    ]
    if len(drivers) > 1:
        rows.append([DRIVER.menu("Who drives", drivers, battle_id, chosen=str(driver.id))])
    await tap.show(Screen(text, rows))


@VEHICLE.handler
async def _vehicle(tap: Tap, battle_id: int) -> None:
    await races.pick(tap.host, tap.caller, battle_id, races.Picks(vehicle=menus.signed(tap.picked)))
    await _panel(tap, battle_id)


@RIDERS.handler
async def _riders(tap: Tap, battle_id: int) -> None:
    await races.pick(
        tap.host, tap.caller, battle_id, races.Picks(riders=[*map(menus.signed, tap.all_picked)])
    )
    await _panel(tap, battle_id)


@DRIVER.handler
async def _driver(tap: Tap, battle_id: int) -> None:
    await races.pick(tap.host, tap.caller, battle_id, races.Picks(driver=menus.signed(tap.picked)))
    await _panel(tap, battle_id)
