"""A durability check: writers record the history of acknowledged writes, which is verified after the faults."""

import asyncio
import random
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import httpx

from harness.client import Refused
from harness.crashing import Crashable
from harness.gateways import command
from harness.notebooks import Notebook
from harness.waiting import until

WRITERS, CHECKERS = 16, 4
REST_SECONDS = 1.0
BURST_SECONDS = (0.2, 1.0)
KEPT, ABSORBED, NOTES = 6, 4, 3


class Unanswered(Exception):
    """The write may or may not have happened."""


def word() -> str:
    """One that nothing else holds. It has no digits, so that it is never taken for a sensitive number."""
    return "".join(secrets.choice("bcfghjkmnpqrtvwxz") for _ in range(14))


class WriteHistory:
    def __init__(self, server: Crashable, seed: int) -> None:
        self._server = server
        self._kith = server.kith
        self._desk = Notebook(server.kith)
        self._random = random.Random(seed)
        self._checks: list[Callable[[], Awaitable[None]]] = []
        self._burst = asyncio.Event()
        """While this is set the writers do not rest, so that a fault finds each of them in a call."""
        self.counts: Counter[str] = Counter()
        self._problems: list[str] = []

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[None]:
        ending = asyncio.Event()
        async with asyncio.TaskGroup() as tasks:
            for _ in range(WRITERS):
                tasks.create_task(self._write(ending))
            yield
            ending.set()

    async def progress(self) -> None:
        """Returns once entries, a merge and a wipe have all been acknowledged anew."""
        before = self.counts.copy()
        await until(lambda: all(self.counts[kind] > before[kind] for kind in ("entries", "merges", "wipes")))

    async def kill(self, victim: str, chance: random.Random) -> float:
        """Kill "gateway" or "Neo4j" amid a burst of writes. Returns the seconds until Kith is ready again."""
        self._burst.set()
        await asyncio.sleep(chance.uniform(*BURST_SECONDS))
        self._burst.clear()
        start = time.perf_counter()
        await (self._server.crash_gateway() if victim == "gateway" else self._server.crash_neo4j())
        return time.perf_counter() - start

    async def verify(self) -> list[str]:
        """What is lost, brought back or half done, and whatever `kith check` finds."""
        waiting = iter(self._checks)

        async def checker() -> None:
            for check in waiting:
                await check()

        await asyncio.gather(*(checker() for _ in range(CHECKERS)))
        checked = await command("check", "--data-dir", self._server.directory.path)
        return self._problems + ([f"kith check: {checked.stdout}{checked.stderr}"] if checked.returncode else [])

    async def _write(self, ending: asyncio.Event) -> None:
        while not ending.is_set():
            await self._server.up.wait()
            story = self._random.choice((self._memorize, self._memorize, self._merge, self._wipe))
            try:
                await story()
            except Unanswered:
                await asyncio.sleep(REST_SECONDS)
            resting = [asyncio.create_task(self._burst.wait())]
            await asyncio.wait(resting, timeout=self._random.expovariate(1 / REST_SECONDS))
            resting[0].cancel()

    async def _acknowledged(self, call: Awaitable[Any], kind: str, count: int = 1) -> Any:
        try:
            result = await call
        except httpx.TransportError:
            raise Unanswered from None
        except Refused as refusal:
            if refusal.code != "UNAVAILABLE":
                self._problems.append(f"A call was refused with {refusal.code}: {refusal.message}")
            raise Unanswered from None
        self.counts[kind] += count
        return result

    async def _entries(self, entities: list[str | None]) -> None:
        """One batch, with an entry about each of these."""
        session, words = word(), [word() for _ in entities]
        inputs = [
            {"content": f"The code word is {each}.", "sessionId": session, "entityIds": [entity] if entity else []}
            for each, entity in zip(words, entities, strict=True)
        ]
        try:
            ids = await self._acknowledged(self._kith.memorize_many(inputs), "entries", len(inputs))
        except Unanswered:
            self._checks.append(partial(self._check_all_or_none, session, len(inputs)))
            raise
        self._checks += [partial(self._check_entry, *pair) for pair in zip(ids, words, strict=True)]

    async def _memorize(self) -> None:
        await self._entries([None] * self._random.choice((1, 1, 1, 5)))

    async def _merge(self) -> None:
        kept, absorbed = [
            await self._acknowledged(self._kith.resolve("crm", name, email=f"{name}@{name}.test"), "records")
            for name in (word(), word())
        ]
        await self._entries([kept] * KEPT + [absorbed] * ABSORBED)
        merging = self._kith.mutate("mergeEntities", "id", keepId=kept, absorbId=absorbed)
        await self._settle(merging, "merges", partial(self._is_merged, kept, absorbed))

    async def _wipe(self) -> None:
        contact = f"{word()}@example.test"
        note = {"agent": self._desk.agent, "scope": "PER_CONTACT", "contactKey": contact}
        inputs = [note | {"content": f"Their pet is called {word()}."} for _ in range(NOTES)]
        await self._acknowledged(self._kith.mutate("addNotes", "id", inputs=inputs), "notes", NOTES)
        if self._random.random() < 0.25:
            self._checks.append(partial(self._check_outcome, "spared notes", partial(self._is_wiped, contact), False))
        else:
            wiping = self._kith.mutate("wipeContact", "notesDeleted", contactKey=contact)
            await self._settle(wiping, "wipes", partial(self._is_wiped, contact))

    async def _settle(self, call: Awaitable[Any], kind: str, happened: Callable[[], Awaitable[bool | None]]) -> None:
        try:
            await self._acknowledged(call, kind)
        except Unanswered:
            self.counts[f"unanswered {kind}"] += 1
            self._checks.append(partial(self._check_outcome, kind, happened, None))
            raise
        self._checks.append(partial(self._check_outcome, kind, happened, True))

    async def _check_outcome(
        self, kind: str, happened: Callable[[], Awaitable[bool | None]], expected: bool | None
    ) -> None:
        if (found := await happened()) is None:
            self._problems.append(f"One of the {kind} is half done.")
        elif expected not in (None, found):
            self._problems.append(f"One of the {kind} was acknowledged, and is not so now.")

    async def _check_entry(self, entry_id: str, own_word: str) -> None:
        entry = await self._kith.query("entry", "content", id=entry_id)
        hits = await self._kith.query("search", "entry { id }", query=own_word, limit=10)
        if entry is None or own_word not in entry["content"]:
            self._problems.append(f"{entry_id} was acknowledged, and is lost.")
        elif {"entry": {"id": entry_id}} not in hits:
            self._problems.append(f"{entry_id} was acknowledged, and search does not find it.")

    async def _check_all_or_none(self, session: str, size: int) -> None:
        if len(await self._kith.titles(filter={"sessionId": session})) not in (0, size):
            self._problems.append(f"Part of an unanswered batch is there, in session {session}.")

    async def _is_merged(self, kept: str, absorbed: str) -> bool | None:
        """None if it is neither merged nor apart."""
        sides = []
        for side in (kept, absorbed):
            entity = await self._kith.query("entity", "id records { nodes { externalId } }", id=side)
            listed = await self._kith.titles("recall", entityId=side)
            found = await self._kith.search("code word", entityId=side)
            sides.append(entity and (entity["id"], len(entity["records"]["nodes"]), len(listed), len(found)))
        if sides == [(kept, 1, KEPT, KEPT), (absorbed, 1, ABSORBED, ABSORBED)]:
            return False
        return sides == [(kept, 2, KEPT + ABSORBED, KEPT + ABSORBED)] * 2 or None

    async def _is_wiped(self, contact: str) -> bool | None:
        left = len(await self._desk.listed(contactKey=contact)), len(await self._desk.recall("pet", contact))
        return {(0, 0): True, (NOTES, NOTES): False}.get(left)
