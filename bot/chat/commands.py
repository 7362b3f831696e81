"""Declaring slash commands, and what happens around each: acknowledging, the rate limit and errors."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import wraps
from typing import Any, Concatenate, Literal

from discord import app_commands

from bot.chat import errors
from bot.chat.interactions import Connection, DiscordRequest, Interaction
from bot.runtime import holds, waits
from bot.screens.requests import Request
from bot.screens.screen import Reply
from bot.screens.text import size
from rules.core.model import RefusedError

SlashCommand = app_commands.Command[Any, ..., None]
Command = SlashCommand | app_commands.Group
Callback = Callable[Concatenate[Request, ...], Awaitable[Reply | None]]
Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

_ANSWERING = ("turn", "move")
"""Commands that answer decisions, which are never limited."""
_SECONDS_TO_PUBLISH = 1.5


class Tree(app_commands.CommandTree[Connection]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await errors.explain(DiscordRequest(interaction), error)


def command(
    description: str,
    group: app_commands.Group | None = None,
    *,
    name: str | None = None,
    answer: Literal["private", "public", "modal"] = "private",
) -> Callable[[Callback], SlashCommand]:
    """Decorates `async def run(request, **options)`. What that returns is the private reply.

    Acknowledging fixes who sees the answer, so a command that may publish is acknowledged only when it has to wait.
    """

    def declare(callback: Callback) -> SlashCommand:
        @wraps(callback)
        async def run(interaction: Interaction, **options: Any) -> None:
            client, request = interaction.client, DiscordRequest(interaction)
            client.tasks.hold_current()
            holds.name_task(f"/{made.qualified_name} on server {interaction.guild_id}")

            def acknowledge() -> None:
                client.tasks.start(request.acknowledge())

            waits.when_kept_waiting(acknowledge)
            late = asyncio.get_running_loop().call_later(_SECONDS_TO_PUBLISH, acknowledge)
            try:
                if answer == "private":
                    await request.acknowledge()
                if made.qualified_name not in _ANSWERING:
                    client.rate.spend(interaction.user.id, client.host.db.now())
                if reply := await callback(request, **options):
                    await request.reply(reply)
            except Exception as error:
                await errors.explain(request, error)
            finally:
                late.cancel()

        made: SlashCommand = app_commands.command(name=name or callback.__name__, description=description)(
            run
        )
        if group is not None:
            group.add_command(made)
        return made

    return declare


def anywhere(made: SlashCommand) -> SlashCommand:
    """Lets a person install a command for themselves, and use it where the bot is not. It can only reply there."""
    made.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
    made.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
    return made


def suggester(suggest: Callable[[Request, str], Awaitable[Iterable[tuple[str, str]]]]) -> Suggester:
    """Autocomplete from `suggest(request, typed)`, which gives names and their values."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            offered = await suggest(DiscordRequest(interaction), typed)
        except RefusedError:
            return []
        fitting = [pair for pair in offered if max(map(size, pair)) <= 100]
        return [app_commands.Choice(name=name, value=value) for name, value in fitting[:25]]

    return complete


def share_option(group: app_commands.Group, name: str, about: str, suggest: Suggester | None = None) -> None:
    """Describe and complete an option in every subcommand that has it. One's own description stands."""
    for one in group.commands:
        if isinstance(one, app_commands.Command) and one.get_parameter(name):
            # Describing one option alone would wipe the others' descriptions.
            own = {option.name: option.description for option in one.parameters if option.description != "…"}
            app_commands.describe(**{name: about} | own)(one)
            if suggest:
                one.autocomplete(name)(suggest)
