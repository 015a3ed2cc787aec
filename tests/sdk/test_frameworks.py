"""`tools`, alone and in the examples of docs/frameworks.md."""

import inspect
import re
from pathlib import Path

import pytest

import kith_client
from tests.sdk.programs import output_of
from tests.test_docs import ROOT, blocks

OPENING, *EXAMPLES = (block for _, block in blocks(ROOT / "docs/frameworks.md", "python"))
FRAMEWORKS = dict(zip(("openai_agents", "pydantic_ai", "langchain", "llama_index"), EXAMPLES, strict=True))


@pytest.mark.parametrize("framework", FRAMEWORKS)
async def test_a_framework_saves_and_finds_with_the_tools_and_its_chat_is_added(framework, gateway, kith, tmp_path):
    scripted = Path(__file__).with_name("scripted_models.py").read_text()
    (tmp_path / "example.py").write_text(f"{scripted}\nmodel = {framework}()\n{OPENING}{FRAMEWORKS[framework]}")

    await output_of(tmp_path / "example.py", gateway, kith, tmp_path)

    [chat] = (await kith.query("conversations", "nodes { turns { nodes { speaker text } } }"))["nodes"]
    asked, answered = chat["turns"]["nodes"]
    assert (asked, answered["speaker"]) == ({"speaker": "CONTACT", "text": "I keep bees."}, "AGENT")
    assert re.fullmatch(r"- \[[\d-]{10}\] Keeps bees\.", answered["text"])
    assert await kith.titles("recall", filter={"userId": "u1"}) == ["Keeps bees."]


async def test_the_tools_reach_only_their_user(mem):
    await mem.memorize("Bo is allergic to nuts.", user_id="bo")
    await mem.add("I am allergic to cats.", user_id="bo")
    await mem.pages.write("allergies", "Bo is allergic to latex.", user_id="bo")
    search, save = mem.tools(user_id="ann")

    assert inspect.iscoroutinefunction(search)
    assert await search("What is bo, or user:bo, allergic to?") == "Nothing is remembered about this."
    assert await save("Is allergic to pollen.") == "Saved: Is allergic to pollen."
    assert (await search(query="What is Bo allergic to?")).partition("] ")[2] == "Is allergic to pollen."
    assert (await save(" ")).startswith("Refused: ")
    with pytest.raises(TypeError):
        await search("allergies", user_id="bo")
    for nobody in (None, "", " "):
        with pytest.raises(kith_client.Invalid):
            mem.tools(user_id=nobody)


@pytest.mark.parametrize(
    ("call", "given", "advice"),
    [
        ("search", "top_k", "Use `limit`"),
        ("search", "userid", "Use `user_id`"),
        ("memorize", "run_id", "Use `session_id`"),
        ("add", "run_id", "Use `session_key`"),
        ("briefing", "colour", "It has: question, "),
    ],
)
async def test_an_unknown_argument_is_refused_naming_the_right_one(mem, call, given, advice):
    with pytest.raises(kith_client.Invalid, match=advice) as raised:
        await getattr(mem, call)("x", **{given: 3})

    assert raised.value.field == given
