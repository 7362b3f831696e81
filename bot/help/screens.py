"""Help, and the ways from it into a first game."""

from bot.games.actions.clock import pace
from bot.games.actions.lobby import lobbies
from bot.games.screens import lobby_taps
from bot.runtime.database import Reader
from bot.screens import markup
from bot.screens.requests import Request, Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import lines
from bot.servers.screens import channels
from rules.core.engine.decisions import Option
from rules.registry import GAMES, MAIN_GAME

TUTORIAL = Action("tutorial")
FIRST_GAME = Action("first-game")
ANY_GAME = Action("any-game")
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


async def overview(db: Reader, guild_id: int | None) -> Screen:
    text = lines(_OVERVIEW, "-# Speedboss is unofficial, and is not made or endorsed by Games Workshop.")
    if guild_id is None:
        return Screen(lines(text, "-# To play, use `/help` on a server."), [[CREDITS.button("Credits")]])
    modes = [
        Option(key=mode.key, label=f"{mode.title} · {pace.usual_length(game, held, mode)}", detail=mode.blurb)
        for game, held, mode in await lobbies.modes(db, guild_id)
        if mode.listed
    ]
    buttons: list[Component] = [
        TUTORIAL.button("Learn in five minutes", highlight=True),
        FIRST_GAME.button("Open a lobby"),
        CREDITS.button("Credits"),
    ]
    return Screen(text, [buttons, [ANY_GAME.menu("Or pick from all the games", modes)]])


async def start_tutorial(request: Request) -> None:
    channel_id = await channels.games_channel(request)
    loaded = await lobbies.tutorial(request.host, request.caller, channel_id)
    place = f"a thread of {markup.channel(channel_id)}"
    await request.reply(f"Your tutorial, **{loaded.row.name}**, is opening in {place}. I'll ping you there.")


@TUTORIAL.handler
async def _tutorial(tap: Tap) -> None:
    await start_tutorial(tap)


@FIRST_GAME.handler
async def _first_game(tap: Tap) -> None:
    await lobby_taps.new_game(tap, MAIN_GAME.modes(MAIN_GAME.stock())[0].key, [], {})


@ANY_GAME.handler
async def _any_game(tap: Tap) -> None:
    await lobby_taps.new_game(tap, tap.picked, [], {})


@CREDITS.handler
async def _credits(tap: Tap) -> None:
    await tap.reply(lines(*(f"- {game.credit}" for game in GAMES.values())))
