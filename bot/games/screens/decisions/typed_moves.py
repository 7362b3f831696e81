"""What `/move` does with its text, and what it offers while that is typed."""

from bot.games.actions import advice, answers, jobs, plan_drafts
from bot.games.actions.loaded import Loaded
from bot.games.actions.plan_drafts import PlanDraft
from bot.games.screens import panels
from bot.games.screens.decisions import route_panel
from bot.games.screens.decisions.route_panel import RouteDraft
from bot.games.store import goes
from bot.runtime.host import Caller, Host
from bot.runtime.workers import ADVICE
from bot.screens.screen import Screen
from rules.core.engine.decisions import Option, Place, Plan, Steer
from rules.core.model import RefusedError


def _owed_move(loaded: Loaded, caller: Caller) -> Steer | Place | Plan:
    seat = loaded.seat_of(caller.id)
    loaded.require_playing()
    decision = loaded.decision_of(seat.seat)
    if not isinstance(decision, Steer | Place | Plan):
        if decision and not decision.answered:
            raise RefusedError(f"You have no route to pick right now. First {decision.task}: use `/turn`.")
        raise RefusedError("You have no route to pick right now. It is not your go.")
    if isinstance(decision, Plan) and decision.answered:
        raise RefusedError("You have locked in. Use `/turn`, then **Change**.")
    return decision


async def preview(host: Host, caller: Caller, loaded: Loaded, text: str) -> Screen:
    decision = _owed_move(loaded, caller)
    stored = await goes.draft(host.db.read, loaded.row.id, decision.id)
    draft: PlanDraft | RouteDraft
    if isinstance(decision, Plan):
        draft, news = await jobs.on_view(
            host, loaded, decision.seat, ADVICE, plan_drafts.typed, decision, PlanDraft.read(stored), text
        )
    else:
        known = route_panel.known(host, loaded, decision)
        route, news = await jobs.on_view(
            host, loaded, decision.seat, ADVICE, advice.typed, decision, text, known
        )
        draft = RouteDraft(None, route, RouteDraft.read(stored).shaded)
    await answers.keep_draft(host, loaded.row.id, decision.id, str(draft))
    return await panels.deciding(host, loaded, decision, str(draft), news=news, shown_to=caller)


async def completions(host: Host, caller: Caller, loaded: Loaded, text: str) -> list[Option]:
    decision = _owed_move(loaded, caller)
    if isinstance(decision, Plan):
        return plan_drafts.completions(decision, text)
    return await jobs.on_view(host, loaded, decision.seat, ADVICE, advice.completions, decision, text)
