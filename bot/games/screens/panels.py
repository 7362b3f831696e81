"""A player's private panel: what they must decide, or what comes after their answer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.games.actions.answers import Answered
from bot.games.actions.loaded import Loaded
from bot.games.actions.plan_drafts import PlanDraft
from bot.games.screens import lessons, orders, pictures, story
from bot.games.screens.buttons import BOARD, DRAFT, EXPLAIN, NEXT_GAME, TAKE_SEAT, THREATS, TURN, UNDO
from bot.games.screens.decisions import build_panel, choice_panel, plan_panel, route_panel, split_panel
from bot.games.screens.decisions.route_panel import RouteDraft
from bot.games.store import games, goes, owed
from bot.runtime.host import Caller, Host
from bot.runtime.workers import OverBudgetError
from bot.screens import markup, phone
from bot.screens.screen import Component, Screen, in_rows, with_buttons
from bot.screens.text import lines, size
from rules.core import wording
from rules.core.engine.decisions import Choose, Decision, Place, Plan, Split, Steer

_NEWS_BESIDE_ROUTES, _NEWS_BESIDE_CHOICES = 80, 240
"""In characters."""
_CHOICES_BESIDE_A_WHOLE_PICTURE = 4


async def deciding(
    host: Host,
    loaded: Loaded,
    decision: Decision,
    draft: str | None = None,
    *,
    news: Sequence[str] = (),
    undo: int | None = None,
    redraw: bool = True,
    shown_to: Caller | None = None,
) -> Screen:
    """Opens where it was left, unless given a `draft`. `news` is what the last answer led to.

    It is for a new DM, unless it is `shown_to` someone who has asked for it.
    """
    db, game_id = host.db.read, loaded.row.id
    waiting = next((one for one in await owed.in_game(db, game_id) if one.decision_id == decision.id), None)
    if draft is None:
        draft = await goes.draft(db, game_id, decision.id)
    teach = await lessons.is_new(db, loaded, decision)
    panel = await _choices(host, loaded, decision, draft, teach=teach)
    full = route_panel.fills_a_phone(panel) or (isinstance(decision, Steer | Place) and not panel.sections)
    if not redraw:
        panel.files = None
    elif loaded.game.board and not panel.files:
        recent = await pictures.latest(db, loaded)
        panel.files = await pictures.board(host, loaded, recent, compact=_is_long(decision))
    extras: list[Component] = [UNDO.button("Undo", game_id, undo)] if undo else []
    if loaded.game.board and not full:
        extras += [] if isinstance(decision, Steer | Place) else [THREATS.button("Threats", game_id)]
        extras += [orders.button(loaded, decision.seat), EXPLAIN.button("Help", game_id)]
    panel = with_buttons(panel, *extras)
    panel.picture_first = bool(loaded.game.board and shown_to and shown_to.guild_id)
    news = news or await story.occasion(db, loaded)
    due = story.due(waiting.due if waiting else None)
    if not shown_to or shown_to.channel_id != loaded.row.thread_id:
        top = lines(story.heading(loaded, decision.task), f"-# {story.dotted(story.where(loaded), due)}")
    elif isinstance(decision, Steer | Place) and len(news) == 1:
        # The roll says whose routes these are.
        top, news = story.dotted(news[0], due), []
    else:
        top = story.dotted(f"**{decision.task[:1].upper()}{decision.task[1:]}**", due)
    standing = None
    if decision.answered:
        chosen, _ = await _locked_answer(host, loaded, decision)
        standing = f"🔒 Still locked in: {chosen}\n-# That is played unless you lock in another."
    panel.text = lines(standing, lessons.hint(decision, teach=teach and not full), panel.text)
    if not loaded.game.board:
        return story.fitted(news, lambda latest: replace(panel, text=lines(top, latest, panel.text)))[0]
    panel = story.fitted(news, partial(phone.squeezed, panel, top))[0]
    # A newcomer meets the words for risks here, so a full panel has Help if the phone has room.
    helped = with_buttons(panel, EXPLAIN.button("Help", game_id))
    return helped if teach and full and phone.excess(helped) <= 0 else panel


def _is_long(decision: Decision) -> bool:
    """Whether its choices leave a phone no room for a whole picture."""
    if isinstance(decision, Choose):
        return sum(bool(option.detail) for option in decision.options) > _CHOICES_BESIDE_A_WHOLE_PICTURE
    return isinstance(decision, Split)


async def _choices(
    host: Host, loaded: Loaded, decision: Decision, draft: str | None, *, teach: bool
) -> Screen:
    if isinstance(decision, Choose):
        return choice_panel.panel(loaded.row.id, decision)
    if isinstance(decision, Split):
        return await split_panel.panel(host, loaded, decision, draft, teach=teach)
    # Advice that is over its budget must still leave a way to play.
    if isinstance(decision, Plan):
        try:
            return await plan_panel.panel(host, loaded, decision, PlanDraft.read(draft))
        except OverBudgetError as error:
            text = f"{error}\nYou can still play the usual plan."
            return Screen(text, [[plan_panel.as_it_stands(loaded.row.id, decision)]])
    place = RouteDraft.read(draft)
    if place.number is None:
        return await build_panel.panel(host, loaded, decision, place, teach=teach)
    try:
        return await route_panel.panel(host, loaded, decision, place)
    except OverBudgetError as error:
        builder = await build_panel.panel(host, loaded, decision, replace(place, number=None), teach=teach)
        return replace(builder, text=lines(str(error), builder.text))


async def current(host: Host, caller: Caller, loaded: Loaded) -> Screen:
    """What **My turn** opens."""
    if free := loaded.on_offer_to(caller.id):
        whose = "Your old seat" if free.first_user_id == caller.id else "A seat"
        take = TAKE_SEAT.button("Take the seat", loaded.row.id, free.seat, highlight=True)
        return Screen(lines(story.heading(loaded), f"{whose} is on offer."), [[take]])
    seat = loaded.seat_of(caller.id)
    loaded.require_playing()
    decision = loaded.decision_of(seat.seat)
    if decision and not decision.answered:
        return await deciding(host, loaded, decision, shown_to=caller)
    if decision:
        return await _locked(host, caller, loaded, decision)
    text = lines(story.heading(loaded), f"Waiting for {_awaited(loaded)}. I'll ping you when it is your go.")
    board: list[Component] = [BOARD.button("Board", loaded.row.id)] if loaded.game.board else []
    return Screen(text, [[*board, *await _next_game(host, caller, loaded)]])


def _awaited(loaded: Loaded) -> str:
    return wording.listed(loaded.names[decision.seat] for decision in loaded.state.owed())


async def _locked_answer(host: Host, loaded: Loaded, decision: Decision) -> tuple[str, str]:
    """In words, and as the draft that opens it again."""
    chosen, draft = "", decision.answer or ""
    if isinstance(decision, Split):
        chosen = split_panel.summary(decision, draft)
    elif isinstance(decision, Choose):
        chosen = next(f"**{option.label}**" for option in decision.options if option.key == draft)
    elif isinstance(decision, Steer | Place):
        chosen, draft = await route_panel.locked(host, loaded, decision)
    return chosen, draft


async def _locked(host: Host, caller: Caller, loaded: Loaded, decision: Decision) -> Screen:
    chosen, draft = await _locked_answer(host, loaded, decision)
    text = lines(
        f"{story.heading(loaded)} · {story.where(loaded)}",
        f"🔒 Locked in: {chosen}" if chosen else "🔒 Locked in",
        f"-# Waiting for {_awaited(loaded)}. You can change it until the last player locks in.",
    )
    if isinstance(decision, Plan):
        change = plan_panel.REOPEN.button("Change", loaded.row.id, decision.id)
    else:
        change = DRAFT.button("Change", loaded.row.id, decision.id, draft)
    return Screen(
        text, [[change, orders.button(loaded, decision.seat), *await _next_game(host, caller, loaded)]], None
    )


def _news(done: Answered) -> list[str]:
    loaded = done.loaded
    return story.brief((event, loaded.words(event, loaded.row.events)) for event in loaded.table.events)


def has_room_for_news(done: Answered) -> bool:
    """Whether a phone can show what an answer led to beside its player's next choices."""
    most = _NEWS_BESIDE_ROUTES if isinstance(done.loaded.state.owed()[0], Steer) else _NEWS_BESIDE_CHOICES
    return not done.loaded.game.board or size(lines(*_news(done))) <= most


