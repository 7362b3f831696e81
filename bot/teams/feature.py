"""What teams hand to the bot."""

from bot.games.actions.stakes import OwnTeams
from bot.runtime.wiring import Feature, hooks_in
from bot.teams import screens, store
from bot.teams.actions import season

FEATURE = Feature(
    taps=hooks_in(screens),
    kinds=[season.KIND],
    listeners=[OwnTeams(store.own)],
)
