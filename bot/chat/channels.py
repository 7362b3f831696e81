"""Posting to Discord outside an interaction: channels, threads and DMs."""

from contextlib import suppress
from typing import Any, Final

import aiohttp
import discord
from cachetools import LRUCache

from bot.chat import layout, permissions
from bot.chat.paging import Pager
from bot.screens.mail import PRESENT_SECONDS, Chat, Sent
from bot.screens.screen import Screen
from rules.core.model import RefusedError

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
        self.last_taps = LRUCache[int, discord.Interaction[Any]](256)
        """By the id of the message that was tapped."""
        self._taps_by_person = LRUCache[int, discord.Interaction[Any]](256)

    def note(self, tap: discord.Interaction[Any]) -> None:
        """What is sent through an acknowledged tap does not count towards the bot's 50 requests a second."""
        self._taps_by_person[tap.user.id] = tap
        if tap.message and not tap.message.flags.ephemeral:
            self.last_taps[tap.message.id] = tap

    def whereabouts(self, user_id: int) -> int | None:
        tap = self._taps_by_person.get(user_id)
        recent = tap and (discord.utils.utcnow() - tap.created_at).total_seconds() < PRESENT_SECONDS
        return tap.channel_id if tap and recent else None

    async def whisper(self, user_id: int, screen: Screen) -> bool:
        if self.whereabouts(user_id):
            with suppress(discord.HTTPException):
                message = layout.to_send(self.pager.cut(screen))
                await self._taps_by_person[user_id].followup.send(**message, ephemeral=True)
                return True
        return False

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

    async def send_dm(self, user_id: int, channel_id: int, screen: Screen, nonce: object) -> Sent | None:
        if self.whereabouts(user_id) == channel_id:
            with suppress(discord.HTTPException):
                message = layout.to_send(self.pager.cut(screen), dm=True)
                sent = await self._taps_by_person[user_id].followup.send(**message, wait=True)
                return Sent(channel_id, sent.id)
        with suppress(discord.Forbidden, discord.NotFound):
            return await self.send(channel_id, screen, nonce, dm=True)
        return None

    async def edit(self, channel_id: int, message_id: int, screen: Screen | None) -> bool:
        def changes() -> dict[str, Any]:
            # An upload can be read only once, so each try has its own.
            return layout.to_edit(self.pager.cut(screen)) if screen else {"view": None}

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

    async def set_role(self, guild_id: int, role_id: int, user_id: int, *, held: bool) -> None:
        guild, http = self._client.get_guild(guild_id), self._client.http
        if held and guild is None:
            raise RefusedError("I am not on that server now.")
        if held and guild:
            permissions.require_giveable(guild, role_id)
        try:
            with suppress(discord.NotFound):
                await (http.add_role if held else http.remove_role)(
                    guild_id, user_id, role_id, reason="A title was won"
                )
        except discord.Forbidden:
            raise RefusedError("I need **Manage Roles**, and my role above it.") from None

    def owner_of(self, guild_id: int) -> int | None:
        guild = self._client.get_guild(guild_id)
        return guild.owner_id if guild else None

    def channel_to_greet(self, guild_id: int) -> int | None:
        guild = self._client.get_guild(guild_id)
        return permissions.best_channel(guild) if guild else None

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
