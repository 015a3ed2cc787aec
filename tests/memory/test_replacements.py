"""A statement is linked to the later one that replaces it."""

import re
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import pytest

import kith_client
from harness.client import refusal
from harness.gateways import command
from harness.notebooks import ANN, BO, Notebook
from kith.core.time import now
from kith.ml.replacement import Detector, chosen
from kith.search.repository import replacements
from tests.api.clients import rest, tool
from tests.support.identity import merged, undo

LEEDS, YORK, BATH = "I live in Leeds.", "I've moved to York.", "I live in Bath now."
INITECH, GLOBEX = "Kemal works at Initech.", "Kemal works at Globex."


@pytest.fixture
def successors(gateway, kith):
    """Does the background work, and gives the words of each outdated memory with those of its successor."""

    async def read(work=True, **whom):
        if work:
            await gateway.link_statements(kith.org)
        selection = "memoryId content occurredAt outdated { by since }"
        hits = await kith.query(
            "searchMemory", selection, query="home and work", limit=50, **whom or {"everybody": True}
        )
        by_id = {hit["memoryId"]: hit for hit in hits}
        links = [(hit, by_id[hit["outdated"]["by"]]) for hit in hits if hit["outdated"]]
        assert all(old["outdated"]["since"] == new["occurredAt"] for old, new in links)
        assert await gateway.breaches(kith.org) == []
        return {old["content"]: new["content"] for old, new in links}

    return read


def month(number):
    return {"occurredAt": f"2026-{number:02}-01T09:00:00Z"}


async def id_of(book, words):
    hits = await book.kith.query("searchMemory", "memoryId content", query=words, contactKey=ANN)
    return next(hit["memoryId"] for hit in hits if hit["content"] == words)


async def test_turns_notes_and_entries_are_replaced_by_their_own_kind(kith, successors):
    book = Notebook(kith)
    await book.add(ANN, LEEDS, "I live in a data centre.", **month(1))
    await book.add(ANN, YORK, "I've moved to another data centre.", **month(5))
    await book.note("The deadline is 4 May.", ANN)
    await book.note("The deadline is now 19 June.", ANN)
    await kith.memorize_many([{"content": each, "userId": "kemal"} for each in (INITECH, GLOBEX)])

    assert await successors(work=False) == {}
    assert await successors() == {
        LEEDS: YORK,
        INITECH: GLOBEX,
        "The deadline is 4 May.": "The deadline is now 19 June.",
    }
    listed = await kith.query("entries", "nodes { status }")
    assert listed["nodes"] == [{"status": "ACTIVE"}] * 2


async def test_a_second_pet_a_friends_move_and_a_holiday_replace_nothing(kith, successors):
    book = Notebook(kith)
    said = (LEEDS, "I have a cat called Tom.", "I have a dog called Rufus.", "My friend Ida has moved to York.")
    for number, words in enumerate((*said, "I'm on holiday in Malta.", "I still live in Leeds."), 1):
        await book.add(ANN, words, **month(number))

    assert await successors() == {}


async def test_nothing_links_across_people_notebooks_audiences_or_projects(kith, successors):
    await Notebook(kith).add(ANN, LEEDS, **month(1))
    await Notebook(kith).add(BO, YORK, **month(2))
    await Notebook(kith, "other").add(ANN, YORK, **month(2))
    await Notebook(kith).add(ANN, YORK, audience="clinic", **month(2))
    await kith.memorize(INITECH, userId="kemal")
    for elsewhere in ({"userId": "another"}, {}, {"userId": "kemal", "project": "novel"}):
        await kith.memorize(GLOBEX, **elsewhere)

    assert await successors() == {}


