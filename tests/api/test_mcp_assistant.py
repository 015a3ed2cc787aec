"""The set `assistant`."""

import json
import re

from llama_index.core.utils import get_tokenizer

from harness.client import refusal
from kith.api.mcp.catalog import TOOLS
from tests.api.clients import listed, rpc, titles, tool
from tests.api.test_mcp import HELLO

PATH = "/mcp?tools=assistant"


async def said(client, name, path=PATH, /, **arguments):
    return (await tool(client, name, path, **arguments))["result"]


async def test_its_list_is_short_and_only_a_manager_can_forget(kith):
    every, writer = await listed(kith, PATH), await kith.key(name="writer", permissions=["READ", "WRITE"])

    assert list(every) == ["remember", "search", "brief", "forget", "forget_user"]
    assert len(get_tokenizer("gpt-4o")(json.dumps(list(every.values())))) <= 1200
    assert list(await listed(writer, PATH)) == ["remember", "search", "brief"]
    assert not every.keys() & await listed(kith)
    assert (await refusal(said(writer, "forget_user", user_id="bo"))).code == "FORBIDDEN"


async def test_the_instructions_name_no_tool_that_may_be_unlisted(kith):
    assert not TOOLS.keys() & re.findall(r"\w+", (await rpc(kith, "initialize", HELLO, PATH))["instructions"])


async def test_it_remembers_finds_briefs_and_forgets_one_users_facts(kith):
    saved = await said(kith, "remember", fact="Is allergic to peanuts.\n\n" + "Likes long walks. " * 500, user_id="bo")
    await said(kith, "remember", fact="Is allergic to shellfish.", user_id="cy")
    turns = [{"speaker": "contact", "text": "I am allergic to kiwis too."}]
    await tool(kith, "add_conversation", agent="desk", user_id="bo", turns=turns)

    found = await said(kith, "search", query="allergic to what?", user_id="bo")
    briefing = await said(kith, "brief", user_id="cy", question="what is he allergic to?")

    assert (len(saved) < 80, len(found) < 1500, len(found.splitlines())) == (True, True, 2)
    assert [word in found for word in ("peanuts", "kiwis", "shellfish")] == [True, True, False]
    assert [word in briefing for word in ("peanuts", "kiwis", "shellfish")] == [False, False, True]
    for kind, memory_id in re.findall(r"^- \[(\w+) ([^,]+),", found, re.MULTILINE):
        await said(kith, "forget", kind=kind, id=memory_id)
    assert await said(kith, "search", query="allergic", user_id="bo") == "Nothing is remembered about this."
    assert "entries: 1," in await said(kith, "forget_user", user_id="cy")
    assert "shellfish" not in await said(kith, "search", query="shellfish")
    assert (await refusal(said(kith, "search", query="allergic", user_id=""))).code == "INVALID"


async def test_it_keeps_to_the_connections_project(kith):
    await said(kith, "remember", f"{PATH}&project=a", fact="Deploys on Fridays")

    assert titles(await tool(kith, "search_memory", q="deploys", project="a")) == ["Deploys on Fridays"]
    assert "Fridays" not in await said(kith, "search", f"{PATH}&project=b", query="deploys")
