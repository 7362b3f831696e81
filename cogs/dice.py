"""/roll and /odds."""

from discord import app_commands

from bot.chat.commands import Command, anywhere, command, suggester
from bot.dice import actions
from bot.dice.screens import odds_chart, roll_panel
from bot.screens.requests import Request
from bot.screens.screen import Reply
from rules.core.model import RefusedError
from rules.core.spelling import folded

_own_rolls = suggester(roll_panel.suggestions)


@anywhere
@command("Roll any dice", answer="public")
@app_commands.describe(
    dice=f"{roll_panel.EXAMPLES}, or a saved roll's name",
    private="Show the result only to you",
    save="Keep this roll under a name, for you, on every server",
)
@app_commands.autocomplete(dice=_own_rolls)
async def roll(request: Request, dice: str, private: bool = False, save: str | None = None) -> None:
    await roll_panel.roll_and_save(request, dice, save, private=private, by_name=False)


@anywhere
@command("Exact chances for a roll or an attack")
@app_commands.describe(
    dice=f"{roll_panel.EXAMPLES}, or a saved roll's name",
    shots="An attack's dice",
    armour="The target's defence dice",
    rerolls="Missed shots to roll again",
)
@app_commands.autocomplete(dice=_own_rolls)
async def odds(
    request: Request,
    dice: str | None = None,
    shots: app_commands.Range[int, 1, 30] | None = None,
    armour: app_commands.Range[int, 0, 30] | None = None,
    rerolls: app_commands.Range[int, 0, 30] = 0,
) -> Reply:
    if dice is None and shots is not None and armour is not None:
        return await odds_chart.odds(request, f"{shots}sf reroll {rerolls} vs {armour}sf")
    if dice is None or shots is not None or armour is not None or rerolls:
        raise RefusedError(
            "Give either `dice` alone, such as 2d6 or 4sf reroll 2 vs 2sf, or an attack's `shots` and `armour`."
        )
    if folded(dice) in actions.PANEL_WORDS:
        return await roll_panel.panel(request)
    return await odds_chart.odds(request, await actions.meant(request.host.db.read, request.caller.id, dice))


COMMANDS: tuple[Command, ...] = (roll, odds)
