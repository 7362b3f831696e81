"""What a start waits for, in words and buttons."""

from collections.abc import Sequence

from bot.games.actions.clock import pace
from bot.games.actions.loaded import Loaded
from bot.games.actions.lobby import lobbies, starting, terms
from bot.games.screens.lobby.buttons import AGREE_TO_TERMS, JOIN_ON_TERMS, START_AS_AGREED
from bot.games.store.games import SeatRow
from bot.screens.screen import Button, Component
from rules.core import wording


def names(seats: Sequence[SeatRow]) -> str:
    return wording.listed(wording.plain(seat.name) for seat in seats)


def brief(loaded: Loaded) -> str:
    return f"{loaded.mode.title} · {pace.PACE.chosen(loaded.row.settings).label}"


def changed(loaded: Loaded, doubters: Sequence[SeatRow]) -> list[str]:
    found = {one.setting.key: one for seat in doubters for one in terms.changes(loaded, seat.terms)}
    return [f"- {one.setting.label}: **{one.now.label}** (was {one.was.label})" for one in found.values()]


def join_from_afar(loaded: Loaded, label: str, *, highlight: bool = False) -> Button:
    """Beside `brief`, which gives all the terms only if the rules are the usual ones."""
    seen = terms.checksum(terms.usual(loaded))
    return JOIN_ON_TERMS.button(label, loaded.row.id, seen, highlight=highlight)


def agree_button(loaded: Loaded, doubters: Sequence[SeatRow], now: int) -> Button:
    """With no `doubters`, it only says that someone is there."""
    starts = len(doubters) == 1 and starting.agreeing_starts(loaded, doubters[0].user_id or 0, now)
    label = "Agree and start" if starts else "Agree" if doubters else "I am here"
    return AGREE_TO_TERMS.button(label, loaded.row.id, terms.checksum(terms.current(loaded)), highlight=True)


def way_back(loaded: Loaded) -> list[Component]:
    if lobbies.has_enough(loaded) and terms.changes(loaded, loaded.row.agreed_terms):
        return [START_AS_AGREED.button("Start without the change", loaded.row.id)]
    return []
