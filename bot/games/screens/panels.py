"""A player's private panel: what they must decide, or what comes after their answer."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.actions.answers import Answered
from bot.games.actions.loaded import Loaded
from bot.games.screens import orders, story
from bot.games.screens.buttons import BOARD, DRAFT, NEXT_GAME, TAKE_SEAT, TURN, UNDO
from bot.games.screens.decisions import choice_panel, plan_panel, route_panel, split_panel
from bot.games.store import games, goes, owed
from bot.runtime.host import Caller, Host
from bot.screens import markup
from bot.screens.screen import Component, Screen, in_rows
from bot.screens.text import lines
from rules.core import wording
from rules.core.engine.decisions import Choose, Decision, Place, Plan, Split, Steer


async def deciding(
    host: Host,
    loaded: Loaded,
    decision: Decision,
    draft: str | None = None,
    *,
    news: Sequence[str] = (),
    undo: int | None = None,
    redraw: bool = True,
    shown_in: int = 0,
) -> Screen:
    """Opens where it was left, unless given a `draft`. `news` is what the last answer led to."""
    db, game_id = host.db.read, loaded.row.id
    waiting = next((one for one in await owed.in_game(db, game_id) if one.decision_id == decision.id), None)
    if draft is None:
        draft = await goes.draft(db, game_id, decision.id)
    extras = [orders.button(loaded, decision.seat)] if loaded.game.board else []
    extras += [UNDO.button("Undo", game_id, undo)] if undo else []
    if isinstance(decision, Choose):
        text = lines(decision.hint, choice_panel.listing(decision))
        message = Screen(text, [*choice_panel.rows(game_id, decision), extras])
    elif isinstance(decision, Split):
        message = split_panel.panel(game_id, decision, draft, extras)
    elif isinstance(decision, Plan):
        message = await plan_panel.panel(host, loaded, decision, draft, extras)
    else:
        message = await route_panel.panel(host, loaded, decision, draft, extras)
    if loaded.game.board and not message.files:
        message.files = [await story.board(host, loaded, await story.latest(db, loaded))] if redraw else None
    top = story.heading(loaded, decision.task)
    if shown_in != loaded.row.thread_id:
        top += f" · {story.where(loaded)}"
    standing = None
    if decision.answered:
        chosen, _ = await _locked_answer(host, loaded, decision)
        standing = f"🔒 Still locked in: {chosen}\n-# That is played unless you lock in another."
    body = lines(standing, message.text, story.due(waiting.due if waiting else None))
    # The thread hears it all at the hand-off, so the panel can keep to the latest.
    return story.fitted(news, lambda latest: replace(message, text=lines(top, latest, body)))[0]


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
        return await deciding(host, loaded, decision, shown_in=caller.channel_id)
    if decision:
        return await _locked(host, caller, loaded, decision)
    others = [loaded.names[decision.seat] for decision in loaded.state.owed()]
    text = lines(
        story.heading(loaded), f"Waiting for {wording.listed(others)}. I'll ping you when it is your go."
    )
    board: list[Component] = [BOARD.button("Board", loaded.row.id)] if loaded.game.board else []
    return Screen(text, [[*board, *await _next_game(host, caller, loaded)]])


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
        "-# You can change it until the last player locks in.",
    )
    if isinstance(decision, Plan):
        change = plan_panel.REOPEN.button("Change", loaded.row.id, decision.id)
    else:
        change = DRAFT.button("Change", loaded.row.id, decision.id, draft)
    return Screen(
        text, [[change, orders.button(loaded, decision.seat), *await _next_game(host, caller, loaded)]], None
    )


async def after(host: Host, caller: Caller, done: Answered) -> Screen:
    loaded, decision = done.loaded, done.decision
    undo = decision.id if done.undoable else None
    if done.continues:
        news = story.told((event, loaded.words(event, loaded.row.events)) for event in loaded.table.events)
        return await deciding(
            host, loaded, loaded.state.owed()[0], news=news, undo=undo, shown_in=caller.channel_id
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
