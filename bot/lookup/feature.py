"""What looking up rules hands to the bot."""

from bot.lookup import screens
from bot.runtime.wiring import Feature, hooks_in

FEATURE = Feature(taps=hooks_in(screens))
