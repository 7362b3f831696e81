"""A lobby's options and picks: the bot's own, and the game's."""

from collections.abc import Mapping
from dataclasses import replace

from bot.games.actions import stakes
from bot.games.actions.clock import pace
from bot.games.actions.loaded import Loaded, changing
from bot.games.actions.stakes import OwnTeams, Stake
from bot.runtime.database import Reader
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Mention, sentence
from bot.servers.actions import logbook
from bot.servers.store import servers
from rules.core.engine.decisions import Option
from rules.core.engine.setup import (
    AS_PRINTED,
    COMPUTER,
    OFF,
    ON,
    Entrant,
    Setting,
    Setup,
    on_offer,
    settled,
    switch,
)
from rules.core.model import Seat

RANKED = switch(
    "ranked", "Ranked", "Counts on the ladder, if every player is on it and it has deadlines.", on=True
)
AS_PRINTED_BY_DEFAULT = replace(AS_PRINTED, about="Its lobbies open with every optional house rule off.")
"""Among the settings of every campaign."""


def settings(loaded: Loaded) -> list[Setting]:
    return on_offer(every_setting(loaded), loaded.row.settings)


def every_setting(loaded: Loaded) -> list[Setting]:
    row = loaded.row
    offered = [pace.COUNTING_PACE] if row.campaign_id else [pace.PACE, RANKED]
    can_vary = all(level.key in loaded.game.autopilots for level in COMPUTER.options)
    if any(seat.autopilot for seat in loaded.seats) and can_vary:
        offered.append(COMPUTER)
    slow_crowd = len(loaded.seats) > 2 and not pace.is_live(row.settings)
    for setting in loaded.game.table_options(row.mode, loaded.content):
        offered.append(replace(setting, default=ON) if slow_crowd and setting.for_slow_crowds else setting)
    return offered


def ladder_setting(ladders: tuple[Option, ...]) -> Setting:
    return Setting(
        stakes.LADDER_KEY, "Ladder", "A game counts on one ladder at most.", ladders, ladders[0].key
    )


def values(loaded: Loaded) -> dict[str, str]:
    return settled(settings(loaded), loaded.row.settings)


async def opening(db: Reader, loaded: Loaded, given: Mapping[str, str]) -> dict[str, str]:
    """A new lobby's options: those `given`, over its campaign's default and its server's."""
    row = loaded.row
    defaults = (await servers.get(db, row.guild_id)).house_rules | await stakes.ranking(db).defaults(db, row)
    offered = loaded.game.table_settings(row.mode, loaded.content)
    if any(given.get(setting.key) in setting.departs for setting in offered):
        # What a fixture or a rematch asks for is not overruled by a default.
        defaults.pop(AS_PRINTED.key, None)
    endless = row.campaign_id and pace.seconds(given) is None
    return defaults | dict(given) | ({pace.PACE.key: pace.SLOWEST} if endless else {})


async def choose(db: Reader, loaded: Loaded, caller: Caller, key: str, value: str) -> None:
    """Set an option, if the caller may change it and every other that would change with it."""
    before, after = values(loaded), settled(every_setting(loaded), loaded.row.settings | {key: value})
    for changed in {key, *(one for one in after if after[one] != before[one])}:
        await stakes.ranking(db).require_may_set(db, loaded.row, caller, changed)
    loaded.row.settings[key] = value


def unusual(loaded: Loaded) -> list[str]:
    """The game's settings that are not the usual ones, in words."""
    chosen = values(loaded) if loaded.row.status == "lobby" else loaded.row.settings
    told = []
    for setting in on_offer(loaded.game.table_settings(loaded.row.mode, loaded.content), chosen):
        option = setting.chosen(chosen)
        ours = setting.house and (option.key in setting.departs or not setting.departs)
        if option.key != setting.default:
            told.append(f"{'House rule · ' if ours else ''}{setting.label}: {option.label}")
    return told


def departures(loaded: Loaded, game_setup: Setup) -> str | None:
    """One line with every way in which the game differs from print, defaults included."""
    found = loaded.game.departures(game_setup, loaded.content)
    if AS_PRINTED.agreed(game_setup.settings):
        return f"📖 As printed, except: {'; '.join(found)}." if found else "📖 As printed."
    return f"📖 Not as printed: {'; '.join(found)}." if found else None


async def setup(db: Reader, loaded: Loaded) -> tuple[Setup, Stake]:
    """The game as it would start now."""
    chosen = values(loaded)
    # An open lobby can start without those for whom it keeps a seat.
    counted = [seat for seat in loaded.seats if loaded.row.campaign_id or not seat.reserved]
    stake = await stakes.ranking(db).stake(db, loaded.row, counted, chosen.get(RANKED.key) == OFF)
    if pace.seconds(chosen) is None and (stake.campaign_id or stake.entrants):
        stake = Stake(None, "Not ranked: it has no deadlines.")
    entrants = []
    for seat in loaded.seats:
        brought = stake.entrants.get(seat.user_id or 0, Entrant())
        team = brought.team or await db.wiring[OwnTeams][OwnTeams.key].find(
            db, loaded.row.guild_id, seat.user_id, loaded.game.key
        )
        entrants.append(brought.model_copy(update={"picks": seat.picks | brought.picks, "team": team}))
    return Setup(mode=loaded.row.mode, entrants=entrants, settings=chosen), stake


def picks(loaded: Loaded, game_setup: Setup, seat: Seat) -> dict[str, str]:
    offered = loaded.game.seat_settings(game_setup, seat, loaded.content)
    return settled(offered, game_setup.entrants[seat].picks)


async def keep_house_rules(host: Host, caller: Caller, game_id: int) -> None:
    """Make the house rules chosen in a lobby its server's default."""
    async with changing(host, caller, game_id) as (tx, loaded):
        await logbook.require_organiser(tx, caller)
        server = await servers.get(tx, caller.server)
        chosen = [
            setting
            for setting in settings(loaded)
            if (setting.house or setting.key == AS_PRINTED.key) and setting.key in loaded.row.settings
        ]
        server.house_rules |= settled(chosen, loaded.row.settings)
        await servers.save(tx, server)
        rules = "; ".join(f"{s.label}: {s.chosen(server.house_rules).label}" for s in chosen) or "no change"
        entry = sentence(
            "{who} set the default house rules ({rules}).",
            who=Mention(user=caller.id, name=caller.name),
            rules=rules,
        )
        await logbook.log(tx, server.id, entry)
