"""Real gateways: in this process, or as `kith serve`."""

import asyncio
import os
import re
import secrets
import signal
import subprocess
import sys
import time
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import httpx

from harness.client import Client
from kith.api.http.gate import Gate
from kith.api.http.listening import listen
from kith.application import Services
from kith.auth.models import KeyInput
from kith.auth.service.organizations import local_caller
from kith.backup.repository import checks
from kith.core.organization import OrganizationName
from kith.db.database import Database
from kith.runtime.server import http_server
from kith.runtime.wiring import open_services

KITH = str(Path(sys.executable).with_name("kith"))
QUICK_JAVA = (
    "-XX:TieredStopAtLevel=1 -XX:C1MaxInlineSize=70 -XX:C1InlineStackLimit=20 -XX:ReservedCodeCacheSize=256m "
    "-XX:Tier3InvocationThreshold=60 -XX:Tier3MinInvocationThreshold=30 -XX:Tier3CompileThreshold=500 "
    "-XX:Tier0InvokeNotifyFreqLog=5"
)
"""In a run of minutes, Java's optimising compiler does not earn its time back. The quick one starts sooner instead.

Alone it would get a code cache of 48 MB, and filling that sets off full collections.
"""


@dataclass
class Gateway:
    url: str
    http: httpx.AsyncClient
    services: Services
    database: Database

    async def organization(self, name=None):
        """A client that may do anything in a new organization."""
        wanted = OrganizationName(name=name or f"test-{secrets.token_hex(6)}")
        organization, _ = await self.services.organizations.ensure(wanted)
        issued = await self.services.keys.create(local_caller(organization), KeyInput(name="tester"))
        client = Client(self.http, issued.secret)
        client.org = organization.id
        return client

    async def cypher(self, statement, **parameters):
        """The first column of a statement's rows."""
        return await self.database.run(f"CYPHER 25 {statement}", parameters)

    @contextmanager
    def statements(self, org):
        """The statements that are sent to Neo4j for an organization while the block runs."""
        sent, fetch = [], self.database._fetch

        def noting(where, cypher, parameters):
            if parameters.get("org") == org:
                sent.append(str(cypher))
            return fetch(where, cypher, parameters)

        with patch.object(self.database, "_fetch", noting):
            yield sent

    async def link_statements(self, org):
        """Do one organization's share of the work that finds changed facts."""
        while due := await self.queued(org):
            await self.services.replacements.link(org, due)

    async def queued(self, org):
        return await self.cypher("MATCH (p:Passage) WHERE p.queued > 0 AND p.org = $org RETURN p.owner", org=org)

    async def breaches(self, org):
        """What `kith check` finds wrong with an organization."""
        return [f"{each.kind} {each.fault}" async for each in checks.organization(self.database, org, lambda _: None)]

    async def holders_of(self, word, org):
        """The label or type of everything in an organization that has `word` anywhere in a property."""
        things = await self.cypher(
            """MATCH (n {org: $org})
               UNWIND [[labels(n)[-1], n {.*, embedding: null}]] + [(n)-[r]->() | [type(r), properties(r)]] AS thing
               RETURN thing""",
            org=org,
        )
        return {name for name, values in things if word.lower() in str(values).lower()}


@asynccontextmanager
async def running(settings):
    async with open_services(settings) as (services, database):
        gate = Gate()
        gate.open(services)
        listener = listen("127.0.0.1", 0)
        server = http_server(gate, issuer=settings.jwt.issuer if settings.jwt else None)
        server.capture_signals = contextmanager(lambda: (yield))
        serving = asyncio.create_task(server.serve([listener]))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        try:
            async with httpx.AsyncClient(base_url=url, timeout=120, limits=httpx.Limits(max_connections=100)) as http:
                yield Gateway(url, http, services, database)
        finally:
            server.should_exit = True
            await serving


def environment(**variables):
    """This process's environment, with no KITH_* variables but these."""
    return {name: value for name, value in os.environ.items() if not name.startswith("KITH_")} | variables


def store_variables(settings):
    """What points a command at the tests' shared Neo4j."""
    return {"KITH_NEO4J_URI": settings.neo4j_uri, "KITH_NEO4J_PASSWORD": settings.neo4j_password.get_secret_value()}


async def command(*arguments, stdin=None, **variables):
    """Run `kith` to its end, without blocking a gateway in this process."""
    return await asyncio.to_thread(
        subprocess.run,
        [KITH, *map(str, arguments)],
        env=environment(**variables),
        input=stdin or "",
        capture_output=True,
        text=True,
        timeout=180,
    )


class Served:
    """`kith serve` as a child process, which has said that it is ready."""

    def __init__(self, log, *arguments, kith=KITH, **variables):
        self.log = log
        with log.open("w") as output:
            line = [kith, "serve", "--port", "0", *map(str, arguments)]
            self.process = subprocess.Popen(line, env=environment(**variables), stdout=output, stderr=output)

    def __enter__(self):
        deadline = time.monotonic() + 300
        while not (ready := re.search(r"ready at (\S+)/graphql", self.output)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.__exit__()
                raise AssertionError(self.output)
            time.sleep(0.1)
        self.url = ready[1]
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(120)

    @property
    def output(self):
        return self.log.read_text()
