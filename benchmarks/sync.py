"""Compares `kith sync` on a folder of mixed documents with `memorizeMany` on their text.

The two take turns, each time in a new organization. The sync is timed as a whole command, from its start to its exit.
"""

import asyncio
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import psutil

from benchmarks.support import data
from benchmarks.support.gateway import Gateway, gateway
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


async def memorize(served: Gateway, texts: list[dict[str, str]]) -> float:
    client = await served.organization(new_id("sync"))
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
            await memorize(served, texts[:100])  # Neo4j plans its statements, and Java compiles them.
            seconds = {"memorize": 0.0, "sync": 0.0}
            for number in range(asked.rounds):
                key = (await served.organization(new_id("sync"))).key
                for turn in sorted(seconds, reverse=number % 2 == 1):
                    created = f"{len(texts)} created"
                    taken = await (sync(served, folder, key, created) if turn == "sync" else memorize(served, texts))
                    seconds[turn] += taken
                    print(f"{turn:9} {taken:6.1f} s {len(texts) / taken:5.1f}/s  load {psutil.getloadavg()[0]:.1f}")
            print(f"The sync runs at {seconds['memorize'] / seconds['sync']:.0%} of the rate of memorizing")
            print(f"Syncing again takes {await sync(served, folder, key, f'{len(texts)} unchanged'):.1f} s")


if __name__ == "__main__":
    asyncio.run(main())
