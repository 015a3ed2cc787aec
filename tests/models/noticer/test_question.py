import pytest

from kith.domain.noticing.wording import read_line
from kith.models.noticer.question import as_question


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
