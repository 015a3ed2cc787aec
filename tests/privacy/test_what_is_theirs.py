"""An erasure takes all that is the person's, and nothing that is somebody else's."""

import json

import pytest

import kith_client
from harness.client import refusal
from harness.notebooks import ANN, BO, Notebook
from kith_client.langgraph import KithStore

LEFT = "left { kind subjectId reason } advice"


async def erase(kith, entity, select=LEFT, **more):
    return await kith.mutate("eraseEntity", select, id=entity, **more)


async def exported(kith, **who):
    return json.dumps(await kith.query("exportPerson", **who), ensure_ascii=False)


async def after_erasing(kith, person, text):
    """What a page that is linked to nobody holds once the person is erased."""
    entity = await kith.resolve("crm", "1", **person)
    await kith.mutate("writePage", "id", key="shared", content=text)
    await erase(kith, entity)
    return (await kith.query("page", "content", key="shared"))["content"]


@pytest.mark.parametrize("other", ["mary_lee@acme.test", "mary-lee@acme.test", "o'lee@acme.test"])
async def test_an_address_that_only_ends_like_theirs_stays(kith, other):
    text = f"Write to {other}"
    assert await after_erasing(kith, {"name": "Tom Lee", "email": "lee@acme.test"}, text) == text


@pytest.mark.parametrize(
    "other",
    ["john.baker@acme.test", "john@baker.test", "https://wiki.test/people/john-baker", "JOHN BAKER", "John McDonald"],
)
async def test_a_namesakes_address_and_name_stay(kith, other):
    john = {"name": "John Doe", "email": "jd@doe.test"}
    assert await after_erasing(kith, john, f"- jd@doe.test\n- {other}") == f"- [erased]\n- {other}"


async def test_a_relatives_record_keeps_its_own_address(kith):
    john = await kith.resolve("crm", "1", name="John Doe", phone="312-555-0177")
    mary = await kith.resolve("crm", "2", name="Mary Poe", email="mary.and.john@home.test", emergency="312-555-0177")
    await Notebook(kith).note("Has asthma", "mary.and.john@home.test")

    await erase(kith, john)

    assert (await kith.query("entities", "nodes { id }", q="mary.and.john@home.test"))["nodes"] == [{"id": mary}]
    assert "asthma" in await exported(kith, entityId=mary)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("May Chen", "The lease ends on 3 May 2027."),
        ("Will Park", "Will the invoice be paid? Park behind the shop."),
        ("Ana de la Cruz", "The depot is in La Paz."),
    ],
)
async def test_everyday_words_in_a_text_that_only_lists_them_stay(kith, name, text):
    person = {"name": name, "email": "x9@home.test"}
    assert await after_erasing(kith, person, f"cc: x9@home.test\n\n{text}") == f"cc: [erased]\n\n{text}"


@pytest.mark.parametrize(
    ("field", "value"), [("phone", "1-800-555-0142"), ("email", "frontoffice@clinic.test"), ("email", "info@acme.test")]
)
async def test_a_desks_address_on_their_record_is_not_theirs_alone(kith, field, value):
    text = f"Customers reach us on {value}"
    assert await after_erasing(kith, {"name": "David Lindqvist", field: value}, text) == text


@pytest.mark.parametrize(
    "text",
    [
        r'{"body": "Regards,\nzelda@quist.test"}',
        "https://app.test/login?next=%2Fu%3Femail%3Dzelda%40quist.test",
        "zelda&#64;quist.test",
        r"zelda@quist\.test",
        "Ring her on (312)\n555-0177",
        "Ring her on 312\t555\t0177",
        "312·555·0177",
        "https://app.test/?tel=312%20555%200177",
        "https://app.test/?tel=312+555+0177",
        "312&nbsp;555&nbsp;0177",
    ],
)
async def test_an_identifier_goes_however_it_is_escaped_or_wrapped(kith, text):
    zelda = {"name": "Zelda Quist", "email": "zelda@quist.test", "phone": "312-555-0177"}
    assert "[erased]" in await after_erasing(kith, zelda, text)


async def test_a_national_id_with_few_digits_goes(kith):
    number = "ABCPE1234F"
    person = {"name": "Zelda Quist", "national_id": number}
    assert await after_erasing(kith, person, f"Filed under {number}") == "Filed under [erased]"