async def test_statements_are_ordered_by_when_they_occurred_and_a_gap_closes(kith, successors):
    book = Notebook(kith)
    await book.add(ANN, BATH, **month(9))
    await successors()
    await book.add(ANN, LEEDS, **month(1))
    assert await successors() == {LEEDS: BATH}

    await book.add(ANN, YORK, **month(5))
    assert await successors() == {LEEDS: YORK, YORK: BATH}

    await kith.mutate("withdrawTurn", "advice", id=await id_of(book, YORK))
    assert await successors(work=False) == {}
    assert await successors() == {LEEDS: BATH}


@pytest.mark.parametrize(
    ("mutation", "select", "arguments"),
    [
        ("deleteConversation", "advice", {}),
        ("setConversationAudience", "id", {"audience": "clinic"}),
        ("setConversationSearchable", "id", {"searchable": False}),
    ],
)
async def test_a_link_goes_with_the_successors_conversation(kith, successors, mutation, select, arguments):
    book = Notebook(kith)
    await book.add(ANN, LEEDS, **month(1))
    later = await book.add(ANN, YORK, **month(2))
    assert await successors() == {LEEDS: YORK}

    await kith.mutate(mutation, select, id=later, **arguments)

    assert await successors(work=False) == await successors() == {}


async def test_a_link_goes_when_the_successor_is_corrected_deleted_or_expires(kith, successors, clock):
    book = Notebook(kith)
    await book.note(LEEDS, ANN)
    later = await book.note(YORK, ANN)
    assert await successors() == {LEEDS: YORK}

    await kith.mutate("correctNote", "id", id=later, content="I've been to York.")
    assert await successors(work=False) == await successors() == {}

    await kith.mutate("correctNote", "id", id=later, content=YORK)
    assert await successors() == {LEEDS: YORK}
    await kith.mutate("deleteNote", id=later)
    assert await successors(work=False) == {}

    await book.note(BATH, ANN, expiresAt=(now() + timedelta(hours=1)).isoformat())
    assert await successors() == {LEEDS: BATH}
    clock.advance(hours=2)
    assert await successors(work=False) == {}


async def test_entries_links_follow_merges_statuses_and_purges(kith, successors):
    one, other = [await kith.resolve("crm", each, email=f"{each}@kemal.test") for each in "ab"]
    old = await kith.memorize(INITECH, entityIds=[one])
    new = await kith.memorize(GLOBEX, entityIds=[other])
    assert await successors() == {}

    merge = await merged(kith, one, other)
    assert await successors() == {INITECH: GLOBEX}
    await undo(kith, merge)
    assert await successors(work=False) == await successors() == {}

    await kith.mutate("updateEntry", "created", id=new["id"], input={"entityIds": [one]})
    assert await successors() == {INITECH: GLOBEX}
    await kith.mutate("updateEntry", "created", id=old["id"], input={"sourceType": "crm"})
    assert await successors(work=False) == {INITECH: GLOBEX}

    await kith.mutate("setEntryStatus", "id", id=new["id"], status="ARCHIVED")
    assert await successors(work=False) == {}
    await kith.mutate("setEntryStatus", "id", id=new["id"], status="ACTIVE")
    assert await successors() == {INITECH: GLOBEX}
    await kith.mutate("purgeEntry", "id", id=new["id"])
    assert await successors(work=False) == {}


async def test_an_undone_link_stays_undone_until_something_new_is_said(kith, stranger, successors):
    book = Notebook(kith)
    first = await book.add(ANN, LEEDS, **month(1))
    await book.add(ANN, YORK, **month(2))
    await successors()
    old = await id_of(book, LEEDS)
    writer = await kith.key(name="writer", permissions=["READ", "WRITE"])

    for client, code in ((writer, "FORBIDDEN"), (stranger, "NOT_FOUND")):
        assert (await refusal(client.mutate("undoReplacement", id=old))).code == code
    assert [await kith.mutate("undoReplacement", id=old) for _ in range(2)] == [True, False]
    for searchable in (False, True):
        await kith.mutate("setConversationSearchable", "id", id=first, searchable=searchable)
    assert await successors() == {}

    await book.add(ANN, BATH, **month(3))
    assert await successors() == {LEEDS: BATH, YORK: BATH}


