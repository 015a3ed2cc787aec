"""Shorthands for the tests of identity."""


async def filed(kith, source, external_id, /, select="recordId entity { id }", kind=None, user=None, **data):
    record = {"sourceName": source, "externalId": external_id, "data": data, "kind": kind, "userId": user}
    return await kith.mutate("resolve", select, input=record)


async def merged(kith, keep, absorb):
    """The id of a new merge."""
    return (await kith.mutate("mergeEntities", "id", keepId=keep, absorbId=absorb))["id"]


async def undo(kith, merge):
    return await kith.mutate("undoMerge", "undone kept { id } absorbed { id }", id=merge)


async def current(kith, entity):
    return (await kith.query("entity", "id", id=entity))["id"]


async def facts(kith, entity):
    """The titles of an entity's entries, which all hold the word `fact`, once recall and search agree on them."""
    recalled = sorted(await kith.titles("recall", entityId=entity, first=100))
    for question in ("fact", "truth"):  # Only the vector index can answer the second.
        assert sorted(await kith.search(question, limit=100, entityId=entity)) == recalled
    return recalled


async def external_ids(kith, entity):
    found = await kith.query("entity", "records { nodes { sourceName externalId } }", id=entity)
    return sorted(each["externalId"] for each in found["records"]["nodes"] if ":" not in each["sourceName"])


async def queue(kith, select="id", **arguments):
    return (await kith.query("reviews", f"nodes {{ {select} }}", **arguments))["nodes"]
