from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest

NOW = datetime(2026, 9, 16, 15, 30, tzinfo=UTC)
UNRELATED = [
    "The office moves to the fourth floor",
    "Priya has a peanut allergy",
    "Backups run on the spare server",
    "The van needs new tyres",
    "Globex asked for a discount",
    "Invoices go out as PDFs",
    "The coffee machine was repaired",
    "Tomas prefers video calls",
    "Parking permits are at reception",
    "The logo is dark green",
    "Wei wrote the onboarding guide",
    "Our insurer is Halden Mutual",
]


async def first_hit(kith, question, texts):
    """Among unrelated entries from an hour to a year old."""
    ages = {text: NOW - timedelta(hours=2.3**n) for n, text in enumerate(UNRELATED)}
    await kith.memorize_many([{"content": text, "occurredAt": at.isoformat()} for text, at in (ages | texts).items()])
    with patch("kith.search.service.retrieval.now", return_value=NOW):
        return (await kith.search(question))[0]


def on(month, day):
    return datetime(2026, month, day, 9, tzinfo=UTC)


@pytest.mark.parametrize("spelt_out", [False, True])
@pytest.mark.parametrize(
    ("when", "answer"),
    [("before June 2026", "chairs"), ("until May", "chairs"), ("after June 2026", "lamps"), ("since July", "lamps")],
)
async def test_an_open_period_puts_what_is_inside_it_first(kith, when, answer, spelt_out):
    orders = {"40 chairs": on(2, 10), "15 desks": on(6, 1), "12 shelves": on(6, 30), "8 lamps": on(8, 20)}
    texts = {f"Acme ordered {what}" + f" in {at:%B %Y}" * spelt_out: at for what, at in orders.items()}

    assert answer in await first_hit(kith, f"what did Acme order {when}?", texts)


@pytest.mark.parametrize(
    ("when", "at"),
    [
        ("in the last 24 hours", on(9, 15) + timedelta(hours=8)),
        ("this morning", on(9, 16)),
        ("in the last two weeks", on(9, 4)),
        ("in the past three days", on(9, 14)),
        ("last May", on(5, 20)),
        ("between 3 and 10 August", on(8, 5)),
    ],
)
async def test_a_release_in_the_time_comes_before_earlier_and_later_ones(kith, when, at):
    others = {"The importer was released": on(1, 12), "Dark mode was released": on(3, 2)}
    others["Search was released"] = on(9, 16) + timedelta(hours=6) if at < on(9, 1) else at - timedelta(days=20)

    hit = await first_hit(kith, f"what was released {when}?", {"We released the billing page": at} | others)

    assert hit == "We released the billing page"


async def test_the_verb_may_favours_no_month(kith):
    texts = {"The tax change breaks billing": on(2, 3), "The font change breaks billing emails' layout": on(5, 12)}

    assert await first_hit(kith, "Do you think this may break billing?", texts) == "The tax change breaks billing"


async def test_a_short_question_does_not_look_up_the_month_that_it_rules_out(kith):
    texts = {"Acme ordered 40 chairs in February": on(2, 10), "Acme ordered 15 desks in June": on(6, 2)}

    assert "chairs" in await first_hit(kith, "orders before June", texts)


async def test_the_one_match_in_an_open_period_is_found_among_many_outside_it(kith):
    texts = {f"Acme ordered {n} desks": on(5, 1) - timedelta(days=n) for n in range(2, 80)}
    texts["For the canteen in the annexe, Acme ordered a dishwasher and trays"] = on(8, 2)

    assert "dishwasher" in await first_hit(kith, "what did Acme order after June 2026?", texts)


@pytest.mark.parametrize(
    ("question", "texts"),
    [
        (
            "who hasn't signed the contract?",
            ["Nadia has not signed the contract.", "Tomas has signed the contract.", "Wei has signed the contract."],
        ),
        ("how much is plan A?", ["Plan A costs 10 a month.", "Plan B costs 20 a month."]),
        (
            "what does Henreitta take",
            ["Henrietta takes metformin.", "Harriet takes ibuprofen.", "Hendrik takes statins."],
        ),
        ("4155550188", ["Call the mason on (415) 555-0188.", "Call the roofer on (415) 555-0124."]),
        ("who is on 415 555 0188?", ["Call the mason on 4155550188.", "Call the roofer on 4155550124."]),
    ],
)
async def test_a_small_word_a_slip_or_a_numbers_grouping_does_not_hide_the_answer(kith, question, texts):
    assert await first_hit(kith, question, {text: on(5, day) for day, text in enumerate(texts, 1)}) == texts[0]


async def test_a_question_about_now_gets_the_later_fact(kith):
    texts = {"Kemal works at Globex.": on(9, 11), "Kemal works at Initech.": NOW - timedelta(days=400)}

    assert await first_hit(kith, "where does Kemal work now?", texts) == "Kemal works at Globex."
