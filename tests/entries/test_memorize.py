import asyncio
import time
from datetime import UTC, datetime

import pytest

from harness.client import ENTRY, Client, refusal


async def test_an_entry_is_returned_as_it_was_stored_and_found_by_every_read_at_once(kith):
    given = {
        "type": "DECISION",
        "title": "Renewal discount",
        "summary": "Ten percent",
        "content": "We offer Acme ten percent off if they renew early.",
        "tags": ["pricing", "acme"],
        "sourceNames": ["crm"],
        "sourceId": "deal-7",
        "sourceType": "email",
        "sessionId": "s1",
        "taskId": "t1",
        "project": "sales",
        "occurredAt": "2024-03-01T10:00:00.123456+00:00",
    }
    entry = await kith.memorize(**given, userId="u1", author="closer", select=f"id author {{ name }} {' '.join(given)}")

    assert entry == {**given, "id": entry["id"], "author": {"name": "closer"}}
    assert await kith.query("entry", " ".join(given), id=entry["id"]) == given
    assert await kith.titles() == ["Renewal discount"]
    assert await kith.titles("recall", filter={"userId": "u1"}) == ["Renewal discount"]
    assert await kith.search("early renewal") == ["Renewal discount"]


async def test_defaults(kith):
    before = datetime.now(UTC)
    entry = await kith.memorize("The warehouse in Leeds ships on Tuesdays. " * 5)

    assert (entry["type"], entry["status"], entry["tags"], entry["metadata"]) == ("KNOWLEDGE", "ACTIVE", [], None)
    assert entry["title"] == "The warehouse in Leeds ships on Tuesdays. The warehouse in Leeds ships on"
    assert entry["author"] == {"name": "tester"}
    assert before <= datetime.fromisoformat(entry["occurredAt"]) <= datetime.now(UTC)


@pytest.mark.parametrize(
    ("given", "code", "field"),
    [
        ({}, "INVALID", "content"),
        ({"title": " ", "content": "\n"}, "INVALID", "content"),
        ({"title": "x" * 501}, "LIMIT_EXCEEDED", "title"),
        ({"title": "x", "type": "RUMOUR"}, "INVALID", "type"),
        ({"title": "x", "userId": " "}, "INVALID", "userId"),
        ({"title": "x", "occurredAt": "yesterday"}, "INVALID", "occurredAt"),
        ({"title": "x", "occurredAt": "0001-01-01T00:00:00+05:00"}, "INVALID", "occurredAt"),
        ({"title": "x", "entityFields": ["bo@acme.test"]}, "INVALID", "entityFields"),
        ({"title": "x", "entityFields": {}}, "INVALID", "entityFields"),
        ({"title": "x", "entityIds": ["ent_nobody"]}, "NOT_FOUND", "entityIds"),
    ],
)
async def test_bad_input_is_refused_with_its_field(kith, given, code, field):
    refused = await refusal(kith.memorize(**given))

    assert refused.extensions.items() >= {"code": code, "field": field}.items()
    assert "index" not in refused.extensions
    assert await kith.titles() == []


async def test_a_batch_is_all_or_nothing_and_names_the_index(kith, gateway):
    inputs = [{"title": "a", "userId": "u1", "author": "ghost"}, {"title": "b"}, {"title": "c", "entityIds": ["ent_x"]}]

    refused = await refusal(kith.memorize_many(inputs))

    assert (refused.code, refused.extensions["index"]) == ("NOT_FOUND", 2)
    left = await gateway.cypher("MATCH (n {org: $org}) RETURN DISTINCT labels(n)[0]", org=kith.org)
    assert set(left) == {"Organization", "Sequence", "Key", "Change", "AuditEvent"}


async def test_more_text_than_one_commit_should_index_is_refused(kith):
    text = "退" * 500_000
    note = {"agent": "desk", "scope": "AGENT_GLOBAL", "content": text}

    for call in (kith.memorize_many([{"content": text}] * 3), kith.mutate("addNotes", "id", inputs=[note] * 3)):
        assert (await refusal(call)).extensions["bound"] == "batch_text"


async def test_one_refused_write_does_not_fail_those_that_share_its_commit(kith):
    calls = [kith.memorize(f"note {n}", entityIds=["ent_x"] if n % 5 == 0 else []) for n in range(20)]

    outcomes = await asyncio.gather(*calls, return_exceptions=True)

    assert [isinstance(outcome, Exception) for outcome in outcomes] == [n % 5 == 0 for n in range(20)]
    assert sorted(await kith.titles()) == sorted(f"note {n}" for n in range(20) if n % 5)


async def test_nested_metadata_is_returned_unchanged(kith):
    metadata = {"a": {"b": [1, None]}, "n": 9007199254740993, "huge": 10**30, "f": 0.1, "": {}, "é": "\u0000"}
    entry = await kith.memorize("x", metadata=metadata)

    assert entry["metadata"] == metadata
    assert (await kith.query("entry", "metadata", id=entry["id"]))["metadata"] == metadata


