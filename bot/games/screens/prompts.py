"""How a hand-off message asks for what is owed, and what is left of it once answered."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from bot.games.actions.loaded import Loaded
from bot.games.screens import lessons, pictures, story
from bot.games.screens.buttons import EXPLAIN, THREATS, TURN, WHY
from bot.games.screens.decisions import choice_panel, plan_panel, route_panel, split_panel
from bot.games.screens.decisions.route_panel import RouteDraft
from bot.games.store.owed import Owed, Prompt
from bot.runtime.host import Host
from bot.screens import markup, phone
from bot.screens.screen import Component, Screen, with_buttons
from bot.screens.text import lines
from rules.core.engine.decisions import Choose, Decision, Plan, Split
from rules.core.engine.events import Event
from rules.core.model import RefusedError

log = logging.getLogger(__name__)


def why(prompt: Prompt) -> list[Component]:
    button = WHY.button("Why?", prompt.game_id, prompt.first_event, prompt.end_event, 0)
    return [button] if prompt.end_event > prompt.first_event else []


def _first(loaded: Loaded, waiting: Sequence[Owed]) -> Decision:
    return next(one for one in loaded.state.decisions if one.id == waiting[0].decision_id)


def roll_call(loaded: Loaded, waiting: Sequence[Owed]) -> Screen | None:
    """The question, if it is one that is answered in private: who has locked in, and who has not."""
    decision = _first(loaded, waiting)
    if not decision.secret and len(waiting) == 1:
        return None
    dues = {one.decision_id: f", due {markup.when(one.due)}" for one in waiting if one.due}
    status = [
        f"🔒 {story.seat_name(loaded, d.seat)} has locked in"
        if d.answered
        else f"⏳ {story.seat_name(loaded, d.seat)}{dues.get(d.id, '')}"
        for d in loaded.state.decisions
    ]
    return Screen(
        lines(*status), [[TURN.button(decision.task.capitalize(), loaded.row.id, highlight=True)]], None
    )


async def question(host: Host, loaded: Loaded, waiting: Sequence[Owed], recent: Sequence[Event]) -> Screen:
    """The choices and the picture, without the story."""
    if not waiting:
        return Screen("", files=await pictures.board(host, loaded, recent))
    decision = _first(loaded, waiting)
    teach = await lessons.is_new(host.db.read, loaded, decision)
    if asked := roll_call(loaded, waiting):
        asked.text = lines(
            asked.text, "-# Answer in your DMs, or here: only you will see it." if teach else None
        )
    else:
        asked = await _choices(host, loaded, decision, recent)
        asked.text = lines(
            lessons.hint(decision, teach=teach and not route_panel.fills_a_phone(asked)), asked.text
        )
        if loaded.game.board:
            threats = [] if asked.sections else [THREATS.button("Threats", loaded.row.id)]
            asked = with_buttons(asked, *threats, EXPLAIN.button("Help", loaded.row.id))
    asked.files = asked.files or await pictures.board(host, loaded, recent)
    return asked


async def _choices(host: Host, loaded: Loaded, decision: Decision, recent: Sequence[Event]) -> Screen:
    game_id = loaded.row.id
    if isinstance(decision, Choose):
        return choice_panel.panel(game_id, decision)
    if isinstance(decision, Split):
        return split_panel.offer(game_id, decision)
    try:
        if isinstance(decision, Plan):
            return await plan_panel.offer(host, loaded, decision, recent)
        return await route_panel.panel(host, loaded, decision, RouteDraft(), recent)
    except RefusedError as refusal:
        log.warning("Game %d is handed off without its advice: %s", game_id, refusal)
    except Exception:
        log.exception("Could not work out advice for game %d", game_id)
    # The game must not wait for its advice. The player's panel tries again, and says what went wrong.
    return Screen("", [[TURN.button("My turn", game_id, highlight=True)]])


def asking(
    loaded: Loaded, waiting: Sequence[Owed], asked: Screen, prompt: Prompt, told: str, *, whole: bool = False
) -> Screen:
    """It opens with plain text, which is all that a notification shows.

    Unless it must be `whole`, the story gives way to a move's choices and picture until the message is spent.
    """
    if not waiting:
        return replace(spent(loaded, prompt, told), files=asked.files)
    pings = [one.user_id for one in waiting]
    in_private = roll_call(loaded, waiting)
    due = "" if in_private else story.due(waiting[0].due)
    top = story.dotted(story.heading(loaded, waiting[0].task), " ".join(map(markup.mention, pings)), due)
    asked = replace(with_buttons(asked, *why(prompt)), pings=pings)
    if in_private or not loaded.game.board:
        return replace(asked, text=lines(top, told, asked.text))
    message = phone.squeezed(asked, top, told)
    excess = phone.excess(message)
    if excess <= 0 or whole or not _first(loaded, waiting).is_move:
        return message
    return phone.squeezed(asked, top, story.abridged(told, excess))


def spent(loaded: Loaded, prompt: Prompt, told: str, *, still_going: bool = False) -> Screen:
    """While its player's go carries on in a panel, the message keeps a way back to that panel."""
    back = [TURN.button("My turn", prompt.game_id)] if still_going else []
    return Screen(told or f"**{loaded.row.name}**", [[*back, *why(prompt)]], None)
