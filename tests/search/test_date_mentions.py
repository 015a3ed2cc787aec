import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kith.search.periods import DateMention, Period, annotated, mentions, periods

SAID_AT = datetime(2026, 3, 18, 15, 30, tzinfo=UTC)  # A Wednesday.


@pytest.mark.parametrize(
    "shown",
    [
        "We signed two weeks ago [around 2026-03-04]",
        "went two weeks ago today [2026-03-04]",
        "we spoke a few weeks back [around 2026-02-25]",
        "quit 6 months ago [2025-09]",
        "Moved here last year [2025]",
        "Was sick all last week [week of 2026-03-09]",
        "saw the dentist last Tuesday [2026-03-17]",
        "Results come out next Tuesday [2026-03-24]",
        "first shift tomorrow [2026-03-19], handed back my badge friday [2026-03-13] and bawled",
        "see you friday [2026-03-20]",
        "I booked a table for Saturday [2026-03-21]",
        "I’ve got physio Friday [2026-03-20]",
        "On Monday [2026-03-16] Priya approved it",
        "İpek left yesterday [2026-03-17].",
        "we launch next month [2026-04]",
        "The wedding is in a fortnight [around 2026-04-01]",
        "It came the day before yesterday [2026-03-16]",
        "a week from tomorrow [2026-03-26] we close",
        "couldn't sleep last night [2026-03-17]",
        "rent is due on the 3rd [2026-04-03]",
        "I paid on the 3rd [2026-03-03]",
        "on the 2nd of next month [2026-04-02]",
        "call me Friday next week [2026-03-27]",
        "We met on March 15 [2026-03-15]",
        "we're away June 3-5 [2026-06-03 to 2026-06-05]",
        "going camping this weekend [weekend of 2026-03-21]",
        "we went camping this weekend [weekend of 2026-03-14]",
        "vegan since August [2025-08]",
        "The audit is in Q3 [2026-Q3]",
        "We toured Spain last summer [2025-06 to 2025-08]",
    ],
)
def test_a_relative_date_is_shown_with_its_label(shown):
    text = re.sub(r" \[.*?]", "", shown)
    assert annotated(text, mentions(text, SAID_AT)) == shown


def test_an_absolute_date_is_a_mention_that_needs_no_label():
    text = "Born on 4 July 1988."
    day = Period(datetime(1988, 7, 4, tzinfo=UTC), datetime(1988, 7, 5, tzinfo=UTC))

    assert mentions(text, SAID_AT) == [DateMention(8, 19, day, "1988-07-04", relative=False)]
    assert annotated(text, mentions(text, SAID_AT)) == text


def test_yesterday_is_the_speakers_own():
    (mention,) = mentions("yesterday", SAID_AT.astimezone(ZoneInfo("Asia/Tokyo")))
    assert (mention.label, mention.period.start) == ("2026-03-18", datetime(2026, 3, 17, 15, tzinfo=UTC))


@pytest.mark.parametrize(
    "text",
    [
        "I've been off for three weeks",
        "upgrade to v2.10.3",
        "May said she would come",
        "Sun Microsystems made Java",
        "These 2 may fail",
        "I swim on Mondays",
        "she came 2nd",
        "haven't slept in three days",
        "git log --since=yesterday",
        "Black Friday deals are a scam",
        "it was my last day at work",
        "add 3/4 cup of sugar",
        "I drive a 2019 Octavia",
        "a 30 day trial",
        "I usually run on Sunday",
        "I fall asleep at 11",
        "version 1.2.2024 is broken",
        "April is my manager",
        "cribbage every Thursday",
        "We ate at Ruby Tuesday",
        "```\nrun(day) # yesterday\n```",
        "on my legs 13 hrs",
        "Zumba twice a week",
        "it costs $2019",
        "can i learn it in a week",
    ],
)
def test_durations_habits_numbers_code_and_names_are_no_dates(text):
    assert mentions(text, SAID_AT) == []


@pytest.mark.parametrize("text", ["due 03/05/2026", "see you Wednesday", "I found a gig on March 25"])
def test_words_with_two_readings_get_no_label(text):
    assert mentions(text, SAID_AT) == []


WORDS = """since before after between and to the last next this of in on ago was 0 2 31 999 29th 31st 2024 Feb may Q1
day weeks years hours weekend Friday night noon 3pm 99:99 yesterday end winter from İ - , 2024-02-29 ٣"""


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join),
    st.datetimes(timezones=st.sampled_from([UTC, ZoneInfo("America/Santiago"), ZoneInfo("Pacific/Apia")])),
)
def test_any_words_at_any_time_give_real_periods_in_order(text, moment):
    found = mentions(text, moment)
    edges = [edge for each in found for edge in (each.start, each.end)]

    assert edges == sorted(edges)
    assert all(each.start < each.end for each in [*periods(text, moment), *(each.period for each in found)])
