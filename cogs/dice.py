"""/roll and /odds."""

from random import SystemRandom

from bot.screens.requests import Request
from discord import app_commands

from bot.chat.commands import Command
from bot.dice.screens import odds_chart, rolls
from bot.screens.screen import reply, think
from rules import notation
from rules.core.model import RefusedError
from rules.registry import MAIN_GAME

_DICE = "Such as 2d6+3, 4d6kh3, 10d6 4+ or 4sf"


@app_commands.command(description="Roll any dice")
@app_commands.describe(dice=_DICE, private="Show the result only to you")
async def roll(interaction: Request, dice: str, private: bool = False) -> None:
    try:
        await reply(interaction, rolls.roll_reply(notation.roll(dice, SystemRandom())), private=private)
    except notation.NotationError as error:
        await reply(interaction, rolls.refusal_reply(error))


@app_commands.command(description="Exact chances for a roll or an attack")
@app_commands.describe(
    dice=_DICE,
    shots="An attack's dice",
    armour="The target's defence dice",
    rerolls="Missed shots to roll again",
)
async def odds(
    interaction: Request,
    dice: str | None = None,
    shots: app_commands.Range[int, 1, 30] | None = None,
    armour: app_commands.Range[int, 0, 30] | None = None,
    rerolls: app_commands.Range[int, 0, 30] = 0,
) -> None:
    await think(interaction)
    if dice is not None and shots is None and armour is None:
        try:
            worked_out = await interaction.client.host.thinkers.run(notation.odds, dice)
        except notation.NotationError as error:
            await reply(interaction, rolls.refusal_reply(error))
            return
        await reply(interaction, await odds_chart.of_dice(worked_out))
    elif dice is None and shots is not None and armour is not None:
        hits = MAIN_GAME.attack_odds(shots, armour, rerolls)
        await reply(interaction, await odds_chart.of_attack(shots, armour, rerolls, hits))
    else:
        raise RefusedError("Give either `dice`, such as 2d6, or an attack's `shots` and `armour`.")


COMMANDS: tuple[Command, ...] = (roll, odds)
