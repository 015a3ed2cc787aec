CARD = "4111 1111 1111 1111"
READ = {"name": "Ann Lee", "email": "ann@acme.test", "ssn": "536-22-8726"}
DATA = READ | {"paid": CARD, "notes": "PIN is 4821", "api_key": "9f8e7d6c5b4a39281706"}
FILED = "change redactions record { data }"


def record(data):
    return {"sourceName": "crm", "externalId": "1", "data": data}


async def test_a_record_is_redacted_and_counted_and_is_unchanged_when_sent_again(kith):
    stored = READ | {"paid": "[card]", "notes": "PIN is [pin]", "api_key": "[token]"}

    for change in ("CREATED", "UNCHANGED"):
        filed = await kith.mutate("resolve", FILED, input=record(DATA))
        assert filed == {"change": change, "redactions": 3, "record": {"data": stored}}


async def test_an_exempt_organization_keeps_its_records_as_they_are(kith):
    await kith.mutate("configureOrganization", "name", settings={"redactEntries": False})

    filed = await kith.mutate("resolve", FILED, input=record(DATA))

    assert (filed["redactions"], filed["record"]["data"]) == (0, DATA)
