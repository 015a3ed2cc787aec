"""`kith import`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kith.cli.remote import DEFAULT_URL, ApiKey, Remote, Url

app = typer.Typer(help="Load files into Kith.", no_args_is_help=True)

SOME_SKIPPED = 3


@app.command()
def records(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="CSV with a header, or JSON Lines.")],
    source: Annotated[str, typer.Option(help="The system that the records come from.", show_default=False)],
    map_: Annotated[
        list[str] | None,
        typer.Option(
            "--map",
            metavar="COLUMN=FIELD",
            help="What a column holds, or `ignore`. Repeat it for several. The source remembers it.",
        ),
    ] = None,
    id_: Annotated[
        str | None,
        typer.Option("--id", metavar="COLUMN", help="The column of ids, or `none` to go by each row's content."),
    ] = None,
    kind: Annotated[
        Literal["person", "organization"] | None,
        typer.Option(case_sensitive=False, help="What the records describe. The source remembers it."),
    ] = None,
    dates: Annotated[
        Literal["day-first", "month-first", "either"] | None,
        typer.Option(case_sensitive=False, help="How to read a birth date such as 03/04/1980."),
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="The file's encoding, if it is detected wrongly.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how the file is read, and store nothing.")] = False,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """Resolve every row of a file. Running it again changes nothing. Exits with 3 if some rows were skipped."""
    from kith.cli.record_import import RecordImport, read_text
    from kith.domain.importing.birth_dates import DateOrder

    job = RecordImport(Remote(url, api_key), source, kind)
    plan = job.plan(read_text(file, encoding), map_ or [], id_, DateOrder(dates) if dates else None)
    if job.rehearse(plan) if dry_run else job.run(plan):
        raise typer.Exit(SOME_SKIPPED)
