import pytest

from harness.client import refusal
from tests.support.identity import filed, merged, undo

ROBERT = {"name": "Robert Smith", "email": "rsmith@acme.test", "phone": "312-555-0177"}
ACME = {"name": "Acme Widgets Ltd", "phone": "415-555-0100", "email": "info@widgets.test", "website": "widgets.test"}
HOME = {"address": "12 Oak St", "zip": "80203", "phone": "303-555-0142"}


async def labels(kith, **arguments):
    found = await kith.query("entities", "nodes { label } totalCount", **arguments)
    assert found["totalCount"] == len(found["nodes"])
    return [each["label"] for each in found["nodes"]]


async def test_a_match_is_explained_field_by_field(kith):
    await kith.resolve("crm", "1", **ROBERT)

    select = "change reasons { field value other agreement } record { reasons { weight } entity { label } }"
    found = await filed(kith, "calls", "1", select, name="Bob Smyth", phone="(312) 555-0177")

    assert [tuple(reason.values()) for reason in found["reasons"]] == [
        ("PHONE", "+13125550177", "+13125550177", "SAME"),
        ("LAST_NAME", "Smyth", "Smith", "SIMILAR"),
        ("FIRST_NAME", "Bob", "Robert", "SIMILAR"),
    ]
    assert found["change"] == "CREATED"
    assert [reason["weight"] > 0 for reason in found["record"]["reasons"]] == [True] * 3


async def test_what_records_say_is_only_for_keys_with_records(kith):
    entity = await kith.resolve("crm", "1", **ROBERT)
    await undo(kith, await merged(kith, entity, await kith.resolve("crm", "2", name="Cy")))
    agent = await kith.key(name="agent", permissions=["READ", "WRITE"])
    details = "label fields contactKeys records { totalCount nodes { data } } merges { totalCount nodes { undone } }"

    assert await kith.query("entity", details, id=entity) == {
        "label": "Robert Smith",
        "fields": {"first_name": "Robert", "last_name": "Smith", "email": ROBERT["email"], "phone": "+13125550177"},
        "contactKeys": ["+13125550177", "rsmith@acme.test"],
        "records": {"totalCount": 1, "nodes": [{"data": ROBERT}]},
        "merges": {"totalCount": 1, "nodes": [{"undone": True}]},
    }
    none = {"totalCount": 0, "nodes": []}
    select = f"reasons {{ other }} record {{ id }} entity {{ {details} }}"
    assert await filed(agent, "web", "1", select, email=ROBERT["email"]) == {
        "reasons": [],
        "record": None,
        "entity": {"label": None, "fields": None, "contactKeys": [], "records": none, "merges": none},
    }
    assert await labels(agent) == [None, None]
    assert (await refusal(labels(agent, q="rob"))).code == "FORBIDDEN"


async def test_entities_are_found_by_name_or_identifier(kith, stranger):
    await filed(kith, "crm", "1", user="u 1", **ROBERT)
    await kith.resolve("crm", "2", name="Zoë Müller")
    await kith.resolve("crm", "3", name="Roberta Smyth")
    await kith.resolve("crm", "4", **ACME)
    await kith.resolve("crm", "5", name="张伟")
    expected = {
        "ROB": ["Roberta Smyth", "Robert Smith"],
        "smith, rob": ["Robert Smith"],
        "zoe mull": ["Zoë Müller"],
        "Mullre": ["Zoë Müller"],
        "张": ["张伟"],
        "RSmith@acme.test": ["Robert Smith"],
        "(312) 555 0177": ["Robert Smith"],
        "555-0177": ["Robert Smith"],
        "u 1": ["Robert Smith"],
        "https://www.widgets.test/": ["Acme Widgets Ltd"],
        "nobody@widgets.test": [],
        '* AND "(': [],
    }

    assert {q: await labels(kith, q=q) for q in expected} == expected
    assert await labels(kith, kind="ORGANIZATION") == ["Acme Widgets Ltd"]
    assert await labels(stranger, q="rob") == await labels(stranger) == []


async def test_entities_page_newest_first_without_the_absorbed(kith):
    ids = [await kith.resolve("crm", str(n), email=f"p{n}@acme.test") for n in range(4)]
    await merged(kith, ids[0], ids[1])

    first = await kith.query("entities", "nodes { id } pageInfo { endCursor }", first=2)
    rest = await kith.query("entities", "nodes { id }", after=first["pageInfo"]["endCursor"])

    assert [each["id"] for each in first["nodes"] + rest["nodes"]] == [ids[3], ids[2], ids[0]]


async def test_relations_cost_the_same_statements_however_many_entities(kith, gateway):
    for n in range(5):
        await kith.resolve("crm", str(n), email=f"p{n}@acme.test")

    with gateway.statements(kith.org) as sent:
        await kith.query("entities", "nodes { fields records { nodes { entity { id } } } merges { nodes { id } } }")

    assert len(sent) == 5


async def test_recall_by_fields_tolerates_typos_and_finds_organizations(kith):
    await kith.memorize("Robert", entityIds=[await kith.resolve("crm", "1", **ROBERT, dob="1980-04-23")])
    await kith.memorize("Acme", entityIds=[await kith.resolve("crm", "2", **ACME)])
    await kith.memorize("Acme by phone", entityFields={"phone": "4155550100"})
    await kith.memorize("Acme by name", entityFields={"company": "ACME Widgets"})
    acme = ["Acme by name", "Acme by phone", "Acme"]
    expected = [
        ({"name": "Robret Smith", "dob": "23 April 1980"}, ["Robert"]),
        ({"name": "Bob Smith", "email": "rsmith@acme.tset"}, ["Robert"]),
        ({"name": "Robert Smith"}, []),
        ({"phone": "(415) 555-0100"}, acme),
        ({"email": "info@widgets.test"}, acme),
        ({"domain": "widgets.test"}, acme),
        ({"name": "acme widgets"}, acme),
        ({"company": "Acme Widgts"}, acme),
        ({"company": "Acme Widgets Bank"}, []),
        ({"email": "somebody@widgets.test"}, []),
    ]

    assert [(fields, await kith.titles("recall", fields=fields)) for fields, _ in expected] == expected


async def test_a_source_declares_its_own_mapping_and_kind(kith):
    known = await kith.resolve("crm", "1", **ACME)
    mapping = [{"key": "ligne", "field": "PHONE"}, {"key": "email"}]
    await kith.mutate("declareSource", "name", input={"name": "erp", "mapping": mapping})
    await kith.mutate("declareSource", "name", input={"name": "erp", "kind": "ORGANIZATION"})

    assert await kith.resolve("erp", "1", ligne="415 555 0100") == known
    assert await kith.resolve("erp", "2", email=ACME["email"]) != known
    assert await kith.resolve("other", "1", ligne="415 555 0100") != known
    assert await kith.query("sources", "kind mapping { key field }") == [
        {"kind": "ORGANIZATION", "mapping": [mapping[0], {"key": "email", "field": None}]}
    ]


@pytest.mark.parametrize(
    "names", [("Unit 301", "Unit 302"), ("Sam Roe Jr", "Sam Roe Sr"), ("John Roe", "Mary Roe")], ids=" and ".join
)
async def test_near_names_and_housemates_at_one_address_stay_apart(kith, names):
    assert len({await kith.resolve("crm", name, name=name, **HOME) for name in names}) == 2
