"""Sends each documented limit at ten times its size, and reports the refusal and the processor time that it took.

Exits with 1 if one is not refused as documented, or takes the gateway over a second of processor time.
"""

import asyncio
import json
import os
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import aiohttp
import psutil

from benchmarks.support.gateway import Client, gateway

MIB = 1024 * 1024
RATE, BURST = 20, 2000
"""Nothing can send one gateway ten times its default rate, so this one has a lower one."""
MEMORIZE = "mutation ($input: MemorizeInput!) { memorize(input: $input) { created } }"
MEMORIZE_MANY = "mutation ($inputs: [MemorizeInput!]!) { memorizeMany(inputs: $inputs) { created } }"
CONVERSE = 'mutation ($turns: [TurnInput!]!) { addConversation(input: {agent: "a"}, turns: $turns) { id } }'
PAGE = "mutation ($key: String!, $content: String!) { writePage(key: $key, content: $content) { key } }"
IMPORT = "mutation ($files: [MarkdownFile!]!) { importPages(files: $files, sections: true) { __typename } }"
GREP = "query ($pattern: String!) { grepPages(pattern: $pattern) { key } }"
LINE = 'mutation ($text: String!) { addLine(text: $text, about: PERSON, agent: "a") { id } }'
NOTES = "mutation ($inputs: [AddNoteInput!]!) { addNotes(inputs: $inputs) { id } }"
RESOLVE = 'mutation ($data: JSON!) { resolve(input: {sourceName: "s", externalId: "1", data: $data}) { isNew } }'
SUBSCRIBE = {"query": "subscription { changes { id } }"}


@dataclass(frozen=True)
class Case:
    name: str
    expected: str
    """The bound, or the code of a refusal that has none."""
    body: object
    path: str = "/graphql"


def graphql(name: str, expected: str, query: str, /, **variables: object) -> Case:
    return Case(name, expected, {"query": query, "variables": variables})


def entry(name: str, expected: str, /, **fields: object) -> Case:
    return graphql(name, expected, MEMORIZE, input={"title": "x", **fields})


def tool(name: str, expected: str, called: str, /, **arguments: object) -> Case:
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": called, "arguments": arguments}}
    return Case(name, expected, call, "/mcp")


