"""Dates, hours and time zones as people type them."""

import difflib
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from bot.play.words import plain
from rules.core.model import RefusedError

_NEAR_DAYS = {"today": 0, "tomorrow": 1, "yesterday": -1}
_SPAN = re.compile(r"(?:in|for)? ?(\d{1,3}|an?) ?(d|days?|w|weeks?)( ago)?")
# People mean their own clock, which changes in summer. The database's own EST does not.
_CLOCKS = {
    "America/New_York": ("est", "edt", "et", "eastern"),
    "America/Los_Angeles": ("pst", "pdt", "pt", "pacific"),
    "Europe/London": ("bst", "uk"),
    "Europe/Paris": ("cest",),
}
_YEAR_FIRST = re.compile(r"\d{4}")
_HOUR = r"(\d{1,2})(?:[:.h]?(\d\d)|h)? ?(?:([ap])\.?m\.?)?"


def today(now: int, zone: str) -> date:
    return datetime.fromtimestamp(now, ZoneInfo(zone)).date()


def end_of(day: date, zone: str) -> int:
    return int(datetime.combine(day + timedelta(days=1), time(), ZoneInfo(zone)).timestamp())


def read_date(text: str, now: date, *, ahead: bool) -> date:
    """A weekday, or a date with no year, is the next one if `ahead` and otherwise the last."""
    typed = " ".join(text.casefold().split())
    typed = typed.removeprefix("until ").removeprefix("this ")
    if not ahead and (weekday := _weekday_after("last ", typed)):
        return read_date(weekday, now - timedelta(days=1), ahead=False)
    if typed in _NEAR_DAYS:
        return now + timedelta(days=_NEAR_DAYS[typed])
    if span := _SPAN.fullmatch(typed):
        days = (int(span[1]) if span[1].isdigit() else 1) * (7 if span[2][0] == "w" else 1)
        return now + timedelta(days=days if ahead and not span[3] else -days)
    orders = [False] if _YEAR_FIRST.match(typed) else [False, True]
    readings = set()
    if ahead and (weekday := _weekday_after("next ", typed)):
        # Some people mean the coming one, and others the one after.
        readings = {read_date(weekday, now + timedelta(days=days), ahead=True) for days in (1, 8)}
    for day_first in orders:
        with suppress(ValueError, OverflowError):
            readings.add(_parse(typed, now, ahead, day_first))
    if not readings:
        example = f"{now:%Y-%m-%d}, {now.day} {now:%B} or Friday"
        raise RefusedError(f"I can't read “{plain(text[:40])}” as a date. Write it like {example}.")
    if len(readings) > 1:
        either = " or ".join(f"{day.day} {day:%B}" for day in sorted(readings))
        raise RefusedError(f"“{plain(text[:40])}” could be {either}. Write the month's name.")
    return readings.pop()


def _weekday_after(word: str, typed: str) -> str | None:
    rest = typed.removeprefix(word)
    return rest if rest != typed and parser.parserinfo().weekday(rest) is not None else None


def _parse(typed: str, now: date, ahead: bool, day_first: bool) -> date:
    def given(default: date) -> date:
        start = datetime.combine(default, time())
        return parser.parse(typed, default=start, dayfirst=day_first, ignoretz=True).date()

    # What changes with the default is what the text left out.
    one, other = given(date(2000, 1, 10)), given(date(2004, 3, 20))
    if one.day != other.day:
        if one.weekday() != other.weekday():
            raise ValueError("no day")
        return given(now if ahead else now - timedelta(days=6))
    if one.month != other.month:
        raise ValueError("no month")
    if one.year == other.year:
        if abs(one.year - now.year) > 100:
            raise ValueError("no such year")
        return one
    day = given(now)
    if day != now and (day < now) == ahead:
        return day.replace(year=day.year + (1 if ahead else -1))
    return day


def read_hours(text: str) -> tuple[int, int]:
    """A span such as 23-7 or 10:30pm to 8am, as minutes after midnight."""
    typed = " ".join(text.casefold().split()).replace("midnight", "12am").replace("noon", "12pm")
    found = re.fullmatch(f"(?:from )?{_HOUR} ?(?:-|–|—|to|until|till) ?{_HOUR}", typed)
    if not found:
        raise RefusedError("Write quiet hours like 23:00-07:30 or 11pm-7am, or write off.")
    return _minutes(*found.groups()[:3]), _minutes(*found.groups()[3:])


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    hours, minutes = int(hour), int(minute or 0)
    if hours > (12 if half else 24) or minutes > 59:
        raise RefusedError("That is not a time of day. Write quiet hours like 23:00-07:30.")
    return ((hours % 12 + (12 if half == "p" else 0) if half else hours % 24) * 60) + minutes


@cache
def _zones() -> dict[str, str]:
    named = sorted(available_timezones() - {"localtime", "Factory"})
    cities = {_folded(zone.rpartition("/")[2]): zone for zone in named if not zone.startswith("Etc/")}
    # The Etc zones' signs are the reverse of how people write an offset.
    offsets = {f"{base}{h:+}": f"Etc/GMT{-h:+}" for base in ("utc", "gmt") for h in range(-12, 15) if h}
    clocks = {name: zone for zone, names in _CLOCKS.items() for name in names}
    return cities | {_folded(zone): zone for zone in named} | offsets | clocks


def zone_name(zone: str) -> str:
    """As people write it."""
    offset = re.fullmatch(r"Etc/GMT([+-]\d+)", zone)
    return f"UTC{-int(offset[1]):+}" if offset else zone.replace("_", " ")


def _folded(text: str) -> str:
    return re.sub(r"(?<=[+-])0(?=\d)|:00$|[\s_]", "", text.casefold().replace("−", "-"))


def zones_like(text: str) -> list[str]:
    typed = _folded(text)
    names = [name for name in _zones() if typed in name] or difflib.get_close_matches(typed, _zones())
    return list(dict.fromkeys(_zones()[name] for name in names))


def read_zone(text: str) -> str:
    if zone := _zones().get(_folded(text)):
        return zone
    nearest = next((z for z in zones_like(text) if "/" in z and not z.startswith("Etc/")), "Europe/London")
    raise RefusedError(
        f"I don't know the time zone “{plain(text[:40])}”. Name a big city, such as {nearest}."
    )
