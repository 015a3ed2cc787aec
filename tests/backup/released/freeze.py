"""Has a released Kith fill a store, and keeps that store, its export and its answers for `test_released.py`.

python -m tests.backup.released.freeze PATH/TO/THE/RELEASE/.venv/bin/kith NAME
"""

import asyncio
import json
import lzma
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import httpx
from aiohttp.test_utils import TestServer

from harness.client import Client
from harness.gateways import Served, environment
from harness.notebooks import ANN, BO, Notebook
from tests.support.chat import ChatEndpoint
from tests.support.identity import merged, undo

VIEW = """{
  entries(first: 100, filter: {statuses: [ACTIVE, SUPERSEDED, RESOLVED, ARCHIVED]}) { nodes {
    id type status title content tags metadata sourceId project occurredAt author { name } entities { id }
    revisions { nodes { id replacedAt entry { content } } }
  } }
  entities(first: 100) { nodes {
    id kind label userIds records { nodes { id sourceName externalId data } } merges { nodes { id undone } }
  } }
  reviews { nodes { id kind } }
  notes(first: 100) { nodes { id scope content contactKey hearsay lineText learnedAt conversation { id } } }
  conversations { nodes { id contactKey audience noticing turns { nodes { speaker text } } reread { id content } } }
  sheets(agent: "desk") { nodes { contactKey noteCount } }
  agent(name: "desk") { lines { id text noteCount } }
  pages(folder: "langgraph", nested: true) { nodes { id folder key content } }
  page(key: "c") { id content }
  auditLog { nodes { id action subjectId } }
  search(query: "who referred him?", limit: 1) { entry { id } }
  recallNotes(agent: "desk", scope: PER_CONTACT, contactKey: "+15550101234", query: "allergy", limit: 1) { note { id } }
}"""


async def fill(kith):
    desk = Notebook(kith)
    zelda = await kith.resolve("crm", "1", name="Zelda Quist", email="zelda@quist.test", phone="312-555-0177")
    ann = await kith.resolve("crm", "2", name="Ann Lee", phone=ANN, friend="zelda@quist.test")
    one, two = [await kith.resolve("crm", n, name="Bo Okafor", city="Denver") for n in "34"]
    await undo(kith, await merged(kith, ann, one))
    await merged(kith, ann, await kith.resolve("shop", "1", email="ann@lee.test"))
    await kith.memorize("Zelda Quist referred Bo", entityIds=[zelda, two], tags=["lead"], metadata={"n": [1.5]})
    for content in ("Ring (312) 555 0177", "Ring ZELDA@quist.test"):
        await kith.memorize(content, sourceId="todo", project="shop")
    for user in ("uma", "vic"):
        await kith.memorize(f"Profile of {user}", sourceId="profile", userId=user)
    await kith.mutate("purgeEntry", "id", id=(await kith.memorize("A slip"))["id"])
    await kith.mutate("writePage", "id", key="C++", content="Ask zelda@quist.test")
    item = '```json kith-data\n{"data":{"likes":"okra"}}\n```'
    await kith.mutate("writePage", "id", folder="langgraph/users/vic", key="food", content=item)
    await desk.line("What they are allergic")
    await desk.line("Plans for layoffs", "BUSINESS")
    await desk.note("Closed on Sundays.")
    told = await desk.note("Her friend is on 3125550177.", ANN)
    said = ("I am allergic to nuts.", "There will be layoffs.", "Mail zelda@quist.test.")
    await desk.noticed(await desk.end(await desk.start(ANN, *said, audience="managers")))
    await kith.mutate("correctNote", "id", id=told, content="Has a friend.")
    await desk.note("Prefers mornings.", BO)


async def freeze(program, folder):
    with tempfile.TemporaryDirectory() as scratch:
        data, export = Path(scratch, "data"), Path(scratch, "export.jsonl")

        def run(*arguments):
            line = [program, *arguments, "--data-dir", data]
            return subprocess.run(line, env=environment(), check=True, stdout=subprocess.PIPE, text=True).stdout

        async with TestServer(ChatEndpoint().application) as chat:
            noticer = {"KITH_NOTICING_URL": str(chat.make_url("/v1")), "KITH_NOTICING_MODEL": "any"}
            with Served(Path(scratch, "log"), "--data-dir", data, kith=program, **noticer) as served:
                async with httpx.AsyncClient(base_url=served.url, timeout=120) as http:
                    kith = Client(http, run("key", "create", "--org", "released").strip())
                    await fill(kith)
                    answers = await kith(VIEW)
                run("export", export, "--org", "released")
        keep(folder, answers, export, data)


def keep(folder, answers, export, data):
    (folder / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")
    (folder / "export.jsonl.xz").write_bytes(lzma.compress(export.read_bytes()))
    with tarfile.open(folder / "store.tar.xz", "w:xz") as archive:
        # Without the system database, which holds the password. Neo4j makes another.
        for part in ("databases", "transactions"):
            archive.add(data / "neo4j/data" / part / "neo4j", f"neo4j/data/{part}/neo4j", filter=_anonymous)


def _anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


if __name__ == "__main__":
    kept = Path(__file__).with_name(sys.argv[2])
    kept.mkdir(exist_ok=True)
    asyncio.run(freeze(sys.argv[1], kept))
