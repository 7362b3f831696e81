"""Sends what is in the outbox: in order within a lane, and again after a failure."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import aiohttp
import discord

from bot.runtime import outbox
from bot.runtime.database import Transaction
from bot.runtime.outbox import Envelope
from bot.screens.screen import Screen

if TYPE_CHECKING:
    from bot.chat.client import Speedboss

log = logging.getLogger(__name__)

Sender = Callable[["Speedboss", Envelope], Awaitable[None]]
_SENDERS: dict[str, Sender] = {}

_LANES_AT_ONCE = 64
_PATIENCE = 90
_LONGEST_WAIT = 60
_WAITS_WHEN_REFUSED = (60, 600)
"""Discord bans an address that keeps making refused requests."""


def sender(kind: str) -> Callable[[Sender], Sender]:
    """Send a kind of letter. It may run twice, so it sends with a nonce. Kinds are stored."""

    def register(send: Sender) -> Sender:
        _SENDERS[kind] = send
        return send

    return register


async def send(client: "Speedboss", channel_id: int, message: Screen, nonce: object) -> discord.Message:
    return await client.get_partial_messageable(channel_id).send(**message.to_send(), nonce=str(nonce))


async def edit(client: "Speedboss", channel_id: int, message_id: int, **changes: Any) -> bool:
    """Returns False if the message is gone or out of reach, which no retry would mend."""
    # A recent tap on the message lets it be edited outside the bot's 50 requests a second.
    if (tap := client.last_taps.peek(message_id)) and not tap.is_expired():
        with suppress(discord.HTTPException):
            await tap.edit_original_response(**changes)
            return True
    try:
        await client.get_partial_messageable(channel_id).get_partial_message(message_id).edit(**changes)
    except discord.HTTPException as error:
        if is_passing(error):
            raise
        return False
    return True


def is_passing(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(error, OSError | aiohttp.ClientError | discord.RateLimited)


class Delivery:
    def __init__(
        self, client: "Speedboss", give_up: Callable[["Speedboss", Envelope, Exception], Awaitable[None]]
    ):
        self._client = client
        self._db = client.host.db
        self._give_up = give_up
        self._running: set[str] = set()
        self._woken: set[str] = set()
        self._failures: dict[str, int] = {}
        self._refusals: dict[str, int] = {}
        self._resting: dict[str, asyncio.TimerHandle] = {}
        self._slots = asyncio.Semaphore(_LANES_AT_ONCE)
        self._db.after_commit.append(self._committed)

    def _committed(self, tx: Transaction) -> None:
        for lane in tx.lanes:
            self.wake(lane)

    async def catch_up(self) -> None:
        for lane in await outbox.lanes(self._db.read):
            self.wake(lane)

    def stop(self) -> None:
        for timer in self._resting.values():
            timer.cancel()

    def wake(self, lane: str) -> None:
        if lane in self._resting:
            return
        self._woken.add(lane)
        if lane not in self._running:
            self._running.add(lane)
            self._client.tasks.start(self._drain(lane))

    async def _drain(self, lane: str) -> None:
        try:
            # A commit may land between an empty read and this task's end.
            while lane in self._woken:
                self._woken.discard(lane)
                while letter := await outbox.first(self._db.read, lane):
                    if not await self._deliver(letter):
                        return
        finally:
            self._running.discard(lane)

    async def _deliver(self, letter: Envelope) -> bool:
        lane = letter.lane
        try:
            async with self._slots, asyncio.timeout(_PATIENCE):
                await _SENDERS[letter.kind](self._client, letter)
        except Exception as error:
            if (wait := self._wait_after(letter, error)) is not None:
                self._resting[lane] = asyncio.get_running_loop().call_later(wait, self._rested, lane)
                return False
            await self._give_up(self._client, letter, error)
        self._failures.pop(lane, None)
        self._refusals.pop(lane, None)
        async with self._db.write() as tx:
            await outbox.remove(tx, letter)
        return True

    def _wait_after(self, letter: Envelope, error: Exception) -> int | None:
        """None means that it is time to give up."""
        lane = letter.lane
        if is_passing(error):
            failures = self._failures[lane] = self._failures.get(lane, 0) + 1
            log.warning("Discord did not take %s for %s (try %d): %r", letter.kind, lane, failures, error)
            return min(_LONGEST_WAIT, 1 << min(failures, 8))
        if isinstance(error, discord.Forbidden | discord.NotFound):
            log.warning("Discord refused %s for %s: %s", letter.kind, lane, error)
        else:
            log.error("Could not send %s for %s", letter.kind, lane, exc_info=error)
        refusals = self._refusals[lane] = self._refusals.get(lane, 0) + 1
        return _WAITS_WHEN_REFUSED[refusals - 1] if refusals <= len(_WAITS_WHEN_REFUSED) else None

    def _rested(self, lane: str) -> None:
        del self._resting[lane]
        self.wake(lane)


@sender("text")
async def _text(client: "Speedboss", letter: Envelope) -> None:
    await send(
        client, letter.address, Screen(letter.body["text"], pings=letter.body.get("pings", ())), letter.id
    )
