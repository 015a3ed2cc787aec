import json
import subprocess
import sys
from unittest.mock import patch

import httpx2
import pytest
from llama_index.core.utils import get_tokenizer
from mcp import Client as OfficialClient
from mcp import StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from harness.client import refusal
from harness.gateways import KITH, command, environment
from tests.api.clients import listed, rest, titles, tool

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
INITIALIZE = json.dumps({"jsonrpc": "2.0", "id": 7, "method": "initialize", "params": HELLO}) + "\n"


@pytest.mark.parametrize("mode", ["legacy", "auto"])
@pytest.mark.parametrize("transport", ["http", "stdio"])
async def test_the_official_client_drives_each_transport(kith, gateway, transport, mode):
    variables = {"KITH_URL": gateway.url, "KITH_API_KEY": kith.secret, "KITH_PROJECT": "a&b", "KITH_TOOLS": "memory"}
    async with httpx2.AsyncClient(headers=kith.headers | {"X-Kith-Agent": "Zo%C3%AB"}, timeout=120) as http:
        server = (
            StdioServerParameters(command=KITH, args=["mcp"], env=environment(KANONIV_AGENT_NAME="Zoë", **variables))
            if transport == "stdio"
            else streamable_http_client(f"{gateway.url}/mcp?tools=memory&project=a%26b", http_client=http)
        )
        async with OfficialClient(server, mode=mode) as client:
            assert client.protocol_version.startswith("2025" if mode == "legacy" else "2026")
            assert len((await client.list_tools()).tools) == 6
            stored = await client.call_tool("memorize", {"entry_type": "decision", "title": "Use Postgres ✓"})
            found = await client.call_tool("search_memory", {"q": "which database?"})
            refused = await client.call_tool("memorize", {"entry_type": "rumour", "title": "x"})
    assert stored.structured_content.items() >= {"author": "Zoë", "project": "a&b"}.items()
    assert titles(found.structured_content) == titles(json.loads(found.content[0].text)) == ["Use Postgres ✓"]
    assert refused.is_error
    assert json.loads(refused.content[0].text)["error"].items() >= {"code": "INVALID", "field": "entry_type"}.items()


@pytest.mark.parametrize("path", ["/mcp", "/mcp/"])
@pytest.mark.parametrize("accept", ["application/json", "application/json, text/event-stream", ""])
async def test_a_bare_call_is_answered_in_json_under_any_host(kith, path, accept):
    call = {"jsonrpc": "2.0", "id": "a", "method": "tools/call", "params": {"name": "list_memories"}}
    headers = {"Authorization": f"Bearer {kith.secret}", "Accept": accept, "Host": "kith.example"}
    response = await kith.http.post(path, content=json.dumps(call), headers=headers)
    assert (response.status_code, response.headers["content-type"]) == (200, "application/json")
    assert "mcp-session-id" not in response.headers
    assert response.json()["result"]["content"][0]["text"] == "No memories stored yet"


async def test_nothing_is_answered_without_a_key(gateway):
    response = await gateway.http.post("/mcp", content=INITIALIZE)
    assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")


async def test_half_a_surrogate_pair_is_a_parse_error(kith):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    call["params"] = {"name": "memorize", "arguments": {"title": "\ud800"}}
    response = await kith.http.post("/mcp", content=json.dumps(call), headers=kith.headers)
    assert (response.status_code, response.json()["error"]["code"]) == (400, -32700)


async def test_the_list_holds_what_the_key_allows_and_says_what_each_tool_does(kith):
    every, reading = await listed(kith), await listed(await kith.key(name="reader", permissions=["READ"]))
    assert set(reading) == {name for name, each in every.items() if each["annotations"]["readOnlyHint"]}
    assert {"recall", "grep_memory", "recall_notes", "briefing"} < set(reading)
    destructive = {name for name, each in every.items() if each["annotations"]["destructiveHint"]}
    assert {"wipe_contact", "forget_contact", "delete_note", "write_memory"} < destructive
    assert not destructive & {"memorize", *reading}
    assert "finding (a problem)" in every["memorize"]["inputSchema"]["properties"]["entry_type"]["description"]
    assert "$ref" not in json.dumps(every)


async def test_a_set_narrows_the_list_but_not_what_can_be_called(kith):
    assert list(await listed(kith, "/mcp?tools=coding,recall")) == ["ck_memory_record", "ck_memory_search", "recall"]
    assert await tool(kith, "list_memories", "/mcp?tools=coding") == {"result": "No memories stored yet"}
    assert "coding" in (await refusal(listed(kith, "/mcp?tools=nothing"))).message


async def test_without_the_entitlement_only_forgetting_is_left_of_notebooks(kith, gateway):
    [organization] = [each for each in await gateway.services.organizations.every() if each.id == kith.org]
    await gateway.services.organizations.entitle(organization, notebooks=False)
    assert {"wipe_contact", "add_note", "list_lines"} & set(await listed(kith)) == {"wipe_contact"}


