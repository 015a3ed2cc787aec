from harness.client import refusal


async def sync(client, *pairs, **arguments):
    entries = [{"slug": slug, "content": content} for slug, content in pairs]
    counts = await client.mutate("syncKnowledge", "created updated unchanged", entries=entries, **arguments)
    return tuple(counts.values())


async def test_a_sync_upserts_by_slug_within_a_project(kith):
    assert await sync(kith, ("a", "One"), ("b", "Two")) == (2, 0, 0)
    assert await sync(kith, ("a", "One"), ("b", "Second"), ("c", "Three")) == (1, 1, 1)
    assert await sync(kith, ("a", "Elsewhere"), project="other") == (1, 0, 0)
    assert await kith.titles(filter={"sourceId": "b", "types": ["KNOWLEDGE"]}) == ["Second"]


async def test_a_slug_given_twice_refuses_the_whole_sync(kith):
    refused = await refusal(sync(kith, ("a", "One"), ("a", "Two")))

    assert refused.extensions == {"code": "INVALID", "field": "slug", "index": 1}
    assert await kith.titles() == []
