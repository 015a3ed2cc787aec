import asyncio
from datetime import timedelta
from unittest.mock import patch

import pytest

from harness.client import Client, refusal
from harness.notebooks import ANN, BO, Notebook
from harness.waiting import until
from kith.core.time import now
from kith.feed import repository as feed
from kith.feed.models import FeedSettings
from tests.support.identity import merged
from tests.support.streams import CHANGE, events, websocket

either_transport = pytest.mark.parametrize("subscribe", [events, websocket])


async def written(kith, title="A fact", **fields):
    return (await kith.memorize(title=title, select="id", **fields))["id"]


@either_transport
async def test_entries_entities_and_notes_arrive_in_order_with_what_they_are(kith, stranger, subscribe):
    await written(kith, "Before")
    async with subscribe(kith, "subject action entry { title } entity { label } note { content }") as changes:
        await written(stranger)
        await written(kith, "Likes tea")
        await kith.resolve("crm", "1", name="Ann Lee")
        note = await Notebook(kith).note("Open on Sundays")
        seen = await changes.take(3)
        await kith.mutate("deleteNote", id=note)
        seen += await changes.take(1)

    assert [[value for value in change.values() if value] for change in seen] == [
        ["ENTRY", "CREATED", {"title": "Likes tea"}],
        ["ENTITY", "CREATED", {"label": "Ann Lee"}],
        ["NOTE", "CREATED", {"content": "Open on Sundays"}],
        ["NOTE", "DELETED"],
    ]


async def test_writes_racing_on_two_gateways_all_arrive_once_and_in_one_order(kith, second_gateway):
    other = Client(second_gateway.http, kith.secret)

    async def write_some(client):
        return [await written(client) for _ in range(8)]

    async with events(kith) as here, events(other) as there:
        ids = await asyncio.gather(*(write_some(client) for client in (kith, other) * 3))
        seen_here, seen_there = await here.take(48), await there.take(48)

    assert seen_here == seen_there
    assert sorted(change["id"] for change in seen_here) == sorted(i for own in ids for i in own)


async def test_a_cursor_resumes_in_the_middle_of_a_commit_and_relations_load_in_batches(kith, gateway):
    start = await kith.query("changeCursor")
    ids = await kith.memorize_many([{"title": f"Fact {n}"} for n in range(120)])
    async with events(kith, after=start) as changes:
        first = await changes.take(7)
    last = await written(kith)

    with gateway.statements(kith.org) as sent:
        async with events(kith, f"{CHANGE} entry {{ entities {{ id }} }}", after=first[-1]["cursor"]) as changes:
            rest = await changes.take(114)

    assert [change["id"] for change in first + rest] == [*ids, last]
    assert len(sent) < 20


async def test_each_change_has_a_cost_limit_of_its_own(kith, gateway):
    start = await kith.query("changeCursor")
    await kith.memorize_many([{"title": "A fact"}] * 30)
    with patch.dict(gateway.services.limits.__dict__, cost=20):
        async with events(kith, "entry { entities { id } }", after=start) as changes:
            assert await changes.take(30) == [{"entry": {"entities": []}}] * 30
        async with events(kith, "entity { entries { nodes { id } } }") as changes:
            assert (await refusal(changes.next())).extensions["bound"] == "cost"


async def test_a_reader_hears_nothing_of_notes_that_it_may_not_read(kith, gateway):
    desk, other = Notebook(kith), Notebook(kith, "other")
    reader = await kith.key(agent="desk", audiences=["sales"])
    start = await reader.query("changeCursor")
    closed, open_to_it = await desk.start(ANN, audience="clinic"), await desk.start(BO, audience="sales")
    async with events(reader) as changes:
        hidden = [await desk.note("Has asthma", ANN, conversationId=closed), await other.note("Closed in May")]
        shown = await desk.note("Wants a quote", BO, conversationId=open_to_it)
        assert (await changes.next())["id"] == shown
        for note in (*hidden, shown):
            await kith.mutate("deleteNote", id=note)
        end = await written(kith)
        assert await changes.until(end) == [("DELETED", shown)]

    async with events(reader, after=start) as replay, events(kith, after=start) as owners_replay:
        assert await replay.until(end) == [("DELETED", shown)]
        assert await owners_replay.until(end) == [("DELETED", note) for note in (*hidden, shown)]
    for word in (ANN, "asthma", "clinic"):
        assert "Change" not in await gateway.holders_of(word, kith.org)


