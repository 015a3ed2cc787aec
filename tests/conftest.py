"""One real Neo4j serves a run, and one gateway each of its workers. Each test has an organization of its own."""

import gc
import os
import secrets
import socket

import pytest

from harness.client import Client
from harness.gateways import running
from kith.core import time
from kith.runtime.demo import fill_demo
from tests.support import plans
from tests.support.clock import MovableClock
from tests.support.store import create_tokens, run_folder

pytest_plugins = ["tests.support.scheduling", "tests.support.store"]

# As `kith` does. At Python's default, one request sets off several collections.
gc.set_threshold(20_000)
# Or each process that imports numpy starts threads that spin for 0.2 s.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
async def gateway(settings, pytestconfig):
    with plans.recording(run_folder(pytestconfig)):
        async with running(settings) as started:
            await create_tokens(started)
            yield started


@pytest.fixture
async def kith(gateway):
    """A client that may do anything in a new organization."""
    return await gateway.organization()


@pytest.fixture
async def stranger(gateway):
    """The same, in another organization."""
    return await gateway.organization()


@pytest.fixture(scope="session")
async def demo(gateway):
    """A client that may do anything in an organization that `kith demo` has filled. Tests share it: only read."""
    filled = await fill_demo(gateway.services, f"demo-{secrets.token_hex(6)}")
    client = Client(gateway.http, filled.secret)
    client.org = filled.org
    return client


@pytest.fixture(scope="session")
async def second_gateway(settings, gateway):
    """Another gateway on the same Neo4j, which shares no memory with the first."""
    async with running(settings) as started:
        yield started


@pytest.fixture
def clock():
    """Moves Kith's time in this process. Neo4j, other processes and later tests keep the real date."""
    if not isinstance(time.clock, MovableClock):
        time.clock = MovableClock()
    yield time.clock
    time.clock.reset()


@pytest.fixture
def closed_port():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
