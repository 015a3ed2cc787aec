from itertools import permutations

import pytest

from harness.pairwise import share_merged
from harness.synthetic import households
from kith.entities.matching import MAX_HOLDERS, Agreement, Field
from kith.entities.models import EntityKind

PHONE = {"phone": "(312) 555-0177"}
EMAIL = {"email": "rs71@acme.test"}
DESK = {"email": "info@acme.test"}
HOME = {"address": "12 Oak Street", "city": "Chicago", "zip": "60614"}
AWAY = {"address": "840 Pine Ave", "city": "Chicago", "zip": "60614"}
BORN = {"dob": "1980-03-04"}


def named(name, *others, **more):
    return {"name": name} | {field: value for other in others for field, value in other.items()} | more


def site(name, address=None, phone=None, **more):
    return {"Site name": name, "Address": address, "Phone": phone} | more


ONE = {
    "email alone": (EMAIL, {"Email": "Bob <RS71@Acme.test>"}),
    "phone alone": (PHONE, {"mobile": "+1 312 555 0177"}),
    "one has no name": (named("Robert Smith", PHONE), PHONE),
    "one has only a company": (named("Robert Smith", EMAIL), EMAIL | {"company": "Acme"}),
    "nickname and spelling": (named("Robert Smith", PHONE, EMAIL), named("Bob Smyth", PHONE)),
    "initial": (named("Robert Smith", PHONE), named("R. Smith", PHONE)),
    "surname first": (named("Robert Smith", PHONE), named("SMITH, Robert J.", PHONE)),
    "swapped names": (named("Robert Smith", BORN), {"first_name": "Smith", "last_name": "Robert"} | BORN),
    "mistyped phone": (named("Robert Smith", PHONE), named("Robert Smith", phone="312-555-1077")),
    "nickname and mistyped mailbox": (named("Robert Roe", email="rroe@a.test"), named("Bob Roe", email="rreo@a.test")),
    "mistyped email and phone": (PHONE | EMAIL, PHONE | {"email": "rs71@acme.tset"}),
    "tagged email": (named("Ann Lee", EMAIL), named("Ann Lee", email="rs71+shopping @acme.test")),
    "new company": (named("Ann Lee", PHONE, company="Acme"), named("Ann Lee", PHONE, company="Globex")),
    "new surname": (named("Ann Lee", EMAIL, BORN), named("Ann Novak", EMAIL, BORN)),
    "second surname": (named("Ana García López", PHONE), named("Ana Garcia", PHONE)),
    "second email": (named("Ann Lee", PHONE, EMAIL), named("Ann Lee", PHONE, email="ann@home.test")),
    "no area code": (named("Ann Lee", PHONE), named("Ann Lee", phone="555-0177")),
    "named at a role address": (named("Ann Lee", DESK), named("ANN LEE", DESK)),
    "day first": (named("Ann Lee", BORN), named("Ann Lee", dob="04/03/1980")),
    "month first": (named("Ann Lee", BORN), named("Ann Lee", dob="3/4/80")),
    "date in words": (named("Ann Lee", BORN), named("Ann Lee", dob="4th March 1980")),
    "address on one line": (named("Ann Lee", HOME), named("Ann Lee", address="12 OAK ST., Chicago, IL 60614-2201")),
    "transliterated": (named("Иван Петров", PHONE), named("Ivan Petrov", PHONE)),
    "unspaced": (named("王伟", BORN), {"last_name": "王", "first_name": "伟"} | BORN),
    "national id": ({"ssn": "219-09-9999", "name": "Ann Lee"}, {"national_id": 219099999}),
    "wrong national id": (named("Ann Lee", HOME, BORN, ssn="219099999"), named("Ann Lee", HOME, BORN, ssn="457555462")),
    "several emails in a cell": (EMAIL, {"email": "bob@home.test, rs71@acme.test"}),
    "several phones in a cell": (PHONE, {"phone": "312-555-0177, (415) 555-0142"}),
    "company domain": ({"company": "Acme, Inc.", "domain": "acme.test"}, {"website": "https://www.acme.test/about"}),
    "abbreviated site": (
        site("St. Brendan Child Care Center", "1420 West 63rd Street"),
        site("NORTHSIDE SERVICES - SAINT BRENDAN CTR HEAD START", "1420-24 W 63 ST"),
    ),
    "abbreviated sort": (named("Oak Elementary School", HOME), named("OAK ELEM", HOME)),
    "saint's street": (site("Sunny", "42 W St Charles Rd"), site("Sunny", "42 West Saint Charles Road")),
    "doctor's street": (site("Sunny", "42 S Dr Martin Luther King Jr Dr"), site("Sunny", "42 S MLK Drive")),
    "mistyped number": (site("Sunny", "4225 W63rd", "5550177"), site("Sunny", "4252 W 63rd St", "5550177")),
    "spelt-out type": (site("Sunny", "12 W 63rd Pl"), site("Sunny", "12 West 63 Place")),
    "moved with an email": (named("Priya Nair", HOME, PHONE, EMAIL), named("Priya Nair", AWAY, EMAIL)),
    "moved, named in parts": (
        named("Priya Nair", HOME, PHONE),
        {"first_name": "Priya", "surname": "Nair"} | AWAY | PHONE,
    ),
    "a plain name at one place": (named("Little Acorns", HOME, PHONE), named("Little Acorns", PHONE, address="12 Oak")),
    "two operators": (
        site("Eastside Agency - Maple Tots", "18 S Elm", "5550177"),
        site("County Services Maple Tots", "18 S Elm", "5550912"),
    ),
    "renamed site": (site("Little Acorns", "5 N Elm Ave", ein=123450987), site("Eastside Agency", ein="12-3450987")),
    "direction run on": (site("Sunny", "1062N Elm Rd"), site("Sunny", "1062 North Elm Road")),
}
TWO = {
    "name alone": (named("Zebulon Quartermain"), named("Zebulon Quartermain")),
    "name and city": (named("Zebulon Quill", city="Ely"), named("Zebulon Quill", city="Ely")),
    "numbered namesakes": (named("Ann Lee", email="ann.lee1@mail.test"), named("Ann Lee", email="ann.lee2@mail.test")),
    "namesakes born apart": (named("Ann Lee", BORN, city="Ely"), named("Ann Lee", dob="1975-09-21", city="Ely")),
    "namesakes with ids": (named("Ann Lee", BORN, ssn="219099999"), named("Ann Lee", BORN, ssn="457555462")),
    "housemates": (named("John Roe", HOME, PHONE), named("Mary Roe", HOME, PHONE)),
    "housemates by post": (named("John Roe", HOME), named("Mary Roe", HOME)),
    "a letter apart": (named("Mark Roe", HOME, PHONE), named("Mary Roe", HOME, PHONE)),
    "brother and sister": (named("Daniel Roe", HOME, PHONE), named("Danielle Roe", HOME, PHONE)),
    "in Cyrillic": (named("Александр Иванов", PHONE), named("Александра Иванова", PHONE)),
    "homophones": (named("王伟", PHONE), named("王薇", PHONE)),
    "a couple's email": (named("John Roe", EMAIL), named("Mary Roe", EMAIL)),
    "Mr and Mrs": (named("Mr Roe", HOME, PHONE), named("Mrs Roe", HOME, PHONE)),
    "twins": (named("John Roe", HOME, PHONE, BORN), named("Mary Roe", HOME, PHONE, BORN)),
    "twins who rhyme": (
        named("Jayden Roe", HOME, BORN, email="jayden.roe@mail.test"),
        named("Kayden Roe", HOME, BORN, email="kayden.roe@mail.test"),
    ),
    "Jr and Sr": (named("Sam Roe Jr", HOME), named("Sam Roe, Sr.", HOME)),
    "Jr in brackets": (named("Sam Roe (Jr.)", HOME), named("Sam Roe (Sr)", HOME)),
    "Jr beside the parts": tuple(named(f"Sam Roe {s}", HOME, first_name="Sam", last_name="Roe") for s in ("Jr", "Sr")),
    "first and second": (named("Sam Roe I", HOME), named("Sam Roe II", HOME)),
    "Jr and Sr as sites": (site("Sam Roe Jr", "12 Oak St"), site("Sam Roe Sr", "12 Oak St")),
    "units run on": (named("Unit301", HOME, PHONE), named("Unit302", HOME, PHONE)),
    "nameless units": (HOME | PHONE | {"unit": "301"}, HOME | PHONE | {"unit": "302"}),
    "next line": (named("Ann", PHONE), named("Ann", phone="312-555-0178")),
    "like mailboxes": (PHONE | {"email": "ann@acme.test"}, PHONE | {"email": "anna@acme.test"}),
    "father and son": (named("Sam Roe", HOME, PHONE, BORN), named("Sam Roe", HOME, PHONE, dob="1951-11-20")),
    "units as names": (named("Unit 301", HOME, PHONE), named("Unit 302", HOME, PHONE)),
    "units as sites": (site("Unit 301", "12 Oak St"), site("Unit 302", "12 Oak St")),
    "units in addresses": (named("Ann Lee", address="12 Oak St Unit 301"), named("Ann Lee", address="12 Oak St #302")),
    "role address": (named("Ann Lee", DESK, PHONE), DESK | PHONE),
    "switchboard": (PHONE | {"email": "ann@acme.test"}, PHONE | {"email": "raj@acme.test"}),
    "extensions": ({"phone": "312-555-0177 x12"}, {"phone": "312-555-0177 x13"}),
    "other area code": (PHONE, {"phone": "(415) 555-0177"}),
    "order number": ({"order_number": "3125550177"}, PHONE),
    "address alone": (named("Ann Lee", HOME), HOME),
    "person and company": (named("Ann Lee", PHONE), {"company": "Ann Lee"} | PHONE),
    "branches": (site("Sunny Days", "12 Oak St", "5550177"), site("Sunny Days", "840 Pine Ave", "5550177")),
    "branches in one street": (site("Sunny Days", "12 N Oak St", "5550177"), site("Sunny Days", "12 S Oak", "5550177")),
    "branches with a plain name": (named("Little Acorns", HOME, PHONE), named("Little Acorns", AWAY, PHONE)),
    "branches with one inbox": (named("Acorns", HOME, DESK), named("Acorns", AWAY, DESK)),
    "branches with two inboxes": (
        named("Little Acorns", HOME, PHONE, email="oak@acorns.test"),
        named("Little Acorns", AWAY, PHONE, email="pine@acorns.test"),
    ),
    "branches in two towns": (named("Acorns", PHONE, city="Ely"), named("Acorns", PHONE, city="Chicago")),
    "branches named for somebody": (named("Jimmy John's", HOME, PHONE), named("Jimmy John's", AWAY, PHONE)),
    "street and place": (site("Sunny", "12 W 63rd St", "5550177"), site("Sunny", "12 W 63rd Pl", "5550177")),
    "street and court": (site("Sunny", "12 Oak St", "5550177"), site("Sunny", "12 Oak Court", "5550177")),
    "namesakes a street apart": tuple(named("Ann Lee", HOME, address=f"12 63rd {type_}") for type_ in ("St", "Pl")),
    "tenants": (site("Lakeview Dental", "12 Oak St", "5550177"), site("Lakeview Law", "12 Oak St", "5550912")),
    "tenants without phones": (site("Lakeview Tiles", "12 Oak St"), site("Lakeview Travel", "12 Oak St")),
    "tenants' trades": (site("Oak Park Clinic", "12 Oak St", "5550177"), site("Oak Park Cafe", "12 Oak St", "5550912")),
    "lettered avenues": (site("Sunny", "12 S Avenue L", "5550177"), site("Sunny", "12 S Avenue M", "5550177")),
    "post boxes": (site("Sunny", "PO Box 12", "5550177"), site("Sunny", "PO Box 14", "5550177")),
    "free mail": (site("Sunny Days", email="a@gmail.com"), site("Sunny Days", email="b@gmail.com")),
}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("case", ONE)
def test_two_records_of_one_entity_join(registry, case, order):
    registry.add(*ONE[case][::order])
    assert len(registry.entities) == 1


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("case", TWO)
def test_two_entities_stay_apart(registry, case, order):
    registry.add(*TWO[case][::order])
    assert len(registry.entities) == 2


