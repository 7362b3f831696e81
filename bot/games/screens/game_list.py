"""The list of a server's games, and the question before leaving one."""

from bot.games.actions import seats
from bot.games.actions.loaded import Loaded, load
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
RESIGN = Action("resign", int)
OFFER_SEAT = Action("offer-seat", int)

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


def _confirm(loaded: Loaded, caller: Caller, question: str, action: Action, label: str) -> Screen:
    loaded.seat_of(caller.id)
    loaded.require_under_way()
    if not loaded.game.board:
        question = f"Have an autopilot make the rest of your choices in **{loaded.row.name}**?"
        return Screen(question, [[OFFER_SEAT.button("Choose for me", loaded.row.id, highlight=True)]])
    ranked = " It counts as a loss in the standings." if loaded.row.campaign_id else ""
    return Screen(question + ranked, [[action.button(label, loaded.row.id, highlight=True)]])


def confirm_resigning(loaded: Loaded, caller: Caller) -> Screen:
    question = f"Resign from **{loaded.row.name}**? Your vehicles leave the board and you cannot win."
    return _confirm(loaded, caller, question, RESIGN, "Resign")


def confirm_leaving(loaded: Loaded, caller: Caller) -> Screen:
    question = f"Leave **{loaded.row.name}**? An autopilot keeps your seat until someone takes it."
    return _confirm(loaded, caller, question, OFFER_SEAT, "Offer my seat")


@RESIGN.handler
async def _resign(tap: Tap, game_id: int) -> None:
    await seats.resign(tap.host, tap.caller, game_id)
    await tap.show("You have resigned.")


@OFFER_SEAT.handler
async def _offer_seat(tap: Tap, game_id: int) -> None:
    await seats.swap(tap.host, tap.caller, game_id, None)
    await tap.show("You have left the game.")
