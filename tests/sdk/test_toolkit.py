import asyncio

import pytest

import kith_client
from harness.documents import write
from kith_client import toolkit
from tests.sdk.programs import SCRIPTED_MODEL, json_from

SECTIONS = "## Alice\n\nPrefers email\n\n## bob\n\nCalls at 9\n"
LISTED = "Stored Memories (2):\n1. alice (13 bytes)\n2. bob (10 bytes)"


@pytest.fixture
def ask(gateway, kith, tmp_path, monkeypatch):
    """Call one method of a new `Memory`, in an empty working directory."""
    monkeypatch.chdir(tmp_path)

    async def call(method, *arguments, key=kith, **named):
        memory = kith_client.Memory(url=gateway.url, api_key=key.secret, **named)
        return await asyncio.to_thread(getattr(memory, method), *arguments)

    return call


async def test_a_connectonion_agent_calls_all_four_methods(gateway, kith, tmp_path):
    program = f"""{SCRIPTED_MODEL}
import connectonion, kith_client
llm = Scripted(
    ("write_memory", {{"key": "Al@Notes!", "content": "Prefers email"}}),
    ("read_memory", {{"key": "alnotes"}}),
    ("list_memories", {{}}),
    ("search_memory", {{"pattern": "(?i)EMAIL"}}),
)
agent = connectonion.Agent("assistant", llm=llm, tools=[kith_client.Memory()], quiet=True, log=False)
print(agent.input("Remember that Al prefers email."))
"""
    seen = await json_from(program, gateway, kith, tmp_path)

    # ConnectOnion adds `summary` to every tool.
    arguments = {
        tool["name"]: [name for name in tool["parameters"]["required"] if name != "summary"] for tool in seen["tools"]
    }
    assert arguments == {
        "write_memory": ["key", "content"],
        "read_memory": ["key"],
        "list_memories": [],
        "search_memory": ["pattern"],
    }
    assert seen["results"] == [
        "Memory saved: alnotes",
        "Memory: alnotes\n\nPrefers email",
        "Stored Memories (1):\n1. alnotes (13 bytes)",
        "Search Results (1 matches):\n\nalnotes:\n  Line 1: Prefers email",
    ]


async def test_a_models_mistakes_get_sentences_and_no_file_is_written(ask, tmp_path):
    assert (await ask("write_memory", "!!!", "x")).startswith("Invalid key name")
    assert await ask("list_memories") == "No memories stored yet"
    assert await ask("write_memory", "a", "x", memory_file="./x.md") == "Memory saved: a"
    assert await ask("read_memory", "b", memory_file="x.md") == "Memory not found: b\nAvailable memories: a"
    assert await ask("search_memory", "x") == "No matches found for pattern: x"
    for pattern in ("[", "a" * 5000):
        assert (await ask("search_memory", pattern)).startswith("Invalid pattern")
    assert list(tmp_path.iterdir()) == []


async def test_the_first_use_imports_a_file_into_an_empty_folder_only(ask, kith, tmp_path):
    (tmp_path / "memory.md").write_bytes(SECTIONS.replace("\n", "\r\n").encode("utf-8-sig"))
    assert await ask("list_memories", key=await kith.key(permissions=["READ"])) == "No memories stored yet"
    assert await ask("list_memories") == LISTED

    (tmp_path / "memory.md").write_text("## carol\n\nNew\n")
    assert await ask("list_memories") == LISTED

    (tmp_path / "old.md").write_text(SECTIONS, encoding="utf-16")
    with pytest.raises(kith_client.Invalid, match="not UTF-8"):
        await ask("list_memories", memory_file="old.md")


@pytest.mark.parametrize("batch", [1, 500])
async def test_the_first_use_imports_a_directory_with_each_file_whole(ask, tmp_path, monkeypatch, batch):
    monkeypatch.setattr(toolkit, "_BATCH_FILES", batch)
    (tmp_path / "notes").mkdir()
    for name, text in {"memory.md": SECTIONS, "plans.MD": "Ship", "photo.png": "?"}.items():
        (tmp_path / "notes" / name).write_text(text)

    assert await ask("read_memory", "memory", memory_dir="notes") == f"Memory: memory\n\n{SECTIONS}"
    assert (await ask("list_memories", memory_dir="notes/")).endswith("\n2. plans (4 bytes)")


async def test_an_import_that_was_cut_short_is_finished_once_by_a_later_run(ask, kith, tmp_path, monkeypatch):
    monkeypatch.setattr(toolkit, "_BATCH_FILES", 1)
    (tmp_path / "notes").mkdir()
    for name in ("A a", "b", "c"):
        (tmp_path / "notes" / f"{name}.md").write_text("old")
    send = toolkit._IMPORT

    def dying(**arguments):
        if arguments["files"][0]["name"] == "b.md":
            raise ConnectionAbortedError
        return send(**arguments)

    with monkeypatch.context() as patched, pytest.raises(ConnectionAbortedError):
        patched.setattr(toolkit, "_IMPORT", dying)
        await ask("list_memories", memory_dir="notes")
    await kith.mutate("writePage", "key", folder="notes", key="aa", content="newer")

    listed = await ask("list_memories", memory_dir="notes", key=await kith.key(permissions=["READ", "WRITE"]))
    assert listed == "Stored Memories (3):\n1. aa (5 bytes)\n2. b (3 bytes)\n3. c (3 bytes)"
    await kith.mutate("deletePage", folder="notes", key="c")
    assert (await ask("list_memories", memory_dir="notes")).startswith("Stored Memories (2)")


@pytest.mark.parametrize(
    "files",
    [
        {"memory/bo.md": "```py\nopen", "memory/notes.md": "Second"},
        {"memory.md": "## Notes\n\nFirst\n\n## bo\n\n```py\nopen\n\n## Notes\n\nSecond\n"},
    ],
    ids=["outgrown", "ambiguous"],
)
async def test_what_connectonion_wrote_is_read_as_it_reads_it(ask, tmp_path, files):
    write(tmp_path, files)

    assert await ask("read_memory", "bo", split_threshold=10) == "Memory: bo\n\n```py\nopen"
    assert await ask("read_memory", "notes") == "Memory: notes\n\nSecond"
