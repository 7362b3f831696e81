"""Discord's markup."""

from collections.abc import Collection

from bot.runtime.sentences import ChannelLink, Mention, Moment, RoleMention, Sentence, Value
from rules.core.wording import listed, plain

_STYLES = {"relative": "R", "full": "f", "date": "D"}


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def role(role_id: int) -> str:
    return f"<@&{role_id}>"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def when(moment: int, style: str = "R") -> str:
    """A time that each reader sees in their own zone: R is relative, f in full, D the date."""
    return f"<t:{moment}:{style}>"


def shown(value: Value | list[Value], pings: Collection[int] = ()) -> str:
    match value:
        case Sentence():
            return value.template.format_map({name: shown(one, pings) for name, one in value.values.items()})
        case list():
            return listed(shown(one, pings) for one in value)
        case Mention():
            return mention(value.user) if value.user in pings or not value.name else plain(value.name)
        case RoleMention():
            return role(value.role)
        case ChannelLink():
            return channel(value.channel)
        case Moment():
            return when(value.at, _STYLES[value.style])
    return str(value)


def reason(refusal: Exception) -> str:
    """A refusal's words, which may be a `Sentence`."""
    return shown(refusal.args[0])
