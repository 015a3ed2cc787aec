from harness.client import Client

EVENT = "nodes { by claimedAgent keyId }"


async def test_the_log_shows_the_key_and_keeps_a_claimed_name_apart(kith):
    claiming = Client(kith.http, kith.secret, {"X-Kith-Agent": "someone-else"})
    bound = await kith.key(name="desk key", agent="desk", permissions=["READ", "WRITE", "MANAGE"])
    for client in (kith, claiming, bound):
        note = await kith.mutate("addNote", "id", input={"agent": "desk", "scope": "AGENT_GLOBAL", "content": "Shut."})
        await client.mutate("deleteNote", id=note["id"])

    by_bound, claimed, plain = (await kith.query("auditLog", EVENT, filter={"action": "delete_note"}))["nodes"]

    assert (plain["by"], plain["claimedAgent"]) == ("tester", None)
    assert claimed == plain | {"claimedAgent": "someone-else"}
    assert (by_bound["by"], by_bound["claimedAgent"]) == ("desk", None)
    assert (await kith.query("auditLog", EVENT, filter={"by": "someone-else"}))["nodes"] == []
    assert (await kith.query("auditLog", EVENT, filter={"claimedAgent": "someone-else"}))["nodes"] == [claimed]


async def test_corrections_automatic_merges_and_keys_leave_one_row_each_and_no_words(kith):
    entry = (await kith.memorize("Likes rhubarb.", sourceId="1"))["id"]
    await kith.memorize("Likes gooseberries.", sourceId="1")
    key = (await kith.mutate("createKey", "key { id }", input={"name": "other"}))["key"]["id"]
    await kith.resolve("crm", "1", email="bo@acme.test")
    await kith.resolve("calls", "1", phone="312-555-0177")
    for _ in range(2):
        await kith.mutate("updateEntry", "changed", id=entry, input={"content": "Likes quince."})
        await kith.mutate("setEntryStatus", "id", id=entry, status="ARCHIVED")
        await kith.mutate("setKeyExpiry", "id", id=key, expiresAt="2099-01-01T00:00:00Z")
        await kith.mutate("revokeKey", "id", id=key)
        await kith.resolve("shop", "1", email="bo@acme.test", phone="312-555-0177")

    rows = (await kith.query("auditLog", "nodes { action by subjectId counts }", first=6))["nodes"][::-1]

    merge = rows[-1]["subjectId"]
    assert [(row["action"], row["by"], row["subjectId"]) for row in rows] == [
        ("create_key", "tester", key),
        ("update_entry", "tester", entry),
        ("set_entry_status", "tester", entry),
        ("set_key_expiry", "tester", key),
        ("revoke_key", "tester", key),
        ("merge_automatically", "kith", merge),
    ]
    assert all(row["counts"] == {} for row in rows)
    assert await kith.query("auditActions") == sorted(row["action"] for row in rows)
    ids, reader = [merge, key, entry], await kith.key(permissions=["READ"])
    assert await kith.query("nodes", "__typename", ids=ids) == [{"__typename": "Merge"}, {"__typename": "Entry"}]
    assert await reader.query("nodes", "id", ids=ids) == [{"id": entry}]
