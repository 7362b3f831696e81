"""A simulated server with the real bot on it, and people who tap."""

from functools import partial

import discord
import simcord
from simcord.backend.serializers import guild_create_payload
from simcord.results import to_discord_message

from bot.app import create_bot
from bot.games.actions.loaded import load
from bot.games.store import games
from tests.inline_workers import InlineWorkers

HOUR, DAY = 3600, 86400
HIGHLIGHTS = (discord.ButtonStyle.primary, discord.ButtonStyle.success)


def new_bot():
    bot = create_bot()
    bot.host.workers = InlineWorkers()
    return bot


def components(message):
    message = getattr(message, "message", message)
    inside = (
        [row.accessory] if hasattr(row, "accessory") else getattr(row, "children", ())
        for row in message.components
    )
    return [item for items in inside for item in items]


def text_of(message):
    """Whether it is classic or Components V2."""
    message = getattr(message, "message", message)
    parts = (item for part in message.components for item in (part, *getattr(part, "children", ())))
    return message.content or "\n".join(one.content for one in parts if isinstance(one, discord.TextDisplay))


def buttons(message):
    return {item.label: item for item in components(message) if isinstance(item, discord.Button)}


def menus(message):
    return [item for item in components(message) if isinstance(item, discord.SelectMenu)]


def highlighted(message):
    return [button for button in buttons(message).values() if button.style in HIGHLIGHTS]


async def all_of(message):
    """Everything that a message shows."""
    files = [(one.description, await one.read()) for one in message.attachments]
    return text_of(message), [item.to_dict() for item in components(message)], files


def answer_to(result):
    """The message that a command or a tap was answered with."""
    assert result.acknowledged
    return result.followups[-1] if result.followups else result.response


def privately(result):
    message = answer_to(result)
    assert message.ephemeral, message.content
    return text_of(message)


class Club:
    def __init__(self, env: simcord.Env, name="Speedway", **guild_options):
        self.env = env
        env._settle_internal = partial(env._settle_internal, idle=0.001)
        self.guild = env.create_guild(name, **guild_options)
        self.channel = self.guild.create_text_channel("games")
        self.ann, self.bob, self.cat, self.dan = map(self.member, ("Ann", "Bob", "Cat", "Dan"))
        admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.member("Admin", admins)

    def member(self, name, *roles):
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    @property
    def host(self):
        return self.env.bot.host

    async def restart(self, down_for=0):
        """simcord cannot pass time with no bot, so for `down_for` seconds the old one just stops."""
        old = self.env.bot
        await old.sweep.sleep()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(new_bot())
        await old.host.close()

    async def bot_joins(self, guild=None):
        """simcord announces a new server as one that is back from an outage."""
        backend = self.env.backend
        payload = guild_create_payload(backend, backend.guilds[(guild or self.guild).id])
        backend.emit("GUILD_CREATE", payload | {"unavailable": None})
        await self.env.settle()

    def pings(self, words):
        """For each new message that was sent with these words, the members and roles that it could ping."""
        bodies = [request.json or {} for request in self.env.http_requests if request.method == "POST"]
        sent = [body for body in (b.get("data", b) for b in bodies) if words in (body.get("content") or "")]
        allowed = [body["allowed_mentions"] for body in sent]
        assert not any(each.get("parse") for each in allowed)
        return [{int(one) for one in (*each.get("users", ()), *each.get("roles", ()))} for each in allowed]

    def close_dms(self, member):
        path = f"/channels/{member.user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    async def tap(self, member, message, label=None):
        """With no label, the highlighted button."""
        (button,) = [buttons(message)[label]] if label else highlighted(message)
        in_dm = getattr(message, "message", message).channel.id == member.user.dm_channel.id
        result = await (member.user if in_dm else member).click(message, custom_id=button.custom_id)
        assert result.acknowledged
        return result

    async def pick(self, member, message, value):
        """Choose from whichever menu offers `value`."""
        menu = [menu for menu in menus(message) if value in [option.value for option in menu.options]][-1]
        return await member.select(message, [value], custom_id=menu.custom_id)

    async def set(self, member, panel, key, value):
        """Change a setting on a form, and return the form. One that is not there is looked for a tap deeper."""
        for label in ("Set-up", "Back", "Rulings"):
            keys = {
                one
                for m in menus(panel)
                for one in (m.custom_id.split("|")[-1], *(o.value for o in m.options))
            }
            if key not in keys and label in buttons(panel):
                panel = answer_to(await self.tap(member, panel, label))
        if not any(menu.custom_id.endswith(f"|{key}") for menu in menus(panel)):
            panel = answer_to(await self.pick(member, panel, key))
        menu = next(menu for menu in menus(panel) if menu.custom_id.endswith(f"|{key}"))
        return answer_to(await member.select(panel, [value], custom_id=menu.custom_id))

    async def lobby(self, *players, mode="brawl", computers=0, options=None, **slash):
        creator, *others = players or (self.ann, self.bob)
        lobby = (await creator.slash(self.channel, "game new", mode=mode, **slash)).response
        for _ in range(computers):
            await self.tap(creator, lobby, "Add a computer")
        for key, value in (options or {}).items():
            await self.set(creator, answer_to(await self.tap(creator, lobby, "Options")), key, value)
        for player in others:
            await self.tap(player, lobby, "Join")
        return lobby

    async def game(self, *players, **choices):
        players = players or (self.ann, self.bob)
        return await self.start(await self.lobby(*players, **choices), *players)

    async def start(self, lobby, *players):
        await self.tap(players[0], lobby, "Start")
        return self.playing(*players)

    def playing(self, *players):
        """The game whose thread opened last."""
        return Game(self, max(self.channel.threads, key=lambda thread: thread.id), players)


