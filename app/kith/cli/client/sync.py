"""`kith sync`."""

from pathlib import Path
from typing import Annotated

import typer

from kith.cli.client.imports import SOME_SKIPPED
from kith.cli.options import DEFAULT_URL, AgentName, ApiKey, Url
from kith.runtime.client import Remote


def sync(
    folder: Annotated[Path, typer.Argument(help="A folder with its subfolders, or one file.")],
    project: Annotated[str | None, typer.Option(envvar="KITH_PROJECT", help="The project that they belong to.")] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="GLOB", help="Leave out these files or folders. Repeat it for more.")
    ] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Archive the entries of what was deleted.")] = False,
    private: Annotated[
        bool, typer.Option("--private", help="Take Slack's private channels and direct messages too, for all to read.")
    ] = False,
    agent: AgentName = None,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """Keep a knowledge entry for each markdown, text, HTML, Word or PDF file, and each mail or Slack message.

    The whole organization can read them. Exits with 3 if a file could not be read.
    """
    from kith.cli.client.folder_sync import FolderSync

    if FolderSync(Remote(url, api_key, agent), folder, project, prune=prune).run(exclude or (), private):
        raise typer.Exit(SOME_SKIPPED)
