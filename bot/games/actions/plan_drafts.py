"""A plan as its player has changed it so far. The functions are jobs for workers, as in `advice.py`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.games.actions.advice import AnyView
from rules.core.board.scene import Overlay, Scene
from rules.core.engine.decisions import Choice, Option, Picks, Plan
from rules.core.engine.events import Event
from rules.core.engine.game import AnyGame
from rules.core.engine.plans import Review


class PlanDraft(NamedTuple):
    """It is too long for a button, so it is kept in the database, as "part@picks" or just the picks."""

    part: str = ""
    """The one in hand."""
    picks: str = ""

    @classmethod
    def read(cls, stored: str | None) -> Self:
        part, _, picks = (stored or "").rpartition("@")
        return cls(part, picks)

    def __str__(self) -> str:
        return f"{self.part}@{self.picks}"


@dataclass(frozen=True)
class ReviewedPlan:
    picks: Picks
    altered: bool
    review: Review
    parts: list[Option]
    """Each with its picks in a few words."""
    in_hand: list[tuple[Choice, list[Option]]]
    """The choices of the part in hand, each with what is chosen."""
    mend_label: str
    """Set when it has a fault that can be mended."""


def reviewed(
    game: AnyGame, view: AnyView, plan: Plan, draft: PlanDraft, recent: Sequence[Event] = ()
) -> tuple[ReviewedPlan, Scene | None]:
    drafter = game.drafter(view, plan)
    picks = drafter.picks(draft.picks)
    parts, review = drafter.parts(picks), drafter.review(picks)
    in_hand = parts[0] if len(parts) == 1 else next((part for part in parts if part.key == draft.part), None)
    menus = [drafter.weighed(in_hand, choice, picks) for choice in in_hand.choices] if in_hand else []
    found = ReviewedPlan(
        picks,
        picks != drafter.picks(""),
        review,
        [Option(key=part.key, label=part.label, detail=drafter.summary(part, picks)) for part in parts],
        [(choice, drafter.chosen(choice, picks)) for choice in menus],
        drafter.mend_label if review.fault and drafter.mended(picks) else "",
    )
    if not game.board:
        return found, None
    board, planned = game.board.scene(view, recent), drafter.scene(picks, in_hand.key if in_hand else "")
    past = tuple(trace for trace in board.overlay.traces if trace.look in ("tracks", "shot"))
    return found, planned.under(Overlay(past)) if planned else board


def changed(game: AnyGame, view: AnyView, plan: Plan, draft: PlanDraft, changes: str) -> PlanDraft:
    """With these changes made, and the last part that they alter in hand."""
    drafter = game.drafter(view, plan)
    before, after = drafter.picks(draft.picks), drafter.picks(f"{draft.picks};{changes}")
    altered = [
        p.key for p in drafter.parts(after) if any(before.get(c.key) != after[c.key] for c in p.choices)
    ]
    return PlanDraft(altered[-1] if altered else draft.part, Plan.write(after))


def typed(
    game: AnyGame, view: AnyView, plan: Plan, draft: PlanDraft, text: str
) -> tuple[PlanDraft, list[str]]:
    """As `changed`, with how near its aims come."""
    return changed(game, view, plan, draft, text), game.drafter(view, plan).notes(text)


def mended(game: AnyGame, view: AnyView, plan: Plan, draft: PlanDraft) -> PlanDraft:
    drafter = game.drafter(view, plan)
    picks = drafter.picks(draft.picks)
    fitting = drafter.mended(picks) if drafter.review(picks).fault else None
    return PlanDraft(draft.part, Plan.write(fitting or picks))


def picks_of(game: AnyGame, view: AnyView, plan: Plan, *texts: str) -> list[dict[str, str]]:
    return list(map(game.drafter(view, plan).picks, texts))


def completions(plan: Plan, text: str) -> list[Option]:
    """The text with its last change finished in each way that the plan's menus offer."""
    done, _, last = text.rpartition(";")
    words = last.casefold().split()
    changes = (f"{part.key} {one.label}" for part in plan.parts for c in part.choices for one in c.options)
    fitting = dict.fromkeys(one for one in changes if all(word in one.casefold() for word in words))
    return [
        Option(key=whole, label=whole) for one in fitting for whole in [f"{done}; {one}" if done else one]
    ]
