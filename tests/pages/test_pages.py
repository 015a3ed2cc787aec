import asyncio
from unittest.mock import patch

import pytest

from harness.client import refusal
from kith.auth.service.organizations import local_caller
from kith.core.inputs import parse
from kith.core.organization import Organization
from kith.pages import repository as pages
from kith.pages.models import GrepInput, InFolder, PageAddress, WritePageInput
from kith.pages.service import searching, toolkit


def write(client, key, content, select="key", **where):
    return client.mutate("writePage", select, key=key, content=content, **where)


async def load(client, files, **arguments):
    named = [{"name": name, "text": text} for name, text in files.items()]
    counts = await client.mutate("importPages", "created updated unchanged skipped", files=named, **arguments)
    return tuple(counts.values())


async def contents(client, **where):
    return {p["key"]: p["content"] for p in (await client.query("pages", "nodes { key content }", **where))["nodes"]}


async def grep(client, pattern, **arguments):
    found = await client.query("grepPages", "key lineNumber line", pattern=pattern, **arguments)
    return [tuple(match.values()) for match in found]


async def test_a_page_is_kept_byte_for_byte_under_its_cleaned_key(kith):
    content = "\ufeff  Zoë\r\n\x00\n\n"

    assert await write(kith, "Al@Notes!", content, "key bytes") == {"key": "alnotes", "bytes": 14}
    assert await kith.query("page", "content", key="AL notes") == {"content": content}
    assert (await refusal(write(kith, "../!", "x"))).extensions == {"code": "INVALID", "field": "key"}


async def test_writing_a_key_again_replaces_the_page_and_repeating_it_embeds_nothing(kith, gateway):
    await asyncio.gather(*(write(kith, "plan", f"Visit Zanzibar {n}") for n in range(8)))
    first = await write(kith, "plan", "Stay home", "id updatedAt")

    with patch("kith.ml.embedder.Embedder.embed_passages", side_effect=AssertionError):
        assert await write(kith, "plan", "Stay home", "id updatedAt") == first
    assert await contents(kith) == {"plan": "Stay home"}
    assert await gateway.holders_of("zanzibar", kith.org) == {"PageRevision"}


async def test_pages_are_redacted_unless_the_organization_is_exempt(kith, gateway):
    card = "Card 4111 1111 1111 1111"

    assert await write(kith, "a", card, "content redactions") == {"content": "Card [card]", "redactions": 1}
    assert await gateway.holders_of("4111 1111", kith.org) == set()
    exempt = local_caller(Organization(kith.org, "exempt", redact_entries=False))
    assert (await gateway.services.pages.writing.write(exempt, WritePageInput(key="b", content=card))).content == card


async def test_a_deleted_page_leaves_nothing_and_takes_manage(kith, gateway):
    await write(kith, "zanzibar", "Visit Zanzibar")
    agent = await kith.key(name="agent", permissions=["READ", "WRITE"])

    assert (await refusal(agent.mutate("deletePage", key="zanzibar"))).code == "FORBIDDEN"
    assert await kith.mutate("deletePage", key="Zanzibar") == "zanzibar"
    assert await gateway.holders_of("zanzibar", kith.org) == set()
    assert (await refusal(kith.mutate("deletePage", key="zanzibar"))).code == "NOT_FOUND"


async def test_folders_and_organizations_keep_their_pages_apart(kith, stranger):
    await write(kith, "a", "refund", folder="ann-lee")
    await write(kith, "a", "other", folder="ann_lee")

    assert await contents(kith, folder="ann_lee") == {"a": "other"}
    assert await kith.query("folders", "totalCount nodes { name pageCount bytes }", first=1) == {
        "totalCount": 2,
        "nodes": [{"name": "ann-lee", "pageCount": 1, "bytes": 6}],
    }
    for client, folder in ((stranger, "ann-lee"), (kith, "default")):
        assert await client.query("page", "key", folder=folder, key="a") is None
        assert await grep(client, "refund", folder=folder) == []
        assert await client.query("searchPages", "score", folder=folder, query="refund") == []
    assert await kith.search("refund") == []


async def test_lists_and_greps_go_through_a_folder_in_key_order_a_bounded_part_at_a_time(kith, monkeypatch):
    await load(kith, {f"{key}.md": "one\nTwo\n" for key in "edcba"})
    monkeypatch.setattr(pages, "LISTED_BYTES", 10)
    monkeypatch.setattr(pages, "_STREAMED_BYTES", 10)
    parts, info = [], {"hasNextPage": True, "endCursor": None}

    while info["hasNextPage"]:
        listed = await kith.query("pages", "nodes { key } pageInfo { hasNextPage endCursor }", after=info["endCursor"])
        parts.append("".join(page["key"] for page in listed["nodes"]))
        info = listed["pageInfo"]

    assert parts == ["ab", "cd", "e"]
    assert await grep(kith, "(?i)^two$") == [(key, 2, "Two") for key in "abcde"]
    assert await grep(kith, "o", limit=3) == [("a", 1, "one"), ("a", 2, "Two"), ("b", 1, "one")]
    assert await grep(kith, "two") == []


