"""The list of a server's games."""

from bot.games.actions.loaded import load
from bot.games.screens.buttons import TAKE_SEAT
from bot.games.store import games, owed
from bot.runtime.host import Caller, Host
from bot.screens import markup
from bot.screens.requests import Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action, page_buttons
from bot.screens.text import lines
from rules.core import wording

LIST = Action("games", int)  # page

_A_PAGE = 8


async def listing(host: Host, caller: Caller, page: int) -> Screen:
    db = host.db.read
    mine = {row.id for row in await games.open_for(db, caller.id)}
    free = await games.with_free_seats(db, caller.server)
    rows = [r for r in await games.open_on(db, caller.server) if r.id in mine or caller.sees(r.channel_id)]
    if not rows:
        return Screen("No game is open on this server. Start one with `/game new`.")
    rows.sort(key=lambda row: (row.id not in mine, row.status != "lobby" and row.id not in free))
    count = -(-len(rows) // _A_PAGE)
    page = min(page, count - 1)
    text, buttons = ["**Games on this server**, yours first"], list[Component]()
    for listed in rows[page * _A_PAGE :][:_A_PAGE]:
        loaded = await load(host, db, listed.id)
        row = loaded.row
        if row.status == "lobby":
            news = f"lobby in {markup.channel(row.channel_id)}"
        else:
            waiting = wording.listed(
                [markup.mention(one.user_id) for one in await owed.in_game(db, row.id)][:3]
            )
            state = "paused" if row.status != "playing" else f"waiting for {waiting or 'the computer'}"
            news = f"round {row.round}, {state}, {markup.channel(row.thread_id or row.channel_id)}"
        text.append(f"{'⭐' if row.id in mine else '▫️'} **{row.name}** · {loaded.mode.title} · {news}")
        if vacant := loaded.on_offer_to(caller.id):
            buttons.append(TAKE_SEAT.button(f"Take a seat in {row.name}", row.id, vacant.seat))
    return Screen(lines(*text), [buttons[:4], buttons[4:], page_buttons(LIST, page, count)])


@LIST.handler
async def _page(tap: Tap, page: int) -> None:
    await tap.show(await listing(tap.host, tap.caller, page))
