"""What a mob campaign sends."""

from bot.runtime.outbox import Letter


class RansomOffer(Letter):
    kind = "mob-ransom"
    campaign: int
    player: int
    captive: int
