"""One real Neo4j and one gateway serve all of a worker's tests. Each test has an organization of its own."""

import os
import secrets
import socket

import pytest

from harness.client import Client
from harness.gateways import QUICK_JAVA, running
from kith.core import time
from kith.runtime.demo import fill_demo
from kith.runtime.embedded import EmbeddedNeo4j
from kith.settings import Settings
from tests.support import plans
from tests.support.clock import MovableClock

# Planning again as the store grows would not earn its time back.
SHORT_LIVED = {"java_options": [QUICK_JAVA], "neo4j_settings": {"dbms.cypher.min_replan_interval": "1h"}}
FEATURES = {
    "auth",
    "backup",
    "coordination",
    "db",
    "entities",
    "entries",
    "feed",
    "notebooks",
    "pages",
    "privacy",
    "search",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Two workers each have a Neo4j. Planning statements is most of the time, so each keeps to its own tests."""
    items.sort(key=lambda item: item.path.name == "test_plans.py")
    for item in items:
        if "settings" in item.fixturenames:
            item.add_marker(
                pytest.mark.xdist_group("features" if FEATURES & set(item.path.parts[-3:-1]) else "clients")
            )
        else:
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture(scope="session")
def store_dir(tmp_path_factory):
    """The data directory of the tests' Neo4j."""
    return tmp_path_factory.mktemp("store")


@pytest.fixture(scope="session")
def settings(store_dir):
    """KITH_TEST_NEO4J_URI (and KITH_TEST_NEO4J_PASSWORD) can name a scratch Neo4j that is up, to skip the boot."""
    if uri := os.environ.get("KITH_TEST_NEO4J_URI"):
        yield Settings(neo4j_uri=uri, neo4j_password=os.environ.get("KITH_TEST_NEO4J_PASSWORD", "unused"))
        return
    with EmbeddedNeo4j(store_dir, **SHORT_LIVED) as address:
        yield Settings(neo4j_uri=address.bolt_uri, neo4j_password=address.password)


@pytest.fixture(scope="session")
async def gateway(settings):
    with plans.noting():
        async with running(settings) as started:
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
