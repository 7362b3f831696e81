"""A message as this bot composes it, and the ways to send one."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import discord

TEXT_LIMIT = 2000
Item = discord.ui.Button[Any] | discord.ui.Select[Any]
T = TypeVar("T")


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes
    alt: str | None = None


@dataclass
class Message:
    text: str
    rows: Sequence[Sequence[Item]] = ()
    files: Sequence[Attachment] | None = field(default=())
    """In an edit, None keeps what is there."""
    pings: Sequence[int] = ()
    role_pings: Sequence[int] = ()

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        seen: set[str | None] = set()
        for number, row in enumerate(filter(None, self.rows)):
            for item in row:
                # Two buttons may do the same thing, but Discord wants their ids to differ.
                while item.custom_id and item.custom_id in seen:
                    item.custom_id = f"~{item.custom_id}"
                seen.add(item.custom_id)
                item.row = number
                view.add_item(item)
        # A stopped view is never stored: taps are routed by their ids alone.
        view.stop()
        return view

    def _common(self) -> dict[str, Any]:
        mentions = discord.AllowedMentions(
            everyone=False,
            users=[discord.Object(user) for user in self.pings],
            roles=[discord.Object(role) for role in self.role_pings],
            replied_user=False,
        )
        return {"content": clipped(self.text, TEXT_LIMIT), "view": self.view(), "allowed_mentions": mentions}

    def _uploads(self) -> list[discord.File]:
        return [
            discord.File(io.BytesIO(file.data), file.name, description=file.alt and clipped(file.alt, 1024))
            for file in self.files or ()
        ]

    def to_send(self) -> dict[str, Any]:
        return self._common() | {"suppress_embeds": True} | ({"files": self._uploads()} if self.files else {})

    def to_edit(self) -> dict[str, Any]:
        return self._common() | ({} if self.files is None else {"attachments": self._uploads()})


def size(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clipped(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def pages(parts: Iterable[str], limit: int = TEXT_LIMIT - 100) -> list[str]:
    """Whole lines, packed into as few pages as hold them. There is always one page."""
    packed = [""]
    for part in parts:
        if packed[-1] and size(packed[-1]) + size(part) >= limit:
            packed.append("")
        packed[-1] = lines(packed[-1], part)
    return packed


def in_rows(items: Sequence[T], width: int = 5) -> list[list[T]]:
    return [list(items[start : start + width]) for start in range(0, len(items), width)]


async def think(interaction: discord.Interaction[Any], *, private: bool = True) -> None:
    """Acknowledge a command before slow work. This fixes who will see the reply."""
    await interaction.response.defer(ephemeral=private, thinking=True)


async def reply(
    interaction: discord.Interaction[Any], message: Message | str, *, private: bool = True
) -> None:
    message = Message(message) if isinstance(message, str) else message
    if not interaction.response.is_done():
        await interaction.response.send_message(**message.to_send(), ephemeral=private)
    elif interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        await interaction.edit_original_response(**message.to_edit())
    else:
        await interaction.followup.send(**message.to_send(), ephemeral=private)
