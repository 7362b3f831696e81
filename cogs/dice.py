"""/roll and /odds."""

from random import SystemRandom

from discord import app_commands

from bot.chat.commands import Command, command
from bot.dice.screens import odds_chart, rolls
from bot.screens.requests import Request
from bot.screens.screen import Reply, Screen
from rules import notation
from rules.core.model import RefusedError
from rules.registry import MAIN_GAME

_DICE = "Such as 2d6+3, 4d6kh3, 10d6 4+ or 4sf"


@command("Roll any dice", answer="public")
@app_commands.describe(dice=_DICE, private="Show the result only to you")
async def roll(request: Request, dice: str, private: bool = False) -> Reply | None:
    try:
        shown = rolls.roll_reply(notation.roll(dice, SystemRandom()))
    except notation.NotationError as error:
        return rolls.refusal_reply(error)
    return shown if private or not await request.publish(Screen(shown)) else None


@command("Exact chances for a roll or an attack")
@app_commands.describe(
    dice=_DICE,
    shots="An attack's dice",
    armour="The target's defence dice",
    rerolls="Missed shots to roll again",
)
async def odds(
    request: Request,
    dice: str | None = None,
    shots: app_commands.Range[int, 1, 30] | None = None,
    armour: app_commands.Range[int, 0, 30] | None = None,
    rerolls: app_commands.Range[int, 0, 30] = 0,
) -> Reply:
    if dice is not None and shots is None and armour is None:
        try:
            worked_out = await request.host.thinkers.run(notation.odds, dice)
        except notation.NotationError as error:
            return rolls.refusal_reply(error)
        return await odds_chart.of_dice(worked_out)
    if dice is None and shots is not None and armour is not None:
        hits = MAIN_GAME.attack_odds(shots, armour, rerolls)
        return await odds_chart.of_attack(shots, armour, rerolls, hits)
    raise RefusedError("Give either `dice`, such as 2d6, or an attack's `shots` and `armour`.")


COMMANDS: tuple[Command, ...] = (roll, odds)