async def after(host: Host, caller: Caller, done: Answered) -> Screen:
    loaded, decision = done.loaded, done.decision
    undo = decision.id if done.undoable else None
    if done.continues:
        return await deciding(
            host, loaded, loaded.state.owed()[0], news=_news(done), undo=undo, shown_to=caller
        )
    if decision in loaded.state.decisions:
        return await _locked(host, caller, loaded, decision)
    buttons = [UNDO.button("Undo", loaded.row.id, undo)] if undo else []
    there = "below" if caller.channel_id == loaded.row.thread_id else f"in {story.where(loaded)}"
    text = f"✅ **{loaded.row.name}**: done. See what happened {there}."
    return Screen(text, [[*buttons, *await _next_game(host, caller, loaded)]])


async def _next_game(host: Host, caller: Caller, loaded: Loaded) -> list[Component]:
    waiting = await owed.by(host.db.read, caller.id, caller.guild_id)
    elsewhere = any(one.game_id != loaded.row.id for one in waiting)
    return [NEXT_GAME.button("Next game", loaded.row.id)] if elsewhere else []


async def everything_owed(host: Host, caller: Caller) -> Screen:
    db = host.db.read
    everywhere = await owed.by(db, caller.id)
    waiting = [one for one in everywhere if caller.guild_id in (None, one.guild_id)]
    text = [
        "**Waiting for you**"
        if waiting
        else "Nothing is waiting for you here. Start a game with `/game new`."
    ]
    buttons: list[Component] = []
    for one in waiting:
        if row := await games.get(db, one.game_id):
            due = f", due {markup.when(one.due)}" if one.due else ""
            text.append(f"**{row.name}**: {one.task}{due}")
            buttons.append(TURN.button(row.name, row.id, highlight=not buttons))
    if len(everywhere) > len(waiting):
        text.append(f"-# And {len(everywhere) - len(waiting)} on other servers: use `/turn` in a DM with me.")
    return Screen(lines(*text), in_rows(buttons[:20], 4))
