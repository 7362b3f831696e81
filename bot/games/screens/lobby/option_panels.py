"""A lobby's private panels: what a player races, the options, and DMs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.games.actions import stakes
from bot.games.actions.clock import pace
from bot.games.actions.loaded import Loaded, load
from bot.games.actions.lobby import lobbies, options, seating, starting
from bot.games.screens.lobby import terms_text
from bot.people import actions as people_actions
from bot.people import store as people
from bot.runtime.host import Caller, Host
from bot.screens import forms
from bot.screens.forms import Form, form
from bot.screens.requests import Tap
from bot.screens.screen import Component, Rows
from bot.screens.taps import Action, number
from bot.screens.text import lines
from bot.servers.actions import logbook
from rules.core.engine.decisions import Option
from rules.core.engine.setup import AS_PRINTED, COMPUTER, OFF, ON, Setting, switch

REMOVE = Action("remove", int)
KEEP_HOUSE_RULES = Action("house-rules", int)

_FIRST = (pace.PACE.key, options.RANKED.key, COMPUTER.key, AS_PRINTED.key)
_DEEPER = (("Set-up", "table-set-up", False), ("Rulings", "table-rulings", True))
_DMS = switch("dms", "Secret choices by DM", "Off, they wait for you in the game's thread.", on=True)


async def _lobby(host: Host, caller: Caller, subject: str) -> Loaded:
    loaded = await load(host, host.db.read, number(subject), caller)
    lobbies.require_lobby(loaded)
    return loaded


@form("mob")
async def _mob(host: Host, caller: Caller, subject: str) -> Form:
    loaded = await _lobby(host, caller, subject)
    seat = loaded.seat_of(caller.id).seat
    setup, stake = await options.setup(host.db.read, loaded)
    fixed = stake.entrants[caller.id].picks if caller.id in stake.entrants else {}

    async def save(key: str, value: str) -> None:
        async with lobbies.changing(host, caller, loaded.row.id) as (_, fresh):
            fresh.seat_of(caller.id).picks[key] = value

    settings = [s for s in loaded.game.seat_settings(setup, seat, loaded.content) if s.key not in fixed]
    way = (
        f". Change it with {stake.force_picked_with}"
        if stake.force_picked_with
        else ", so there is nothing to pick"
    )
    note = "" if settings else f" comes from the campaign{way}"
    return Form(
        f"**Your {loaded.game.force}** for {loaded.row.name}{note}.",
        settings,
        setup.entrants[seat].picks,
        save,
    )


def _deeper(loaded: Loaded, *, house: bool) -> list[Setting]:
    return [one for one in options.settings(loaded) if one.key not in _FIRST and one.house == house]


async def _options(
    host: Host, caller: Caller, loaded: Loaded, title: str, settings: Sequence[Setting], rows: Rows
) -> Form:
    lobbies.require_creator(loaded, caller, "change its options")
    doubters = (await starting.hold_up(host.db.read, loaded, host.db.now())).to_agree
    note = f"✋ It counts, so {terms_text.names(doubters)} must agree to the change before it starts."
    heading = lines(f"**{title}** for {loaded.row.name}", note if doubters else None)
    save = partial(lobbies.choose, host, caller, loaded.row.id)
    return Form(heading, settings, loaded.row.settings, save, rows)


async def _as_default(host: Host, caller: Caller, game_id: int) -> list[Component]:
    if await logbook.is_organiser(host.db.read, caller):
        return [KEEP_HOUSE_RULES.button("Make these house rules the default", game_id)]
    return []


@form("table")
async def _table(host: Host, caller: Caller, subject: str) -> Form:
    loaded = await _lobby(host, caller, subject)
    game_id, has_computer = loaded.row.id, any(seat.autopilot for seat in loaded.seats)
    moot = options.RANKED.key if has_computer else None
    settings = [one for one in options.settings(loaded) if one.key in _FIRST and one.key != moot]
    ladders = await stakes.ranking(host.db.read).ladders(host.db.read, loaded.row, loaded.seats)
    if len(ladders) > 1 and not has_computer:
        settings.append(options.ladder_setting(ladders))
    deeper: list[Component] = [
        forms.FOCUS.button(label, name, game_id)
        for label, name, house in _DEEPER
        if _deeper(loaded, house=house)
    ]
    others = {str(s.user_id or 0): s.name for s in loaded.seats if s.user_id != caller.id}
    removable = (
        [] if loaded.row.campaign_id else [Option(key=key, label=name) for key, name in others.items()]
    )
    rows: Rows = [
        [REMOVE.menu("Remove a player", removable, game_id)] if removable else [],
        deeper + await _as_default(host, caller, game_id),
    ]
    opened = await _options(host, caller, loaded, "Options", settings, rows)
    return replace(opened, deeper=[name for _, name, _ in _DEEPER])


@form("table-set-up")
async def _set_up(host: Host, caller: Caller, subject: str) -> Form:
    loaded = await _lobby(host, caller, subject)
    back = forms.FOCUS.button("Back", "table", loaded.row.id)
    return await _options(host, caller, loaded, "Set-up", _deeper(loaded, house=False), [[back]])


@form("table-rulings")
async def _rulings(host: Host, caller: Caller, subject: str) -> Form:
    loaded = await _lobby(host, caller, subject)
    buttons = [
        forms.FOCUS.button("Back", "table", loaded.row.id),
        *await _as_default(host, caller, loaded.row.id),
    ]
    return await _options(host, caller, loaded, "Rulings", _deeper(loaded, house=True), [buttons])


@form("dms")
async def _dms(host: Host, caller: Caller, subject: str) -> Form:
    async def save(key: str, value: str) -> None:
        await people_actions.change_settings(host, caller.id, None, None, value == ON)

    wanted = (await people.get(host.db.read, caller.id)).dms
    return Form("**Your DMs**, on every server", [_DMS], {_DMS.key: ON if wanted else OFF}, save)


@REMOVE.handler
async def _remove(tap: Tap, game_id: int) -> None:
    await seating.remove(tap.host, tap.caller, game_id, number(tap.picked) or None)
    await tap.show(await forms.panel(tap.host, tap.caller, "table", str(game_id)))


@KEEP_HOUSE_RULES.handler
async def _keep_house_rules(tap: Tap, game_id: int) -> None:
    await options.keep_house_rules(tap.host, tap.caller, game_id)
    await tap.reply("New lobbies on this server will start with these house rules.")
