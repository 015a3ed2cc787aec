"""Lists and counts take other ways through the store once it is large. Each must give what reading everything would."""

from datetime import timedelta

import pytest

from harness.synthetic.contents import LARGE_USER, NOTEBOOK
from kith.core.time import now
from kith.entries.repository import lists as entry_lists
from tests.support import graphs

EVERY_STATUS = ["ACTIVE", "SUPERSEDED", "RESOLVED", "ARCHIVED", "LAPSED"]


@pytest.fixture(scope="module")
async def large(gateway):
    return await graphs.large(gateway, f"long-{now().timestamp()}")


async def whole(kith, field, selection="id", first=100, **arguments):
    nodes, page = [], {"hasNextPage": True, "endCursor": None}
    while page["hasNextPage"]:
        wanted = f"nodes {{ {selection} }} pageInfo {{ hasNextPage endCursor }}"
        found = await kith.query(field, wanted, first=first, after=page["endCursor"], **arguments)
        nodes, page = nodes + found["nodes"], found["pageInfo"]
    return nodes


@pytest.fixture(scope="module")
async def everything(large):
    found = await whole(large, "entries", "id type status tags", filter={"statuses": EVERY_STATUS})
    assert len(found) == 1600
    return found


@pytest.mark.parametrize(
    ("filter", "first"),
    [
        ({"tags": ["routine"]}, 50),
        ({"tags": ["batch-0"]}, 15),
        ({"tags": ["batch-1"], "statuses": EVERY_STATUS}, 7),
        ({"types": ["REGRESSION", "INTENT", "GOAL"]}, 50),
        ({"statuses": ["LAPSED", "ARCHIVED"]}, 50),
    ],
    ids=str,
)
async def test_a_filtered_list_has_what_matches_in_order(large, everything, filter, first):
    expected = [
        {"id": entry["id"]}
        for entry in everything
        if entry["status"] in filter.get("statuses", EVERY_STATUS[:3])
        and entry["type"] in filter.get("types", [entry["type"]])
        and set(filter.get("tags", ())) <= set(entry["tags"])
    ]

    assert len(expected) > first
    assert await whole(large, "entries", first=first, filter=filter) == expected
    assert await large.query("entries", "totalCount", filter=filter) == {"totalCount": len(expected)}


async def test_a_common_tag_is_not_collected_though_the_newest_entries_lack_it(kith, gateway, monkeypatch):
    monkeypatch.setattr(entry_lists, "_RECENT_FOR_A_ROW", 1)
    days = [{"content": f"Day {n}", "occurredAt": (now() - timedelta(days=n)).isoformat()} for n in range(130)]
    await kith.memorize_many(days[:20] + [each | {"tags": ["old"]} for each in days[20:]])

    with gateway.statements(kith.org) as sent:
        assert await kith.titles(first=2, filter={"tags": ["old"]}) == ["Day 20", "Day 21"]

    assert not any("$marked) YIELD" in text for text in sent)


@pytest.mark.parametrize("statuses", [None, ["ACTIVE"], ["ACTIVE", "LAPSED"], EVERY_STATUS])
async def test_a_count_leaves_out_the_other_statuses(large, everything, statuses):
    expected = sum(entry["status"] in (statuses or EVERY_STATUS[:3]) for entry in everything)

    assert await large.query("entries", "totalCount", filter={"statuses": statuses}) == {"totalCount": expected}


async def test_a_lines_notes_are_listed_in_order(large):
    line = (await large.query("agent", "lines { id noteCount }", name=NOTEBOOK))["lines"][0]
    expected = [note for note in await whole(large, "notes", "id line { id }") if note["line"] == {"id": line["id"]}]

    assert len(expected) == line["noteCount"] > 50
    assert await whole(large, "notes", "id line { id }", first=50, filter={"lineId": line["id"]}) == expected


async def test_an_exclusive_intent_holds_an_entity_with_many_entries_and_no_other(large):
    """It writes, so it comes last."""

    async def declare(author, user):
        given = {"title": author, "userId": user, "author": author, "exclusive": True}
        return await large.mutate("declareIntent", "granted others { entry { title } }", input=given)

    assert await declare("ann", "user-1") == {"granted": True, "others": []}
    assert await declare("bo", LARGE_USER) == {"granted": True, "others": []}
    assert await declare("cy", LARGE_USER) == {"granted": False, "others": [{"entry": {"title": "bo"}}]}