async def test_half_an_emoji_is_invalid(kith):
    assert (await refusal(kith.memorize("broken \ud83d"))).code == "INVALID"
    assert (await refusal(kith(r'mutation { memorize(input: {title: "\ud83d"}) { created } }'))).code == "INVALID"


async def test_the_same_source_id_updates_and_keeps_what_was_omitted(kith):
    first = await kith.memorize("Budget is 10k", tags=["money"], sourceId="b", userId="u1", type="BUDGET")
    second = await kith.memorize("Budget is 12k", sourceId="b", userId="u1")

    assert second == first | {"title": "Budget is 12k", "content": "Budget is 12k"}
    assert await kith.titles("recall", filter={"userId": "u1"}) == ["Budget is 12k"]
    assert await kith.search("budget", tags=["money"], userId="u1") == ["Budget is 12k"]


async def test_a_title_that_was_chosen_stays_and_null_clears(kith):
    entry = await kith.memorize("Old", title="Chosen", summary="Short", tags=["a"])

    changes = {"content": "New", "summary": None, "tags": None}
    changed = await kith.mutate("updateEntry", f"entry {{ {ENTRY} }}", id=entry["id"], input=changes)

    assert changed["entry"] == entry | {"content": "New", "summary": None, "tags": []}


async def test_an_update_replaces_only_the_kind_of_link_that_it_names(kith):
    ann, bo = await kith.resolve("crm", "1", name="Ann"), await kith.resolve("crm", "2", name="Bo")
    entry = await kith.memorize("Met", userId="u1", entityIds=[ann])

    await kith.mutate("updateEntry", "created", id=entry["id"], input={"entityIds": [bo]})

    assert [await kith.titles("recall", entityId=each) for each in (ann, bo)] == [[], ["Met"]]
    assert [await kith.search("met", entityId=each) for each in (ann, bo)] == [[], ["Met"]]
    assert await kith.search("met", userId="u1") == ["Met"]


async def test_source_ids_are_separate_in_each_project(kith):
    entries = [await kith.memorize("x", sourceId="s", project=project) for project in (None, "a", "b")]

    assert len({entry["id"] for entry in entries}) == 3
    moved = kith.mutate("updateEntry", "created", id=entries[1]["id"], input={"project": "b"})
    assert (await refusal(moved)).code == "CONFLICT"


async def test_earlier_wordings_stay_as_revisions_and_a_repeat_adds_none(kith):
    inputs = [{"content": text, "sourceId": "s", "sessionId": "run"} for text in ("one", "two", "two", "three")]
    outcomes = await kith.mutate("memorizeMany", "created changed entry { id }", inputs=inputs)
    again = await kith.mutate("memorize", "created changed", input=inputs[-1])

    assert [(each["created"], each["changed"]) for each in [*outcomes, again]] == [
        (True, True),
        (False, True),
        (False, False),
        (False, True),
        (False, False),
    ]
    selection = "content revisions { totalCount nodes { replacedBy entry { content } } }"
    assert await kith.query("entry", selection, id=outcomes[0]["entry"]["id"]) == {
        "content": "three",
        "revisions": {
            "totalCount": 2,
            "nodes": [{"replacedBy": "tester", "entry": {"content": text}} for text in ("two", "one")],
        },
    }
    assert await kith.search("one") == ["three"]


async def test_one_source_id_twenty_times_at_once_is_one_entry(kith, second_gateway):
    clients = [kith, Client(second_gateway.http, kith.secret)]
    calls = [
        clients[n % 2].mutate("memorize", "created", input={"content": f"v{n}", "sourceId": "s"}) for n in range(20)
    ]

    outcomes = await asyncio.gather(*calls)

    assert sum(outcome["created"] for outcome in outcomes) == 1
    [entry] = (await kith.query("entries", "nodes { title revisions { totalCount } }"))["nodes"]
    assert entry["revisions"]["totalCount"] == 19
    assert await kith.search("v") == [entry["title"]]


async def test_concurrent_partial_edits_are_all_kept_and_searchable(kith):
    await kith.memorize("Base", sourceId="s")

    edits = [{"summary": "quokka"}, {"tags": ["narwhal"]}, {"content": "axolotl"}]
    await asyncio.gather(*(kith.memorize(sourceId="s", **edit) for edit in edits))
    await kith.memorize_many([{"content": f"An animal, number {n}"} for n in range(5)])

    assert [(await kith.search(word))[0] for word in ("quokka", "narwhal", "axolotl")] == ["axolotl"] * 3


