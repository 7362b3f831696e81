"""What campaigns hand to the bot."""

from bot.campaigns.actions import held_posts, noticeboard, ranked_games, replays, running_games, schedule
from bot.campaigns.actions.kinds import championship, knockout, ladder, linear, narrative, swiss
from bot.campaigns.actions.ladder import challenges, idle_players
from bot.campaigns.actions.players import withdrawals
from bot.campaigns.actions.players.personal_data import CampaignsData
from bot.campaigns.actions.real_tables import club_nights, reported_games
from bot.campaigns.actions.tournaments import pairings
from bot.campaigns.screens import (
    amendment_prompts,
    attendance_sheet,
    bracket_post,
    confirmations,
    fixture_posts,
    forces,
    ladder_home,
    lasting_mob_panel,
    organiser_desk,
    publishing,
    report_form,
    result_posts,
    role_picker,
    sign_up_post,
    standings_post,
)
from bot.runtime.wiring import Feature, hooks_in

FEATURE = Feature(
    taps=hooks_in(
        amendment_prompts,
        attendance_sheet,
        bracket_post,
        confirmations,
        fixture_posts,
        forces,
        ladder_home,
        lasting_mob_panel,
        organiser_desk,
        report_form,
        result_posts,
        role_picker,
        sign_up_post,
        standings_post,
    ),
    letters=hooks_in(publishing, role_picker),
    timers=hooks_in(
        challenges,
        club_nights,
        held_posts,
        idle_players,
        noticeboard,
        pairings,
        replays,
        reported_games,
        running_games,
        schedule,
        withdrawals,
    ),
    kinds=[ladder.KIND, championship.KIND, swiss.KIND, knockout.KIND, linear.KIND, narrative.KIND],
    listeners=[ranked_games.RANKING, held_posts.ChannelNews()],
    personal_data=[CampaignsData()],
)
