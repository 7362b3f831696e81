"""What happens around every slash command: the rate limit, refusals and errors."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import TYPE_CHECKING, Any

from discord import app_commands

from bot.chat import errors
from bot.chat.commands import Command
from bot.screens.requests import Request
from rules.core.model import RefusedError

if TYPE_CHECKING:
    from bot.chat.client import Speedboss  # noqa: F401

Suggester = Callable[[Request, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

_ANSWERING = ("turn", "move")
"""Commands that answer decisions, which are never limited."""


class Tree(app_commands.CommandTree["Speedboss"]):
    async def on_error(self, interaction: Request, error: app_commands.AppCommandError) -> None:
        await errors.explain(interaction, getattr(error, "original", error))


def share_option(group: app_commands.Group, name: str, about: str, suggest: Suggester | None = None) -> None:
    """Describe and complete an option in every subcommand that has it. One's own description stands."""
    for command in group.commands:
        if isinstance(command, app_commands.Command) and command.get_parameter(name):
            # Describing one option alone would wipe the others' descriptions.
            own = {one.name: one.description for one in command.parameters if one.description != "…"}
            app_commands.describe(**{name: about} | own)(command)
            if suggest:
                command.autocomplete(name)(suggest)


def guarded(command: Command) -> Command:
    """A refusal is a reply and not an error, so it is caught before discord.py would report it."""
    for one in command.walk_commands() if isinstance(command, app_commands.Group) else [command]:
        if isinstance(one, app_commands.Command):
            one._callback = _guard(one.callback, limited=one.qualified_name not in _ANSWERING)
    return command


def _guard(callback: Callable[..., Awaitable[Any]], *, limited: bool) -> Any:
    @wraps(callback)
    async def run(interaction: Request, **options: Any) -> None:
        client = interaction.client
        client.tasks.hold_current()
        try:
            if limited:
                client.rate.spend(interaction.user.id, client.host.db.now())
            await callback(interaction, **options)
        except RefusedError as refusal:
            await errors.explain(interaction, refusal)

    return run
