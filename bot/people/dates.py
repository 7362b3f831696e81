"""Dates, hours and time zones as people type them."""

import difflib
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser
from dateutil.relativedelta import relativedelta

from rules.core.model import RefusedError
from rules.core.spelling import folded
from rules.core.wording import plain

_NEAR_DAYS = {
    **dict.fromkeys(("today", "tonight", "morning", "afternoon", "evening"), 0),
    **dict.fromkeys(("yesterday", "last night", "last evening"), -1),
    **dict.fromkeys(("tomorrow", "tmrw", "tmr", "tomoz"), 1),
    "day after tomorrow": 2,
    "day before yesterday": -2,
}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {"a": 1, "an": 1, "a couple": 2, "couple": 2} | {word: n for n, word in enumerate(_NUMBERS, 1)}
_UNITS = {
    "h": relativedelta(hours=1),
    "d": relativedelta(days=1),
    "w": relativedelta(weeks=1),
    "f": relativedelta(weeks=2),
    "m": relativedelta(months=1),
    "y": relativedelta(years=1),
}
_SPAN = re.compile(
    rf"(\d{{1,3}}|(?:{'|'.join(_COUNTS)})(?!d\b)|next|(?=fortnight)) ?"
    r"(hours?|hrs?|h|days?|d|weeks?|wks?|w|fortnights?|months?|mo|years?)['’]?"
)
_SPANS = re.compile(
    rf"(?:(?P<before>in|for) ?)?(?:{_SPAN.pattern}(?:,? and |,? ?)){{1,3}}(?P<after>ago|time|from now|from today)?"
)
_NAMES = parser.parserinfo()
_SHORT_DAYS = {"tues": "tue", "weds": "wed", "thur": "thu", "thurs": "thu", "weekend": "sun"}
_FILLER = re.compile(
    r"^(?:up )?(?:until|untill|['’]?till?|to|through|thru|on|by) |\b(?:after (?=the weekend)|(?:the|this|of|coming) )"
)
_TIME_OF_DAY = re.compile(
    r"(?:,? (?:at )?|(?<=\d)t)(?:\d\d?:\d\d(?::\d\d)?(?: ?[ap]m|z)?|\d\d?(?:\.\d\d)? ?[ap]m)$"
    r"|(?<!last) (?:morning|afternoon|evening|night)$"
)
# Each has one day in it, so that no second number is taken for a year. M stands for a month's name.
_ONE_DATE = re.compile(
    r"\d\d?[ ./-]*M(?:[ ,./-]*'?\d{4}|[ ,]+'?\d\d)?|\d\d?([./-])M\1\d\d|\d\d?M\d\d"
    r"|M[ ./-]*\d\d?(?:[ ,./-]+(?:\d{4}|'\d\d))?|\d{4}[ ./-]+M[ ./-]*\d\d?"
    r"|\d{1,4}([ /-])\d\d?(?:\2\d{1,4})?|\d{8}"
)
_RANGE = re.compile(r"\w\.? ?(?:-|&|/|,| to | and | until | till? ) ?\w")
# People mean their own clock, which changes in summer. The database's own EST does not.
_CLOCKS = {
    "America/New_York": ("est", "edt", "et", "eastern"),
    "America/Los_Angeles": ("pst", "pdt", "pt", "pacific"),
    "Europe/London": ("bst", "uk"),
    "Europe/Paris": ("cest",),
}
_YEAR_FIRST = re.compile(r"\d{4}")
_DAY_FIRST = re.compile(r"\d\d?\. ?\d\d?\.")
_HOUR = r"(\d{1,2})(?:[:.h]?(\d\d)|h)? ?(?:([ap])\.?m\.?)?"


def today(now: int, zone: str) -> date:
    return datetime.fromtimestamp(now, ZoneInfo(zone)).date()


def end_of(day: date, zone: str) -> int:
    return int(datetime.combine(day + timedelta(days=1), time(), ZoneInfo(zone)).timestamp())


