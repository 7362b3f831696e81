"""/rules."""

from discord import app_commands

from bot.chat.commands import anywhere, command, suggester
from bot.lookup import screens
from bot.screens.requests import Request
from bot.screens.screen import Reply


@anywhere
@command("Look up a rule, a datasheet or a card")
@app_commands.describe(topic="A word such as skid or Dragsta, or an id such as SF-COL-3")
@app_commands.autocomplete(topic=suggester(screens.suggestions))
async def rules(request: Request, topic: app_commands.Range[str, 1, 100]) -> Reply:
    return await screens.answer(request, topic)
