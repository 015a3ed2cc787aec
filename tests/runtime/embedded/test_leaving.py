"""What must not leave a Neo4j running, or files that its server cannot open. No Neo4j boots here."""

import os
import signal
import subprocess

import pytest

from kith.core.errors import SetupError
from kith.runtime.embedded import EmbeddedNeo4j
from kith.runtime.scrub.command import scrub_now
from kith.runtime.signals import endings


@pytest.fixture
def hangup():
    """Sets what a closing terminal does, whatever the tests were started under."""
    before = signal.getsignal(signal.SIGHUP)
    yield lambda handler: signal.signal(signal.SIGHUP, handler)
    signal.signal(signal.SIGHUP, before)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_command_that_is_told_to_end_stops_the_process_that_it_started(tmp_path, monkeypatch, hangup, number):
    hangup(signal.SIG_DFL)
    child = subprocess.Popen(["sleep", "60"])
    monkeypatch.setattr(EmbeddedNeo4j, "_launch", lambda _: child)

    with pytest.raises(KeyboardInterrupt), EmbeddedNeo4j(tmp_path).borrowed():
        signal.raise_signal(number)

    assert child.poll() == -signal.SIGTERM
    assert signal.getsignal(signal.SIGHUP) is signal.SIG_DFL


def test_under_nohup_the_terminal_may_close(hangup):
    hangup(signal.SIG_IGN)
    assert endings() == [signal.SIGTERM]


@pytest.mark.parametrize(
    "work",
    [
        lambda data: EmbeddedNeo4j(data).start(),
        lambda data: EmbeddedNeo4j(data).borrow(),
        lambda data: scrub_now(data, EmbeddedNeo4j, print),
    ],
    ids=["server", "command", "scrub"],
)
def test_root_makes_no_file_in_another_users_directory(tmp_path, monkeypatch, work):
    (tmp_path / "neo4j/data/databases").mkdir(parents=True)
    os.chown(tmp_path / "neo4j", os.geteuid() or 65534, -1)
    monkeypatch.setattr(os, "geteuid", lambda: 0)

    with pytest.raises(SetupError, match="sudo -u"):
        work(tmp_path)

    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
