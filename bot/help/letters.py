"""What help sends."""

from bot.runtime.outbox import Letter


class Welcome(Letter):
    kind = "welcome"


class PinnedHub(Letter):
    kind = "hub"