async def test_a_long_entry_is_stored_whole_and_not_echoed(kith):
    content = " ".join(f"Rule {number} holds." for number in range(100))
    assert (await tool(kith, "memorize", content=content))["content"] == f"{content[:500]}…"
    assert (await tool(kith, "search_memory", q="rule"))["entries"][0]["content"] == content


async def test_long_content_is_cut_in_lists_and_read_on_in_parts(kith):
    content = " ".join(f"Règle {number} holds." for number in range(2000))
    stored = await tool(kith, "memorize", content=content, user_id="bo", slug="rules")
    told = f'Cut at character 2000 of {len(content)}. Call `recall` with id="{stored["id"]}" and offset=2000 for more.'

    for found in (await tool(kith, "search_memory", q="holds"), await tool(kith, "recall", user_id="bo")):
        assert [each["content"] for each in found["entries"]] == [f"{content[:2000]}… [{told}]"]
    [first] = (await tool(kith, "recall", id=stored["id"], offset=2000))["entries"]
    [last] = (await tool(kith, "recall", id=stored["id"], offset=22000))["entries"]
    assert first["content"].startswith(f"{content[2000:22000]}… [Cut at character 22000 ")
    assert last["content"] == content[22000:]
    assert (await rest(kith, "GET", "/v1/memory/search", q="holds"))["entries"][0]["content"] == content

    then = {"user_id": "bo", "as_of": stored["updated_at"]}
    await tool(kith, "memorize", content="No rule holds.", user_id="bo", slug="rules")
    assert "as before" in (await tool(kith, "recall", **then))["entries"][0]["content"]
    [past] = (await tool(kith, "recall", id=stored["id"], offset=22000, **then))["entries"]
    assert past["content"] == content[22000:]
    for code, asked in [
        ("NOT_FOUND", {"id": "nothing"}),
        ("INVALID", {"id": stored["id"], "offset": 22000}),
        ("INVALID", {"id": stored["id"], "offset": -1}),
        ("INVALID", {"user_id": "bo", "offset": 5}),
    ]:
        assert (await refusal(tool(kith, "recall", **asked))).code == code


async def test_a_long_page_among_hits_names_the_tool_that_reads_it(kith):
    await tool(kith, "write_memory", key="rules", content="Every rule holds. " * 500)
    [hit] = (await tool(kith, "search_memory", q="rule"))["entries"]
    assert len(hit["content"]) < 2100
    assert hit["content"].endswith("`read_memory` has it all.]")


async def test_an_agents_descriptions_take_2000_tokens_at_most(kith):
    def told(part):
        if isinstance(part, dict):
            return [part.get("description", ""), *told(list(part.values()))]
        return [text for each in part for text in told(each)] if isinstance(part, list) else []

    tools = await listed(await kith.key(name="writer", permissions=["READ", "WRITE"]))
    texts = [text for each in tools.values() for text in (each["description"], *told(each["inputSchema"]))]
    assert sum(len(get_tokenizer("gpt-4o")(text)) for text in texts) <= 2000


async def test_an_idempotency_key_in_meta_stores_once(kith):
    ids = [(await tool(kith, "memorize", _meta={"idempotency_key": key}, title="x"))["id"] for key in "aab"]
    assert ids[0] == ids[1] != ids[2]


async def test_a_fault_in_a_tool_is_masked(kith, gateway, caplog):
    with patch.object(gateway.services.search, "memories", side_effect=KeyError("hush")):
        refused = await refusal(tool(kith, "search_memory", q="hush"))
    assert refused.code == "INTERNAL"
    assert "hush" not in caplog.text + refused.message


async def test_stdio_says_when_the_server_is_down_and_prints_only_messages(closed_port):
    url = f"http://127.0.0.1:{closed_port}"
    done = await command("mcp", stdin=f"nonsense\n\n{INITIALIZE}", KITH_URL=url, KITH_API_KEY="key")
    errors = {answer["id"]: answer["error"] for answer in map(json.loads, done.stdout.splitlines())}
    assert (errors[None]["code"], errors[7]["data"]["code"]) == (-32700, "UNAVAILABLE")
    assert f"No Kith answered at {url}" in errors[7]["message"]
    assert errors[7]["message"] in done.stderr


async def test_stdio_answers_a_bad_key_under_the_requests_id(gateway):
    answer = json.loads((await command("mcp", stdin=INITIALIZE, KITH_URL=gateway.url, KITH_API_KEY="bad")).stdout)
    assert (answer["id"], answer["error"]["data"]["code"]) == (7, "UNAUTHENTICATED")


def test_stdio_imports_nothing_heavy():
    code = "import sys, kith.cli.main, kith.cli.client.mcp_forwarder; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"mcp", "httpx", "pydantic", "neo4j", "numpy", "rich", "strawberry"} & set(imported)