@pytest.mark.parametrize(
    "agents",
    list(permutations([EMAIL, PHONE, named("Robert Smith", EMAIL, PHONE, BORN), named("Bob Smith", BORN)])),
)
def test_agents_that_know_different_identifiers_converge(registry, agents):
    registry.add(*agents)
    assert len(registry.entities) == 1


@pytest.mark.parametrize(
    ("first", "second", "vague"),
    [
        (named("John Roe", PHONE), named("Jane Roe", PHONE), PHONE),
        (named("John Roe", PHONE), named("Jane Roe", PHONE), named("J. Roe", PHONE)),
        (named("Sam Roe Jr", HOME), named("Sam Roe Sr", HOME), named("Sam Roe", HOME)),
        (named("Alexander Roe", PHONE), named("Alexandra Roe", PHONE), named("Alex Roe", PHONE)),
        (site("Sunny", "12 Oak St", "5550177"), site("Sunny", "9 Elm St", "5550177"), site("Sunny", None, "5550177")),
    ],
)
def test_a_record_that_could_be_either_matches_neither(registry, first, second, vague):
    registry.add(first, second)
    verdict = registry.verdict(vague)
    assert verdict.matches == ()
    assert {miss.entity_id for miss in verdict.near_misses} == set(registry.filed)


@pytest.mark.parametrize("name", ["Priya Nair", "Ann Taylor"])
def test_a_plain_name_that_moved_goes_to_review_unless_it_is_said_to_be_a_persons(registry, name):
    moved = named(name, AWAY, PHONE)
    registry.add(named(name, HOME, PHONE))
    assert [miss.entity_id for miss in registry.verdict(moved).near_misses] == registry.filed
    assert [match.entity_id for match in registry.verdict(moved, EntityKind.PERSON).matches] == registry.filed