def prose(length: int) -> str:
    return "The refund came late. " * (length // 22)


def nested(levels: int) -> object:
    return {"a": nested(levels - 1)} if levels else 1


def sizes() -> Iterator[Case]:
    """Where ten times a limit would not fit in a body, the most that fits is sent, so that the limit itself is met."""
    for path in ("/graphql", "/v1/memory", "/mcp"):
        yield Case(f"Body, {path}", "body_bytes", {"content": "x" * 160 * MIB}, path)
        yield Case(f"JSON values, {path} (5 times)", "body_values", {"metadata": [[]] * 5_000_000}, path)
    yield graphql("Batch", "batch", MEMORIZE_MANY, inputs=[{"title": "x"}] * 5000)
    inline = "mutation { memorizeMany(inputs: [" + '{title: "x"} ' * 5000 + "]) { created } }"
    yield graphql("Batch, in the document", "batch", inline)
    yield Case("Batch, REST", "batch", {"entries": [{"slug": "s", "title": "x"}] * 5000}, "/v1/memory/sync")
    yield tool("Batch, MCP", "batch", "sync_knowledge", entries=[{"slug": "s", "title": "x"}] * 5000)
    yield graphql("Text in a batch (4 times)", "batch_text", MEMORIZE_MANY, inputs=[{"content": prose(MIB)}] * 15)
    notes = [{"scope": "AGENT_GLOBAL", "agent": "a", "content": prose(MIB)}] * 15
    yield graphql("Text in a batch of notes (4 times)", "batch_text", NOTES, inputs=notes)
    yield graphql("Page size", "page", "{ entries(first: 1000) { totalCount } }")
    yield graphql("Depth", "depth", "{" + "entries(first: 1) { nodes { entities { " * 50 + "id" + "}}}" * 50 + "}")
    yield graphql("Aliases", "aliases", "{" + " ".join(f"a{n}: me {{ name }}" for n in range(1000)) + "}")
    yield graphql("Cost", "cost", "{" + "entries(first: 100) { nodes { entities { " * 3 + "id" + "}}}" * 3 + "}")
    yield graphql("Document length (7 times)", "document_length", "{ me { name } }" + " " * 14 * MIB)
    yield graphql("Repeats in a document", "document_repeats", "{" + "me { name } " * 2000 + "}")
    yield graphql("Document tokens", "document_tokens", "{" + "id " * 300_000 + "}")
    yield entry("JSON depth", "INVALID", metadata=nested(640))
    yield entry("JSON depth (3 times)", "json_depth", metadata=nested(192))
    yield entry("JSON length", "text", metadata={"a": "x" * 10 * MIB})
    yield graphql("JSON length, a record", "text", RESOLVE, data={f"field {n}": "x" * 90 for n in range(100_000)})
    yield entry("Content", "content", content=prose(10 * MIB))
    yield Case("Content, REST", "content", {"content": prose(10 * MIB)}, "/v1/memory")
    yield tool("Content, MCP", "content", "memorize", entry_type="knowledge", title="x", content=prose(10 * MIB))
    yield graphql("Question", "query", "query ($q: String!) { search(query: $q) { score } }", q=prose(10 * MIB))
    yield entry("Title", "title", title="x" * 5000)
    yield entry("Name", "project", project="x" * 5000)
    yield entry("Id", "source_id", sourceId="x" * 5000)
    yield entry("Tags", "batch", tags=[str(n) for n in range(1000)])
    yield entry("Linked entities", "batch", entityIds=[str(n) for n in range(5000)])
    yield graphql("Token budget", "INVALID", '{ briefing(userId: "u", tokenBudget: 2000000) { text } }')
    yield graphql("Line length", "lineLength", LINE, text="x" * 3000)
    yield graphql("Turns", "turns", CONVERSE, turns=[{"speaker": "CONTACT", "text": "Hi"}] * 100_000)
    long_turns = [{"speaker": "CONTACT", "text": prose(MIB)}] * 15
    yield graphql("Characters in a conversation (4 times)", "characters", CONVERSE, turns=long_turns)
    yield graphql("Page key", "key", PAGE, key="x" * 2500, content="x")
    yield graphql("Page content", "content", PAGE, key="x", content=prose(10 * MIB))
    yield graphql("Files in an import", "batch", IMPORT, files=[{"name": "x.md", "text": "x"}] * 5000)
    sections = "".join(f"## k{n}\n" for n in range(100_000))
    yield graphql("Pages in an import", "pages", IMPORT, files=[{"name": "memory.md", "text": sections}])
    yield graphql("Lines in an import", "lines", IMPORT, files=[{"name": "m.md", "text": "## k\n" + "x\n" * 2_000_000}])
    yield graphql("Pattern length", "pattern", GREP, pattern="x" * 20_000)
    yield graphql("Pattern instructions", "pattern_size", GREP, pattern="x{1000}" * 200)
    among = 'query ($ids: [ID!]) { searchPages(query: "x", among: $ids) { score } }'
    yield graphql("Pages to search among", "batch", among, ids=[str(n) for n in range(5000)])


def told(answer: dict[str, Any]) -> str:
    """The bound or code in any interface's answer."""
    if answer.get("result", {}).get("isError"):
        answer = json.loads(answer["result"]["content"][0]["text"])
    error = answer["errors"][0]["extensions"] if "errors" in answer else answer.get("error", {"code": "accepted"})
    error = error.get("data", error)
    return f"{error['code']} {error.get('bound', '')}".strip()


def headers(client: Client, **more: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {client.key}", **more}


async def post(client: Client, path: str, body: object, **more: str) -> str:
    content = body if isinstance(body, bytes) else json.dumps(body, separators=(",", ":")).encode()
    async with client.http.post(path, data=content, headers=headers(client, **more)) as response:
        return told(await response.json())


def last_of(outcomes: list[str]) -> str:
    """The commonest refusal, and how many calls were not refused."""
    refusals = Counter(each for each in outcomes if each != "accepted")
    return f"{max(refusals, key=refusals.__getitem__, default='accepted')} after {outcomes.count('accepted')}"


async def long_header(client: Client) -> str:
    try:
        return await post(client, "/graphql", {}, Cookie="x" * 640 * 1024)
    except aiohttp.ClientConnectionError:
        return "head_bytes, by closing"


async def lines(client: Client) -> str:
    bodies = [{"query": LINE, "variables": {"text": f"Their fact number {n}"}} for n in range(200)]
    return last_of([await post(client, "/graphql", body) for body in bodies])


async def remembered_always(client: Client) -> str:
    inputs = [{"scope": "AGENT_GLOBAL", "agent": "a", "content": f"Rule {n}"} for n in range(50)]
    mark = "mutation ($id: ID!) { correctNote(id: $id, rememberAlways: true) { id } }"
    notes = await client(NOTES, inputs=inputs)
    return last_of([await post(client, "/graphql", {"query": mark, "variables": note}) for note in notes])


@asynccontextmanager
async def socket(client: Client) -> AsyncIterator[aiohttp.ClientWebSocketResponse]:
    async with client.http.ws_connect(
        "/graphql", protocols=["graphql-transport-ws"], headers=headers(client)
    ) as opened:
        await opened.send_json({"type": "connection_init"})
        await opened.receive_json()
        yield opened


async def subscribing(client: Client, sockets: int, each: int, allowed: int) -> str:
    async def heard(opened: aiohttp.ClientWebSocketResponse, outcomes: "asyncio.Queue[str]") -> None:
        async for message in opened:
            outcomes.put_nowait(told({"errors": message.json()["payload"]}))

    outcomes: asyncio.Queue[str] = asyncio.Queue()
    async with AsyncExitStack() as stack:
        for _ in range(sockets):
            opened = await stack.enter_async_context(socket(client))
            stack.callback(asyncio.create_task(heard(opened, outcomes)).cancel)
            for number in range(each):
                await opened.send_json({"type": "subscribe", "id": str(number), "payload": SUBSCRIBE})
        async with asyncio.timeout(120):
            return last_of(["accepted"] * allowed + [await outcomes.get() for _ in range(sockets * each - allowed)])


async def long_message(client: Client) -> str:
    async with socket(client) as opened:
        with suppress(ConnectionError):
            await opened.send_str("x" * 20 * MIB)
        return f"closed with {(await opened.receive()).data}"


async def too_fast(client: Client) -> str:
    call = partial(post, client, "/graphql", {"query": "{ __typename }"})
    return last_of([outcome for _ in range(BURST) for outcome in await asyncio.gather(*(call() for _ in range(10)))])


async def long_subscription(client: Client) -> str:
    return await post(
        client, "/graphql", SUBSCRIBE | {"variables": {"a": "x" * 320 * 1024}}, Accept="text/event-stream"
    )


Attempt = Callable[[Client], Awaitable[str]]
COUNTS: list[tuple[str, str, Attempt, int]] = [
    ("Headers", "head_bytes", long_header, 1),
    ("WebSocket message", "closed", long_message, 1),
    ("Subscription's request", "subscription_bytes", long_subscription, 1),
    ("Lines of an agent", "lines", lines, 200),
    ("Notes remembered always", "rememberAlways", remembered_always, 50),
    ("Operations on a WebSocket", "operations", partial(subscribing, sockets=1, each=1000, allowed=100), 1000),
    ("Subscriptions of a key", "subscriptions", partial(subscribing, sockets=20, each=100, allowed=200), 2000),
    ("Rate", "RATE_LIMITED", too_fast, 10 * BURST),
]
"""With the number of requests that each makes."""


async def main() -> int:
    failures = 0
    os.environ.update(KITH_LIMITS__RATE=str(RATE), KITH_LIMITS__BURST=str(BURST))
    async with gateway() as served:
        process, admin = psutil.Process(served.served.process.pid), await served.organization("limits")

        async def report(name: str, expected: str, attempt: Attempt, requests: int = 1) -> None:
            nonlocal failures
            client = Client(admin.http, (await admin("mutation { createKey(input: {}) { secret } }"))["secret"])
            used, start = sum(process.cpu_times()[:2]), time.perf_counter()
            outcome = await attempt(client)
            waited, used = (time.perf_counter() - start) / requests, (sum(process.cpu_times()[:2]) - used) / requests
            failures += (failed := expected not in outcome.replace(",", "").split() or used > 1)
            print(f"| {name} | {outcome} | {used * 1000:.1f} | {waited * 1000:.1f} |{' FAILED' * failed}", flush=True)

        print("| Limit | Answer | Gateway's processor ms | Waited ms |\n|---|---|---|---|")
        for case in sizes():
            body = json.dumps(case.body, separators=(",", ":")).encode()
            await report(case.name, case.expected, partial(post, path=case.path, body=body))
        for counted in COUNTS:
            await report(*counted)
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
