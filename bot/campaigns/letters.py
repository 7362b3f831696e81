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
