"""What a game offers to a campaign whose players keep their vehicles from battle to battle."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from rules.core.engine.decisions import Option
from rules.core.engine.setup import Entrant, Ride
from rules.core.engine.table import C


@dataclass(frozen=True)
class Rosters(Generic[C]):
    first: Callable[[Entrant, C], list[Ride]]
    """The mob that these picks start a campaign with."""
    wagon: Callable[[Entrant], str | None]
    """The datasheet that this entrant's record is kept by."""
    recruits: Callable[[C], list[Option]]
    """The datasheets that a roster can hold."""
    jobs: Callable[[C], list[Option]]
