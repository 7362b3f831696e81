from datetime import UTC, date, datetime

import pytest

from bot.games.actions.clock import pace
from bot.people import dates
from bot.people.store import Person
from rules.core.model import RefusedError
from tests.club import privately

HOUR = 3600
WEDNESDAY = date(2026, 3, 4)


@pytest.mark.parametrize(
    "typed",
    [
        "2026-03-13",
        "13 March",
        "MARCH 13th",
        "13/3",
        "3/13/2026",
        "13.03.26",
        " 13  mar 2026 ",
        "9 days",
        "2026/03/13",
        "13.03.",
        "13. 3. 2026",
        "13-Mar-26",
        "Fri 13th",
        "Friday, March 13th, 2026",
        "the 13th",
        "till the 13th of March.",
        "13 March at 7pm",
        "2026-03-13T19:00",
        "nine days",
        "13-3",
    ],
)
def test_a_date_is_read_however_it_is_spelled(typed):
    assert dates.read_date(typed, WEDNESDAY, ahead=True) == date(2026, 3, 13)


@pytest.mark.parametrize(
    ("typed", "ahead", "day"),
    [
        ("friday", True, date(2026, 3, 6)),
        ("Friday", False, date(2026, 2, 27)),
        ("until this Friday", True, date(2026, 3, 6)),
        ("last Wed", False, date(2026, 2, 25)),
        ("1 Jan", True, date(2027, 1, 1)),
        ("25 Dec", False, date(2025, 12, 25)),
        ("yesterday", False, date(2026, 3, 3)),
        ("2 weeks ago", False, date(2026, 2, 18)),
        ("3 months", True, date(2026, 6, 4)),
        ("two weeks", True, date(2026, 3, 18)),
        ("a fortnight", True, date(2026, 3, 18)),
        ("in a couple of days", True, date(2026, 3, 6)),
        ("in 2 days", False, date(2026, 3, 6)),
        ("04.05.", True, date(2026, 5, 4)),
        ("Mon 4/5", True, date(2026, 5, 4)),
        ("the 2nd", True, date(2026, 4, 2)),
        ("the 20th", False, date(2026, 2, 20)),
        ("Sun 19th", True, date(2026, 4, 19)),
        ("till friday", True, date(2026, 3, 6)),
        ("Thurs night", False, date(2026, 2, 26)),
        ("last night", False, date(2026, 3, 3)),
        ("this morning", False, WEDNESDAY),
        ("the weekend", True, date(2026, 3, 8)),
        ("the end of the month", True, date(2026, 3, 31)),
        ("next week", True, date(2026, 3, 11)),
        ("fortnight", True, date(2026, 3, 18)),
        ("48h", True, date(2026, 3, 6)),
        ("tmrw", True, date(2026, 3, 5)),
        ("after the weekend", True, date(2026, 3, 8)),
        ("1 week 2 days", True, date(2026, 3, 13)),
        ("a week and two days ago", False, date(2026, 2, 23)),
        ("end of the year", True, date(2026, 12, 31)),
        ("end of Feb", True, date(2027, 2, 28)),
    ],
)
def test_what_is_left_out_is_the_nearest_in_the_right_direction(typed, ahead, day):
    assert dates.read_date(typed, WEDNESDAY, ahead=ahead) == day


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("04/05/2026", "could be 5 April or 4 May"),
        ("next Friday", "could be 6 March or 13 March"),
        ("March", "a whole month"),
        ("June 2026", "end of June"),
        ("7", "can't read"),
        ("soon", "can't read"),
        ("Feb 20 27", "can't read"),
        ("31/2", "can't read"),
        ("Fri 14 March", "14 March 2026 is a Saturday"),
        *(
            (typed, "a range of days")
            for typed in (
                "Feb 20-27",
                "12-19 March",
                "12–19 March 2026",
                "12/13 March",
                "March 12, 19",
                "12th to 19th",
                "12-19",
                "12.-19.3.",
                "20 Feb - 3 March",
                "Mon-Fri",
                "from Friday until Sunday",
            )
        ),
    ],
)
def test_an_unclear_date_is_refused_with_the_cause(typed, cause):
    with pytest.raises(RefusedError, match=cause):
        dates.read_date(typed, WEDNESDAY, ahead=True)


@pytest.mark.parametrize(
    "typed", ["23-7", "23:00 – 07:00", "11PM to 7 a.m.", "from 23h until 7.00", "2300-0700"]
)
def test_quiet_hours_are_read_however_they_are_spelled(typed):
    assert dates.read_hours(typed) == (23 * 60, 7 * 60)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [("new york", "America/New_York"), ("EUROPE/paris", "Europe/Paris"), ("UTC+02:00", "Etc/GMT-2")],
)
def test_a_time_zone_is_a_name_a_city_or_an_offset(typed, zone):
    assert dates.read_zone(typed) == zone


def at(day, hour, month=3):
    return int(datetime(2026, month, day, hour, tzinfo=UTC).timestamp())


LONDONER = Person(1, "Europe/London", 23 * 60, 7 * 60)


def test_a_day_is_24_real_hours_when_the_clocks_change():
    assert pace.times(LONDONER, 24 * HOUR, at(28, 15))[1] == at(29, 15)


def test_quiet_hours_follow_the_local_clock():
    assert pace.quiet_spell(LONDONER, at(28, 3)) == (at(27, 23), at(28, 7))
    assert pace.quiet_spell(LONDONER, at(29, 3)) == (at(28, 23), at(29, 6))
    assert pace.quiet_spell(LONDONER, at(25, 3, month=10)) == (at(24, 22, month=10), at(25, 7, month=10))


@pytest.mark.parametrize("hours", [12, 24, 48])
def test_neither_reminder_nor_deadline_falls_in_quiet_hours(hours):
    for start in range(at(26, 0), at(30, 0), 1200):
        reminder, deadline = pace.times(LONDONER, hours * HOUR, start)
        assert start < reminder < deadline
        assert start + hours * HOUR <= deadline <= start + (hours + 9) * HOUR
        assert not pace.quiet_spell(LONDONER, reminder)
        assert not pace.quiet_spell(LONDONER, deadline)


def test_a_live_game_ignores_quiet_hours():
    assert pace.times(LONDONER, pace.LIVE, at(28, 3))[1] == at(28, 3) + pace.LIVE


@pytest.mark.parametrize(
    ("typed", "shown"), [("EST", "America/New York"), ("pst", "America/Los Angeles"), ("GMT+2", "UTC+2")]
)
def test_a_zone_is_shown_as_people_write_it_and_reads_back(typed, shown):
    zone = dates.read_zone(typed)
    assert dates.zone_name(zone) == shown
    assert dates.read_zone(shown) == zone


def test_quiet_hours_can_start_at_midnight():
    assert dates.read_hours("Midnight to noon") == (0, 720)


async def test_an_absence_until_a_day_just_gone_says_that_it_has_passed(club):
    assert "has passed" in privately(await club.ann.slash(club.channel, "away", until="27 dec"))
