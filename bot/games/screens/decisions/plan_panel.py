"""Draws a *plan* decision: the whole plan in words, and menus for the part in hand."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from bot.games.actions import plan_drafts
from bot.games.actions.loaded import Loaded
from bot.games.actions.plan_drafts import PlanDraft
from bot.games.screens import pictures
from bot.games.screens.buttons import ANSWER, DRAFT, TURN
from bot.runtime.host import Host
from bot.screens.screen import Button, Component, Screen
from bot.screens.taps import Action
from bot.screens.text import lines
from rules.core.engine.decisions import Choice, Option, Picks, Plan
from rules.core.engine.events import Event
from rules.core.engine.plans import Review

PART = Action("plan-part", int, int)  # decision
PICK = Action("plan-pick", int, int, str)  # decision, choice
CONFIRM = Action("plan-confirm", int, int, int)  # decision, the stamp of the picks that were shown
MEND = Action("plan-mend", int, int)  # decision
REOPEN = Action("plan-reopen", int, int)  # decision


def stamp(picks: Picks) -> int:
    return zlib.crc32(Plan.write(picks).encode())


def as_it_stands(game_id: int, decision: Plan) -> Button:
    return ANSWER.button(decision.confirm, game_id, decision.id, Plan.AS_IT_STANDS, highlight=True)


async def offer(host: Host, loaded: Loaded, decision: Plan, recent: Sequence[Event]) -> Screen:
    """For the thread: the plan as it stands, to take in one tap. Raises `OverBudgetError`."""
    plan, files = await pictures.advised(
        host, loaded, decision.seat, plan_drafts.reviewed, decision, PlanDraft(), recent
    )
    row = [as_it_stands(loaded.row.id, decision), TURN.button("Change", loaded.row.id)]
    return Screen(_told(plan.review), [row], files)


async def panel(host: Host, loaded: Loaded, decision: Plan, draft: PlanDraft) -> Screen:
    """Raises `OverBudgetError`."""
    game_id = loaded.row.id
    plan, files = await pictures.advised(host, loaded, decision.seat, plan_drafts.reviewed, decision, draft)
    review = plan.review
    rows: list[list[Component]] = [[_menu(game_id, decision, *shown)] for shown in plan.in_hand]
    if len(plan.parts) > 1:
        rows.insert(
            0, [PART.menu("Pick something to change", plan.parts, game_id, decision.id, chosen=draft.part)]
        )
    # A ruinous plan is never the green button while there may be a better one.
    go = not review.fault and not (review.warning and plan.altered)
    label = "Confirm" if plan.altered else decision.confirm
    last: list[Component] = [
        CONFIRM.button(
            label,
            game_id,
            decision.id,
            stamp(plan.picks),
            highlight=go,
            danger=not go,
            off=bool(review.fault),
        )
    ]
    if plan.mend_label:
        last.append(MEND.button(plan.mend_label, game_id, decision.id, highlight=True))
    if plan.altered:
        last.append(DRAFT.button("Start again", game_id, decision.id, PlanDraft()))
    typing = [f"-# Or use `/move`. {choice.notation}" for choice, _ in plan.in_hand if choice.notation]
    return Screen(lines(_told(review), *typing), [*rows, last], files)


def _menu(game_id: int, decision: Plan, choice: Choice, chosen: Sequence[Option]) -> Component:
    options = [*(option for option in chosen if option not in choice.options), *choice.options]
    named = [
        o if choice.several else o.model_copy(update={"label": f"{choice.label}: {o.label}"}) for o in options
    ]
    menu = PICK.checklist(
        choice.label, named, game_id, decision.id, choice.key, chosen=[o.key for o in chosen]
    )
    return menu if choice.several else replace(menu, least=1, most=1)


def _told(review: Review) -> str:
    return lines(
        *review.lines,
        f"🚫 **{review.fault}**" if review.fault else None,
        f"⚠️ **{review.warning}**" if review.warning else None,
    )
