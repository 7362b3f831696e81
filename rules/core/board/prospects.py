"""What a choice stands to win and to lose, in the same order and words in every game."""

from dataclasses import dataclass

from rules.core.wording import listed, percent

RECKLESS = 0.25
"""From this chance of wrecking its own vehicle, a choice carries a warning."""
_REMOTE = 0.005
"""A smaller chance of being lost is left to the mishap or the guns that would cause it."""
_MOST_NAMED = 2


def chance_to(chance: float, what: str) -> str:
    """A gain: "66% to hurt B2"."""
    return f"{percent(chance)} to {what}"


def chance_of(chance: float, what: str) -> tuple[str, ...]:
    """A mishap, "25% spin", or nothing if it cannot happen."""
    return (f"{percent(chance)} {what}",) if chance else ()


@dataclass(frozen=True)
class Prospect:
    gain: str
    """A few words: "66% to hurt B2", "passes M3", "no shot"."""
    mishaps: tuple[str, ...] = ()
    """What could go wrong short of losing the vehicle, from `chance_of`."""
    wreck: float = 0.0
    """The chance of losing the vehicle to the move itself."""
    lost: float = 0.0
    """The chance of losing it to the move, or there if all who can attack that spot do. At least `wreck`."""
    attackers: tuple[str, ...] = ()
    """The enemies that bear on that spot."""
    reachers: tuple[str, ...] = ()
    """The enemies that have yet to move, and could then attack that spot."""

    @property
    def reckless(self) -> bool:
        return self.wreck >= RECKLESS

    @property
    def risks(self) -> list[str]:
        risks = list(self.mishaps)
        if self.lost >= _REMOTE or (self.lost and not risks and not self.attackers):
            risks.append(chance_to(self.lost, "be lost"))
        elif self.attackers:
            risks.append("under fire")
        if self.reachers:
            few = len(self.reachers) <= _MOST_NAMED
            risks.append(f"{listed(self.reachers) if few else f'{len(self.reachers)} enemies'} can reach")
        return risks or ["safe"]

    @property
    def warning(self) -> str:
        return f"{chance_to(self.wreck, 'wreck itself')}." if self.reckless else ""

    def __str__(self) -> str:
        line = " · ".join([self.gain, *self.risks])
        return f"⚠️ {line}" if self.reckless else line
