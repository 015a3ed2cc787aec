"""`kith export`."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from kith.cli.options import DataDir
from kith.cli.output import messages, plain
from kith.cli.progress import counting
from kith.core.errors import SetupError


def export(
    file: Annotated[str, typer.Argument(help="Where to write it. `-` is the standard output.")] = "-",
    output: Annotated[str | None, typer.Option("--output", "-o", metavar="FILE", help="The same as FILE.")] = None,
    data_dir: DataDir = None,
    org: Annotated[str | None, typer.Option(help="Export only this organization.", show_default=False)] = None,
) -> None:
    """Write every organization, or one, as JSON Lines for `kith import`, whether or not the server is running."""
    import sqlite3

    from kith.backup.service import backup
    from kith.cli.admin.local import Local, run

    if output is not None:
        if file != "-":
            raise typer.BadParameter("Name the file once.", param_hint="--output")
        file = output
    if file.lower().endswith((".gz", ".zst", ".zip")):
        raise SetupError("An export is not compressed. To compress it, pipe it, as in `kith export | gzip > FILE`.")
    if file == "-" and sys.stdout.isatty():
        raise SetupError("Name the file to write, as in `kith export backup.jsonl`, or pipe the output.")

    async def work(local: Local) -> str:
        wanted = [caller.organization for caller in await local.callers(org)]
        with _written(file) as stream, counting("Read") as count:
            exported = await backup.export(local.database, wanted, stream.write, count)
        if exported.unfit:
            raise SetupError(
                f"The export was written, but {exported.unfit:,} of its nodes are damaged and `kith import` would "
                "refuse it. `kith check` names them."
            )
        return f"Exported {', '.join(each.name for each in wanted) or 'no organization'}: {exported.nodes:,} nodes."

    try:
        messages.print(plain(run(data_dir, work, existing=True)))
    except sqlite3.OperationalError as error:
        raise SetupError(f"The export's working copy failed ({error}). Set TMPDIR to a folder with room.") from error


@contextmanager
def _written(file: str) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that gets its name once it is whole and on disk."""
    path = Path(file)
    try:
        if file == "-" or (path.exists() and not path.is_file()):
            with open(sys.stdout.fileno() if file == "-" else path, "wb", closefd=file != "-") as stream:
                yield stream
            return
        path = path.resolve()
        handle, partial = tempfile.mkstemp(".partial", f".{path.name}.", path.parent)
        try:
            with os.fdopen(handle, "wb") as stream:
                yield stream
                stream.flush()
                os.fsync(handle)
            Path(partial).replace(path)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise SetupError(f"Cannot write {'the output' if file == '-' else file}: {error.strerror}.") from error