def read_date(text: str, now: date, *, ahead: bool) -> date:
    """A weekday, or a date with no month or year, is the next one if `ahead` and otherwise the last."""
    typed = folded(text[:100])
    typed = _TIME_OF_DAY.sub("", _FILLER.sub("", re.sub("[–—−]", "-", typed)).rstrip("!,"))
    typed = re.sub("[a-z]+", lambda word: _SHORT_DAYS.get(word[0], word[0]), typed)
    quoted = f"“{plain(text[:40])}”"
    if day := _counted_from(now, typed.rstrip("."), ahead):
        return day
    weekday, rest = _weekday_and_rest(typed)
    readings = _readings(rest, weekday, now, ahead)
    if not readings:
        if _is_range(typed):
            raise RefusedError(f"{quoted} looks like a range of days. Give only the last day.")
        if re.fullmatch(r"M(?: \d{4})?", _shape(typed)):
            raise RefusedError(
                f"{quoted} is a whole month. Give a day of it, or write end of {typed.split()[0].title()}."
            )
        example = f"{now:%Y-%m-%d}, {now.day} {now:%B} or Friday"
        raise RefusedError(f"I can't read {quoted} as a date. Write it like {example}.")
    fitting = {day for day in readings if weekday in (None, day.weekday())}
    if not fitting:
        day = min(readings)
        raise RefusedError(f"{day.day} {day:%B %Y} is a {day:%A}, so {quoted} is unclear. Check the day.")
    if len(fitting) > 1:
        years = " %Y" * (len({day.year for day in fitting}) > 1)
        either = " or ".join(f"{day.day} {day:%B{years}}" for day in sorted(fitting))
        raise RefusedError(f"{quoted} could be {either}. Write the month's name.")
    return fitting.pop()


def _counted_from(now: date, typed: str, ahead: bool) -> date | None:
    if typed in _NEAR_DAYS:
        return now + timedelta(days=_NEAR_DAYS[typed])
    if span := _SPANS.fullmatch(typed):
        after = span["after"]
        forward = after != "ago" and (ahead or span["before"] == "in" or after or "next" in typed)
        lengths = (
            _UNITS[unit[0]] * (int(n) if n.isdigit() else _COUNTS.get(n, 1))
            for n, unit in _SPAN.findall(typed)
        )
        # Hours are counted from midday, so that they reach the nearest day.
        return (
            datetime.combine(now, time(12)) + sum(lengths, relativedelta()) * (1 if forward else -1)
        ).date()
    ending = typed.removeprefix("end ")
    month = {"month": now.month, "year": 12}.get(ending) or _NAMES.month(ending)
    if ahead and ending != typed and month:
        return now + relativedelta(years=int(month < now.month), month=month, day=31)
    return None


def _weekday_and_rest(typed: str) -> tuple[int | None, str]:
    for word in re.finditer(r"[a-z]+", typed):
        if (weekday := _NAMES.weekday(word[0])) is not None:
            return weekday, (typed[: word.start()] + typed[word.end() :]).lstrip(" ,.").rstrip(" ,()")
    return None, typed


def _readings(typed: str, weekday: int | None, now: date, ahead: bool) -> set[date]:
    """Every day that could be meant."""
    step = 1 if ahead else -1
    days = [now + timedelta(days=step * n) for n in range(93)]
    if weekday is not None and typed in ("", "next" if ahead else "last"):
        # By "next Friday" some people mean the coming one, and others the one after.
        such = [day for day in days[bool(typed) :] if day.weekday() == weekday]
        return set(such[: 2 if typed == "next" else 1])
    bare = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", typed)
    if re.fullmatch(r"\d\d?\.?", bare) and (bare != typed or weekday is not None):
        such = [day for day in days if day.day == int(bare.rstrip("."))]
        return set(([day for day in such if day.weekday() == weekday] or such)[:1])
    orders = [False] if _YEAR_FIRST.match(bare) else [True] if _DAY_FIRST.fullmatch(bare) else [False, True]
    bare = re.sub(r"(?<=\d) ?[./] ?(?=\d)", "/", bare).rstrip(".").replace("’", "'")
    readings = set()
    if _ONE_DATE.fullmatch(_shape(bare)) and not _could_be_days(bare):
        for day_first in orders:
            with suppress(ValueError, OverflowError):
                readings.add(_parse(bare, now, ahead, day_first))
    return readings


