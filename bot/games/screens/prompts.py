"""How a hand-off message asks for what is owed, and what is left of it once answered."""

from collections.abc import Sequence

from bot.games.actions.loaded import Loaded
from bot.games.screens import story
from bot.games.screens.buttons import ANSWER, TURN, WHY
from bot.games.screens.decisions import choice_panel, plan_panel, split_panel
from bot.games.store.owed import Owed, Prompt
from bot.screens import markup
from bot.screens.screen import Component, Screen, in_rows
from bot.screens.text import lines
from rules.core.engine.decisions import Choose, Plan, Split, Steer


def why(prompt: Prompt, told: str) -> list[Component]:
    button = WHY.button("Why?", prompt.game_id, prompt.first_event, prompt.end_event, 0)
    return [button] if told else []


def asking(loaded: Loaded, waiting: Sequence[Owed], prompt: Prompt, told: str) -> Screen:
    if not waiting:
        return spent(loaded, prompt, told)
    pings = [one.user_id for one in waiting]
    top = f"{story.heading(loaded, waiting[0].task)} · {' '.join(map(markup.mention, pings))}"
    decision = next(d for d in loaded.state.decisions if d.id == waiting[0].decision_id)
    game_id = loaded.row.id
    rows: list[list[Component]]
    if decision.secret or len(waiting) > 1:
        dues = {one.decision_id: f", due {markup.when(one.due)}" for one in waiting if one.due}
        status = [
            f"🔒 {story.seat_name(loaded, d.seat)} has locked in"
            if d.answered
            else f"⏳ {story.seat_name(loaded, d.seat)}{dues.get(d.id, '')}"
            for d in loaded.state.decisions
        ]
        ask = lines(*status, "-# Answer in your DMs, or here: only you will see it.")
        rows = [[TURN.button(decision.task.capitalize(), game_id, highlight=True)]]
    else:
        if isinstance(decision, Choose):
            detail, rows = choice_panel.listing(decision), choice_panel.rows(game_id, decision)
        elif isinstance(decision, Split):
            detail = f"Suggested: {split_panel.summary(decision, decision.default)}"
            use = ANSWER.button("Use this", game_id, decision.id, decision.default, highlight=True)
            rows = [[use, TURN.button("Change", game_id)]]
        elif isinstance(decision, Plan):
            detail, rows = plan_panel.offer(loaded, decision)
        else:
            label = "Pick a route" if isinstance(decision, Steer) else "Pick a spot"
            detail, rows = "", [[TURN.button(label, game_id, highlight=True)]]
        ask = lines(f"👉 {decision.hint}" if decision.hint else None, detail, story.due(waiting[0].due))
    rows[-1:] = in_rows([*rows[-1], *why(prompt, told)])
    return Screen(lines(top, told, f"\n{ask}" if told else ask), rows, None, pings)


def spent(loaded: Loaded, prompt: Prompt, told: str, *, still_going: bool = False) -> Screen:
    """While its player's go carries on in a panel, the message keeps a way back to that panel."""
    back = [TURN.button("My turn", prompt.game_id)] if still_going else []
    return Screen(told or f"**{loaded.row.name}**", [[*back, *why(prompt, told)]], None)