async def test_a_runaway_pattern_answers_and_a_bad_one_is_refused_without_being_logged(kith, capfd, monkeypatch):
    await write(kith, "long", "a" * 20_000 + "!")

    assert await grep(kith, "(a+)+$") == []
    assert await kith.query("grepPages", "clipped line", pattern="!") == [{"clipped": True, "line": "a" * 9999 + "!"}]
    assert (await refusal(grep(kith, "(secretword"))).extensions == {"code": "INVALID", "field": "pattern"}
    assert "secretword" not in "".join(capfd.readouterr())
    assert (await refusal(grep(kith, ".{1000}" * 10))).code == "LIMIT_EXCEEDED"
    monkeypatch.setattr(searching, "GREP_SECONDS", -1)
    assert (await refusal(grep(kith, "b"))).extensions["bound"] == "grep_seconds"


async def test_search_finds_a_page_by_the_meaning_of_any_part(kith):
    filler = "The quarterly figures were reviewed and filed. " * 60
    await load(kith, {"minutes.md": f"{filler}\n\nOur dog is allergic to chicken.", "trip.md": "Fly to Oslo in May."})

    [hit] = await kith.query("searchPages", "excerpt page { key }", query="pet food intolerance", limit=1)

    assert hit["page"] == {"key": "minutes"}
    assert "allergic to chicken" in hit["excerpt"]


async def test_an_import_is_all_or_nothing_and_can_keep_to_an_empty_folder(kith):
    refused = await refusal(load(kith, {"memory.md": "## fine\nx\n## !!\ny"}))
    assert ("memory.md line 3" in refused.message, await contents(kith)) == (True, {})

    racing = [load(kith, {"memory.md": "## a\nx\n\n## b\ny\n"}, onlyIfEmpty=True) for _ in range(4)]
    assert sorted(await asyncio.gather(*racing)) == [(0, 0, 0, True)] * 3 + [(2, 0, 0, False)]
    assert await load(kith, {"a.md": "x", "B.md": "## y", "c.md": ""}) == (1, 1, 1, False)
    assert await contents(kith) == {"a": "x", "b": "## y", "c": ""}


@pytest.fixture
def tools(kith, gateway):
    caller = local_caller(Organization(kith.org, "tools"))
    models = {"write_memory": WritePageInput, "read_memory": PageAddress, "search_memory": GrepInput}
    kit = gateway.services.pages.toolkit
    return lambda name, **given: getattr(kit, name)(caller, parse(models.get(name, InFolder), given))


async def test_the_toolkit_answers_in_its_fixed_words(tools):
    assert await tools("list_memories") == "No memories stored yet"
    assert await tools("write_memory", key="Al@Notes!", content="Tea\nCafé") == "Memory saved: alnotes"
    assert (await tools("write_memory", key="", content="x")).startswith("Invalid key name")
    assert await tools("read_memory", key="alnotes") == "Memory: alnotes\n\nTea\nCafé"
    assert await tools("read_memory", key="?") == "Memory not found: ?\nAvailable memories: alnotes"
    assert await tools("list_memories") == "Stored Memories (1):\n1. alnotes (9 bytes)"
    assert await tools("search_memory", pattern="f.$") == "Search Results (1 matches):\n\nalnotes:\n  Line 2: Café"
    assert await tools("search_memory", pattern="tea") == "No matches found for pattern: tea"
    assert (await tools("search_memory", pattern="[")).startswith("Invalid pattern")


async def test_the_toolkit_says_when_it_cuts_an_answer_short(kith, tools, monkeypatch):
    await load(kith, {f"{key}.md": "x" for key in "abc"})
    monkeypatch.setattr(toolkit, "LISTED", 1)
    monkeypatch.setattr(toolkit, "SUGGESTED", 2)

    assert await tools("list_memories") == "Stored Memories (3):\n1. a (1 bytes)\n... and 2 more. Search to find them."
    assert (await tools("read_memory", key="z")).endswith("a, b, and 1 more")
    assert "and more" in await tools("search_memory", pattern="x", limit=2)
    assert "and more" not in await tools("search_memory", pattern="x", limit=3)
