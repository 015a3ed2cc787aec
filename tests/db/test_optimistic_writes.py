"""Entries that are written in one statement, on a guess that nobody else has committed."""

from unittest.mock import patch

import pytest
from neo4j.exceptions import ServiceUnavailable

from harness.client import Client, refusal
from kith.entities.repository import records
from kith.entries.repository import storage as entries
from tests.support.graphs import retrying


async def test_a_new_entry_is_one_write_and_its_retry_is_none(kith, gateway):
    await kith.memorize("First", sessionId="talk", userId="ann")
    again = retrying(kith)

    with gateway.statements(kith.org) as sent:
        entry = await again.memorize("Ocelots purr", sessionId="talk", userId="ann")

    assert sum("CREATE" in text or "SET" in text for text in sent) == 1
    assert await again.memorize("Ocelots purr", sessionId="talk", userId="ann") == entry
    assert await kith.search("ocelot", userId="ann") == ["Ocelots purr", "First"]


@pytest.mark.parametrize("more", [{}, {"userId": "newcomer"}], ids=["in one statement", "taking the lock midway"])
async def test_a_commit_between_reading_and_writing_is_seen(kith, gateway, second_gateway, more):
    await kith.memorize("First", sessionId="talk")
    rivals = [Client(second_gateway.http, kith.secret)]
    module, name = (records, "context") if more else (entries, "session_lengths")
    read = getattr(module, name)

    async def overtaken(*arguments):
        found = await read(*arguments)
        if rivals:
            await rivals.pop().memorize("Second", sessionId="talk", **more)
        return found

    with patch.object(module, name, overtaken):
        await kith.memorize("Third", sessionId="talk", **more)

    stored = "MATCH (e:Entry {org: $org}) RETURN [e.position, e.title] ORDER BY e.created_at"
    assert await gateway.cypher(stored, org=kith.org) == [[0, "First"], [1, "Second"], [2, "Third"]]
    assert await kith.query("entities", "totalCount") == {"totalCount": len(more)}


@pytest.mark.parametrize("arrived", [False, True])
async def test_a_lost_connection_never_stores_an_entry_twice(kith, gateway, arrived):
    await kith.memorize("First")
    fetch, losses = gateway.database._fetch, [ServiceUnavailable("cut")]

    async def cut(where, cypher, parameters):
        if "guess" not in parameters or not losses:
            return await fetch(where, cypher, parameters)
        if arrived:
            await fetch(where, cypher, parameters)
        raise losses.pop()

    with patch.object(gateway.database, "_fetch", cut):
        if arrived:
            assert (await refusal(kith.memorize("Second"))).code == "UNAVAILABLE"
        else:
            await kith.memorize("Second")

    assert await kith.titles() == ["Second", "First"]
