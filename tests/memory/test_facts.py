from harness.notebooks import ANN, Notebook
from harness.waiting import until

FACT = "kind content earlier { content }"


async def listed(kith, entity, **arguments):
    found = await kith.query("facts", f"nodes {{ {FACT} }}", entityId=entity, **arguments)
    return [[each["content"] for each in (fact, *fact["earlier"])] for fact in found["nodes"]]


async def test_an_entitys_facts_come_with_those_that_they_replaced_as_far_as_the_key_may_read(kith):
    ann, desk = await kith.resolve("crm", "1", phone=ANN), Notebook(kith)
    plans = [(await kith.memorize(f"Plan {name}.", type="DECISION", entityIds=[ann]))["id"] for name in "ABC"]
    for old, new in zip(plans, plans[1:], strict=False):
        await kith.mutate("setEntryStatus", "id", id=old, status="SUPERSEDED", supersededBy=new)
    await kith.memorize("Looked into her order.", type="INVESTIGATION", entityIds=[ann])
    await kith.memorize("Prefers tea.", type="PREFERENCE", entityIds=[ann])
    await desk.note("Has a parrot.", ANN)
    for said in ("I live in Leeds.", "I've moved to York."):
        await desk.add(ANN, said, audience="clinic")
    entries = [["Prefers tea."], ["Plan C.", "Plan B.", "Plan A."]]

    async def linked():
        return len(found := await listed(kith, ann)) == 4 and found

    assert await until(linked) == [["I've moved to York.", "I live in Leeds."], ["Has a parrot."], *entries]
    first = await kith.query("facts", "totalCount pageInfo { endCursor }", entityId=ann, first=2)
    assert (first["totalCount"], await listed(kith, ann, after=first["pageInfo"]["endCursor"])) == (4, entries)
    outsider = await kith.key(permissions=["READ", "RECORDS"], audiences=["sales"])
    assert await listed(outsider, ann) == [["Has a parrot."], *entries]
    assert await listed(await kith.key(permissions=["READ"]), ann) == entries
    assert await listed(kith, "ent_unknown") == []
