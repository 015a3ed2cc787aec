import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kith.core.text.words import MAX_QUERY_TERMS, MAX_TERM_LENGTH, plain_words, query_terms, terms


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Zoë Müller", "zoe muller"),
        ("Zoe\u0308 from Łódź", "ZOË LODZ"),
        ("Hauptstraße", "HAUPTSTRASSE"),
        ("İstanbul", "istanbul"),
        ("Ｆｕｌｌ ｗｉｄｔｈ", "full width"),
        ("re\u00adfund", "refund"),
        ("مُحَمَّد", "محمد"),
        ("मुझे हिन्दी पसंद है", "हिन्दी"),
        ("She refunded the orders", "refunding an order"),
        ("The children bought it", "child buys"),
        ("Ann’s invoice", "ann"),
        ("客户要求周五退款", "退款"),
        ("我的猫很小", "猫"),
        ("卡号ABC已存", "abc"),
        ("コーヒーが好きです", "コーヒー"),
        ("고객이 환불을 요청", "환불"),
        ("ลูกค้าขอคืนเงิน", "คืนเงิน"),
        ("Written in C++, mostly", "c++"),
        ("Ported to C#.", "C#"),
        ("Paid INV-2041.", "inv2041"),
        ("Paid INV2041.", "inv-2041"),
        ("Paid INV-2041.", "2041"),
        ("Write to <Ann.Lee@Example.com>", "ann.lee@example.com"),
        ("Write to ann.lee@example.com", "Ann Lee"),
        ("Raise max_retry_count", "retry"),
        ("Raise max_retry_count", "maxRetryCount"),
        ("ConnectionTimeoutError", "timeout"),
        ("Hosted on GitHub", "github"),
        ("Call 555-010-1234", "5550101234"),
        ("It cost $1,200", "1200"),
        ("Released v2.4.1.", "2.4.1"),
        ("Moved to AT&T", "at&t"),
        ("Great👍🏽", "👍"),
        ("Loved it ❤️", "❤"),
        ("Tickets for The Who", "the who"),
        ("this AND that", "AND"),
    ],
)
def test_a_text_holds_the_terms_of_a_question_about_it(text, question):
    assert query_terms(question)
    assert set(query_terms(question)) <= set(terms(text))


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("C and C#", "C++"),
        ("Plan C", "C#"),
        ("version 1.23", "12.3"),
        ("She does", "Doe"),
        ("🇫🇷", "🇫🇮"),
        ("かき", "が"),
    ],
)
def test_different_things_share_no_term(text, question):
    assert not set(query_terms(question)) & set(terms(text))


@pytest.mark.parametrize(
    ("text", "question", "shared"),
    [("On github", "GitHub", {"github"}), ("The cause and the fix", "cause/fix", {"caus", "fix"})],
)
def test_a_compound_finds_its_whole_or_its_parts(text, question, shared):
    assert set(query_terms(question)) & set(terms(text)) == shared


def test_stop_words_are_dropped_from_a_question_that_has_other_words():
    assert query_terms("What is the refund for the refunds?") == ["refund"]


@pytest.mark.parametrize("question", ["", "  ", "*", '"(', "\ud83d"])
def test_a_question_without_words_has_no_terms(question):
    assert query_terms(question) == []


def test_a_long_question_keeps_its_code():
    words = [f"word{chr(97 + n // 26 % 26)}{chr(97 + n % 26)}" for n in range(2_000)]
    kept = query_terms(" ".join([*words[:1_000], "INV-2041", *words[1_000:]]))
    assert len(kept) == MAX_QUERY_TERMS
    assert "inv2041" in kept


def test_a_pile_of_marks_is_cut_short():
    assert terms("a" + "\u0301\u0f72\u0316\u0f71" * 10_000) == terms("a" + "\u0301\u0f72\u0316\u0f71" * 2)


def test_names_compare_without_case_accents_or_stop_words():
    assert plain_words("The Bank of Zoë") == plain_words("zoe, BANK") == {"zoe", "bank"}


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.text("aAß1+#-_.@'’ \u0301\u200b猫ﷺ", max_size=200) | st.text("ß1", min_size=70))
def test_terms_survive_being_joined_by_spaces(text):
    found = terms(text)
    assert " ".join(found).split() == found
    assert all(len(term) <= MAX_TERM_LENGTH for term in found)
    assert set(query_terms(text)) <= set(found)
