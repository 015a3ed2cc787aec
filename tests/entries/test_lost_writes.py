"""No write replaces what its writer did not mean."""

import asyncio
import json

import pytest
from hypothesis import HealthCheck, Phase, example, given, seed, settings
from hypothesis import strategies as st

from harness.client import refusal
from kith.auth.service.organizations import local_caller
from kith.core.errors import KithError
from kith.core.organization import Organization
from kith.entries.models import MemorizeInput
from kith.entries.service.memorizing import _drafted

SOURCES = {"source_id": st.sampled_from(["old", "new"]), "user_id": st.sampled_from([None, "ann"])}
WRITES = st.tuples(
    st.sampled_from([None, 0, 1]),
    st.fixed_dictionaries({}, optional=SOURCES | {"project": st.sampled_from([None, "p"])}),
)


async def outcome(gateway, writes, *, together):
    """What each write answers, and what is then stored, when two entries were there before."""
    kith, memorizing = await gateway.organization(), gateway.services.memorizing
    caller = local_caller(Organization(kith.org, "any"))
    ids = [(await kith.memorize(name, sourceId=name))["id"] for name in ("old", "new")]
    prepared = []
    for n, (target, fields) in enumerate(writes):
        given = MemorizeInput(content=f"write {n}", **fields)
        prepared.append(_drafted(caller, [given], None if target is None else ids[target]))
    calls = [lambda each=each: memorizing._writer.write_rows(kith.org, memorizing.store, each) for each in prepared]

    async def answer(call):
        try:
            return (await call())[0].created
        except KithError as error:
            return error.code

    answers = await asyncio.gather(*map(answer, calls)) if together else [await answer(call) for call in calls]
    select = "nodes { content sourceId project entities { userIds } revisions { nodes { entry { content } } } }"
    return list(answers), sorted(map(json.dumps, (await kith.query("entries", select))["nodes"]))


