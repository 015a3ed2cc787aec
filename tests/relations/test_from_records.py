"""Employers, managers and parents, as they follow from source records."""

from itertools import permutations

import pytest

from harness.client import refusal
from kith.relations.service.from_records import profile
from tests.support.identity import filed, merged, undo
from tests.support.relations import company, relations, triples

CRM = {
    "acme": ("crm/accounts", "7", {"Account Name": "Acme Ltd", "Website": "acme.com", "Parent Account": "Globex"}),
    "globex": ("crm/accounts", "8", {"Account Name": "Globex Corp", "Website": "globex.com"}),
    "bo": ("crm/people", "7", {"Name": "Bo Diaz", "Company": "ACME", "Reports To": "Ana Ruiz"}),
    "ana": ("crm/people", "8", {"Name": "Ana Ruiz", "Email": "ana@acme.com"}),
}


async def person(kith, name, source="hr", **data):
    return await kith.resolve(source, name, name=name, **data)


async def said(kith, entity, arguments=""):
    return {each[1:] for each in await triples(kith, entity, f"direction: OUTGOING {arguments}")}


@pytest.mark.parametrize("order", [*list(permutations(CRM))[::5], None])
async def test_relations_follow_whichever_side_arrives_first(kith, order):
    inputs = [dict(zip(("sourceName", "externalId", "data"), CRM[name], strict=True)) for name in order or CRM]
    batches = [[each] for each in inputs] if order else [inputs]
    placed = [each for batch in batches for each in await kith.mutate("resolveMany", "entity { id }", inputs=batch)]
    ids = {name: each["entity"]["id"] for name, each in zip(order or CRM, placed, strict=True)}

    assert await said(kith, ids["bo"], "history: true") == {("works_at", ids["acme"]), ("reports_to", ids["ana"])}
    assert await said(kith, ids["ana"], "history: true") == {("works_at", ids["acme"])}
    assert await said(kith, ids["acme"], "history: true") == {("part_of", ids["globex"])}


@pytest.mark.parametrize(
    ("column", "value", "relation"),
    [
        ("Manager Email", "ANA@acme.com", "reports_to"),
        ("ReportsToId", "E17", "reports_to"),
        ("Supervisor", "Ruiz, Ana", "reports_to"),
        ("line_manager", "Ana Ruiz <ana@acme.com>", "reports_to"),
        ("AccountId", "0015g00000AbCdE", "works_at"),
        ("Employer", "Acme, Inc.", "works_at"),
        ("properties", {"company": "Acme"}, "works_at"),
        ("Company Domain", "https://www.acme.com/", "works_at"),
        ("Account Manager", "Ana Ruiz", None),
        ("Manager", "Ana", None),
        ("Manager", "Ana Ruiz <ana@zenith.com>", None),
        ("Company", "Acme Bakery", None),
        ("Company", "N/A", None),
        ("Store", "Acme", None),
    ],
)
async def test_a_column_names_the_other_end_by_name_address_or_id(kith, column, value, relation):
    acme = await filed(kith, "accounts", "0015g00000AbCdE", kind="ORGANIZATION", name="Acme", website="acme.com")
    ana = await kith.resolve("hr", "E17", name="Ana Ruiz", email="ana@acme.com")
    bo = await person(kith, "Bo Diaz", **{column: value})

    other = {"reports_to": ana, "works_at": acme["entity"]["id"]}
    assert await said(kith, bo) == ({(relation, other[relation])} if relation else set())


async def test_a_changed_record_ends_the_old_relation_and_starts_the_new(kith):
    acme, zenith = await company(kith, "Acme", website="acme.com"), await company(kith, "Zenith")
    first = await filed(kith, "hr", "1", name="Bo Diaz", email="bo@acme.com", company="Acme")
    bo = first["entity"]["id"]
    [old] = await relations(kith, bo, select="id origin recordId statedBy validFrom")
    assert (old["origin"], old["recordId"], old["statedBy"]) == ("RECORD", first["recordId"], "hr")
    await filed(kith, "hr", "1", name="Bo Diaz", email="bo@acme.com", company="Acme Ltd", title="Buyer")
    assert await relations(kith, bo, "history: true", "id") == [{"id": old["id"]}]

    await filed(kith, "hr", "1", name="Bo Diaz", email="bo@acme.com", company="Zenith")
    assert await said(kith, bo) == {("works_at", zenith)}
    assert await said(kith, bo, f'asOf: "{old["validFrom"]}"') == {("works_at", acme)}
    await filed(kith, "hr", "1", name="Bo Diaz", email="bo@acme.com", company="Zenith", termination_date="2024-01-31")
    assert await said(kith, bo) == set()


async def test_a_name_that_fits_several_makes_no_guess_until_they_are_merged(kith):
    one = await kith.resolve("hr", "1", name="Ana Ruiz", email="ana.r@gmail.com")
    bo = await person(kith, "Bo Diaz", manager="Ana Ruiz")
    assert await said(kith, bo) == {("reports_to", one)}
    two = await kith.resolve("hr", "2", name="Ana Ruiz", email="aruiz@gmail.com")
    assert await said(kith, bo) == set()

    merge = await merged(kith, two, one)
    assert await said(kith, bo) == {("reports_to", two)}
    await undo(kith, merge)
    assert await said(kith, bo) == set()


async def test_a_managers_name_is_looked_for_among_colleagues(kith):
    await kith.resolve("hr", "1", name="Ana Ruiz", email="ana@zenith.com", company="Zenith")
    bo = await person(kith, "Bo Diaz", manager="Ana Ruiz", company="Acme")
    assert await said(kith, bo) == set()

    ana = await kith.resolve("hr", "2", name="Ana Ruiz", email="ana@acme.com", company="Acme")
    assert await said(kith, bo) == {("reports_to", ana)}


