"""Buttons and menus that hold no state: a `custom_id` names an action and its arguments.

Posted buttons must keep working, so an action's name and arguments never change once released.
"""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import discord
from bot.screens.text import clipped

from bot.runtime.host import Caller, Host
from bot.screens.screen import Component, Screen, reply
from rules.core.decisions import Option
from rules.core.model import RefusedError

if TYPE_CHECKING:
    from bot.chat.client import Speedboss

    Interaction = discord.Interaction[Speedboss]
else:
    Interaction = discord.Interaction

Command = discord.app_commands.Command[Any, ..., None] | discord.app_commands.Group
Handler = Callable[..., Awaitable[None]]

_ACTIONS: dict[str, "Action"] = {}
_NUMBER = re.compile("[0-9]{1,19}")
_UNKNOWN = "I don't know that button. Use `/turn` to see what you owe."


def caller_of(interaction: Interaction) -> Caller:
    user = interaction.user
    return Caller(
        id=user.id,
        name=user.display_name,
        guild_id=interaction.guild_id,
        channel_id=interaction.channel_id or 0,
        manages_server=bool(interaction.guild_id) and interaction.permissions.manage_guild,
        roles=frozenset(role.id for role in user.roles) if isinstance(user, discord.Member) else frozenset(),
        sees=partial(_sees, interaction),
    )


def _sees(interaction: Interaction, channel_id: int) -> bool:
    here, user = interaction.channel, interaction.user
    if channel_id in (interaction.channel_id, isinstance(here, discord.Thread) and here.parent_id):
        return True
    channel = interaction.guild and interaction.guild.get_channel(channel_id)
    return bool(channel and isinstance(user, discord.Member) and channel.permissions_for(user).view_channel)


@dataclass(frozen=True)
class Tap:
    """A press that has been acknowledged already."""

    interaction: Interaction

    @property
    def host(self) -> Host:
        return self.interaction.client.host

    @property
    def caller(self) -> Caller:
        return caller_of(self.interaction)

    @property
    def picked(self) -> str:
        """The value chosen in a menu."""
        data: Any = self.interaction.data
        return str(next(iter(data.get("values", ())), ""))

    @property
    def all_picked(self) -> list[str]:
        """The values chosen in a menu that takes several."""
        data: Any = self.interaction.data
        return [str(value) for value in data.get("values", ())]

    @property
    def is_public(self) -> bool:
        """Whether other people see the message that was tapped."""
        message = self.interaction.message
        return bool(self.interaction.guild_id and message and not message.flags.ephemeral)

    async def edit(self, message: Screen | str) -> None:
        """Replace the message that was tapped."""
        message = Screen(message) if isinstance(message, str) else message
        await self.interaction.edit_original_response(**message.to_edit())

    async def reply(self, message: Screen | str) -> None:
        """Answer privately, in a new message."""
        await reply(self.interaction, message)

    async def show(self, message: Screen | str) -> None:
        """Answer privately: in place if the tapped message is private already."""
        await (self.reply(message) if self.is_public else self.edit(message))


class Action:
    def __init__(self, name: str, *types: type[int] | type[str]) -> None:
        if name in _ACTIONS:
            raise ValueError(f"There are two actions called {name}.")
        _ACTIONS[name] = self
        self.name = name
        self.types = types

    def handler(self, handle: Handler) -> Handler:
        """Decorates `async def handle(tap, *arguments)`, which must check who is tapping."""
        self.handle = handle
        return handle

    def _id(self, arguments: Sequence[object]) -> str:
        return "|".join([self.name, *(str(kind(a)) for kind, a in zip(self.types, arguments, strict=True))])  # type: ignore[call-overload]

    def button(
        self, label: str, *arguments: object, highlight: bool = False, danger: bool = False, off: bool = False
    ) -> discord.ui.Button[Any]:
        styles = discord.ButtonStyle
        style = styles.success if highlight else styles.danger if danger else styles.secondary
        return discord.ui.Button(
            label=clipped(label, 80), custom_id=self._id(arguments), style=style, disabled=off
        )

    def menu(
        self, placeholder: str, options: Sequence[Option], *arguments: object, chosen: str | None = None
    ) -> discord.ui.Select[Any]:
        listed = [
            discord.SelectOption(
                label=clipped(option.label, 100),
                value=option.key,
                description=clipped(option.detail, 100) or None,
                default=option.key == chosen,
            )
            for option in options[:25]
        ]
        return discord.ui.Select(
            custom_id=self._id(arguments), placeholder=clipped(placeholder, 150), options=listed
        )


def read_custom_id(custom_id: str) -> tuple[Action, list[int | str]]:
    name, *parts = custom_id.lstrip("~").split("|")
    action = _ACTIONS.get(name)
    if action is None or len(parts) != len(action.types):
        raise RefusedError(_UNKNOWN)
    arguments: list[int | str] = []
    for kind, part in zip(action.types, parts, strict=True):
        arguments.append(number(part) if kind is int else part)
    return action, arguments


def number(text: str) -> int:
    """A number from a component, small enough for the database."""
    if not (_NUMBER.fullmatch(text) and int(text) < 2**63):
        raise RefusedError(_UNKNOWN)
    return int(text)


def page_buttons(action: Action, page: int, count: int, *arguments: object) -> list[Component]:
    """For an action whose last argument is a page, from 0."""
    if count < 2:
        return []
    return [
        action.button("◀ Earlier", *arguments, max(page - 1, 0), off=page == 0),
        action.button(f"More ▶ ({page + 1}/{count})", *arguments, page + 1, off=page + 1 >= count),
    ]
