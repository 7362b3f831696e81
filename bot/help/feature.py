"""What help hands to the bot."""

from bot.help import screens
from bot.help.arrivals import Arrivals
from bot.runtime.wiring import Feature, hooks_in

FEATURE = Feature(
    taps=hooks_in(screens), letters=[screens.send_welcome, screens.send_pinned_hub], listeners=[Arrivals()]
)