@pytest.mark.parametrize("streets", [("63rd St", "63rd", "63rd Pl"), ("N Oak", "Oak", "S Oak")])
def test_an_address_once_spelt_out_lets_no_other_street_in(registry, streets):
    registry.add(*(site("Sunny", f"12 {street}", "5550177") for street in streets))
    assert registry.filed[0] == registry.filed[1] != registry.filed[2]


def test_a_bridge_never_joins_two_people(registry):
    registry.add(named("John Roe", EMAIL), named("Mary Roe", PHONE), EMAIL | PHONE)
    john, mary, third = registry.filed
    assert third == john != mary


def test_an_initial_once_spelt_out_lets_nobody_else_in(registry):
    registry.add(named("J Roe", PHONE), named("John Roe", PHONE), named("Jane Roe", PHONE))
    assert registry.filed[0] == registry.filed[1] != registry.filed[2]


def test_a_colleague_is_found_behind_a_crowded_switchboard(registry):
    registry.add(named("Robert Smith", PHONE))
    registry.add(*(named(f"Ann {letter * 5}", PHONE) for letter in "abcdefghijklmnopqrstuvw"[: MAX_HOLDERS + 3]))
    assert len(registry.entities) > MAX_HOLDERS
    assert [match.entity_id for match in registry.verdict(named("Bob Smith", PHONE)).matches] == registry.filed[:1]


