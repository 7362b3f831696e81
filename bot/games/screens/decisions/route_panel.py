"""Draws *steer* and *place* decisions: a few numbered suggestions, each with its own button."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.games.actions import advice, jobs
from bot.games.actions.loaded import Loaded
from bot.games.screens import pictures
from bot.games.screens.buttons import ANSWER, DRAFT
from bot.runtime.host import Host
from bot.runtime.workers import ADVICE
from bot.screens.screen import Button, Component, Screen, Section
from bot.screens.text import lines
from rules.core.board.planner import FIRST_SUGGESTIONS, Suggestion
from rules.core.engine.decisions import Place, Steer
from rules.core.engine.events import Event

_DRAFT = re.compile(r"(t?)([1-9]?)(?:=(.*))?", re.DOTALL)


@dataclass(frozen=True)
class RouteDraft:
    """Where a panel is. It is written "1", "t5", "=long" or "1=long"."""

    number: int | None = 1
    """A suggestion on the page that is open. None while the builder is."""
    built: str = ""
    """The player's own route, which is kept while they look at the suggestions."""
    shaded: bool = False
    """Whether the picture shows the threats."""

    @classmethod
    def read(cls, text: str | None) -> Self:
        if not text or not (parts := _DRAFT.fullmatch(text)):
            return cls()
        return cls(int(parts[2]) if parts[2] else None, parts[3] or "", bool(parts[1]))

    def __str__(self) -> str:
        own = f"={self.built}" if self.built or self.number is None else ""
        return f"{'t' if self.shaded else ''}{self.number or ''}{own}"


def threats_button(game_id: int, decision: Steer | Place, draft: RouteDraft) -> Button:
    label = "No threats" if draft.shaded else "Threats"
    return DRAFT.button(label, game_id, decision.id, replace(draft, shaded=not draft.shaded))


def _key(loaded: Loaded, decision: Steer | Place) -> tuple[int, int, int]:
    # A decision outlasts a third player's concession, which clears their vehicles away.
    return loaded.row.id, decision.id, len(loaded.state.conceded)


def known(host: Host, loaded: Loaded, decision: Steer | Place) -> list[Suggestion]:
    """The suggestions, if a search for them is remembered."""
    return host.suggestions.get(_key(loaded, decision), [])


async def panel(
    host: Host,
    loaded: Loaded,
    decision: Steer | Place,
    draft: RouteDraft,
    recent: Sequence[Event] = (),
) -> Screen:
    """The moves among the `recent` events are traced too. Raises `OverBudgetError`."""
    game_id, number = loaded.row.id, draft.number or 1
    offered, files = await pictures.advised(
        host,
        loaded,
        decision.seat,
        advice.routes,
        decision,
        known(host, loaded, decision),
        number=number,
        shaded=draft.shaded,
        recent=recent,
    )
    host.suggestions[_key(loaded, decision)] = offered
    page, steers = advice.page_of(offered, number), isinstance(decision, Steer)
    row: list[Component] = []
    if 1 not in page:
        label = "First routes" if steers else "First spots"
        row.append(DRAFT.button(label, game_id, decision.id, replace(draft, number=1), highlight=True))
    elif len(offered) > len(page):
        more = replace(draft, number=FIRST_SUGGESTIONS + 1)
        row.append(DRAFT.button("More routes" if steers else "More spots", game_id, decision.id, more))
    if steers:
        row.append(threats_button(game_id, decision, draft))
    row.append(
        DRAFT.button("Build" if steers else "Own spot", game_id, decision.id, replace(draft, number=None))
    )
    return Screen("", [row], files, sections=[_section(game_id, decision, *one) for one in page.items()])


def fills_a_phone(screen: Screen) -> bool:
    """Whether one more button would start a row that a phone has no room for."""
    return len(screen.sections) == FIRST_SUGGESTIONS and len(screen.rows[-1]) > 2


def _section(game_id: int, decision: Steer | Place, number: int, route: Suggestion) -> Section:
    reckless = bool(route.prospect and route.prospect.reckless)
    go = ANSWER.button(
        f"Go {number}", game_id, decision.id, route.answer, highlight=number == 1, danger=reckless
    )
    return Section(lines(f"**{number}. {route.label}**", f"-# {route.detail}" if route.detail else None), go)


async def locked(host: Host, loaded: Loaded, decision: Steer | Place) -> tuple[str, str]:
    """A secret answer in words, for its owner, and the draft that opens it again."""
    answer = decision.answer or ""
    for number, one in enumerate(known(host, loaded, decision), 1):
        if one.answer == answer:
            return f"**{number}. {one.label}** · {one.detail}", str(RouteDraft(number))
    said = await jobs.on_view(host, loaded, decision.seat, ADVICE, advice.described, decision, answer)
    return lines(*said), str(RouteDraft(None, answer))
