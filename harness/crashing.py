"""A `kith serve` on its embedded Neo4j, whose processes can be killed."""

import asyncio
import re
import signal
from itertools import count

import httpx
import psutil

from harness.client import Client
from harness.gateways import Served
from harness.waiting import until
from kith.runtime.embedded import jvm
from kith.runtime.embedded.directory import DataDirectory


class Crashable:
    def __init__(self, data, logs, *arguments, **variables):
        self.directory = DataDirectory(data)
        self._logs = (logs / f"serve-{n}.log" for n in count())
        self._arguments = ("--data-dir", data, *arguments)
        self._variables = variables
        # Each request has a connection of its own, so that they spread over the workers.
        self.http = httpx.AsyncClient(timeout=600, limits=httpx.Limits(max_keepalive_connections=0))
        self.up = asyncio.Event()
        """Set while a gateway is listening at `http`'s address."""

    async def __aenter__(self):
        await self.start()
        self.kith = Client(self.http, re.search(r"KITH_API_KEY=(\S+)", self.served.output)[1])
        return self

    async def __aexit__(self, *_):
        await self.http.aclose()
        await asyncio.to_thread(self.served.__exit__)
        for left in jvm.running_in(self.directory.home):
            left.kill()

    async def start(self):
        self.served = Served(next(self._logs), *self._arguments, **self._variables)
        await asyncio.to_thread(self.served.__enter__)
        self.http.base_url = self.served.url
        self.up.set()

    def neo4j(self):
        [process] = jvm.running_in(self.directory.home)
        return process

    def workers(self):
        """The gateway's processes, apart from the first."""
        children = psutil.Process(self.served.process.pid).children()
        return [each for each in children if is_alive(each) and any("--join" in word for word in each.cmdline())]

    async def crash_gateway(self):
        """Kill it, and start it again as a service manager would."""
        self.up.clear()
        self.served.process.kill()
        self.served.process.wait()
        await self.start()

    async def crash_neo4j(self):
        """Kill it, and wait for Kith to bring it back."""
        self.neo4j().send_signal(signal.SIGKILL)
        await self.readiness(503)
        await self.readiness(200)

    async def readiness(self, status):
        async def reached():
            return (await self.http.get("/readyz")).status_code == status

        await until(reached, pause=0.1)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
