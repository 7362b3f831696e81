"""A campaign's results as CSV, written in a worker."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from bot.runtime.spreadsheets import write_csv
from rules.campaigns import scores
from rules.campaigns.history import ENTRY, Awarded, Dropped, Entry, Played


def results_csv(
    history: Sequence[tuple[int, bool, str]], named: Mapping[int, str], titles: Mapping[str, str] | None
) -> bytes:
    """An outside game has no `titles` of modes, and no column for them."""

    def names(players: Sequence[int]) -> str:
        return "; ".join(named[player] for player in players)

    def cells(entry: Entry) -> dict[str, object]:
        if isinstance(entry, Awarded):
            return {
                "kind": "award",
                "winners": names(entry.players),
                "points": entry.points,
                "reason": entry.reason,
            }
        if isinstance(entry, Dropped):
            return {"kind": "penalty", "losers": names(entry.players), "reason": entry.why}
        assert isinstance(entry, Played)
        return {
            "kind": entry.source,
            "date": datetime.fromtimestamp(entry.at, UTC).date(),
            "scenario": (titles or {}).get(entry.mode or "", entry.mode or ""),
            "winners": names(entry.winners),
            "losers": names(entry.losers),
            "score": scores.written(entry),
        }

    headings = [
        "number",
        "kind",
        "date",
        "scenario",
        "winners",
        "losers",
        "points",
        "reason",
        "void",
        "score",
    ]
    if titles is None:
        headings.remove("scenario")
    rows = (
        {"number": number, "void": "yes" if voided else "", **cells(ENTRY.validate_json(body))}
        for number, voided, body in history
    )
    return write_csv([headings, *([row.get(heading, "") for heading in headings] for row in rows)])
