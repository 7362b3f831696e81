"""A lobby's options and picks: the bot's own, and the game's."""

from dataclasses import replace

from bot.play import logbook, pace, stakes, words
from bot.play.host import Caller, Host
from bot.play.loaded import Loaded, load
from bot.play.stakes import Stake
from bot.store import servers, teams
from bot.store.database import Reader
from rules.core.decisions import Option
from rules.core.model import Seat
from rules.core.setup import OFF, ON, WHOLE_MOB, Entrant, Setting, Setup, settled, switch

RANKED = switch("ranked", "Ranked", "Counts on this server's ladder, if every player is on it.", on=True)
COMPUTER = Setting(
    "computer",
    "Computer players",
    "How well the computer seats play.",
    (
        Option(key="steady", label="Steady", detail="Sensible, and good for a first game"),
        Option(key="sharp", label="Sharp", detail="Looks ahead and plays to win"),
    ),
    "steady",
)


def settings(loaded: Loaded) -> list[Setting]:
    row = loaded.row
    offered = [pace.PACE]
    if not row.campaign_id:
        offered.append(RANKED)
    if any(seat.autopilot for seat in loaded.seats) and "sharp" in loaded.game.autopilots:
        offered.append(COMPUTER)
    slow_crowd = len(loaded.seats) > 2 and pace.seconds(row.settings) != pace.LIVE
    for setting in loaded.game.table_settings(row.mode, loaded.content):
        offered.append(replace(setting, default=ON) if slow_crowd and setting.key == WHOLE_MOB else setting)
    return offered


def values(loaded: Loaded) -> dict[str, str]:
    return settled(settings(loaded), loaded.row.settings)


def unusual(loaded: Loaded) -> list[str]:
    """The game's settings that are not the usual ones, in words."""
    chosen = values(loaded) if loaded.row.status == "lobby" else loaded.row.settings
    return [
        f"{'House rule · ' if setting.house else ''}{setting.label}: {setting.chosen(chosen).label}"
        for setting in loaded.game.table_settings(loaded.row.mode, loaded.content)
        if setting.chosen(chosen).key != setting.default
    ]


async def setup(db: Reader, loaded: Loaded) -> tuple[Setup, Stake]:
    """The game as it would start now."""
    chosen = values(loaded)
    stake = await stakes.stake(db, loaded.row, loaded.seats, friendly=chosen.get(RANKED.key) == OFF)
    entrants = []
    for seat in loaded.seats:
        brought = stake.entrants.get(seat.user_id or 0, Entrant())
        team = brought.team or await teams.own(db, loaded.row.guild_id, seat.user_id, loaded.game.key)
        entrants.append(brought.model_copy(update={"picks": seat.picks | brought.picks, "team": team}))
    return Setup(mode=loaded.row.mode, entrants=entrants, settings=chosen), stake


def picks(loaded: Loaded, game_setup: Setup, seat: Seat) -> dict[str, str]:
    offered = loaded.game.seat_settings(game_setup, seat, loaded.content)
    return settled(offered, game_setup.entrants[seat].picks)


async def keep_house_rules(host: Host, caller: Caller, game_id: int) -> None:
    """Make the house rules chosen in a lobby its server's default."""
    async with host.db.write() as tx:
        await logbook.require_organiser(tx, caller)
        loaded = await load(host, tx, game_id, caller)
        server = await servers.get(tx, caller.server)
        chosen = [
            setting for setting in settings(loaded) if setting.house and setting.key in loaded.row.settings
        ]
        server.house_rules |= settled(chosen, loaded.row.settings)
        await servers.save(tx, server)
        rules = "; ".join(f"{s.label}: {s.chosen(server.house_rules).label}" for s in chosen) or "no change"
        await logbook.log(tx, server.id, f"{words.mention(caller.id)} set the default house rules ({rules}).")
