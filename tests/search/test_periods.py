from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from kith.search.periods import Period, periods
from kith.search.periods.calendar import EARLIEST, LATEST
from kith.search.periods.questions import MOST_DATES, YEARS_BACK

NOW = datetime(2025, 3, 12, 15, 30, tzinfo=UTC)  # A Wednesday.


def meant(question):
    return [f"{period.start:%F} {period.end:%F}" for period in periods(question, NOW)]


@pytest.mark.parametrize(
    ("question", "period"),
    [
        ("Who called on May 3, 2023?", "2023-05-03 2023-05-04"),
        ("who called on the 3rd of may 2023", "2023-05-03 2023-05-04"),
        ("3 Sept. 2023", "2023-09-03 2023-09-04"),
        ("2023-05-03T10:00Z", "2023-05-03 2023-05-04"),
        ("on 25/12/2023", "2023-12-25 2023-12-26"),
        ("December, 2023", "2023-12-01 2024-01-01"),
        ("Feb 2024", "2024-02-01 2024-03-01"),
        ("2023-02", "2023-02-01 2023-03-01"),
        ("What changed in 2023?", "2023-01-01 2024-01-01"),
        ("yesterday's outage", "2025-03-11 2025-03-12"),
        ("What did we decide today?", "2025-03-12 2025-03-13"),
        ("What happened on Monday?", "2025-03-10 2025-03-11"),
        ("last Wednesday", "2025-03-05 2025-03-06"),
        ("last week", "2025-03-03 2025-03-10"),
        ("last month", "2025-02-01 2025-03-01"),
        ("last year", "2024-01-01 2025-01-01"),
        ("three days ago", "2025-03-09 2025-03-10"),
        ("in the last 10 days", "2025-03-02 2025-03-13"),
        ("the last week of May 2023", "2023-05-01 2023-06-01"),
        ("the past three days", "2025-03-09 2025-03-13"),
        ("the last two weeks", "2025-02-26 2025-03-13"),
        ("what shipped last may at Acme?", "2024-05-01 2024-06-01"),
        ("last weekend", "2025-03-08 2025-03-10"),
        ("last summer", "2024-06-01 2024-09-01"),
        ("Q3 2024", "2024-07-01 2024-10-01"),
        ("What changed since May?", "2024-05-01 2025-03-13"),
        ("between March and June 2023", "2023-03-01 2023-07-01"),
        ("between 3 and 5 June 2024", "2024-06-03 2024-06-06"),
        ("What broke between Monday and Thursday?", "2025-03-03 2025-03-07"),
        ("from 2019 to 2021", "2019-01-01 2022-01-01"),
        ("after 3 March 2025 and before 9 March 2025", "2025-03-04 2025-03-09"),
        ("the Sunday before October 25, 2022", "2022-10-23 2022-10-24"),
        ("in the middle of March 2024", "2024-03-11 2024-03-22"),
        ("What do I have next week?", "2025-03-17 2025-03-24"),
    ],
)
def test_a_date_is_read_as_people_write_it(question, period):
    assert meant(question) == [period]


def test_an_ambiguous_date_means_each_of_its_readings():
    assert meant("03/05/2024") == ["2024-03-05 2024-03-06", "2024-05-03 2024-05-04"]


@pytest.mark.parametrize("question", ["Where did she go in January?", "How did our January review go?"])
def test_a_month_without_a_year_means_that_month_of_any_recent_year(question):
    found = meant(question)
    assert found[:2] == ["2025-01-01 2025-02-01", "2024-01-01 2024-02-01"]
    assert len(found) == YEARS_BACK


@pytest.mark.parametrize(
    "question",
    [
        "May I see what June ordered?",
        "INV-2024",
        "INV-2024-03",
        "order 2024",
        "31 February 2024",
        "2024-00-00",
        "What should I cook today?",
        "Do you think this may break billing?",
        "Where did I live before I moved?",
        "What did June say before May left?",
        "between 2000 and 2050 dollars",
        "from 5 June 2024 to 3 May 2024",
    ],
)
def test_what_only_looks_like_a_date_is_none(question):
    assert meant(question) == []


@pytest.mark.parametrize(
    ("question", "start", "end"),
    [
        ("before June 2024", EARLIEST, datetime(2024, 6, 1, tzinfo=UTC)),
        ("until June 2024", EARLIEST, datetime(2024, 7, 1, tzinfo=UTC)),
        ("before the end of June 2024", EARLIEST, datetime(2024, 7, 1, tzinfo=UTC)),
        ("after June 2024", datetime(2024, 7, 1, tzinfo=UTC), LATEST),
        ("after 3pm yesterday", datetime(2025, 3, 11, 15, tzinfo=UTC), LATEST),
    ],
)
def test_before_and_after_leave_one_end_open(question, start, end):
    assert periods(question, NOW) == [Period(start, end, strict=True)]


@pytest.mark.parametrize(
    ("question", "start", "hours"),
    [
        ("yesterday", "03-09 05:00", 23),
        ("in the last 48 hours", "03-08 18:00", 48),
        ("this morning", "03-10 04:00", 12),
        ("last night", "03-09 22:00", 12),
        ("between 11 and 2pm yesterday", "03-09 15:00", 3),
    ],
)
def test_days_are_the_zones_own_and_hours_are_elapsed_across_daylight_saving(question, start, hours):
    (period,) = periods(question, datetime(2025, 3, 10, 14, tzinfo=ZoneInfo("America/New_York")))
    assert (f"{period.start:%m-%d %H:%M}", period.end - period.start) == (start, timedelta(hours=hours))


def test_summer_is_in_january_in_the_south():
    (period,) = periods("last summer", NOW.astimezone(ZoneInfo("Australia/Sydney")))
    assert period.start < datetime(2025, 1, 15, tzinfo=UTC) < period.end


def test_a_quarter_without_a_year_means_that_of_any_recent_year():
    assert "2024-07-01 2024-10-01" in meant("How were sales in Q3?")


def test_a_question_full_of_dates_has_few_periods():
    assert len(meant(" or ".join(f"4 May {year}" for year in range(1950, 2020)))) == MOST_DATES
