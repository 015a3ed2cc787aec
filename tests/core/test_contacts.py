import phonenumbers
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kith.core.errors import Invalid
from kith.core.text.contacts import contact_key, normal_email, normal_phone


@pytest.mark.parametrize(
    "typed",
    [
        "(555) 010-1234",
        "+1 555 010 1234",
        "1.555.010.1234",
        "(+1) 555–010–1234",
        "tel:5550101234",
        "TEL:+1-555-010-1234",
        "whatsapp:+15550101234",
        "sip:+15550101234@carrier.example;user=phone",
        '"Ann" <tel:+15550101234>',
        "（５５５）０１０－１２３４",
        "٥٥٥٠١٠١٢٣٤",
        "\u202a+1\u00a0555\u00a0010\u00a01234\u202c\n",
        "011 1 555 010 1234",
    ],
)
def test_a_number_has_one_key_however_it_is_typed(typed):
    assert contact_key(typed, "US") == normal_phone(typed, "US") == "+15550101234"


@pytest.mark.parametrize("typed", ["020 7946 0958", "+44 (0)20 7946 0958", "0044 20 7946 0958"])
def test_a_national_number_is_read_by_the_region(typed):
    assert contact_key(typed, "GB") == "+442079460958"


def test_a_real_number_that_looks_made_up_is_kept():
    assert contact_key("01 23 45 67 89", "FR") == "+33123456789"


@pytest.mark.parametrize("extension", [" x12", " ext. 12", ", extension 12", ";ext=12", " #12", ",,12", " (ext 12)"])
def test_an_extension_is_part_of_the_key(extension):
    assert contact_key("555-010-1234" + extension, "US") == "+15550101234;ext=12"


@pytest.mark.parametrize(
    "typed",
    [
        " Ann@Example.com ",
        "Ann Lee <ann@example.com>",
        '"Lee, Ann" <ANN@example.com>',
        "mailto:ann@example.com?subject=Hi",
        "ann@example.com (Ann Lee)",
        "Ann@example.com.",
        "ａｎｎ＠example.com",
    ],
)
def test_an_address_has_one_key_however_it_is_typed(typed):
    assert contact_key(typed, "US") == normal_email(typed) == "ann@example.com"


@pytest.mark.parametrize(
    "text",
    ["", "ann", "@ann", "ann@", "ann@example", "a b@example.com", "sip:ann@example.com", "A <a@x.org>, B <b@x.org>"],
)
def test_what_is_not_one_address_is_no_email(text):
    assert normal_email(text) is None


@pytest.mark.parametrize(
    "typed",
    [
        "anonymous",
        " Restricted ",
        "UNKNOWN",
        "Private Number",
        "No Caller ID",
        "tel:anonymous",
        "+266696687",
        "266696687",
        "+86282452253",
        "sip:anonymous@carrier.example",
        '"Anonymous" <sip:x@anonymous.invalid>;tag=1',
        "000-000-0000",
        "+1 999 999 9999",
        "123-456-7890",
        "n/a",
    ],
)
def test_a_withheld_or_placeholder_number_is_nobody(typed):
    assert contact_key(typed, "US") is None
    assert normal_phone(typed, "US") is None


@pytest.mark.parametrize(
    "typed", ["010-1234", "12345", "020 7946 0958", "+999 1234 5678", "555-010-1234 / 555-010-9999"]
)
def test_an_impossible_number_is_refused_naming_the_setting(typed):
    assert normal_phone(typed, "US") is None
    with pytest.raises(Invalid, match="`region`") as refusal:
        contact_key(typed, "US")
    assert refusal.value.field == "contact_key"


@pytest.mark.parametrize("typed", ["", " \t", "\u200b", "user:", "tel:", "+"])
def test_a_blank_key_is_refused(typed):
    with pytest.raises(Invalid, match="blank"):
        contact_key(typed, "US")


@pytest.mark.parametrize(
    "key",
    [
        "user:5550101234",
        "user:Ann@Example.com",
        "user:anonymous",
        "telegram:5550101234",
        "ann5550101234",
        "sip:5550101234@pbx.example",
        "sip:Ann@example.com",
        "@Ann",
        "U024BE7LH",
        "🦊",
        "ann+shop@example.com",
        "a.nn@example.com",
        "straße@example.com",
        "anonymous@example.com",
        "5550101234@example.com",
    ],
)
def test_what_tells_two_people_apart_is_kept(key):
    assert contact_key(f" {key} ", "US") == key


PARTS = [
    "+",
    "0",
    "00",
    "1",
    "44",
    "555",
    "010",
    "1234",
    "79460958",
    " ",
    "x",
    "tel:",
    "sip:",
    "Ann",
    "@",
    "a.org",
    "<",
    ">",
]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.lists(st.sampled_from(PARTS), max_size=7).map("".join) | st.text("0123456789", min_size=6, max_size=13),
    st.sampled_from(sorted(phonenumbers.SUPPORTED_REGIONS)),
)
def test_a_stored_key_is_its_own_key_in_every_region(typed, region):
    try:
        key = contact_key(typed, region)
    except Invalid:
        assert normal_phone(typed, region) is None
        return
    assert key is None or contact_key(key, region) == contact_key(key, "US") == key