class Game:
    def __init__(self, club, thread, players):
        self.club, self.thread, self.players = club, thread, players

    async def loaded(self):
        db = self.club.host.db.read
        return await load(self.club.host, db, await games.in_thread(db, self.thread.id))

    def _newest(self, channel, viewer_id=None, since=0):
        """Newest first. `history()` builds every message, which is half the cost of a long game."""
        env = self.club.env
        for message_id, message in sorted(env.backend.messages.get(channel.id, {}).items(), reverse=True):
            if message_id >= since and message.visible_to(viewer_id):
                yield to_discord_message(env, message)

    @property
    def last(self):
        return next(self._newest(self.thread))

    @property
    def text(self):
        return "\n".join(message.content for message in self.thread.history())

    @property
    def over(self):
        return "Check the dice" in buttons(self.last)

    def dm(self, member):
        return next(self._newest(member.user.dm_channel))

    def prompt_for(self, member):
        """What a person would act on: their newest DM or panel, or the message that names them."""
        public = self.last
        recent = list(self._newest(self.thread, member.id, since=public.id))
        mine = [m for m in recent if m.flags.ephemeral or member.mention in m.content.partition("\n")[0]]
        dms = list(self._newest(member.user.dm_channel, since=public.id))[:1]
        newest = max(mine + dms, key=lambda message: message.id, default=None)
        return newest if newest and highlighted(newest) else None

    async def step(self, *players):
        """One person presses one highlighted button. Returns who did, or None if nobody can."""
        for player in players or self.players:
            if prompt := self.prompt_for(player):
                await self.club.tap(player, prompt)
                return player
        return None

    async def play_until(self, done, *players):
        for _ in range(2000):
            if done():
                return
            assert await self.step(*players), f"Nobody has a highlighted button:\n{self.last.content}"
        raise AssertionError("The game does not end.")

    async def finish(self):
        await self.play_until(lambda: self.over)

    async def to_first_move(self):
        """Returns whose it is, and the other player."""
        await self.play_until(lambda: "locked in" not in self.last.content and "⏳" not in self.last.content)
        return sorted(self.players, key=lambda player: self.prompt_for(player) is None)

    async def to_routes(self, *, private):
        """Plays on until someone has four routes to pick from. Returns them, the other player and that message."""

        def found():
            for mover, other in (self.players, self.players[::-1]):
                prompt = self.prompt_for(mover)
                if prompt and "Go 4" in buttons(prompt) and prompt.flags.ephemeral == private:
                    return mover, other, prompt
            return None

        await self.play_until(found)
        return found()
