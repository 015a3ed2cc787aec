"""Progress for work whose size is not known beforehand."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from kith.cli.output import messages

_LINE_SECONDS = 5


class Count:
    def __init__(self, doing: str) -> None:
        self.done = 0
        self._doing = doing
        self._next_line = time.monotonic() + _LINE_SECONDS

    def __call__(self, more: int) -> None:
        self.done += more
        if not messages.console.is_terminal and time.monotonic() > self._next_line:
            self._next_line = time.monotonic() + _LINE_SECONDS
            messages.print(self.__rich__())

    def __rich__(self) -> str:
        return f"{self._doing}: {self.done:,} nodes"


@contextmanager
def counting(doing: str) -> Iterator[Count]:
    """A live count on a terminal, and a line now and then in a log."""
    from rich.live import Live

    count = Count(doing)
    if not messages.console.is_terminal:
        yield count
        return
    with Live(count, console=messages.console, transient=True, redirect_stdout=False):
        yield count
