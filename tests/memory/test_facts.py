from itertools import pairwise

from harness.notebooks import ANN, BO, Notebook
from tests.support.streams import events

FACT = "kind content earlier { content }"


async def listed(kith, entity, **arguments):
    found = await kith.query("facts", f"nodes {{ {FACT} }}", entityId=entity, **arguments)
    return [[each["content"] for each in (fact, *fact["earlier"])] for fact in found["nodes"]]


async def test_an_entitys_facts_come_with_those_that_they_replaced_as_far_as_the_key_may_read(gateway, kith):
    ann, desk = await kith.resolve("crm", "1", phone=ANN), Notebook(kith)
    plans = [(await kith.memorize(f"Plan {name}.", type="DECISION", entityIds=[ann]))["id"] for name in "ABC"]
    for old, new in pairwise(plans):
        await kith.mutate("setEntryStatus", "id", id=old, status="SUPERSEDED", supersededBy=new)
    await kith.memorize("Looked into her order.", type="INVESTIGATION", entityIds=[ann])
    await kith.memorize("Prefers tea.", type="PREFERENCE", entityIds=[ann])
    await desk.note("Has a parrot.", ANN)
    for said in ("I live in Leeds.", "I've moved to York."):
        await desk.add(ANN, said, audience="clinic")
    entries = [["Prefers tea."], ["Plan C.", "Plan B.", "Plan A."]]

    await gateway.link_statements(kith.org)

    assert await listed(kith, ann) == [["I've moved to York.", "I live in Leeds."], ["Has a parrot."], *entries]
    first = await kith.query("facts", "totalCount pageInfo { endCursor }", entityId=ann, first=2)
    assert (first["totalCount"], await listed(kith, ann, after=first["pageInfo"]["endCursor"])) == (4, entries)
    outsider = await kith.key(permissions=["READ", "RECORDS"], audiences=["sales"])
    assert await listed(outsider, ann) == [["Has a parrot."], *entries]
    assert await listed(await kith.key(permissions=["READ"]), ann) == entries
    assert await listed(kith, "ent_unknown") == []


async def test_a_replacement_is_told_only_to_subscribers_who_may_read_it(gateway, kith):
    start, desk = await kith.query("changeCursor"), Notebook(kith)
    ann = await kith.resolve("crm", "1", phone=ANN)
    for said in ("I live in Leeds.", "I've moved to York."):
        await desk.add(ANN, said, audience="clinic")
    await gateway.link_statements(kith.org)
    [fact] = (await kith.query("facts", "nodes { earlier { memoryId } }", entityId=ann))["nodes"]
    page = (await kith.mutate("writePage", "id", key="last", content="The end."))["id"]

    outsider = await kith.key(permissions=["READ"], audiences=["sales"])
    for client, first in ((kith, fact["earlier"][0]["memoryId"]), (outsider, page)):
        async with events(client, "id", after=start, subjects=["OUTDATED", "PAGE"]) as changes:
            assert await changes.next() == {"id": first}


async def test_notes_and_conversations_are_listed_under_several_keys_at_once(kith):
    desk = Notebook(kith)
    for key in (ANN, "ann@acme.test", BO):
        await desk.note(f"Wrote from {key}.", key)
        await desk.start(key)
    keys = [ANN, "Ann@Acme.test", "ann@acme.test"]

    assert await desk.listed(contactKeys=keys) == ["Wrote from ann@acme.test.", f"Wrote from {ANN}."]
    for wanted, total in ((keys, 2), ([], 0), (["anonymous"], 0)):
        assert await kith.query("conversations", "totalCount", filter={"contactKeys": wanted}) == {"totalCount": total}
