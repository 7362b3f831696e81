"""What campaigns hand to the bot."""

from bot.campaigns.actions import noticeboard, ranked_games, running_games, schedule
from bot.campaigns.actions.kinds import championship, ladder, linear, narrative
from bot.campaigns.actions.ladder import challenges, idle_players
from bot.campaigns.actions.noticeboard import StandingsMover
from bot.campaigns.actions.players import withdrawals
from bot.campaigns.actions.players.personal_data import CampaignsData
from bot.campaigns.actions.real_tables import club_nights, reported_games
from bot.campaigns.screens import (
    attendance_sheet,
    confirmations,
    fixture_posts,
    forces,
    ladder_home,
    lasting_mob_panel,
    organiser_desk,
    publishing,
    report_form,
    result_posts,
    sign_up_post,
    standings_post,
)
from bot.runtime.wiring import Feature, hooks_in

FEATURE = Feature(
    taps=hooks_in(
        attendance_sheet,
        confirmations,
        fixture_posts,
        forces,
        ladder_home,
        lasting_mob_panel,
        organiser_desk,
        report_form,
        result_posts,
        sign_up_post,
        standings_post,
    ),
    letters=[publishing.send_redraw_post, publishing.send_call_organiser],
    timers=hooks_in(
        challenges,
        club_nights,
        idle_players,
        noticeboard,
        reported_games,
        running_games,
        schedule,
        withdrawals,
    ),
    kinds=[ladder.KIND, championship.KIND, linear.KIND, narrative.KIND],
    listeners=[ranked_games.RANKING, StandingsMover()],
    personal_data=[CampaignsData()],
)
