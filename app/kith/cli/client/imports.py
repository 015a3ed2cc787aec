"""`kith import`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from kith.cli.options import DEFAULT_URL, AgentName, ApiKey, DataDir, Url
from kith.core.errors import SetupError
from kith.runtime.client import Remote

SOME_SKIPPED = 3


class _FileByDefault(TyperGroup):
    """Reads `kith import FILE` as `kith import file FILE`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = not args or args[0] in (*self.commands, "--help")
        return super().parse_args(ctx, args if named else ["file", *args])


app = typer.Typer(
    cls=_FileByDefault, help="Load files into Kith. `kith import FILE` is short for `file`.", no_args_is_help=True
)


@app.command("file")
def whole_file(
    context: typer.Context,
    file: Annotated[
        str,
        typer.Argument(help="From `kith export`, mem0, the MCP memory server, ChatGPT or Claude. `-` is the input."),
    ],
    data_dir: DataDir = None,
    org: Annotated[
        str | None,
        typer.Option(
            help="Of an export, the one organization to take. For memories, the one to write to, instead of the key's.",
            show_default=False,
        ),
    ] = None,
    user: Annotated[
        str | None, typer.Option(help="For ChatGPT or Claude: your application's id for the person.")
    ] = None,
    account: Annotated[str | None, typer.Option(help="For a team's export from Claude: the person's id there.")] = None,
    source: Annotated[
        str, typer.Option(help="For the MCP memory server: the records' source. Give each server's file its own.")
    ] = "mcp-memory",
    agent: AgentName = None,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """Restore an export, or add another system's memories or a person's chats. Exits with 3 if some were skipped."""
    from kith.cli.client.chat_import import import_chats
    from kith.cli.client.file_import import import_file, opened

    if user is not None:
        if org is not None or data_dir:
            raise SetupError("Conversations go to a running server, with KITH_API_KEY. Leave out --org and --data-dir.")
        remote = Remote(url, api_key)
        with opened(file) as stream:
            skipped = import_chats(remote, stream, user, account, agent)
        raise typer.Exit(SOME_SKIPPED if skipped else 0)

    given = map(context.get_parameter_source, ("url", "api_key"))
    server_named = any(each and each.name == "COMMANDLINE" for each in given)
    if import_file(file, data_dir, org, url, api_key, source, server_named=server_named):
        raise typer.Exit(SOME_SKIPPED)


@app.command()
def records(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="CSV, a workbook, vCard or JSON Lines.")],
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
        Literal["person", "organization", "thing"] | None,
        typer.Option(case_sensitive=False, help="What the records describe. The source remembers it."),
    ] = None,
    dates: Annotated[
        Literal["day-first", "month-first", "either"] | None,
        typer.Option(case_sensitive=False, help="How to read a birth date such as 03/04/1980."),
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="The file's encoding, if it is detected wrongly.")] = None,
    sheet: Annotated[str | None, typer.Option(help="Which sheet of a workbook, if it has several.")] = None,
    companies: Annotated[
        bool, typer.Option("--companies", help="Make a record for each employer that the rows name and that has none.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how the file is read, and store nothing.")] = False,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """Resolve every row of a file. Running it again changes nothing. Exits with 3 if some rows were skipped."""
    from kith.cli.client.record_import import RecordImport, read_file
    from kith.entities.importing.birth_dates import DateOrder

    job = RecordImport(Remote(url, api_key), source, kind)
    plan = job.plan(read_file(file, encoding, sheet), map_ or [], id_, DateOrder(dates) if dates else None)
    if job.rehearse(plan) if dry_run else (job.add_companies(plan) if companies else 0) + job.run(plan):
        raise typer.Exit(SOME_SKIPPED)
