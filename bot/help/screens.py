"""The hub: the welcome, `/help`, and the copy that an organiser pins."""

from bot.campaigns.screens import ladder_home
from bot.dice.screens.roll_panel import OPEN_DICE
from bot.games.actions.lobby import shortcuts
from bot.games.screens.lobby import new_game
from bot.help.letters import PinnedHub, Welcome
from bot.runtime import outbox
from bot.runtime.database import Reader
from bot.runtime.host import Caller
from bot.screens.mail import Mail, sender
from bot.screens.requests import Need, Request, Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import lines
from bot.servers.actions import logbook
from bot.servers.screens import channels, printed_form, setup_panel
from bot.servers.store import servers
from rules.registry import GAMES, MAIN_GAME

TUTORIAL = Action("tutorial")
HELP = Action("help")
CREDITS = Action("credits")
PIN_HUB = Action("pin-hub")
# On the help that release 1 posted.
FIRST_GAME = Action("first-game")
ANY_GAME = Action("any-game")

_ABOUT = """## Speedboss
I run ork racing games by chat, a turn at a time. I know the rules, roll the dice and ping you when it is \
your go. The green button is always a sensible move.
I also keep ladders and tournaments, for real tables and other games too."""
_COMMANDS = """**Play** `/game new` opens a lobby, `/game find` waits for an opponent, and `/game list` shows \
what is open.
**In a game** `/turn` reopens what you owe, `/board` shows the field, and `/rules` explains a rule.
**Save time** `/orders` makes small choices for you. `/settings` and `/away` keep deadlines out of your sleep \
and holidays.
**More** `/odds` gives exact chances. `/campaign`, `/team` and `/mob` are for longer contests. `/me` exports or \
deletes your data."""
_FOR_ORGANISERS = """**Organise** `/setup` picks channels and roles, `/campaign desk` lists what waits for you, \
`/gm` referees a game, and `/pack` adds your own content."""
_UNOFFICIAL = "-# Speedboss is unofficial, and is not made or endorsed by Games Workshop."


def _ways_in() -> list[list[Component]]:
    return [
        [TUTORIAL.button("Learn in five minutes", highlight=True)],
        [new_game.PLAY.button("Play"), new_game.FIND.button("Find an opponent")],
        [ladder_home.HOME.button("Ladder"), OPEN_DICE.button("Roll")],
    ]


def _public_hub() -> Screen:
    *first, last = _ways_in()
    text = lines(_ABOUT, "-# Nothing needs setting up. Organisers find their tools under Help.", _UNOFFICIAL)
    return Screen(text, [*first, [*last, HELP.button("Help")]])


async def _tools(db: Reader, caller: Caller) -> list[Component]:
    if caller.guild_id is None or not await logbook.is_organiser(db, caller):
        return []
    return [
        setup_panel.OPEN_SETUP.button("Set-up"),
        PIN_HUB.button("Pin the hub here"),
        printed_form.OPEN_PRINTED.button("Printed values"),
    ]


async def private_hub(db: Reader, caller: Caller) -> Screen:
    more: list[Component] = [HELP.button("Commands"), CREDITS.button("Credits")]
    if caller.guild_id is None:
        text = lines(_ABOUT, "-# To play, use `/help` on a server.", _UNOFFICIAL)
        return Screen(text, [[OPEN_DICE.button("Roll"), *more]])
    return Screen(lines(_ABOUT, _UNOFFICIAL), [*_ways_in(), more, await _tools(db, caller)])


@sender(Welcome)
async def send_welcome(mail: Mail, letter: Welcome) -> None:
    if channel_id := mail.chat.channel_to_greet(mail.envelope.address):
        await mail.chat.send(channel_id, _public_hub(), mail.envelope.id)


@sender(PinnedHub)
async def send_pinned_hub(mail: Mail, letter: PinnedHub) -> None:
    await mail.chat.pin(await mail.send(_public_hub()))


async def start_tutorial(request: Request) -> None:
    channel_id = await channels.games_channel(request)
    await request.reply(new_game.started(await shortcuts.tutorial(request.host, request.caller, channel_id)))


@TUTORIAL.handler
async def _tutorial(tap: Tap) -> None:
    await start_tutorial(tap)


@HELP.handler
async def _help(tap: Tap) -> None:
    tools = await _tools(tap.host.db.read, tap.caller)
    await tap.reply(Screen(lines(_COMMANDS, _FOR_ORGANISERS if tools else None), [tools]))


@PIN_HUB.handler
async def _pin_hub(tap: Tap) -> None:
    await logbook.require_organiser(tap.host.db.read, tap.caller)
    tap.require(tap.parent_channel, Need.LOG)
    async with tap.host.db.write() as tx:
        await servers.ensure(tx, tap.caller.server)
        await outbox.post(tx, tap.caller.server, outbox.channel_lane(tap.parent_channel), PinnedHub())
    await tap.reply(
        "The hub is posted, and its buttons work for good. If I lack **Pin Messages**, pin it by hand."
    )


@FIRST_GAME.handler
async def _first_game(tap: Tap) -> None:
    await tap.reply(await new_game.open_lobby(tap, MAIN_GAME.modes(MAIN_GAME.stock())[0].key, [], {}))


@ANY_GAME.handler
async def _any_game(tap: Tap) -> None:
    await tap.reply(await new_game.open_lobby(tap, tap.picked, [], {}))


@CREDITS.handler
async def _credits(tap: Tap) -> None:
    await tap.reply(lines(*(f"- {game.credit}" for game in GAMES.values())))
