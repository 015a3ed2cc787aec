"""Mixed work at a steady pace, over every interface, with the errors and each process's memory by the minute.

It draws on a fixed number of people, sources and pages, as a business does. Exits with 1 if any call failed.
"""

import argparse
import asyncio
import random
import secrets
import sys
import time
from collections import Counter
from contextlib import suppress

import psutil

from benchmarks.soak.work import WORK, Tenant
from benchmarks.support.gateway import gateway

ORGANIZATIONS = 4
MOST_UNDER_WAY = 200
PROCESSES = ("gateway", "noticer", "Neo4j")


def usage(root: psutil.Process) -> tuple[Counter[str], float]:
    """Resident megabytes by process, and the processor seconds of them all."""
    memory: Counter[str] = Counter()
    seconds = 0.0
    for process in [root, *root.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            line = " ".join(process.cmdline())
            kind = "Neo4j" if "java" in process.name() else "noticer" if "noticer" in line else "gateway"
            memory[kind] += process.memory_info().rss // 10**6
            seconds += sum(process.cpu_times()[:4])
    return memory, seconds


class Soak:
    def __init__(self, tenants: list[Tenant], draw: random.Random) -> None:
        self._tenants = tenants
        self._draw = draw
        self.under_way: set[asyncio.Task[None]] = set()
        self.done: Counter[str] = Counter()
        self.errors: Counter[str] = Counter()

    async def pace(self, per_second: float, seconds: float) -> None:
        """Each piece starts on time, however long the earlier ones take."""
        start = time.monotonic()
        for number in range(1, round(per_second * seconds) + 1):
            [work] = self._draw.choices(list(WORK), list(WORK.values()))
            if len(self.under_way) < MOST_UNDER_WAY:
                task = asyncio.create_task(self._do(work, self._draw.choice(self._tenants)))
                self.under_way.add(task)
                task.add_done_callback(self.under_way.discard)
            else:
                self.errors["The gateway fell behind"] += 1
            await asyncio.sleep(start + number / per_second - time.monotonic())

    async def _do(self, work, tenant: Tenant) -> None:
        try:
            async with asyncio.timeout(300):
                await work(tenant)
            self.done[work.__name__] += 1
        except Exception as error:
            self.errors[f"{work.__name__}: {error!r}"[:300]] += 1


async def main(minutes: int, per_second: float) -> int:
    draw = random.Random(1)
    async with gateway() as served:
        names = [f"soak-{secrets.token_hex(4)}" for _ in range(ORGANIZATIONS)]
        tenants = [Tenant(await served.organization(name), draw) for name in names]
        for tenant in tenants:
            await tenant.prepare()
        # Planning each statement and starting the noticer happen once, and are no part of the steady state.
        for work in WORK:
            await work(tenants[0])

        soak, root = Soak(tenants, draw), psutil.Process(served.served.process.pid)
        print("| Minute | Done | Errors | Cores |", *(f"{name}, MB |" for name in PROCESSES))
        print("|---" * (4 + len(PROCESSES)) + "|")
        _, used = usage(root)
        for minute in range(1, minutes + 1):
            await soak.pace(per_second, 60)
            before, (memory, used) = used, usage(root)
            row = (minute, soak.done.total(), soak.errors.total(), f"{(used - before) / 60:.2f}")
            print("|", *(f"{each} |" for each in (*row, *(memory[name] or "" for name in PROCESSES))), flush=True)
        await asyncio.gather(*soak.under_way)

        print("\nDone:", ", ".join(f"{name} {count}" for name, count in soak.done.most_common()))
        logged = [line for line in served.served.output.splitlines() if '"level": "error"' in line]
        for error, count in (soak.errors + Counter(f"Logged: {line[:300]}" for line in logged)).most_common():
            print(f"{count} times: {error}")
        return int(bool(soak.errors or logged))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=15)
    parser.add_argument("--rate", type=float, default=8, help="pieces of work a second, each of one to a few calls")
    options = parser.parse_args()
    sys.exit(asyncio.run(main(options.minutes, options.rate)))
