"""The taps that change and confirm a *plan*."""

from collections.abc import Awaitable, Callable

from bot.games.actions import answers, jobs, plan_drafts
from bot.games.actions.loaded import Loaded
from bot.games.actions.plan_drafts import PlanDraft
from bot.games.screens import panels, story, turns
from bot.games.screens.decisions import plan_panel
from bot.games.store import goes
from bot.runtime.workers import ADVICE
from bot.screens.requests import Tap
from bot.screens.taps import Handler
from rules.core.engine.decisions import Plan
from rules.core.engine.plans import NOTHING
from rules.core.model import RefusedError


def _on_own_plan(handle: Callable[..., Awaitable[PlanDraft | None]]) -> Handler:
    """Calls `handle(tap, loaded, decision, draft, ...)` for the plan's owner, and opens the draft that it returns."""

    @turns.unless_stale
    async def checked(tap: Tap, game_id: int, decision_id: int, *rest: object) -> None:
        loaded = await story.tapped(tap, game_id)
        decision = answers.own_decision(loaded, tap.caller, decision_id)
        if not isinstance(decision, Plan):
            raise RefusedError("I don't know that button. Use `/turn` to see what you owe.")
        draft = PlanDraft.read(await goes.draft(tap.host.db.read, game_id, decision_id))
        if decision.answered:
            await tap.show(await panels.current(tap.host, tap.caller, loaded))
        elif changed := await handle(tap, loaded, decision, draft, *rest):
            await turns.open_draft(tap, game_id, decision_id, str(changed))

    return checked


@plan_panel.PART.handler
@_on_own_plan
async def _part(tap: Tap, loaded: Loaded, decision: Plan, draft: PlanDraft) -> PlanDraft:
    return PlanDraft(tap.picked, draft.picks)


@plan_panel.PICK.handler
@_on_own_plan
async def _pick(tap: Tap, loaded: Loaded, decision: Plan, draft: PlanDraft, choice: str) -> PlanDraft:
    change = Plan.write({choice: "+".join(tap.all_picked) or NOTHING})
    return await jobs.on_view(
        tap.host, loaded, decision.seat, ADVICE, plan_drafts.changed, decision, draft, change
    )


@plan_panel.MEND.handler
@_on_own_plan
async def _mend(tap: Tap, loaded: Loaded, decision: Plan, draft: PlanDraft) -> PlanDraft:
    return await jobs.on_view(tap.host, loaded, decision.seat, ADVICE, plan_drafts.mended, decision, draft)


@plan_panel.CONFIRM.handler
@_on_own_plan
async def _confirm(tap: Tap, loaded: Loaded, decision: Plan, draft: PlanDraft, shown: int) -> None:
    (picks,) = await jobs.on_view(
        tap.host, loaded, decision.seat, ADVICE, plan_drafts.picks_of, decision, draft.picks
    )
    if plan_panel.stamp(picks) == shown:
        await turns.answer(tap, loaded.row.id, decision.id, Plan.write(picks))
        return
    news = ["You changed this plan in another panel. Check it, then confirm."]
    await tap.show(await panels.deciding(tap.host, loaded, decision, news=news, shown_to=tap.caller))


@plan_panel.REOPEN.handler
@turns.unless_stale
async def _reopen(tap: Tap, game_id: int, decision_id: int) -> None:
    loaded = await answers.unlock(tap.host, tap.caller, game_id, decision_id)
    await tap.show(await panels.current(tap.host, tap.caller, loaded))
