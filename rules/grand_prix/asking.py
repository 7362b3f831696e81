"""The small choices of a race, each of which a standing order can answer."""

from collections.abc import Sequence

from rules.core.engine.decisions import Choose, Option
from rules.grand_prix.position import Position
from rules.grand_prix.settings import ASKING
from rules.grand_prix.state import Racer

SKILL, MECHANIC, SHOOT, RAM, JINK, FANS = "skill", "mechanic", "shoot", "ram", "jink", "fans"
YES, NO = "yes", "no"


def covered_by(at: Position, order: str) -> str | None:
    return None if ASKING.agreed(at.state.settings) else order


def small_choice(
    at: Position, racer: Racer, order: str, task: str, hint: str, options: Sequence[Option], default: str
) -> Choose:
    """The boldest option stands first, and `NO` last."""
    return Choose(
        seat=racer.seat,
        task=task,
        hint=hint,
        order=covered_by(at, order),
        options=list(options),
        default=default,
    )
