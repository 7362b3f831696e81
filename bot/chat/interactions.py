"""An interaction as the request or tap that features see."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import discord

from bot.chat import layout, permissions
from bot.chat.channels import Channels
from bot.runtime.host import Caller, Host
from bot.runtime.rate import CommandRate
from bot.runtime.tasks import Tasks
from bot.screens.requests import Need, Request, Tap
from bot.screens.screen import Modal, Reply, Screen


class Connection(discord.AutoShardedClient):
    """What an interaction can reach of the bot."""

    host: Host
    channels: Channels
    tasks: Tasks
    rate: CommandRate


Interaction = discord.Interaction[Connection]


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


class DiscordRequest(Request):
    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._pager = interaction.client.channels.pager
        self._pages: Mapping[str, int] = {}
        self._responding = asyncio.Lock()
        self._thinking = False
        self.id, self.host, self.caller = str(interaction.id), interaction.client.host, caller_of(interaction)
        here = interaction.channel
        self.parent_channel = here.parent_id if isinstance(here, discord.Thread) else self.caller.channel_id

    async def acknowledge(self) -> None:
        """Unless it has been answered. A command's answer is private from then on."""
        async with self._responding:
            if not self._interaction.response.is_done():
                self._thinking = self._interaction.message is None
                await self._interaction.response.defer(ephemeral=True, thinking=self._thinking)

    def _cut(self, reply: Reply) -> Screen:
        return self._pager.cut(layout.screen_of(reply), self._pages)

    @property
    def can_publish(self) -> bool:
        return not self._interaction.response.is_done()

    @property
    def command(self) -> str:
        return self._interaction.command.qualified_name if self._interaction.command else ""

    def option(self, name: str) -> str | None:
        typed = getattr(self._interaction.namespace, name)
        return typed if typed and isinstance(typed, str) else None

    def named_members(self) -> dict[int, str]:
        named = (one for _, one in self._interaction.namespace if isinstance(one, discord.Member))
        return {one.id: one.display_name for one in (self._interaction.user, *named)}

    async def find_members(self, name: str) -> dict[int, str]:
        guild = self._interaction.guild
        found = await guild.query_members(name, limit=20, cache=False) if guild else []
        return {one.id: one.display_name for one in found}

    async def reply(self, reply: Reply) -> None:
        interaction, screen = self._interaction, self._cut(reply)
        async with self._responding:
            if not interaction.response.is_done():
                await interaction.response.send_message(**layout.to_send(screen), ephemeral=True)
            elif self._thinking:
                await interaction.edit_original_response(**layout.to_edit(screen, v2=screen.picture_first))
                self._thinking = False
            else:
                await interaction.followup.send(**layout.to_send(screen), ephemeral=True)

    async def publish(self, screen: Screen) -> int | None:
        async with self._responding:
            if not self.can_publish:
                return None
            try:
                sent = await self._interaction.response.send_message(**layout.to_send(self._cut(screen)))
            except discord.NotFound:  # Its three seconds are up.
                return None
        return sent.message_id or (await self._interaction.original_response()).id

    async def ask(self, modal: Modal) -> None:
        await self._interaction.response.send_modal(layout.to_modal(modal))

    def require(self, channel_id: int, need: Need = Need.PLAY) -> None:
        permissions.require(self._interaction, channel_id, need)

    async def require_access(self, channel_id: int, user_ids: Iterable[int]) -> None:
        await permissions.require_access(self._interaction, channel_id, user_ids)

    def require_honorary_role(self, role_id: int) -> None:
        permissions.require_honorary_role(self._interaction, role_id)

    def require_role(self, role_id: int, *, to_ping: bool = False) -> None:
        permissions.require_role(self._interaction, role_id, to_ping=to_ping)


class DiscordTap(DiscordRequest, Tap):
    def __init__(self, interaction: Interaction) -> None:
        super().__init__(interaction)
        data: Any = interaction.data
        message = interaction.message
        self.custom_id: str = data["custom_id"]
        self.message_id = message.id if message else None
        self.is_public = bool(interaction.guild_id and message and not message.flags.ephemeral)
        self.all_picked: Sequence[str] = [str(value) for value in data.get("values", ())]
        boxes = (label["component"] for label in data.get("components", ()))
        self.fields = {box["custom_id"]: box.get("value") or ",".join(box.get("values", ())) for box in boxes}

    async def turn_page(self) -> bool:
        """Read the pick from a long menu. Returns whether it only asked for the next page, which is shown."""
        message = self._interaction.message
        rows = [row for row in message.components if isinstance(row, discord.ActionRow)] if message else []
        for menu in (item for row in rows for item in row.children):
            if isinstance(menu, discord.SelectMenu) and menu.custom_id == self.custom_id:
                pick = self._pager.read([option.value for option in menu.options], self.all_picked)
                self.all_picked, self._pages = pick.values or (), pick.pages
                if pick.values is None and pick.screen:
                    await self.show(pick.screen)
                    return True
        return False

    async def edit(self, reply: Reply) -> None:
        await self.acknowledge()
        screen, old = self._cut(reply), self._interaction.message
        # A message that is V2 stays so.
        v2 = screen.picture_first or bool(old and old.flags.components_v2)
        await self._interaction.edit_original_response(**layout.to_edit(screen, v2=v2, old=old))
