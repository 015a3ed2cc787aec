"""What belongs to a whole process: its logging, its imports, and its share of a gateway's metrics."""

import json
import subprocess
import sys

import pytest

from harness.gateways import environment
from kith.monitoring import traces, workers
from kith.monitoring.metrics import SHED, SUBSCRIPTIONS, WORKERS

CARELESS = """
import asyncio, gc, logging, sys, threading, warnings
from kith.monitoring import logs

word = sys.argv[1]
logs.configure("debug", sys.argv[2])
logging.getLogger().setLevel(1)
own_handler = logging.getLogger("transformers")
own_handler.addHandler(logging.StreamHandler(sys.stdout))
for name in ("neo4j.io", "mcp.server", "httpx", "uvicorn.access", "transformers"):
    for level in (5, logging.DEBUG, logging.ERROR):
        logging.getLogger(name).log(level, "Sent %s", word, extra={"fields": {"sent": word}})
        logging.getLogger(name).log(level, f"Sent {word}")
        logging.getLogger(name).log(level, ValueError(word))

def fail():
    try:
        {}[word]
    except KeyError as error:
        error.add_note(word)
        raise ExceptionGroup(word, [OSError(28, word, word), RuntimeError(word)]) from error

async def forgotten():
    fail()

async def main():
    asyncio.ensure_future(forgotten())
    await asyncio.sleep(0)
    gc.collect()

class Finalized:
    __del__ = lambda _: fail()

asyncio.run(main())
Finalized()
logging.getLogger("kith.store").warning("Neo4j said %s", ValueError(word))
warnings.warn(word)
thread = threading.Thread(target=fail)
thread.start()
thread.join()
fail()
"""

WORKER = """
import asyncio, sys
from kith.monitoring.metrics import SHED, SUBSCRIPTIONS
from kith.monitoring.running import monitored

async def main():
    SHED.add("test", amount=5)
    with SUBSCRIPTIONS.raised():
        async with monitored():
            await asyncio.sleep(0)
            print([name for name in sys.modules if name.startswith(("opentelemetry", "prometheus"))], flush=True)
            sys.stdin.read()

asyncio.run(main())
"""


def careless(layout):
    line = [sys.executable, "-c", CARELESS, "zibeline", layout]
    return subprocess.run(line, env=environment(), capture_output=True, text=True, timeout=60)


def test_nothing_that_a_library_or_python_itself_would_print_holds_a_callers_words():
    done = careless("auto")
    lines = [json.loads(line) for line in done.stderr.splitlines()]
    errors = [line["error"] for line in lines if "error" in line]

    assert "Sent %s" in done.stdout
    assert "zibeline" not in done.stdout + done.stderr
    assert {"neo4j.io", "asyncio", "uvicorn.access"} <= {line["logger"] for line in lines}
    assert {"Sent %s", "Neo4j said ValueError"} <= {line["message"] for line in lines}
    assert len(errors) == 4
    assert all("Caused by KeyError\n" in each and "Caused by OSError (ENOSPC)" in each for each in errors)


def test_the_log_can_be_read_as_text():
    done = careless("text")

    assert "zibeline" not in done.stderr
    assert " WARNING kith.store: Neo4j said ValueError\n" in done.stderr
    assert "Kith stopped on an error\n    ExceptionGroup\n" in done.stderr


def test_workers_are_added_up_and_a_killed_ones_counts_stay():
    def figures():
        totals = workers.totals()
        return totals[SHED.name][("test",)], totals[WORKERS.name][()], totals[SUBSCRIPTIONS.name][()]

    with workers.pooled():
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": environment(OTEL_SDK_DISABLED="true")}
        line = [sys.executable, "-c", WORKER]
        with subprocess.Popen(line, **pipes) as first, subprocess.Popen(line, **pipes) as second:
            imported = first.stdout.readline(), second.stdout.readline()
            SHED.add("test")
            together = figures()
            first.kill()
            first.wait()
            afterwards = figures()

    assert imported == (b"[]\n", b"[]\n")
    assert together == ([11], [3], [2])
    assert afterwards == ([11], [2], [1])


@pytest.mark.parametrize(
    ("variables", "wanted", "possible"),
    [
        ({}, False, True),
        ({"TRACES_EXPORTER": "otlp"}, True, True),
        ({"EXPORTER_OTLP_TRACES_ENDPOINT": "x"}, True, True),
        ({"EXPORTER_OTLP_ENDPOINT": "x", "SDK_DISABLED": "TRUE"}, False, True),
        ({"EXPORTER_OTLP_ENDPOINT": "x", "TRACES_EXPORTER": "none"}, False, False),
        ({"EXPORTER_OTLP_ENDPOINT": "x", "EXPORTER_OTLP_PROTOCOL": "grpc"}, True, False),
        ({"TRACES_EXPORTER": "zipkin"}, True, False),
    ],
)
def test_the_standard_variables_decide_whether_traces_are_exported(monkeypatch, variables, wanted, possible):
    monkeypatch.setattr("os.environ", {f"OTEL_{name}": value for name, value in variables.items()})

    assert (traces.wanted(), traces.obstacle() is None) == (wanted, possible)
