"""What dice hand to the bot."""

from bot.dice.actions import RollsData
from bot.dice.screens import damage_cards, roll_panel, roll_taps
from bot.runtime.wiring import Feature, hooks_in

FEATURE = Feature(taps=hooks_in(roll_taps, roll_panel, damage_cards), personal_data=[RollsData()])
