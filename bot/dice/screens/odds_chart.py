"""The reply to /odds, with its chart."""

from bot.dice.screens import odds_text, roll_text
from bot.render.cards.bars import draw_bars
from bot.runtime.painters import paint
from bot.screens.requests import Request
from bot.screens.screen import Attachment, Screen
from rules.notation import NotationError


async def odds(request: Request, dice: str) -> Screen:
    try:
        text, title, bars = await request.host.searchers.run(odds_text.worked_out, dice)
    except NotationError as error:
        return Screen(roll_text.refusal_reply(error))
    if not bars:
        return Screen(text)
    alt = "A bar chart of chances. " + ", ".join(f"{label}: {chance:.1%}" for label, chance in bars)
    return Screen(text, files=[Attachment("odds.png", await paint(lambda: draw_bars(title, bars)), alt)])
