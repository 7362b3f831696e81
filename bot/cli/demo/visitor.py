"""One member of a simulated server: what they can see, and what they can do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord
import simcord
from simcord import ChannelHandle, InteractionResult, MemberActor, RoleHandle

Component = Mapping[str, Any]
"""As Discord's API has it."""
Handle = MemberActor | RoleHandle | ChannelHandle

_STRING_MENU, _USER_MENU, _ROLE_MENU, _ANYONE_MENU, _CHANNEL_MENU = 3, 5, 6, 7, 8
MENUS = (_STRING_MENU, _USER_MENU, _ROLE_MENU, _ANYONE_MENU, _CHANNEL_MENU)


@dataclass(frozen=True)
class Upload:
    id: int
    name: str
    alt: str
    data: bytes


@dataclass(frozen=True)
class SeenMessage:
    """As plain data."""

    id: int
    place: int
    text: str
    components: Sequence[Component]
    uploads: Sequence[Upload]
    private: bool
    classic: bool
    """Not Components V2."""

    @property
    def highlighted(self) -> Component | None:
        green = discord.ButtonStyle.success.value
        buttons = (each for each in walk(self.components) if each.get("style") == green)
        return next((button for button in buttons if not button.get("disabled")), None)


def walk(components: Sequence[Component]) -> Iterator[Component]:
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk([component[key] for key in ("accessory", "component") if key in component])


class Visitor:
    def __init__(self, env: simcord.Env, member: MemberActor, others: Sequence[MemberActor] = ()) -> None:
        self.env, self.member, self.members = env, member, [member, *others]
        self.uploads: dict[int, Upload] = {}
        self.form: Component | None = None
        """The form that is open."""
        self._opener: tuple[InteractionResult, int] | None = None
        self._messages: dict[int, discord.Message] = {}

    @property
    def channels(self) -> list[ChannelHandle]:
        return [channel for channel in self.member.guild.channels.values() if not channel.is_thread]

    @property
    def places(self) -> dict[int, ChannelHandle]:
        """Each channel and its threads, and then the DM."""
        places = [place for channel in self.channels for place in (channel, *channel.threads)]
        return {place.id: place for place in (*places, self.member.user.dm_channel)}

    def is_dm(self, place: int) -> bool:
        return place == self.member.user.dm_channel.id

    def title(self, place: ChannelHandle) -> str:
        return "@ Speedboss" if self.is_dm(place.id) else f"{'🧵' if place.is_thread else '#'} {place.name}"

    def choices(self, menu_type: int) -> dict[str, Handle]:
        """What a picker of users, roles or channels offers, by id."""
        roles = [role for role in self.member.guild.roles.values() if role.id != self.member.guild.id]
        offered: dict[int, Sequence[Handle]] = {
            _USER_MENU: self.members,
            _ROLE_MENU: roles,
            _ANYONE_MENU: [*self.members, *roles],
            _CHANNEL_MENU: self.channels,
        }
        return {str(handle.id): handle for handle in offered.get(menu_type, ())}

    def names(self) -> dict[str, str]:
        """Of all that can be mentioned, by id."""
        handles = [*self.choices(_ANYONE_MENU).values(), *self.places.values()]
        return {str(handle.id): handle.name or "" for handle in handles}

    async def post(self, message: discord.Message) -> SeenMessage:
        self._messages[message.id] = message
        for file in message.attachments:
            if file.id not in self.uploads:
                self.uploads[file.id] = Upload(
                    file.id, file.filename, file.description or "", await file.read()
                )
        return SeenMessage(
            message.id,
            message.channel.id,
            message.content,
            [component.to_dict() for component in message.components],
            [self.uploads[file.id] for file in message.attachments],
            message.flags.ephemeral,
            not message.flags.components_v2,
        )

    async def posts(self) -> list[SeenMessage]:
        """All that they can see, anywhere, oldest first."""
        messages = [
            message
            for place in self.places.values()
            for message in place.history(viewer=self._actor(place.id))
            if not message.is_system()
        ]
        return [await self.post(message) for message in sorted(messages, key=lambda message: message.id)]

    def _actor(self, place: int) -> MemberActor | simcord.UserHandle:
        return self.member.user if self.is_dm(place) else self.member

    def _values(self, component: Component, values: Any) -> Any:
        picked = self.choices(component["type"])
        return [picked[value] for value in values] if picked else values

    def _answered(self, result: InteractionResult, place: int) -> None:
        self.form, self._opener = result.modal, (result, place)

    async def tap(self, post: int, custom_id: str, values: Sequence[str] | None = None) -> None:
        """Presses a button, or with `values` chooses from a menu."""
        message = self._messages[post]
        actor = self._actor(message.channel.id)
        if values is None:
            result = await actor.click(message, custom_id=custom_id)
        else:
            menus = {each.get("custom_id"): each for each in walk((await self.post(message)).components)}
            result = await actor.select(message, self._values(menus[custom_id], values), custom_id=custom_id)
        self._answered(result, message.channel.id)

    async def press(self, label: str) -> None:
        """The newest button with that label."""
        for post in reversed(await self.posts()):
            for button in walk(post.components):
                if button.get("label") == label and "custom_id" in button:
                    return await self.tap(post.id, button["custom_id"])
        raise LookupError(f"No button says {label}.")

    async def submit(self, values: Mapping[str, Any]) -> None:
        if self.form and self._opener:
            shown, place = self._opener
            fields = {each.get("custom_id"): each for each in walk(self.form["components"])}
            filled = {key: self._values(fields[key], value) for key, value in values.items()}
            self._answered(await self._actor(place).submit_modal(shown, filled), place)

    def commands(self, place: int) -> dict[str, Component]:
        """Those that can be used there, by their whole names."""
        tree: discord.app_commands.CommandTree = self.env.bot.tree  # type: ignore[attr-defined]
        dm = self.is_dm(place)
        usable = (
            self.member.user.available_commands()
            if dm
            else self.member.available_commands(self.places[place])
        )
        return {
            each.qualified_name: each.to_dict(tree)
            for each in tree.walk_commands()
            if each.qualified_name in usable
        }

    async def slash(self, place: int, name: str, options: Mapping[str, Any]) -> None:
        if self.is_dm(place):
            self._answered(await self.member.user.slash(name, **options), place)
        else:
            self._answered(await self.member.slash(self.places[place], name, **options), place)

    async def complete(
        self, place: int, name: str, option: str, text: str, options: Mapping[str, Any]
    ) -> list[dict[str, Any]]:
        if self.is_dm(place):
            return await self.member.user.autocomplete(name, option, text, **options)
        return await self.member.autocomplete(self.places[place], name, option, text, **options)
