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
    taps=hooks_in(plan_taps, game_list, game_views, lobby_taps, notices, orders, turns),
    letters=[
        dms.send_direct_notice,
        dms.send_direct_panel,
        hand_offs.send_hand_off,
        hand_offs.send_last_message,
        hand_offs.send_reminder,
        hand_offs.send_tidy_prompts,
        lobby_message.send_redraw_lobby,
        notices.send_thread_notice,
        notices.send_open_seat,
        notices.send_pause_proposal,
    ],
    timers=[
        autopilots.on_autopilot_due,
        deadlines.on_reminder_due,
        deadlines.on_deadline_due,
        pauses.on_proposal_lapsed,
        pauses.on_pause_over,
        lobbies.on_lobby_idle,
        presence.on_server_gone,
    ],
    listeners=[GamesListener()],
    personal_data=[GamesData()],
)
