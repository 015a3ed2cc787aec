from harness.client import refusal

EXPERT = "agent { name } entryCount evidence { title }"


async def experts(client, **asked):
    found = await client.query("experts", EXPERT, **asked)
    return [(e["agent"]["name"], e["entryCount"], [entry["title"] for entry in e["evidence"]]) for e in found]


async def test_experts_on_a_topic_are_those_who_wrote_on_it_and_not_those_who_wrote_most(kith, stranger):
    refunds = ["Refunds over $500 need approval", "A refund takes five days", "Customers get their money back by card"]
    await kith.memorize_many(
        [{"content": text, "author": "billing"} for text in refunds]
        + [{"content": "One caller asked about a refund", "author": "support"}]
        + [{"content": "I will look into refunds", "author": "eager", "type": "INTENT"}]
        + [{"content": f"Deployed build {n} to the staging cluster", "author": "ops"} for n in range(60)]
    )

    found = await experts(kith, topic="refunds")

    assert [name for name, _, _ in found] == ["billing", "support"]
    assert set(refunds[:2]) <= set(found[0][2])
    assert await experts(kith, topic="medieval poetry") == await experts(stranger, topic="refunds") == []


async def test_experts_on_an_entity_count_what_still_stands(kith):
    written = [("ann", "Wants a refund"), ("ann", "Has 500 staff"), *[("bob", f"Guess {n}") for n in range(4)]]
    ids = await kith.memorize_many([{"content": text, "author": by, "userId": "u1"} for by, text in written])
    await kith.memorize("Wants a refund too", author="cy", userId="u2")
    for entry_id, status in zip(ids[2:], ["SUPERSEDED"] * 3 + ["ARCHIVED"], strict=True):
        await kith.mutate("setEntryStatus", "id", id=entry_id, status=status)

    assert await experts(kith, userId="u1") == [
        ("ann", 2, ["Has 500 staff", "Wants a refund"]),
        ("bob", 3, ["Guess 2", "Guess 1", "Guess 0"]),
    ]
    assert await experts(kith, userId="u1", topic="refund") == [("ann", 1, ["Wants a refund"])]
    assert await experts(kith, userId="nobody") == []
    assert (await refusal(experts(kith, topic=" "))).code == "INVALID"


async def test_a_track_record_counts_every_entry_of_an_agent_by_type_and_status(kith):
    kinds = ["DECISION", "DECISION", "DECISION", "FINDING"]
    ids = await kith.memorize_many([{"content": "x", "type": kind, "author": "ann"} for kind in kinds])
    await kith.memorize("y", author="bob")
    await kith.mutate("setEntryStatus", "id", id=ids[0], status="ARCHIVED")

    selection = "total byType { key count } byStatus { key count } outcomes { type status count }"
    record = await kith.query("trackRecord", selection, agent="ann")

    assert record.pop("total") == 4
    assert {name: [tuple(row.values()) for row in rows] for name, rows in record.items()} == {
        "byType": [("decision", 3), ("finding", 1)],
        "byStatus": [("active", 3), ("archived", 1)],
        "outcomes": [("DECISION", "ACTIVE", 2), ("DECISION", "ARCHIVED", 1), ("FINDING", "ACTIVE", 1)],
    }
