"""What help hands to the bot."""

from bot.help import screens
from bot.runtime.wiring import Feature, hooks_in

FEATURE = Feature(taps=hooks_in(screens))
