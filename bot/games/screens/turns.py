"""The taps that play a game."""

from dataclasses import replace
from functools import partial

from bot.games.actions import answers, jobs, plan_drafts, rewinds
from bot.games.actions.loaded import Loaded
from bot.games.actions.plan_drafts import PlanDraft
from bot.games.screens import game_views, panels, prompts, story
from bot.games.screens.buttons import ANSWER, ANSWER_FROM_MENU, DRAFT, DRAFT_FROM_MENU, NEXT_GAME, TURN, UNDO
from bot.games.screens.decisions.route_panel import RouteDraft
from bot.games.store import goes, owed
from bot.runtime.host import Caller, Host
from bot.runtime.workers import ADVICE
from bot.screens.requests import Tap
from bot.screens.screen import Screen
from bot.screens.taps import Handler
from rules.core.engine.decisions import Decision, Place, Plan, Split, Steer
from rules.core.engine.runner import StaleAnswerError


def unless_stale(handle: Handler) -> Handler:
    """For a tap on a decision that may have passed. Its first argument is the game."""

    async def checked(tap: Tap, game_id: int, *rest: object) -> None:
        try:
            await handle(tap, game_id, *rest)
        except StaleAnswerError as error:
            text = f"{error} Nothing has changed. Tap **My turn** to see where the game is now."
            owes = any(one.user_id == tap.caller.id for one in await owed.in_game(tap.host.db.read, game_id))
            await tap.reply(Screen(text, [[TURN.button("My turn", game_id, highlight=owes)]]))

    return checked


@TURN.handler
async def _my_turn(tap: Tap, game_id: int) -> None:
    loaded = await story.tapped(tap, game_id)
    await tap.reply(await panels.current(tap.host, tap.caller, loaded))


@NEXT_GAME.handler
async def _next_game(tap: Tap, game_id: int) -> None:
    waiting = await owed.by(tap.host.db.read, tap.caller.id, tap.caller.guild_id)
    urgent = next((one for one in waiting if one.game_id != game_id), None)
    await (_my_turn(tap, urgent.game_id) if urgent else tap.reply("Nothing else is waiting for you."))


@DRAFT.handler
@unless_stale
async def open_draft(tap: Tap, game_id: int, decision_id: int, draft: str) -> None:
    loaded = await story.tapped(tap, game_id)
    if tap.is_public and RouteDraft.read(draft).shaded and not _is_asked(loaded, tap.caller, decision_id):
        # Threats on a hand-off is the mover's button, but anyone may look.
        await tap.reply(await game_views.threats(tap.host, tap.caller, loaded))
        return
    decision = answers.own_decision(loaded, tap.caller, decision_id)
    redraw = tap.is_public or not isinstance(decision, Split)
    panel = await panels.deciding(tap.host, loaded, decision, draft, redraw=redraw, shown_to=tap.caller)
    await answers.keep_draft(tap.host, game_id, decision_id, draft)
    await tap.show(panel)


def _is_asked(loaded: Loaded, caller: Caller, decision_id: int) -> bool:
    seat = loaded.find_seat(caller.id)
    return any(seat and (one.id, one.seat) == (decision_id, seat.seat) for one in loaded.state.decisions)


@DRAFT_FROM_MENU.handler
async def _draft_from_menu(tap: Tap, game_id: int, decision_id: int) -> None:
    await open_draft(tap, game_id, decision_id, tap.picked)


@ANSWER_FROM_MENU.handler
async def _answer_from_menu(tap: Tap, game_id: int, decision_id: int) -> None:
    await answer(tap, game_id, decision_id, tap.picked)


@ANSWER.handler
@unless_stale
async def answer(tap: Tap, game_id: int, decision_id: int, text: str) -> None:
    if tap.is_public and await _ask_first(tap, game_id, decision_id, text):
        return
    done = await answers.answer(
        tap.host, tap.caller, game_id, decision_id, text, cause=tap.id, tapped=tap.message_id
    )
    if done.continues and not panels.has_room_for_news(done):
        await answers.tell_thread(tap.host, done.loaded)
        done = replace(done, continues=False)
    if done.prompt and tap.is_public:
        spent = partial(prompts.spent, done.loaded, done.prompt, still_going=done.continues)
        await tap.edit(await story.retold(tap.host.db.read, done.loaded, done.prompt, spent))
    panel = await panels.after(tap.host, tap.caller, done)
    # In the thread the next hand-off says "done" well enough.
    if any(panel.rows) or not tap.is_public:
        await tap.show(panel)


async def _ask_first(tap: Tap, game_id: int, decision_id: int, text: str) -> bool:
    """The thread's button offers the stock answer, so it opens the panel of a player who has made their own."""
    draft = await goes.draft(tap.host.db.read, game_id, decision_id)
    if not draft:
        return False
    loaded = await story.tapped(tap, game_id)
    decision = answers.own_decision(loaded, tap.caller, decision_id)
    if not await _differs(tap.host, loaded, decision, draft, text):
        return False
    news = ["You have changes of your own, shown here. Confirm them, or change them back."]
    await tap.reply(await panels.deciding(tap.host, loaded, decision, news=news, shown_to=tap.caller))
    return True


async def _differs(host: Host, loaded: Loaded, decision: Decision, draft: str, text: str) -> bool:
    if isinstance(decision, Plan):
        own, stock = await jobs.on_view(
            host,
            loaded,
            decision.seat,
            ADVICE,
            plan_drafts.picks_of,
            decision,
            PlanDraft.read(draft).picks,
            text,
        )
        return own != stock
    if isinstance(decision, Steer | Place):
        place = RouteDraft.read(draft)
        return place.number is None and place.built not in ("", text)
    return isinstance(decision, Split) and draft != text


@UNDO.handler
async def _undo(tap: Tap, game_id: int, decision_id: int) -> None:
    loaded = await rewinds.undo(tap.host, tap.caller, game_id, decision_id)
    await tap.show(await panels.current(tap.host, tap.caller, loaded))
