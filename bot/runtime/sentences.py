"""A sentence whose values stay data until a screen shows it, so that actions write no Discord markup."""

import re
from collections.abc import Iterable
from typing import Literal

from bot.runtime.database import Transaction
from rules.core.model import Model

FORMER = "Former player"


class Mention(Model):
    user: int
    name: str = ""
    """Shown as text unless they are being pinged: a phone often has no name for a mention."""


class RoleMention(Model):
    role: int


class ChannelLink(Model):
    channel: int


class Moment(Model):
    at: int
    style: Literal["relative", "full", "date"] = "relative"


class Sentence(Model):
    template: str
    """Ours alone: users' text goes in `values`."""
    values: dict[str, "Value | list[Value]"]
    """A list is shown as "a, b and c"."""


Value = str | int | Mention | RoleMention | ChannelLink | Moment | Sentence
Words = str | Sentence
Sentence.model_rebuild()


def sentence(template: str, /, **values: Value | list[Value]) -> Sentence:
    """For a reply, a letter, the log or a `RefusedError`: `sentence("Ask {who}.", who=Mention(user=1))`."""
    return Sentence(template=template, values=values)


def joined(separator: str, parts: Iterable[Words]) -> Sentence:
    numbered: dict[str, Value | list[Value]] = {f"part{n}": part for n, part in enumerate(parts) if part}
    return Sentence(template=separator.join(f"{{{name}}}" for name in numbered), values=numbered)


def in_lines(*parts: Words) -> Words:
    return joined("\n", parts) if any(parts) else ""


def pack(words: Words) -> str:
    """For a column of text."""
    return words if isinstance(words, str) else words.model_dump_json()


def unpack(stored: str) -> Words:
    return Sentence.model_validate_json(stored) if stored.startswith('{"template":') else stored


async def unname(tx: Transaction, table: str, column: str, user_id: int, where: str = "1") -> None:
    """Take a person out of stored sentences, and out of release 1's, which hold Discord's markup."""
    theirs = f"{where} AND instr({column}, ?1)"
    named = re.compile(rf'<@{user_id}>|\{{"user": ?{user_id}(?:, ?"name": ?"(?:[^"\\]|\\.)*")?\}}')
    rows = await tx.all(f"SELECT {column} FROM {table} WHERE {theirs}", str(user_id))
    for found in {found for (text,) in rows for found in named.findall(text)}:
        former = FORMER if found.startswith("<") else f'"{FORMER}"'
        await tx.run(f"UPDATE {table} SET {column} = replace({column}, ?1, ?2) WHERE {theirs}", found, former)


async def link(tx: Transaction, table: str, column: str, guild_id: int, name: str, person: Mention) -> None:
    """Let a name in one server's stored sentences stand for an account, so that `unname` will find it."""
    await tx.run(
        f"UPDATE {table} SET {column} = iif({column} LIKE '{{%', replace({column}, json_quote(?1), ?2), "
        f"replace({column}, ?1, ?3)) WHERE guild_id = ?4",
        *(name, person.model_dump_json(), f"<@{person.user}>", guild_id),
    )
