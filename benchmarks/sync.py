"""Compares `kith sync` on a folder of mixed documents with `memorizeMany` on their text.

The two take turns, each time in a new organization. The sync is timed as a whole command, from its start to its exit.
"""

import asyncio
import random
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import psutil

from benchmarks.support import data
from benchmarks.support.gateway import Client, Gateway, gateway
from harness import documents
from harness.gateways import KITH, environment
from kith.cli.client.markdown import batches
from kith.cli.readers import folders
from kith.core.ids import new_id

KINDS = ("md", "pdf", "docx", "html", "txt", "eml")
PEOPLE = [f"{first} {last} <{first}.{last}@acme.test>" for first in ("Ann", "Bo", "Cy") for last in ("Lee", "Ek", "Oz")]
MEMORIZE = "mutation ($inputs: [MemorizeInput!]!) { memorizeMany(inputs: $inputs) { created } }"


def files(sentences: list[str], count: int) -> Iterator[tuple[str, object]]:
    """Each has one to five sections, or pages, of about 1,000 characters. A mail has one."""
    said, chance = cycle(sentences), random.Random(0)

    def paragraph() -> str:
        text = next(said)
        while len(text) < 470:
            text += f" {next(said)}"
        return text

    for number, kind in enumerate(islice(cycle(KINDS), count)):
        parts = {f"Part {number}.{n}": f"{paragraph()}\n\n{paragraph()}" for n in range(chance.randint(1, 5))}
        made: object
        match kind:
            case "pdf":
                made = documents.pdf(*parts.values())
            case "docx":
                made = documents.word(parts)
            case "html":
                made = "".join(f"<h2>{name}</h2><p>" + text.replace("\n\n", "<p>") for name, text in parts.items())
            case "eml":
                (subject, text), (sender, to) = parts.popitem(), chance.sample(PEOPLE, 2)
                made = documents.mail(text, From=sender, To=to, Subject=subject, Date="2 Mar 2026 09:00 +0100")
            case _:
                made = "".join(f"## {name}\n\n{text}\n\n" for name, text in parts.items())
        yield f"{number // 50}/{number}.{kind}", made


async def memorize(client: Client, texts: list[dict[str, str]]) -> float:
    start = time.perf_counter()
    for batch in batches(texts):
        await client(MEMORIZE, inputs=batch)
    return time.perf_counter() - start


async def sync(served: Gateway, folder: Path, key: str, expected: str) -> float:
    variables = environment(KITH_URL=served.served.url, KITH_API_KEY=key)
    start = time.perf_counter()
    printed = await asyncio.to_thread(subprocess.check_output, [KITH, "sync", folder], env=variables, text=True)
    if expected not in printed:
        raise RuntimeError(printed)
    return time.perf_counter() - start


def processor_seconds() -> Counter[str]:
    """Those used so far. The client's include its commands that have ended."""
    own = psutil.Process()
    used = Counter({"client": sum(own.cpu_times()[:4])})
    for each in own.children(recursive=True):
        used["Neo4j" if "java" in each.name() else "gateway"] += sum(each.cpu_times()[:2])
    return used


async def main() -> None:
    parser = data.arguments(__doc__)
    parser.add_argument("--documents", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=2)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        documents.write(folder := Path(name), dict(files(data.sentences(asked.data), asked.documents)))
        read = [each for file in folders.find(folder, ()) for each in folders.read(file, False)]
        texts = [{"title": each.title, "content": each.content} for each in read]
        print(f"{len(texts):,} documents, {sum(len(each['content']) for each in texts):,} characters")
        async with gateway() as served:
            # Neo4j plans the statements of both, and Java compiles them.
            await memorize(await served.organization(new_id("sync")), texts[:50])
            await sync(served, folder / "0", (await served.organization(new_id("sync"))).key, "created")
            wall, processor = Counter[str](), Counter[str]()
            for number in range(asked.rounds):
                client, synced = [await served.organization(new_id("sync")) for _ in range(2)]
                key, created = synced.key, f"{len(texts)} created"
                for turn in ("sync", "memorize") if number % 2 else ("memorize", "sync"):
                    before = processor_seconds()
                    taken = await (sync(served, folder, key, created) if turn == "sync" else memorize(client, texts))
                    used = processor_seconds() - before
                    wall[turn] += taken
                    processor[turn] += used.total()
                    parts = ", ".join(f"{name} {each:.1f}" for name, each in used.items())
                    print(f"{turn:9} {taken:6.1f} s. Processor seconds: {parts}. Load {psutil.getloadavg()[0]:.1f}")
            rates = (each["memorize"] / each["sync"] for each in (wall, processor))
            print("The sync runs at {:.0%} of the rate of memorizing, and at {:.0%} by processor time".format(*rates))
            print(f"Syncing again takes {await sync(served, folder, key, f'{len(texts)} unchanged'):.1f} s")


if __name__ == "__main__":
    asyncio.run(main())
