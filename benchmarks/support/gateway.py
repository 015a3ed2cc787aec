"""A fresh `kith serve` with its defaults, and a client for it."""

import asyncio
import csv
import os
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp

from benchmarks.support.timing import batches
from harness.gateways import KITH, Served, command


@dataclass(frozen=True)
class Client:
    http: aiohttp.ClientSession
    key: str

    async def __call__(self, document: str, /, **variables: object) -> Any:
        """The value of the operation's root field."""
        body = {"query": document, "variables": variables}
        async with self.http.post("/graphql", json=body, headers={"Authorization": f"Bearer {self.key}"}) as response:
            answer = await response.json()
        if "errors" in answer:
            raise RuntimeError(answer["errors"][0])
        return next(iter(answer["data"].values()))

    async def memorize(self, content: str, **fields: object) -> Any:
        document = "mutation ($input: MemorizeInput!) { memorize(input: $input) { entry { id } } }"
        return await self(document, input={"content": content, **fields})

    async def load(self, inputs: Sequence[dict[str, Any]]) -> list[str]:
        """Memorize in full batches, and return the ids."""
        document = "mutation ($inputs: [MemorizeInput!]!) { memorizeMany(inputs: $inputs) { entry { id } } }"
        return [each["entry"]["id"] for batch in batches(inputs) for each in await self(document, inputs=batch)]

    async def search(self, query: str, rerank: bool = False, **filter: object) -> Any:
        """The best ten, with what an agent would put in its prompt."""
        document = """query ($query: String!, $filter: EntryFilter, $rerank: Boolean!) {
          search(query: $query, filter: $filter, limit: 10, rerank: $rerank) { score entry { id content occurredAt } }
        }"""
        return await self(document, query=query, filter=filter, rerank=rerank)


@dataclass(frozen=True)
class Gateway:
    served: Served
    http: aiohttp.ClientSession
    variables: dict[str, str]

    async def organization(self, name: str) -> Client:
        made = await command("key", "create", "--org", name, **self.variables)
        made.check_returncode()
        return Client(self.http, made.stdout.strip())

    async def import_records(self, client: Client, source: str, records: Sequence[Mapping[str, str]]) -> float:
        """Records a second through `kith import records`, the command's start included."""
        with tempfile.TemporaryDirectory() as folder:
            with (file := Path(folder, "records.csv")).open("w", encoding="utf-8", newline="") as lines:
                writer = csv.DictWriter(lines, list(dict.fromkeys(field for record in records for field in record)))
                writer.writeheader()
                writer.writerows(records)
            line = [KITH, "import", "records", str(file), "--source", source]
            variables = os.environ | {"KITH_URL": self.served.url, "KITH_API_KEY": client.key}
            start = time.perf_counter()
            await asyncio.to_thread(subprocess.run, line, env=variables, check=True, capture_output=True)
            return len(records) / (time.perf_counter() - start)


@asynccontextmanager
async def gateway(store: Path | None = None) -> AsyncIterator[Gateway]:
    """The store is temporary, unless it is given, or KITH_DATA_DIR or KITH_NEO4J_URI names one."""
    with tempfile.TemporaryDirectory() as folder:
        variables = {"KITH_DATA_DIR": f"{folder}/data"} | {k: v for k, v in os.environ.items() if k.startswith("KITH_")}
        variables |= {"KITH_DATA_DIR": str(store)} if store else {}
        with Served(Path(folder, "serve.log"), **variables) as served:
            async with aiohttp.ClientSession(served.url, timeout=aiohttp.ClientTimeout(total=600)) as http:
                yield Gateway(served, http, variables)
