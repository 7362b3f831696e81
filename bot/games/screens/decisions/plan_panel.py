"""Draws a *plan* decision: the whole plan in words, and menus for the part in hand.

A plan is too long for a button, so its draft is kept in the database, as "part@picks" or just the picks.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from bot.games.actions.loaded import Loaded
from bot.games.screens.buttons import ANSWER, DRAFT, TURN
from bot.render.board.picture import draw_board
from bot.runtime.host import Host
from bot.screens.pictures import drawn
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import lines
from rules.core.engine.decisions import Choice, Option, Picks, Plan
from rules.core.engine.plans import Drafter, Review

PART = Action("plan-part", int, int)  # decision
PICK = Action("plan-pick", int, int, str)  # decision, choice
CONFIRM = Action("plan-confirm", int, int, int)  # decision, the stamp of the picks that were shown
MEND = Action("plan-mend", int, int)  # decision
REOPEN = Action("plan-reopen", int, int)  # decision


def drafter(loaded: Loaded, decision: Plan) -> Drafter:
    return loaded.game.drafter(loaded.view(decision.seat), decision)


class PlanDraft(NamedTuple):
    part: str = ""
    """The one in hand."""
    picks: str = ""

    @classmethod
    def read(cls, stored: str | None) -> Self:
        part, _, picks = (stored or "").rpartition("@")
        return cls(part, picks)

    def __str__(self) -> str:
        return f"{self.part}@{self.picks}"

    def changed(self, drafting: Drafter, changes: str) -> "PlanDraft":
        """With typed changes made, and the last part that they alter in hand."""
        before, after = drafting.picks(self.picks), drafting.picks(f"{self.picks};{changes}")
        altered = [
            p.key for p in drafting.parts(after) if any(before.get(c.key) != after[c.key] for c in p.choices)
        ]
        return PlanDraft(altered[-1] if altered else self.part, Plan.write(after))


def stamp(picks: Picks) -> int:
    return zlib.crc32(Plan.write(picks).encode())


def offer(loaded: Loaded, decision: Plan) -> tuple[str, list[list[Component]]]:
    """For the thread: the plan as it stands, to take in one tap."""
    drafting, game_id = drafter(loaded, decision), loaded.row.id
    take = ANSWER.button(decision.confirm, game_id, decision.id, Plan.AS_IT_STANDS, highlight=True)
    return _told(drafting.review(drafting.picks(""))), [[take, TURN.button("Change", game_id)]]


async def panel(
    host: Host, loaded: Loaded, decision: Plan, draft: str | None, extras: Sequence[Component]
) -> Screen:
    drafting, game_id = drafter(loaded, decision), loaded.row.id
    key, text = PlanDraft.read(draft)
    picks = drafting.picks(text)
    parts, review = drafting.parts(picks), drafting.review(picks)
    in_hand = parts[0] if len(parts) == 1 else next((part for part in parts if part.key == key), None)
    choices = in_hand.choices if in_hand else []
    rows: list[list[Component]] = [[_menu(game_id, decision, drafting, choice, picks)] for choice in choices]
    if len(parts) > 1:
        listed = [Option(key=p.key, label=p.label, detail=drafting.summary(p, picks)) for p in parts]
        rows.insert(0, [PART.menu("Pick something to change", listed, game_id, decision.id, chosen=key)])
    altered = picks != drafting.picks("")
    # A ruinous plan is never the green button while there may be a better one.
    go = not review.fault and not (review.warning and altered)
    label = "Confirm" if altered else decision.confirm
    last: list[Component] = [
        CONFIRM.button(
            label, game_id, decision.id, stamp(picks), highlight=go, danger=not go, off=bool(review.fault)
        )
    ]
    if review.fault and drafting.mended(picks):
        last.append(MEND.button(drafting.mend_label, game_id, decision.id, highlight=True))
    if altered:
        last.append(DRAFT.button("Start again", game_id, decision.id, PlanDraft()))
    typing = [f"-# Or use `/move`. {choice.notation}" for choice in choices if choice.notation]
    message = Screen(lines(decision.hint, _told(review), *typing), [*rows, [*last, *extras]])
    if scene := drafting.scene(picks, in_hand.key if in_hand else ""):
        names = [seat.name for seat in loaded.seats]
        message.files = [
            await drawn(host, loaded.row.guild_id, "board.png", scene.alt, draw_board, scene, names)
        ]
    return message


def _menu(game_id: int, decision: Plan, drafting: Drafter, choice: Choice, picks: Picks) -> Component:
    chosen = drafting.chosen(choice, picks)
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