async def test_a_note_is_judged_by_its_audience_at_delivery(kith):
    desk, reader = Notebook(kith), await kith.key(audiences=["sales"])
    start, conversation = await reader.query("changeCursor"), await desk.start(ANN)
    await desk.note("Has asthma", ANN, conversationId=conversation)
    await kith.mutate("setConversationAudience", "id", id=conversation, audience="clinic")

    async with events(reader, after=start) as changes:
        assert await changes.until(await written(kith)) == []


async def test_cursors_cannot_be_compared_forged_or_used_elsewhere(kith, stranger):
    cursors = [await kith.query("changeCursor") for _ in range(2)]
    assert sum(a == b for a, b in zip(*cursors, strict=True)) < 12

    for cursor in (await stranger.query("changeCursor"), cursors[0][::-1], "", "é"):
        async with events(kith, after=cursor) as changes:
            assert (await refusal(changes.next())).extensions == {"code": "INVALID", "field": "after"}


async def test_an_entity_filter_follows_a_merge_and_tells_of_the_erasure(kith):
    ann = await kith.resolve("crm", "1", email="ann@example.test")
    kept, bo = await kith.resolve("crm", "2", phone=ANN), await kith.resolve("crm", "3", phone=BO)
    await merged(kith, kept, ann)
    desk, without_records = Notebook(kith), await kith.key(permissions=["READ"])

    async with events(kith, entityId=ann) as changes, events(without_records, entityId=ann) as fewer:
        await written(kith, entityIds=[bo])
        await desk.note("Likes coffee", BO)
        note, entry = await desk.note("Likes tea", ANN), await written(kith, entityIds=[kept])
        assert (await changes.until(entry), await fewer.until(entry)) == ([("CREATED", note)], [])
        await kith.mutate("eraseEntity", "dryRun", id=bo)
        await kith.mutate("eraseEntity", "dryRun", id=kept)
        gone = await changes.take(4)

    assert {(change["action"], change["id"]) for change in gone} == {("DELETED", i) for i in (note, entry, ann, kept)}


async def test_whoever_resumes_after_an_erasure_hears_of_it_all_by_either_id(kith):
    ann, kept = await kith.resolve("crm", "1", phone=ANN), await kith.resolve("crm", "2", email="ann@example.test")
    desk = Notebook(kith)
    early, late, other = await desk.note("Tea", ANN), await desk.note("Milk", ANN), await desk.note("Coffee", BO)
    cursor = await kith.query("changeCursor")
    for note in (early, other):
        await kith.mutate("deleteNote", id=note)
    await merged(kith, kept, ann)
    await kith.mutate("eraseEntity", "dryRun", id=kept)

    for entity in (ann, kept):
        async with events(kith, entityId=entity, after=cursor) as changes:
            assert {change["id"] for change in await changes.take(4)} == {early, late, ann, kept}


async def test_filters_keep_to_an_agent_and_to_subjects(kith):
    async with events(kith, agent="desk") as desks, events(kith, subjects=["ENTITY"]) as entities:
        ann = await kith.resolve("crm", "1", email="ann@example.test")
        await written(kith, author="other", entityIds=[ann])
        await Notebook(kith, "other").note("Closed in May")
        entry, note = await written(kith, author="desk", entityIds=[ann]), await Notebook(kith).note("Open on Sundays")
        assert await desks.until(note) == [("CREATED", entry)]
        assert (await entities.next())["id"] == ann
        await kith.mutate("eraseEntity", "dryRun", id=ann)

        assert await desks.until(await written(kith, author="desk")) == [("DELETED", entry)]
        assert await entities.until(await kith.resolve("crm", "2", phone=BO)) == [("DELETED", ann)]


async def test_a_subscription_is_refused_as_a_query_would_be(kith):
    deep = "entry { " + "supersededBy { " * 15 + "id" + " }" * 16
    for client, select, variables, code in [
        (await kith.key(permissions=["WRITE"]), "id", {}, "FORBIDDEN"),
        (await kith.key(agent="desk"), "id", {"agent": "other"}, "FORBIDDEN"),
        (kith, "id", {"entityId": "ent_none"}, "NOT_FOUND"),
        (kith, "id", {"subjects": ["STATEMENT"]}, "INVALID"),
        (kith, "nothing", {}, "INVALID"),
        (kith, deep, {}, "LIMIT_EXCEEDED"),
    ]:
        async with events(client, select, **variables) as changes:
            assert (await refusal(changes.next())).code == code
    assert "text/event-stream" in (await refusal(kith("subscription { changes { id } }"))).message


