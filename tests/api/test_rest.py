import logging
from unittest.mock import patch

import pytest

from harness.client import Client, refusal
from tests.api.clients import rest, titles


async def test_an_entry_is_stored_recalled_found_and_archived(kith):
    record = {"source_name": "crm", "external_id": "1", "data": {"email": "bo@acme.test"}}
    first = await rest(kith, "POST", "/v1/resolve", **record)
    bo = first["entity_id"]
    assert (first["is_new"], first["entries"]) == (True, [])
    given = {"title": "Enterprise lead", "slug": "lead", "linked_entities": [bo], "author": "sam"}
    entry = await rest(kith, "POST", "/v1/memory", entry_type="Decision", metadata={"n": 10**30}, **given)
    assert entry.items() >= (given | {"entry_type": "decision", "status": "active", "metadata": {"n": 10**30}}).items()
    assert (await rest(kith, "POST", "/v1/resolve", **record))["entries"] == [entry]
    assert (await rest(kith, "GET", f"/v1/memory/by-entity/{bo}"))["entries"] == [entry]
    [hit] = (await rest(kith, "GET", "/v1/memory/search", q="enterprise"))["entries"]
    assert hit.items() > entry.items()

    assert (await rest(kith, "PUT", f"/v1/memory/{entry['id']}", status="ARCHIVED"))["status"] == "archived"
    assert titles(await rest(kith, "GET", f"/v1/memory/by-entity/{bo}")) == []
    either = ["archived", "active"]
    assert titles(await rest(kith, "GET", f"/v1/memory/by-entity/{bo}", statuses=either)) == ["Enterprise lead"]


async def test_recall_pages_and_costs_the_same_statements_however_long(kith, gateway):
    bo = await kith.resolve("crm", "1", email="bo@acme.test")
    await kith.memorize_many(
        [{"title": f"{day}", "entityIds": [bo], "occurredAt": f"2024-01-0{day}T00:00:00Z"} for day in range(1, 8)]
    )
    with gateway.statements(kith.org) as few:
        first = await rest(kith, "GET", f"/v1/memory/by-entity/{bo}", limit=1)
    with gateway.statements(kith.org) as many:
        others = await rest(kith, "GET", f"/v1/memory/by-entity/{bo}", after=first["end_cursor"])
    assert (titles(first), titles(others)) == (["7"], list("654321"))
    assert (first["has_next_page"], others["has_next_page"]) == (True, False)
    assert len(few) == len(many) == 2


async def test_a_misspelt_or_empty_filter_is_refused_rather_than_showing_everybody(kith):
    for name, value in (("userid", "u1"), ("user_id", "")):
        refused = await refusal(rest(kith, "GET", "/v1/memory/search", q="diet", **{name: value}))
        assert (refused.status, refused.extensions) == (422, {"code": "INVALID", "field": name})


async def test_a_refusal_names_the_argument_as_rest_spells_it(kith):
    refused = await refusal(rest(kith, "POST", "/v1/memory", title="x", entry_type="rumour"))
    assert (refused.extensions["field"], refused.message[:13]) == ("entry_type", "`entry_type`:")
    twice = await refusal(rest(kith, "POST", "/v1/memory", title="x", slug="a", source_id="b"))
    assert twice.extensions == {"code": "INVALID", "field": "slug"}


async def test_a_retry_with_its_idempotency_key_stores_once(kith):
    retrying = Client(kith.http, kith.secret, {"Idempotency-Key": "k1", "X-Kith-Agent": "Zo%C3%AB"})
    first, again = [await rest(retrying, "POST", "/v1/memory", title="Once", user_id="u1") for _ in range(2)]
    assert first == again
    assert (first["author"], await kith.titles()) == ("Zoë", ["Once"])


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{", b'{"title": "\\ud800"}', b'{"metadata": NaN}', b"\xff", b"[" * 9999]
)
async def test_a_body_that_is_no_json_object_is_invalid(kith, body):
    response = await kith.http.post("/v1/memory", content=body, headers=kith.headers)
    assert (response.status_code, response.json()["error"]["field"]) == (422, "body")


@pytest.mark.parametrize("path", ["/v1/memory", "/mcp"])
async def test_a_body_past_the_limit_is_refused(kith, gateway, path):
    response = await kith.http.post(path, content=b" " * (gateway.services.limits.body_bytes + 1), headers=kith.headers)
    error = response.json()["error"]
    assert (response.status_code, error.get("data", error)["bound"]) == (422, "body_bytes")


async def test_a_fault_is_masked_and_logged_without_the_callers_words(kith, gateway, caplog):
    failing = patch.object(gateway.services.search, "memories", side_effect=KeyError("hush"))
    with failing, caplog.at_level(logging.ERROR):
        refused = await refusal(rest(kith, "GET", "/v1/memory/search", q="hush"))
    assert (refused.status, refused.code) == (500, "INTERNAL")
    assert "KeyError" in caplog.text
    assert "hush" not in caplog.text + refused.message
