"""What falls due in a game."""

from bot.runtime.timers import Timer


class AutopilotDue(Timer):
    kind = "autopilot"
    game: int


class ReminderDue(Timer):
    kind = "reminder"
    game: int
    decision: int


class DeadlineDue(Timer):
    kind = "deadline"
    game: int
    decision: int


class ClockMissing(Timer):
    """An upgrade has found a game that counts and has no deadlines."""

    kind = "missing-clock"
    game: int


class LocksUnshown(Timer):
    """The thread has yet to be shown who has locked in."""

    kind = "locks"
    game: int


class LobbyIdle(Timer):
    kind = "idle-lobby"
    game: int


class LobbyUnseen(Timer):
    kind = "unseen-lobby"
    game: int


class ProposalLapsed(Timer):
    kind = "proposal"
    game: int


class PauseOver(Timer):
    kind = "pause"
    game: int


class StallOver(Timer):
    kind = "stall"
    game: int


class ServerGone(Timer):
    kind = "forget-server"
    server: int
