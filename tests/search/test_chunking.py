from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kith.search.chunking import entry_passages, split

REPORT = " ".join(f"Shipment {n} reached the northern depot two days late." for n in range(200))


@pytest.mark.parametrize("text", ["", " ", "Refund approved.", "客户要求周五退款"])
def test_a_short_text_is_one_span(text):
    assert split(text) == [(0, len(text))]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(st.text("aZ1 .\n猫한", min_size=1, max_size=8), st.integers(1, 300)), max_size=6))
def test_spans_cover_the_text_in_order(runs):
    text = "".join(piece * times for piece, times in runs)
    spans = split(text)
    assert (spans[0][0], spans[-1][1]) == (0, len(text))
    assert all(start < next_start <= end < next_end for (start, end), (next_start, next_end) in pairwise(spans))


def test_prose_is_cut_after_a_sentence():
    spans = split(REPORT)
    assert len(spans) > 10
    assert all(REPORT[start:end].rstrip().endswith("late.") for start, end in spans)


@pytest.mark.parametrize(
    ("text", "length"), [(REPORT, 80), ("".join(chr(0x4E00 + n) for n in range(2_000)), 30)], ids=["prose", "unspaced"]
)
def test_every_phrase_is_whole_in_some_span(text, length):
    spans = split(text)
    assert all(any(start <= at and at + length <= end for start, end in spans) for at in range(len(text) - length))


def test_a_short_entry_is_one_passage_with_all_its_fields():
    assert entry_passages("Title", "Summary", "Content", ["a", "b"]) == ["Title\nSummary\nContent\na, b"]
    assert entry_passages("Title", None, None, []) == ["Title"]


@pytest.mark.parametrize(
    ("title", "content"),
    [("Refund the order", "Refund the order today"), ("Refund the", " Refund\nthe order"), ("退" * 80, "退" * 100)],
)
def test_a_title_taken_from_the_content_is_not_indexed_twice(title, content):
    assert entry_passages(title, None, content, []) == [content]


def test_a_title_that_only_shares_its_letters_with_the_content_is_kept():
    assert entry_passages("Ann", None, "Annual review", []) == ["Ann\nAnnual review"]


def test_every_passage_of_a_long_entry_says_what_it_is_about():
    passages = entry_passages("Carrier audit", None, REPORT, ["logistics"])
    assert len(passages) > 10
    assert all(passage.count("Carrier audit") == 1 for passage in passages)
    assert passages[-1].endswith("logistics")