async def test_writes_that_share_a_commit_end_as_they_would_one_after_another(gateway):
    loop = asyncio.get_running_loop()

    @seed(2)
    @settings(
        max_examples=15,
        deadline=None,
        database=None,
        phases=[Phase.explicit, Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @example([(0, {"source_id": "newer"}), (None, {"source_id": "old"})])
    @given(st.lists(WRITES, min_size=2, max_size=6))
    def compare(writes):
        shared, serial = (
            asyncio.run_coroutine_threadsafe(outcome(gateway, writes, together=each), loop).result()
            for each in (True, False)
        )
        assert shared == serial

    await asyncio.to_thread(compare)


async def test_each_user_has_source_ids_of_their_own(kith):
    for user in ("ann", "bob", None):
        await kith.memorize(f"Profile of {user}", sourceId="profile", userId=user)
        await kith.mutate(
            "syncKnowledge", "created", entries=[{"slug": "diet", "content": f"Diet of {user}"}], userId=user
        )
    await kith.memorize("Second profile of ann", sourceId="profile", userId="ann")

    assert await kith.titles(filter={"userId": "ann"}) == ["Diet of ann", "Second profile of ann"]
    assert len(await kith.titles()) == 6
    assert "ann" not in json.dumps((await kith.query("exportPerson", userId="bob"))["entries"])


async def test_a_revision_cannot_be_taken_for_its_entry_or_for_another(kith):
    for content in ("First", "Second", "Third"):
        entry = await kith.memorize(content, sourceId="s")

    found = await kith.query("entry", "revisions { nodes { id entry { __typename id entryId } } }", id=entry["id"])

    versions = [each["entry"] for each in found["revisions"]["nodes"]]
    assert {(each["__typename"], each["entryId"]) for each in versions} == {("EntryVersion", entry["id"])}
    assert len({each["id"] for each in versions} - {entry["id"]}) == 2


@pytest.mark.parametrize(("first", "second"), [("C++", "C#"), ("v1.10", "v11.0"), ("C++", "C"), ("c", "C#")])
async def test_a_page_is_not_replaced_under_another_key(kith, first, second):
    page = await kith.mutate("writePage", "key", key=first, content="First")
    files = [{"name": f"{second}.md", "text": "Second"}]

    assert (await refusal(kith.mutate("writePage", "key", key=second, content="Second"))).code == "CONFLICT"
    assert (await refusal(kith.mutate("importPages", "created", files=files))).code == "CONFLICT"
    assert (await kith.mutate("writeMemory", key=second, content="Second")).startswith("Invalid key name")
    assert await kith.query("page", "content", key=first) == {"content": "First"}
    for key in (f" {first.upper()} ", page["key"]):
        assert await kith.mutate("writePage", "content", key=key, content=key) == {"content": key}


async def test_a_page_is_neither_read_nor_deleted_under_another_key(kith):
    await kith.mutate("writePage", "key", key="C++", content="Templates")

    assert await kith.query("page", "content", key="C#") is None
    assert (await refusal(kith.mutate("deletePage", key="C#"))).code == "NOT_FOUND"


async def test_a_page_keeps_ten_revisions_that_are_never_searched_and_can_be_purged(kith, gateway):
    for n in range(1, 13):
        await kith.mutate("writePage", "key", key="plan", content=f"Zanzibar {n}" if n < 12 else "Home")

    page = await kith.query("page", "version revisions { version content }", key="plan")

    assert page == {"version": 12, "revisions": [{"version": n, "content": f"Zanzibar {n}"} for n in range(11, 1, -1)]}
    assert await kith.query("grepPages", "key", pattern="Zanzibar") == []
    assert await gateway.holders_of("zanzibar", kith.org) == {"PageRevision"}
    assert await kith.mutate("purgePageRevisions", key="plan") == 10
    assert await gateway.holders_of("zanzibar", kith.org) == set()
    await kith.mutate("writePage", "key", key="plan", content="Away")
    await kith.mutate("deletePage", key="plan")
    assert await gateway.holders_of("home", kith.org) == set()


@pytest.mark.parametrize("version", [0, 1])
async def test_of_two_editors_who_name_the_version_that_they_read_one_is_told(kith, version):
    if version:
        await kith.mutate("writePage", "key", key="plan", content="Draft")

    saves = [kith.mutate("writePage", "content", key="plan", content=each, expectedVersion=version) for each in "AB"]
    saved, refused = sorted(
        await asyncio.gather(*saves, return_exceptions=True), key=lambda e: isinstance(e, Exception)
    )

    assert (refused.code, await kith.query("page", "content", key="plan")) == ("CONFLICT", saved)


@pytest.mark.parametrize(("stored", "named"), [("C", "C++"), ("v110", "v1.10"), ("C++", "C")])
async def test_a_page_is_not_deleted_under_a_key_that_could_not_write_it(kith, stored, named):
    await kith.mutate("writePage", "key", key=stored, content="Pointers")
    assert (await refusal(kith.mutate("writePage", "key", key=named, content="Other"))).code == "CONFLICT"

    assert (await refusal(kith.mutate("deletePage", key=named))).code == "NOT_FOUND"


@pytest.mark.parametrize("first", ["userId", "entityId"])
async def test_a_persons_page_is_not_replaced_by_naming_another_person_the_other_way(kith, first):
    bo = await kith.resolve("crm", "1", name="Bo Chen")
    links = [{"userId": "ann"}, {"entityId": bo}][:: 1 if first == "userId" else -1]
    await kith.mutate("writePage", "key", key="profile", content="Has asthma", **links[0])

    second = kith.mutate("writePage", "key", key="profile", content="Has gout", **links[1])

    assert (await refusal(second)).code == "CONFLICT"


async def test_a_page_that_is_passed_on_leaves_its_earlier_person(kith):
    bo = await kith.resolve("crm", "1", name="Bo Chen")
    await kith.mutate("writePage", "key", key="profile", content="Has asthma", userId="ann")
    await kith.mutate("writePage", "key", key="profile", content="Has gout", entityId=bo, expectedVersion=1)

    assert "gout" not in json.dumps(await kith.query("exportPerson", userId="ann"))


async def test_a_page_that_was_imported_by_its_stored_key_is_still_written_as_before(kith):
    """`kith pages export` and ConnectOnion both save `Alice Notes` as `alicenotes`."""
    await kith.mutate(
        "importPages", "created", files=[{"name": "memory.md", "text": "## alicenotes\n\nPrefers email\n"}]
    )

    assert await kith.mutate("writeMemory", key="Alice Notes", content="Prefers calls") == "Memory saved: alicenotes"
