"""What one organization's worst behaviour costs another's searches, and the gateway's memory under a flood.

Quiet and loaded spells take turns, so that whatever else the machine does slows both alike.
"""

import asyncio
import json
import random
import secrets
import statistics
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import aiohttp
import psutil

from benchmarks.support.gateway import Client, Gateway, gateway
from benchmarks.support.invented import sentence, text
from benchmarks.support.timing import CLIENTS, latencies

ROUNDS = 3
SEARCHES = 40
FLOOD = 400
FLOOD_BYTES = 15_000_000

_GIVEN = ("Ann", "Bo", "Carla", "Dev", "Emil", "Farah", "Gus", "Hana")
draw = random.Random(1)


async def batches(client: Client) -> None:
    await client.load([{"content": sentence(draw), "userId": f"u{draw.randrange(500)}"} for _ in range(500)])


async def long_texts(client: Client) -> None:
    await client.memorize(text(draw, 25_000))


async def records(client: Client) -> None:
    def record() -> dict[str, object]:
        name = f"{draw.choice(_GIVEN)} {''.join(draw.choices('aeioubdlmnrst', k=6))}"
        data = {
            "name": name,
            "email": f"{name.replace(' ', '.')}@people.test",
            "postcode": draw.randrange(10**4, 10**5),
        }
        return {"sourceName": "crm", "externalId": secrets.token_hex(8), "data": data}

    document = "mutation ($inputs: [ResolveInput!]!) { resolveMany(inputs: $inputs) { isNew } }"
    await client(document, inputs=[record() for _ in range(500)])


async def transcripts(client: Client) -> None:
    """Nothing in these is embedded, so they are all work for the interpreter, which searches need too."""
    document = 'mutation ($turns: [TurnInput!]!) { addConversation(input: {agent: "a"}, turns: $turns) { id } }'
    await client(document, turns=[{"speaker": "CONTACT", "text": text(draw, 2000)}] * 500)


async def searches(client: Client) -> None:
    await asyncio.gather(*(client.search(sentence(draw)) for _ in range(CLIENTS)))


async def wrong_keys(client: Client) -> None:
    with suppress(RuntimeError):
        await Client(client.http, f"kith_{secrets.token_urlsafe(32)}").search("anything")


LOADS = {
    "4 clients load batches of 500": (batches, 4),
    "16 clients write texts of 25 KB": (long_texts, CLIENTS),
    "4 clients resolve batches of 500": (records, 4),
    "4 clients add transcripts of 1 MB": (transcripts, 4),
    "256 clients search": (searches, CLIENTS),
    "16 clients send wrong keys": (wrong_keys, CLIENTS),
}


async def beside(load: Callable[[], Awaitable[None]], clients: int, timed: Awaitable[list[float]]) -> list[float]:
    async def keep_on() -> None:
        while not timing.done():
            await load()

    async def later() -> list[float]:
        await asyncio.sleep(0.5)
        return await timed

    timing = asyncio.create_task(later())
    await asyncio.gather(*(keep_on() for _ in range(clients)))
    return await timing


def percentiles(taken: list[float]) -> tuple[float, float]:
    return statistics.median(taken), statistics.quantiles(taken, n=20)[-1]


async def flood(served: Gateway, client: Client) -> None:
    body = json.dumps({"query": "{ entries { totalCount } }", "variables": {"padding": "x" * FLOOD_BYTES}}).encode()

    async def chunks():
        for start in range(0, len(body), 2**16):
            yield body[start : start + 2**16]

    async def send() -> int:
        headers = {"Authorization": f"Bearer {client.key}"}
        async with client.http.post("/graphql", data=chunks(), headers=headers) as response:
            return response.status

    memory = psutil.Process(served.served.process.pid).memory_info
    before = peak = memory().rss
    sending = asyncio.gather(*(send() for _ in range(FLOOD)))
    while not (await asyncio.wait([sending], timeout=0.02))[0]:
        peak = max(peak, memory().rss)
    print(f"{FLOOD} bodies of {FLOOD_BYTES // 10**6} MB at once: {dict(Counter(sending.result()))}.", end=" ")
    print(f"The gateway grew from {before // 10**6} MB to at most {peak // 10**6} MB.")


async def main() -> None:
    async with (
        gateway() as served,
        aiohttp.ClientSession(
            served.served.url, connector=aiohttp.TCPConnector(limit=0), timeout=aiohttp.ClientTimeout()
        ) as unbounded,
    ):
        quiet, noisy = [await served.organization(f"{name}-{secrets.token_hex(4)}") for name in ("quiet", "noisy")]
        noisy = Client(unbounded, noisy.key)
        await asyncio.gather(batches(quiet), batches(noisy))

        def timed() -> Awaitable[list[float]]:
            return latencies(quiet.search, [sentence(draw) for _ in range(SEARCHES)])

        for _ in range(5):
            await timed()
        print(
            "| While, in another organization | Search p50, ms | Times alone | p95, ms | Times alone |\n"
            + "|---" * 5
            + "|"
        )
        for name, (load, clients) in LOADS.items():
            alone, loaded = [], []
            for _ in range(ROUNDS):
                alone += await timed()
                loaded += await beside(partial(load, noisy), clients, timed())
            pairs = zip(percentiles(loaded), percentiles(alone), strict=True)
            print(f"| {name} |", *(f"{slow:.0f} | {slow / usual:.1f} |" for slow, usual in pairs), flush=True)
        await flood(served, noisy)


if __name__ == "__main__":
    asyncio.run(main())
