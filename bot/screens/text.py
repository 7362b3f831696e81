"""Fitting text into Discord's limits."""

from collections.abc import Iterable

TEXT_LIMIT = 2000


def size(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clipped(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def pages(parts: Iterable[str], limit: int = TEXT_LIMIT - 100) -> list[str]:
    """Whole lines, packed into as few pages as hold them. There is always one page."""
    packed = [""]
    for part in parts:
        if packed[-1] and size(packed[-1]) + size(part) >= limit:
            packed.append("")
        packed[-1] = lines(packed[-1], part)
    return packed
