import re
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kith.cli.client import markdown
from kith.core.errors import Invalid
from kith.pages import files as page_files
from kith.pages.grep import LinePattern
from kith.pages.models import MarkdownFile, page_key

seeded = settings(max_examples=300, derandomize=True, database=None, deadline=None)


def joined(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=8).map("".join)


def sections(text):
    return page_files.read([MarkdownFile(name="memory.md", text=text)])


@pytest.mark.parametrize(
    ("typed", "key"), [("Al@Notes!", "alnotes"), ("Zoe\u0308_1-a", "zoë_1-a"), ("काम", "काम"), ("a❤️/../b", "ab")]
)
def test_a_key_keeps_letters_digits_and_dashes(typed, key):
    assert page_key(typed) == key


@seeded
@given(st.text(max_size=20))
def test_a_stored_key_is_its_own_key(typed):
    with suppress(Invalid):
        assert page_key(page_key(typed)) == page_key(typed)


@seeded
@given(
    st.dictionaries(
        st.sampled_from(["a", "b", "memory"]), joined("\n", "\r\n", "\r", "## x", "```", "- ", "é", " ", "\ufeff", "\0")
    )
)
@example({"memory": "## Projects\nx"})
def test_files_give_back_exactly_the_pages_that_were_written(pages):
    files = page_files.write(pages)

    read = [MarkdownFile(name=name, text=markdown.decode(markdown.encode(text))) for name, text in files.items()]

    assert page_files.read(read) == pages


@seeded
@given(st.text())
@example("»")
@example("+/v8 reads as the mark of UTF-7")
def test_any_text_survives_a_file(text):
    assert markdown.decode(markdown.encode(text)) == text


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("text\r\n\n", ["memory.md"]),
        ("", ["memory.md"]),
        ("### Deeper\n```\ncode\n```", ["memory.md"]),
        ("x\n" * 2992, ["memory.md"]),
        ("x\n" * 2993, ["a.md", "b.md"]),
        ("## Projects", ["a.md", "b.md"]),
        ("```\nnever closed", ["a.md", "b.md"]),
    ],
    ids=range(7),
)
def test_an_export_is_one_file_unless_it_is_long_or_has_headings(content, names):
    assert list(page_files.write({"a": content, "b": "x"})) == names


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_sections_are_read_as_people_write_them(ending):
    text = "\ufeff# My notes\n\n## Al Notes ##\none\ntwo\n\n## code\n\n```\n## comment\n```\n".replace("\n", ending)

    assert sections(text) == {"Al Notes": "one\ntwo", "code": "```\n## comment\n```"}


def test_text_above_the_first_section_is_not_lost():
    assert sections("# Notes\nRemember this.\n\n## a\nx") == {"memory": "# Notes\nRemember this.", "a": "x"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("## A\nx\n## a!\ny", "line 1 and memory.md line 3"), ("## a\n```\n## b\ny", "line 2: this code fence")],
)
def test_an_ambiguous_file_is_refused_by_line(text, cause):
    with pytest.raises(Invalid, match=cause):
        sections(text)


@seeded
@given(
    joined("a", "é", "^", "$", r"\s", "[^a]", ".*", "|", r"\A", "(?-m:^)", "(?i-m:a$)", "[](?-m:]", "(?s:.)", "a?"),
    joined("a", "é", " ", "\n", "\r\n"),
)
def test_grep_finds_the_lines_that_match_one_by_one(pattern, content):
    expected = [(number, line) for number, line in enumerate(content.splitlines(), 1) if re.search(pattern, line)]

    assert [(m.line_number, m.line) for m in LinePattern(pattern, 100).matches("key", content)] == expected


@pytest.mark.parametrize(
    ("pattern", "numbers"),
    [("(?-m)^b$", [2]), (r"(?s-m)\Ab.*\z", [2, 3]), (r"\Q(?-m)\C\E", [4]), (r"\\C", [4]), ("^[[:digit:](?-m:]$", [2])],
)
def test_flags_and_what_only_looks_like_them_apply_to_each_line(pattern, numbers):
    found = LinePattern(pattern, 100).matches("key", "ab\nb\nba\n(?-m)\\C\n)")

    assert [match.line_number for match in found] == numbers


def test_a_pattern_that_matches_bytes_is_refused():
    with pytest.raises(Invalid, match="for any character"):
        LinePattern(r"a\C+b", 100)
