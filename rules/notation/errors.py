"""The refusal of a dice expression."""

from rules.core.model import RefusedError

_CONTEXT = 24


class NotationError(RefusedError):
    """Dice that cannot be read, rolled or worked out. `at` is the place in `text`, if there is one."""

    def __init__(self, reason: str, at: int | None = None, text: str = "", offer: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.at = at
        self.text = text
        self.offer = offer
        """What was read, with the rest marked as a comment, if that can be rolled."""

    @property
    def pointer(self) -> str:
        """Two lines for a fixed-width font: the text around the place, and a caret under it."""
        if self.at is None:
            return ""
        start, end = max(0, self.at - _CONTEXT), self.at + _CONTEXT
        before = "…" * (start > 0) + self.text[start : self.at]
        after = self.text[self.at : end] + "…" * (end < len(self.text))
        return f"{before}{after}\n{' ' * len(before)}^"

    def __str__(self) -> str:
        return f"{self.reason}\n{self.pointer}".rstrip()
