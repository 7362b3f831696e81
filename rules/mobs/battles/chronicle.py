"""A battle's part of the campaign's chronicle, written from its events (MOB-84)."""

from collections import Counter
from collections.abc import Sequence

from rules.core.engine.events import Event
from rules.core.wording import plain
from rules.mobs.events import BattleFought, Departed, Tale

_HEAVY_LOSSES = 2


def entries(events: Sequence[Event]) -> list[str]:
    """Sentences of Markdown, the result first."""
    told = [line for event in events if isinstance(event, Tale) and (line := event.chronicle())]
    losses = Counter(e.seat for e in events if isinstance(e, Departed) and e.how in ("died", "destroyed"))
    for event in events:
        if isinstance(event, BattleFought):
            beaten = max((losses[n] for n, one in enumerate(event.entries) if one.result != "win"), default=0)
            told += [
                f"{plain(one.mob)} paid more for the win than the losers did."
                for seat, one in enumerate(event.entries)
                if one.result == "win" and losses[seat] >= max(_HEAVY_LOSSES, beaten + 1)
            ]
    return told
