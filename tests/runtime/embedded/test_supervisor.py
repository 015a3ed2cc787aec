"""When the supervisor takes Neo4j for hung, by a clock that the test moves."""

from itertools import count
from threading import Event
from types import SimpleNamespace

import pytest

from kith.runtime.embedded import supervisor
from kith.runtime.embedded.directory import DataDirectory

NEVER = float("inf")


@pytest.fixture
def given_up_after(tmp_path, monkeypatch):
    def run(delays, asleep=0, commits=set):
        """The seconds awake until a Neo4j whose answers take this long is stopped, or None."""
        clock = SimpleNamespace(awake=0, asleep=0, monotonic=lambda: clock.awake + clock.asleep)
        monkeypatch.setattr(supervisor, "time", clock)
        watcher = supervisor.Supervisor(DataDirectory(tmp_path), None, None, Event())
        monkeypatch.setattr(supervisor.bolt, "ask", lambda *_: (None, commits()))
        for delay in delays:

            def refusal(_port, _password, timeout, delay=delay):
                clock.awake += min(delay, timeout)
                clock.asleep += asleep
                return "timed out" if delay > timeout else None

            monkeypatch.setattr(supervisor.bolt, "refusal", refusal)
            clock.awake += supervisor.PULSE_SECONDS
            if watcher._fault():
                return clock.awake
        return None

    return run


def test_a_slow_neo4j_is_left_running(given_up_after):
    assert given_up_after([15] * 100) is None
    assert given_up_after([NEVER, NEVER, NEVER, 1] * 25) is None


def test_a_sleep_of_the_machine_is_no_silence(given_up_after):
    assert given_up_after([NEVER, 0], asleep=3600) is None


def test_a_silent_one_is_given_up_after_100_seconds(given_up_after):
    assert given_up_after([NEVER] * 100) == 100


def test_a_commit_that_makes_no_progress_is_a_hang_and_a_long_one_is_none(given_up_after):
    pages = count()
    assert given_up_after([0] * 100, commits=lambda: {b"stuck", b"%d" % next(pages)}) == 180
    assert given_up_after([0] * 100, commits=lambda: {b"%d" % next(pages)}) is None
