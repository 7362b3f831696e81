"""The bot's connection to Discord: starting, stopping, and routing what arrives."""

import discord
from discord import app_commands
from filelock import FileLock

from bot.chat import errors
from bot.chat.channels import Channels
from bot.chat.commands import Tree
from bot.chat.delivery import Delivery
from bot.chat.interactions import Connection, DiscordTap, Interaction
from bot.runtime import holds
from bot.runtime.hooks import Listener
from bot.runtime.host import Host
from bot.runtime.rate import CommandRate
from bot.runtime.sweep import Sweep
from bot.runtime.tasks import Tasks
from bot.screens.taps import read_custom_id

_SECONDS_TO_FINISH = 20
_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Speedboss(Connection):
    def __init__(self, host: Host, shards: int) -> None:
        # The bot has no voice, so the lack of its libraries is not worth a warning.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),
            shard_count=shards,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.host = host
        self.tree = Tree(self, allowed_installs=app_commands.AppInstallationType(guild=True))
        self.tasks = Tasks()
        self.rate = CommandRate()
        self.channels = Channels(self)
        self.delivery = Delivery(host, self.channels, self.tasks)
        self._hearers = host.db.wiring[Listener].values()
        self.sweep = Sweep(host, self.tasks, self._heartbeat)
        self._shards_down: set[int] = set()
        self._closing = False
        self._only_copy = FileLock(f"{host.db.path}.lock", timeout=0)

    async def start(self, token: str, *, reconnect: bool = True) -> None:
        """Raises `filelock.Timeout` if another copy of the bot is using the database."""
        self.host.db.path.parent.mkdir(parents=True, exist_ok=True)
        self._only_copy.acquire()
        self.host.workers.start()
        await super().start(token, reconnect=reconnect)

    async def setup_hook(self) -> None:
        await self.host.db.open()
        for listener in self._hearers:
            await listener.opened(self.host)
        # Discord counts only changed commands towards its daily limit, and may hold another version's.
        await self.tree.sync()

    async def close(self) -> None:
        if not self._closing:
            self._closing = True
            await self.sweep.sleep()
            await self.tasks.finish(_SECONDS_TO_FINISH)
            self.delivery.stop()
            await self.host.close()
            self._only_copy.release()
        await super().close()

    def _heartbeat(self) -> None:
        self.rate.forget_rested(self.host.db.now())
        self.tasks.start(self.delivery.catch_up())
        for listener in self._hearers:
            self.tasks.start(listener.roll_call(self.host, {guild.id for guild in self.guilds}))

    async def on_ready(self) -> None:
        await self._reachable()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        await self.sweep.sleep()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        await self._reachable()

    on_shard_ready = on_shard_resumed

    async def _reachable(self) -> None:
        if self.is_ready() and not self._shards_down and not self._closing:
            await self.sweep.wake()
            await self.delivery.catch_up()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _TAPS or self._closing:
            return
        self.tasks.hold_current()
        tap = DiscordTap(interaction)
        try:
            hook, arguments = read_custom_id(self.host.db.wiring, tap.custom_id)
            holds.name_task(f"Tap {hook.key} on server {interaction.guild_id}")
            if not hook.action.modal:
                await tap.acknowledge()
                self.channels.note(interaction)
            if not await tap.turn_page():
                await hook.handle(tap, *arguments)
        except Exception as error:
            await errors.explain(tap, error)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for listener in self._hearers:
            await listener.left(self.host, guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        for listener in self._hearers:
            await listener.joined(self.host, guild.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._thread_lost(event.thread_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._thread_lost(event.thread_id)

    async def _thread_lost(self, thread_id: int) -> None:
        for listener in self._hearers:
            await listener.thread_lost(self.host, thread_id)
