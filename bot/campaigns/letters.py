"""What a campaign sends."""

from bot.runtime.outbox import Letter


class RedrawPost(Letter):
    kind = "campaign-post"
    post: str
