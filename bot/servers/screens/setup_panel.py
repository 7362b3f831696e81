"""A server's set-up, checked against what Discord allows the bot."""

from bot.screens import markup
from bot.screens.requests import Need, Request
from bot.screens.text import lines
from bot.servers.actions import logbook, server_settings
from bot.servers.actions.server_settings import PARTS
from rules.core.model import RefusedError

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
    "seats_role": "none",
}


def _check(request: Request, part: str, value: int) -> None:
    if part in _NEEDS:
        request.require(value, _NEEDS[part])
    else:
        request.require_role(value, to_ping=part == "seats_role")


async def change(request: Request, chosen: dict[str, int | None]) -> str:
    """Nothing is saved unless all of it would work. Returns the whole set-up, with what no longer does."""
    host, caller = request.host, request.caller
    await logbook.require_organiser(host.db.read, caller)
    for part, value in chosen.items():
        if value:
            _check(request, part, value)
    server, told = await server_settings.change(host, caller, chosen), []
    for part, label in PARTS.items():
        value = getattr(server, part)
        line = f"{label}: {markup.shown(server_settings.link(part, value)) if value else _DEFAULTS[part]}"
        try:
            if value or part == "games_channel":
                _check(request, part, value or request.parent_channel)
            told.append(f"{'✅' if value else '▫️'} {line}")
        except RefusedError as problem:
            told.append(f"⚠️ {line}. {markup.reason(problem)}")
    return lines("**This server's set-up**", *told, "-# Change any of these with the options of `/setup`.")
