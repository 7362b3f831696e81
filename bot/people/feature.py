"""What people's own pages hand to the bot."""

from bot.people import screens
from bot.runtime.wiring import Feature, hooks_in

FEATURE = Feature(taps=hooks_in(screens))
