from tests.support.identity import filed

OFFICE = {"address": "12 Oak St", "phone": "312-555-0177"}


async def test_a_name_that_could_be_anybodys_is_a_site_in_a_directory_of_sites(kith):
    for number, name in enumerate(("Elm Academy", "Fir Clinic", "Ash Library")):
        await filed(kith, "sites", name, name=name, address=f"{number + 1}00 Main St")
    select = "change entity { id kind }"

    one = await filed(kith, "sites", "1", select, name="Acorns", **OFFICE)
    two = await filed(kith, "sites", "2", select, name="Acorns", **OFFICE | {"address": "840 Pine Ave"})
    again = await filed(kith, "sites", "1", select, name="Acorns", **OFFICE)
    elsewhere = await filed(kith, "crm", "1", select, name="Priya Nair", **OFFICE)

    assert one["entity"]["kind"] == two["entity"]["kind"] == "ORGANIZATION"
    assert one["entity"] != two["entity"]
    assert again == one | {"change": "UNCHANGED"}
    assert elsewhere["entity"]["kind"] == "PERSON"
    assert await kith.query("sources", "name") == []


async def test_an_employee_at_the_office_is_not_the_company(kith):
    company = await filed(kith, "erp", "1", company="Acme", **OFFICE)
    await kith.mutate("memorize", "entry { id }", input={"title": "Pays late", "entityIds": [company["entity"]["id"]]})

    assert await kith.titles("recall", fields={"name": "Acme"} | OFFICE) == ["Pays late"]
    assert await kith.titles("recall", fields={"name": "Ann Lee"} | OFFICE) == []


async def test_a_value_that_was_corrected_does_not_outlive_its_owner_in_reasons(kith, gateway):
    first = await filed(kith, "crm", "1", name="Robert Smyth", phone="312-555-0177")
    await filed(kith, "calls", "1", name="Bob Smith", phone="312-555-0177")
    await filed(kith, "crm", "1", name="Robert Smythe", phone="312-555-0177")
    moved = await kith.mutate("moveRecord", "id", id=first["recordId"])

    await kith.mutate("eraseEntity", "recordsDeleted", id=moved["id"])

    left = await gateway.cypher("MATCH (n:Record {org: $org}) RETURN properties(n)", org=kith.org)
    assert "Bob" in str(left)
    assert "Smyth" not in str(left)
