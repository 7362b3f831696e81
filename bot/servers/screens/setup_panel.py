"""A server's set-up, checked against what Discord allows the bot."""

from typing import Literal

from bot.screens import markup
from bot.screens.requests import Need, Request, Tap
from bot.screens.screen import Component, Picker, Screen
from bot.screens.taps import Action, number
from bot.screens.text import lines
from bot.servers.actions import logbook, server_settings
from bot.servers.actions.server_settings import PARTS
from bot.servers.store import servers
from bot.servers.store.servers import Server
from rules.core.model import RefusedError

OPEN_SETUP = Action("setup")
_TURN = Action("setup-page", int)
_PICK = Action("setup-pick", str)  # the part

_PAGES = (
    ("games_channel", "results_channel", "organiser_role", "lobbies_role"),
    ("log_channel", "seats_role"),
)
"""A message has room for four pickers and a button."""
_NEEDS = {
    "games_channel": Need.PLAY,
    "results_channel": Need.POST,
    "log_channel": Need.LOG,
}
_DEFAULTS = {
    "organiser_role": "none, so Manage Server is needed",
    "games_channel": "wherever a game is asked for",
    "results_channel": "wherever a campaign was opened",
    "log_channel": "none; `/gm log` shows the log",
    "seats_role": "none to ping when a game needs a substitute",
    "lobbies_role": "none to ping when a lobby opens",
}


def _check(request: Request, part: str, value: int) -> None:
    if part in _NEEDS:
        request.require(value, _NEEDS[part])
    else:
        request.require_role(value, to_ping=part != "organiser_role")


def _line(request: Request, server: Server, part: str) -> str:
    value = getattr(server, part)
    line = f"{PARTS[part]}: {markup.shown(server_settings.link(part, value)) if value else _DEFAULTS[part]}"
    try:
        if value or part == "games_channel":
            _check(request, part, value or request.parent_channel)
    except RefusedError as problem:
        return f"⚠️ {line}. {markup.reason(problem)}"
    return f"{'✅' if value else '▫️'} {line}"


def _picker(request: Request, server: Server, part: str) -> Picker:
    value = getattr(server, part)
    try:
        # Discord refuses a whole message whose picker starts on something that has been deleted.
        if value:
            _check(request, part, value)
    except RefusedError:
        value = None
    of: Literal["channels", "roles"] = "channels" if part in _NEEDS else "roles"
    return Picker(_PICK.id(part), PARTS[part], of, [value] if value else [], least=0)


async def _panel(request: Request, page: int) -> Screen:
    """The whole set-up, with what no longer works."""
    db, caller = request.host.db.read, request.caller
    await logbook.require_organiser(db, caller)
    server = await servers.get(db, caller.server)
    parts = [part for part in _PAGES[page] if part in _NEEDS or caller.manages_server]
    text = lines(
        "**This server's set-up**",
        *(_line(request, server, part) for listed in _PAGES for part in listed),
        f"-# The pickers, in order: {', '.join(PARTS[part] for part in parts)}. Clear one for its default.",
        None if caller.manages_server else "-# Choosing roles takes Manage Server.",
    )
    rows: list[list[Component]] = [[_picker(request, server, part)] for part in parts]
    return Screen(text, [*rows, [_TURN.button("Back" if page else "Log and open seats", not page)]])


async def change(request: Request, chosen: dict[str, int | None], page: int = 0) -> Screen:
    """Nothing is saved unless all of it would work."""
    await logbook.require_organiser(request.host.db.read, request.caller)
    for part, value in chosen.items():
        if value:
            _check(request, part, value)
    await server_settings.change(request.host, request.caller, chosen)
    return await _panel(request, page)


@OPEN_SETUP.handler
async def _open(tap: Tap) -> None:
    await tap.reply(await _panel(tap, 0))


@_TURN.handler
async def _turn(tap: Tap, page: int) -> None:
    await tap.show(await _panel(tap, bool(page)))


@_PICK.handler
async def _pick(tap: Tap, part: str) -> None:
    if part not in PARTS:
        raise RefusedError("I don't know that picker. Open `/setup` again.")
    page = part in _PAGES[1]
    try:
        screen = await change(tap, {part: number(tap.picked) if tap.picked else None}, page)
    except RefusedError as refusal:
        # Drawn again, so that the picker does not go on showing what was refused.
        screen = await _panel(tap, page)
        screen.text = lines(screen.text, f"❌ Not saved. {markup.reason(refusal)}")
    await tap.show(screen)
