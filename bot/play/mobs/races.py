"""A battle fought here on Discord, as a race that fills in its own report."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.play import lobbies, pace, progress
from bot.play.campaigns import battles as fixtures
from bot.play.campaigns import board, endings, schedule
from bot.play.campaigns.campaign import Campaign
from bot.play.host import Caller, Host
from bot.play.loaded import Loaded
from bot.play.mobs import battles
from bot.play.mobs import camp as camps
from bot.play.mobs.camp import Camp
from bot.store import games
from bot.store.database import Reader, Transaction
from bot.store.games import GameRow
from bot.store.mobs import battles as stored
from bot.store.mobs import rosters
from bot.store.mobs.battles import Battle
from rules.core.crews import Crew
from rules.core.model import RefusedError
from rules.core.setup import Outcome

MODE = "brawl"


def settings(campaign: Campaign) -> dict[str, str]:
    return {pace.PACE.key: pace.PACE.chosen(campaign.row.settings).key}
