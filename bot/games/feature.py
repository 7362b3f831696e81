"""What games hand to the bot."""

from bot.games.actions import autopilots, presence
from bot.games.actions.clock import deadlines, pauses
from bot.games.actions.lobby import lobbies
from bot.games.actions.personal_data import GamesData
from bot.games.screens import (
    dms,
    game_list,
    game_views,
    hand_offs,
    leaving,
    lobby_message,
    lobby_taps,
    notices,
    orders,
    turns,
)
from bot.games.screens.decisions import plan_taps
from bot.games.screens.discord_news import GamesListener
from bot.runtime.wiring import Feature, hooks_in

FEATURE = Feature(
    taps=hooks_in(plan_taps, game_list, game_views, leaving, lobby_taps, notices, orders, turns),
    letters=hooks_in(dms, hand_offs, lobby_message, notices),
    timers=hooks_in(autopilots, deadlines, pauses, lobbies, presence),
    listeners=[GamesListener()],
    personal_data=[GamesData()],
)
