"""`kith scrub`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kith.cli.options import DataDir
from kith.cli.output import messages, progress_bars, results
from kith.core.errors import SetupError
from kith.runtime.signals import interruptible

if TYPE_CHECKING:
    from kith.backup.repository.rebuilding import Report, ScrubProgress


def scrub(data_dir: DataDir = None) -> None:
    """Rebuild the embedded store, so that what was forgotten is in no file. A running server keeps serving."""
    from kith.runtime.scrub.command import scrub_now
    from kith.runtime.storage import neo4j_maker
    from kith.settings import load_settings

    settings = load_settings(data_dir=data_dir)
    if settings.neo4j_uri is not None:
        raise SetupError(
            "KITH_NEO4J_URI names a Neo4j whose files Kith cannot reach. To the same end, stop the gateways, "
            "run `kith export`, `kith import` that into a new database, and delete the old one. See docs/privacy.md."
        )
    try:
        with interruptible(), _showing() as report:
            scrub_now(settings.data_dir, neo4j_maker(settings), report)
    except OSError as error:
        raise SetupError(f"The scrub did not finish, and nothing is lost. {error}") from error
    results.print("Scrubbed. What was forgotten before this began is in none of the data directory's files.")


@contextmanager
def _showing() -> Iterator["Report"]:
    """A line for each step and, on a terminal, a bar for the one under way."""
    from rich.progress import BarColumn, TaskID, TaskProgressColumn, TimeRemainingColumn

    with progress_bars(BarColumn(), TaskProgressColumn(), TimeRemainingColumn()) as bar:
        steps: dict[str, TaskID] = {}

        def report(progress: "ScrubProgress") -> None:
            if progress.step not in steps:
                messages.print(
                    progress.step if progress.total is None else f"{progress.step} {progress.total:,} records"
                )
                for earlier in steps.values():
                    bar.update(earlier, visible=False)
                steps[progress.step] = bar.add_task("", total=progress.total)
            bar.update(steps[progress.step], completed=progress.done)

        yield report
