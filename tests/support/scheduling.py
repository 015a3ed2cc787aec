"""The order of a run, in which xdist hands out a file at a time.

First come the tests that keep to organizations of their own. Once every worker is through those, one worker runs the
tests that use the `whole_store` fixture, while the others take those that need no shared Neo4j, the slow ones first.
"""

from contextlib import ExitStack
from enum import IntEnum
from unittest.mock import patch

import pytest

from harness.gateways import Served
from harness.waiting import until
from kith.application import Services
from kith.auth.service.organizations import Organizations
from kith.notebooks.service.jobs import Jobs
from kith.notebooks.service.retention import Retention
from kith.search.service.reembedding import Reembedding
from tests.support.store import run_folder, wipe

LIFECYCLE = (
    "tests/api/test_conventions.py::test_the_graphql_over_http_audit",
    "tests/api/test_conventions.py::test_urql",
    "tests/api/test_mcp_clients.py::test_gemini",
    "tests/backup/released/",
    "tests/cli/",
    "tests/db/test_two_gateways.py",
    "tests/ml/noticer/test_local.py",
    "tests/ml/noticer/test_real_endpoint.py",
    "tests/monitoring/test_processes.py",
    "tests/monitoring/test_served.py",
    "tests/runtime/embedded/",
    "tests/runtime/scrub/test_copy.py",
    "tests/runtime/scrub/test_scrub.py",
    "tests/runtime/test_crashes.py",
    "tests/sdk/test_frameworks.py::test_a_framework",
    "tests/sdk/test_typescript.py",
    "tests/search/test_reembedding.py",
    "tests/test_docs.py",
    "tests/test_examples.py",
)
"""The suites that start processes or servers. A test can also take the marker itself."""
SLOW = (
    "tests/api/test_fuzzing.py",
    "tests/db/test_plans.py",
    "tests/entities/test_undo.py::test_no_order",
    "tests/entries/test_lost_writes.py::test_writes_that_share",
    "tests/ml/test_calibration.py",
    "tests/ml/test_embedder.py",
    "tests/ml/test_reranker.py",
    "tests/notebooks/test_readers.py",
    "tests/privacy/test_histories.py",
)
"""Those that generate long histories, plan every statement, or load models other than the gateway's."""
_STORE_WIDE = (
    (Jobs, "work"),
    (Organizations, "sweep"),
    (Reembedding, "__init__"),
    (Retention, "sweep"),
    (Served, "__init__"),
    (Services, "working"),
)


class Phase(IntEnum):
    OWN_ORGANIZATION = 0
    WHOLE_STORE = 1
    LIFECYCLE = 2
    MODELS = 3
    REST = 4


def _phase(item):
    if "whole_store" in item.fixturenames:
        return Phase.WHOLE_STORE
    if "settings" in item.fixturenames:
        return Phase.OWN_ORGANIZATION
    if item.get_closest_marker("lifecycle"):
        return Phase.LIFECYCLE
    return Phase.MODELS if item.nodeid.startswith("tests/ml/") else Phase.REST


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(LIFECYCLE):
            item.add_marker("lifecycle")
        if item.nodeid.startswith(SLOW):
            item.add_marker("slow")
    items.sort(key=lambda item: (_phase(item), item.path.name == "test_plans.py"))
    for item in items:
        phase = _phase(item)
        file = "" if phase is Phase.WHOLE_STORE else item.path.stem
        item.add_marker(pytest.mark.xdist_group(f"{phase}{file}"))
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    with ExitStack() as stack:
        if _phase(item) is Phase.OWN_ORGANIZATION:
            for owner, name in _STORE_WIDE:
                stack.enter_context(patch.object(owner, name, _refuse))
        else:
            _leave_store(item.config)
        return (yield)


def _refuse(*_, **__):
    """It would otherwise make another worker's tests fail, now and then."""
    raise AssertionError("This reaches other tests' organizations. Use the `whole_store` fixture.")


def pytest_sessionfinish(session):
    _leave_store(session.config)


def _leave_store(config):
    if hasattr(config, "workerinput"):
        (run_folder(config) / f"{config.workerinput['workerid']}.left").touch()


@pytest.fixture(scope="session")
async def whole_store(pytestconfig, gateway):
    """For a test that reaches other tests' organizations, as a sweep or a `kith serve` does. Theirs are gone by now."""
    workers = getattr(pytestconfig, "workerinput", {}).get("workercount", 0)
    await until(lambda: len(list(run_folder(pytestconfig).glob("*.left"))) >= workers)
    await wipe(gateway)
