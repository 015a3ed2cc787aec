"""The signals that ask Kith to end. Dying of one would leave Neo4j running, as it has a process group of its own."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread


def endings() -> list[signal.Signals]:
    """`kill`, and the closing of the terminal unless `nohup` has said to outlive it."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        return [signal.SIGTERM, signal.SIGHUP]
    return [signal.SIGTERM]


@contextmanager
def interruptible() -> Iterator[None]:
    """In this block the first of them acts as Ctrl-C. A terminal that closes sends two, so later ones do nothing."""
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        if not interrupted:
            interrupted = True
            raise KeyboardInterrupt

    numbers = endings() if current_thread() is main_thread() else []
    before = {number: signal.signal(number, interrupt) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