async def test_times_are_utc_whatever_the_machines_zone(kith, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "America/Los_Angeles")
        time.tzset()
        for title, at in [
            ("z", "2024-05-02T01:00:00Z"),
            ("naive", "2024-05-02T02:00"),
            ("west", "2024-05-01T20:00-07:00"),
        ]:
            await kith.memorize(title, occurredAt=at)
        await kith.memorize("eve", occurredAt="2024-05-02T00:30:00+01:00")
        day = {"since": "2024-05-02T00:00:00", "until": "2024-05-03T00:00:00Z"}
        listed, found = await kith.titles(filter=day), await kith.search("naive", **day)
        stats = await kith("{ stats { entries { byDay { key count } } } }")
    time.tzset()

    assert listed == ["west", "naive", "z"]
    assert sorted(found) == sorted(listed)
    assert stats["entries"]["byDay"] == [{"key": "2024-05-01", "count": 1}, {"key": "2024-05-02", "count": 3}]


async def test_sensitive_numbers_never_reach_the_graph(kith, gateway):
    card = "4111 1111 1111 1111"
    given = {"summary": f"Card {card}", "tags": [card], "metadata": {"pin": 4821}, "sourceId": "s"}
    entry = await kith.memorize(f"Paid with {card} today", **given, select="title content redactions")
    edited = await kith.memorize("Paid", sourceId="s", select="redactions")

    assert entry == {"title": "Paid with [card] today", "content": "Paid with [card] today", "redactions": 4}
    assert edited == {"redactions": 3}
    assert await gateway.holders_of("1111 1111", kith.org) == set()


async def test_an_organization_can_exempt_its_entries_from_redaction(kith):
    await kith.mutate("configureOrganization", "redactEntries", settings={"redactEntries": False})

    assert (await kith.memorize("Test card 4111111111111111"))["content"] == "Test card 4111111111111111"


async def test_the_change_feed_lists_every_write_in_commit_order_by_id_alone(kith, gateway):
    stored = await asyncio.gather(*(kith.memorize(f"secretword {n}") for n in range(30)))

    changes = await gateway.cypher("MATCH (c:Change {org: $org}) RETURN c {.*} ORDER BY c.seq", org=kith.org)

    assert [change["seq"] for change in changes] == list(range(1, len(changes) + 1))
    assert sorted(i for change in changes[1:] for i in change["ids"]) == sorted(entry["id"] for entry in stored)
    assert len(changes) < 30, "concurrent writes share commits"
    assert "Change" not in await gateway.holders_of("secretword", kith.org)


@pytest.mark.parametrize(
    ("organization", "given", "stored"),
    [
        (None, {}, "2026-03-18T00:00"),
        ("America/Los_Angeles", {}, "2026-03-18T07:00"),
        ("America/Los_Angeles", {"timeZone": None}, "2026-03-18T07:00"),
        ("America/Los_Angeles", {"timeZone": "Asia/Tokyo"}, "2026-03-17T15:00"),
    ],
)
async def test_a_time_without_an_offset_is_local(kith, organization, given, stored):
    await kith.mutate("configureOrganization", "id", settings={"timeZone": organization})
    same = {"select": "occurredAt", "sourceId": "boat", "occurredAt": "2026-03-18"}

    entry = await kith.memorize("I sold the boat yesterday.", **same, **given)

    assert entry["occurredAt"].startswith(stored)
    assert await kith.memorize(**same) == entry
    assert await kith.query("searchMemory", "excerpt", query="boat") == [
        {"excerpt": "I sold the boat yesterday [2026-03-17]."}
    ]


async def test_a_filters_times_without_an_offset_are_local_too(kith):
    await kith.mutate("configureOrganization", "id", settings={"timeZone": "Asia/Tokyo"})
    for day in (17, 18, 19):
        await kith.memorize(f"Boat {day}", occurredAt=f"2026-03-{day}", userId="u", author="skipper")
    day, found = {"since": "2026-03-18", "until": "2026-03-19"}, [{"content": "Boat 18"}]
    listed = {"nodes": found, "totalCount": 1}

    assert await kith.query("searchMemory", "content", query="boat", filter=day) == found
    assert await kith.query("search", "entry { content }", query="boat", filter=day) == [{"entry": found[0]}]
    assert await kith.query("entries", "nodes { content } totalCount", filter=day) == listed
    assert await kith.query("recall", "nodes { content } totalCount", filter=day | {"userId": "u"}) == listed
    assert await kith.query("trackRecord", "total", agent="skipper", since="2026-03-18") == {"total": 2}
    in_utc = await kith.query("searchMemory", "content", query="boat", filter=day, timeZone="UTC")
    assert in_utc == [{"content": "Boat 19"}]
    assert (await refusal(kith.query("entries", "totalCount", filter={"since": "0001-01-01"}))).code == "INVALID"


async def test_a_local_time_before_the_first_year_is_refused(kith):
    refused = await refusal(kith.memorize("Old.", occurredAt="0001-01-01", timeZone="Asia/Tokyo"))

    assert (refused.code, refused.extensions["field"]) == ("INVALID", "occurredAt")
