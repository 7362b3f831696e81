"""The base of everything that is stored, and the error that a player may read."""

from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict

Seat = int
"""A place at the table, from 0."""

Names = Sequence[str]
"""What to call each seat, ready to be put in a message."""

SEAT_LETTERS = "ABCDEFGH"


class Model(BaseModel):
    # A stored field that nothing reads any more needs an upgrade, not silence.
    # Errors reach the host's log, where a secret answer must not.
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)


class RefusedError(Exception):
    """A request that cannot be met. Its text is for the player, and says what to do instead."""


class IllegalAnswerError(RefusedError):
    """An answer that the rules do not allow."""
