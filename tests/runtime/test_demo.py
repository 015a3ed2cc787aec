from collections import Counter
from unittest.mock import patch

import pytest

from harness.client import Client
from kith.entries.models import EntryType
from kith.runtime.demo import fill_demo

NOTES = "nodes { content scope hearsay rememberAlways redactions line { id } conversation { audience } }"


async def census(gateway, org):
    return Counter(await gateway.cypher("MATCH (n {org: $org}) WHERE NOT n:Change RETURN labels(n)[-1]", org=org))


async def test_the_demo_has_entries_of_every_type_over_weeks(demo):
    wanted = {"statuses": ["ACTIVE", "SUPERSEDED", "RESOLVED", "ARCHIVED"]}
    stats = await demo(
        "query($f: EntryFilter) { stats { entries(filter: $f) { byType { key } byStatus { key } byDay { key } } } }",
        f=wanted,
    )
    counted = {name: len(tallies) for name, tallies in stats["entries"].items()}

    assert (counted["byType"], counted["byStatus"]) == (len(EntryType), 4)
    assert counted["byDay"] > 20


async def test_the_demo_has_customers_from_several_sources_with_merges_and_doubts(demo):
    selection = "nodes { kind records { totalCount } merges { nodes { undone confidence } } }"
    entities = (await demo.query("entities", selection, first=50))["nodes"]
    merges = [merge for entity in entities for merge in entity["merges"]["nodes"]]

    assert {entity["kind"] for entity in entities} == {"PERSON", "ORGANIZATION", "THING"}
    assert max(entity["records"]["totalCount"] for entity in entities) >= 3
    assert {merge["undone"] for merge in merges} == {True, False}
    assert {merge["confidence"] is None for merge in merges} == {True, False}
    assert (await demo.query("reviews", "totalCount"))["totalCount"] >= 2


async def test_the_demo_has_notebooks_without_a_noticing_model(demo):
    notes = (await demo.query("notes", NOTES, first=100))["nodes"]
    held = (await demo.query("conversations", "nodes { noticing reread { scope } }"))["nodes"]
    lines = (await demo.query("agent", "lines { noteCount answers { count } }", name="front-desk"))["lines"]

    assert len({note["scope"] for note in notes}) == 3
    assert all(any(note[flag] for note in notes) for flag in ("hearsay", "rememberAlways", "redactions"))
    assert {"audience": "finance"} in [note["conversation"] for note in notes]
    assert {conversation["noticing"] for conversation in held} == {"DONE"}
    assert {"scope": "PER_CONTACT"} in held[0]["reread"]
    assert all(line["noteCount"] for line in lines)
    assert [answer["count"] for line in lines for answer in line["answers"]] == [2, 1, 1]


async def test_filling_it_again_adds_only_a_key(gateway, demo):
    name = (await demo.query("me", "organization { name }"))["organization"]["name"]
    before = await census(gateway, demo.org)

    again = await fill_demo(gateway.services, name)

    assert not again.filled
    assert await census(gateway, demo.org) - before == {"Key": 1, "AuditEvent": 1}
    assert (await Client(gateway.http, again.secret).query("folders", "totalCount"))["totalCount"] == 2


async def test_a_filling_that_was_interrupted_is_finished_without_repeats(gateway, demo, kith):
    name = (await kith.query("me", "organization { name }"))["organization"]["name"]
    with patch.object(gateway.services.pages.writing, "write", side_effect=OSError), pytest.raises(OSError):
        await fill_demo(gateway.services, name)

    assert (await fill_demo(gateway.services, name)).filled

    resumed, whole = await census(gateway, kith.org), await census(gateway, demo.org)
    assert (resumed - whole).keys() | (whole - resumed).keys() <= {"Key", "Receipt", "AuditEvent"}
