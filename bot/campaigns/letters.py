"""What a campaign sends."""

from bot.runtime.outbox import Letter
from bot.runtime.sentences import Words


class RedrawPost(Letter):
    kind = "campaign-post"
    post: str


class CallOrganiser(Letter):
    kind = "campaign-organiser"
    campaign: int
    text: Words
    pings: list[int]


class TryChannel(Letter):
    """If it gets through, what was held back for its channel follows."""

    kind = "campaign-try-channel"


class MoveRole(Letter):
    kind = "champion-role"
    role: int


class TakeRole(Letter):
    """From someone who has deleted their data, and so is in no campaign to be found in."""

    kind = "champion-role-back"
    role: int
    member: int