def _shape(typed: str) -> str:
    return re.sub("[a-z]+", lambda word: "M" if _NAMES.month(word[0]) else word[0], typed)


def _could_be_days(typed: str) -> bool:
    """As 12-19 could be the 12th to the 19th."""
    pair = re.fullmatch(r"(\d\d?)-([1-9]\d?)", typed)
    return bool(pair and int(pair[1]) < int(pair[2]))


def _is_range(typed: str) -> bool:
    days = re.findall(r"(?<!\d)\d\d?(?!\d)", typed)
    weekdays = [word for word in re.findall("[a-z]+", typed) if _NAMES.weekday(word) is not None]
    numeric = re.fullmatch(r"\d+([./-])\d+(\1\d+)?\.?", typed) and not _could_be_days(typed)
    return max(len(days), len(weekdays)) > 1 and not numeric and bool(_RANGE.search(typed))


def _parse(typed: str, now: date, ahead: bool, day_first: bool) -> date:
    def given(default: date) -> date:
        start = datetime.combine(default, time())
        return parser.parse(typed, default=start, dayfirst=day_first, ignoretz=True).date()

    # What changes with the default is what the text left out.
    one, other = given(date(2000, 1, 10)), given(date(2004, 3, 20))
    if (one.month, one.day) != (other.month, other.day):
        raise ValueError("no day or no month")
    if one.year == other.year:
        if abs(one.year - now.year) > 100:
            raise ValueError("no such year")
        return one
    passed = (one.month, one.day) < (now.month, now.day)
    to_come = (one.month, one.day) > (now.month, now.day)
    return one.replace(year=now.year + (passed if ahead else -to_come))


def read_hours(text: str) -> tuple[int, int]:
    """A span such as 23-7 or 10:30pm to 8am, as minutes after midnight."""
    typed = folded(text).replace("midnight", "12am").replace("noon", "12pm")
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
    cities = {_zone_key(zone.rpartition("/")[2]): zone for zone in named if not zone.startswith("Etc/")}
    # The Etc zones' signs are the reverse of how people write an offset.
    offsets = {f"{base}{h:+}": f"Etc/GMT{-h:+}" for base in ("utc", "gmt") for h in range(-12, 15) if h}
    clocks = {name: zone for zone, names in _CLOCKS.items() for name in names}
    return cities | {_zone_key(zone): zone for zone in named} | offsets | clocks


def zone_name(zone: str) -> str:
    """As people write it."""
    offset = re.fullmatch(r"Etc/GMT([+-]\d+)", zone)
    return f"UTC{-int(offset[1]):+}" if offset else zone.replace("_", " ")


def _zone_key(text: str) -> str:
    return re.sub(r"(?<=[+-])0(?=\d)|:00$|[\s_]", "", folded(text).replace("−", "-"))


def zones_like(text: str) -> list[str]:
    typed = _zone_key(text)
    names = [name for name in _zones() if typed in name] or difflib.get_close_matches(typed, _zones())
    return list(dict.fromkeys(_zones()[name] for name in names))


def read_zone(text: str) -> str:
    if zone := _zones().get(_zone_key(text)):
        return zone
    nearest = next((z for z in zones_like(text) if "/" in z and not z.startswith("Etc/")), "Europe/London")
    raise RefusedError(
        f"I don't know the time zone “{plain(text[:40])}”. Name a big city, such as {nearest}."
    )
