import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from kith.core.pii import index as pii_index
from kith.entities.matching import Field
from kith.privacy.blanking import Eraser, Identifier, Name

IDENTIFIERS = [
    Identifier(Field.EMAIL, "m.oconnell@home.test"),
    Identifier(Field.PHONE, "+13125550177"),
    Identifier(Field.PHONE, "+442079460958"),
    Identifier(Field.PHONE, "+14155550100;ext=12"),
    Identifier(Field.PHONE, "5550177"),
    Identifier(Field.NATIONAL_ID, "078051120"),
    Identifier(Field.NATIONAL_ID, "ab123456c"),
]
MARGARET = Eraser(IDENTIFIERS, Name(frozenset({"margaret", "rose"}), frozenset({"oconnell"})))
INDEXED = {term for each in IDENTIFIERS for term in pii_index.identifier_terms("org", each.value.partition(";")[0])}


@pytest.mark.parametrize(
    "written",
    [
        "M.OConnell@Home.Test ",
        " m.oconnell+news@home.test ",
        " m.oconnell%40home.test ",
        " m dot oconnell at home dot test\n    ",
        " m.oconnell [at] home [dot] test ",
        " ｍ.oconnell＠home.test ",
        " 312-555-0177 ",
        " (312) 555-0177 ",
        " +1 (312) 555 0177\n    ",
        " 3125550177 ",
        " 1.312.555.0177 ",
        " +13125550177 ",
        " 312‑555‑0177 ",
        " ٣١٢٥٥٥٠١٧٧ ",
        " 31 25 55 01 77 ",
        " 312/555-0177\n    ",
        " three one two, five five five, oh one seven seven ",
        " Three one two triple five zero one double seven\n    ",
        " 020 7946 0958 ",
        " +44 (0)20 7946 0958 ",
        " 0044 20 7946 0958 ",
        " (020) 7946-0958 ",
        " 415-555-0100 x12\n    ",
        " (415) 555-0100, ext. 12 ",
        " 078-05-1120 ",
        " 078 05 1120 ",
        " AB 12 34 56 C ",
        " ab123456c",
    ],
)
@pytest.mark.parametrize("around", ["{}", "Try {}.", "<{}>, or 555", "联系{}谢谢", "Room 12: _{}_\n2026-01-04"])
def test_an_identifier_is_indexed_and_blanked_in_any_format(written, around):
    text = around.format(written.strip())

    assert MARGARET.blank(text, theirs=False) == around.format("[erased]")
    assert not INDEXED.isdisjoint(pii_index.identifier_terms("org", text))


@pytest.mark.parametrize(
    "text",
    [
        "ann.m.oconnell@home.test ",
        " xm.oconnell@home.test ",
        " m.oconnell@home.test.uk ",
        " m.oconnell@home.testing\n    ",
        " 415-555-0177 ",
        " 93125550177 ",
        " 31255501770 ",
        " +44 312 555 0177 ",
        " 555-0177 ",
        " 415-555-0100 ",
        " 415-555-0100 x123\n    ",
        " Margaret O'Connell",
    ],
)
def test_what_may_be_somebody_elses_stays(text):
    assert MARGARET.blank(text, theirs=False) == text


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Margaret O'Connell (312-555-0177) referred José", "[erased] ([erased]) referred José"),
        ("O’CONNELL, Margaret R. is on 555-0177", "[erased] R. is on [erased]"),
        ("Dear Margaret, Mrs O'Connell's order is in", "Dear [erased], Mrs [erased]'s order is in"),
        ("M. O'Connell and Margaret Rose Oconnell", "[erased] and [erased]"),
        ("margaret rose to leave", "[erased] to leave"),
        ("Prices rose. Ask margaret", "Prices rose. Ask [erased]"),
        ("Margarethe, Margaret Smith and Sean O'Connell", "Margarethe, Margaret Smith and Sean O'Connell"),
    ],
)
def test_a_name_goes_as_whole_words_from_a_text_that_is_about_them(text, left):
    assert MARGARET.blank(text, theirs=True) == left


def test_a_part_of_a_name_that_another_linked_person_has_stays():
    assert MARGARET.blank("Margaret met O'Connell", theirs=True, others=["Sean O'Connell"]) == "[erased] met O'Connell"


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        (Name(frozenset({"伟"}), frozenset({"王"}), frozenset({"王伟"})), "昨天王伟来了", "昨天[erased]来了"),
        (Name(frozenset({"сергей"}), frozenset({"волков"})), "Звонил Волков Сергей.", "Звонил [erased]."),
        (Name(frozenset({"jose"}), frozenset({"nunez"})), "Jose\u0301 Núñez called", "[erased] called"),
    ],
)
def test_names_go_in_any_script(name, text, left):
    assert Eraser([], name).blank(text, theirs=True) == left


@seed(1)
@settings(max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(["312", "555", "0177", "-", " ", "(", "+1", "five ", "İ", "Margaret", "\0", "@", "."])))
def test_whatever_is_blanked_was_found_by_the_index(parts):
    text = "".join(parts)

    if MARGARET.blank(text, theirs=False) != text:
        assert not INDEXED.isdisjoint(pii_index.identifier_terms("org", text))


def test_dates_and_generated_ids_cost_the_index_nothing():
    entry = {"content": "Met on 2026-03-04T10:11:12.131415", "session_id": "123e4567-e89b-12d3-a456-426614174000"}

    assert pii_index.terms("org", "Entry", entry | {"metadata": '{"run":"con_0664429be00ebf7ff632fa07"}'}) is None
