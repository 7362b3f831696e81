"""Sending a letter from the outbox, as a feature sees it. `bot/chat/channels.py` is the Discord side."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from bot.runtime.host import Host
from bot.runtime.outbox import Envelope, Letter, Notice
from bot.runtime.wiring import Hook
from bot.screens import markup
from bot.screens.screen import Screen

L = TypeVar("L", bound=Letter)

PRESENT_SECONDS = 90


class Sent(NamedTuple):
    channel_id: int
    message_id: int


class Chat(Protocol):
    """A letter may be sent twice, and a `nonce` makes the second time harmless."""

    async def send(self, channel_id: int, screen: Screen, nonce: object) -> Sent: ...

    async def send_in_thread(self, thread_id: int, screen: Screen, nonce: object) -> Sent | None:
        """It is reopened if it has been archived. None if it is locked or gone."""

    async def open_dm(self, user_id: int) -> int | None:
        """None if the person cannot be reached."""

    async def send_dm(self, user_id: int, channel_id: int, screen: Screen, nonce: object) -> Sent | None:
        """None if the person cannot be reached."""

    def whereabouts(self, user_id: int) -> int | None:
        """The channel in which this person has tapped, if that was in the last `PRESENT_SECONDS`."""

    async def whisper(self, user_id: int, screen: Screen) -> bool:
        """For their eyes only, in their `whereabouts`. False if they have none, or it could not be sent."""

    async def edit(self, channel_id: int, message_id: int, screen: Screen | None) -> bool:
        """With no screen, take its buttons away. False if it is gone or out of reach."""

    async def pin(self, sent: Sent) -> None:
        """If the bot has the right, and the channel has room."""

    async def open_thread(self, channel_id: int, name: str, under: int) -> bool:
        """Under that message, unless it has one. The thread has the message's id. False if that is gone."""

    async def set_role(self, guild_id: int, role_id: int, user_id: int, *, held: bool) -> None:
        """Refuses if the bot may not, or would be giving a permission. Someone who has left is passed over."""

    def owner_of(self, guild_id: int) -> int | None: ...

    def channel_to_greet(self, guild_id: int) -> int | None:
        """The best of a server's channels that the bot may post in."""


@dataclass(frozen=True)
class Mail:
    host: Host
    chat: Chat
    envelope: Envelope

    async def send(self, screen: Screen) -> Sent:
        """To the channel whose lane it is in."""
        return await self.chat.send(self.envelope.address, screen, self.envelope.id)


@dataclass
class LetterHook(Hook):
    key: str
    shape: type[Letter]
    send: Callable[[Mail, Any], Awaitable[None]]


def sender(shape: type[L]) -> Callable[[Callable[[Mail, L], Awaitable[None]]], LetterHook]:
    return lambda send: LetterHook(shape.kind, shape, send)


@sender(Notice)
async def send_notice(mail: Mail, letter: Notice) -> None:
    await mail.send(Screen(markup.shown(letter.text, letter.pings), pings=letter.pings))
