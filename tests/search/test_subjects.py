import pytest

from kith.search.ranking import Candidate
from kith.search.subjects import asked_of, subject, with_names

NAMES = {
    "foods": "Halden Foods",
    "freight": "Halden Freight",
    "zoe": "Zoë O'Brien",
    "mark": "Mark Price",
    "first": "First National Bank",
    "june": "June Park",
    "target": "Target",
    "acme": "Acme Cargo Holdings",
    "nord": "The Nordvik Shipping Group Inc",
    "lena": "Dr. Lena Kraus Weber",
    "rahul": "राहुल",
    "mr": "Mr Smith",
    "mrs": "Mrs. Smith",
    "dr": "Dr Smith",
    "patel": "Miss Patel",
    "bolt": "Bolt Company",
    "tarn": "Tarn Limited",
    "society": "MS Society",
    **{f"john{n}": f"John {surname}" for n, surname in enumerate(["Ames", "Bell", "Cole"])},
}
CANDIDATES = [
    Candidate("a", 0, 0.5, "the price of the plan is our sale target", 0),
    Candidate("b", 0, 0.5, "acm want a refund", 0, entities=["acme"]),
]


@pytest.mark.parametrize(
    ("question", "entities", "rest"),
    [
        ("What does Halden Foods need?", ["foods"], "What does they need?"),
        ("what does halden foods need", ["foods"], "what does they need"),
        ("Who leads Halden?", ["foods", "freight"], "Who leads they?"),
        ("Is Zoe O'Brien's visa ready?", ["zoe"], "Is they visa ready?"),
        ("acme refund", ["acme"], "they refund"),
        ("What does Nordvik Inc need?", ["nord"], "What does they need?"),
        ("What does Lena need?", ["lena"], "What does they need?"),
        ('What did "Target" order?', ["target"], 'What did "they" order?'),
        ("राहुल को क्या चाहिए?", ["rahul"], "they को क्या चाहिए?"),
        ("Is Zoe\u0308 late?", ["zoe"], "Is they late?"),
        ("What does Mrs Smith need?", ["mrs"], "What does they need?"),
        ("what does dr. smith need?", ["dr"], "what does they need?"),
        ("Which call did Patel miss?", ["patel"], "Which call did they miss?"),
        ("What company owns Bolt?", ["bolt"], "What company owns they?"),
        ("Is Tarn limited to Europe?", ["tarn"], "Is they limited to Europe?"),
        ("Is Tarn Limited in Europe?", ["tarn"], "Is they in Europe?"),
        ("Did John Bell visit Target?", ["john1", "target"], "Did they visit they?"),
    ],
)
def test_a_question_is_about_the_entities_that_it_names_best(question, entities, rest):
    found = subject(question, NAMES, CANDIDATES)
    assert (found.entities, asked_of(found.gapped)) == (entities, rest)


@pytest.mark.parametrize(
    "question",
    [
        "What is the price?",
        "Target for this quarter",
        "WHAT IS OUR TARGET FOR SPRING?",
        "What Is Our Target For Spring?",
        "Nordvik Inc",
        "What did John say?",
        "Halden Foods",
        "Who owns Holdings?",
        "?",
        "Hello",
        "who was our first employee?",
        "What happened in June?",
    ],
)
def test_an_everyday_word_a_common_name_and_a_name_alone_are_no_subject(question):
    assert subject(question, NAMES, CANDIDATES) is None


@pytest.mark.parametrize(
    ("question", "certain"),
    [
        ("What does Patel need?", True),
        ("What does Miss Patel need?", True),
        ("What does Mr Patel need?", False),
        ("What does the MS Society need?", True),
        ("What does the Royal Society need?", False),
    ],
)
def test_another_title_or_half_a_name_leaves_doubt(question, certain):
    assert subject(question, NAMES, CANDIDATES).certain is certain


def test_the_reranker_is_told_the_names_that_a_text_leaves_out():
    assert with_names("They met Bo.", ["Acme", "Bo"]) == "Acme: They met Bo."
    assert with_names("They need an audit.", ["WHO"]) == "WHO: They need an audit."
    assert with_names("WHO needs an audit.", ["WHO"]) == "WHO needs an audit."
    assert with_names("They met Bo.", ["Bo"]) == "They met Bo."
    assert with_names("They sent the Annual report.", ["Ann"]) == "Ann: They sent the Annual report."
