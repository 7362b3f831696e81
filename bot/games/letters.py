"""What a game sends. Those in its own lane need not name it."""

from typing import Literal

from bot.runtime.outbox import Letter
from bot.runtime.sentences import Words


class RedrawLobby(Letter):
    kind = "lobby"


class LobbyCall(Letter):
    """A new message that pings, since redrawing the lobby notifies nobody."""

    kind = "lobby-call"
    about: Literal["open", "ready", "asked", "expiring", "found"]


class HandOff(Letter):
    kind = "hand-off"


class TidyPrompts(Letter):
    kind = "tidy"


class LastMessage(Letter):
    kind = "ending"


class Reminder(Letter):
    kind = "reminder"
    decision: int


class ThreadNotice(Letter):
    kind = "thread-text"
    text: Words


class PauseProposal(Letter):
    kind = "proposal"
    seat: int
    pause: bool


class OpenSeat(Letter):
    kind = "open-seat"
    game: int
    seat: int
    role: int | None


class DirectNotice(Letter):
    kind = "dm-text"
    text: Words


class DirectPanel(Letter):
    kind = "dm-panel"
    game: int
    decision: int
