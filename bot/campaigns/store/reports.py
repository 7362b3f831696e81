"""Results from real tables, until they count."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import from_row, put
from rules.campaigns.history import Played

State = Literal["waiting", "disputed", "counted", "withdrawn", "thrown-out", "lapsed"]


@dataclass
class Report:
    id: int
    campaign_id: int
    reporter: int
    """0 for an organiser who did not play."""
    body: str
    waiting: list[int]
    due: int | None
    """When it confirms itself."""
    duplicate: str = ""
    """What it looks like a copy of."""
    state: State = "waiting"
    disputer: int | None = None

    @cached_property
    def result(self) -> Played:
        return Played.model_validate_json(self.body)

    @property
    def is_open(self) -> bool:
        return self.state in ("waiting", "disputed")


async def get(db: Reader, report_id: int) -> Report | None:
    row = await db.one("SELECT * FROM reports WHERE id = ?", report_id)
    return from_row(Report, row) if row else None


async def unsettled(db: Reader, campaign_id: int) -> list[Report]:
    rows = await db.all(
        "SELECT * FROM reports WHERE campaign_id = ? AND state IN ('waiting', 'disputed') ORDER BY id",
        campaign_id,
    )
    return [from_row(Report, row) for row in rows]


async def save(tx: Transaction, report: Report) -> None:
    report.id = await put(tx, "reports", report)
