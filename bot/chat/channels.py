"""Posting to Discord outside an interaction: channels, threads and DMs."""

from contextlib import suppress
from typing import Any, Final

import aiohttp
import discord
from cachetools import LRUCache

from bot.chat import layout, permissions
from bot.chat.paging import Pager
from bot.screens.mail import Chat, Sent
from bot.screens.screen import Screen

_ARCHIVED, _LOCKED, _CHANNEL_GONE, _MESSAGE_GONE, _HAS_THREAD = 50083, 160005, 10003, 10008, 160004
_WEEK: Final = 10080


def is_passing(error: BaseException) -> bool:
    """Whether trying again later may mend it."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(error, ConnectionError | TimeoutError | aiohttp.ClientError | discord.RateLimited)


class Channels(Chat):
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.pager = Pager()
        self.last_taps = LRUCache[int, discord.Interaction[Any]](512)
        """By the id of the message that was tapped."""

    async def send(self, channel_id: int, screen: Screen, nonce: object, *, dm: bool = False) -> Sent:
        channel = self._client.get_partial_messageable(channel_id)
        sent = await channel.send(**layout.to_send(self.pager.cut(screen), dm=dm), nonce=str(nonce))
        return Sent(channel_id, sent.id)

    async def send_in_thread(self, thread_id: int, screen: Screen, nonce: object) -> Sent | None:
        try:
            try:
                return await self.send(thread_id, screen, nonce)
            except discord.HTTPException as error:
                if error.code != _ARCHIVED:
                    raise
            await self._client.http.edit_channel(thread_id, archived=False)
            return await self.send(thread_id, screen, nonce)
        except discord.HTTPException as error:
            if error.code not in (_ARCHIVED, _LOCKED, _CHANNEL_GONE):
                raise
        return None

    async def open_dm(self, user_id: int) -> int | None:
        with suppress(discord.Forbidden, discord.NotFound):
            return (await self._client.create_dm(discord.Object(user_id))).id
        return None

    async def send_dm(self, channel_id: int, screen: Screen, nonce: object) -> Sent | None:
        with suppress(discord.Forbidden, discord.NotFound):
            return await self.send(channel_id, screen, nonce, dm=True)
        return None

    async def edit(self, channel_id: int, message_id: int, screen: Screen | None) -> bool:
        def changes() -> dict[str, Any]:
            # An upload can be read only once, so each try has its own.
            return layout.to_edit(self.pager.cut(screen)) if screen else {"view": None}

        # A recent tap on the message lets it be edited outside the bot's 50 requests a second.
        if (tap := self.last_taps.get(message_id)) and not tap.is_expired():
            with suppress(discord.HTTPException):
                await tap.edit_original_response(**changes())
                return True
        try:
            await self._message(channel_id, message_id).edit(**changes())
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            return False
        return True

    async def pin(self, sent: Sent) -> None:
        with suppress(discord.HTTPException):
            await self._message(*sent).pin()

    async def open_thread(self, channel_id: int, name: str, under: int) -> bool:
        try:
            await self._client.http.start_thread_with_message(
                channel_id, under, name=name, auto_archive_duration=_WEEK
            )
        except discord.HTTPException as error:
            if error.code not in (_HAS_THREAD, _MESSAGE_GONE):
                raise
            return error.code == _HAS_THREAD
        return True

    def owner_of(self, guild_id: int) -> int | None:
        guild = self._client.get_guild(guild_id)
        return guild.owner_id if guild else None

    def channel_to_greet(self, guild_id: int) -> int | None:
        guild = self._client.get_guild(guild_id)
        return permissions.best_channel(guild) if guild else None

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
