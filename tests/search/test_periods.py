from datetime import UTC, datetime

import pytest

from kith.search.periods import YEARS_BACK, periods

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
    ],
)
def test_what_only_looks_like_a_date_is_none(question):
    assert meant(question) == []
