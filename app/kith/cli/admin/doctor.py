"""`kith doctor`."""

from collections.abc import Iterator
from typing import Any

import typer

from kith.cli.options import DataDir
from kith.cli.output import messages, plain, results


def doctor(context: typer.Context, data_dir: DataDir = None) -> None:
    """Say what is wrong with this set-up, and what to do. It changes nothing, and exits with 1 on a fault."""
    from kith.runtime.doctor import examine

    faults = 0
    for finding in examine(data_dir, set(_variables(context.find_root().command))):
        faults += finding.state == "fault"
        results.print(f"{finding.state:<8} {finding.topic:<15} {plain(finding.text)}")
    if faults:
        messages.print(f"kith: {faults} {'fault' if faults == 1 else 'faults'} found.")
        raise typer.Exit(1)


def _variables(command: Any) -> Iterator[str]:
    for option in command.params:
        yield from [option.envvar] if isinstance(option.envvar, str) else option.envvar or ()
    for inner in getattr(command, "commands", {}).values():
        yield from _variables(inner)
