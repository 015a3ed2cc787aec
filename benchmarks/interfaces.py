"""Each interface's median for search and memorize, beside GraphQL's. The target is within 1.3 times.

One client takes the interfaces in a shuffled order in every round, so that drift hits them alike. GraphQL is asked
for the fields that the others always return. All but the SDK are called through the same HTTP client.
It also times `kith mcp` from its start to its answer to `initialize`.
"""

import asyncio
import json
import random
import statistics
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any

import kith_client
from benchmarks.data import arguments, sentences
from benchmarks.gateway import Client, gateway
from benchmarks.timing import latencies
from tests.gateways import KITH, environment

Call = Callable[[str], Awaitable[object]]

HITS = 10
WARM_UP = 50
ENTRY = """id type sourceId title summary content author { name } status entities { id } supersededBy { id } tags
  metadata sourceNames sourceType sessionId taskId project redactions occurredAt createdAt updatedAt lapsesAt"""
SEARCH = f"query ($q: String!) {{ search(query: $q, limit: {HITS}) {{ score entry {{ {ENTRY} }} }} }}"
MEMORIZE = f"mutation ($text: String!) {{ memorize(input: {{content: $text}}) {{ entry {{ {ENTRY} }} }} }}"


def rpc(method: str, **params: object) -> dict[str, object]:
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def calls(client: Client, sdk: kith_client.AsyncKith) -> dict[str, dict[str, Call]]:
    headers = {"Authorization": f"Bearer {client.key}"}

    async def rest(method: str, path: str, **sent: Any) -> Any:
        async with client.http.request(method, path, headers=headers, raise_for_status=True, **sent) as response:
            return await response.json()

    async def tool(name: str, **given: object) -> Any:
        answer = await rest("POST", "/mcp", json=rpc("tools/call", name=name, arguments=given))
        return answer["result"]["structuredContent"]

    return {
        "search": {
            "GraphQL": lambda text: client(SEARCH, q=text),
            "REST": lambda text: rest("GET", "/v1/memory/search", params={"q": text, "limit": HITS}),
            "MCP": lambda text: tool("search_memory", q=text, limit=HITS),
            "SDK": lambda text: sdk.search(text, limit=HITS),
        },
        "memorize": {
            "GraphQL": lambda text: client(MEMORIZE, text=text),
            "REST": lambda text: rest("POST", "/v1/memory", json={"content": text}),
            "MCP": lambda text: tool("memorize", content=text),
            "SDK": sdk.memorize,
        },
    }


async def medians(interfaces: Mapping[str, Call], texts: Iterator[str], rounds: int) -> dict[str, float]:
    """No text is used twice, so no interface finds a vector that another left in a cache."""
    taken: dict[str, list[float]] = {name: [] for name in interfaces}
    order = random.Random(0)
    for _ in range(WARM_UP + rounds):
        for name in order.sample(list(interfaces), len(interfaces)):
            taken[name] += await latencies(interfaces[name], [next(texts)])
    return {name: statistics.median(each[WARM_UP:]) for name, each in taken.items()}


async def stdio_start(url: str, key: str) -> float:
    hello = rpc("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "b", "version": "1"})
    start, pipe = time.perf_counter(), asyncio.subprocess.PIPE
    variables = environment(KITH_URL=url, KITH_API_KEY=key)
    process = await asyncio.create_subprocess_exec(KITH, "mcp", stdin=pipe, stdout=pipe, env=variables)
    process.stdin.write(f"{json.dumps(hello)}\n".encode())
    answer = json.loads(await process.stdout.readline())
    taken = (time.perf_counter() - start) * 1000
    await process.communicate(b"")
    if "result" not in answer:
        raise RuntimeError(answer)
    return taken


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--entries", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=500)
    given = parser.parse_args()
    texts = iter(sentences(given.data))
    async with gateway() as started:
        client = await started.organization(f"interfaces-{time.time_ns()}")
        await client.load([{"content": next(texts)} for _ in range(given.entries)])
        print(f"{given.entries:,} entries, {given.rounds} rounds\n")
        print("| Call | Interface | Median | Against GraphQL |\n|---|---|---|---|")
        async with kith_client.get_async_memory(url=started.served.url, api_key=client.key) as sdk:
            for call, interfaces in calls(client, sdk).items():
                found = await medians(interfaces, texts, given.rounds)
                for name, median in found.items():
                    print(f"| {call} | {name} | {median:.1f} ms | {median / found['GraphQL']:.2f}x |")
        starts = [await stdio_start(started.served.url, client.key) for _ in range(5)]
        print(f"\n`kith mcp` answers `initialize` {statistics.median(starts):.0f} ms after its start (median of 5).")


if __name__ == "__main__":
    asyncio.run(main())
