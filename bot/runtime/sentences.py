"""A sentence whose values stay data until a screen shows it, so that actions write no Discord markup."""

from typing import Literal

from rules.core.model import Model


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
