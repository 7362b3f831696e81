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
_HALVES = re.compile(r"(?:(?<=[0-9]) )?\b1/2(?= ?[-–—:])|(?<=[-–—:])( ?[0-9]*?) ?\b1/2")
_UNIT = re.compile(r" ?(?:vps?|pts?|points?)\b")
_SET = r"([0-9]{1,2}) ?[-–—:] ?([0-9]{1,2})"
_SETS = re.compile(rf"{_SET}(?:[,;]? {_SET}|[,;]{_SET}){{1,6}}")


def read(typed: str | None, players: Sequence[Player]) -> dict[Player, str]:
    """A figure for each player, in their order. For a match in sets it is one a set, with spaces between."""
    text = folded((typed or "").replace("½", ".5")).strip("() ").rstrip(".!")
    if not text:
        return {}
    text = _HALVES.sub(r"\1.5", _UNIT.sub("", text)).strip()
    if len(players) == 2 and _SETS.fullmatch(text):
        sides = zip(*re.findall(_SET, text), strict=True)
        return {one: " ".join(str(int(n)) for n in side) for one, side in zip(players, sides, strict=True)}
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
    sides = [result.score[one].split() for one in (*result.winners, *result.losers) if one in result.score]
    return ", ".join("–".join(figures) for figures in zip(*sides, strict=True))


def require_fits(result: Played) -> None:
    """Other level scores can be won on a tie-break."""
    if result.losers and list(result.score.values()) == ["0.5", "0.5"]:
        raise RefusedError("That score is a draw. Report the win as shared, or leave the score out.")


def differ(one: Played, other: Played) -> bool:
    """Whichever way round they were typed, since people give their own first."""
    return bool(one.score and other.score) and sorted(one.score.values()) != sorted(other.score.values())
