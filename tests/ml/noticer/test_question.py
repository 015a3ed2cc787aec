import pytest

from kith.ml.noticer.question import as_question
from kith.ml.noticing.wording import listed, read_line


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("Whether they have children", "Do you have children?"),
        ("Notice if they're vegan.", "Are you vegan?"),
        ("Does the caller smoke?", "Do you smoke?"),
        ("their allergies", "What are your allergies?"),
        ("Their address", "What is your address?"),
        ("What's their budget?", "What's your budget?"),
        ("Which language the caller prefers", "Which language do you prefer?"),
        ("Remember where the customer is staying", "Where are you staying?"),
        ("Products they ask for", "What products do you ask for?"),
        ("Note any competitor they mention", "What is the competitor?"),
        ("Notice when a caller mentions a competitor", "What is the competitor?"),
    ],
)
def test_a_line_becomes_a_question_to_the_caller(line, question):
    assert as_question(read_line(line).topic) == question


@pytest.mark.parametrize(
    ("line", "items"),
    [
        ("Their diet, allergies or health needs", ["their diet", "their allergies", "their health needs"]),
        ("Note any allergies and/or other dietary needs.", ["their allergies", "their dietary needs"]),
        ("Their son's name and age", ["their son's name", "their son's age"]),
        ("Complaints about parking or noise", ["complaints about parking", "complaints about noise"]),
        ("Sports (tennis, golf, etc.)", ["sports", "tennis", "golf"]),
        ("Whether they rent or own", []),
        ("Their order number", []),
    ],
)
def test_a_line_that_lists_things_is_also_asked_item_by_item(line, items):
    assert listed(read_line(line).topic) == items
