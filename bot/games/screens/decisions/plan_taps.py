"""The taps that change and confirm a *plan*."""

from collections.abc import Awaitable, Callable
from functools import wraps

from bot.games.actions import answers
from bot.games.actions.loaded import Loaded, load
from bot.games.screens import panels, turns
from bot.games.screens.decisions import plan_panel
from bot.screens.requests import Tap
from bot.screens.taps import Handler
from rules.core.engine.decisions import Plan
from rules.core.engine.plans import NOTHING
from rules.core.engine.runner import StaleAnswerError
from rules.core.model import RefusedError


def _on_own_plan(handle: Callable[..., Awaitable[None]]) -> Handler:
    """Calls `handle(tap, loaded, decision, draft, ...)` for the plan's owner alone."""

    @wraps(handle)
    async def checked(tap: Tap, game_id: int, decision_id: int, *rest: object) -> None:
        loaded = await load(tap.host, tap.host.db.read, game_id, tap.caller)
        try:
            decision = answers.own_decision(loaded, tap.caller, decision_id)
        except StaleAnswerError as error:
            await turns.stale(tap, game_id, error)
            return
        if not isinstance(decision, Plan):
            raise RefusedError("I don't know that button. Use `/turn` to see what you owe.")
        if decision.answered:
            await tap.show(await panels.current(tap.host, tap.caller, loaded))
        else:
            await handle(tap, loaded, decision, await answers.draft(tap.host, game_id, decision_id), *rest)

    return checked


@plan_panel.PART.handler
@_on_own_plan
async def _part(tap: Tap, loaded: Loaded, decision: Plan, draft: str | None) -> None:
    await turns.open_draft(
        tap, loaded.row.id, decision.id, plan_panel.joined(tap.picked, plan_panel.split(draft)[1])
    )


@plan_panel.PICK.handler
@_on_own_plan
async def _pick(tap: Tap, loaded: Loaded, decision: Plan, draft: str | None, choice: str) -> None:
    change = Plan.write({choice: "+".join(tap.all_picked) or NOTHING})
    draft = plan_panel.changed(plan_panel.drafter(loaded, decision), draft, change)
    await turns.open_draft(tap, loaded.row.id, decision.id, draft)


@plan_panel.MEND.handler
@_on_own_plan
async def _mend(tap: Tap, loaded: Loaded, decision: Plan, draft: str | None) -> None:
    drafting, (part, text) = plan_panel.drafter(loaded, decision), plan_panel.split(draft)
    picks = drafting.picks(text)
    mended = drafting.mended(picks) if drafting.review(picks).fault else None
    await turns.open_draft(
        tap, loaded.row.id, decision.id, plan_panel.joined(part, Plan.write(mended or picks))
    )


@plan_panel.CONFIRM.handler
@_on_own_plan
async def _confirm(tap: Tap, loaded: Loaded, decision: Plan, draft: str | None, shown: int) -> None:
    picks = plan_panel.drafter(loaded, decision).picks(plan_panel.split(draft)[1])
    if plan_panel.stamp(picks) == shown:
        await turns.answer(tap, loaded.row.id, decision.id, Plan.write(picks))
        return
    news = ["You changed this plan in another panel. Check it, then confirm."]
    await tap.show(
        await panels.deciding(tap.host, loaded, decision, news=news, shown_in=tap.caller.channel_id)
    )


@plan_panel.REOPEN.handler
async def _reopen(tap: Tap, game_id: int, decision_id: int) -> None:
    try:
        loaded = await answers.unlock(tap.host, tap.caller, game_id, decision_id)
    except StaleAnswerError as error:
        await turns.stale(tap, game_id, error)
        return
    await tap.show(await panels.current(tap.host, tap.caller, loaded))
