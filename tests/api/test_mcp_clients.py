"""The tools as model providers convert them, and as their models call them."""

import json
import subprocess
import sys

import jsonschema
import pytest
from mcp import Client as OfficialClient
from mcp import StdioServerParameters
from uv import find_uv_bin

from harness.client import refusal
from harness.gateways import command, environment
from kith.api.mcp.catalog import TOOLS, listing
from tests.api.clients import titles, tool

GEMINI = """
import json, sys
from google.genai import _mcp_utils, types
from mcp_types import Tool
from kith_client._internal.messages import turns

tools = _mcp_utils.mcp_to_gemini_tools([Tool.model_validate(each) for each in json.load(sys.stdin)])
answer = types.ModelContent([types.Part(text="Hm.", thought=True), types.Part(text="Noted.")])
result = types.UserContent(types.Part.from_function_response(name="weather", response={"text": "Rain"}))
print(json.dumps([len(tools), turns([types.UserContent("I'm vegan."), result, answer]), turns(answer)]))
"""


def test_geminis_library_converts_every_tool_and_its_messages_are_read(tmp_path):
    # It cannot be among the development tools, since it asks for an older websockets than Kith does.
    install = ["pip", "install", "--python", sys.executable, "--target", tmp_path, "--no-deps", "google-genai==3.12.0"]
    subprocess.run([find_uv_bin(), *install], check=True, capture_output=True)
    tools = json.dumps([listing(name).model_dump(by_alias=True) for name in TOOLS])
    program = f"import google; google.__path__ = [*google.__path__, {str(tmp_path / 'google')!r}]{GEMINI}"

    done = subprocess.run([sys.executable, "-c", program], input=tools, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    asked, answered = {"speaker": "CONTACT", "text": "I'm vegan."}, {"speaker": "AGENT", "text": "Noted."}
    assert json.loads(done.stdout) == [len(TOOLS), [asked, answered], [answered]]


def filled(name, blank, **given):
    """A call as a model makes it that must give every argument."""
    widening = ("user_id", "entity_id", "contact_key", "agent")
    return {each: None if each in widening else blank for each in listing(name).input_schema["properties"]} | given


@pytest.mark.parametrize("blank", [None, "", {}])
async def test_an_optional_argument_that_is_filled_with_a_blank_is_left_out(kith, blank):
    async def call(name, **given):
        if blank is None:
            jsonschema.validate(filled(name, blank, **given), listing(name).input_schema)
        return await tool(kith, name, **filled(name, blank, **given))

    await call("memorize", entry_type="fact", title="Bo keeps bees")
    await call("ck_memory_record", memory={"body": "Hives are wooden", "title": blank, "tags": blank})
    await call("sync_knowledge", entries=[{"slug": "a", "title": "Honey", "content": blank, "tags": blank}])
    said = [dict.fromkeys(listing("add_turns").input_schema["properties"]["turns"]["items"]["properties"], blank)]
    await call("add_conversation", agent="desk", user_id="u", turns=[said[0] | {"speaker": "contact", "text": "Hi."}])

    assert set(titles(await call("search_memory", q="bees"))) == {"Bo keeps bees", "Hives are wooden", "Honey"}
    assert (await call("ck_memory_search", query="bees"))["count"] == 3
    assert "Hi." in (await call("briefing", user_id="u", agent="desk", question="hi"))["text"]


@pytest.mark.parametrize("name", ["user_id", "entity_id", "contact_key", "agent"])
async def test_a_blank_that_would_widen_a_call_is_refused(kith, name):
    assert (await refusal(tool(kith, "search_memory", q="x", **{name: ""}))).code == "INVALID"


async def test_a_blank_audience_opens_no_conversation_to_everybody(kith):
    held = await kith.mutate("startConversation", "id", input={"agent": "desk", "audience": "hr"})

    refused = await refusal(tool(kith, "set_conversation_audience", conversation_id=held["id"], audience=""))

    assert refused.extensions["field"] == "audience"


async def test_json_text_is_read_as_what_it_holds_where_a_list_or_an_object_is_expected(kith):
    given = {"tags": '["infra","cache"]', "metadata": '{"n": 1}', "entity_fields": '{"email": "bo@acme.test"}'}
    stored = await tool(kith, "memorize", entry_type="fact", title='["a"]', **given)
    await tool(kith, "ck_memory_record", memory='{"body": "Nested"}', tags=given["tags"])
    await tool(kith, "ck_memory_record", memory='{"port": 80}', tags="[wip]")

    found = (await tool(kith, "ck_memory_search", query="x"))["records"]

    assert stored["metadata"] == {"n": 1}
    assert await kith.titles("recall", fields={"email": "bo@acme.test"}) == ['["a"]']
    tags = {'["a"]': ["infra", "cache"], "Nested": ["infra", "cache"], '{"port": 80}': ["[wip]"]}
    assert {each["title"]: each["tags"] for each in found} == tags


@pytest.mark.parametrize("root", ["/repo/shop", "/repo/shop/"])
async def test_a_project_root_is_found_with_or_without_its_last_slash(kith, root):
    for stored in ("/repo/shop", "/repo/shop/", "/repo/shop/web"):
        await tool(kith, "ck_memory_record", memory=f"Tests run in {stored}", project_root=stored)

    found = await tool(kith, "ck_memory_search", query="tests", project_root=root)

    assert sorted(each["project"] for each in found["records"]) == ["/repo/shop", "/repo/shop/"]


async def test_the_printed_configuration_starts_kith_with_no_path(kith, gateway):
    printed = await command("mcp", "--config", "--tools", "coding", KITH_URL=gateway.url, KITH_API_KEY=kith.secret)
    server = json.loads(printed.stdout)["mcpServers"]["kith"]
    server["env"] = environment(PATH="", **server["env"])

    async with OfficialClient(StdioServerParameters(**server)) as client:
        assert [each.name for each in (await client.list_tools()).tools] == ["ck_memory_record", "ck_memory_search"]
