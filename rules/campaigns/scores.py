"""A result's score, which is kept and shown but decides nothing."""

import re
from collections.abc import Sequence
from decimal import Decimal

from rules.campaigns.history import Played, Player
from rules.core.model import RefusedError
from rules.core.spelling import folded

_BETWEEN = re.compile(r" ?(?:[-‐‑‒–—−:/;x×]|to|vs?\.?|, | ) ?")
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")
_FIGURE = re.compile(r"[0-9]{1,7}([.,][0-9]{1,2})?|\.5")


def read(typed: str | None, players: Sequence[Player]) -> dict[Player, str]:
    """A figure for each player, in their order."""
    text = folded((typed or "").replace("½", ".5")).strip("() ").rstrip(".")
    if not text:
        return {}
    figures = _BETWEEN.split(_THOUSANDS.sub("", text)) if _BETWEEN.search(text) else text.split(",")
    if len(figures) != len(players) or not all(map(_FIGURE.fullmatch, figures)):
        example = "-".join(["12", "7", "6", "5", "4", "3", "2", "1"][: len(players)])
        raise RefusedError(
            f"Give the score as one figure for each player, the winner's first, such as `{example}`."
        )
    return {
        player: f"{Decimal(figure.replace(',', '.')).normalize():f}"
        for player, figure in zip(players, figures, strict=True)
    }


def written(result: Played) -> str:
    """The winners' first. Empty if it has none."""
    return "–".join(result.score[one] for one in (*result.winners, *result.losers) if one in result.score)


def differ(one: Played, other: Played) -> bool:
    """Whichever way round they were typed, since people give their own first."""
    return bool(one.score and other.score) and sorted(one.score.values()) != sorted(other.score.values())
