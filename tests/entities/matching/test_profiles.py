import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kith.entities.matching import Field, Profile, decide, pool, read_profile, recognise
from kith.entities.matching.fields import reference_named
from kith.entities.models import EntityKind


def read(data, **options):
    return read_profile(data, region="US", **options)


@pytest.mark.parametrize(
    ("field", "names"),
    [
        (Field.EMAIL, ["E-Mail", "emailAddress", "customer_email", "WORK EMAIL", "email2", "\ufeffEmail"]),
        (
            Field.PHONE,
            ["Phone #", "mobile", "Tel.", "homePhoneNumber", "contact_phone", "Cell Phone", "contact_number"],
        ),
        (Field.NAME, ["name", "Full Name", "display_name"]),
        (Field.FIRST_NAME, ["First Name", " given_name", "billing_first_name"]),
        (Field.COMPANY, ["company_name", "Site name", "Organisation", "employer", "customer_company"]),
        (Field.BIRTH_DATE, ["DOB", "date_of_birth", "birthDate", "Date of birth (dd/mm/yyyy)"]),
        (Field.ADDRESS, ["billing_address", "Address Line 2", "address_1", "street", "postal_address"]),
        (Field.POSTCODE, ["ZIP", "Postal Code", "billing_zip", "Zip/Postal Code"]),
        (Field.NATIONAL_ID, ["SSN", "soc_sec_id"]),
    ],
)
def test_usual_names_are_recognised(field, names):
    assert recognise(names) == dict.fromkeys(names, field)


def test_other_things_and_other_peoples_details_are_not():
    names = "order_number account_number id fax username user_name product_name partner_name ip_address manager_email"
    assert recognise([*names.split(), "email_verified", "phone_type", "last_login_at", "Phone (emergency)", ""]) == {}


def test_a_mapping_overrides_the_usual_names():
    data = {"handle": "ann@acme.test", "phone": "3125550177", "town": "Ely"}
    assert read(data, mapping={"handle": Field.EMAIL, "phone": None}).canonical() == {
        "email": "ann@acme.test",
        "city": "Ely",
    }


@pytest.mark.parametrize("field", Field)
def test_every_field_can_be_declared(field):
    assert (recognise([field.value]).get(field.value) or reference_named(field.value)) is field


def test_nested_and_numeric_values_are_read():
    data = {
        "name": {"first": "Ann", "last": "Lee"},
        "emails": [{"type": "work", "value": "ann@acme.test"}],
        "phone": 3125550177.0,
        "address": {"line1": "12 Oak St", "line2": "Apt 4", "city": "Ely", "zip": 60614},
    }
    flat = {"name": "Ann Lee", "email": "ann@acme.test", "tel": "312-555-0177", "address": "12 Oak St #4, Ely 60614"}
    assert read(data).values.keys() == read(flat).values.keys()
    assert set(read(data).keys) == set(read(flat).keys)


@pytest.mark.parametrize(
    "data",
    [
        *({"phone": phone} for phone in ("000-000-0000", "999-9999", "1234567", "anonymous", "+266696687", "12", True)),
        *({"email": email} for email in ("n/a", "", None, "none@none.com", "noreply@acme.test", "test@test.com")),
        *({"dob": date} for date in ("1900-01-01", "01/01/1970", "0000-00-00", "9999-12-31", "March", "1980")),
        {"name": "Unknown", "company": "N/A", "address": "-", "zip": "00000", "ssn": "***-**-1234"},
        {"name": "x" * 1_000_000},
    ],
    ids=lambda data: str(data)[:40],
)
def test_placeholders_are_no_evidence(data):
    assert read(data).values == {}


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        ({"company": "Acme"}, EntityKind.ORGANIZATION),
        ({"domain": "acme.test"}, EntityKind.ORGANIZATION),
        ({"name": "Acme Ltd"}, EntityKind.ORGANIZATION),
        ({"name": "Little Acorns Day Care"}, EntityKind.ORGANIZATION),
        ({"name": "Dr Ji Min Park"}, EntityKind.PERSON),
        ({"name": "Kapil Dev"}, EntityKind.PERSON),
        ({"name": "Globex", "website": "globex.test"}, EntityKind.ORGANIZATION),
        ({"company": "Acme", "email": "info@acme.test"}, EntityKind.ORGANIZATION),
        ({"company": "Acme", "email": "ann@acme.test"}, EntityKind.PERSON),
        ({"company": "Acme", "name": "Ann Lee"}, EntityKind.PERSON),
        ({"phone": "3125550177"}, EntityKind.PERSON),
    ],
)
def test_the_kind_is_inferred(data, kind):
    assert read(data).kind is kind


def test_a_pool_shows_the_newest_name_and_the_commonest_values():
    records = [{"name": "Robert Smith", "city": "Ely"}, {"name": "Bob Smith", "city": "ELY"}, {"city": "Eli"}]
    pooled = pool([read(data) for data in records])
    assert pooled.label == "Bob Smith"
    assert pooled.canonical() == {"first_name": "Bob", "last_name": "Smith", "city": "ELY"}


def test_a_pool_is_bounded_and_keeps_the_newest_and_the_habitual():
    emails = ["ann@acme.test"] * 2 + [f"ann{number}@acme.test" for number in range(500)]
    pooled = read({})
    for email in emails:
        pooled = pool([pooled, read({"email": email})])
    assert len(pooled.dumps()) < 2500
    assert {"email:ann@acme.test", "email:ann499@acme.test"} <= set(pooled.keys)


def test_the_stored_form_is_stable():
    stored = '{"kind":"person","label":"Zoë","values":{"first_name":[["zoe",1,"Zoë"]]}}'
    assert read({"name": "Zoë"}).dumps() == stored


FRAGMENTS = "Ann|Jr|Dr|王|²|٣|1980|03|12|Oak|St|N|Unit|#|@|acme.test|+1|5550177|x|ß|\ud83d|\0|,|-|/|(|)|;| | | "
TEXT = st.text() | st.lists(st.sampled_from(FRAGMENTS.split("|")), max_size=8).map("".join)
JSON = st.recursive(
    TEXT | st.none() | st.booleans() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["city", "name", "x"]), inner),
    max_leaves=3,
)
RECORDS = st.dictionaries(st.sampled_from([field.value for field in Field]), TEXT | JSON, max_size=8)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(RECORDS, RECORDS, st.sampled_from([None, *EntityKind]))
def test_any_json_can_be_read_stored_and_compared(data, other_data, kind):
    profile, other = read(data, kind=kind), read(other_data, kind=kind)
    assert Profile.loads(profile.dumps()) == profile
    assert all(len(key.encode().decode()) <= 200 for key in profile.keys + profile.counted)
    verdict = decide(profile, {"other": other, "both": pool([other, profile])}, {}, 2)
    assert all(0 <= match.confidence <= 1 for match in verdict.matches + verdict.near_misses)
