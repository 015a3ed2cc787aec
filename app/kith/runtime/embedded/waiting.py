"""Waits that another thread can cut short, and the console that explains them."""

from threading import Event

from filelock import BaseFileLock, Timeout
from rich.console import Console

from kith.core.errors import SetupError

console = Console(stderr=True, markup=False, highlight=False)


class StartCancelled(SetupError):
    """`stop()` was called before `start()` had finished."""

    def __init__(self) -> None:
        super().__init__("Stopped before Neo4j was ready.")


def pause(stopping: Event, seconds: float = 0.05) -> None:
    if stopping.wait(seconds):
        raise StartCancelled


def try_lock(lock: BaseFileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    return True


def wait_for_lock(lock: BaseFileLock, stopping: Event, reason: str) -> None:
    if not try_lock(lock):
        console.print(reason, soft_wrap=True)
        while not try_lock(lock):
            pause(stopping)