def test_a_person_with_hundreds_of_records_keeps_matching(registry):
    registry.add(*(named("Robert Smith", EMAIL, phone=f"312555{number:04}") for number in range(200)))
    assert len(registry.entities) == 1


def test_bare_records_of_a_shared_address_make_one_entity_between_them(registry):
    registry.add(named("John Roe", EMAIL), named("Mary Roe", EMAIL), EMAIL, EMAIL, EMAIL)
    assert len(registry.entities) == 3


def test_a_housemate_is_not_worth_review_but_a_namesake_at_the_same_number_is(registry):
    registry.add(named("John Roe", HOME, PHONE, BORN))
    assert registry.verdict(named("Mary Roe", HOME, PHONE)).near_misses == ()
    (miss,) = registry.verdict(named("John Roe", HOME, PHONE, dob="1951-11-20")).near_misses
    assert 0 < miss.confidence <= 0.5


def test_a_match_is_explained_field_by_field(registry):
    registry.add(named("Robert Smith", PHONE, city="Ely"))
    (match,) = registry.verdict(named("Bob Smith", PHONE, city="Chicago")).matches
    assert 0.9 < match.confidence <= 1
    assert [(reason.field, reason.value, reason.other, reason.agreement) for reason in match.reasons] == [
        (Field.PHONE, "+13125550177", "+13125550177", Agreement.SAME),
        (Field.LAST_NAME, "Smith", "Smith", Agreement.SAME),
        (Field.FIRST_NAME, "Bob", "Robert", Agreement.SIMILAR),
        (Field.CITY, "Chicago", "Ely", Agreement.DIFFERENT),
    ]


def test_a_given_kind_is_obeyed(registry):
    registry.add(named("Willa Cather", HOME), named("Cather Elementary", HOME), kind=EntityKind.ORGANIZATION)
    assert len(registry.entities) == 1


@pytest.mark.parametrize("generate", [households.housemates, households.colleagues, households.namesakes])
def test_generated_people_are_told_apart_and_kept_whole(registry, generate):
    records = generate(40, seed=7)
    registry.add(*(data for _, data in records))
    filed = set(zip((truth for truth, _ in records), registry.filed, strict=True))
    assert share_merged(filed) < 0.01
    assert len(filed) == len({truth for truth, _ in records})