async def test_an_address_that_they_had_before_goes_too(kith, gateway):
    await kith.resolve("crm", "1", name="Gail Ames", email="gail@old.test", phone=ANN)
    await kith.memorize("The parcel notice went to gail@old.test")
    gail = await kith.resolve("crm", "1", name="Gail Ames", email="gail@new.test", phone=ANN)

    await erase(kith, gail)

    assert await gateway.holders_of("gail@old.test", kith.org) == set()


@pytest.mark.parametrize("field", ["title", "summary", "metadata"])
async def test_a_revision_whose_content_alone_outlived_the_link_is_the_earlier_persons(kith, gateway, field):
    margaret, jose = [await kith.resolve("crm", name, name=name) for name in ("Margaret Roe", "José Núñez")]

    def wording(word):
        return {field: {"result": word} if field == "metadata" else word}

    entry = await kith.memorize("See the lab report.", entityIds=[margaret], **wording("diabetes"))
    await kith.mutate("updateEntry", "created", id=entry["id"], input={"entityIds": [jose], **wording("healthy")})

    assert "diabetes" not in await exported(kith, entityId=jose)
    await erase(kith, margaret)
    assert await gateway.holders_of("diabetes", kith.org) == set()


async def test_the_earlier_person_of_a_reused_id_does_not_come_back(kith, gateway):
    kim = {"name": "Kim Ash", "email": "kim@ash.test"}
    her = await kith.resolve("pos", "7", **kim)
    await kith.resolve("pos", "7", name="Lou Birch", email="lou@birch.test")
    await erase(kith, her)

    assert (await refusal(kith.resolve("pos", "7", **kim))).code == "CONFLICT"


@pytest.fixture
def store(gateway, kith):
    with kith_client.Kith(url=gateway.url, api_key=kith.secret) as client:
        yield KithStore(client)


@pytest.mark.parametrize("key", ["zelda@quist.test", "(312) 555-0177"])
async def test_an_identifier_leaves_the_key_of_a_langgraph_item(kith, store, key):
    zelda = await kith.resolve("crm", "1", name="Zelda Quist", email="zelda@quist.test", phone="312-555-0177")
    await store.aput(("contacts",), key, {"likes": "okra"})

    await erase(kith, zelda)

    assert key not in [item.key for item in await store.asearch(("contacts",))]


@pytest.mark.parametrize("namespace", [("memories", "users", "zq"), ("acme", "memories", "users", "zq")])
async def test_an_item_under_users_is_that_users_whatever_stands_before(kith, store, namespace):
    await store.aput(namespace, "food", {"likes": "okra"})

    await kith.mutate("erasePerson", "pagesDeleted", userId="zq")

    assert await store.aget(namespace, "food") is None


@pytest.mark.parametrize(
    ("name", "text", "trace"),
    [
        ("Zelda Quist", "Bo thanked **Zelda** **Quist** and ZeldaQuist", "Quist"),
    ],
)
async def test_their_name_leaves_a_shared_entry(kith, gateway, name, text, trace):
    her, him = await kith.resolve("crm", "1", name=name), await kith.resolve("crm", "2", name="Bo Lund")
    await kith.memorize(text, entityIds=[her, him])

    await erase(kith, her)

    assert await gateway.holders_of(trace, kith.org) == set()


async def test_a_change_of_number_since_the_dry_run_is_a_conflict(kith):
    zelda = await kith.resolve("crm", "1", name="Zelda Quist", phone=ANN)
    await kith.memorize(f"The workshop is on {BO}")
    seen = await erase(kith, zelda, "fingerprint", dryRun=True)
    await kith.resolve("crm", "1", name="Zelda Quist", phone=BO)

    assert (await refusal(erase(kith, zelda, **seen))).code == "CONFLICT"


async def test_an_entry_with_a_user_id_and_the_persons_entity_goes(kith):
    ida = await kith.resolve("crm", "1", name="Ida Moss", email="ida@home.test")
    await kith.memorize("Is pregnant", userId="ida", entityFields={"email": "ida@home.test"}, entityIds=[ida])
    assert (await erase(kith, ida, "entriesDeleted"))["entriesDeleted"] == 1
