import pytest

from harness.client import refusal

WANTED = {
    "type": "FINDING",
    "tags": ["a:b", "c d"],
    "author": "ann-lee",
    "userId": "u 1",
    "project": "north-eu",
    "sessionId": "s*",
    "taskId": "t?",
    "sourceId": 'x"y',
    "sourceType": "e-mail",
    "sourceNames": ["crm\\"],
    "occurredAt": "1969-07-20T20:17:00Z",
}
NEAR_MISS = {
    "type": "PROOF",
    "tags": ["a:b", "c"],
    "author": "ann_lee",
    "userId": "u",
    "project": "north",
    "sessionId": "s1",
    "taskId": "t1",
    "sourceId": "x",
    "sourceType": "mail",
    "sourceNames": ["crm"],
    "occurredAt": "1969-07-20T20:18:00Z",
}
FILTERS = [
    {"types": ["FINDING", "GOAL"]},
    {"tags": ["a:b", "c d"]},
    {"sourceName": "crm\\"},
    {"since": "1969-07-20T20:17:00Z", "until": "1969-07-20T20:18:00Z"},
    *(
        {name: WANTED[name]}
        for name in ("author", "userId", "project", "sessionId", "taskId", "sourceId", "sourceType")
    ),
]


@pytest.fixture(scope="module")
async def crowded(gateway):
    """200 close matches that just miss every filter, and 5 weak ones that pass."""
    kith = await gateway.organization()
    await kith.memorize_many([{**NEAR_MISS, "sourceId": f"x{n}", "content": f"Refund request {n}"} for n in range(200)])
    await kith.memorize_many(
        [{**WANTED, "sourceId": WANTED["sourceId"] + "!" * n, "content": f"Tulip {n}"} for n in range(5)]
    )
    return kith


@pytest.mark.parametrize("filter", FILTERS, ids=lambda filter: next(iter(filter)))
async def test_filters_apply_before_ranking_and_are_never_patterns(crowded, filter):
    expected = [f"Tulip {n}" for n in range(1 if "sourceId" in filter else 5)]

    assert sorted(await crowded.search("refund request", limit=5, **filter)) == expected
    assert sorted(await crowded.search("refund tulip", limit=50, **filter)) == expected
    listed = await crowded.query("entries", "totalCount nodes { title }", filter=filter)
    assert listed == {"totalCount": len(expected), "nodes": [{"title": title} for title in reversed(expected)]}


async def test_a_filter_that_names_nobody_matches_nothing(crowded):
    for filter in ({"userId": "nobody"}, {"entityId": "ent_nobody"}, {"entityId": '" OR *'}):
        assert await crowded.search("refund", **filter) == []
        assert await crowded.titles(filter=filter) == []
        assert await crowded.titles("recall", filter=filter) == []
    assert (await refusal(crowded.search("refund", userId=""))).code == "INVALID"


@pytest.mark.parametrize("field", ["entries", "recall"])
async def test_pages_cover_a_list_once_even_when_times_tie(crowded, field):
    titles, page = [], {"hasNextPage": True, "endCursor": None}
    filter = {"userId": "u"} if field == "recall" else {"project": "north"}
    while page["hasNextPage"]:
        selection = "nodes { title } pageInfo { hasNextPage endCursor }"
        found = await crowded.query(field, selection, filter=filter, first=50, after=page["endCursor"])
        assert found["nodes"]
        titles += [node["title"] for node in found["nodes"]]
        page = found["pageInfo"]

    assert titles == [f"Refund request {n}" for n in reversed(range(200))]


async def test_a_bad_cursor_is_invalid(kith):
    for cursor in ("nonsense", "é", "bm90IGEgdGltZQ=="):
        assert (await refusal(kith.titles(after=cursor))).extensions == {"code": "INVALID", "field": "after"}


async def test_stats_count_by_day_agent_type_and_status(crowded):
    tallies = " ".join(f"{name} {{ key count }}" for name in ("byDay", "byAgent", "byType", "byStatus"))

    assert await crowded.query("stats", f"entries {{ total {tallies} }}") == {
        "entries": {
            "total": 205,
            "byDay": [{"key": "1969-07-20", "count": 205}],
            "byAgent": [{"key": "ann_lee", "count": 200}, {"key": "ann-lee", "count": 5}],
            "byType": [{"key": "proof", "count": 200}, {"key": "finding", "count": 5}],
            "byStatus": [{"key": "active", "count": 205}],
        }
    }
