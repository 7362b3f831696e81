"""The terms of a game that counts: its pace, its rules and that it counts. Each player agrees to them."""

import zlib
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from bot.games.actions.clock import pace
from bot.games.actions.loaded import Loaded
from bot.games.actions.lobby import options
from bot.games.actions.stakes import ranking
from bot.games.store.games import SeatRow
from bot.runtime.database import Reader
from rules.core.engine.decisions import Option
from rules.core.engine.setup import OFF, ON, Setting, settled

_COULD_COUNT = "could-count"
"""Where a lobby's options say whether a ladder would take its players, when that was last looked at."""
_COUNTS_ON = "counts-on"
"""And the name of that ladder, once there are two players to decide it."""


class TermChange(NamedTuple):
    setting: Setting
    was: Option
    now: Option


def current(loaded: Loaded) -> dict[str, str]:
    """Whatever stops a lobby counting is as good as Ranked: Off, so taking that away is a change too."""
    barred = any(seat.autopilot for seat in loaded.seats) or loaded.row.settings.get(_COULD_COUNT) == OFF
    ladder = {_COUNTS_ON: loaded.row.settings.get(_COUNTS_ON, "")}
    return options.values(loaded) | ladder | ({options.RANKED.key: OFF} if barred else {})


async def review(db: Reader, loaded: Loaded) -> None:
    """Ladders start, and are joined, with no word to a lobby. A wait is ranked whenever it can be."""
    row = loaded.row
    if row.campaign_id:
        return
    people = [seat for seat in loaded.players if not seat.reserved]
    stake = await ranking(db).stake(db, row, people, False)
    names = {ladder.key: ladder.label for ladder in await ranking(db).ladders(db, row, people)}
    row.settings[_COULD_COUNT] = ON if stake.campaign_id or stake.entrants or row.starts_itself else OFF
    row.settings[_COUNTS_ON] = names.get(str(stake.campaign_id), "")


def usual(loaded: Loaded) -> dict[str, str]:
    """What someone may assume who has been told only the mode and the pace."""
    paced = {pace.PACE.key: pace.PACE.chosen(loaded.row.settings).key}
    return current(loaded) | settled(options.every_setting(loaded), paced)


def checksum(shown: Mapping[str, str]) -> int:
    """A button carries it, so that nobody agrees to terms newer than those that they read."""
    return zlib.crc32(repr(sorted(shown.items())).encode())


def as_read(loaded: Loaded, seen: int) -> dict[str, str]:
    """The terms behind a checksum. A list or a ping is never redrawn, so its pace may be an old one."""
    ranked = [{}, {options.RANKED.key: OFF}]
    paces = [{pace.PACE.key: option.key} for option in pace.PACE.options]
    likely = (a | b | c for a, b, c in product((current(loaded), usual(loaded)), ranked, paces))
    return next((one for one in likely if checksum(one) == seen), settled(options.every_setting(loaded), {}))


def changes(loaded: Loaded, earlier: Mapping[str, str]) -> list[TermChange]:
    """A switch that only follows the size of the table is nobody's change."""
    now = current(loaded)
    was, chosen = (Option(key=name, label=name) for name in (earlier.get(_COUNTS_ON, ""), now[_COUNTS_ON]))
    moved = bool(was.key and chosen.key) and was != chosen
    return [TermChange(options.ladder_setting((was, chosen)), was, chosen)] * moved + [
        TermChange(setting, setting.chosen(earlier), setting.chosen(now))
        for setting in options.every_setting(loaded)
        if earlier.get(setting.key, now[setting.key]) != now[setting.key]
        and (setting.key in loaded.row.settings or not setting.for_slow_crowds)
    ]


def accept(loaded: Loaded, seat: SeatRow) -> None:
    seat.terms = current(loaded)


def doubters(loaded: Loaded) -> list[SeatRow]:
    """Those seated who have not agreed to the terms as they are now."""
    if loaded.row.campaign_id and not changes(loaded, loaded.row.agreed_terms):
        return []
    return [seat for seat in loaded.players if not seat.reserved and changes(loaded, seat.terms)]


async def settle(db: Reader, loaded: Loaded) -> None:
    """Note what everyone has agreed to. A campaign's lobby can always start on that, so no player can hold
    it up with a change. A live pace needs them all present, so it is never settled beforehand."""
    row = loaded.row
    await review(db, loaded)
    for seat in loaded.players:
        seat.terms = seat.terms or current(loaded)
        seat.terms[_COUNTS_ON] = seat.terms.get(_COUNTS_ON) or row.settings.get(_COUNTS_ON, "")
    if row.campaign_id and not (row.agreed_terms and (doubters(loaded) or pace.is_live(row.settings))):
        row.agreed_terms = current(loaded)
        for seat in loaded.players:
            accept(loaded, seat)


def restore(loaded: Loaded) -> None:
    row = loaded.row
    row.settings |= {change.setting.key: change.was.key for change in changes(loaded, row.agreed_terms)}
