"""Where commands print. Results go to standard output and everything else to standard error."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress, ProgressColumn

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, with the field names that GraphQL has.")]


class _Stream:
    """Imports rich at its first use, which `kith mcp` never makes."""

    def __init__(self, *, stderr: bool) -> None:
        self._stderr = stderr

    @cached_property
    def console(self) -> "Console":
        from rich.console import Console

        # Stored text is never read as markup or emoji codes.
        return Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=self._stderr)

    def print(self, text: str = "", end: str = "\n") -> None:
        self.console.print(text, end=end)


results, messages = _Stream(stderr=False), _Stream(stderr=True)

# The last two ranges reverse the text that follows them.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: object) -> str:
    """Text without the control characters that a terminal would obey."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", str(text))


def say_redactions(count: int) -> None:
    if count:
        messages.print(f"Sensitive numbers replaced: {count:,}.")


def progress_bars(*columns: "str | ProgressColumn") -> "Progress":
    """Bars that show only on a terminal, and are gone when their block ends."""
    from rich.progress import Progress

    return Progress(*columns, console=messages.console, transient=True, disable=not messages.console.is_terminal)


def print_json(value: object) -> None:
    """In ASCII, so that no stored character reaches a terminal as a control code."""
    print(json.dumps(value, indent=2))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Long cells wrap on a terminal, and stay whole in a pipe. A cell's own line ends cannot start a row."""
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for header in headers:
        table.add_column(header, overflow="fold", no_wrap=header == "ID")
    for row in rows:
        table.add_row(*(plain("" if cell is None else " ".join(str(cell).split())) for cell in row))
    width = None if results.console.is_terminal else 10_000_000
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)
