"""The limit on one person's commands."""

from rules.core.model import RefusedError

COMMAND_BURST = 100
"""After a burst, a person gets one more command a second."""


class CommandRate:
    def __init__(self) -> None:
        self._rested_at: dict[int, int] = {}

    def spend(self, user_id: int, now: int) -> None:
        rested_at = max(self._rested_at.get(user_id, now), now)
        if rested_at - now >= COMMAND_BURST:
            raise RefusedError(
                "That is a lot of commands at once. Wait a few seconds. Your games' buttons still work."
            )
        self._rested_at[user_id] = rested_at + 1

    def forget_rested(self, now: int) -> None:
        self._rested_at = {user: at for user, at in self._rested_at.items() if at > now}
