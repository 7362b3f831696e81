"""The reply to /odds, with its chart."""

from bot.dice.screens import odds_text, roll_text
from bot.render.cards.bars import draw_bars
from bot.runtime.workers import ADVICE
from bot.screens.pictures import drawn
from bot.screens.requests import Request
from bot.screens.screen import Screen
from rules.notation import NotationError


async def odds(request: Request, dice: str) -> Screen:
    host, owner = request.host, request.caller.owner
    try:
        text, title, bars = await host.workers.run(owner, ADVICE, odds_text.worked_out, dice)
    except NotationError as error:
        return Screen(roll_text.refusal_reply(error))
    if not bars:
        return Screen(text)
    alt = "A bar chart of chances. " + ", ".join(f"{label}: {chance:.1%}" for label, chance in bars)
    return Screen(text, files=[await drawn(host, owner, "odds.png", alt, draw_bars, title, bars)])
