"""Results from real tables, until they count."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from bot.runtime.database import Reader, Transaction
from bot.runtime.rows import fetch_all, fetch_one, put
from rules.campaigns.history import Played

State = Literal["waiting", "disputed", "counted", "withdrawn", "thrown-out", "lapsed"]


@dataclass
class ReportRow:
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
    waits_since: int = 0
    """When it was made, or last disputed."""

    @cached_property
    def result(self) -> Played:
        return Played.model_validate_json(self.body)

    @property
    def is_open(self) -> bool:
        return self.state in ("waiting", "disputed")


async def get(db: Reader, report_id: int) -> ReportRow | None:
    return await fetch_one(db, ReportRow, "SELECT * FROM reports WHERE id = ?", report_id)


async def unsettled(db: Reader, campaign_id: int) -> list[ReportRow]:
    sql = "SELECT * FROM reports WHERE campaign_id = ? AND state IN ('waiting', 'disputed') ORDER BY id"
    return await fetch_all(db, ReportRow, sql, campaign_id)


async def save(tx: Transaction, report: ReportRow) -> None:
    report.body = report.result.model_dump_json()
    report.id = await put(tx, "reports", report)
