"""What screens hand to the bot."""

from bot.runtime.wiring import Feature, hooks_in
from bot.screens import forms

FEATURE = Feature(
    taps=hooks_in(forms),
)
