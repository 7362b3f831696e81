"""What mobs hand to the bot."""

from bot.mobs.actions import mob_kind
from bot.mobs.actions.personal_data import MobsData
from bot.mobs.screens import (
    battle_post,
    campaign_pages,
    captive_list,
    crew_panel,
    gear_panels,
    mob_desk,
    report_panel,
    roster_panel,
)
from bot.runtime.wiring import Feature, hooks_in

FEATURE = Feature(
    taps=hooks_in(
        battle_post,
        campaign_pages,
        captive_list,
        crew_panel,
        gear_panels,
        mob_desk,
        report_panel,
        roster_panel,
    ),
    letters=[captive_list.send_ransom_offer],
    kinds=[mob_kind.KIND],
    personal_data=[MobsData()],
)
