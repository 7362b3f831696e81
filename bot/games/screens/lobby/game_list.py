"""The list of a server's games."""

from bot.games.actions.loaded import Loaded, load
from bot.games.actions.lobby import lobbies
from bot.games.screens import story
from bot.games.screens.buttons import TAKE_SEAT
from bot.games.screens.lobby import terms_text
from bot.games.screens.lobby.buttons import KEEP_OPEN
from bot.games.store import games, owed
from bot.runtime.database import Reader
from bot.runtime.host import Caller, Host
from bot.screens.requests import Tap
from bot.screens.screen import Component, Screen, in_rows
from bot.screens.taps import Action, paged
from bot.screens.text import lines
from rules.core import wording

LIST = Action("games", int)  # page

_A_PAGE = 8


async def listing(host: Host, caller: Caller, page: int) -> Screen:
    db = host.db.read
    mine = {row.id for row in await games.open_for(db, caller.id, or_invited=True)}
    free = await games.with_free_seats(db, caller.server)
    rows = [r for r in await games.open_on(db, caller.server) if r.id in mine or caller.sees(r.channel_id)]
    if not rows:
        return Screen("No game is open on this server. Start one with `/game new` or `/game find`.")
    rows.sort(key=lambda row: (row.id not in mine, row.status != "lobby" and row.id not in free))
    shown, turning = paged(rows, _A_PAGE, LIST, page)
    text, buttons = ["**Games on this server**, yours first"], list[Component]()
    for row in shown:
        loaded = await load(host, db, row.id)
        line = lobby_line(loaded) if row.status == "lobby" else await _game_line(db, loaded)
        text.append(f"{'⭐' if row.id in mine else '▫️'} {line}")
        buttons += offer(loaded, caller)
    return Screen(lines(*text), [*in_rows(buttons, 2), turning])


def lobby_line(loaded: Loaded) -> str:
    free = lobbies.free_seats(loaded)
    seats = f"{wording.counted(free, 'seat')} free" if free else "no seat free"
    if loaded.row.starts_itself and not lobbies.has_enough(loaded):
        seats = "starts when you join"
    return f"**{loaded.row.name}** · {terms_text.brief(loaded)} · hosted by {lobbies.creator_name(loaded)} · {seats}"


async def _game_line(db: Reader, loaded: Loaded) -> str:
    row, owing = loaded.row, {one.user_id for one in await owed.in_game(db, loaded.row.id)}
    waiting = terms_text.names([seat for seat in loaded.seats if seat.user_id in owing][:2])
    state = "paused" if row.status != "playing" else f"waiting for {waiting or 'the computer'}"
    return f"**{row.name}** · {loaded.mode.title} · round {row.round}, {state}, {story.where(loaded)}"


def offer(loaded: Loaded, caller: Caller) -> list[Component]:
    """The button, if any, that this person can use on a listed game."""
    row, seat = loaded.row, loaded.find_seat(caller.id)
    if row.status != "lobby":
        vacant = loaded.on_offer_to(caller.id)
        return [TAKE_SEAT.button(f"Take a seat in {row.name}", row.id, vacant.seat)] if vacant else []
    if seat and not seat.reserved:
        return [KEEP_OPEN.button(f"Show {row.name}", row.id)]
    return (
        [terms_text.join_from_afar(loaded, f"Join {row.name}")] if seat or lobbies.free_seats(loaded) else []
    )


@LIST.handler
async def _page(tap: Tap, page: int) -> None:
    await tap.show(await listing(tap.host, tap.caller, page))
