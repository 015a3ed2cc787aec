"""Where commands print. Results go to standard output and everything else to standard error."""

import re
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table

# Stored text is never read as markup or emoji codes.
results = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
messages = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: object) -> str:
    """Text without the control characters that a terminal would obey."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", str(text))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Long cells wrap on a terminal, and stay whole in a pipe."""
    table = Table(box=None, pad_edge=False)
    for header in headers:
        table.add_column(header, overflow="fold", no_wrap=header == "ID")
    for row in rows:
        table.add_row(*(plain("" if cell is None else cell) for cell in row))
    width = None if results.is_terminal else 10_000
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)
