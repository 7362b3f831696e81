"""A command or a tap, as a feature sees it. `bot/chat/interactions.py` is the Discord side."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Protocol

from bot.runtime.host import Caller, Host
from bot.screens.screen import Modal, Reply, Screen


class Need(Enum):
    """What the bot must be allowed in a channel, in Discord's words."""

    LOG = ("View Channel", "Send Messages")
    POST = (*LOG, "Attach Files")
    PLAY = (*POST, "Read Message History", "Create Public Threads", "Send Messages in Threads")


class Request(Protocol):
    id: str
    host: Host
    caller: Caller
    parent_channel: int
    """Where it was made, or the channel that holds that thread."""

    @property
    def can_publish(self) -> bool:
        """Whether its answer can still be a public message."""

    @property
    def command(self) -> str:
        """Its whole name, such as "ladder report". Empty for a tap."""

    def option(self, name: str) -> str | None:
        """What has been typed so far for one of a command's options of text."""

    def named_members(self) -> dict[int, str]:
        """The caller and the members in a command's options, with their names."""

    async def find_members(self, name: str) -> dict[int, str]:
        """Asks Discord for members whose names begin so."""

    async def reply(self, reply: Reply) -> None:
        """Answer privately, in a new message."""

    async def publish(self, screen: Screen) -> int | None:
        """Answer for all to see. Returns the message's id, or None if it is too late for that."""

    async def ask(self, modal: Modal) -> None:
        """Only as the first answer, so its command or action must be marked `modal`."""

    def require(self, channel_id: int, need: Need = Need.PLAY) -> None:
        """Refuses unless the bot may do that there."""

    async def require_access(self, channel_id: int, user_ids: Iterable[int]) -> None:
        """Refuses unless each of these members can see that channel, and so its threads."""

    def require_honorary_role(self, role_id: int) -> None:
        """Refuses unless it grants nothing, and both the caller and the bot could give it."""

    def require_role(self, role_id: int, *, to_ping: bool = False) -> None:
        """Refuses unless it is a role that only some people have."""


class Tap(Request, Protocol):
    """A press, a pick or a submitted modal."""

    message_id: int | None
    is_public: bool
    """Whether other people see the message that was tapped."""
    all_picked: Sequence[str]
    """The values chosen in a menu, on all of its pages."""
    fields: Mapping[str, str]
    """What a modal was submitted with. A menu's several values have commas between them."""

    @property
    def picked(self) -> str:
        return next(iter(self.all_picked), "")

    async def edit(self, reply: Reply) -> None:
        """Replace the message that was tapped."""

    async def show(self, reply: Reply) -> None:
        """Answer privately: in place if the tapped message is private already."""
        await (self.reply(reply) if self.is_public or self.message_id is None else self.edit(reply))
