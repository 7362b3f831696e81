"""Messages about a game from outside its rules: open seats, pauses, and having nowhere to post."""

from bot.games.actions import seats
from bot.games.actions.clock import pauses
from bot.games.actions.loaded import load
from bot.games.letters import OpenSeat, PauseProposal, ThreadNotice
from bot.games.screens import story, threads
from bot.games.screens.buttons import TAKE_SEAT
from bot.screens import markup
from bot.screens.mail import Mail, sender
from bot.screens.requests import Tap
from bot.screens.screen import Screen
from bot.screens.taps import Action
from rules.core.model import SEAT_LETTERS

AGREE = Action("agree", int, int)  # 1 to pause, 0 to resume


@sender(ThreadNotice)
async def send_thread_notice(mail: Mail, letter: ThreadNotice) -> None:
    loaded = await story.addressed(mail)
    await threads.say(mail, loaded, Screen(markup.shown(letter.text)), mail.envelope.id)


@sender(OpenSeat)
async def send_open_seat(mail: Mail, letter: OpenSeat) -> None:
    loaded = await load(mail.host, mail.host.db.read, letter.game)
    seat, role = loaded.seats[letter.seat], letter.role
    game = f"**{loaded.row.name}** ({loaded.mode.title}, round {loaded.row.round}) in {story.where(loaded)}"
    if seat.heir_id:
        text = f"🪑 {markup.mention(seat.heir_id)}, {loaded.names[seat.seat]} asks you to take their seat in {game}."
    else:
        text = f"🪑 Seat {SEAT_LETTERS[seat.seat]} is free in {game}. {markup.role(role) if role else ''}"
    if (seat.heir_id or seat.vacant) and not loaded.row.ended:
        take = TAKE_SEAT.button("Take the seat", loaded.row.id, seat.seat, highlight=True)
        pings = [seat.heir_id] if seat.heir_id else []
        message = Screen(text, [[take]], pings=pings, role_pings=[role] if role else [])
        await mail.chat.send(mail.envelope.address, message, mail.envelope.id)


@TAKE_SEAT.handler
async def _take_seat(tap: Tap, game_id: int, seat: int) -> None:
    loaded = await seats.take(tap.host, tap.caller, game_id, seat)
    if tap.is_public:
        await tap.edit(f"🪑 {loaded.names[seat]} took seat {SEAT_LETTERS[seat]} in {story.where(loaded)}.")
    welcome = f"The seat is yours. Go to {story.where(loaded)}, and use `/game recap` to catch up."
    if not loaded.row.campaign_id or not loaded.game.board:
        await tap.show(welcome)
    elif loaded.seats[seat].first_user_id == tap.caller.id:
        await tap.show(f"{welcome} Leaving it was a loss in the standings, and that stands even if you win.")
    else:
        await tap.show(f"{welcome} As a substitute, you gain and lose nothing in the standings.")


@sender(PauseProposal)
async def send_pause_proposal(mail: Mail, letter: PauseProposal) -> None:
    loaded = await story.addressed(mail)
    pause = letter.pause
    others = [seat.user_id for seat in loaded.players if seat.user_id and not seat.agrees]
    text = (
        f"**{loaded.row.name}** · {loaded.names[letter.seat]} asks to {'pause' if pause else 'resume'}. "
        f"It happens once everyone agrees: {' '.join(map(markup.mention, others))}"
    )
    button = AGREE.button(f"Agree to {'pause' if pause else 'resume'}", loaded.row.id, pause)
    await threads.say(mail, loaded, Screen(text, [[button]], pings=others), mail.envelope.id)


@AGREE.handler
async def _agree(tap: Tap, game_id: int, pause: int) -> None:
    if await pauses.second(tap.host, tap.caller, game_id, pause=bool(pause)) == "agreed":
        await tap.edit(f"Everyone agreed to {'pause' if pause else 'resume'}.")
    else:
        await tap.reply("You have agreed. It happens once the others do.")
