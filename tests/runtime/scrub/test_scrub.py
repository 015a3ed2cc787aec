"""`kith scrub` on a real data directory."""

import asyncio
import os
import subprocess

import httpx

from harness.client import Client, Operator, refusal
from harness.gateways import KITH, QUICK_JAVA, Served, command, environment, store_variables
from harness.notebooks import ANN, BO, Notebook
from harness.waiting import until
from kith.runtime.embedded import jvm
from kith_client import get_async_memory

CANARY = "quokkazymurgy"
OPERATOR = "o" * 32
QUICK = {
    "KITH_NEO4J_JAVA_OPTIONS": QUICK_JAVA,
    "KITH_NEO4J_SILENCE_SECONDS": "120",
    "KITH_LIMITS__WAIT_SECONDS": "300",
    "KITH_OPERATOR_KEY": OPERATOR,
}
CREATE = "mutation($name: String!) { createOrganization(name: $name) { id } }"
ISSUE = "mutation($org: ID!) { createKey(organizationId: $org, input: {}) { secret } }"
DELETE = "mutation($org: ID!, $name: String!) { deleteOrganization(organizationId: $org, name: $name) }"


def holding_the_canary(data):
    return subprocess.run(["grep", "-ril", CANARY, data], capture_output=True, text=True).stdout.split()


def scrub(data):
    """It boots Neo4j twice, which on a crowded machine takes longer than other commands are given."""
    line = [KITH, "scrub", "--data-dir", data]
    return subprocess.run(line, env=environment(), capture_output=True, text=True, timeout=900)


def pin(data, folder):
    """Give each file of the store and the logs a second name, so that a count of its names tells whether it went."""
    folder.mkdir()
    patterns = ("data/*/neo4j/**/*", "logs/*")
    for number, path in enumerate(path for pattern in patterns for path in (data / "neo4j").glob(pattern)):
        if path.is_file():
            os.link(path, folder / str(number))
    return list(folder.iterdir())


async def keep_writing(url, key, scrubbing):
    """The titles that a client stored. It sends nothing twice, and any error fails the test."""
    stored = []
    async with get_async_memory(url=url, api_key=key, timeout=600, retries=0) as memory:
        while not scrubbing.done():
            stored.append((await memory.memorize(f"Write {len(stored)}")).title)
            assert await memory.search("renewal")
            await asyncio.sleep(0.3)
    return stored


async def organization(operator, name):
    org = (await operator(CREATE, name=name))["id"]
    return org, Client(operator.http, (await operator(ISSUE, org=org))["secret"])


async def test_a_forgotten_word_leaves_every_file_and_all_else_stays_while_the_server_is_written_to(tmp_path):
    data = tmp_path / "data"
    with Served(tmp_path / "log", "--data-dir", data, **QUICK) as served:
        async with httpx.AsyncClient(base_url=served.url, timeout=120) as http:
            kith = Client(http, served.output.partition("KITH_API_KEY=")[2].split()[0])
            desk, operator = Notebook(kith), Operator(http, OPERATOR)
            leaving, left = await organization(operator, "leaving")
            old_key = await kith.mutate("createKey", "secret key { id }", input={})
            await desk.note(f"Keeps a {CANARY} at home, and feeds it twice a day on whatever the garden has.", ANN)
            await desk.note("Is vegetarian.", BO)
            await kith.memorize("Acme renews in March.", select="id")
            assert await kith.mutate("wipeContact", "scrubDue", contactKey=ANN) == {"scrubDue": True}
            assert holding_the_canary(data)
            old_files = pin(data, tmp_path / "pins")

            scrubbing = asyncio.create_task(asyncio.to_thread(scrub, data))
            writing = asyncio.create_task(keep_writing(served.url, kith.secret, scrubbing))
            await until(lambda: "Scrub: building" in served.output or scrubbing.done())
            [copy] = jvm.running_in(data / "neo4j/data/scrub/neo4j")
            copy.suspend()  # So that all of this falls between the copy and the switch.
            try:
                await operator(DELETE, org=leaving, name="leaving")
                _, late = await organization(operator, "late")
                await late.memorize("Came late.", select="id")
                await late.mutate("wipeContact", "scrubDue", contactKey=ANN)
                await kith.mutate("revokeKey", "id", id=old_key["key"]["id"])
            finally:
                copy.resume()
            scrubbed, acknowledged = await asyncio.gather(scrubbing, writing)

            assert (scrubbed.returncode, "Verifying" in scrubbed.stderr) == (0, True), scrubbed.stderr
            assert holding_the_canary(data) == []
            # Neo4j packs and compresses some text, so only the files' own end is proof.
            assert {path.stat().st_nlink for path in old_files} == {1}
            assert [await each.query("scrubDue") for each in (kith, late)] == [False, True]

            for shut_out in (left, Client(http, old_key["secret"])):
                assert (await refusal(shut_out.titles())).code == "UNAUTHENTICATED"
            assert await late.search("late") == ["Came late."]
            await kith.memorize("Written afterwards.", select="id")
            assert (await kith.search("When is the contract due for renewal?"))[0] == "Acme renews in March."
            assert await desk.recall("What can he eat?", BO) == ["Is vegetarian."]
            assert await kith.every_title() == ["Acme renews in March.", *acknowledged, "Written afterwards."]

    assert served.process.returncode == 0


async def test_with_no_embedded_store_it_says_what_to_do_and_makes_none(tmp_path, settings):
    external, missing = await asyncio.gather(
        command("scrub", **store_variables(settings)), command("scrub", "--data-dir", tmp_path / "typo")
    )

    assert (external.returncode, "kith export" in external.stderr) == (1, True)
    assert (missing.returncode, "There is no store" in missing.stderr) == (1, True)
    assert not (tmp_path / "typo").exists()
