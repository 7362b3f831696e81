"""Picking the vehicle, riders and pit crew that a mob enters in a race."""

from bot.chat.message import Item, Message, lines
from bot.chat.mobs import menus
from bot.chat.mobs.battles import CREW
from bot.chat.taps import Action, Tap
from bot.play.mobs import races
from rules.core.wording import counted, listed, plain
from rules.mobs import racing

VEHICLE = Action("mob-crew-vehicle", int)
RIDERS = Action("mob-crew-riders", int)


@CREW.handler
async def _panel(tap: Tap, battle_id: int) -> None:
    camp, battle, player = await races.entry(tap.host.db.read, tap.caller, battle_id)
    entered = camp.mob(player), races.muster_of(battle, player), camp.content
    warriors, vehicles = racing.able(*entered)
    vehicle, riders, pit = racing.line_up(*entered, *races.picks(camp, battle, player))
    seats = camp.content.vehicles[vehicle.type].seats
    text = lines(
        f"🏁 {camp.name(player)} races **{plain(vehicle.name)}**, with {counted(seats, 'seat')}.",
        f"Driver: {plain(riders[0].name)}",
        f"Riders: {listed(plain(one.name) for one in riders[1:])}" if riders[1:] else None,
        f"Pit crew: {listed(plain(one.name) for one in pit) or 'none'}",
        "-# The rest are pit crew, and borrowed grots make that up to three. Your choice is kept for next time.",
    )
    rows: list[list[Item]] = []
    if len(vehicles) > 1:
        rows.append(
            [VEHICLE.menu("Vehicle", menus.members(camp, vehicles), battle_id, chosen=str(vehicle.id))]
        )
    aboard = RIDERS.menu("Who rides", menus.members(camp, warriors), battle_id)
    rows.append([menus.several(aboard, [one.id for one in riders], least=1, most=seats)])
    await tap.show(Message(text, rows))


@VEHICLE.handler
async def _vehicle(tap: Tap, battle_id: int) -> None:
    await races.pick(tap.host, tap.caller, battle_id, menus.signed(tap.picked), [])
    await _panel(tap, battle_id)


@RIDERS.handler
async def _riders(tap: Tap, battle_id: int) -> None:
    await races.pick(tap.host, tap.caller, battle_id, None, [menus.signed(one) for one in tap.all_picked])
    await _panel(tap, battle_id)
