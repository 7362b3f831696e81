"""/settings and /away."""

from discord import app_commands

from bot.chat.commands import Command, command, suggester
from bot.games.actions.clock import absences
from bot.games.actions.clock.away_days import AWAY_DAYS
from bot.people import actions, dates
from bot.screens import markup
from bot.screens.requests import Request
from bot.screens.screen import Reply
from bot.screens.text import lines
from rules.core import wording


@suggester
async def _zones(request: Request, typed: str) -> list[tuple[str, str]]:
    return [(dates.zone_name(zone), zone) for zone in dates.zones_like(typed[:60])]


@command("Your time zone, quiet hours and DMs, on every server")
@app_commands.describe(
    time_zone="A big city near you, such as Europe/Paris",
    quiet_hours="When no reminder or deadline may fall, such as 23-7, or off",
    dms="True: secret choices by DM. False: only in the thread",
)
@app_commands.autocomplete(time_zone=_zones)
async def settings(
    request: Request,
    time_zone: app_commands.Range[str, 1, 60] | None = None,
    quiet_hours: app_commands.Range[str, 1, 60] | None = None,
    dms: bool | None = None,
) -> Reply:
    person = await actions.change_settings(request.host, request.caller.id, time_zone, quiet_hours, dms)
    hours = [f"{m // 60:02}:{m % 60:02}" for m in (person.quiet_from, person.quiet_until) if m is not None]
    return lines(
        f"Time zone: **{dates.zone_name(person.time_zone)}**",
        f"Quiet hours: **{' to '.join(hours) or 'none'}**",
        f"Secret choices: **{'by DM' if person.dms else 'in the thread only'}**",
        "-# Quiet hours hold in every game but a live one, from your next go.",
    )


@command("Suspend your deadlines in all games while you are away")
@app_commands.describe(
    until="Your last day away, such as 14 March, Friday or 5 days. Write back to return early"
)
async def away(request: Request, until: app_commands.Range[str, 1, 60]) -> Reply:
    absence = await absences.away(request.host, request.caller.id, until)
    back_at = absence.back_at
    news = f"Your deadlines wait until {markup.when(back_at, 'f')}." if back_at else "Welcome back."
    return lines(
        f"{news} You have {wording.counted(absence.days_left, 'day')} left of {AWAY_DAYS} a year.",
        *(
            f"⚠️ In **{game}** your clock runs from {markup.when(at, 'f')}: all who hold a seat share {AWAY_DAYS} days."
            for game, at in absence.cut_short.items()
        ),
    )


COMMANDS: tuple[Command, ...] = (settings, away)
