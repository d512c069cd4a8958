from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcani.errors import Refused
from arcani.referee.campaigns.deadlines.schedule import Schedule, zones
from tests.unattended.conftest import WEEKLY, utc


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("wed 8pm europe/london", WEEKLY),
        ("Every Wednesday at 8:00 PM\u00a0Europe/London ", WEEKLY),
        ("Wednesdays, 20.00, Europe/London", WEEKLY),
        ("Thurs and Tues 20h30 Europe/Paris", "Tuesday, Thursday 20:30 Europe/Paris"),
        ("sun 12pm, wed 12am UTC", "Wednesday 00:00; Sunday 12:00 UTC"),
        ("every day 20:00 & 8:00 Asia/Kolkata", "daily 08:00, 20:00 Asia/Kolkata"),
        ("weekends 9am America/New_York", "Saturday, Sunday 09:00 America/New_York"),
        ("Wednesday noon New York", "Wednesday 12:00 America/New_York"),
        ("wed 8 pm, london time", WEEKLY),
        ("Mon 12 noon and Fri midday in São Paulo", "Monday, Friday 12:00 America/Sao_Paulo"),
        ("Sunday midnight America/Los Angeles", "Monday 00:00 America/Los_Angeles"),
        ("daily at 12:00 midnight St. John's", "daily 00:00 America/St_Johns"),
        ("Friday 9am Port-au-Prince", "Friday 09:00 America/Port-au-Prince"),
    ],
)
def test_a_schedule_is_read_as_people_write_it_and_reads_back(typed, meant):
    assert str(Schedule.parse(typed)) == meant
    assert Schedule.parse(meant) == Schedule.parse(typed)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "time zone"),
        ("Wednesday 20:00", "time zone"),
        ("Wednesday 20:00 GMT", "summer time"),
        ("Wednesday 20:00 Londen", "Did you mean Europe/London?"),
        ("Wednesday noon New Yrok", "Did you mean America/New_York?"),
        ("Wednesday noon Greenwich", "summer time"),
        ("Wednesday noon Eastern", "time zone"),
        ("noon London", "Name the day"),
        ("Wednesday 20:00 ../../etc/passwd", "time zone"),
        ("Wensday 20:00 UTC", "Did you mean Wednesday?"),
        ("Wednesday 8 UTC", "not a time"),
        ("Wednesday 24:00 UTC", "not a time"),
        ("Wednesday 13pm UTC", "not a time"),
        ("20:00 UTC", "Name the day"),
        ("Monday 20:00 Friday UTC", "needs a time"),
        ("daily 1:00 " * 100 + "UTC", "limit"),
    ],
)
def test_a_doubtful_schedule_is_refused(typed, words):
    with pytest.raises(Refused) as refusal:
        Schedule.parse(typed)
    assert words in str(refusal.value)


def test_every_zone_is_read_by_its_own_name():
    misread = [key for key in zones().values() if Schedule.parse(f"mon 8pm {key}").zone.key != key]
    assert not misread


@given(
    st.lists(
        st.sampled_from(
            ["mon", "daily", "8pm", "9:15", ",", "at", "8", "noon", "midnight", "²", "s.", "\0"]
        )
    )
)
def test_any_text_is_refused_or_reads_back(words):
    with suppress(Refused):
        schedule = Schedule.parse(" ".join([*words, "UTC"]))
        assert Schedule.parse(str(schedule)) == schedule


@pytest.mark.parametrize(
    ("start", "slots"),
    [
        ("2027-03-27 00:00", ["2027-03-27 01:30", "2027-03-28 01:30", "2027-03-29 00:30"]),
        ("2026-10-24 00:00", ["2026-10-24 00:30", "2026-10-25 00:30", "2026-10-26 01:30"]),
    ],
    ids=["skipped", "repeated"],
)
def test_a_time_that_the_clocks_skip_or_repeat_comes_once(start, slots):
    schedule, moment = Schedule.parse("daily 01:30 Europe/London"), utc(start)
    assert [moment := schedule.next_after(moment) for _ in slots] == list(map(utc, slots))


@given(
    st.datetimes(datetime(2026, 1, 1), datetime(2036, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
    st.sampled_from(["Europe/London", "America/Santiago", "Australia/Lord_Howe", "Pacific/Apia"]),
)
def test_a_weekly_turn_gets_half_a_week_to_a_week_and_a_half_and_ends_on_time(opened, zone):
    schedule = Schedule.parse(f"Wednesday 20:00 {zone}")
    due = schedule.for_turn_opened(opened)
    assert timedelta(days=3.45) < due - opened < timedelta(days=10.6)
    assert f"{due.astimezone(schedule.zone):%a %H:%M}" == "Wed 20:00"


@pytest.mark.parametrize(
    ("typed", "moved"),
    [
        ("90 min", "2026-10-21 20:30"),
        ("+3h", "2026-10-21 22:00"),
        ("5 Days", "2026-10-26 20:00"),
        ("1 week", "2026-10-28 20:00"),
        ("2026-10-23 18:00", "2026-10-23 17:00"),
        ("Friday noon", "2026-10-23 11:00"),
        ("2026-10-23T18:00:00Z", "2026-10-23 18:00"),
    ],
)
def test_an_extension_by_days_keeps_the_time_of_day(typed, moved):
    due, now = utc("2026-10-21 19:00"), utc("2026-10-19 09:00")
    assert Schedule.parse(WEEKLY).extended(due, typed, now) == utc(moved)


@pytest.mark.parametrize(
    "typed", ["", "2", "-1d", "999999w", "01/02/2027", "2026-13-01 20:00", "2020-01-01 20:00"]
)
def test_a_doubtful_extension_is_refused(typed):
    with pytest.raises(Refused, match=r"no extension|coming year"):
        Schedule.parse(WEEKLY).extended(utc("2026-10-21 19:00"), typed, utc("2026-10-19 09:00"))
