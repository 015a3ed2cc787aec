from harness.client import Client

EVENT = "nodes { by claimedAgent keyId }"


async def test_the_log_shows_the_key_and_keeps_a_claimed_name_apart(kith):
    claiming = Client(kith.http, kith.secret, {"X-Kith-Agent": "someone-else"})
    bound = await kith.key(name="desk key", agent="desk", permissions=["READ", "WRITE", "MANAGE"])
    for client in (kith, claiming, bound):
        note = await kith.mutate("addNote", "id", input={"agent": "desk", "scope": "AGENT_GLOBAL", "content": "Shut."})
        await client.mutate("deleteNote", id=note["id"])

    by_bound, claimed, plain = (await kith.query("auditLog", EVENT))["nodes"]

    assert (plain["by"], plain["claimedAgent"]) == ("tester", None)
    assert claimed == plain | {"claimedAgent": "someone-else"}
    assert (by_bound["by"], by_bound["claimedAgent"]) == ("desk", None)
    assert (await kith.query("auditLog", EVENT, filter={"by": "someone-else"}))["nodes"] == []
    assert (await kith.query("auditLog", EVENT, filter={"claimedAgent": "someone-else"}))["nodes"] == [claimed]
