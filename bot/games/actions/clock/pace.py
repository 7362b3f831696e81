"""How long a player has, and when they are reminded."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.games.store.goes import Go
from bot.runtime.host import HOUR, MINUTE
from rules.core.engine.decisions import Option
from rules.core.engine.game import AnyGame
from rules.core.engine.setup import Entrant, Mode, Setting, Setup
from rules.core.model import Model

LIVE = 10 * MINUTE
SLOWEST, NONE = "72", "none"
_SECONDS = {"live": LIVE, "12": 12 * HOUR, "24": 24 * HOUR, "48": 48 * HOUR, "72": 72 * HOUR, NONE: None}
PACE = Setting(
    "pace",
    "Pace",
    "How long each go may take before an autopilot makes it.",
    (
        Option(key="live", label="Live", detail="10 minutes a go, for playing in one sitting"),
        *(Option(key=hours, label=f"{hours} hours a go") for hours in ("12", "24", "48", "72")),
        Option(key=NONE, label="No deadlines"),
    ),
    "24",
)
COUNTING_PACE = replace(PACE, options=tuple(option for option in PACE.options if option.key != NONE))
"""A game that counts has deadlines, so that nobody can stall it."""
_TIME_TO_WAKE = HOUR


def seconds(settings: Mapping[str, str]) -> int | None:
    return _SECONDS[PACE.chosen(settings).key]


def is_live(settings: Mapping[str, str]) -> bool:
    return seconds(settings) == LIVE


def one_sitting(waits: int) -> str:
    """Assumes a minute and a half a go."""
    return f"about {max(5, 5 * round(waits * 1.5 / 5))} minutes"


def estimate(settings: Mapping[str, str], waits: int) -> str:
    """Assumes that a slow go takes a quarter of its time."""
    allowed = seconds(settings)
    if allowed is None:
        return "it lasts as long as its players take"
    if allowed == LIVE:
        return one_sitting(waits)
    days = max(1, round(waits * allowed / 4 / (24 * HOUR)))
    return "about a day" if days == 1 else f"about {days} days"


def usual_length(game: AnyGame, content: Model, mode: Mode, paced: Mapping[str, str]) -> str:
    """With the fewest players and no option but the pace changed."""
    setup = Setup(mode=mode.key, entrants=[Entrant()] * mode.fewest)
    return estimate(paced, game.usual_waits(game.settle(setup, content), content))


def quiet_spell(go: Go, moment: int) -> tuple[int, int] | None:
    """The start and end of the quiet hours that `moment` falls in."""
    if go.quiet_from is None or go.quiet_until is None:
        return None
    zone = ZoneInfo(go.time_zone)
    length = timedelta(minutes=(go.quiet_until - go.quiet_from) % (24 * 60))
    day = datetime.fromtimestamp(moment, zone).date()
    for days_ago in (0, 1):
        # Arithmetic on a local time follows the wall clock, as quiet hours do.
        start = datetime.combine(day, time(), zone) + timedelta(days=-days_ago, minutes=go.quiet_from)
        if start.timestamp() <= moment < (start + length).timestamp():
            return int(start.timestamp()), int((start + length).timestamp())
    return None


def waking(go: Go, allowed: int, moment: int) -> int:
    """`moment`, or if that is in the quiet hours of a slow game, a while after they end."""
    spell = quiet_spell(go, moment) if allowed > LIVE else None
    return spell[1] + _TIME_TO_WAKE if spell else moment


def times(go: Go, allowed: int, start: int) -> tuple[int, int]:
    """The reminder and the deadline of a go whose clock starts at `start`."""
    reminder, deadline = start + allowed * 3 // 4, start + allowed
    if allowed > LIVE and (spell := quiet_spell(go, reminder)):
        evening = spell[0] - HOUR // 2
        reminder = evening if deadline < spell[1] and evening > start + HOUR else spell[1]
        deadline = max(deadline, reminder + _TIME_TO_WAKE)
    return reminder, waking(go, allowed, deadline)
