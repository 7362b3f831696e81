"""The campaign book's tables. Each row holds from its `least` up to the next row's."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from rules.core.content.fields import ContentPart

InjuryResult = Literal[
    "dead", "multiple-injuries", "chest-wound", "leg-wound", "arm-wound", "head-wound", "blinded-in-one-eye",
    "gobsmacked", "old-battle-wound", "full-recovery", "bitter-enmity", "captured", "impressive-scar",
    "survives-against-the-odds",
]  # fmt: skip
DamageResult = Literal[
    "destroyed", "badly-mangled", "armour-weakened", "bent-chassis", "fixer-upper", "steering-jams",
    "boneshaker", "annoying-squeak", "unreliable", "fixed", "captured", "ard-looking", "improved",
]  # fmt: skip
Amount = Annotated[int, Field(ge=0, le=999)]


class TableRow(ContentPart):
    least: Amount


class InjuryRow(TableRow):
    result: InjuryResult


class DamageRow(TableRow):
    result: DamageResult


class UnderdogRow(TableRow):
    win: Amount
    lose: Amount


class AmountRow(TableRow):
    amount: Amount


class ProfitRow(TableRow):
    by_size: tuple[Amount, ...] = Field(min_length=7, max_length=7, description="For 1-3, 4-6 and so on.")


R = TypeVar("R", bound=TableRow)


def row_for(rows: Sequence[R], number: int) -> R:
    return rows[max(0, bisect_right(rows, number, key=lambda row: row.least) - 1)]


def in_order(rows: tuple[R, ...]) -> tuple[R, ...]:
    if any(one.least >= following.least for one, following in pairwise(rows)):
        raise ValueError("the rows must go from the least to the most")
    return rows


class Tables(ContentPart):
    injuries: tuple[InjuryRow, ...] = Field(min_length=1, max_length=36, description="By D66.")
    damage: tuple[DamageRow, ...] = Field(min_length=1, max_length=36, description="By D66.")
    underdog: tuple[UnderdogRow, ...] = Field(min_length=1, max_length=20, description="XP, by gap.")
    ardboyz: tuple[AmountRow, ...] = Field(min_length=1, max_length=20, description="Income, by gap.")
    meeting: tuple[AmountRow, ...] = Field(
        min_length=1, max_length=20, description="The D6 that a chance meeting needs, by gap. 7 is never."
    )
    profit: tuple[ProfitRow, ...] = Field(min_length=1, max_length=20, description="By income.")
    advances: tuple[Amount, ...] = Field(max_length=30, description="The XP totals that earn an advance.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        for name, rows in self:
            starts = [row if isinstance(row, int) else row.least for row in rows]
            if starts != sorted(set(starts)):
                raise ValueError(f"{name}: the rows must go from the least to the most")
        return self

    def bracket(self, xp: int) -> int:
        """How many thresholds lie at or below this total."""
        return bisect_right(self.advances, xp)

    def next_advance(self, xp: int) -> int | None:
        return next((threshold for threshold in self.advances if threshold > xp), None)

    def profit_on(self, income: int, size: int) -> int:
        return row_for(self.profit, income).by_size[min(max(size - 1, 0) // 3, 6)]
