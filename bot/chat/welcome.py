"""Help, and the two ways from it into a first game."""

from bot.chat import lobby_taps, permissions
from bot.chat.message import Message, lines, reply
from bot.chat.taps import Action, Interaction, Tap, caller_of
from bot.play import lobbies, words
from rules.registry import GAMES, MAIN_GAME

TUTORIAL = Action("tutorial")
FIRST_GAME = Action("first-game")
CREDITS = Action("credits")

_OVERVIEW = """## Speedboss
I run ork racing games by chat. I know the rules, roll the dice and ping you when it is your go. \
The green button is always a sensible move.
**Play** `/game new` opens a lobby. `/turn` reopens what you owe. `/board` shows the field.
**Save time** `/orders` makes small choices for you. `/settings` and `/away` keep deadlines out of your sleep \
and holidays.
**Look up** `/rules` explains a rule, `/odds` gives exact chances, and `/roll` rolls any dice.
**Compete** `/ladder` and `/campaign` keep standings, for games on real tables too. `/team` builds a Grand Prix \
team, and `/mob` a Gorkamorka mob.
**Organise** `/setup`, `/gm` and `/pack`. `/me` exports or deletes your data."""


def overview(*, on_server: bool) -> Message:
    text = lines(_OVERVIEW, "-# Speedboss is unofficial, and is not made or endorsed by Games Workshop.")
    buttons = [TUTORIAL.button("Learn in five minutes", highlight=True), FIRST_GAME.button("Open a lobby")]
    return Message(text, [[*(buttons if on_server else ()), CREDITS.button("Credits")]])


async def start_tutorial(interaction: Interaction) -> None:
    channel_id = await permissions.games_channel(interaction)
    loaded = await lobbies.tutorial(interaction.client.host, caller_of(interaction), channel_id)
    place = f"a thread of {words.channel(channel_id)}"
    await reply(
        interaction, f"Your tutorial, **{loaded.row.name}**, is opening in {place}. I'll ping you there."
    )


@TUTORIAL.handler
async def _tutorial(tap: Tap) -> None:
    await start_tutorial(tap.interaction)


@FIRST_GAME.handler
async def _first_game(tap: Tap) -> None:
    await lobby_taps.new_game(tap.interaction, MAIN_GAME.modes(MAIN_GAME.stock())[0].key, [], {})


@CREDITS.handler
async def _credits(tap: Tap) -> None:
    await tap.reply(lines(*(f"- {game.credit}" for game in GAMES.values())))
