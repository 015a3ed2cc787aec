import asyncio
import json

import pytest

import kith_client
from harness.gateways import command
from tests.api.clients import tool

TEXT = "Pays with 4111 1111 1111 1111, PIN is 4821"
SAID = "Sensitive numbers replaced: 2."
RECORD = {"source_name": "crm", "external_id": "1", "data": {"email": "ann@acme.test", "notes": TEXT}}


async def test_tools_and_the_sdk_say_how_many_were_replaced(gateway, kith):
    assert (await tool(kith, "ck_memory_record", memory=TEXT))["redactions"] == 2
    assert (await tool(kith, "resolve_with_memory", **RECORD))["redactions"] == 2
    assert await kith.mutate("writeMemory", key="a", content=TEXT) == f"Memory saved: a\n{SAID}"
    async with kith_client.get_async_memory(url=gateway.url, api_key=kith.secret) as mem:
        assert (await mem.resolve(**RECORD)).redactions == 2
        assert await mem.conversations.say((await mem.conversations.start(agent="desk")).id, TEXT) == 2


async def test_the_toolkits_first_import_logs_how_many_were_replaced(gateway, kith, tmp_path, caplog):
    (file := tmp_path / "memory.md").write_text(f"## a\n\n{TEXT}\n")

    await asyncio.to_thread(kith_client.Memory(file, url=gateway.url, api_key=kith.secret).list_memories)

    assert f"Sensitive numbers replaced in {file}: 2." in caplog.messages


async def test_an_entrys_fields_are_redacted_and_counted_once_even_for_a_key_that_cannot_read(kith):
    writer = await kith.key(name="writer", permissions=["WRITE"])

    for client, title in ((kith, "First"), (kith, "Second"), (writer, "Third")):
        entry = await client.memorize(title=title, sourceId="a", entityFields=RECORD["data"], select="redactions")
        assert entry["redactions"] == 2

    [entity] = (await kith.query("entities", "nodes { records { nodes { data } } }"))["nodes"]
    assert [each["data"]["notes"] for each in entity["records"]["nodes"]] == ["Pays with [card], PIN is [pin]"]


@pytest.mark.lifecycle
async def test_commands_say_how_many_were_replaced(gateway, kith, tmp_path):
    (tmp_path / "a.md").write_text(TEXT)
    (tmp_path / "a.jsonl").write_text(json.dumps(RECORD["data"]))
    (tmp_path / "a.json").write_text(json.dumps([{"id": "a", "memory": TEXT}]))

    for arguments in (
        ("pages", "import", tmp_path),
        ("import", "records", tmp_path / "a.jsonl", "--source", "crm"),
        ("import", tmp_path / "a.json"),
        ("memorize", TEXT),
    ):
        done = await command(*arguments, KITH_URL=gateway.url, KITH_API_KEY=kith.secret)
        assert (done.returncode, SAID in done.stderr) == (0, True), arguments