@pytest.mark.parametrize(
    ("namesake", "rival"),
    [({"company": "Acme"}, True), ({}, True), ({"email": "ana@initech.com"}, True), ({"company": "Zenith"}, False)],
)
async def test_a_managers_namesake_raises_doubt_unless_they_work_elsewhere(kith, namesake, rival):
    workplace = {"company": "Acme"} if namesake.get("company") == "Acme" else {}
    ana = await kith.resolve("hr", "1", name="Ana Ruiz", dob="1970-01-02", **workplace)
    bo = await person(kith, "Bo Diaz", manager="Ana Ruiz", company="Acme")
    assert await said(kith, bo) == {("reports_to", ana)}

    await kith.resolve("hr", "2", name="Ana Ruiz", dob="1991-11-23", **namesake)

    assert await said(kith, bo) == (set() if rival else {("reports_to", ana)})


async def test_a_mailbox_provider_employs_nobody_by_their_address(kith):
    for name, website in [("Google", "gmail.com"), ("Fastmail", "fastmail.com")]:
        await company(kith, name, website=website)
    await company(kith, "Corner Bakery", email="bakery@valleynet.org")

    for name, host in [("Bo Diaz", "gmail.com"), ("Ana Ruiz", "fastmail.com"), ("Cy Young", "valleynet.org")]:
        assert await said(kith, await person(kith, name, email=f"{name[:2]}@{host}")) == set()


async def test_raw_fields_confirm_no_employer(kith):
    acme, bo = await company(kith, "Acme", website="acme.com"), await person(kith, "Bo Diaz", email="bo@gmail.com")
    for fields in ({"name": "Eve Stone", "email": "eve@acme.com"}, {"name": "Bo Diaz", "email": "bo@gmail.com"}):
        await kith.memorize("Says so", entityFields=fields | {"company": "Acme"})
    await person(kith, "Bo Diaz", email="bo@gmail.com", title="Buyer")

    assert await triples(kith, acme) == await triples(kith, bo) == set()


async def test_they_are_shown_only_with_records_and_in_their_own_organization(kith, stranger):
    foreign = await person(stranger, "Cy Young", company="Acme")
    bo, acme = await person(kith, "Bo Diaz", company="Acme"), await company(kith, "Acme")
    reader = await kith.key(permissions=["READ"])

    assert await triples(await kith.key(permissions=["READ", "RECORDS"]), acme) == {(bo, "works_at", acme)}
    assert await triples(reader, acme) == await triples(stranger, foreign) == set()
    assert await reader.query("path", "id", fromId=bo, toId=acme) is None


async def test_one_that_is_ended_stays_ended_while_its_record_says_the_same(kith):
    await company(kith, "Acme")
    zenith, bo = await company(kith, "Zenith"), await person(kith, "Bo Diaz", company="Acme")
    [made] = await relations(kith, bo)
    assert (await refusal(kith.mutate("deleteRelation", id=made["id"]))).code == "CONFLICT"
    await kith.mutate("endRelation", "id", id=made["id"])

    await person(kith, "Bo Diaz", company="Acme", title="Buyer")
    assert await said(kith, bo) == set()
    await person(kith, "Bo Diaz", company="Zenith")
    assert await said(kith, bo) == {("works_at", zenith)}


async def test_a_moved_record_takes_its_relations_along(kith):
    acme, bo = await company(kith, "Acme"), await person(kith, "Bo Diaz", email="bo@gmail.com")
    second = await filed(kith, "crm", "1", name="Bo Diaz", email="bo@gmail.com", company="Acme")
    assert await triples(kith, acme) == {(bo, "works_at", acme)}

    other = await kith.mutate("moveRecord", "id", id=second["recordId"])
    assert await triples(kith, acme, "history: true") == {(other["id"], "works_at", acme)}


async def test_erasing_a_manager_leaves_no_relation_and_no_trace_of_the_address(kith, gateway):
    ana = await person(kith, "Ana Ruiz", email="ana.ruiz@gmail.com")
    bo = await person(kith, "Bo Diaz", manager_email="ana.ruiz@gmail.com")
    await kith.mutate("eraseEntity", "relationsDeleted", id=ana)
    await person(kith, "Ana Ruiz", "crm", email="ana.ruiz@gmail.com", phone="312-555-0177")

    assert await said(kith, bo, "history: true") == set()
    await kith.mutate("erasePerson", "entityId", contactKey="ana.ruiz@gmail.com")
    assert await gateway.holders_of("ana.ruiz", kith.org) == set()


async def test_a_profile_has_the_newest_harmless_columns_for_keys_with_records(kith, gateway):
    async def profile_for(client):
        return await profile(gateway.database, await gateway.services.keys.authenticate(client.secret), bo)

    private = {"email": "bo@gmail.com", "salary": "90000", "Marital Status": "single", "Spouse Title": "Dr"}
    bo = await person(kith, "Bo Diaz", **private, **{"Job Title": "Buyer", "Plan": "Basic"})
    await person(kith, "Bo Diaz", "billing", email="bo@gmail.com", plan="Gold")
    await kith.memorize("Says so", entityFields={"name": "Bo Diaz", "email": "bo@gmail.com", "title": "CEO"})

    assert await profile_for(kith) == [("name", "Bo Diaz"), ("job title", "Buyer"), ("plan", "Gold")]
    assert await profile_for(await kith.key(permissions=["READ"])) == []
