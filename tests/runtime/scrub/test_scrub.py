"""`kith scrub` on a real data directory."""

import asyncio
import itertools
import os
import subprocess

import httpx

from harness.client import Client, Refused
from harness.gateways import KITH, QUICK_JAVA, Served, command, environment, store_variables
from harness.notebooks import ANN, BO, Notebook

CANARY = "quokkazymurgy"
QUICK = {"KITH_NEO4J_JAVA_OPTIONS": QUICK_JAVA, "KITH_NEO4J_SILENCE_SECONDS": "120"}


def holding_the_canary(data):
    return subprocess.run(["grep", "-ril", CANARY, data], capture_output=True, text=True).stdout.split()


def scrub(data):
    """It boots Neo4j three times, which on a crowded machine takes longer than other commands are given."""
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


async def keep_writing(kith, until):
    """The writes that were acknowledged, and what the others were told."""
    acknowledged, refusals = set(), set()
    titles = (f"Write {number}" for number in itertools.count())
    while not until.done():
        try:
            acknowledged.add((await kith.memorize(next(titles), select="title"))["title"])
        except Refused as refused:
            refusals.add((refused.code, refused.message))
        await asyncio.sleep(0.3)
    return acknowledged, refusals


async def test_a_forgotten_word_leaves_every_file_and_all_else_stays_while_the_server_is_written_to(tmp_path):
    data = tmp_path / "data"
    with Served(tmp_path / "log", "--data-dir", data, **QUICK) as served:
        async with httpx.AsyncClient(base_url=served.url, timeout=120) as http:
            kith = Client(http, served.output.partition("KITH_API_KEY=")[2].split()[0])
            desk = Notebook(kith)
            await desk.note(f"Keeps a {CANARY} at home, and feeds it twice a day on whatever the garden has.", ANN)
            await desk.note("Is vegetarian.", BO)
            await kith.memorize("Acme renews in March.", select="id")
            assert await kith.mutate("wipeContact", "scrubDue", contactKey=ANN) == {"scrubDue": True}
            assert holding_the_canary(data)
            old_files = pin(data, tmp_path / "pins")

            scrubbing = asyncio.create_task(asyncio.to_thread(scrub, data))
            acknowledged, refusals = await keep_writing(kith, until=scrubbing)
            scrubbed = scrubbing.result()

            assert (scrubbed.returncode, "Verifying" in scrubbed.stderr) == (0, True), scrubbed.stderr
            assert holding_the_canary(data) == []
            # Neo4j packs and compresses some text, so only the files' own end is proof.
            assert {path.stat().st_nlink for path in old_files} == {1}
            assert await kith.query("scrubDue") is False

            await kith.memorize("Written afterwards.", select="id")
            assert (await kith.search("When is the contract due for renewal?"))[0] == "Acme renews in March."
            assert await desk.recall("What can he eat?", BO) == ["Is vegetarian."]
            stored, page = set(), {"pageInfo": {"hasNextPage": True, "endCursor": None}}
            while (more := page["pageInfo"])["hasNextPage"]:
                selection = "nodes { title } pageInfo { hasNextPage endCursor }"
                page = await kith.query("entries", selection, first=100, after=more["endCursor"])
                stored |= {node["title"] for node in page["nodes"]}

    assert acknowledged
    assert acknowledged <= stored
    assert {code for code, _ in refusals} == {"UNAVAILABLE"}
    assert any("scrub" in message for _, message in refusals)
    assert served.process.returncode == 0


async def test_with_no_embedded_store_it_says_what_to_do_and_makes_none(tmp_path, settings):
    external, missing = await asyncio.gather(
        command("scrub", **store_variables(settings)), command("scrub", "--data-dir", tmp_path / "typo")
    )

    assert (external.returncode, "kith export" in external.stderr) == (1, True)
    assert (missing.returncode, "There is no store" in missing.stderr) == (1, True)
    assert not (tmp_path / "typo").exists()