async def test_a_successor_that_is_reworded_while_it_is_compared_is_not_linked(gateway, kith, successors):
    await kith.memorize(INITECH, userId="kemal")
    new = await kith.memorize(GLOBEX, userId="kemal")
    scores = Detector.scores

    async def overtaken(*arguments):
        await kith.mutate("updateEntry", "created", id=new["id"], input={"content": "Kemal likes plums."})
        return await scores(*arguments)

    with patch.object(Detector, "scores", overtaken):
        await gateway.services.replacements.link(kith.org, [new["id"]])

    assert new["id"] in await gateway.queued(kith.org)
    assert await successors() == {}


async def test_another_gateway_finds_the_work_that_is_left(kith, second_gateway, successors):
    await kith.memorize_many([{"content": each, "userId": "kemal"} for each in (INITECH, GLOBEX)])
    due = replacements.due

    async def own(runner, limit):
        """Other tests' organizations share the store."""
        return [each for each in await due(runner, limit) if each[0] == kith.org]

    with patch.object(replacements, "due", own):
        await second_gateway.services.replacements.work()

    assert await successors(work=False) == {INITECH: GLOBEX}


async def test_waiting_makes_the_links_with_no_worker_and_every_interface_shows_them(gateway, kith):
    async with kith_client.AsyncKith("desk", url=gateway.url, api_key=kith.secret) as mem:
        # Nothing notices here, so the wait for notes runs out.
        await mem.add(LEEDS, user_id="u1", occurred_at="2026-01-01")
        await mem.add(YORK, user_id="u1", occurred_at="2026-05-01", wait=True, timeout=0.5)
        hits = {hit.content: hit for hit in await mem.search("Where do I live?", user_id="u1")}
        assert hits[LEEDS].outdated == kith_client.Outdated(hits[YORK].id, hits[YORK].occurred_at)
        assert hits[YORK].outdated is None
        assert await mem.undo_replacement(hits[LEEDS].id)

    old, new = await kith.memorize_many([{"content": each, "userId": "kemal"} for each in (INITECH, GLOBEX)])
    await gateway.link_statements(kith.org)
    for found in (
        (await rest(kith, "GET", "/v1/memory/search", q="Kemal"))["entries"],
        (await tool(kith, "search_memory", query="Kemal"))["entries"],
        (await tool(kith, "ck_memory_search", query="Kemal"))["records"],
        await kith.query("search", "outdated { by }", query="Kemal"),
    ):
        assert [hit["outdated"]["by"] for hit in found if hit["outdated"]] == [new]
    shown = await command("search", "Kemal", KITH_URL=gateway.url, KITH_API_KEY=kith.secret, COLUMNS="300")
    assert re.search(rf"{old} .*outdated since [-0-9]+ by {new}", shown.stdout)


async def test_the_detector_finds_plain_changes_that_it_was_not_fitted_on(gateway):
    embedder = gateway.services.replacements._embedders.current.embedder
    lines = (Path(__file__).parents[2] / "benchmarks/changes/held_out.txt").read_text().splitlines()[1:]
    texts = [text for line in lines for text in line[2:].split(" >> ")]
    near = {place: [place + 1] for place in range(0, len(texts), 2)}

    scores = await Detector(embedder).scores(texts, await embedder.embed_passages(texts), near)

    right = [lines[old // 2][0] == "+" for old, _ in chosen(scores)]
    assert sum(right) >= 0.9 * max(len(right), sum(line[0] == "+" for line in lines))


async def test_statements_without_words_or_with_very_many_are_compared(kith, successors):
    for words in ("?", "…", "🙂", "a", "7", "我住在北京", "x" * 3000, "I live in Leeds and " * 400, "\n\n. . ."):
        await Notebook(kith).add(ANN, words, "Yes.", words)

    assert await successors() == {}
