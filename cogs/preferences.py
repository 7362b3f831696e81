"""/settings and /away."""

from bot.screens.requests import Request
from bot.screens.text import lines
from discord import app_commands

from bot.chat.commands import Command
from bot.games.actions.clock import preferences
from bot.people import dates
from bot.screens import markup
from bot.screens.screen import reply, think
from rules.core import wording


async def _zones(interaction: Request, typed: str) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=dates.zone_name(zone), value=zone)
        for zone in dates.zones_like(typed[:60])[:25]
    ]


@app_commands.command(description="Your time zone, quiet hours and DMs, on every server")
@app_commands.describe(
    time_zone="A big city near you, such as Europe/Paris",
    quiet_hours="When no reminder or deadline may fall, such as 23-7, or off",
    dms="True: secret choices by DM. False: only in the thread",
)
@app_commands.autocomplete(time_zone=_zones)
async def settings(
    interaction: Request,
    time_zone: app_commands.Range[str, 1, 60] | None = None,
    quiet_hours: app_commands.Range[str, 1, 60] | None = None,
    dms: bool | None = None,
) -> None:
    await think(interaction)
    person = await preferences.change(
        interaction.client.host, interaction.user.id, time_zone, quiet_hours, dms
    )
    hours = [f"{m // 60:02}:{m % 60:02}" for m in (person.quiet_from, person.quiet_until) if m is not None]
    text = lines(
        f"Time zone: **{dates.zone_name(person.time_zone)}**",
        f"Quiet hours: **{' to '.join(hours) or 'none'}**",
        f"Secret choices: **{'by DM' if person.dms else 'in the thread only'}**",
        "-# Quiet hours hold in every game but a live one, from your next go.",
    )
    await reply(interaction, text)


@app_commands.command(description="Suspend your deadlines in all games while you are away")
@app_commands.describe(
    until="Your last day away, such as 14 March, Friday or 5 days. Write back to return early"
)
async def away(interaction: Request, until: app_commands.Range[str, 1, 60]) -> None:
    await think(interaction)
    back_at, left = await preferences.away(interaction.client.host, interaction.user.id, until)
    news = f"Your deadlines wait until {markup.when(back_at, 'f')}." if back_at else "Welcome back."
    await reply(
        interaction, f"{news} You have {wording.counted(left, 'day')} left of {preferences.AWAY_DAYS} a year."
    )


COMMANDS: tuple[Command, ...] = (settings, away)