async def test_a_key_that_is_revoked_elsewhere_or_expires_ends_its_quiet_subscriptions(kith, second_gateway):
    issued = [await kith.mutate("createKey", "secret key { id }", input={}) for _ in range(2)]
    revoked, expiring = (Client(second_gateway.http, each["secret"]) for each in issued)
    async with events(revoked) as first, websocket(expiring) as second:
        await written(kith)
        await asyncio.gather(first.next(), second.next())
        await kith.mutate("revokeKey", "id", **issued[0]["key"])
        await kith.mutate("setKeyExpiry", "id", **issued[1]["key"], expiresAt=now().isoformat())

        assert [(await refusal(each.next())).code for each in (first, second)] == ["UNAUTHENTICATED"] * 2


async def test_a_key_has_only_so_many_subscriptions_and_nobody_polls_for_none(kith, gateway, clock):
    with patch.object(gateway.services.feed, "settings", FeedSettings(subscriptions=2)):
        async with events(kith), events(kith), events(kith) as third:
            assert (await refusal(third.next())).extensions["bound"] == "subscriptions"
        await until(lambda: kith.org not in gateway.services.feed._watcher._watches)
        with patch.object(feed, "latest", wraps=feed.latest) as polled:
            for _ in range(3):
                await clock.elapse(0.1)
                await kith.query("changeCursor")  # Meanwhile a poll that was under way would end.
        async with events(kith) as again:
            assert await again.until(await written(kith)) == []

    assert not [call for call in polled.call_args_list if kith.org in call.args[1]]


@pytest.mark.usefixtures("whole_store")
async def test_a_cursor_from_before_what_is_kept_is_refused(kith, gateway):
    start = await kith.query("changeCursor")
    await written(kith)
    with patch.object(gateway.services.feed, "settings", FeedSettings(keep_hours=1e-9)):
        async with events(kith, after=start) as changes:
            assert "older than" in (await refusal(changes.next())).message

    await gateway.cypher("MATCH (c:Change {org: $org}) SET c.at = c.at - duration('P9D')", org=kith.org)
    middle = await kith.query("changeCursor")
    kept = await written(kith)
    await feed.prune(gateway.database, now() - timedelta(days=3))

    assert await gateway.cypher("MATCH (c:Change {org: $org}) RETURN c.ids", org=kith.org) == [[kept]]
    async with events(kith, after=start) as pruned, events(kith, after=middle) as whole:
        assert "older than" in (await refusal(pruned.next())).message
        assert (await whole.next())["id"] == kept


async def test_other_subjects_come_as_ids_when_asked_for_and_only_to_those_who_may_read_them(kith):
    subjects = ["CONVERSATION", "AGENT", "LINE", "PAGE", "REVIEW", "AUDIT_EVENT", "KEY"]
    desk = await kith.key(name="desk", agent="desk", audiences=["sales"])
    start = await kith.query("changeCursor")
    for notebook in (Notebook(kith, "other"), Notebook(kith)):
        line = await notebook.line("Their pets")
        await kith.mutate("removeLine", id=line)
        await notebook.start(audience="finance")
        moved = await notebook.start(audience="sales")
    await kith.mutate("setConversationAudience", "id", id=moved, audience="finance")
    await kith.mutate("deleteConversation", "__typename", id=moved)
    await kith.key(name="another")
    await kith.resolve("crm", "1", name="Daniel Cho", city="Gresham", email="cho@example.test")
    await kith.resolve("shop", "2", name="Daniel Cho", city="Gresham")
    page = (await kith.mutate("writePage", "id", key="last", content="The end."))["id"]

    async def heard(client):
        async with events(client, "subject action id", after=start, subjects=subjects) as changes:
            seen = await changes.take(1)
            while seen[-1]["id"] != page:
                seen += await changes.take(1)
        return [tuple(change.values()) for change in seen]

    assert {subject for subject, _, _ in await heard(kith)} == set(subjects) - {"AGENT"}
    assert await heard(desk) == [
        ("LINE", "CREATED", line),
        ("LINE", "DELETED", line),
        ("CONVERSATION", "CREATED", moved),
        ("CONVERSATION", "UPDATED", moved),
        ("PAGE", "CREATED", page),
    ]
