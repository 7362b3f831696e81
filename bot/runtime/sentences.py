"""A sentence whose values stay data until a screen shows it, so that actions write no Discord markup."""

from typing import Literal

from bot.runtime.database import Transaction
from rules.core.model import Model

FORMER = "Former player"


class Mention(Model):
    user: int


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


def in_lines(*parts: Words) -> Words:
    numbered: dict[str, Value | list[Value]] = {f"line{n}": part for n, part in enumerate(parts) if part}
    return (
        Sentence(template="\n".join(f"{{{name}}}" for name in numbered), values=numbered) if numbered else ""
    )


def pack(words: Words) -> str:
    """For a column of text."""
    return words if isinstance(words, str) else words.model_dump_json()


def unpack(stored: str) -> Words:
    return Sentence.model_validate_json(stored) if stored.startswith('{"template":') else stored


async def unname(tx: Transaction, table: str, column: str, user_id: int, where: str = "1") -> None:
    """Take a person out of stored sentences, and out of release 1's, which hold Discord's markup."""
    await tx.run(
        f"UPDATE {table} SET {column} = replace(replace(replace({column}, ?1, ?4), ?2, ?5), ?3, ?5) "
        f"WHERE {where} AND instr({column}, ?6)",
        *(
            f"<@{user_id}>",
            f'{{"user":{user_id}}}',
            f'{{"user": {user_id}}}',
            FORMER,
            f'"{FORMER}"',
            str(user_id),
        ),
    )
