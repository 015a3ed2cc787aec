"""The one Neo4j of a run. Planning each statement is a third of its work, so xdist's workers share it.

PYTEST_DONT_REWRITE
"""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from harness.gateways import QUICK_JAVA
from kith.db.statements import CYPHER
from kith.runtime.embedded import EmbeddedNeo4j
from kith.runtime.embedded.directory import DataDirectory
from kith.settings import Settings

SCRATCH_URI = os.environ.get("KITH_TEST_NEO4J_URI")
"""With KITH_TEST_NEO4J_PASSWORD, it names a Neo4j that is up, to skip the boot."""
_FOLDER, _BOOT = pytest.StashKey(), pytest.StashKey()


def short_lived(data_dir):
    """A Neo4j for a few minutes, which keeps every plan that it makes."""
    plans = {"dbms.cypher.min_replan_interval": "1h", "server.memory.query_cache.per_db_cache_num_entries": "5000"}
    return EmbeddedNeo4j(data_dir, heap="2g", java_options=QUICK_JAVA.split(), neo4j_settings=plans)


async def create_tokens(gateway):
    """Neo4j plans a statement again whenever a label, type or property that it names is first used."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in CYPHER.rglob("*.cypher"))
    patterns = {"Label": r"[:|]([A-Z][a-z]\w*)", "RelationshipType": r"[:|]([A-Z_]+)\b", "Property": r"\.([a-z_]+)"}
    for kind, pattern in patterns.items():
        names = sorted(set(re.findall(pattern, text)))
        await gateway.cypher(f"UNWIND $names AS name CALL db.create{kind}(name) FINISH", names=names)


async def wipe(gateway):
    """Deletes every organization, unless the Neo4j is somebody's own."""
    if not SCRATCH_URI:
        await gateway.cypher("MATCH (n:!Store) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS")


def run_folder(config):
    """A temporary folder that all of a run's processes know."""
    if hasattr(config, "workerinput"):
        return Path(config.workerinput["run_folder"])
    if _FOLDER not in config.stash:
        config.stash[_FOLDER] = TemporaryDirectory(prefix="kith-tests-")
        config.add_cleanup(config.stash[_FOLDER].cleanup)
    return Path(config.stash[_FOLDER].name)


def _boot(config):
    """Starts Neo4j in the background, unless that is not this process's job. Returns a function that waits for it."""
    if SCRATCH_URI or hasattr(config, "workerinput"):
        return lambda: None
    if _BOOT not in config.stash:
        neo4j = short_lived(run_folder(config) / "store")
        config.add_cleanup(neo4j.stop)
        config.stash[_BOOT] = ThreadPoolExecutor(1).submit(neo4j.start)
    return config.stash[_BOOT].result


def pytest_configure_node(node):
    node.workerinput["run_folder"] = str(run_folder(node.config))
    _boot(node.config)


def pytest_xdist_node_collection_finished(node):
    _boot(node.config)()


@pytest.fixture(scope="session")
def store_dir(pytestconfig):
    """The data directory of the tests' Neo4j."""
    return run_folder(pytestconfig) / "store"


@pytest.fixture(scope="session")
def settings(pytestconfig, store_dir):
    if SCRATCH_URI:
        return Settings(neo4j_uri=SCRATCH_URI, neo4j_password=os.environ.get("KITH_TEST_NEO4J_PASSWORD", "unused"))
    _boot(pytestconfig)()
    address = DataDirectory(store_dir).address()
    return Settings(neo4j_uri=address.bolt_uri, neo4j_password=address.password)
