"""What games hand to the bot."""

from bot.games.actions import autopilots, presence
from bot.games.actions.clock import deadlines, pauses
from bot.games.actions.lobby import visibility
from bot.games.actions.personal_data import GamesData
from bot.games.screens import (
    dms,
    game_views,
    hand_offs,
    leaving,
    lessons,
    notices,
    orders,
    replay_panel,
    turns,
)
from bot.games.screens.decisions import plan_taps
from bot.games.screens.discord_news import GamesListener
from bot.games.screens.lobby import calls, game_list, message, new_game, option_panels, taps
from bot.runtime.wiring import Feature, hooks_in

FEATURE = Feature(
    taps=hooks_in(plan_taps, game_views, leaving, lessons, replay_panel, notices, orders, turns)
    + hooks_in(game_list, new_game, option_panels, taps),
    letters=hooks_in(dms, hand_offs, message, calls, notices),
    timers=hooks_in(autopilots, deadlines, pauses, visibility, presence),
    listeners=[GamesListener()],
    personal_data=[GamesData()],
)
